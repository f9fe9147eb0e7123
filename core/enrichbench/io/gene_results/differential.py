"""Tables of differential expression, as limma, DESeq2, edgeR and Seurat name their columns."""

import re

import numpy as np
import pandas as pd

from enrichbench.base.errors import EnrichbenchError, counted, listing
from enrichbench.io.gene_ids.columns import NO_CLUES, Clues, id_column, plain_ids
from enrichbench.io.gene_results.statistics import GeneResults
from enrichbench.io.import_log import ImportLog
from enrichbench.io.numbers import Spelling
from enrichbench.io.text import Row, Table
from enrichbench.io.text.rows import SPREAD_ROWS, heading
from enrichbench.model import ALPHA, Bools, Floats

HEADINGS = {
    "effect": {"logfc", "log2fc", "log2foldchange", "logfoldchange", "logfoldchanges", "lfc"}
    | {"avglog2fc", "avglogfc", "log2ratio"},
    "t": {
        "t",
        "stat",
        "statistic",
        "tstat",
        "tstatistic",
        "waldstat",
        "teststat",
        "z",
        "zscore",
        "scores",
    },
    "p": {"p", "pvalue", "pvalues", "pval", "pvals"},
    "q": {"padj", "adjpval", "adjpvalue", "adjp", "adjustedpvalue", "padjust", "pvaladj"}
    | {"pvalsadj", "fdr", "q", "qval", "qvalue", "fdrpvalue", "svalue"},
}
RATIO = re.compile(r"(signed|linear)?(foldchange|fc|ratio)s?")
# Tried in turn where no heading above is there. limma's B is no effect, but sleuth's b is.
LOOSE_HEADINGS = {
    "effect": (
        r".*(log2?(fc|fold|ratio)|l2fc)(?!.*se$).*",
        RATIO.pattern,
        "beta|coef(ficient)?|estimate|effect(size)?",
    ),
    "q": (r".*(fdr|padj|adjp|adjustedp|correctedp|qval).*",),
}
UNTESTED = ("NOTEST", "LOWDATA", "HIDATA", "FAIL")


def _header(table: Table) -> Row | None:
    def fits(row: Row) -> bool:
        names = set(map(heading, row.cells))
        # Samples may be called P, Q or T, but not `pvalue` or `logFC`.
        roles = [names & headings for headings in HEADINGS.values()]
        sure = any(len(name) > 1 for role in roles for name in role) or {"effect", "p"} <= names
        return sure and (any(roles[2:]) or row.filled > 2)

    return next(filter(fits, table.head[:10]), None)


def is_differential(table: Table) -> bool:
    return _header(table) is not None


def read_differential(table: Table, log: ImportLog, clues: Clues = NO_CLUES) -> GeneResults:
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
    some = cells[:: 1 + len(cells) // SPREAD_ROWS]
    gene = others[id_column(others, [list(some[name]) for name in others], source, clues)]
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
    log.facts["columns"] = ", ".join([gene or "row names", *names.values()])
    if unused := [name for name in others if name and name != gene]:
        log.facts["columns not used"] = listing(unused, 12)
    if RATIO.fullmatch(heading(names.get("effect", ""))):
        found["effect"] = logged(found["effect"], source, log)
    elif not {"effect", "t"} & found.keys():
        text = (
            f"no column gives a direction, as one called logFC would; it has {listing(cells, 12)}"
        )
        log.notice(source, text)
    untested = _untested(cells, found)
    found = {role: np.where(untested, np.nan, values) for role, values in found.items()}
    _complete(found, source, log)
    title = "the table's comparison (its positive changes are up)"
    rest = cells[others].drop(columns=gene).reset_index(drop=True)
    return GeneResults(
        source, title, pd.DataFrame({"gene": plain_ids(list(cells[gene]), clues), **found}), rest
    )


def _roles(names: list[str], source: str) -> dict[str, str]:
    roles = {}
    for role, headings in HEADINGS.items():
        patterns = ["|".join(headings), *LOOSE_HEADINGS.get(role, ())]
        patterns += ["b"] * (role == "effect" and "seb" in map(heading, names))
        matches = ([x for x in names if re.fullmatch(each, heading(x))] for each in patterns)
        fitting = next(filter(None, matches), list[str]())
        if len(fitting) > 1:
            raise EnrichbenchError(
                f"{source}: the columns {listing(fitting)} mean the same; keep one"
            )
        if fitting:
            roles[role] = fitting[0]
    return roles


def logged(ratios: Floats, source: str, log: ImportLog) -> Floats:
    """Fold changes as log2. A halving may be written 0.5 or -2; with both signs of 0.5 it is -1."""
    if np.any(ratios < 0) and np.any(np.abs(ratios[ratios != 0]) < 1):
        return ratios
    log.notice(source, "the fold changes are ratios, so their log2 was taken")
    with np.errstate(divide="ignore"):
        return np.where(ratios < 0, -1, 1) * np.log2(np.abs(ratios))


def _untested(cells: pd.DataFrame, found: dict[str, Floats]) -> Bools:
    """Rows that a program keeps though it had nothing to test."""
    untested = np.zeros(len(cells), dtype=bool)
    if "status" in cells:
        untested |= cells["status"].isin(UNTESTED).to_numpy()
    if "p" in found and "effect" in found:
        untested |= (found["p"] == 1) & (found["effect"] == 0)
    return untested


def _complete(found: dict[str, Floats], source: str, log: ImportLog) -> None:
    """Turn q into the list, and derive what can be derived."""
    from scipy import special

    effect, p, q = found.get("effect"), found.get("p"), found.pop("q", None)
    if effect is not None and "t" in found and np.any(effect < 0) and not np.any(found["t"] < 0):
        del found["t"]  # A likelihood ratio has no sign.
    if "t" not in found and effect is not None and p is not None:
        tails = np.maximum(p / 2, np.finfo(float).tiny)
        found["t"] = -np.sign(effect) * special.ndtri(tails)
        log.notice(source, "genes are scored by the z of their p-value, signed as the change")
    elif "t" not in found and effect is not None:
        found["t"] = effect
    if p is not None:
        found["p"] = np.maximum(p, np.finfo(float).tiny)
        if q is None:
            q = _adjusted(p)
            log.notice(source, "it has no adjusted p-values; Benjamini-Hochberg's were used")
        elif unadjusted := int((np.isnan(q) & ~np.isnan(p)).sum()):
            text = f"{counted(unadjusted, 'gene')} with a p-value but no adjusted one"
            log.notice(source, f"{text}: kept in the background, and not in the list")
    if q is not None:
        found["listed"] = q < ALPHA  # type: ignore[assignment]
        log.facts["list"] = f"q < {ALPHA}"


def _adjusted(p: Floats) -> Floats:
    from scipy import stats

    q, tested = np.full(len(p), np.nan), ~np.isnan(p)
    q[tested] = stats.false_discovery_control(p[tested])
    return q
