"""Sample sheets, and the dataset that a sheet makes of a matrix."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from enrichbench.base.errors import EnrichbenchError, counted, listing
from enrichbench.data.account import Account
from enrichbench.data.expression.raw import RawMatrix
from enrichbench.data.expression.values import GivenScale, Rename, gene_values
from enrichbench.data.samples.design import read_design
from enrichbench.data.samples.names import match_samples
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
    account: Account,
    rename: Rename = lambda genes, account: genes,
) -> Dataset:
    """The compared samples' dataset. They keep the matrix's order."""
    sheet, source = compared(comparison, account), comparison.source
    listed, needed = list(comparison.sheet["sample"]), list(sheet["sample"])
    columns = np.array(match_samples(listed, needed, raw.samples, (raw.source, source), account))
    order = np.argsort(columns)
    sheet, columns = sheet.iloc[order], columns[order]
    groups = (sheet["group"] == comparison.case).to_numpy(dtype=bool)
    account.facts["comparison"] = comparison.title
    account.facts["samples"] = f"{groups.sum()} against {(~groups).sum()}"
    design = read_design(sheet, groups, comparison.adjust, source, account)
    genes, values, found = gene_values(raw, columns, scale, rename, account)
    return Dataset(name, genes, as_ids(sheet["sample"]), values, found, design)


def compared(comparison: Comparison, account: Account) -> pd.DataFrame:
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
        account.notice(source, f"{text}: {listing(others.unique())}")
    return sheet[chosen]
