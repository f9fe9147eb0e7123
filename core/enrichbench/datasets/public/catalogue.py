"""What each published suite consists of, from the YAML files in `catalogues`."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import pydantic

from enrichbench.base.documents import Record, read_yaml

FOLDER = Path(__file__).parent / "catalogues"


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

    service: Literal["bioconductor", "gemma", "geo"]
    networks: tuple[str, ...]
    truth: tuple[str, ...] = ()
    datasets: dict[str, dict[str, PaperFacts]]
    not_fetched: dict[str, str] = pydantic.Field(default_factory=dict)


class _Diseases(Record):
    diseases: dict[str, Disease]


@dataclass(frozen=True)
class Listing:
    name: str
    disease: str
    target: str
    words: str
    facts: PaperFacts

    @property
    def accession(self) -> str:
        return re.sub(r"(?<=\d)\D.*", "", self.name)


def read_catalogue(suite: str) -> tuple[Catalogue, list[Listing]]:
    catalogue = read_yaml(FOLDER / f"{suite}.yaml", Catalogue)
    diseases = read_yaml(FOLDER / "conditions.yaml", _Diseases).diseases
    entries = []
    for title, datasets in catalogue.datasets.items():
        disease = diseases[title]
        for name, facts in datasets.items():
            target = disease.target if facts.has_target else ""
            condition = "" if facts.knockout else title
            entries.append(Listing(name, condition, target, disease.words, facts))
    return catalogue, entries


def accessions(spans: str) -> list[str]:
    """Sample accessions from ranges: GSM7, GSM8, GSM9 and GSM12 for `7-9 12`."""
    ends = [[int(end) for end in span.split("-")] for span in spans.split()]
    return [f"GSM{number}" for span in ends for number in range(span[0], span[-1] + 1)]
