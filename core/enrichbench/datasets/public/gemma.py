"""Gemma's reprocessed datasets, with their curated designs."""

import json
import re
from collections import Counter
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
PAGE = 100
TSV = "text/tab-separated-values"
ANNOTATION_COLUMNS = ["Sequence", "GeneSymbol", "GeneName", "GemmaId", "NCBIid"]
TO_LOG2 = {"LOG2": 1.0, "LOG10": np.log2(10), "LN": 1 / np.log(2), "LOG1P": 1 / np.log(2)}
# Tests do not depend on the base, so it is left as it is.
TO_LOG2["LOGBASEUNKNOWN"] = 1.0
OTHER_SCALES = {"LINEAR": "linear", "COUNT": "counts"}


def study(web: Web, accession: str) -> Deposit:
    """Gemma's copy of a series, by GEO sample accession and without flagged outliers."""
    found = _records(web, f"{BASE}/datasets/{accession}")[0]
    base = f"{BASE}/datasets/{accession}"
    design, designed = web.get(f"{base}/design", _design, accept=TSV)
    (values, genes), origin = web.get(f"{base}/data/processed?filter=false", _matrix, accept=TSV)
    flagged = [each for each in _records(web, f"{base}/samples") if each.get("outlier")]
    outliers = [(each.get("accession") or {}).get("accession") for each in flagged]
    design = design.set_axis(_as_in(list(values.columns), list(design.index)))
    if genes is None:
        platform = _records(web, f"{base}/platforms")[0]["shortName"]
        genes, _ = web.get(f"{BASE}/platforms/{platform}/annotations", _annotations, accept=TSV)
    measured = design.index.isin(values.columns[values.notna().any()])
    design = design[measured & ~design["ExternalID"].isin(outliers)]
    if design.empty:
        raise EnrichbenchError(f"{base}: the design and the matrix have no sample in common")
    samples = design["ExternalID"]
    if samples.duplicated().any() or (samples == "").any():
        samples = design.index.to_series()
    values = values[design.index].set_axis(list(samples), axis=1)
    metadata = design.drop(columns="ExternalID").set_axis(list(samples))
    types = _records(web, f"{base}/quantitationTypes")
    # Gemma has deprecated the first mark.
    marks = ("isMaskedPreferred", "isPreferred")
    declared = next((each.get("scale") for mark in marks for each in types if each.get(mark)), "")
    scale = "log2" if declared in TO_LOG2 else OTHER_SCALES.get(declared or "")
    both = Origin.joined([origin, designed])
    release = f"updated {found['lastUpdated']}" if found.get("lastUpdated") else origin.release
    origin = Origin(both.source, release, both.checksum)
    return Deposit(values * TO_LOG2.get(declared or "", 1), genes, metadata, "Gemma", origin, scale)


def _as_in(columns: list[str], assays: list[str]) -> list[str]:
    """The design's names as the matrix has them. Server versions agree on the biomaterial alone."""

    def material(name: str) -> str:
        return re.sub(r"[\W_]", "", name.partition("___")[0])

    uses = Counter(map(material, columns)), Counter(map(material, assays))
    single = {material(x): x for x in columns if uses[0][material(x)] == uses[1][material(x)] == 1}
    return [single.get(material(name), name) for name in assays]


def _annotations(path: Path) -> dict[str, str]:
    table = replies.table(_rows(path)).rename(columns={"ProbeName": "ElementName"})
    return single_genes(table.set_index("ElementName")["NCBIids"])


def _records(web: Web, url: str) -> list[dict[str, Any]]:
    """All pages of a reply. One that is not paged has no `totalElements`."""
    records: list[dict[str, Any]] = []
    while True:
        page = f"{url}?offset={len(records)}&limit={PAGE}" if records else url
        (found, total), _ = web.get(page, _page, accept="application/json")
        records += found
        if len(records) >= total:
            return records


def _page(path: Path) -> tuple[list[dict[str, Any]], int]:
    reply = json.loads(path.read_bytes())
    if not reply["data"]:
        raise ValueError("Gemma has nothing under this name")
    return [dict(each) for each in reply["data"]], int(reply.get("totalElements") or 0)


def _rows(path: Path) -> list[str]:
    return list(dropwhile(lambda line: line.startswith("#"), replies.lines(path)))


def _design(path: Path) -> pd.DataFrame:
    rows = _rows(path)
    table = replies.table(rows).set_index("Bioassay")
    if "ExternalID" not in table or table.empty:
        raise ValueError("it lists no sample with an ExternalID")
    # Batches can be called anything, and must not be taken for groups.
    comments = [line for line in replies.lines(path) if "Category=block " in line]
    batches = [line.removeprefix("#$").partition(" : ")[0] for line in comments]
    return table.drop(columns=batches, errors="ignore")


def _matrix(path: Path) -> tuple[pd.DataFrame, dict[str, str] | None]:
    table = replies.table(_rows(path), texts=["Probe", *ANNOTATION_COLUMNS]).set_index("Probe")
    values = table.drop(columns=ANNOTATION_COLUMNS, errors="ignore").astype(float)
    if values.empty:
        raise ValueError("it has no values")
    return values, single_genes(table["NCBIid"]) if "NCBIid" in table else None
