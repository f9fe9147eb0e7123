"""Tables of differential expression, as limma, DESeq2, edgeR and Seurat name their columns."""

import numpy as np
import pandas as pd

from enrichbench.base.errors import EnrichbenchError, counted, listing
from enrichbench.data.account import Account
from enrichbench.data.genes.ids import id_column
from enrichbench.data.results.statistics import GeneResults
from enrichbench.data.text import Row, Table
from enrichbench.data.text.numbers import Spelling
from enrichbench.data.text.rows import heading
from enrichbench.model import ALPHA, Floats

HEADINGS = {
    "effect": {"logfc", "log2fc", "log2foldchange", "logfoldchange", "logfoldchanges", "lfc"}
    | {"avglog2fc", "avglogfc", "log2ratio"},
    "t": {"t", "stat", "statistic", "tstat", "tstatistic", "waldstat", "z", "zscore", "scores"},
    "p": {"p", "pvalue", "pvalues", "pval", "pvals"},
    "q": {"padj", "adjpval", "adjpvalue", "adjp", "adjustedpvalue", "padjust", "pvaladj"}
    | {"pvalsadj", "fdr", "q", "qval", "qvalue"},
}
# Among this many genes, some unfiltered p-value is large and some fold change is small.
ENOUGH_TO_JUDGE = 20


def _header(table: Table) -> Row | None:
    def fits(row: Row) -> bool:
        names = set(map(heading, row.cells))
        # Samples may be called P, Q or T, but not `pvalue` or `logFC`.
        roles = [names & headings for headings in HEADINGS.values()]
        sure = any(len(name) > 1 for role in roles for name in role)
        return sure and (any(roles[2:]) or row.filled > 2)

    return next(filter(fits, table.head[:10]), None)


def is_differential(table: Table) -> bool:
    return _header(table) is not None


def read_differential(table: Table, account: Account) -> GeneResults:
    source, header = table.source, _header(table) or table.head[0]
    cells = table.frame(tuple(cell.lower() for cell in header.cells if cell))
    if cells.empty:
        raise EnrichbenchError(f"{source}: there is a header but no gene")
    *_, last = table.rows()
    if len(last.cells) < (width := len(table.names(header))):
        raise table.wrong_width(last, width)
    names = _roles(list(cells.columns), source)
    others = [name for name in cells.columns if name not in names.values()]
    if not others:
        raise EnrichbenchError(f"{source}: no column of gene ids")
    gene = others[id_column(others, [list(cells[name]) for name in others])]
    if gene and cells[gene].str.contains(r"^-?\d*[.,]\d*[1-9]").any():
        raise EnrichbenchError(f"{source}: no column of gene ids; {gene} holds numbers")
    spelling = Spelling.of(source, cells[list(names.values())].head(2000).to_numpy().ravel())
    found = {role: spelling.column(cells[name]) for role, name in names.items()}
    for role in {"p", "q"} & found.keys():
        if len(wrong := np.flatnonzero((found[role] < 0) | (found[role] > 1))):
            raise EnrichbenchError(
                f"{source}, line {cells.index[wrong[0]]}: {found[role][wrong[0]]:g} in column "
                f"{names[role]} is not between 0 and 1"
            )
    account.facts["columns"] = ", ".join([gene or "row names", *names.values()])
    _complete(found, source, account)
    title = "the table's comparison (its positive changes are up)"
    rest = cells[others].drop(columns=gene).reset_index(drop=True)
    return GeneResults(source, title, pd.DataFrame({"gene": list(cells[gene]), **found}), rest)


def _roles(names: list[str], source: str) -> dict[str, str]:
    roles = {}
    for role, headings in HEADINGS.items():
        fitting = [name for name in names if heading(name) in headings]
        if len(fitting) > 1:
            raise EnrichbenchError(
                f"{source}: the columns {listing(fitting)} mean the same; keep one"
            )
        if fitting:
            roles[role] = fitting[0]
    return roles


def _complete(found: dict[str, Floats], source: str, account: Account) -> None:
    """Turn q into the list, and derive what can be derived."""
    from scipy import special

    effect, p, q = found.get("effect"), found.get("p"), found.pop("q", None)
    if effect is not None and "t" in found and np.any(effect < 0) and not np.any(found["t"] < 0):
        del found["t"]  # A likelihood ratio has no sign.
    if "t" not in found and effect is not None and p is not None:
        tails = np.maximum(p / 2, np.finfo(float).tiny)
        found["t"] = -np.sign(effect) * special.ndtri(tails)
        account.notice(source, "genes are scored by the z of their p-value, signed as the change")
    if p is not None:
        found["p"] = np.maximum(p, np.finfo(float).tiny)
        if q is None:
            q = _adjusted(p)
            account.notice(source, "it has no adjusted p-values; Benjamini-Hochberg's were used")
        elif unadjusted := int((np.isnan(q) & ~np.isnan(p)).sum()):
            text = f"{counted(unadjusted, 'gene')} with a p-value but no adjusted one"
            account.notice(source, f"{text}: kept in the background, and not in the list")
    if q is not None:
        found["listed"] = q < ALPHA  # type: ignore[assignment]
        account.facts["list"] = f"q < {ALPHA}"
    if effect is not None and len(effect) >= ENOUGH_TO_JUDGE and not np.any(np.abs(effect) < 0.5):
        account.notice(source, "no fold change is small; a filtered table gives a wrong background")


def _adjusted(p: Floats) -> Floats:
    from scipy import stats

    q, tested = np.full(len(p), np.nan), ~np.isnan(p)
    q[tested] = stats.false_discovery_control(p[tested])
    return q


def looks_filtered(results: GeneResults) -> bool:
    table = results.table.dropna()
    if "listed" not in table or table.empty:
        return False
    small = "p" in table and len(table) >= ENOUGH_TO_JUDGE and table["p"].max() <= 0.1
    return bool(small or table["listed"].all())
