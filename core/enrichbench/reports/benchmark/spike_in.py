"""Power where the truth is exact."""

from collections.abc import Iterator

import pandas as pd

from enrichbench.base.errors import span
from enrichbench.reports.benchmark.terms import terms_of
from enrichbench.reports.drawing.grids import heat_map, wide
from enrichbench.reports.drawing.rows import ordered
from enrichbench.reports.drawing.sheet import Sheet
from enrichbench.reports.parts import Chart, Part, Report, Section

SECTION = Section("Planted signal")
LEVELS = {
    "effect": "shift of {} SE",
    "share": "{} of the genes",
    "direction": "direction: {}",
    "place": "in {}",
    "size_class": "{} pathways",
}


@SECTION.add
def power(report: Report) -> Iterator[Part]:
    table = report.table(
        "power_by_scenario", terms_of(report).how_to_get("planted", "power with exact truth")
    )
    cases = table["cases"]
    yield Chart(
        "spike-in-power",
        "Power by kind of signal",
        "A shift is planted in one pathway of real samples under shuffled labels. Each column "
        "fixes one feature of it: its size in standard errors (SE), the share of genes shifted, "
        "their direction, whether they are members or network neighbours, or the pathway's size. "
        f"A cell rests on {span(cases)} cases; a white one on none. "
        "The other columns have shifts in members only.",
        ordered(report.with_family(table), _measure(table), ascending=False, average="mean"),
        _draw,
    )


def _measure(table: pd.DataFrame) -> str:
    return "power" if table["power"].notna().any() else "power_raw"


def _draw(table: pd.DataFrame) -> Sheet:
    pairs = zip(table["factor"], table["level"], strict=True)
    named = table.assign(kind=[LEVELS.get(factor, "{}").format(level) for factor, level in pairs])
    cut = "a matched false-positive rate" if _measure(table) == "power" else "p < 0.05"
    return heat_map(wide(named, "method", "kind", _measure(table)), f"Share found at {cut}", (0, 1))
