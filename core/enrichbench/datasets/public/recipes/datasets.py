"""One dataset of a recipe, converted and written to its folder."""

from pathlib import Path

import numpy as np
import pandas as pd

from enrichbench.datasets.public import labels, replies, store
from enrichbench.datasets.public.datasets import STATISTICS, Outcome, write_dataset
from enrichbench.datasets.public.deposits import Deposit, quantile_normalised
from enrichbench.datasets.public.recipes import Matrix
from enrichbench.datasets.public.recipes.sources import Sources, text_table
from enrichbench.datasets.public.store import Origin
from enrichbench.datasets.public.writing import write_table


def convert(
    sources: Sources,
    matrix: Matrix,
    name: str,
    sheet: pd.DataFrame,
    folder: Path,
    given: pd.DataFrame | None,
) -> Outcome:
    """`sheet` has the recipe's samples, by name. The user's `given` labels win over it."""
    matrix = Matrix.model_validate_json(matrix.model_dump_json().replace("{id}", name))
    sources.used.clear()
    with replies.understanding(f"the source {matrix.source}"):
        values = _values(sources, matrix)
        packages = sources.node(matrix, matrix.array) if matrix.array else []
        arrays = [str(each).removesuffix(".db") for each in packages]
        translate = sources.translator([*arrays, *matrix.ids])
        genes = {row: gene for row in values.index if (gene := translate(row))}
        origin = Origin.joined(dict.fromkeys(sources.used))
        if matrix.scale == "log10 p of a fall":
            return _write_statistics(-values.iloc[:, 0], genes, origin, folder)
        if matrix.groups:
            samples, groups = sources.node(matrix, matrix.groups).astype(str).to_numpy().T[:2]
            sheet = pd.DataFrame({"group": groups, "block": "", "columns": ""}, samples)
            sheet["group"] = sheet["group"].map({"c": "control", "d": "case"})
        renamed = {
            sample: values[columns.split("+")].sum(axis=1)
            for sample, columns in sheet["columns"].items()
            if columns
        }
        values = values.assign(**{str(sample): each for sample, each in renamed.items()})
        sheet = sheet if given is None else given
        labels.require_usable(sheet, values.columns)
    scale = "counts" if matrix.scale == "counts" else "log2"
    study = Deposit(values, genes, sheet, "".join(arrays), origin, scale, matrix.decimals)
    return write_dataset(study, sheet, "pinned" if given is None else "user", folder)


def _values(sources: Sources, matrix: Matrix) -> pd.DataFrame:
    """Every sample of the source on its final scale, without the rows that have a gap in any."""
    if matrix.column:
        tables = {path: text_table(x, matrix.header) for path, x in sources.files(matrix).items()}
        columns = {path: _by_id(x)[matrix.column] for path, x in tables.items()}
        values = pd.concat(columns, axis=1)
    else:
        values = sources.table(matrix).rename(columns=str)
        if matrix.names:
            values = values.set_axis(list(map(str, sources.node(matrix, matrix.names))), axis=1)
        if matrix.rows in values:
            values = values.set_index(matrix.rows)
        elif matrix.rows:
            values = values.set_axis(pd.Index(sources.node(matrix, matrix.rows), dtype=object))
        elif matrix.node is None:
            values = _by_id(values)
    values = values.select_dtypes("number").astype(float).dropna()
    values.index = values.index.map(str)
    if matrix.after:
        values.index = values.index.str.rpartition(matrix.after).get_level_values(-1)
    if matrix.scale == "linear":
        return quantile_normalised(values.clip(lower=1).apply(np.log2))
    return (values + 1).apply(np.log2) if matrix.scale == "unlogged" else values


def _by_id(table: pd.DataFrame) -> pd.DataFrame:
    """R's write.table gives the ids no heading, and pandas then takes them as the index itself."""
    table = table.rename(columns=str)
    return table.set_index(table.columns[0]) if isinstance(table.index, pd.RangeIndex) else table


def _write_statistics(
    scores: pd.Series, genes: dict[str, str], origin: Origin, folder: Path
) -> Outcome:
    from scipy.stats import false_discovery_control

    table = pd.DataFrame({"gene": scores.index.map(genes.get), "stat": scores.round(2).to_numpy()})
    table = table.dropna().drop_duplicates("gene", keep=False)
    p = 10 ** -table["stat"].abs().to_numpy()
    q = false_discovery_control(p)
    table = table.assign(pvalue=np.char.mod("%.3g", p), padj=np.char.mod("%.3g", q))
    write_table(table, folder / STATISTICS)
    store.record(folder / STATISTICS, origin)
    return Outcome("ready", "", {"conversion": f"{len(scores):,} rows; {len(table):,} genes"})
