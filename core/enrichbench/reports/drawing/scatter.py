"""Scatter plots whose points carry names that do not overlap."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from enrichbench.model import Bools, Floats, Ints
from enrichbench.reports.drawing.rows import by_look
from enrichbench.reports.drawing.sheet import SMALL, Sheet, family_key, text_width
from enrichbench.reports.palette import BLACK
from enrichbench.reports.words import shortened

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.transforms import Transform

# Half the height of a name, and the radius of a point, in inches.
HALF_HEIGHT, POINT_RADIUS = 0.05, 0.035
# Each name is placed this many times, so that early ones can give way to later ones.
ROUNDS = 2
LONGEST_NAME = 30
# A crowd is this many points within this many inches of one of them.
CROWD, CROWD_RADIUS = 4, 0.2
# Inches of panel that fit on a page, with the key and a caption.
TALLEST = 7.6
# Guide lines pass behind names.
PLAIN = {"facecolor": "white", "linewidth": 0, "pad": 0}


def method_panels(table: pd.DataFrame, count: int = 1) -> tuple[Sheet, list["Axes"]]:
    """Panels one above the other, tall enough to name a point for each row."""
    width_of_names = sum(text_width(shortened(name, LONGEST_NAME)) for name in table["method"])
    height = min(max(2 + 0.04 * len(table), 0.09 * width_of_names), TALLEST / count)
    sheet = Sheet(0.25 + count * (height + 0.45))
    sheet.key(family_key(table["family"]))
    tops = 0.28 + (height + 0.45) * np.arange(count)
    return sheet, [sheet.panel(0.5, top, sheet.width - 0.62, height) for top in tops]


def points(axes: "Axes", table: pd.DataFrame, x: str, y: str) -> None:
    """Draw each row, with a line for each of its intervals."""
    for (colour, marker), part in by_look(table):
        for along, other, draw in ((x, y, axes.hlines), (y, x, axes.vlines)):
            if f"{along}_low" in part:
                limits = part[f"{along}_low"], part[f"{along}_high"]
                draw(part[other], *limits, color=colour, lw=0.5, alpha=0.45, zorder=1)
        axes.plot(
            part[x].to_numpy(float),
            part[y].to_numpy(float),
            marker,
            color=colour,
            ms=5,
            mec="white",
            mew=0.3,
            zorder=3,
        )


def crowded(axes: "Axes", places: Floats) -> Bools:
    """Which points lie in a crowd. `places` has a row of x and y for each."""
    at = _to_inches(axes).transform(places)
    return np.sum(np.linalg.norm(at[:, None] - at, axis=-1) < CROWD_RADIUS, axis=1) >= CROWD


def _to_inches(axes: "Axes") -> "Transform":
    axes.get_xlim()  # Settles any pending autoscaling.
    return axes.transData + axes.figure.dpi_scale_trans.inverted()


def name_points(
    axes: "Axes",
    x: Sequence[float] | Floats | pd.Series,
    y: Sequence[float] | Floats | pd.Series,
    names: Sequence[str] | pd.Series,
    longest: int = LONGEST_NAME,
    unnamed: Floats | None = None,
) -> None:
    """Label the points without overlaps. The axes' limits and scales must be final.

    Names are cut to `longest` letters. They also keep clear of the `unnamed` points, which has a
    row of x and y for each.
    """
    from matplotlib.collections import LineCollection
    from matplotlib.lines import Line2D

    inches, to_inches = axes.figure.dpi_scale_trans, _to_inches(axes)
    at = to_inches.transform(np.column_stack([x, y]))
    avoided = np.empty((0, 2)) if unnamed is None else to_inches.transform(unnamed)
    labels = [shortened(name, longest) for name in names]
    halves = np.array([[text_width(label) / 2 + 0.015, HALF_HEIGHT] for label in labels])
    frame = inches.inverted().transform(axes.bbox.get_points())
    centres = place_labels(at, halves, frame, avoided)
    ends = np.clip(at, centres - halves, centres + halves)
    far = np.hypot(*(ends - at).T) > 1.5 * POINT_RADIUS
    # In the axes' own fractions, which hold at any resolution.
    at, ends, centres = ((each - frame[0]) / (frame[1] - frame[0]) for each in (at, ends, centres))
    leaders = list(np.stack([at, ends], axis=1)[far])
    style: dict[str, Any] = {"transform": axes.transAxes}
    axes.add_collection(LineCollection(leaders, color="#555555", lw=0.4, **style), autolim=False)
    for name, point in zip(names, at, strict=True):
        # A ring that `Sheet.emphasise` can show.
        ring: dict[str, Any] = {
            "marker": "o",
            "ms": 10,
            "mfc": "none",
            "mec": BLACK,
            "mew": 1.2,
            "visible": False,
        }
        axes.add_artist(Line2D(point[:1], point[1:], label=name, **ring, **style))
    for label, (left, up) in zip(labels, centres, strict=True):
        axes.text(
            left,
            up,
            label,
            size=SMALL,
            ha="center",
            va="center",
            zorder=2,
            bbox=PLAIN,
            parse_math=False,
            **style,
        )


def place_labels(
    at: Floats, halves: Floats, frame: Floats, avoided: Floats | None = None
) -> Floats:
    """The centre of the label of each point `at`. All lengths are in inches.

    `halves` has half the width and height of each label, and `frame` two corners of the panel. Each
    label takes the cheapest of many places around its point, the most crowded points first. Leaving
    the frame costs most, and then covering a label or a point.
    """
    angles = np.linspace(0, 2 * np.pi, 32, endpoint=False)
    rays = np.column_stack([np.cos(angles), np.sin(angles)])
    reach = POINT_RADIUS * 1.3 + np.arange(22) * 0.055
    crowding = np.sum(np.linalg.norm(at[:, None] - at, axis=-1) < 0.35, axis=1)
    centres, placed = at.copy(), np.zeros(len(at), dtype=bool)
    for index in np.tile(np.argsort(-crowding, kind="stable"), ROUNDS):
        half, point = halves[index], at[index]
        placed[index] = False
        offsets = reach[:, None, None] * rays + np.clip(3 * rays, -1, 1) * half
        options = point + offsets.reshape(-1, 2)
        ends = np.clip(point, options - half, options + half)
        boxes, others = (centres[placed], halves[placed]), np.delete(at, index, axis=0)
        leaders = _along(at[placed], np.clip(at[placed], boxes[0] - boxes[1], boxes[0] + boxes[1]))
        cost = (
            100 * np.any((options - half < frame[0]) | (options + half > frame[1]), axis=1)
            + 10 * _touching(options, half, *boxes)
            + 10 * _touching(options, half, others, POINT_RADIUS)
            + (0 if avoided is None else _touching(options, half, avoided, POINT_RADIUS))
            # A name beside another point would be taken for that point's.
            + 0.25 * _touching(options, half, others, 2.5 * POINT_RADIUS)
            + 0.3 * _touching(options, half, leaders, 0)
            + 0.3 * _touching(_along(point, ends), 0, *boxes).reshape(-1, len(options)).sum(axis=0)
            + np.linalg.norm(ends - point, axis=1)
            # Beside a point reads better than above it.
            + 0.02 * np.tile(np.abs(rays[:, 1]), len(reach))
        )
        centres[index], placed[index] = options[np.argmin(cost)], True
    return centres


def _along(starts: Floats, ends: Floats) -> Floats:
    """A few points on each line, which stand for the line in the test for overlaps."""
    return (starts + np.linspace(0.2, 0.9, 6)[:, None, None] * (ends - starts)).reshape(-1, 2)


def _touching(centres: Floats, half: Floats | float, others: Floats, size: Floats | float) -> Ints:
    """How many of the other boxes each box overlaps."""
    room = np.broadcast_to(half + np.asarray(size), others.shape)
    across, up = (np.abs(centres[:, [k]] - others[:, k]) < room[:, k] for k in (0, 1))
    return np.sum(across & up, axis=1)
