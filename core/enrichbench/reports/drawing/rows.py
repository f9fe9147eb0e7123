"""Plots with a row for each name, which stay legible however many names there are."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal

import numpy as np
import pandas as pd

from enrichbench.reports.drawing.sheet import (
    DASHED,
    LINE,
    SMALL,
    TWO_COLUMNS,
    Sheet,
    family_key,
    key_height,
    set_scale,
    text_width,
)
from enrichbench.reports.palette import BLACK, BLUE, FAINT, HIGHLIGHT, Look, look
from enrichbench.reports.words import shortened

if TYPE_CHECKING:
    from matplotlib.axes import Axes

GAP = 0.22
QUANTILES = {"p05": 0.05, "p25": 0.25, "median": 0.5, "p75": 0.75, "p95": 0.95}
BOX_WORDS = "Boxes span the middle half, whiskers the middle 90%; the bar is the median."


class Rows(Sheet):
    """Panels side by side. Rows are the values of `table[by]`, in order of first appearance.

    There is a panel for each of the `titles`. Marks take their family's colour if the table has
    that column. `axis` says what the values are, where the titles do not. `line` is the height of a
    row and `foot` the room below the panels, in inches.
    """

    def __init__(
        self,
        table: pd.DataFrame,
        titles: Sequence[str],
        by: str = "method",
        key: Mapping[str, Look] | None = None,
        width: float = TWO_COLUMNS,
        line: float = LINE,
        foot: float = 0.25,
        axis: str = "",
    ) -> None:
        self.by, self.names = by, pd.Index(table[by].unique())
        if key is None:
            key = family_key(table["family"]) if "family" in table else {}
        title_lines = max(title.count("\n") for title in titles) + 1
        top, body = key_height(key, width) + 0.1 + 0.12 * title_lines, line * len(self.names)
        super().__init__(top + body + foot + (LINE if axis else 0), width)
        self.key(key)
        labels = [shortened(name, int(width * 6.5)) for name in self.names]
        self.left = max(map(text_width, labels)) + 0.14
        for index, label in enumerate(labels):
            self.text(self.left - 0.05, top + (index + 0.5) * line, label, ha="right", size=SMALL)
        self.text((self.left + width) / 2, self.height - 0.1, axis, ha="center")
        step = (width - self.left + GAP - 0.14) / len(titles)
        self.panels = [
            self.panel(self.left + i * step, top, step - GAP, body) for i in range(len(titles))
        ]
        for axes, title in zip(self.panels, titles, strict=True):
            axes.set(ylim=(len(labels) - 0.5, -0.5), yticks=[], title=title)
            axes.spines["left"].set_visible(False)
            stripes = np.arange(0, len(labels), 2)
            across = axes.get_yaxis_transform()
            _rectangles(axes, 0, 1, stripes, 1, color=FAINT, lw=0, zorder=0, transform=across)

    def emphasise(self, name: str) -> None:
        super().emphasise(name)
        row = np.flatnonzero(self.names == name)
        for axes in self.panels:
            across = axes.get_yaxis_transform()
            _rectangles(axes, 0, 1, row, 1, color=HIGHLIGHT, lw=0, zorder=0.5, transform=across)

    def at(self, table: pd.DataFrame) -> np.ndarray:
        """The row of the plot to which each row of the table belongs."""
        return self.names.get_indexer(pd.Index(table[self.by]))

    def scale(self, axes: "Axes", scale: str, line: float | None = None, **limits: float) -> None:
        """Set a panel's axis, after its marks are drawn. `line` is a value to mark with dashes."""
        if line is not None:
            axes.axvline(line, **DASHED)
        axes.autoscale_view(scaley=False)
        set_scale(axes, "x", scale, **limits)

    def dots(
        self,
        axes: "Axes",
        table: pd.DataFrame,
        value: str,
        mark: Look | None = None,
        shift: float = 0,
    ) -> None:
        """Draw each row's value, with a line from VALUE_low to VALUE_high if the table has them."""
        for (colour, marker), part in by_look(table, mark):
            y = self.at(part) + shift
            if f"{value}_low" in part:
                axes.hlines(y, part[f"{value}_low"], part[f"{value}_high"], color=colour, lw=0.8)
            axes.plot(part[value].to_numpy(float), y, marker, color=colour, mew=0, ms=4.2)

    def bars(
        self, axes: "Axes", table: pd.DataFrame, value: str, mark: Look | None = None, sign: int = 1
    ) -> None:
        """Draw each row's value as a bar, which points left if `sign` is -1."""
        for (colour, _), part in by_look(table, mark):
            ends = sign * part[value].fillna(0).to_numpy(float)
            _rectangles(axes, 0, ends, self.at(part), 0.7, color=colour, lw=0)
            axes.update_datalim([(0, 0), (ends.min(), 0), (ends.max(), 0)])

    def boxes(self, axes: "Axes", table: pd.DataFrame, value: str, points: bool = False) -> None:
        """Draw box plots from a row for each observation; `points` draws those too."""
        for (colour, _), part in by_look(table.dropna(subset=value)):
            limits = (
                part[value]
                .groupby(self.at(part))
                .quantile(np.array([*QUANTILES.values()]))
                .unstack()
            )
            y, (low, first, middle, third, high) = limits.index.to_numpy(), limits.to_numpy(float).T
            axes.hlines(y, low, high, color=colour, lw=0.7)
            _rectangles(axes, first, third, y, 0.68, color=colour, lw=0, alpha=0.75, zorder=2)
            axes.vlines(middle, y - 0.4, y + 0.4, color=BLACK, lw=1, zorder=4)
            if points:
                spread = np.random.default_rng(0).uniform(-0.25, 0.25, len(part))
                x = part[value].to_numpy(float)
                axes.plot(x, self.at(part) + spread, "s", color="#555555", ms=0.9, mew=0, zorder=3)


def by_look(table: pd.DataFrame, mark: Look | None = None) -> Iterable[tuple[Look, pd.DataFrame]]:
    """The table's rows in groups that look alike: all as `mark`, or else by their family."""
    if table.empty:
        return []
    if mark or "family" not in table:
        return [(mark or Look(BLUE, "o"), table)]
    return [(look(str(family)), part) for family, part in table.groupby("family", sort=False)]


def _rectangles(axes: "Axes", left: Any, right: Any, y: Any, height: float, **style: Any) -> None:
    """Draw many rectangles as one collection. Each is `height` tall around its `y`."""
    from matplotlib.collections import PolyCollection

    left, right, low, high = np.broadcast_arrays(left, right, y - height / 2, y + height / 2)
    corners = np.array([[left, low], [right, low], [right, high], [left, high]], dtype=float)
    axes.add_collection(PolyCollection(list(corners.transpose(2, 0, 1)), **style), autolim=False)


def ordered(
    table: pd.DataFrame,
    value: str,
    by: str = "method",
    ascending: bool = True,
    average: Literal["mean", "median"] = "median",
) -> pd.DataFrame:
    """The table sorted by the average `value` of each name in `by`, with the controls last."""
    keys = pd.DataFrame(
        {
            "control": table["family"] == "control" if "family" in table else False,
            "average": table.groupby(by)[value].transform(average),
            "name": table[by],
        }
    ).reset_index(drop=True)
    order = keys.sort_values(list(keys.columns), ascending=[True, ascending, True]).index
    return table.iloc[order].reset_index(drop=True)
