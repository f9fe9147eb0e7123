"""The methods paragraph and the references."""

from collections.abc import Iterator

from enrichbench.reports.paper.bibtex import bibliography
from enrichbench.reports.paper.paragraph import paragraph
from enrichbench.reports.parts import File, Part, Report, Section

SECTION = Section("For a paper")


@SECTION.add
def methods_paragraph(report: Report) -> Iterator[Part]:
    yield File("methods.txt", "A methods paragraph", paragraph(report) + "\n")


@SECTION.add
def references(report: Report) -> Iterator[Part]:
    yield File("references.bib", "References as BibTeX", bibliography(report, paragraph(report)))
