"""The page of `score`: a heat map of sets by samples."""

from collections.abc import Iterator
from functools import partial

import numpy as np
import pandas as pd

from enrichbench.base.errors import counted
from enrichbench.reports.drawing.sheet import (
    LINE,
    SMALL,
    TWO_COLUMNS,
    Sheet,
    key_height,
    text_width,
)
from enrichbench.reports.palette import Look, series_looks
from enrichbench.reports.parts import Chart, Part, Report, Section, Text
from enrichbench.reports.words import shortened

SECTION = Section("Scores")
MOST_SETS = 50
# A column of the sheet is drawn above the samples if it has at most this many levels.
MOST_LEVELS, MOST_STRIPS = 8, 3
# The colour scale ends at this many standard deviations.
COLOUR_LIMIT = 2.5
# In inches: the widest that a sample's column gets, and the narrowest that still has its name.
WIDEST_CELL, NARROWEST_NAMED = 0.3, 0.075


@SECTION.add
def summary(report: Report) -> Iterator[Part]:
    sets, samples = report.table("sets"), report.table("samples")
    yield Text(
        f"{counted(len(sets), 'gene set')} scored in {counted(len(samples), 'sample')}; scores.tsv "
        "has them all. Scores describe the samples and test nothing: for p-values, use analyze."
    )


@SECTION.add
def heat_map(report: Report) -> Iterator[Part]:
    strips = _strips(report.table("samples"))
    scores = report.table("scores").set_index("gene_set")[strips.index].dropna()
    shown = scores.loc[scores.var(axis=1, ddof=0).nlargest(MOST_SETS).index]
    caption = "Samples are in the order of the sheet" if strips.shape[1] else "Samples are in order"
    if "group" in strips:
        caption += ", by group"
    if len(shown) < len(scores):
        caption += f". These are the {len(shown)} sets whose scores vary most"
    caption += ". Sets with like patterns are put together."
    table = _standardised(shown).iloc[_similar_together(shown)]
    table = table.rename(index=report.titles).reset_index(names="gene_set")
    yield Chart("scores", "Each set in each sample", caption, table, partial(_draw, strips=strips))


def _strips(samples: pd.DataFrame) -> pd.DataFrame:
    """The sheet's columns that sort samples into a few kinds, each group's samples together."""
    sheet = samples.set_index("sample")
    levels = sheet.nunique()
    names = list(levels.index[(levels > 1) & (levels <= MOST_LEVELS) & (levels < len(sheet))])
    if "group" in names:
        names = ["group", *(name for name in names if name != "group")]
        sheet = sheet.iloc[np.argsort(pd.factorize(sheet["group"])[0], kind="stable")]
    return sheet[names[:MOST_STRIPS]]


def _standardised(scores: pd.DataFrame) -> pd.DataFrame:
    centred = scores.sub(scores.mean(axis=1), axis=0)
    return centred.div(scores.std(axis=1).replace(0, np.nan), axis=0).fillna(0)


def _similar_together(scores: pd.DataFrame) -> list[int]:
    from scipy.cluster import hierarchy

    if len(scores) < 3:
        return list(range(len(scores)))
    tree = hierarchy.linkage(_standardised(scores), "average", optimal_ordering=True)
    return hierarchy.leaves_list(tree).tolist()


def _draw(table: pd.DataFrame, strips: pd.DataFrame) -> Sheet:
    from matplotlib.colors import to_rgb

    values = table.set_index("gene_set")
    rows = [shortened(name, 46) for name in values.index]
    left = max(text_width(shortened(name, 46)) for name in (*rows, *strips.columns)) + 0.14
    cell = min((TWO_COLUMNS - left - 0.1) / values.shape[1], WIDEST_CELL)
    width = cell * values.shape[1]
    names = [shortened(name, 24) for name in values.columns] if cell >= NARROWEST_NAMED else []
    keys = {
        column: {level: Look(look.colour, "s") for level, look in series_looks(levels).items()}
        for column, levels in strips.items()
    }
    labelled = [{f"{name}: {level}": x for level, x in key.items()} for name, key in keys.items()]
    key_tops = np.cumsum([0.1, *(key_height(key) - 0.08 for key in labelled)])
    strips_top = key_tops[-1] + 0.45
    top = strips_top + LINE * len(keys) + 0.03
    bottom = top + LINE * len(rows)
    sheet = Sheet(bottom + max(map(text_width, names), default=0) + 0.15)

    for index, (column, key) in enumerate(keys.items()):
        sheet.key(labelled[index], key_tops[index])
        strip = sheet.panel(left, strips_top + index * LINE, width, 0.8 * LINE)
        colours = np.array([[to_rgb(key[level].colour) for level in strips[column]]])
        strip.pcolormesh(colours, rasterized=not names)
        strip.set_axis_off()
        middle = strips_top + (index + 0.4) * LINE
        sheet.text(left - 0.05, middle, shortened(column, 46), ha="right", size=SMALL)
    axes = sheet.panel(left, top, width, bottom - top)
    # With many samples, a shape for each cell would make the files huge.
    mesh = axes.pcolormesh(
        values.to_numpy(float),
        cmap="RdBu_r",
        vmin=-COLOUR_LIMIT,
        vmax=COLOUR_LIMIT,
        rasterized=not names,
    )
    axes.set_ylim(len(rows), 0)
    axes.set_axis_off()
    sheet.colour_bar(mesh, left, key_tops[-1] + 0.13, "Score, in SDs from the set's mean")
    for index, name in enumerate(rows):
        sheet.text(left - 0.05, top + (index + 0.5) * LINE, name, ha="right", size=SMALL)
    for index, name in enumerate(names):
        across, size = left + (index + 0.5) * cell, min(SMALL, cell * 66)
        sheet.text(across, bottom + 0.04, name, rotation=90, ha="center", va="top", size=size)
    return sheet
