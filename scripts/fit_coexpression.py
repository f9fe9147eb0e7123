"""Fit modset's reference of gene co-expression to the suites `diseases` and `causes`.

    python scripts/fit_coexpression.py

Each study gives the correlations of its residuals, beyond what genes of like expression share.
Their weighted mean is kept as its leading principal axes. No group difference enters.

It also writes the panel, on which modset fits its trend: the sets that the package carries.
"""

import numpy as np
import pandas as pd

from enrichbench.datasets.suite import load_collections, read_suite_file
from enrichbench.io import bundle
from enrichbench.io.sets import read_sets
from enrichbench.model import GeneSets
from enrichbench.stats.differential import DifferentialExpression
from enrichbench.stats.observed import fit_observed
from enrichbench.stats.strata import equal_strata
from enrichbench_methods.per_gene.modset.reference import COEXPRESSION, PANEL, Coexpression

RANK, STRATA = 128, 20
FEWEST_DF, MOST_AXES = 4, 24
# A study's weight is its residual degrees of freedom, up to this.
MOST_WEIGHT = 10
FEWEST_DATASETS, LEAST_WEIGHT = 15, 30


def datasets():
    """Each dataset of both suites, with its description."""
    found = {}
    for name in ("diseases", "causes"):
        path, spec = read_suite_file(name)
        spec = spec.model_copy(update={"networks": {}, "topology": None})
        for suite in load_collections(path, spec):
            rows = suite.descriptions.to_dict("records")
            found |= {x.id: (x, row) for x, row in zip(suite.datasets, rows, strict=True)}
    return list(found.values())


def axes_of(data):
    values = DifferentialExpression(data.matrix).expression
    residuals = fit_observed(values, data.design, data.design.tested)[1]
    residuals /= np.maximum(np.linalg.norm(residuals, axis=1, keepdims=True), 1e-9)
    strata = equal_strata(values.mean(axis=1), STRATA)
    residuals -= pd.DataFrame(residuals).groupby(strata).transform("mean").to_numpy()
    axes, lengths, _ = np.linalg.svd(residuals, full_matrices=False)
    return (axes * lengths)[:, : min(MOST_AXES, data.design.residual_df)]


def fit(described, fewest_datasets=FEWEST_DATASETS):
    counts = pd.Series(np.concatenate([data.genes for data, _ in described])).value_counts()
    genes = pd.Index(sorted(counts.index[counts >= fewest_datasets], key=int), dtype=object)
    studies = {}
    for data, row in described:
        if data.design.residual_df >= FEWEST_DF:
            studies.setdefault(row["study"] or data.id, data)
    parts, weights = [], np.zeros(len(genes))
    for data in studies.values():
        rows, weight = genes.get_indexer(data.genes), min(data.design.residual_df, MOST_WEIGHT)
        axes = axes_of(data)[rows >= 0]
        parts.append(np.zeros((len(genes), axes.shape[1])))
        parts[-1][rows[rows >= 0]] = axes * np.sqrt(weight)
        weights[rows[rows >= 0]] += weight
    joined = np.hstack(parts) / np.sqrt(np.maximum(weights, LEAST_WEIGHT))[:, None]
    leading = np.linalg.eigh(joined.T @ joined)[1][:, ::-1][:, :RANK]
    return Coexpression(genes.to_numpy(np.int32), (joined @ leading).astype(np.float32))


def write_panel():
    members = {}
    for name in ("hallmark", "reactome", "wikipathways"):
        members |= read_sets(bundle.FOLDER / f"{name}.gmt.gz").as_dict()
    sets = GeneSets.of(members)
    np.savez_compressed(
        PANEL,
        genes=sets.genes.astype(np.int32),
        starts=sets.membership.indptr.astype(np.int32),
        members=sets.membership.indices.astype(np.uint16),
    )


if __name__ == "__main__":
    write_panel()
    genes, loadings = fit(datasets())
    # Rounding errors are independent, so they add nothing to what genes share.
    steps = loadings.std(axis=0) / 4
    rounded = np.clip(np.rint(loadings / steps), -127, 127).astype(np.int8)
    np.savez_compressed(COEXPRESSION, genes=genes, loadings=rounded, steps=steps)
