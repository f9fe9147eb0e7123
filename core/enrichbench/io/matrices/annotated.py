"""AnnData: in memory or backed, in an .h5ad file or a .zarr store. Its `obs` is the sheet."""

import re
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse

from enrichbench.base.errors import EnrichbenchError, listing, unknown
from enrichbench.io.files import beyond_limit
from enrichbench.io.gene_ids.columns import gene_column
from enrichbench.io.import_log import ImportLog
from enrichbench.io.matrices.cells import Cells, are_barcodes
from enrichbench.io.matrices.raw import MAX_VALUES, NO_HINTS, GivenScale, Hints, RawMatrix
from enrichbench.io.numbers import LARGEST_LOG2
from enrichbench.io.roles import pasteable, require_known_roles
from enrichbench.io.tables import heading, read_table

MAX_ARRAY_BYTES = 64 * 10**9
SAMPLE_HEADINGS = ("sample", "sampleid", "samplename", "origident", "library", "libraryid")
# Bulk samples are fewer than this, or have values for more of their genes.
MANY_ROWS, SPARSE_SHARE = 200, 0.3
# More rows than this can only be cells.
MOST_SAMPLES = 20_000
# scanpy's aggregate calls its counts `sum`, and puts `count_nonzero` beside them.
_NAMED_COUNTS = re.compile("(?!.*(norm|log|scal|nonzero|cpm|per))(.*(count|raw|umi).*|sum)")


class _Layer(NamedTuple):
    """One of an AnnData's matrices, under the name by which `--layer` picks it."""

    name: str
    stored: Any
    var: pd.DataFrame

    @property
    def place(self) -> str:
        return self.name if self.name in ("X", "raw") else f"the layer {self.name}"

    def load(self) -> Any:
        """The values in memory, as a sparse or a dense array."""
        # A backed sparse matrix has the first of these methods, and a Dask array the second.
        loader = getattr(self.stored, "to_memory", None) or getattr(self.stored, "compute", None)
        values = loader() if loader else self.stored
        return sparse.csr_array(values) if sparse.issparse(values) else np.asarray(values)


def is_anndata(given: object) -> bool:
    """Whether this is an AnnData, or the path of one."""
    if isinstance(given, Path):
        return given.suffix.lower() in (".h5ad", ".zarr")
    return hasattr(given, "obs") and hasattr(given, "var_names")


def read_anndata(
    given: Any,
    log: ImportLog,
    layer: str | None = None,
    scale: GivenScale | None = None,
    hints: Hints = NO_HINTS,
) -> RawMatrix:
    """The matrix of an AnnData or its path. Single cells come as `Cells`.

    Without a `layer`, it is the raw counts wherever they are, unless the user has declared another
    `scale`.
    """
    source = str(given) if isinstance(given, Path) else "data"
    require_known_roles(hints.columns, ["id"], source)
    if hints.sample_columns is not None:
        raise EnrichbenchError(f"{source}: an AnnData's samples are picked with --samples")
    data = _load(given) if isinstance(given, Path) else given
    obs = _sheet(data.obs, source)
    chosen, values, are_counts = _choose(_layers(data), layer, scale, source)
    genes = _genes(chosen.var, source, hints)

    headed = {heading(name): name for name in obs.columns}
    samples = next((obs[headed[name]] for name in SAMPLE_HEADINGS if name in headed), None)
    several_rows_a_sample = samples is not None and not samples.is_unique
    is_named = samples is not None and samples.is_unique
    if not is_named and (_looks_like_cells(data, values) or (several_rows_a_sample and are_counts)):
        if not are_counts:
            raise EnrichbenchError(
                f"{source}: cells are summed by sample, which needs raw counts, and there are none "
                f"in {listing(_layers(data), 10)}. If one of those has counts that are not whole, "
                "give --scale counts, and name it with --layer"
            )
        # Barcodes recur in data that were joined from several lanes.
        names = obs[""] if obs[""].is_unique else obs[""] + " " + np.arange(len(obs)).astype(str)
        sheet = obs.assign(**{"": names})
        return Cells(source, genes, list(names), values.T, sheet, layer=chosen.place)
    if data.n_obs * len(genes) > MAX_VALUES:
        raise beyond_limit(source, f"{MAX_VALUES:,} values")
    if layer is None and chosen.name != "X":
        other = "; --layer X reads X instead" if data.X is not None else ""
        log.notice(source, f"the values are from {chosen.place}{other}")
    dense = np.asarray(values.toarray() if sparse.issparse(values) else values, dtype=float)
    names = samples if samples is not None and is_named else obs[""]
    return RawMatrix(
        source, genes, list(names), dense.T, obs, scale="counts" if are_counts else None
    )


def _genes(var: pd.DataFrame, source: str, hints: Hints) -> list[str]:
    """The names of `var`'s rows, unless the user chose a column or these may be row numbers."""
    named = hints.columns.get("id")
    if named is None and not var.index.astype(str).str.isdecimal().all():
        return list(var.index)
    table = read_table(var.rename_axis(""), name=source)
    return list(table.iloc[:, gene_column(table, hints.known_genes, named)])


def _sheet(obs: pd.DataFrame, source: str) -> pd.DataFrame:
    """`obs` as text, with the rows' names in the column ''."""
    if len(obs) > MOST_SAMPLES:
        # Each cell's own scores are slow to write as text, and are lost once cells are summed.
        scores = obs.loc[:, [dtype.kind == "f" for dtype in obs.dtypes]]
        obs = obs.drop(columns=scores.columns[scores.nunique() > len(obs) / 2])
    table = read_table(obs.rename_axis(""), name=source)
    return table.loc[:, ~table.columns.str.lower().duplicated()]


def _load(path: Path) -> Any:
    try:
        import anndata
    except ImportError:
        raise EnrichbenchError(
            f"{path}: reading AnnData needs an extra: pip install 'enrichbench[anndata]'"
        ) from None
    if not path.exists():
        raise EnrichbenchError(f"{path}: no such file")
    try:
        # The warnings are of repeated names, which are reported later.
        with warnings.catch_warnings(action="ignore"):
            if sum(_array_sizes(path)) > MAX_ARRAY_BYTES:
                raise beyond_limit(path, f"{MAX_ARRAY_BYTES / 1e9:g} GB of arrays")
            return anndata.read_zarr(path) if path.is_dir() else anndata.read_h5ad(path)
    except (EnrichbenchError, MemoryError):
        raise
    except Exception as error:  # anndata, h5py and zarr have no error class in common.
        raise EnrichbenchError(f"{path}: not a readable AnnData file ({error})") from None


def _array_sizes(path: Path) -> list[int]:
    """The bytes that each array takes once it is unpacked."""

    def sizes(group: Any) -> Iterator[int]:
        for item in (group[key] for key in group):
            if hasattr(item, "nbytes"):
                yield item.nbytes
            else:
                yield from sizes(item)

    if path.is_dir():
        import zarr

        return list(sizes(zarr.open_group(path, mode="r")))
    import h5py

    with h5py.File(path) as file:
        return list(sizes(file))


def _layers(data: Any) -> dict[str, _Layer]:
    found = [_Layer("X", data.X, data.var)]
    if data.raw is not None:
        found.append(_Layer("raw", data.raw.X, data.raw.var))
    found += [_Layer(name, data.layers[name], data.var) for name in data.layers if name]
    return {each.name: each for each in found if each.stored is not None}


def _choose(
    layers: dict[str, _Layer], asked: str | None, scale: GivenScale | None, source: str
) -> tuple[_Layer, Any, bool]:
    """The layer to read, its values, and whether they are counts."""
    if not layers:
        raise EnrichbenchError(f"{source}: it has neither X nor a layer")
    if asked is not None and asked not in layers:
        raise EnrichbenchError(f"{source}: {unknown('layer', asked, layers)}")
    if asked is None and scale in (None, "counts"):
        asked = _layer_of_counts(layers, source)
    if asked is None and "X" not in layers and len(layers) > 1:
        raise _unclear(list(layers), source)
    chosen = layers[asked or ("X" if "X" in layers else next(iter(layers)))]
    values = chosen.load()
    are_counts = scale == "counts" or (scale is None and _are_counts(chosen.name, values))
    return chosen, values, are_counts


def _layer_of_counts(layers: dict[str, _Layer], source: str) -> str | None:
    """The layer whose values are counts. Names only choose among several that are."""
    named = [x for x in layers if x != "raw" and _NAMED_COUNTS.fullmatch(x.lower())]
    others = [x for x in layers if x not in (*named, "X", "raw") and "nonzero" not in x]
    for names in (["counts"], ["X"], named, ["raw"], others):
        fitting = [x for x in names if x in layers and _are_counts(x, layers[x].load())]
        if len(fitting) > 1:
            raise _unclear(fitting, source)
        if fitting:
            return fitting[0]
    return None


def _unclear(names: list[str], source: str) -> EnrichbenchError:
    return EnrichbenchError(
        f"{source}: it is not clear which of the layers {listing(names, 10)} to read; name one, "
        f"as in {pasteable(f'--layer {names[0]}')}"
    )


def _are_counts(name: str, values: Any) -> bool:
    """Whether values are whole, or else too large for logs in a layer that is named for counts.

    Counts are fractional once they are estimated, or cleared of ambient RNA.
    """
    numbers = values.data if sparse.issparse(values) else values
    if not numbers.size or not numbers.min() >= 0:
        return False
    if name != "raw" and _NAMED_COUNTS.fullmatch(name.lower()) and numbers.max() > LARGEST_LOG2:
        return True
    return bool(np.all(numbers == np.rint(numbers)))


def _looks_like_cells(data: Any, values: Any) -> bool:
    filled = values.count_nonzero() if sparse.issparse(values) else np.count_nonzero(values)
    is_sparse = data.n_obs > MANY_ROWS and filled < SPARSE_SHARE * values.shape[0] * values.shape[1]
    return is_sparse or are_barcodes(data.obs_names)
