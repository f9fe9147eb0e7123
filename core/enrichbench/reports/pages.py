"""`report.html` and figures/ for any command's folder."""

import base64
import importlib
import logging
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import chain, count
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
from enrichbench.reports.parts import Absent, Beside, Chart, File, Fold, Part, Report, Section, Text

log = logging.getLogger(__name__)


class Page(NamedTuple):
    """A command's page. `topics` are the modules of this package with its sections, in order."""

    heading: str
    topics: tuple[str, ...]


def _page(heading: str, package: str, names: str, *shared: str) -> Page:
    """A page with the topics of these `names` in a package, and then those that pages share."""
    own = (f"{package}.{name}" for name in names.split())
    return Page(heading, (*own, *shared, *_LAST))


_LAST = ("paper.files", "provenance")
_BENCHMARK = _page(
    "Benchmark of enrichment methods",
    "benchmark",
    "answer focus sweeps leaderboard collections sensitivity nulls spike_in sample_size "
    "graphs targets bias networks robustness cost datasets methods pathways",
)
PAGES = {
    "run": _BENCHMARK,
    "evaluate": _BENCHMARK,
    "analyze": _page(
        "Enrichment analysis",
        "analysis",
        "answer overview all_sets details data trust",
        "contestants",
    ),
    "score": Page("Scores for each sample", ("sample_scores", *_LAST)),
    "simulate": _page("Simulation", "simulation", "answer power", "contestants"),
    "normality": _page("Multivariate normality", "normality", "answer rejections agreement"),
    "relate": Page("Disease Pathway Network", ("relations", *_LAST)),
}


@dataclass(frozen=True)
class Picture(Part):
    """A chart that has been drawn; `width` is in points."""

    macro = "picture"
    chart: Chart
    svg: bytes
    width: float
    with_pdf: bool


def write_report(
    folder: Path,
    manifest: Manifest,
    tables: Mapping[str, pd.DataFrame],
    focus: Focus | None = None,
    logs: Path | None = None,
    collection: str | None = None,
    with_pdfs: bool = False,
) -> None:
    """Write the page from the manifest and the command's tables by name, context included.

    Logs of failures are quoted from `logs`, by default the folder's own.
    A part that cannot be made is reported and left out, so that it never costs a finished run.
    """
    page = PAGES[manifest.command]
    if page is _BENCHMARK and collection is None:
        collection = next(iter(split_collections({"datasets": tables["datasets"]})))
    label, display_name = focus or (None, "")
    tables, logs = upgraded(manifest, tables), logs or folder / "logs"
    report = Report(manifest, tables, logs, label, collection or "", display_name)
    files = _FigureFiles(report, folder / "figures", with_pdfs)
    sections = {}
    for topic in page.topics:
        section = importlib.import_module(f"{__package__}.{topic}").SECTION
        if parts := list(_parts(section, report, files)):
            sections[section.title] = parts
    version, day = manifest.packages.get("enrichbench", ""), f"{manifest.created:%Y-%m-%d}"
    heading = f"{page.heading} · enrichbench {version} · {day}"
    write_page(folder / "report.html", manifest.title, heading, sections)


def write_page(
    path: Path, title: str, heading: str, sections: Mapping[str, Sequence[Part]], home: str = ""
) -> None:
    """Write sections of finished parts as HTML. `home` is a page that this one links back to."""
    template = _templates().get_template("page.html")
    has_explorer = any(part.macro == "explorer" for parts in sections.values() for part in parts)
    html = template.render(
        title=title,
        heading=heading,
        sections=sections,
        home=home,
        families=FAMILIES,
        has_explorer=has_explorer,
    )
    path.write_text(html, encoding="utf-8", errors="replace")


class _FigureFiles:
    """Writes the files of a report's parts into figures/, each under a name of its own."""

    def __init__(self, report: Report, folder: Path, with_pdfs: bool) -> None:
        self._report, self._folder, self._names = report, folder, set[str]()
        self._with_pdfs = with_pdfs
        folder.mkdir(exist_ok=True)

    def written(self, part: Part) -> Part:
        """The part as the page shows it, with each chart in it drawn."""
        if isinstance(part, File):
            (self._folder / part.name).write_text(part.text, encoding="utf-8", errors="replace")
        if isinstance(part, Chart):
            chart = replace(part, name=self._unused(part.name))
            shown = self._report.for_print(chart.table)
            return picture(chart, shown, self._folder, self._report.printed_focus, self._with_pdfs)
        if isinstance(part, Fold):
            return replace(part, parts=[self.written(each) for each in part.parts])
        if isinstance(part, Beside):
            return replace(part, right=[self.written(each) for each in part.right])
        return part

    def _unused(self, name: str) -> str:
        """Titles that differ only in signs or in another script give the same file name."""
        numbered = (f"{name}-{number}" for number in count(2))
        chosen = next(each for each in chain([name], numbered) if each not in self._names)
        self._names.add(chosen)
        return chosen


def _parts(section: Section, report: Report, files: _FigureFiles) -> Iterator[Part]:
    """A section's parts, and then how to get those that are absent."""
    remedies: dict[str, None] = {}
    for maker in section.makers:
        try:
            for part in maker(report):
                yield files.written(part)
        except Absent as absent:
            remedies[str(absent)] = None
        except Exception as error:
            name = maker.__name__.replace("_", " ")
            log.warning("the report leaves out its part %r: %r", name, error)
            log.debug("where it failed", exc_info=True)
            yield Text(f"The part “{name}” could not be made: {error!r}", "failure")
    yield from (Text(remedy, "absent") for remedy in remedies if remedy)


def picture(
    chart: Chart, shown: pd.DataFrame, folder: Path, focus: str = "", with_pdf: bool = False
) -> Picture:
    """Draw a chart from the table `shown` into `folder`. The method named `focus` stands out."""
    svg = write_chart(chart, shown, folder, focus, with_pdf)
    return Picture(chart, svg, float(re.findall(rb'<svg[^>]* width="([\d.]+)', svg)[0]), with_pdf)


def _data_address(content: bytes | str, kind: str) -> str:
    """An address that holds the content itself, so that the page requests nothing."""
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
