"""Sample sheets, and the dataset that a sheet makes of a matrix."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from enrichbench.base.errors import EnrichbenchError, counted, listing
from enrichbench.io.import_log import ImportLog
from enrichbench.io.matrices.raw import RawMatrix
from enrichbench.io.matrices.values import GivenScale, Rename, gene_values
from enrichbench.io.samples.design import read_design
from enrichbench.io.samples.names import match_samples
from enrichbench.model import Dataset
from enrichbench.model.arrays import as_ids


@dataclass(frozen=True, eq=False)
class Comparison:
    """Two groups of a sheet, which `source` names in messages."""

    sheet: pd.DataFrame
    source: str
    case: str
    control: str
    adjust: Sequence[str] = ()

    @property
    def title(self) -> str:
        return f"{self.case} against {self.control}"


def compare(
    name: str,
    raw: RawMatrix,
    comparison: Comparison,
    scale: GivenScale | None,
    log: ImportLog,
    rename: Rename = lambda genes, log: genes,
) -> Dataset:
    """The compared samples' dataset. They keep the matrix's order."""
    sheet, source = compared(comparison, log), comparison.source
    listed, needed = list(comparison.sheet["sample"]), list(sheet["sample"])
    columns = np.array(match_samples(listed, needed, raw.samples, (raw.source, source), log))
    order = np.argsort(columns)
    sheet, columns = sheet.iloc[order], columns[order]
    groups = (sheet["group"] == comparison.case).to_numpy(dtype=bool)
    log.facts["comparison"] = comparison.title
    log.facts["samples"] = f"{groups.sum()} against {(~groups).sum()}"
    design = read_design(sheet, groups, comparison.adjust, source, log)
    genes, values, found = gene_values(raw, columns, scale, rename, log)
    return Dataset(name, genes, as_ids(sheet["sample"]), values, found, design)


def compared(comparison: Comparison, log: ImportLog) -> pd.DataFrame:
    sheet, source = comparison.sheet, comparison.source
    labels = comparison.case, comparison.control
    for label in labels:
        if (size := int((sheet["group"] == label).sum())) < 2:
            raise EnrichbenchError(
                f"{source}: group {label!r} has {'one' if size else 'no'} sample; "
                "a variance needs at least two"
            )
    chosen = sheet["group"].isin(labels)
    if len(others := sheet["group"][~chosen]):
        text = f"{counted(len(others), 'sample')} of other groups left out"
        log.notice(source, f"{text}: {listing(others.unique())}")
    return sheet[chosen]
