"""A file or object into the results of each comparison that it holds."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from enrichbench.base.errors import EnrichbenchError, listing
from enrichbench.io.gene_ids.columns import KnownGenes, gene_column, plain_ids
from enrichbench.io.gene_results.comparisons import split_comparisons
from enrichbench.io.gene_results.filtering import filtering, filtering_across
from enrichbench.io.gene_results.header import with_any_header
from enrichbench.io.gene_results.layouts import ResultsLayout, layout_of
from enrichbench.io.gene_results.lists import is_bare_list, lists_in_columns, read_bare_list
from enrichbench.io.gene_results.numbers import gene_numbers
from enrichbench.io.gene_results.roles import (
    ROLES,
    SIGNED,
    NumericColumn,
    RoleColumns,
    checked_roles,
    find_roles,
    named_column,
    numeric_columns,
    option_for,
)
from enrichbench.io.gene_results.statistics import GeneResults
from enrichbench.io.import_log import ImportLog
from enrichbench.io.numbers import mostly_numbers
from enrichbench.io.tables import (
    HEAD_ROWS,
    InputFile,
    as_text,
    heading,
    read_cells,
    read_head,
    read_table,
    require_whole_rows,
    source_of,
)

Comparisons = dict[str, GeneResults]
# A wider table is taken for results only on the word of its headings, or of the user.
MOST_UNNAMED_COLUMNS = 30
NO_COLUMN = "none"


def read_gene_results(
    given: InputFile | pd.DataFrame | pd.Series | Mapping[object, object] | Iterable[object],
    log: ImportLog,
    known_genes: KnownGenes,
    columns: Mapping[str, str] | None = None,
    *,
    by: str | None = None,
    has_background: bool = False,
) -> Comparisons | None:
    """The results of each comparison by its label, which is '' if there is only one.

    Returns None for a table that is no such thing, and so may be a matrix. `columns` has the user's
    choice for any of the roles, and `by` names a column that tells comparisons apart. If the user
    `has_background`, a table without statistics is a list of genes.
    """
    chosen = checked_roles(columns or {})
    if isinstance(given, InputFile):
        head = read_head(given)
        if is_bare_list(head):
            genes = read_bare_list(read_cells(given, log), known_genes, log)
            return split_comparisons(GeneResults.of_list(given.source, genes), by, log)
        is_ranking = given.suffix == ".rnk"
        head = with_any_header(head, ImportLog(), known_genes)
        if not (is_ranking or has_background or _may_be_results(head, chosen)):
            return None
        # What is said of the file's lines is kept back until it proves to be results.
        own_log = ImportLog()
        table = with_any_header(read_cells(given, own_log), own_log, known_genes)
        found = _of_table(table, log, known_genes, chosen, by, has_background)
        if found is not None:
            log.notices[:0] = own_log.notices
            require_whole_rows(table, last_only=True)
        return found
    if isinstance(given, Mapping):
        if all(isinstance(x, Iterable) and not isinstance(x, str) for x in given.values()):
            return _of_each(given, log, known_genes, chosen, has_background)
        given = pd.Series(given)
    if isinstance(given, pd.Series) and _has_scores(given):
        given = given.rename_axis(["gene"] * given.index.nlevels).to_frame(given.name or "score")
    if not isinstance(given, pd.DataFrame):
        return split_comparisons(GeneResults.of_list("data", given), by, log)
    head = read_table(given.head(HEAD_ROWS), name="data", keep_numbers=True)
    if not (has_background or _may_be_results(head, chosen)):
        return None
    table = read_table(given, name="data", keep_numbers=True)
    return _of_table(table, log, known_genes, chosen, by, has_background)


def _of_each(
    given: Mapping[Any, Any],
    log: ImportLog,
    known_genes: KnownGenes,
    chosen: Mapping[str, str],
    has_background: bool,
) -> Comparisons:
    """The comparisons of a dict that has a list, a ranking or a table under each name."""
    comparisons: Comparisons = {}
    for name, each in given.items():
        found = read_gene_results(each, log, known_genes, chosen, has_background=has_background)
        if found is None:
            raise EnrichbenchError(f"data: {name} is no table of results, ranking or list of genes")
        comparisons |= {_joined(str(name), label): own for label, own in found.items()}
    return comparisons


def _joined(*labels: str) -> str:
    return ": ".join(filter(None, labels))


def _has_scores(series: pd.Series) -> bool:
    """Whether a Series gives a score to each gene of its index, and is not itself the genes."""
    some = as_text(series.head(HEAD_ROWS))
    is_labelled = not pd.api.types.is_integer_dtype(series.index)
    if some[some != ""].str.isdecimal().all():
        # Entrez ids are text, or numbers under an index that has no genes.
        return is_labelled and series.dtype.kind in "iuf"
    return mostly_numbers(some)


def _may_be_results(head: pd.DataFrame, chosen: Mapping[str, str]) -> bool:
    """A cheap look at the first rows, so that a large matrix is not read here as text."""
    numeric = numeric_columns(head)
    if chosen.keys() - {"id"} or len(numeric) <= 3 or any(map(_is_telling, numeric)):
        return True
    is_narrow = len(numeric) <= MOST_UNNAMED_COLUMNS
    return is_narrow and any(x.is_readable and x.holds_probabilities for x in numeric)


def _is_telling(column: NumericColumn) -> bool:
    """Whether a heading is one that only results have. A sample may well be called P or beta."""
    meaning = column.meaning
    return meaning is not None and meaning.distinctive and meaning.role != "mean"


def _of_table(
    table: pd.DataFrame,
    log: ImportLog,
    known_genes: KnownGenes,
    chosen: Mapping[str, str],
    by: str | None,
    has_background: bool,
) -> Comparisons | None:
    """The lists, ranking or comparisons in a table, or None if its numbers are none of these."""
    source, layout = source_of(table), layout_of(table)
    if table.empty:
        raise EnrichbenchError(f"{source}: there is a header but no gene")
    if not chosen and (lists := lists_in_columns(table, known_genes)):
        log.notice(source, f"each column is a list of its own: {listing(lists)}")
        return {name: GeneResults.of_list(source, genes) for name, genes in lists.items()}
    numeric = numeric_columns(table)
    comparisons = _comparisons(table, numeric, chosen, layout, log)
    used = {column.position for roles in comparisons.values() for column in roles.values()}
    gene = _gene_column(table, used, known_genes, chosen.get("id"))
    genes = list(plain_ids(list(as_text(table.iloc[:, gene])), known_genes))
    scores = [column for column in numeric if column.position != gene]
    if len(scores) > 1:
        scores = [column for column in scores if not _numbers_the_rows(column)]
    # Beside a background, a user who leaves out a role wants a list, not a guess at a ranking.
    if NO_COLUMN in map(str.lower, chosen.values()) and has_background:
        scores = []
    if not comparisons and len(scores) == 1 and _is_ranking(scores[0], has_background):
        comparisons = {"": {"statistic": scores[0]}}
        used = {scores[0].position}
    others = table.iloc[:, [i for i in range(table.shape[1]) if i not in {gene, *used}]]
    if not comparisons:
        if scores and not has_background:
            return None
        return split_comparisons(GeneResults.of_list(source, genes, others), by, log)

    names = [column.name for roles in comparisons.values() for column in roles.values()]
    log.facts["columns"] = ", ".join([table.columns[gene] or "row names", *names])
    if unused := list(filter(None, others.columns)):
        log.facts["columns not used"] = listing(unused, 12)
    found, others = {}, others.reset_index(drop=True)
    for label, roles in comparisons.items():
        numbers = gene_numbers(table, roles, layout, log)
        _check_direction(numbers, roles, numeric, has_background, log)
        kind = "table" if "listed" in numbers else "ranking"
        title = f"the {kind}'s comparison (its positive values are up)"
        numbers.insert(0, "gene", pd.Series(genes, dtype=object))
        found[label] = GeneResults(source, title, numbers, others, may_be_list=has_background)
        if has_background and kind == "ranking" and not filtering(found[label]):
            no_scores = ",".join(f"{role}={NO_COLUMN}" for role in SIGNED)
            text = "it was read as a ranking of all genes, which --background only narrows"
            log.notice(source, f"{text}; if it is a list, give --columns {no_scores}")
    if len(found) > 1:
        log.notice(source, f"it has {len(found)} comparisons side by side: {listing(found)}")
        cut = filtering_across(found.values())
        found = {label: replace(results, cut=cut) for label, results in found.items()}
    return {
        _joined(part, label): own
        for label, results in found.items()
        for part, own in split_comparisons(results, by, log).items()
    }


def _comparisons(
    table: pd.DataFrame,
    numeric: list[NumericColumn],
    chosen: Mapping[str, str],
    layout: ResultsLayout,
    log: ImportLog,
) -> dict[str, RoleColumns]:
    """The columns of each comparison, or nothing if the table does not clearly have one."""
    headings = set(map(heading, table.columns))
    names = {role: name for role, name in layout.roles.items() if name in headings} | dict(chosen)
    unwanted = {role for role, name in chosen.items() if name.lower() == NO_COLUMN}
    given: RoleColumns = {
        role: named_column(table, names[role])
        for role in ROLES
        if role in names and role not in unwanted
    }
    if layout.falls and not chosen.keys() & {"p", "q"}:
        return {"": given}
    if "id" in chosen:
        numeric = [x for x in numeric if x.position != named_column(table, chosen["id"]).position]
    # Notices are kept back until the columns prove to be results.
    own_log = ImportLog()
    found = find_roles(numeric, given, own_log)
    found = {
        label: {role: column for role, column in roles.items() if role not in unwanted}
        for label, roles in found.items()
    }
    first = next(iter(found.values()))
    has_test, is_signed = bool(first.keys() & {"p", "q"}), bool(first.keys() & set(SIGNED))
    is_clear = bool(given) or (has_test and is_signed) or any(map(_is_telling, first.values()))
    if not ((has_test or is_signed) and (is_clear or len(numeric) == 1)):
        return {}
    log.notices.extend(own_log.notices)
    return found


def _gene_column(
    table: pd.DataFrame, used: set[int], known_genes: KnownGenes, named: str | None
) -> int:
    if named is not None:
        return named_column(table, named).position
    free = [position for position in range(table.shape[1]) if position not in used]
    if not free:
        raise EnrichbenchError(
            f"{source_of(table)}: no column of gene ids; it has {listing(table.columns, 12)}"
        )
    position = gene_column(table, known_genes, among=free)
    some = as_text(table.iloc[:HEAD_ROWS, position])
    if some.str.fullmatch(r"-?\d*[.,]\d*[1-9]\d*").any():
        raise EnrichbenchError(
            f"{source_of(table)}: no column of gene ids; it has {listing(table.columns, 12)}. "
            "Add the ids, or name their column with --id-column"
        )
    return position


def _numbers_the_rows(column: NumericColumn) -> bool:
    """Whether a column has the row numbers that R and pandas write, under no heading."""
    is_unnamed = not column.table.columns[column.position]
    return is_unnamed and column.is_readable and bool(np.all(column.values % 1 == 0))


def _is_ranking(column: NumericColumn, has_background: bool) -> bool:
    """Whether a table's only numbers are scores. Beside a list they may be anything."""
    return not has_background or (column.is_readable and column.has_both_signs)


def _check_direction(
    numbers: pd.DataFrame,
    roles: RoleColumns,
    numeric: list[NumericColumn],
    has_background: bool,
    log: ImportLog,
) -> None:
    """Refuse a ranking that cannot say which way a gene went, and note a table that cannot."""
    if "listed" not in numbers:
        (column, *_) = roles.values()
        scores = numbers["t"].dropna().to_numpy()
        has_both_signs = np.any(scores < 0) and np.any(scores > 0)
        source = source_of(column.table)
        if len(np.unique(scores)) < min(3, max(len(scores), 1)):
            raise EnrichbenchError(
                f"{source}: nearly all its genes are tied at the same score, so it ranks nothing"
            )
        # With a background, the genes that a ranking was cut to are a list.
        if not has_both_signs and not has_background:
            raise EnrichbenchError(
                f"{source}: its scores have one sign, but 0 must mean no change, and negative "
                f"down. {_remedy_for_one_sign(column, scores)}"
            )
    elif "t" not in numbers:
        table = next(iter(roles.values())).table
        text = f"no column gives a direction; it has {listing(filter(None, table.columns), 12)}"
        readable = [x for x in numeric if x.is_readable]
        signed = [x for x in readable if x.has_both_signs]
        if signed := signed or [x for x in readable if x.lies_around_one]:
            text += f". If one does, name it, as in {option_for('effect', signed[0])}"
        log.notice(source_of(table), text)


def _remedy_for_one_sign(column: NumericColumn, scores: np.ndarray) -> str:
    if np.isfinite(scores).all() and np.all(scores % 1 == 0):
        return "If they are ranks, give the statistic that they were made from"
    if np.all((scores >= 0) & (scores <= 1)):
        return f"If they are p-values, give {option_for('p', column)}"
    return (
        f"If they are ratios, give {option_for('effect', column)}; if the ranking was cut, give "
        "all of it, or the genes that were measured with --background"
    )
