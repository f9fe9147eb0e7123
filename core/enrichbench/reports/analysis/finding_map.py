"""The called sets as a map, on which those that share their driving genes lie together."""

from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from enrichbench.model import Floats
from enrichbench.reports.analysis.gene_charts import key_above
from enrichbench.reports.analysis.views import View
from enrichbench.reports.drawing.scatter import name_points
from enrichbench.reports.palette import DIRECTIONS, GREY
from enrichbench.reports.words import shortened

if TYPE_CHECKING:
    from matplotlib.axes import Axes

FINDINGS, SETS_EACH, FEWEST_SETS = 22, 6, 3
LINKED_SHARE = 0.2
STEPS = 200
# Radians between points on a spiral that covers a disc evenly.
GOLDEN_ANGLE = 2.4


def rows(view: View) -> pd.DataFrame:
    """The head and the best other sets of each of the first findings."""
    findings = view.findings.head(view.top or FINDINGS)
    found = view.ranked[view.ranked["finding"].isin(findings["finding"])]
    found = found.assign(
        is_head=found["gene_set"].isin(findings["gene_set"]),
        meaning=found["direction"].map(view.meanings),
    )
    found = found.sort_values("is_head", ascending=False, kind="stable")
    found = found.groupby("finding").head(SETS_EACH)
    columns = [
        "gene_set",
        "title",
        "finding",
        "is_head",
        "direction",
        "meaning",
        "n_drivers",
        "drivers",
    ]
    return found[columns] if len(found) >= FEWEST_SETS else pd.DataFrame()


def _shares(drivers: pd.Series) -> Floats:
    """Sets by sets: the driving genes in common, over the two sets' mean number."""
    own = [set(each.split(", ")) - {""} for each in drivers]
    return np.array([[2 * len(a & b) / max(len(a) + len(b), 1) for b in own] for a in own])


def _places(shares: Floats) -> np.ndarray:
    """Where each set lies, as a complex number.

    All sets repel each other, shared genes pull them together, and the middle pulls them all.
    """
    count = len(shares)
    places = np.sqrt(np.arange(1, count + 1)) * np.exp(1j * GOLDEN_ANGLE * np.arange(count))
    pull = 6 * shares**2 * (shares >= LINKED_SHARE)
    for step in np.linspace(0.5, 0.01, STEPS):
        apart = places[:, None] - places
        force = np.sum(apart * (1 / (np.abs(apart) ** 2 + 0.01) - pull), axis=1) - 0.6 * places
        places = places + step * force / np.maximum(np.abs(force), 1)
    return places


def draw(axes: "Axes", table: pd.DataFrame) -> None:
    from matplotlib.collections import LineCollection

    shares = _shares(table["drivers"])
    places = _places(shares)
    x, y = places.real, places.imag
    a, b = np.nonzero(np.triu(shares >= LINKED_SHARE, 1))
    ends = np.column_stack([x, y])[np.column_stack([a, b])]
    axes.add_collection(LineCollection(list(ends), color=GREY, lw=1.5 * shares[a, b], alpha=0.5))
    areas = 10 + 35 * np.sqrt(table["n_drivers"] / max(table["n_drivers"].max(), 1))
    heads = table["is_head"].to_numpy(bool)
    for way, (colour, marker) in DIRECTIONS.items():
        if (own := np.asarray(table["direction"] == way)).any():
            edges = np.where(heads[own], "black", "white")
            axes.scatter(
                x[own], y[own], areas[own], colour, marker=marker, ec=edges, lw=0.6, zorder=3
            )
            axes.plot(
                [], [], marker, color=colour, label=shortened(table["meaning"][own].iloc[0], 90)
            )
    axes.margins(0.25, 0.08)
    axes.set_axis_off()
    key_above(axes)
    names = table["title"][heads]
    name_points(
        axes, x[heads].tolist(), y[heads].tolist(), names, 42, np.column_stack([x, y])[~heads]
    )
