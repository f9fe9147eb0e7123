"""`plot`: the figures of an analysis, on matplotlib axes."""

from pathlib import Path
from typing import TYPE_CHECKING

import pandas as pd

from enrichbench.base.errors import EnrichbenchError, unknown
from enrichbench.output.collections import Tables
from enrichbench.workflows.analysis.record import ROW_KEYS, AnalysisRecord, as_columns
from enrichbench.workflows.analysis.result import Analysis, read_results

if TYPE_CHECKING:
    from matplotlib.axes import Axes

SET_KEYS = ["contrast", "collection", "gene_set"]


def plot(
    results: pd.DataFrame | str | Path,
    kind: str = "sets",
    *,
    contrast: str | None = None,
    collection: str | None = None,
    gene_set: str | None = None,
    ax: "Axes | None" = None,
) -> "Axes":
    """Draw one of the report's figures.

    Only the gene sets that the frame has are drawn, in its order. If it has the rows of several
    methods, they are those of the recommended one.

    Parameters
    ----------
    results
        What `analyze` returned, or some of its rows; or the folder that it wrote.
    kind
        `"sets"`, `"themes"`, `"contrasts"`, `"genes"`, `"running-sum"`, `"volcano"` or
        `"samples"`.
    contrast, collection, gene_set
        Which to draw, where the figure shows only one. By default it is the first.
    ax
        The axes to draw on. By default a new figure is made.

    Returns
    -------
    matplotlib.axes.Axes
        The axes that were drawn on.

    Examples
    --------
    >>> results = enrichbench.analyze("example", "hallmark")
    >>> axes = enrichbench.plot(results, "genes", gene_set=results["gene_set"][0])
    """
    from enrichbench.reports.analysis.charts import KINDS
    from enrichbench.reports.analysis.views import View

    if kind not in KINDS:
        raise unknown("figure", kind, KINDS)
    if not isinstance(results, pd.DataFrame):
        results = read_results(results)
    if not isinstance(results, Analysis):
        raise EnrichbenchError(
            "give the frame that analyze returned, with its column gene_set, or the folder that "
            "it wrote"
        )
    figure = KINDS[kind]
    tables = _tables_of_rows(results._only_record(), as_columns(results))
    table = figure.table(View.of(tables, contrast, collection, gene_set))
    if table.empty:
        raise EnrichbenchError(f"there is no figure of {kind} to draw: {figure.needs}")
    if ax is None:
        from matplotlib import pyplot

        ax = pyplot.figure(figsize=(7, figure.height(table) + 1), layout="constrained").gca()
    figure.draw(ax, table)
    return ax


def _tables_of_rows(record: AnalysisRecord, frame: pd.DataFrame) -> Tables:
    """The analysis's tables, as if it had only the results that the frame has."""
    if frame.empty:
        raise EnrichbenchError("the frame has no rows to draw")
    if not record.has_rows(frame).all():
        raise EnrichbenchError(
            "the frame has rows that are not the analysis's, or whose names, p_value or effect "
            "were changed; select rows without editing those columns"
        )
    tables = dict(record.tables)
    keys = [name for name in ROW_KEYS if name in frame]
    # A user may have shortened the titles for a figure.
    titles = ["title"] if "title" in frame else []
    own = frame[keys + titles].drop_duplicates(keys)
    results = own.merge(tables["results"].drop(columns=titles), on=keys)
    shown = _rows_of_one_method(results, tables["methods"])
    tables["results"] = results
    tables["ranked"] = _ranked(shown, tables["ranked"])
    if "findings" in tables:
        tables["findings"] = tables["findings"].merge(shown[ROW_KEYS], on=ROW_KEYS)
    return tables


def _rows_of_one_method(results: pd.DataFrame, methods: pd.DataFrame) -> pd.DataFrame:
    """For each contrast and collection, the sets that the recommended or first method tested."""
    keys = ["contrast", "collection", "method"]
    tested = results.dropna(subset="p_value")
    present = tested[keys].drop_duplicates().merge(methods[[*keys, "recommended"]])
    best_first = present.sort_values("recommended", ascending=False, kind="stable")
    return tested.merge(best_first.drop_duplicates(["contrast", "collection"])[keys])


def _ranked(shown: pd.DataFrame, ranked: pd.DataFrame) -> pd.DataFrame:
    """The table `ranked` for these rows, which need not be the recommended method's."""
    calibrated = shown["p_calibrated"].notna()
    table = shown.assign(
        p=shown["p_calibrated"].where(calibrated, shown["p_value"]),
        q=shown["q_calibrated"].where(calibrated, shown["q_value"]),
        calibrated=calibrated,
    )
    others = [name for name in ranked if name not in table]
    return table.merge(ranked[SET_KEYS + others], how="left", on=SET_KEYS)[ranked.columns]
