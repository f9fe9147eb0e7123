"""The figures of an analysis. Each draws on axes that it is given, the report's or a user's."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

import pandas as pd

from enrichbench.reports.analysis import finding_map, gene_charts, set_charts
from enrichbench.reports.analysis.set_charts import NAME_LENGTH
from enrichbench.reports.analysis.views import View
from enrichbench.reports.drawing.sheet import TWO_COLUMNS, Sheet, text_width
from enrichbench.reports.parts import Chart
from enrichbench.reports.words import shortened

if TYPE_CHECKING:
    from matplotlib.axes import Axes


class Margins(NamedTuple):
    """Inches around a figure's axes, for its key, title and labels."""

    right: float = 0.1
    top: float = 0.3
    bottom: float = 0.4


class Kind(NamedTuple):
    """A kind of figure.

    Attributes
    ----------
    table
        Its rows, from a view.
    draw
        Draws those rows on axes.
    needs
        Why it may have no rows.
    height
        The inches that its axes need for those rows.
    names
        The column whose texts stand to the left of the axes, if there is one.
    """

    table: Callable[[View], pd.DataFrame]
    draw: Callable[["Axes", pd.DataFrame], None]
    needs: str
    height: Callable[[pd.DataFrame], float]
    names: str = ""
    margins: Margins = Margins()


def _height_by(
    column: str, inches_each: float, least: float = 0.9
) -> Callable[[pd.DataFrame], float]:
    return lambda table: max(inches_each * table[column].nunique(), least)


_DOTS = Kind(
    set_charts.top_sets,
    set_charts.draw_dots,
    needs="no set was tested",
    # The key needs this much, however few the rows are.
    height=_height_by("gene_set", 0.18, least=1.6),
    names="title",
    margins=Margins(right=0.95, top=0.08),
)
_MAP = Kind(
    finding_map.rows,
    finding_map.draw,
    needs="it needs three called sets",
    height=lambda _: 4.2,
    margins=Margins(top=0.5, bottom=0.1),
)
KINDS = {
    "sets": _DOTS,
    "findings": _DOTS._replace(table=set_charts.top_findings, needs="no set was called"),
    "contrasts": Kind(
        set_charts.by_contrast,
        set_charts.draw_contrasts,
        needs="it needs two contrasts",
        height=_height_by("gene_set", 0.14, least=1.4),
        names="title",
        margins=Margins(right=1, top=0.1, bottom=1.25),
    ),
    "map": _MAP,
    # The map's name in version 0.2.0.
    "themes": _MAP,
    "genes": Kind(
        gene_charts.heat,
        gene_charts.draw_heat,
        needs="it needs samples, and one of the first findings or sets",
        height=_height_by("gene", 0.105),
        names="symbol",
        margins=Margins(right=0.8, top=0.25, bottom=0.75),
    ),
    "running-sum": Kind(
        gene_charts.walk,
        gene_charts.draw_walk,
        needs="it needs a signed score for each gene",
        height=lambda _: 1.2,
    ),
    "volcano": Kind(
        gene_charts.volcano,
        gene_charts.draw_volcano,
        needs="it needs each gene's fold change and p-value",
        height=lambda _: 2.6,
    ),
    "samples": Kind(
        gene_charts.samples,
        gene_charts.draw_samples,
        needs="it needs an expression matrix",
        height=lambda _: 2.6,
        margins=Margins(top=0.5),
    ),
}


def charts(kind: str, view: View, name: str, title: str, caption: str) -> list[Chart]:
    """The report's figure, or none if the view has nothing for it."""
    table = KINDS[kind].table(view)
    return [Chart(name, title, caption, table, partial(_sheet, KINDS[kind]))] if len(table) else []


def _sheet(kind: Kind, table: pd.DataFrame) -> Sheet:
    names = table[kind.names].unique() if kind.names else []
    left = max([0.5, *(text_width(shortened(each, NAME_LENGTH)) + 0.15 for each in names)])
    (right, top, bottom), height = kind.margins, kind.height(table)
    sheet = Sheet(top + height + bottom)
    kind.draw(sheet.panel(left, top, TWO_COLUMNS - left - right, height), table)
    return sheet
