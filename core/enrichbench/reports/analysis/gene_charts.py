"""The figures of genes and samples: the rows of each, and its drawing."""

from itertools import groupby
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


def key_above(axes: "Axes", columns: int = 1) -> None:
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
    bar = axes.figure.colorbar(mesh, cax=axes.inset_axes((1.02, 0.25, 0.02, 0.5)))
    bar.set_label(label, size="small")


def _title(view: View) -> str:
    return view.ranked.loc[view.ranked["gene_set"] == view.gene_set, "title"].sum() or ""


def heat(view: View) -> pd.DataFrame:
    values = view.table("values")
    values = values[values["gene_set"] == view.gene_set].astype({"value": float})
    genes = view.table("genes")[["gene", "symbol", "t"]]
    table = values.merge(genes, on="gene").sort_values("t", ascending=False, kind="stable")
    return table[["gene", "symbol", "sample", "label", "value"]].assign(title=_title(view))


def draw_heat(axes: "Axes", table: pd.DataFrame) -> None:
    values = wide(table, "gene", "sample", "value")
    values = values.sub(values.mean(axis=1), axis=0).rename(
        dict(table[["gene", "symbol"]].to_numpy())
    )
    limit = np.nanquantile(np.abs(values), 0.97) or 1
    cells(axes, values, limit, "log2 expression,\nless the gene's mean", 24)
    runs = [(x, len(list(run))) for x, run in groupby(table.drop_duplicates("sample")["label"])]
    ends = np.cumsum([count for _, count in runs])
    axes.vlines(ends[:-1], 0, len(values), color="white", lw=1.5 if len(runs) <= MOST_GROUPS else 0)
    step = -(-len(runs) // MOST_GROUPS)
    turned: dict[str, Any] = (
        {"rotation": 35, "ha": "right", "rotation_mode": "anchor"} if len(runs) > 3 else {}
    )
    middles = [end - count / 2 for end, (_, count) in zip(ends, runs, strict=True)]
    axes.set_xticks(
        middles[::step], [shortened(x, 26) for x, _ in runs[::step]], parse_math=False, **turned
    )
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
    genes, members = view.table("genes").set_index("gene"), view.table("members")
    scores = (genes["t"] if genes["t"].notna().any() else genes["effect"]).astype(float)
    own = members.loc[members["gene_set"] == view.gene_set, "gene"]
    # A list's fold changes rank only the listed genes.
    return running_sum(scores[:0] if scores.isna().any() else scores, own).assign(
        title=_title(view)
    )


def draw_walk(axes: "Axes", table: pd.DataFrame) -> None:
    genes, heights = (
        table["genes"].iloc[0],
        np.r_[0, table[["before", "after"]].to_numpy().ravel(), 0],
    )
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
    kinds = np.where(table["q"] < ALPHA, 1 + (table["effect"] > 0), 0)
    for kind, (name, colour) in enumerate({"q ≥ 0.05": GREY, "down": BLUE, "up": RED}.items()):
        part = table[kinds == kind]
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
