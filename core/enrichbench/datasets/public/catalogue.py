"""The suites of papers whose data come from a public service, as `catalogues` lists them."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import pydantic

from enrichbench.base.documents import Record, read_yaml
from enrichbench.datasets.public.names import CATALOGUES

CONDITIONS_FILE = Path(__file__).with_name("conditions.yaml")


class Disease(Record):
    """A disease's target pathway, and a pattern for the ways in which depositors name it."""

    target: str = ""
    words: str


class PaperFacts(Record):
    """What a paper says of one dataset.

    `sizes` are cases and controls. Labels come from `cases` and `controls` (sample accessions),
    or from the metadata. There, a sample's description must match every pattern in `where`, and a
    case's those in `case_where` too; `case` and `control` replace the usual words for the groups.
    """

    package: str | None = None
    platform: str | None = None
    has_target: bool = True
    knockout: str = ""
    paired: bool = False
    total: int | None = None
    sizes: tuple[int, int] | None = None
    cases: str = ""
    controls: str = ""
    where: tuple[str, ...] = ()
    case_where: tuple[str, ...] = ()
    case: str | None = None
    control: str | None = None
    note: str = ""


class Catalogue(Record):
    """A suite's sources, its datasets by disease, and the reason for each one left out."""

    organism: str = "hsa"
    service: Literal["bioconductor", "gemma", "geo"]
    networks: tuple[str, ...]
    truth: tuple[str, ...] = ()
    datasets: dict[str, dict[str, PaperFacts]]
    not_fetched: dict[str, str] = pydantic.Field(default_factory=dict)


class _Diseases(Record):
    diseases: dict[str, Disease]


@dataclass(frozen=True)
class PaperDataset:
    """A catalogue's dataset. `words` is the pattern for its disease's names."""

    name: str
    disease: str
    target: str
    words: str
    facts: PaperFacts

    @property
    def accession(self) -> str:
        """The GEO series: GSE781 for the dataset GSE781_GPL96."""
        return re.sub(r"(?<=\d)\D.*", "", self.name)


def read_catalogue(suite: str) -> tuple[Catalogue, list[PaperDataset]]:
    """A suite's catalogue, and its datasets with their diseases looked up."""
    catalogue = read_yaml(CATALOGUES / f"{suite}.yaml", Catalogue)
    diseases = read_yaml(CONDITIONS_FILE, _Diseases).diseases
    paper_datasets = []
    for title, datasets in catalogue.datasets.items():
        disease = diseases[title]
        for name, facts in datasets.items():
            target = disease.target if facts.has_target else ""
            condition = "" if facts.knockout else title
            paper_datasets.append(PaperDataset(name, condition, target, disease.words, facts))
    return catalogue, paper_datasets


def accessions(spans: str) -> list[str]:
    """Sample accessions from ranges: GSM7, GSM8, GSM9 and GSM12 for `7-9 12`."""
    samples = []
    for span in spans.split():
        first, _, last = span.partition("-")
        samples += [f"GSM{number}" for number in range(int(first), int(last or first) + 1)]
    return samples
