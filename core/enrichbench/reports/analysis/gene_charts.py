"""The figures of genes and samples: the rows of each, and its drawing."""

from itertools import groupby
from math import ceil
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from enrichbench.model import ALPHA
from enrichbench.reports.analysis.views import View
from enrichbench.reports.drawing.grids import wide
from enrichbench.reports.drawing.scatter import name_points
from enrichbench.reports.drawing.sheet import SMALL
from enrichbench.reports.palette import BLACK, BLUE, GREEN, GREY, RED, series_looks
from enrichbench.reports.words import shortened

if TYPE_CHECKING:
    from matplotlib.axes import Axes

MOST_NAMED_SAMPLES, MOST_GROUPS, NAMED_GENES = 24, 16, 10
SMALLEST_P = 1e-300
SLANTED: dict[str, Any] = {"rotation": 35, "ha": "right", "rotation_mode": "anchor"}


def key_above(axes: "Axes", columns: int = 1) -> None:
    """Put the legend above the axes, with its names as plain text."""
    style: dict[str, Any] = {"frameon": False, "borderaxespad": 0.2, "handletextpad": 0.1}
    key = axes.legend(
        loc="lower left", bbox_to_anchor=(0, 1), ncols=columns, fontsize="small", **style
    )
    for text in key.get_texts():
        text.set_parse_math(False)


def cells(axes: "Axes", values: pd.DataFrame, limit: float, label: str, length: int) -> None:
    """A heat map from blue to red, with named rows. Missing values are grey."""
    masked = np.ma.masked_invalid(values.to_numpy(float))
    mesh = axes.pcolormesh(
        masked, cmap="RdBu_r", vmin=-limit, vmax=limit, rasterized=masked.size > 900
    )
    names = [shortened(name, length) for name in values.index]
    axes.set_yticks(np.arange(len(names)) + 0.5, names, parse_math=False)
    axes.set(ylim=(len(names), 0), facecolor="#bbbbbb")
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)
    beyond = "both" if np.ma.max(np.abs(masked)) > limit else "neither"
    bar = axes.figure.colorbar(mesh, cax=axes.inset_axes((1.02, 0.25, 0.02, 0.5)), extend=beyond)
    bar.set_label(label, size="small")


def _title(view: View) -> str:
    return next(iter(view.ranked.loc[view.ranked["gene_set"] == view.gene_set, "title"]), "")


def heat(view: View) -> pd.DataFrame:
    values = view.table("values")
    values = values[values["gene_set"] == view.gene_set].astype({"value": float})
    genes = view.table("genes")[["gene", "symbol", "t"]]
    table = values.merge(genes, on="gene").sort_values("t", ascending=False, kind="stable")
    return table[["gene", "symbol", "sample", "label", "value"]].assign(title=_title(view))


def draw_heat(axes: "Axes", table: pd.DataFrame) -> None:
    values = wide(table, "gene", "sample", "value")
    symbols = dict(zip(table["gene"], table["symbol"], strict=True))
    values = values.sub(values.mean(axis=1), axis=0).rename(symbols)
    limit = np.nanquantile(np.abs(values), 0.97) or 1
    cells(axes, values, limit, "log2 expression,\nless the gene's mean", 24)
    # The samples of a group stand together, and share one label. Of many groups, some get none.
    groups = [(x, len(list(run))) for x, run in groupby(table.drop_duplicates("sample")["label"])]
    labels = [shortened(label, 26) for label, _ in groups]
    counts = np.array([count for _, count in groups])
    ends, step = np.cumsum(counts), ceil(len(groups) / MOST_GROUPS)
    if step == 1:
        axes.vlines(ends[:-1], 0, len(values), color="white", lw=1.5)
    style = SLANTED if len(groups) > 3 else {}
    axes.set_xticks((ends - counts / 2)[::step], labels[::step], parse_math=False, **style)
    axes.set_title(shortened(table["title"].iloc[0], 80), parse_math=False)


def running_sum(scores: pd.Series, members: pd.Series) -> pd.DataFrame:
    """The sum just before and after each member, walking down the genes by signed score."""
    scores = scores.sort_values(ascending=False, kind="stable")
    places = np.flatnonzero(scores.index.isin(members))
    weights = np.abs(scores.to_numpy()[places])
    rises = weights / weights.sum() if weights.any() else np.ones(len(places)) / max(len(places), 1)
    fallen = (places - np.arange(len(places))) / max(len(scores) - len(places), 1)
    after = np.cumsum(rises) - fallen
    walk = {"gene": scores.index[places], "rank": places + 1, "before": after - rises}
    return pd.DataFrame(walk).assign(after=after, genes=len(scores))


def walk(view: View) -> pd.DataFrame:
    genes, sets = view.table("genes").set_index("gene"), view.table("set_genes")
    scores = (genes["t"] if genes["t"].notna().any() else genes["effect"]).astype(float)
    # A list's fold changes rank only the listed genes.
    if scores.isna().any():
        return pd.DataFrame()
    members = sets.loc[sets["gene_set"] == view.gene_set, "genes"].str.split("\t").explode()
    return running_sum(scores, members).assign(title=_title(view))


def draw_walk(axes: "Axes", table: pd.DataFrame) -> None:
    genes = table["genes"].iloc[0]
    heights = np.r_[0, table[["before", "after"]].to_numpy().ravel(), 0]
    axes.plot(np.r_[0, table["rank"].repeat(2), genes], heights, color=GREEN)
    axes.axhline(0, color=GREY, lw=0.4)
    axes.vlines(table["rank"], 0, 0.1, color=BLACK, lw=0.3, transform=axes.get_xaxis_transform())
    span = max(np.ptp(heights), 0.1)
    axes.set(xlim=(0, genes), ylim=(heights.min() - 0.2 * span, heights.max() + 0.05 * span))
    axes.set(xlabel="Genes, from the most raised to the most lowered", ylabel="Running sum")
    axes.set_title(shortened(table["title"].iloc[0], 80), parse_math=False)


def volcano(view: View) -> pd.DataFrame:
    table = view.table("genes").dropna(subset=["effect", "p"])
    return table.loc[np.isfinite(table["effect"]), ["gene", "symbol", "effect", "p", "q"]]


def draw_volcano(axes: "Axes", table: pd.DataFrame) -> None:
    table = table.assign(height=-np.log10(table["p"].clip(lower=SMALLEST_P)))
    changed, up = table["q"] < ALPHA, table["effect"] > 0
    for name, colour, part in (
        (f"q ≥ {ALPHA}", GREY, table[~changed]),
        ("down", BLUE, table[changed & ~up]),
        ("up", RED, table[changed & up]),
    ):
        axes.plot(
            part["effect"],
            part["height"],
            "o",
            color=colour,
            ms=1.8,
            mew=0,
            alpha=0.6,
            rasterized=True,
        )
        axes.plot([], [], "o", color=colour, label=name)
    axes.set(xlabel="log2 fold change", ylabel="\N{MINUS SIGN}log10 p")
    axes.margins(0.08)
    key_above(axes, 3)
    top = table.nlargest(NAMED_GENES, "height")
    name_points(axes, top["effect"], top["height"], top["symbol"])


def samples(view: View) -> pd.DataFrame:
    table = view.table("samples")
    return table[table["pc1_share"] > 0].drop(columns="contrast")


def draw_samples(axes: "Axes", table: pd.DataFrame) -> None:
    numbers = pd.to_numeric(table["label"], errors="coerce")
    if numbers.notna().all() and numbers.nunique() > 3:
        marks = axes.scatter(table["pc1"], table["pc2"], 20, numbers, ec="white", lw=0.3)
        bar = axes.inset_axes((0, 1.1, 0.4, 0.03))
        axes.figure.colorbar(marks, cax=bar, orientation="horizontal").ax.tick_params(
            labelsize=SMALL
        )
    else:
        for label, (colour, marker) in series_looks(sorted(table["label"].unique())).items():
            part, name = table[table["label"] == label], shortened(label, 24)
            # A legend leaves out a name that starts with an underscore.
            axes.plot(
                part["pc1"], part["pc2"], marker, color=colour, ms=4.5, mew=0, label=f" {name}"
            )
        if table["label"].nunique() <= 9:
            key_above(axes, 3)
    x, y = (f"Component {n} ({table[f'pc{n}_share'].iloc[0]:.0%} of variance)" for n in (1, 2))
    axes.set(xlabel=x, ylabel=y)
    axes.margins(0.15)
    if len(table) <= MOST_NAMED_SAMPLES:
        name_points(axes, table["pc1"], table["pc2"], table["sample"])
