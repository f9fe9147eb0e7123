"""Fit what modset knows of how each gene behaves in any experiment.

    git clone https://github.com/MaayanLab/D2H2-site
    python scripts/fit_responses.py D2H2-site

The studies are 103 GEO series, as the Ma'ayan laboratory's D2H2 holds them at one commit. None of
them is in a suite: an experiment must not enter the prior that it is judged with. In each series,
every pair of conditions gives each gene modset's unsigned score, a standard error and a rank by
expression. Each is averaged over the pairs and then over the series. `Traits` in modset's
reference.py describes the result.
"""

import argparse
import io
import itertools
import subprocess

import numpy as np
import pandas as pd

from enrichbench.io.matrices.low_counts import enough_counts
from enrichbench.model import Design, Matrix
from enrichbench.orthologues import human_ids
from enrichbench.stats.differential import DifferentialExpression
from enrichbench_methods.per_gene.modset.halves import surprise
from enrichbench_methods.per_gene.modset.peers import Peers
from enrichbench_methods.per_gene.modset.reference import RESPONSES

COMMIT = "3f4b6925d14bdad357d13368ffd3bd3da8464cbb"
# The numbers of the series' GSE accessions.
SERIES = {
    "human": """
    100322 101207 106148 108654 108796 108971 110935 120299 120683 121632 122151 124226 125012
    125856 128331 133903 134068 134431 134870 135445 135448 137631 139929 139932 142209 143223
    143735 144274 144441 148519 149294 151588 154198 154649 154964 155482 156067 156903 158230
    159220 162265 164266 166785 201908 44035 67543 73433 80780 86611
    """,
    "mouse": """
    100067 102137 106295 108609 109285 112213 120429 122348 12337 125682 127056 130979 134327
    134846 135391 13583 136396 137060 137187 137678 140953 144061 144953 145070 146543 148997
    149662 150679 151030 152576 155064 155612 156774 158359 161693 162493 178726 37248 47504
    48009 58025 59143 65098 66766 67991 73036 73436 74113 86949 87354 87854 88779 95029 95595
    """,
}
# Each gene's mean is taken as if this many more series had given it a score of 0.
SHRINKAGE = 10
# The excess is fitted on genes of at least this level, as the others are shrunk to nearly 0.
LEAST_LEVEL = 0.1
LARGEST_LOG2 = 30


def read_series(clone, species, series):
    """The matrix under human Entrez ids, and each sample's condition and group."""

    def table(kind):
        path = f"{COMMIT}:app/static/data/{species}/{series}/{series}_{kind}.txt"
        content = subprocess.check_output(["git", "-C", clone, "show", path])
        return pd.read_csv(io.BytesIO(content), sep="\t", index_col=0)

    values, sheet = table("Expression"), table("Metadata").fillna("")
    sheet = sheet[sheet.index.isin(values.columns) & ~sheet.index.duplicated()]
    values = values.loc[values.index.notna(), sheet.index]
    values = values[np.isfinite(values).all(axis=1)]
    values.index = human_ids(values.index.to_numpy(dtype=object))
    return values.drop("", errors="ignore"), sheet


def as_matrix(values, is_case):
    """The genes that can be tested between two conditions, and their matrix."""
    design = Design.unpaired(is_case)
    if (values % 1 == 0).all(axis=None):
        values = values.groupby(level=0).sum()
        values = values[enough_counts(values.to_numpy(float), np.bincount(is_case).min())]
        return values.index, Matrix(values.to_numpy(float), "counts", design)
    if values.max(axis=None) > LARGEST_LOG2:
        values = np.log2(values.clip(lower=1))
    values = values.groupby(level=0).mean()
    return values.index, Matrix((values - values.median()).to_numpy(float), "log2", design)


def measures(genes, matrix):
    """What one comparison says of each gene."""
    differential = DifferentialExpression(matrix)
    tested, peers = (
        differential.genes("trend", matrix.design.tested),
        Peers.by_level(differential.level),
    )
    # A gene without any difference has a t of 0, from which its error cannot be recovered.
    log_error = np.log(tested.effect / np.where(np.abs(tested.t) > 1e-6, tested.t, np.nan))
    columns = {
        "responsiveness": peers.centred(surprise(tested.t)),
        "noise": peers.centred(np.nan_to_num(log_error - np.nanmean(log_error))),
        "level": pd.Series(differential.level).rank(pct=True).to_numpy(),
    }
    return pd.DataFrame(columns, genes.astype(int))


def comparisons(values, sheet):
    """The measures of each pair of replicated conditions within a group."""
    for _, group in sheet.groupby("Group"):
        conditions = group.groupby(group["Condition"].str.strip()).groups.values()
        for controls, cases in itertools.combinations([x for x in conditions if len(x) > 1], 2):
            pair = values[[*controls, *cases]]
            yield measures(*as_matrix(pair, pair.columns.isin(cases)))


def fit(clone):
    by_series = [
        pd.concat(comparisons(*read_series(clone, species, f"GSE{number}"))).groupby(level=0).mean()
        for species, numbers in SERIES.items()
        for number in numbers.split()
    ]
    by_gene = pd.concat(by_series).groupby(level=0)
    traits = by_gene.sum().div(by_gene.size() + SHRINKAGE, axis=0)
    # A gene that a series could not test counts as its lowest.
    traits["level"] = by_gene["level"].sum() / len(by_series)
    common = traits["level"] > LEAST_LEVEL
    slope, _ = np.polyfit(traits["noise"][common], traits["responsiveness"][common], 1)
    excess = traits["responsiveness"] - slope * traits["noise"]
    return traits.assign(excess=excess / excess[common].std())


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clone", help="a clone of MaayanLab/D2H2-site")
    traits = fit(parser.parse_args().clone)
    columns = {name: traits[name].to_numpy(np.float16) for name in traits}
    np.savez_compressed(RESPONSES, genes=traits.index.to_numpy(np.int32), **columns)
