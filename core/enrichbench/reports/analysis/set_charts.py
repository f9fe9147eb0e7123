"""The figures of many sets: the rows of each, and its drawing."""

import textwrap
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from enrichbench.model import ALPHA
from enrichbench.reports.analysis.gene_charts import SLANTED, SMALLEST_P, cells
from enrichbench.reports.analysis.views import View, views_of
from enrichbench.reports.drawing.grids import wide
from enrichbench.reports.palette import BLACK, DIRECTIONS, GREY
from enrichbench.reports.words import shortened

if TYPE_CHECKING:
    from matplotlib.axes import Axes

DOTTED, COMPARED, NAME_LENGTH = 20, 40, 52
# The colours of called sets, from the weakest to the strongest, and where the last three start.
Q_COLOURS, Q_LIMITS = ("#fdd58a", "#f08a3c", "#c2302a", "#5c0a3c"), (1e-2, 1e-4, 1e-8)
LEAST_AREA, MOST_AREA = 12, 110
NARROWEST_AXIS = 0.25
DOT_COLUMNS = ["gene_set", "title", "size", "direction", "effect", "p", "q"]


def top_sets(view: View) -> pd.DataFrame:
    return _dots(view, view.ranked)


def top_findings(view: View) -> pd.DataFrame:
    numbered = view.findings["finding"].astype(str) + ". " + view.findings["title"].astype(str)
    return _dots(view, view.findings.assign(title=numbered))


def _dots(view: View, table: pd.DataFrame) -> pd.DataFrame:
    table = table.head(view.top or DOTTED)[DOT_COLUMNS]
    return table.assign(axis=view.meaning_of_effect, alpha=view.alpha)


def draw_dots(axes: "Axes", table: pd.DataFrame) -> None:
    """A row for each set, with its effect on the axis, its q as colour and its size as area."""
    x, label, rows = table["effect"].to_numpy(float), table["axis"].iloc[0], np.arange(len(table))
    if np.isnan(x).all():
        # Folders of version 0.1.0 have no effects.
        x, label = -np.log10(np.maximum(table["p"].to_numpy(), SMALLEST_P)), "\N{MINUS SIGN}log10 p"
    x, classes = np.nan_to_num(x), _q_classes(table["alpha"].iloc[0])
    colours = np.array(
        [next(colour for limit, _, colour in classes if q < limit) for q in table["q"]]
    )
    largest = max(table["size"].max(), 1)
    areas = _area(table["size"].to_numpy(float), largest)
    edge: dict[str, Any] = {"ec": BLACK, "lw": 0.4}
    axes.hlines(rows, 0, x, color="#d9dde2", lw=0.8, zorder=1)
    axes.axvline(0, color=GREY, lw=0.5, zorder=1)
    key: list[tuple[str, float, str, str]] = []
    for direction, (_, marker) in DIRECTIONS.items():
        if (own := np.asarray(table["direction"] == direction)).any():
            axes.scatter(x[own], rows[own], areas[own], colours[own], marker=marker, **edge)
            key.append((direction or "no direction", 25, GREY, marker))
    key += [(text, 25, colour, "s") for _, text, colour in classes if colour in colours]
    for size in sorted({table["size"].min(), table["size"].max()}):
        key.append((f"{size:,} genes", float(_area(size, largest)), "white", "o"))
    for text, area, colour, marker in key:
        axes.scatter([], [], area, colour, marker=marker, label=text, **edge)
    axes.legend(
        loc="upper left",
        bbox_to_anchor=(1, 1),
        frameon=False,
        fontsize="small",
        handletextpad=0.3,
        labelspacing=0.75,
        borderaxespad=0.3,
    )
    axes.set_yticks(
        rows, [shortened(each, NAME_LENGTH) for each in table["title"]], parse_math=False
    )
    low, high = min(x.min(), 0), max(x.max(), 0)
    if high - low < NARROWEST_AXIS:
        # An axis that fitted the largest of tiny effects would make that one look large.
        low, high = min(low, -NARROWEST_AXIS / 2), max(high, NARROWEST_AXIS / 2)
    margin = 0.08 * (high - low)
    axes.set(xlim=(low - margin, high + margin), ylim=(len(rows) - 0.3, -0.7), xlabel=label)
    axes.locator_params(axis="x", nbins=5)


def _q_classes(alpha: float) -> list[tuple[float, str, str]]:
    """The limit, label and colour of each class of q, smallest limit first."""
    limits = [alpha, *(each for each in Q_LIMITS if each < alpha)]
    called = [(x, f"q < {x:g}", colour) for x, colour in zip(limits, Q_COLOURS, strict=False)]
    return [*reversed(called), (np.inf, f"q ≥ {alpha:g}", "white")]


def _area(size: Any, largest: int) -> Any:
    """Sizes differ a thousandfold, so area goes with their square root."""
    return LEAST_AREA + (MOST_AREA - LEAST_AREA) * np.sqrt(size / largest)


def by_contrast(view: View) -> pd.DataFrame:
    """The first findings of each contrast in turn, under every contrast.

    Without findings it has the best sets.
    """
    views = [x for x in views_of(view.tables) if x.collection == view.collection]
    if len(views) < 2:
        return pd.DataFrame()
    best = [x.findings for x in views if len(x.findings)] or [x.ranked for x in views]
    turns = pd.concat(best).sort_index(kind="stable")
    chosen = turns.drop_duplicates("gene_set").head(view.top or COMPARED)
    chosen = chosen.sort_values(["contrast", "effect"], ascending=[True, False])
    parts = (
        chosen[["gene_set", "title"]]
        .merge(x.ranked.drop(columns="title"), how="left")
        .assign(contrast=x.contrast)
        for x in views
    )
    table = pd.concat(parts)
    is_list = view.table("genes")[["t", "p"]].isna().all(axis=None)
    if is_list and "fold change" in view.meaning_of_effect:
        # In a list, one stray gene with a large change would colour a set that is not enriched.
        table["effect"] = table["effect"].where(table["p"] < ALPHA)
    table = table[["contrast", "gene_set", "title", "direction", "effect", "q"]]
    return table.assign(axis=view.meaning_of_effect, alpha=view.alpha)


def draw_contrasts(axes: "Axes", table: pd.DataFrame) -> None:
    effects, q = (wide(table, "title", "contrast", name) for name in ("effect", "q"))
    # A few small sets with huge effects would leave all the other cells pale.
    limit = float(np.quantile(np.abs(table["effect"].fillna(0)), 0.97)) or 1
    cells(axes, effects, limit, textwrap.fill(table["axis"].iloc[0], 26), NAME_LENGTH)
    rows, columns = np.nonzero(np.asarray(q < table["alpha"].iloc[0]))
    axes.plot(columns + 0.5, rows + 0.5, "o", color="white", mec="black", mew=0.5, ms=3.5)
    names = [shortened(name, 44) for name in effects.columns]
    axes.set_xticks(np.arange(len(names)) + 0.5, names, parse_math=False, **SLANTED)
