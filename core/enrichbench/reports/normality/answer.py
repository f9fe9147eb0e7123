"""Whether the data look multivariate normal."""

from collections.abc import Iterator

from enrichbench.base.errors import counted
from enrichbench.model import ALPHA
from enrichbench.reports.normality.terms import NO_Q, Q_WORDS, SET_KEYS, rates
from enrichbench.reports.parts import Bullets, Part, Report, Section, present

SECTION = Section("The answer")


@SECTION.add
def answer(report: Report) -> Iterator[Part]:
    present(report.table("normality").dropna(subset="q"), NO_Q)
    table = rates(report)
    by_test, by_set = table.groupby("test")["q"].median(), table.groupby(SET_KEYS)["q"].mean()
    by_group = table.groupby(["dataset", "group"])["q"].mean().sort_values()
    lines = [
        f"{Q_WORDS} Normal data give about {ALPHA}.",
        f"The median Q runs from {by_test.min():.2f} ({by_test.idxmin()}) to {by_test.max():.2f} "
        f"({by_test.idxmax()}). Averaged over the tests, most subsets are rejected in "
        f"{(by_set > 0.5).sum():,} of {counted(len(by_set), 'pair')} of group and gene set.",
    ]
    if len(by_group) > 1:
        least, most = (", ".join(by_group.index[end]) for end in (0, -1))
        lines.append(
            f"Mean Q is lowest in {least} ({by_group.iloc[0]:.2f}) and highest in {most} "
            f"({by_group.iloc[-1]:.2f}). Larger groups give the tests more power to reject."
        )
    yield Bullets(lines, "answer")
