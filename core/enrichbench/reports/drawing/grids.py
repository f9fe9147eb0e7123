"""Heat maps, and grids of small panels."""

from collections.abc import Sequence
from math import ceil
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from enrichbench.reports.drawing.sheet import LINE, SMALL, TWO_COLUMNS, Sheet, text_width
from enrichbench.reports.tables import number
from enrichbench.reports.words import shortened

if TYPE_CHECKING:
    from matplotlib.axes import Axes

MOST_NUMBERED_CELLS = 150
BRIGHTNESS_OF_RGB = (0.3, 0.6, 0.1)


def wide(table: pd.DataFrame, rows: str, columns: str, value: str) -> pd.DataFrame:
    """A long table as a grid of means, with rows and columns in order of first appearance."""
    means = table.groupby([rows, columns], sort=False)[value].mean().unstack()
    return means.reindex(index=table[rows].unique(), columns=table[columns].unique())


def heat_map(
    values: pd.DataFrame,
    label: str,
    limits: tuple[float, float],
    colours: str = "YlGnBu",
    spec: str = ".2f",
) -> Sheet:
    """Draw a table as coloured cells. Those without a value stay white."""
    rows = [shortened(name, 46) for name in values.index]
    columns = [shortened(name, 32) for name in values.columns]
    left = max(map(text_width, rows)) + 0.14
    widest = max(map(text_width, columns))
    cell = min((TWO_COLUMNS - left - 0.1) / len(columns), 0.75)
    # Names that are wider than their column are turned on end.
    upright = widest + 0.05 < cell
    line = LINE * (1.3 if len(rows) < 25 else 1)
    top = 0.55 + (LINE if upright else widest)
    sheet = Sheet(top + line * len(rows) + 0.08)
    axes = sheet.panel(left, top, cell * len(columns), line * len(rows))
    cells = values.to_numpy(float)
    mesh = axes.pcolormesh(
        np.ma.masked_invalid(cells),
        cmap=colours,
        vmin=limits[0],
        vmax=limits[1],
        ec="white",
        lw=0.4,
    )
    axes.set_ylim(len(rows), 0)
    axes.set_axis_off()
    sheet.colour_bar(mesh, left, 0.2, label)
    for index, name in enumerate(rows):
        sheet.text(left - 0.05, top + (index + 0.5) * line, name, ha="right", size=SMALL)
    turned: dict[str, Any] = {"rotation": 0 if upright else 90, "ha": "center", "va": "bottom"}
    for index, name in enumerate(columns):
        sheet.text(
            left + (index + 0.5) * cell, top - 0.04, name, size=min(SMALL, cell * 66), **turned
        )
    if cells.size <= MOST_NUMBERED_CELLS and cell > 0.28:
        for row, column in np.argwhere(np.isfinite(cells)):
            light = np.dot(mesh.to_rgba(cells[row, column])[:3], BRIGHTNESS_OF_RGB) > 0.5
            style: dict[str, Any] = {
                "color": "black" if light else "white",
                "ha": "center",
                "va": "center",
            }
            axes.text(
                column + 0.5, row + 0.5, number(cells[row, column], spec), size=SMALL, **style
            )
    return sheet


def panels(
    titles: Sequence[str],
    across: int,
    x_label: str,
    y_label: str,
    top: float = 0,
    shape: float = 0.8,
) -> tuple[Sheet, list["Axes"]]:
    """A sheet with a panel for each title, `across` of them in a row.

    The first `top` inches are kept free for a key. `shape` is a panel's height over its width.
    """
    step = (TWO_COLUMNS - 0.2) / across
    width = step - 0.42
    down = width * shape + 0.45
    body = ceil(len(titles) / across) * down
    sheet, made = Sheet(top + body + 0.2), []
    for index, title in enumerate(titles):
        row, column = divmod(index, across)
        made.append(
            sheet.panel(0.52 + column * step, top + 0.22 + row * down, width, width * shape)
        )
        made[-1].set_title(shortened(title, int(step * 16)))
    sheet.text(0.3 + step * min(across, len(titles)) / 2, top + body + 0.07, x_label, ha="center")
    sheet.text(0.1, top + body / 2, y_label, rotation=90, ha="center")
    return sheet, made
