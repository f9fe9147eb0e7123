"""AnnData objects and .h5ad files. Single cells are summed by sample."""

import warnings
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse

from enrichbench.base.errors import EnrichbenchError, listing
from enrichbench.io.import_log import ImportLog
from enrichbench.io.matrices.raw import RawMatrix
from enrichbench.io.text.rows import heading
from enrichbench.io.text.unpack import MAX_VALUES, beyond_limit

MAX_ARRAY_BYTES = 64 * 10**9
SAMPLE_HEADINGS = ("sample", "sampleid", "samplename", "origident", "library", "libraryid")
CONDITION_HEADINGS = ("group", "groupid", "condition", "treatment", "stim")
DONOR_HEADINGS = ("donor", "donorid", "patient", "patientid", "subject", "individual")
BARCODE = "[ACGT]{12}"
# Bulk samples are fewer than this, or have values for more of their genes.
MANY_ROWS, SPARSE_SHARE = 200, 0.3


class Named(NamedTuple):
    """What the user has said of the samples: the subject's column, and any other words."""

    subject: str | None = None
    words: frozenset[str] = frozenset()


UNNAMED = Named()


def is_anndata(data: object) -> bool:
    return hasattr(data, "obs") and hasattr(data, "var_names")


def read_h5ad(path: Path, log: ImportLog, named: Named = UNNAMED) -> RawMatrix:
    try:
        import anndata
        import h5py
    except ImportError:
        raise EnrichbenchError(
            f"{path}: reading AnnData needs an extra: pip install 'enrichbench[anndata]'"
        ) from None
    if not path.is_file():
        raise EnrichbenchError(f"{path}: no such file")
    try:
        sizes: list[int] = []
        with h5py.File(path) as file:
            file.visititems(lambda _, item: sizes.append(getattr(item, "nbytes", 0)))
        if sum(sizes) > MAX_ARRAY_BYTES:
            raise beyond_limit(path, f"{MAX_ARRAY_BYTES / 1e9:g} GB of arrays")
        with warnings.catch_warnings(action="ignore"):  # about repeated names, which we report
            data = anndata.read_h5ad(path)
    except (EnrichbenchError, MemoryError):
        raise
    except Exception as error:  # anndata and h5py have no error class of their own.
        raise EnrichbenchError(f"{path}: not a readable AnnData file ({error})") from None
    return anndata_matrix(data, str(path), log, named)


def anndata_matrix(data: Any, source: str, log: ImportLog, named: Named = UNNAMED) -> RawMatrix:
    obs = data.obs.astype(object)
    obs = (
        obs.where(obs.notna(), "").map(str).astype(object).rename(columns=lambda c: str(c).lower())
    )
    obs = obs.loc[:, ~obs.columns.duplicated()]
    headed = {heading(name): name for name in obs}
    column = next((headed[name] for name in SAMPLE_HEADINGS if name in headed), None)
    if data.X is None and "counts" not in data.layers:
        raise EnrichbenchError(f"{source}: it has neither X nor a layer called counts")
    matrix = data.layers["counts"] if data.X is None else data.X
    if column is None and _looks_like_cells(data, matrix):
        donors = (heading(named.subject or ""), *DONOR_HEADINGS)
        column = next((headed[name] for name in donors if name in headed), None)
        if column is None:
            raise EnrichbenchError(
                f"{source}: its rows look like single cells, which are not replicates; name each "
                f"cell's sample in obs['sample'] (obs has {listing(obs, 8) or 'no column'})"
            )
    if column is not None and obs[column].duplicated().any():
        # Cells of one sample or donor stay apart wherever the analysis tells them apart.
        within = obs.groupby(column).nunique().max()
        apart = [
            str(name)
            for name in within.index[within > 1]
            if name in named.words
            or heading(name) in CONDITION_HEADINGS
            or {*obs[name]} & named.words
        ]
        return _summed(data, obs, [column, *apart], source, log)
    if data.n_obs * data.n_vars > MAX_VALUES:
        raise beyond_limit(source, f"{MAX_VALUES:,} values")
    names = list(obs[column] if column else map(str, data.obs_names))
    values = matrix.toarray() if sparse.issparse(matrix) else matrix
    sheet = obs.assign(sample=names).reset_index(drop=True)
    return RawMatrix(source, list(data.var_names), names, np.asarray(values, dtype=float).T, sheet)


def _looks_like_cells(data: Any, matrix: Any) -> bool:
    filled = matrix.count_nonzero() if sparse.issparse(matrix) else np.count_nonzero(matrix)
    barcodes = data.obs_names.astype(str).str.contains(BARCODE).all()
    return barcodes or (data.n_obs > MANY_ROWS and filled < SPARSE_SHARE * data.n_obs * data.n_vars)


def _summed(
    data: Any, obs: pd.DataFrame, keys: list[str], source: str, log: ImportLog
) -> RawMatrix:
    (place, counts, genes), column = _counts(data, source), keys[0]
    if unnamed := int((obs[column] == "").sum()):
        raise EnrichbenchError(f"{source}: {unnamed} cells have no {column}; remove or name them")
    codes, names = pd.factorize(
        obs[column].str.cat(obs[keys[1:]], " ") if keys[1:] else obs[column], sort=True
    )
    members = sparse.csr_array((np.ones(len(codes)), (codes, np.arange(len(codes)))))
    sums = members @ counts
    log.notice(
        source,
        f"the counts of {len(codes):,} single cells (in {place}) were summed by "
        f"{' and '.join(keys)} into {len(names)} samples",
    )
    by_sample = obs.groupby(codes)
    sheet = by_sample.first().loc[:, by_sample.nunique().max() == 1]
    sheet = sheet.rename(columns={"sample": "sample_id"} if "sample_id" not in sheet else {})
    sheet = sheet.assign(sample=list(names))
    values = sums.toarray() if sparse.issparse(sums) else np.asarray(sums)
    return RawMatrix(source, list(genes), list(names), values.T, sheet)


def _counts(data: Any, source: str) -> tuple[str, Any, Any]:
    places = [("the layer counts", data.layers.get("counts"), data.var_names)]
    places.append(("X", data.X, data.var_names))
    if data.raw is not None:
        places.append(("raw", data.raw.X, data.raw.var_names))
    for place, matrix, genes in places:
        if matrix is not None:
            values = matrix.data if sparse.issparse(matrix) else np.asarray(matrix)
            if np.all(values >= 0) and np.all(values == np.rint(values)):
                return place, matrix, genes
    raise EnrichbenchError(
        f"{source}: cells are summed by sample, which needs raw counts, and there are none in X, "
        "raw or a layer called counts"
    )
