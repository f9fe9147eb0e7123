"""Scores against the value of a setting."""

from collections.abc import Iterator
from functools import partial

import pandas as pd

from enrichbench.base.files import file_stem
from enrichbench.model import ALPHA
from enrichbench.reports.benchmark.terms import Terms, scores_of, terms_of
from enrichbench.reports.drawing.grids import panels
from enrichbench.reports.drawing.sheet import DASHED, Sheet, key_height, set_scale
from enrichbench.reports.palette import series_looks
from enrichbench.reports.parts import Chart, Part, Report, Section
from enrichbench.reports.words import shortened

SECTION = Section("Settings")
REMEDY = "To see scores against a setting, give it several values: NAME[setting=0.5|1|2]."
DRAWN = ("identified", "identified_uncut", "specific_gain", "power", "tpr")
MOST_PANELS, MOST_TICKS = 9, 7
# Values that span this factor go on a logarithmic axis.
WIDE_RANGE = 4


@SECTION.add
def by_setting(report: Report) -> Iterator[Part]:
    for setting, table in report.table("sweeps", REMEDY).groupby("setting", sort=False):
        yield Chart(
            "list-sizes" if setting == "list" else f"sweep-{file_stem(str(setting))}",
            f"Scores by the value of {setting}",
            "Vertical lines are 95% intervals. FPR is the false-positive rate, and dashes mark "
            "0.05. Choose a value with --split tune, and report it with --split test.",
            table,
            partial(_draw, terms_of(report)),
        )


def _draw(terms: Terms, table: pd.DataFrame) -> Sheet:
    names = scores_of(table, (*DRAWN, *terms.rates, "called"))[:MOST_PANELS]
    key, values = series_looks(table["series"]), table["value"].str.removeprefix("top:")
    numbers = pd.to_numeric(values, errors="coerce")
    numeric = bool(numbers.abs().lt(float("inf")).all())
    places = numbers if numeric else pd.Series(pd.factorize(values)[0], table.index)
    table = table.assign(x=places, shown=values).sort_values("x")
    titles = [terms.scores[name].heading for name in names]
    axis = f"Value of the setting {table['setting'].iloc[0]}"
    sheet, made = panels(titles, 3, axis, "Score in the panel's title", key_height(key))
    sheet.key(key)
    ticks = table.drop_duplicates("x")
    for axes, name in zip(made, names, strict=True):
        for series, (colour, marker) in key.items():
            part = table[table["series"] == series]
            axes.plot(part["x"], part[name], color=colour, marker=marker, label=series)
            axes.vlines(part["x"], part[f"{name}_low"], part[f"{name}_high"], color=colour, lw=0.6)
        if name in terms.rates:
            axes.axhline(ALPHA, **DASHED)
        if numeric and places.min() > 0 and places.max() >= WIDE_RANGE * places.min():
            set_scale(axes, "x", "log", places.min(), places.max())
        if len(ticks) <= MOST_TICKS or not numeric:
            axes.set_xticks(
                ticks["x"], [shortened(x, 36 // len(ticks) + 2) for x in ticks["shown"]]
            )
        set_scale(axes, "y", "linear")
    return sheet
