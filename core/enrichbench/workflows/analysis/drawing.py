"""One of the report's figures, drawn for the rows that a frame has."""

from collections.abc import Iterable
from numbers import Integral
from typing import TYPE_CHECKING

import pandas as pd

from enrichbench.base.errors import EnrichbenchError, listing, unknown
from enrichbench.output.collections import Tables
from enrichbench.workflows.analysis.record import ROW_KEYS, as_columns

if TYPE_CHECKING:
    from matplotlib.axes import Axes

SET_KEYS = ["contrast", "collection", "gene_set"]
EDITABLE_NUMBERS = ["effect", "p_value", "q_value", "p_calibrated", "q_calibrated"]


def draw_rows(
    results: pd.DataFrame,
    tables: Tables,
    kind: str = "sets",
    *,
    contrast: str | None = None,
    collection: str | None = None,
    gene_set: str | None = None,
    sets: str | Iterable[str] | None = None,
    top: int | None = None,
    ax: "Axes | None" = None,
) -> "Axes":
    """`tables` are those of the whole analysis. `enrichbench.plot` explains the rest."""
    from enrichbench.reports.analysis.charts import KINDS
    from enrichbench.reports.analysis.views import View

    if kind not in KINDS:
        raise unknown("figure", kind, KINDS)
    if top is not None and not (isinstance(top, Integral) and top >= 1):
        raise EnrichbenchError(f"top must be a whole number of at least 1, not {top!r}")
    rows = _whole_rows(as_columns(results), tables["results"])
    if sets is not None:
        rows = _rows_of_sets(rows, [sets] if isinstance(sets, str) else list(sets))
        top = top or rows["gene_set"].nunique()
    if rows.empty:
        raise EnrichbenchError("there are no rows to draw")
    figure = KINDS[kind]
    view = View.of(_tables_of_rows(tables, rows), contrast, collection, gene_set, top)
    table = figure.table(view)
    if table.empty:
        raise EnrichbenchError(f"there is no figure of {kind} to draw: {figure.needs}")
    if ax is None:
        from matplotlib import pyplot

        ax = pyplot.figure(figsize=(7, figure.height(table) + 1), layout="constrained").gca()
    figure.draw(ax, table)
    return ax


def _whole_rows(frame: pd.DataFrame, stored: pd.DataFrame) -> pd.DataFrame:
    """The frame's rows, with any columns that it has lost taken from the `stored` results."""
    keys = [name for name in ROW_KEYS if name in frame]
    # The frame's own titles and numbers are drawn, as a user may have shortened or rounded them.
    editable = frame.filter(EDITABLE_NUMBERS).select_dtypes("number").astype(float)
    editable = editable.join(frame.filter(["title"]))
    own = frame[keys].astype(object).join(editable).drop_duplicates(keys)
    rows = own.merge(stored.drop(columns=editable.columns), how="left", on=keys, indicator=True)
    if len(foreign := rows.loc[rows["_merge"] == "left_only", "gene_set"]):
        raise EnrichbenchError(
            f"the frame's rows for {listing(foreign)} are not among the analysis's results; to "
            "rename a set in a figure, change its title"
        )
    return rows.drop(columns="_merge")


def _rows_of_sets(rows: pd.DataFrame, names: list[str]) -> pd.DataFrame:
    """The rows of the sets with these ids or titles, in the order of the names."""
    chosen = [rows.head(0)]
    for name in names:
        own = rows[(rows["gene_set"] == name) | (rows["title"] == name)]
        if own.empty:
            raise unknown("gene set", str(name), {*rows["gene_set"], *rows["title"]} - {""})
        chosen.append(own)
    return pd.concat(chosen).drop_duplicates(ROW_KEYS)


def _tables_of_rows(whole: Tables, rows: pd.DataFrame) -> Tables:
    """An analysis's tables, as if it had only these rows of results."""
    shown = _rows_of_one_method(rows, whole["methods"])
    return {
        **whole,
        "results": rows,
        "ranked": _ranked(shown, whole["ranked"]),
        "findings": whole["findings"].merge(shown[ROW_KEYS], on=ROW_KEYS),
    }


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
