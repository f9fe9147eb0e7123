"""One dataset of a catalogue: fetched from its service, labelled, and written to its folder."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from enrichbench.datasets.public import bioconductor, gemma, geo, labels, store
from enrichbench.datasets.public.catalogue import Listing, accessions
from enrichbench.datasets.public.deposits import Deposit
from enrichbench.datasets.public.labels import Unresolved
from enrichbench.datasets.public.web import Web
from enrichbench.datasets.public.writing import write_descriptions, write_table

FILES = ("expression.tsv.gz", "samples.tsv")
STATISTICS = "statistics.tsv.gz"


@dataclass(frozen=True)
class Outcome:
    """How a dataset's fetch ended, with its row of datasets.tsv or the samples to be labelled."""

    status: str
    detail: str
    columns: dict[str, object] | None = None
    samples: pd.DataFrame | None = None


def fetch_dataset(
    web: Web, service: str, entry: Listing, folder: Path, given: pd.DataFrame | None
) -> Outcome:
    """Download, label and write one dataset. The user's `given` labels win over any others."""
    faults, samples = [], []
    for study in _studies(web, service, entry, any_platform=given is not None):
        try:
            sheet, how = _labelled(study, entry, given)
            labels.require_usable(sheet, study.metadata.index)
        except Unresolved as error:
            faults.append(str(error))
            samples.append(_to_label(study, entry))
        else:
            return write_dataset(study, sheet, how, folder, entry.facts.note)
    return Outcome("unresolved", faults[0], samples=pd.concat(samples))


def _studies(web: Web, service: str, entry: Listing, any_platform: bool) -> Iterator[Deposit]:
    """A dataset's deposits, one for each platform that may be used."""
    if service == "bioconductor":
        yield bioconductor.study(web, str(entry.facts.package), entry.name)
    elif service == "gemma":
        yield gemma.study(web, entry.accession)
    else:
        files = geo.matrix_files(web, entry.accession)
        platforms = sorted(files, key=lambda each: each != entry.facts.platform)
        settled = entry.facts.platform in files and not any_platform
        for platform in platforms[:1] if settled else platforms:
            yield geo.study(web, files[platform])


def _labelled(
    study: Deposit, entry: Listing, given: pd.DataFrame | None
) -> tuple[pd.DataFrame, str]:
    facts = entry.facts
    if given is not None:
        return given, "user"
    if facts.package:
        if len(study.metadata) != facts.total:
            raise Unresolved(f"the package has {len(study.metadata)} samples, not {facts.total}")
        return study.metadata if facts.paired else study.metadata.assign(block=""), "published"
    if facts.cases:
        groups = dict.fromkeys(accessions(facts.cases), "case")
        groups |= dict.fromkeys(accessions(facts.controls), "control")
        return pd.DataFrame({"group": groups, "block": ""}), "catalogue"
    return labels.derived(study.metadata, entry), "metadata"


def _to_label(study: Deposit, entry: Listing) -> pd.DataFrame:
    readings = labels.readings(study.metadata, entry)
    columns = {
        "dataset": entry.name,
        "sample": study.metadata.index.to_series(),
        "group": "",
        "block": "",
        "suggestion": readings[0]["group"] if len(readings) == 1 else "",
        "description": labels.descriptions(study.metadata),
    }
    return pd.DataFrame(columns, study.metadata.index).fillna("")


def write_dataset(
    study: Deposit, sheet: pd.DataFrame, how: str, folder: Path, note: str = ""
) -> Outcome:
    expression, account = study.expression(sheet.index)
    matrix_file, sheet_file = (folder / name for name in FILES)
    write_table(expression, matrix_file, index=True)
    write_descriptions(sheet[["group", "block"]].rename_axis("sample").reset_index(), sheet_file)
    for file in (matrix_file, sheet_file):
        store.record(file, study.origin)
    cases, controls = labels.sizes(sheet)
    columns: dict[str, object] = {
        "platform": study.platform,
        "scale": study.final_scale,
        "design": "paired" if (sheet["block"] != "").any() else "unpaired",
        "n_case": cases,
        "n_control": controls,
        "labels": how,
        "conversion": account,
    }
    return Outcome("ready", note if how != "user" else "", columns)
