"""Gemma's reprocessed datasets, with their curated designs."""

import json
import re
from collections import Counter
from dataclasses import replace
from itertools import dropwhile
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from enrichbench.base.errors import EnrichbenchError
from enrichbench.datasets.public import replies
from enrichbench.datasets.public.deposits import Deposit, single_genes
from enrichbench.datasets.public.store import Origin
from enrichbench.datasets.public.web import Web

BASE = "https://gemma.msl.ubc.ca/rest/v2"
RECORDS_PER_PAGE = 100
TSV = "text/tab-separated-values"
ANNOTATION_COLUMNS = ["Sequence", "GeneSymbol", "GeneName", "GemmaId", "NCBIid"]
# The factor that turns each of Gemma's logarithmic scales into log2.
TO_LOG2 = {"LOG2": 1.0, "LOG10": np.log2(10), "LN": 1 / np.log(2), "LOG1P": 1 / np.log(2)}
# No test statistic depends on the logarithm's base, so an unknown one is left as it is.
TO_LOG2["LOGBASEUNKNOWN"] = 1.0
OTHER_SCALES = {"LINEAR": "linear", "COUNT": "counts"}


def study(web: Web, accession: str) -> Deposit:
    """Gemma's copy of a series, by GEO sample accession and without flagged outliers."""
    base = f"{BASE}/datasets/{accession}"
    last_updated = _records(web, base)[0].get("lastUpdated")
    design, design_origin = web.get(f"{base}/design", _design, accept=TSV)
    (values, genes), origin = web.get(f"{base}/data/processed?filter=false", _matrix, accept=TSV)
    flagged = [each for each in _records(web, f"{base}/samples") if each.get("outlier")]
    outliers = [(each.get("accession") or {}).get("accession") for each in flagged]
    design = design.set_axis(_named_as_columns(list(design.index), list(values.columns)))
    if genes is None:
        platform = _records(web, f"{base}/platforms")[0]["shortName"]
        genes, _ = web.get(f"{BASE}/platforms/{platform}/annotations", _annotations, accept=TSV)

    measured = design.index.isin(values.columns[values.notna().any()])
    design = design[measured & ~design["ExternalID"].isin(outliers)]
    if design.empty:
        raise EnrichbenchError(f"{base}: the design and the matrix have no sample in common")
    samples = design["ExternalID"]
    if samples.duplicated().any() or (samples == "").any():
        # GEO's accessions do not tell the samples apart, so they keep Gemma's names.
        samples = design.index.to_series()
    values = values[design.index].set_axis(list(samples), axis=1)
    metadata = design.drop(columns="ExternalID").set_axis(list(samples))

    declared = _declared_scale(_records(web, f"{base}/quantitationTypes"))
    scale = "log2" if declared in TO_LOG2 else OTHER_SCALES.get(declared)
    release = f"updated {last_updated}" if last_updated else origin.release
    origin = replace(Origin.joined([origin, design_origin]), release=release)
    return Deposit(values * TO_LOG2.get(declared, 1), genes, metadata, "Gemma", origin, scale)


def _declared_scale(quantitation_types: list[dict[str, Any]]) -> str:
    """Gemma's name for the scale of the processed values, or '' if it gives none."""
    # Gemma has deprecated the first of these flags, so newer servers may set only the second.
    for flag in ("isMaskedPreferred", "isPreferred"):
        for each in quantitation_types:
            if each.get(flag):
                return str(each.get("scale") or "")
    return ""


def _named_as_columns(assays: list[str], columns: list[str]) -> list[str]:
    """The design's samples under the names that the matrix has for them.

    Versions of the server spell a sample differently in the two files. Only the biomaterial, which
    comes before `___`, is the same in both, so samples are matched where that is unique.
    """

    def material(name: str) -> str:
        return re.sub(r"[\W_]", "", name.partition("___")[0])

    in_matrix, in_design = Counter(map(material, columns)), Counter(map(material, assays))
    unique = {each for each in in_matrix if in_matrix[each] == in_design[each] == 1}
    column_of = {material(column): column for column in columns if material(column) in unique}
    return [column_of.get(material(name), name) for name in assays]


def _annotations(path: Path) -> dict[str, str]:
    """The Entrez id of each probe of a platform that has only one."""
    table = replies.table(_rows(path)).rename(columns={"ProbeName": "ElementName"})
    return single_genes(table.set_index("ElementName")["NCBIids"])


def _records(web: Web, url: str) -> list[dict[str, Any]]:
    """All pages of a reply. One that is not paged has no `totalElements`."""
    records: list[dict[str, Any]] = []
    while True:
        page = f"{url}?offset={len(records)}&limit={RECORDS_PER_PAGE}" if records else url
        (found, total), _ = web.get(page, _page, accept="application/json")
        records += found
        if len(records) >= total:
            return records


def _page(path: Path) -> tuple[list[dict[str, Any]], int]:
    """One page's records, and the number of records on all pages."""
    reply = json.loads(path.read_bytes())
    if not reply["data"]:
        raise ValueError("Gemma has nothing under this name")
    return [dict(each) for each in reply["data"]], int(reply.get("totalElements") or 0)


def _rows(path: Path) -> list[str]:
    """A file's lines after its opening comments."""
    return list(dropwhile(lambda line: line.startswith("#"), replies.lines(path)))


def _design(path: Path) -> pd.DataFrame:
    """The samples' factors, without those that Gemma marks as batches."""
    rows = _rows(path)
    table = replies.table(rows).set_index("Bioassay")
    if "ExternalID" not in table or table.empty:
        raise ValueError("it lists no sample with an ExternalID")
    # Batches can be called anything, and must not be taken for groups.
    comments = [line for line in replies.lines(path) if "Category=block " in line]
    batches = [line.removeprefix("#$").partition(" : ")[0] for line in comments]
    return table.drop(columns=batches, errors="ignore")


def _matrix(path: Path) -> tuple[pd.DataFrame, dict[str, str] | None]:
    """The values by probe, and the probes' genes if the file has them."""
    table = replies.table(_rows(path), texts=["Probe", *ANNOTATION_COLUMNS]).set_index("Probe")
    values = table.drop(columns=ANNOTATION_COLUMNS, errors="ignore").astype(float)
    if values.empty:
        raise ValueError("it has no values")
    return values, single_genes(table["NCBIid"]) if "NCBIid" in table else None
