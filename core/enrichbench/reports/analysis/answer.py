"""What was found, by which method, and how far to trust it."""

from collections.abc import Iterator

from enrichbench.base.errors import counted
from enrichbench.model import ALPHA
from enrichbench.reports.parts import Bullets, Part, Report, Section, set_titles
from enrichbench.reports.words import noted

SECTION = Section("The answer")
NAMED = 5


@SECTION.add
def answer(report: Report) -> Iterator[Part]:
    ranked = report.table("ranked", "No method gave a p-value; Methods, below, says why.")
    methods = report.table("methods")
    method = methods[methods["recommended"]].iloc[0]
    ranked = ranked.assign(title=set_titles(ranked))
    found = ranked[ranked["q"] < ALPHA]
    calibration = (
        "after calibration on these data" if ranked["calibrated"].any() else "without calibration"
    )
    tested = f"{counted(len(ranked), 'gene set')} tested"
    if found.empty:
        best = ranked.iloc[0]
        lines = [
            f"None of the {tested} has q < {ALPHA} {calibration}. The first in rank is "
            f"{best['title']} (p = {best['p']:.2g}, q = {best['q']:.2g})."
        ]
    else:
        heads = found[found["group"] == found["gene_set"]]
        names = list(map(noted, heads["title"], heads["direction"]))
        lines = [
            f"{len(found):,} of the {tested} {'has' if len(found) == 1 else 'have'} q < {ALPHA} "
            f"{calibration}, in {counted(len(heads), 'group')} of sets that share their changed "
            "genes.",
            f"The strongest: {'; '.join(names[:NAMED])}.",
        ]
    lines.append(f"These are the results of {method['method']}: {method['reason']}.")
    yield Bullets(lines, "answer")
    if report.manifest.notices:
        yield Bullets(report.manifest.notices, "notices")
