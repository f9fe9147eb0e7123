"""One dataset of a catalogue: fetched from its service, labelled, and written to its folder."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

import pandas as pd

from enrichbench.datasets.public import bioconductor, gemma, geo, labels, store
from enrichbench.datasets.public.catalogue import PaperDataset, accessions
from enrichbench.datasets.public.deposits import Deposit
from enrichbench.datasets.public.labels import Unresolved
from enrichbench.datasets.public.web import Web
from enrichbench.datasets.public.writing import write_descriptions, write_table

MATRIX_FILE = "expression.tsv.gz"
SHEET_FILE = "samples.tsv"
STATISTICS_FILE = "statistics.tsv.gz"
LIST_FILE = "list.txt"


@dataclass(frozen=True)
class FetchResult:
    """How a dataset's fetch ended.

    A ready dataset has `columns` for its row of datasets.tsv. An unresolved one has its
    `unlabelled` samples, for the user to label.
    """

    status: Literal["ready", "unresolved", "failed"]
    detail: str
    columns: dict[str, object] = field(default_factory=dict)
    unlabelled: pd.DataFrame | None = None


def is_fetched(folder: Path) -> bool:
    """Whether a folder has a whole dataset: a matrix with its sheet, gene statistics or a list."""
    forms = (MATRIX_FILE, SHEET_FILE), (STATISTICS_FILE,), (LIST_FILE,)
    return any(all(store.is_complete(folder / file) for file in files) for files in forms)


def fetch_dataset(
    web: Web, service: str, dataset: PaperDataset, folder: Path, user_labels: pd.DataFrame | None
) -> FetchResult:
    """Download, label and write one dataset. The user's labels replace any others."""
    faults, unlabelled = [], []
    for study in _deposits(web, service, dataset, any_platform=user_labels is not None):
        try:
            sheet, labels_from = _sample_sheet(study, dataset, user_labels)
            labels.require_usable(sheet, study.metadata.index)
        except Unresolved as error:
            faults.append(str(error))
            unlabelled.append(_sheet_to_fill_in(study, dataset))
        else:
            return write_dataset(study, sheet, labels_from, folder, dataset.facts.note)
    return FetchResult("unresolved", faults[0], unlabelled=pd.concat(unlabelled))


def _deposits(
    web: Web, service: str, dataset: PaperDataset, any_platform: bool
) -> Iterator[Deposit]:
    """A dataset's deposits, one for each platform that may be used, with the paper's first."""
    if service == "bioconductor":
        yield bioconductor.study(web, str(dataset.facts.package), dataset.name)
    elif service == "gemma":
        yield gemma.study(web, dataset.accession)
    else:
        files, papers_platform = geo.matrix_files(web, dataset.accession), dataset.facts.platform
        platforms = sorted(files, key=lambda platform: platform != papers_platform)
        if papers_platform in files and not any_platform:
            platforms = platforms[:1]
        for platform in platforms:
            yield geo.study(web, files[platform])


def _sample_sheet(
    study: Deposit, dataset: PaperDataset, user_labels: pd.DataFrame | None
) -> tuple[pd.DataFrame, str]:
    """The samples' groups and blocks, and a word for where those labels come from."""
    facts = dataset.facts
    if user_labels is not None:
        return user_labels, "user"
    if facts.package:
        if len(study.metadata) != facts.total:
            raise Unresolved(f"the package has {len(study.metadata)} samples, not {facts.total}")
        sheet = study.metadata if facts.paired else study.metadata.assign(block="")
        return sheet, "published"
    if facts.cases:
        groups = dict.fromkeys(accessions(facts.cases), "case")
        groups |= dict.fromkeys(accessions(facts.controls), "control")
        return pd.DataFrame({"group": groups, "block": ""}), "catalogue"
    return labels.derived(study.metadata, dataset), "metadata"


def _sheet_to_fill_in(study: Deposit, dataset: PaperDataset) -> pd.DataFrame:
    """The dataset's rows of unresolved.tsv."""
    readings = labels.readings(study.metadata, dataset)
    columns = {
        "dataset": dataset.name,
        "sample": study.metadata.index.to_series(),
        "group": "",
        "block": "",
        "suggestion": readings[0]["group"] if len(readings) == 1 else "",
        "description": labels.descriptions(study.metadata),
    }
    return pd.DataFrame(columns, study.metadata.index).fillna("")


def write_dataset(
    study: Deposit, sheet: pd.DataFrame, labels_from: str, folder: Path, note: str = ""
) -> FetchResult:
    """Write the matrix of the sheet's samples, and the sheet.

    The catalogue's `note` is about its own labels, so it is dropped if they come from the user.
    """
    expression, conversion = study.expression(sheet.index)
    write_table(expression, folder / MATRIX_FILE, index=True)
    samples = sheet[["group", "block"]].rename_axis("sample").reset_index()
    write_descriptions(samples, folder / SHEET_FILE)
    for file in (MATRIX_FILE, SHEET_FILE):
        store.record(folder / file, study.origin)
    cases, controls = labels.sizes(sheet)
    columns: dict[str, object] = {
        "platform": study.platform,
        "scale": study.final_scale,
        "design": "paired" if (sheet["block"] != "").any() else "unpaired",
        "n_case": cases,
        "n_control": controls,
        "labels": labels_from,
        "conversion": conversion,
    }
    return FetchResult("ready", "" if labels_from == "user" else note, columns)
