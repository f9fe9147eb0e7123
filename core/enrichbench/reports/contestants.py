"""What every page says about a method: what it is, its settings, and how it failed."""

import re
from collections.abc import Iterator

from enrichbench.base.errors import counted
from enrichbench.output.manifest import ContestantRecord
from enrichbench.reports.parts import Facts, Fold, Part, Report, Section, Text, Verbatim
from enrichbench.reports.tables import anchor
from enrichbench.reports.words import setting

SECTION = Section("Methods")
RECONSTRUCTION = (
    "A reconstruction: its exact definition could not be found, so it may differ from the original."
)
OURS = "designed by enrichbench's authors, who developed it on some of the published suites."
_FOLDERS = re.compile(r'(?<=File ")[^"\n]*[/\\]')
MOST_FAILURES, LOG_TAIL = 5, 4000


@SECTION.add
def methods(report: Report) -> Iterator[Part]:
    for record in report.manifest.contestants:
        yield method_fold(report, record, [])


def method_facts(record: ContestantRecord) -> dict[str, object]:
    """What a method is, and exactly which version and settings of it ran."""
    return {
        "Family": record.family,
        "Null hypothesis": record.null,
        "Caution": RECONSTRUCTION if record.reconstruction else "",
        "Ours": OURS if record.ours else "",
        "Needs": ", ".join(record.needs),
        "Source": f"{record.citation}, doi:{record.doi}" if record.doi else record.citation,
        "Settings": setting(record.settings),
        "Network": record.network,
        "Versions": setting(record.versions),
        "Image": record.image,
        "Code digest": record.code,
    }


def method_fold(report: Report, record: ContestantRecord, results: list[Part]) -> Fold:
    """A method's facts, failures and `results`, which open when its name is clicked."""
    facts = method_facts(record) | {"Results": "from its scorecard" if record.published else ""}
    parts = [Facts(facts), *_failures(report, record.label), *results]
    name = f"{record.label} (a reconstruction)" if record.reconstruction else record.label
    return Fold(name, parts, anchor("method", record.label), record.summary)


def _failures(report: Report, label: str) -> Iterator[Part]:
    trouble = report.trouble
    kinds = trouble[trouble["method"] == label].groupby(["status", "message"], sort=False)
    for index, ((status, message), rows) in enumerate(kinds):
        if index == MOST_FAILURES:
            yield Text("cases.tsv lists the other failures.", "note")
            break
        first = rows.iloc[0]
        where = f"{counted(len(rows), 'case')}, first {first['dataset']} under {first['protocol']}"
        yield Text(f"{str(status).capitalize()} in {where}: {message}", "failure")
        # Folders are removed from a traceback, as they show who ran it and where.
        if text := _FOLDERS.sub("", report.log(first["log"])):
            yield Verbatim(text if len(text) <= LOG_TAIL else f"…{text[-LOG_TAIL:]}")
