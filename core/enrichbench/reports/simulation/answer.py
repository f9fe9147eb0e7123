"""Which methods hold their level, and which has most power in each setting."""

from collections.abc import Iterator

import pandas as pd

from enrichbench.evaluators.simulation import ALPHA
from enrichbench.reports.parts import Bullets, Part, Report, Section
from enrichbench.reports.words import joined

SECTION = Section("The answer")
# Power is compared at the delta nearest to this, where methods differ most.
COMPARED_DELTA = 0.3


@SECTION.add
def answer(report: Report) -> Iterator[Part]:
    table = report.table("power")
    silent = table.groupby("method", sort=False)["tested"].sum().loc[lambda tested: tested == 0]
    table = table.dropna(subset="power")
    null, shifted = table[table["delta"] == 0], table[table["delta"] != 0]
    liberal = null[null["power_low"] > ALPHA]
    lines = [_level(null, liberal), *_power(shifted, liberal)]
    if len(silent):
        lines.append(f"No p-value came from {joined(silent.index)}; the end of this page says why.")
    yield Bullets(lines, "answer")


def _level(null: pd.DataFrame, liberal: pd.DataFrame) -> str:
    """A sentence on the `liberal` methods, which reject too many datasets without a difference."""
    if null.empty:
        return "False-positive rates are unknown: add 0 to --deltas."
    if liberal.empty:
        return f"At delta 0, no method rejects more than {ALPHA:.0%} of datasets beyond noise."
    where = "; ".join(
        f"{method} in {joined(rows['setting'])} (up to {rows['power'].max():.0%})"
        for method, rows in liberal.groupby("method", sort=False)
    )
    return (
        f"At delta 0, these reject more than {ALPHA:.0%} of datasets, by their 95% intervals: "
        f"{where}. Up to one in 40 of the {len(null)} rates could do so by chance."
    )


def _power(shifted: pd.DataFrame, liberal: pd.DataFrame) -> Iterator[str]:
    """For each setting, a sentence on the most powerful method that is not `liberal` in it."""
    delta = min(shifted["delta"], key=lambda each: abs(each - COMPARED_DELTA), default=0)
    for setting, rows in shifted[shifted["delta"] == delta].groupby("setting", sort=False):
        left_out = rows["method"].isin(liberal[liberal["setting"] == setting]["method"])
        valid = rows[~left_out].sort_values("power", ascending=False, kind="stable")
        if valid.empty:
            continue
        best, tied = valid.iloc[0], valid["power"] == valid["power"].max()
        leaders, rest = valid[tied]["method"], valid[~tied]
        among = " of those that hold their level" if left_out.any() else ""
        close = rest[rest["power_high"] >= best["power_low"]]["method"]
        overlap = f"; the interval overlaps that of {joined(close)}" if len(close) else ""
        yield (
            f"In setting {setting} at delta {delta:g}, {joined(leaders)} "
            f"{'has' if len(leaders) == 1 else 'have'} the most power{among} "
            f"({best['power']:.0%}){overlap}."
        )
