"""The figures of an analysis. Each draws on axes that it is given, the report's or a user's."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
import pandas as pd

from enrichbench.model import ALPHA
from enrichbench.reports.analysis import gene_charts, theme_map
from enrichbench.reports.analysis.views import View, views_of
from enrichbench.reports.drawing.grids import wide
from enrichbench.reports.drawing.sheet import TWO_COLUMNS, Sheet, text_width
from enrichbench.reports.palette import DIRECTIONS
from enrichbench.reports.parts import Chart
from enrichbench.reports.words import shortened

if TYPE_CHECKING:
    from matplotlib.axes import Axes

DOTTED, COMPARED, NAME_LENGTH = 20, 40, 52
SMALLEST_P = 1e-300


def top_sets(view: View) -> pd.DataFrame:
    top = view.heads.head(DOTTED)
    top = top.assign(meaning=top["direction"].map(view.meanings).fillna("no direction"))
    return top[
        ["gene_set", "title", "size", "n_drivers", "direction", "meaning", "effect", "p", "q"]
    ]


def draw_sets(axes: "Axes", table: pd.DataFrame) -> None:
    strength, rows = -np.log10(table["p"].clip(lower=SMALLEST_P)), np.arange(len(table))
    areas = 12 + 60 * table["n_drivers"] / max(table["n_drivers"].max(), 1)
    axes.hlines(rows, 0, strength, color="#d9dde2", lw=0.8, zorder=1)
    for way, (colour, marker) in DIRECTIONS.items():
        if (own := np.asarray(table["direction"] == way)).any():
            fill = np.where(table["q"][own] < ALPHA, colour, "white")
            axes.scatter(
                strength[own], rows[own], areas[own], fill, marker=marker, ec=colour, lw=0.7
            )
            axes.plot(
                [], [], marker, color=colour, label=shortened(table["meaning"][own].iloc[0], 90)
            )
    axes.set_yticks(rows, [shortened(x, NAME_LENGTH) for x in table["title"]], parse_math=False)
    axes.set(xlim=(0, 1.1 * max(strength.max(), 1)), ylim=(len(rows) - 0.4, -0.6))
    axes.set_xlabel("\N{MINUS SIGN}log10 p")
    gene_charts.key_above(axes)


def by_contrast(view: View) -> pd.DataFrame:
    """The best themes of each contrast in turn, under every contrast."""
    views = [x for x in views_of(view.tables) if x.collection == view.collection]
    if len(views) < 2:
        return pd.DataFrame()
    best = (x.findings if any(len(y.findings) for y in views) else x.heads for x in views)
    turns = pd.concat(each.reset_index(drop=True) for each in best).sort_index(kind="stable")
    chosen = turns.drop_duplicates("gene_set").head(COMPARED)
    chosen = chosen.sort_values(["contrast", "effect"], ascending=[True, False])[
        ["gene_set", "title"]
    ]
    parts = (
        chosen.merge(x.ranked.drop(columns="title"), how="left").assign(contrast=x.contrast)
        for x in views
    )
    return pd.concat(parts)[["contrast", "gene_set", "title", "direction", "effect", "q"]]


def draw_contrasts(axes: "Axes", table: pd.DataFrame) -> None:
    effects, q = (wide(table, "title", "contrast", name) for name in ("effect", "q"))
    # A slope and a difference have different units.
    scaled = effects / effects.abs().max().replace(0, 1)
    gene_charts.cells(axes, scaled, 1, "Effect, relative to\nthe column's largest", NAME_LENGTH)
    rows, columns = np.nonzero(np.asarray(q < ALPHA))
    axes.plot(columns + 0.5, rows + 0.5, "o", color="white", mec="black", mew=0.5, ms=3.5)
    names = [shortened(name, 44) for name in effects.columns]
    style: dict[str, Any] = {
        "rotation": 35,
        "ha": "right",
        "rotation_mode": "anchor",
        "parse_math": False,
    }
    axes.set_xticks(np.arange(len(names)) + 0.5, names, **style)


class Kind(NamedTuple):
    """A figure: its rows from a view, and its drawing. `needs` says when it has no rows.

    On the report's sheet, its axes are `height` inches tall, with room on the left for the
    column `names`, and with these `margins` on the right, above and below.
    """

    table: Callable[[View], pd.DataFrame]
    draw: Callable[["Axes", pd.DataFrame], None]
    needs: str
    height: Callable[[pd.DataFrame], float]
    names: str = ""
    margins: tuple[float, float, float] = (0.1, 0.3, 0.4)
    width: float = TWO_COLUMNS


def _rows(column: str, each: float) -> Callable[[pd.DataFrame], float]:
    return lambda table: max(each * table[column].nunique(), 0.9)


KINDS = {
    "sets": Kind(
        top_sets, draw_sets, "no set was tested", _rows("gene_set", 0.17), "title", (0.1, 0.5, 0.4)
    ),
    "contrasts": Kind(
        by_contrast,
        draw_contrasts,
        "it needs two contrasts",
        _rows("gene_set", 0.14),
        "title",
        (1, 0.1, 1.25),
    ),
    "themes": Kind(
        theme_map.rows,
        theme_map.draw,
        "it needs three sets with q < 0.05",
        lambda _: 4.2,
        "",
        (0.1, 0.5, 0.1),
    ),
    "genes": Kind(
        gene_charts.heat,
        gene_charts.draw_heat,
        "it needs samples, and a set that heads one of the top themes",
        _rows("gene", 0.105),
        "symbol",
        (0.8, 0.25, 0.75),
    ),
    "running-sum": Kind(
        gene_charts.walk,
        gene_charts.draw_walk,
        "it needs signed scores, and a top set",
        lambda _: 1.2,
    ),
    "volcano": Kind(
        gene_charts.volcano,
        gene_charts.draw_volcano,
        "it needs each gene's fold change and p-value",
        lambda _: 2.6,
    ),
    "samples": Kind(
        gene_charts.samples,
        gene_charts.draw_samples,
        "it needs an expression matrix",
        lambda _: 2.6,
        margins=(0.1, 0.5, 0.4),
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
    sheet = Sheet(top + height + bottom, kind.width)
    kind.draw(sheet.panel(left, top, kind.width - left - right, height), table)
    return sheet
