"""`report.html` and figures/ for any command's folder."""

import base64
import importlib
import logging
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

import jinja2
import pandas as pd

from enrichbench.output.collections import split_collections
from enrichbench.output.manifest import Manifest
from enrichbench.output.upgrading import upgraded
from enrichbench.reports.figures import write_chart
from enrichbench.reports.focus import Focus
from enrichbench.reports.palette import FAMILIES
from enrichbench.reports.parts import Absent, Chart, File, Part, Report, Section, Text

log = logging.getLogger(__name__)


class Page(NamedTuple):
    """A command's page. `topics` are the modules of this package with its sections, in order."""

    heading: str
    topics: tuple[str, ...]


_LAST = ("paper.files", "provenance")


def _within(package: str, names: str, *shared: str) -> tuple[str, ...]:
    return (*(f"{package}.{name}" for name in names.split()), *shared, *_LAST)


_BENCHMARK = Page(
    "Benchmark of enrichment methods",
    _within(
        "benchmark",
        "answer focus sweeps leaderboard collections sensitivity nulls spike_in sample_size "
        "graphs targets bias networks robustness cost datasets methods pathways",
    ),
)
PAGES = {
    "run": _BENCHMARK,
    "evaluate": _BENCHMARK,
    "analyze": Page(
        "Enrichment analysis", _within("analysis", "answer overview sets data trust", "contestants")
    ),
    "simulate": Page("Simulation", _within("simulation", "answer power", "contestants")),
    "normality": Page(
        "Multivariate normality", _within("normality", "answer rejections agreement")
    ),
    "relate": Page("Disease Pathway Network", ("relations", *_LAST)),
}


@dataclass(frozen=True)
class Picture(Part):
    """A chart that has been drawn; `width` is in points."""

    macro = "picture"
    chart: Chart
    svg: bytes
    width: float


def write_report(
    folder: Path,
    manifest: Manifest,
    tables: Mapping[str, pd.DataFrame],
    focus: Focus | None = None,
    logs: Path | None = None,
    collection: str | None = None,
) -> None:
    """Write the page from the manifest and the command's tables by name, context included.

    Logs of failures are quoted from `logs`, by default the folder's own.
    A part that cannot be made is reported and left out, so that it never costs a finished run.
    """
    page = PAGES[manifest.command]
    if page is _BENCHMARK and collection is None:
        collection = next(iter(split_collections({"datasets": tables["datasets"]})))
    label, name = focus or (None, "")
    tables, logs = upgraded(manifest, tables), logs or folder / "logs"
    report = Report(manifest, tables, logs, label, collection or "", name)
    (folder / "figures").mkdir(exist_ok=True)
    sections = {}
    for topic in page.topics:
        section = importlib.import_module(f"{__package__}.{topic}").SECTION
        if parts := list(_parts(section, report, folder / "figures")):
            sections[section.title] = parts
    version, day = manifest.packages.get("enrichbench", ""), f"{manifest.created:%Y-%m-%d}"
    heading = f"{page.heading} · enrichbench {version} · {day}"
    write_page(folder / "report.html", manifest.title, heading, sections)


def write_page(
    path: Path, title: str, heading: str, sections: Mapping[str, Sequence[Part]], home: str = ""
) -> None:
    """`home` is the address of a page that this one links back to."""
    template = _templates().get_template("page.html")
    html = template.render(
        title=title, heading=heading, sections=sections, home=home, families=FAMILIES
    )
    path.write_text(html, encoding="utf-8", errors="replace")


def _parts(section: Section, report: Report, folder: Path) -> Iterator[Part]:
    remedies: dict[str, None] = {}
    for maker in section.makers:
        try:
            for part in maker(report):
                yield _written(part, report, folder)
        except Absent as absent:
            remedies[str(absent)] = None
        except Exception as error:
            name = maker.__name__.replace("_", " ")
            log.warning("the report leaves out its part %r: %r", name, error)
            log.debug("where it failed", exc_info=True)
            yield Text(f"The part “{name}” could not be made: {error!r}", "failure")
    yield from (Text(remedy, "absent") for remedy in remedies if remedy)


def _written(part: Part, report: Report, folder: Path) -> Part:
    if isinstance(part, File):
        (folder / part.name).write_text(part.text, encoding="utf-8", errors="replace")
    if isinstance(part, Chart):
        shown, words = report.for_print(part.table), repr(report.manifest.protocols)
        return picture(part, shown, folder, words, report.printed_focus)
    return part


def picture(
    chart: Chart, shown: pd.DataFrame, folder: Path, words: str = "", focus: str = ""
) -> Picture:
    svg = write_chart(chart, shown, folder, words, focus)
    return Picture(chart, svg, float(re.findall(rb'<svg[^>]* width="([\d.]+)', svg)[0]))


def _data_address(content: bytes | str, kind: str) -> str:
    raw = content if isinstance(content, bytes) else content.encode(errors="replace")
    return f"data:{kind};base64,{base64.b64encode(raw).decode()}"


@cache
def _templates() -> jinja2.Environment:
    templates = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters["data_address"] = _data_address
    return templates
