"""A recipe's matrices and gene statistics, converted and written to their folders."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

from enrichbench.base.memo import Memo
from enrichbench.datasets.public import labels, replies, store
from enrichbench.datasets.public.datasets import STATISTICS_FILE, FetchResult, write_dataset
from enrichbench.datasets.public.deposits import Deposit, quantile_normalised
from enrichbench.datasets.public.recipes import DataRecipe
from enrichbench.datasets.public.recipes.sources import SourceReader, text_table
from enrichbench.datasets.public.store import Origin
from enrichbench.datasets.public.writing import write_table


class SourceTable(NamedTuple):
    """All of a source's values, the gene of each row that has one, and the array, if any."""

    values: pd.DataFrame
    genes: dict[str, str]
    array: str
    origin: Origin


class DatasetConverter:
    """Writes the datasets that a recipe's `matrices` describe."""

    def __init__(self, reader: SourceReader) -> None:
        self._reader = reader
        # Many datasets may come from one table.
        self._tables = Memo(size=2)

    def source_table(self, matrix: DataRecipe) -> SourceTable:
        with replies.parsing(f"the source {matrix.source}"):
            return self._tables.get(
                matrix.model_dump_json(), lambda: _read_source_table(self._reader, matrix)
            )

    def write(
        self,
        dataset: pd.Series,
        sheet: pd.DataFrame,
        folder: Path,
        user_labels: pd.DataFrame | None,
    ) -> FetchResult:
        """Write one dataset, given its row of the recipe's table and its samples by name.

        The user's labels, if there are any, replace the recipe's.
        """
        template = self._reader.recipe.matrices[dataset["matrix"]].model_dump_json()
        matrix = DataRecipe.model_validate_json(template.replace("{id}", dataset["id"]))
        values, genes, array, origin = self.source_table(matrix)
        genes = {row: gene for row, gene in genes.items() if gene != dataset.get("own_gene")}
        with replies.parsing(f"the source {matrix.source}"):
            if matrix.scale == "log10 p of a fall":
                table = _with_pvalues(_by_gene(-values.iloc[:, 0], genes, "stat"))
                return _write_statistics(table, len(values), origin, folder)
            if matrix.scale == "log2 fold change":
                table = _by_gene(values[dataset["id"]].dropna(), genes, "logFC")
                return _write_statistics(table, len(values), origin, folder)
            if matrix.groups:
                sheet = self._sheet_of_source(matrix)
            values = _with_renamed_samples(values, sheet["columns"])
            if user_labels is not None:
                sheet = user_labels
            labels.require_usable(sheet, values.columns)
        if matrix.least_total:
            values = values[values[sheet.index].sum(axis=1) >= matrix.least_total]
        scale = "counts" if matrix.scale == "counts" else "log2"
        if matrix.scale == "linear" and matrix.normalise == "dataset":
            # A deposit normalises linear values itself, once it has chosen the samples.
            values, scale = values[values.index.isin(genes)], "linear"
        study = Deposit(values, genes, sheet, array, origin, scale, matrix.decimals)
        return write_dataset(study, sheet, "pinned" if user_labels is None else "user", folder)

    def _sheet_of_source(self, matrix: DataRecipe) -> pd.DataFrame:
        table = self._reader.node(matrix, matrix.groups).astype(str)
        samples, marks = table.to_numpy().T[:2]
        groups = pd.Series(marks, samples).map({"c": "control", "d": "case"})
        return pd.DataFrame({"group": groups, "block": "", "columns": ""})


def _read_source_table(reader: SourceReader, matrix: DataRecipe) -> SourceTable:
    reader.start_tracking()
    values = _on_final_scale(_read_values(reader, matrix), matrix)
    # Bioconductor names an array by its annotation package, such as hgu133a.db.
    packages = reader.node(matrix, matrix.array) if matrix.array else []
    arrays = [str(each).removesuffix(".db") for each in packages]
    translate = reader.translator([*arrays, *matrix.ids])
    genes = {row: gene for row in values.index if (gene := translate(row))}
    return SourceTable(values, genes, "".join(arrays), reader.origin())


def _read_values(reader: SourceReader, matrix: DataRecipe) -> pd.DataFrame:
    """The source's columns of numbers, by the rows' ids."""
    if matrix.column:
        columns = {
            path: _indexed_by_id(text_table(content, matrix))[matrix.column]
            for path, content in reader.files(matrix).items()
        }
        values = pd.concat(columns, axis=1)
    else:
        values = reader.table(matrix).rename(columns=str)
        if matrix.names:
            values = values.set_axis(list(map(str, reader.node(matrix, matrix.names))), axis=1)
        if matrix.rows in values:
            values = values.set_index(matrix.rows)
        elif matrix.rows:
            values = values.set_axis(pd.Index(reader.node(matrix, matrix.rows), dtype=object))
        elif matrix.node is None:
            values = _indexed_by_id(values)
    values = values.select_dtypes("number").astype(float)
    values.index = values.index.map(str)
    if matrix.after:
        values.index = values.index.str.rpartition(matrix.after).get_level_values(-1)
    if matrix.before:
        values.index = values.index.str.partition(matrix.before).get_level_values(0)
    return values


def _on_final_scale(values: pd.DataFrame, matrix: DataRecipe) -> pd.DataFrame:
    if matrix.scale == "log2 fold change":
        # Each column is an experiment of its own, with gaps where it measured nothing.
        return values[~values.index.duplicated(keep=False)]
    values = values.dropna()
    if matrix.scale == "linear" and matrix.normalise == "source":
        return quantile_normalised(values.clip(lower=1).apply(np.log2))
    if matrix.scale == "unlogged":
        return (values + 1).apply(np.log2)
    return values


def _indexed_by_id(table: pd.DataFrame) -> pd.DataFrame:
    """The table with its first column as the index.

    R's write.table gives the ids no heading, and pandas has then made them the index already.
    """
    table = table.rename(columns=str)
    return table.set_index(table.columns[0]) if isinstance(table.index, pd.RangeIndex) else table


def _with_renamed_samples(values: pd.DataFrame, source_columns: pd.Series) -> pd.DataFrame:
    """The table with a column for each sample that the source names otherwise, or has in parts."""
    sums = {
        str(sample): values[columns.split("+")].sum(axis=1)
        for sample, columns in source_columns.items()
        if columns
    }
    return values.assign(**sums)


def _by_gene(scores: pd.Series, genes: dict[str, str], heading: str) -> pd.DataFrame:
    """A table of the genes that have exactly one score."""
    columns = {"gene": scores.index.map(genes.get), heading: scores.round(2).to_numpy()}
    return pd.DataFrame(columns).dropna().drop_duplicates("gene", keep=False)


def _with_pvalues(table: pd.DataFrame) -> pd.DataFrame:
    """The table with the p-values that its signed log10 p-values stand for."""
    from scipy.stats import false_discovery_control

    p = 10 ** -table["stat"].abs().to_numpy()
    q = false_discovery_control(p)
    return table.assign(pvalue=np.char.mod("%.3g", p), padj=np.char.mod("%.3g", q))


def _write_statistics(
    table: pd.DataFrame, rows_read: int, origin: Origin, folder: Path
) -> FetchResult:
    write_table(table, folder / STATISTICS_FILE)
    store.record(folder / STATISTICS_FILE, origin)
    return FetchResult("ready", "", {"conversion": f"{rows_read:,} rows; {len(table):,} genes"})
