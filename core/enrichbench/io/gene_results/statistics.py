"""A row of statistics for each gene, whichever kind of file they came from."""

from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from enrichbench.base.errors import EnrichbenchError, counted, listing
from enrichbench.io.gene_ids.ids import tie_order, usable_ids
from enrichbench.io.import_log import ImportLog
from enrichbench.io.matrices.values import Rename
from enrichbench.model import GivenStatistics

NUMBERS = ("effect", "t", "p")


@dataclass(frozen=True, eq=False)
class GeneResults:
    """One comparison. `table` has `gene`, and any of `effect`, `t`, `p`, `listed` and `level`.

    NaN marks an untested gene. A list has the genes alone. `others` has the remaining columns of
    the user's table. If the user gave a background too, it `may_be_list`. `cut` has any evidence
    from the other comparisons that rows were left out.
    """

    source: str
    title: str
    table: pd.DataFrame
    others: pd.DataFrame = field(default_factory=pd.DataFrame)
    may_be_list: bool = False
    cut: str = ""

    @classmethod
    def of_list(
        cls, source: str, genes: Iterable[object], others: pd.DataFrame | None = None
    ) -> "GeneResults":
        table = pd.DataFrame({"gene": list(map(str, genes))}, dtype=object)
        rest = pd.DataFrame() if others is None else others.reset_index(drop=True)
        return cls(source, "the gene list", table, rest)

    @property
    def is_list(self) -> bool:
        return list(self.table.columns) == ["gene"]


def given_statistics(
    name: str, results: GeneResults, rename: Rename, log: ImportLog
) -> GivenStatistics:
    """The results with one row for each tested gene, under the ids that `rename` gives."""
    source, table = results.source, results.table
    numbers = [column for column in NUMBERS if column in table]
    genes = usable_ids(table["gene"], source, log)
    untested = (genes != "") & table[numbers].isna().any(axis=1).to_numpy()
    log.drop(source, genes[untested], "untested, with missing or empty values")
    genes[untested] = ""
    table = table.assign(gene=pd.Series(rename(genes, log), table.index, dtype=object))
    table = table[table["gene"] != ""].copy()
    if len(table) < 2:
        raise EnrichbenchError(f"{source}: fewer than two genes with results")
    for column in ("effect", "t"):
        if column in table:
            table[column] = _finite(table, column, source, log)
    if "level" in table and table["level"].isna().any():
        del table["level"]
    table = _one_row_each(table, numbers, source, log)
    table = table.iloc[tie_order(table["gene"])]
    genes = table.pop("gene").to_numpy(dtype=object)
    log.facts["comparison"] = results.title
    if "listed" in table:
        log.facts["genes in the list"] = str(table["listed"].sum())
        if not table["listed"].any():
            log.notice(source, "no gene is in the list, so list methods can find nothing")
    return GivenStatistics(name, genes, **{str(x): table[x].to_numpy().copy() for x in table})


def _finite(table: pd.DataFrame, column: str, source: str, log: ImportLog) -> pd.Series:
    """A column with its infinite scores set just beyond the largest finite one."""
    values = table[column]
    if not (infinite := np.isinf(values)).any():
        return values
    if infinite.all():
        raise EnrichbenchError(f"{source}: every score is infinite")
    bound = np.nextafter(values[~infinite].abs().max(), np.inf)
    log.notice(
        source,
        f"infinite {'scores' if column == 't' else 'fold changes'} for "
        f"{listing(table['gene'][infinite])} were set just beyond the largest finite one "
        f"({bound:g}), keeping their signs",
    )
    return values.clip(-bound, bound)


def _one_row_each(
    table: pd.DataFrame, numbers: list[str], source: str, log: ImportLog
) -> pd.DataFrame:
    """The table with a repeated gene's middle row only: its best would favour such genes."""
    repeated = table["gene"][table["gene"].duplicated()]
    if repeated.empty:
        return table
    log.dropped["merged with another row of the gene"] += len(repeated)
    rule = "keeps its middle row by strength, or the weaker of two" if numbers else "counts once"
    text = f"{counted(repeated.nunique(), 'repeated gene id')}, each of which {rule}"
    log.notice(source, f"{text}: {listing(repeated.unique())}")
    if not numbers:
        return table.sort_values("listed").drop_duplicates("gene", keep="last")
    strength = -table["p"] if "p" in table else table[numbers[-1]].abs()
    ordered = table.assign(strength=strength).sort_values(["strength", *numbers])
    rows = ordered.groupby("gene")["gene"]
    return ordered[rows.cumcount() == (rows.transform("size") - 1) // 2].drop(columns="strength")
