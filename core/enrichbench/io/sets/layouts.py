"""Telling how a table holds its sets, and reading the layouts that have no column of set names.

A table may be long, with a column of sets and one of genes. It may have a set in each column or, as
GMT does, in each row. Or it may be a grid of genes by sets that flags the members.
"""

import re
from collections.abc import Iterable, Mapping

import numpy as np
import pandas as pd

from enrichbench.io.gene_ids.columns import KnownGenes, fitting_columns
from enrichbench.io.gene_ids.ids import NO_ID
from enrichbench.io.gene_ids.species import carried_table, naming_of
from enrichbench.io.import_log import ImportLog
from enrichbench.io.sets.gsea import gmt_members
from enrichbench.io.sets.long_table import long_members
from enrichbench.io.sets.members import Members
from enrichbench.io.sets.roles import has_role_headings, is_gene_heading
from enrichbench.io.sets.signs import FALSE, TRUE
from enrichbench.io.tables import (
    HEAD_ROWS,
    InputFile,
    header_of,
    read_cells,
    read_head,
    require_whole_rows,
    source_of,
    with_header,
    with_names,
)

# Supplementary tables have rows that group or explain their columns above the header.
MOST_HEADER_ROWS = 3
# The columns that are enough to show the layout of a table with thousands of them.
HEAD_COLUMNS = 50


def file_members(
    file: InputFile, chosen: Mapping[str, str], known_genes: KnownGenes, log: ImportLog
) -> Members:
    """The sets of a delimited file or a worksheet, which need not have a header."""
    head = read_head(file)
    rows = head.head(MOST_HEADER_ROWS).to_numpy().tolist()
    # SET, TF and IDS are genes as well as headings.
    headed = (i for i, row in enumerate(rows) if has_role_headings(row))
    header = next((i for i in headed if not _are_genes(rows[i], known_genes)), None)
    if header is None and not chosen and _has_set_rows(head, known_genes):
        # Enrichr's libraries are GMT files called .txt, and may be too ragged to read as a table.
        if head.attrs["separator"] == "\t":
            return gmt_members(file, log)
        return _row_members(read_cells(file, log), log)
    cells = read_cells(file, log)
    if header:
        log.notice(file.source, f"what is above the header in line {head.index[header]} is skipped")
    is_named = any(not name.isdigit() and name.lower() != "none" for name in chosen.values())
    if header is not None or is_named or _has_header(head, known_genes):
        return table_members(with_header(cells.iloc[header:]), chosen, known_genes, log)
    table = with_names(cells, [str(i + 1) for i in range(cells.shape[1])])
    return long_members(table, chosen, known_genes, log)


def table_members(
    table: pd.DataFrame, chosen: Mapping[str, str], known_genes: KnownGenes, log: ImportLog
) -> Members:
    """The sets of a table with a header."""
    if not chosen:
        table = _without_row_numbers(table)
        if not has_role_headings(list(table.columns)):
            if _is_grid(table):
                return _grid_members(table, log)
            if _has_set_columns(table, known_genes):
                return _column_members(table, log)
    require_whole_rows(table, last_only=True)
    return long_members(table, chosen, known_genes, log)


def _filled(cells: pd.DataFrame) -> np.ndarray:
    return ~cells.isin(NO_ID).to_numpy()


def _are_genes(cells: Iterable[str], known_genes: KnownGenes) -> bool:
    return bool(fitting_columns([list(cells)], [0], known_genes))


def _has_set_rows(head: pd.DataFrame, known_genes: KnownGenes) -> bool:
    """Whether each row is a set: a name, perhaps a description, and then genes without a gap."""
    if head.shape[1] < 3 or 2 * head[0].nunique() <= len(head):
        return False
    filled = _filled(head)[:, 2:]
    if (filled[:, 1:] > filled[:, :-1]).any() or not _filled(head)[:, 0].all():
        return False
    rows = head.to_numpy()
    if _are_genes(rows[0, 2:], known_genes):
        return True
    # Then the first row is a header, or a set of few or unknown genes.
    sizes = filled.sum(axis=1)
    is_ragged = len(set(sizes[1:])) > 1
    if sizes.max() > sizes[0] and is_ragged:
        return True
    names_are_genes = _are_genes(rows[1:, 0], known_genes)
    return not names_are_genes and (is_ragged or len(head) == 1 or sizes[0] > 3)


def _has_header(head: pd.DataFrame, known_genes: KnownGenes) -> bool:
    """Whether the first row names the columns, or is a row like the others."""
    if header_of(head)[0] == "" or len(head) < 2:
        return True
    head = head.iloc[:, :HEAD_COLUMNS]
    first, columns = head.iloc[0].tolist(), [head[i].tolist()[1:] for i in head]
    if any(_is_like(cell, below) for cell, below in zip(first, columns, strict=True)):
        return False
    of_genes = [i for i, below in enumerate(columns) if _are_genes(below, known_genes)]
    if len(of_genes) > 1 and not any(map(_repeats, columns)):
        # Each column is a set, and may be named after a gene.
        return True
    return not any(_is_gene(first[i], columns[i], known_genes) for i in of_genes)


def _is_gene(cell: str, below: list[str], known_genes: KnownGenes) -> bool:
    """Whether the cell above a column of genes is one too. Many a heading is some gene's alias."""
    if cell in known_genes.genes:
        return True
    naming = naming_of(below)
    return bool(naming and carried_table(naming.species).count_known([cell], naming.column))


def _repeats(cells: list[str]) -> bool:
    """Whether a column's values recur, as the names of sets in a long table do."""
    filled = [cell for cell in cells if cell not in NO_ID]
    return bool(filled) and 2 * len(set(filled)) <= len(filled)


def _is_like(cell: str, below: list[str]) -> bool:
    """Whether a cell is one of a column's repeated values, or an accession like the others."""
    if cell and cell in below and _repeats([cell, *below]):
        return True
    pattern = re.sub(r"\d{4,}", "0", cell)
    alike = sum(re.sub(r"\d{4,}", "0", other) == pattern for other in below)
    return pattern != cell and 2 * alike > len(below)


def _without_row_numbers(table: pd.DataFrame) -> pd.DataFrame:
    first = table.iloc[:, 0] if table.shape[1] > 1 and table.columns[0] == "" else None
    if first is not None and first.is_unique and first.str.isdigit().all() and not _is_grid(table):
        return table.iloc[:, 1:]
    return table


def _is_grid(table: pd.DataFrame) -> bool:
    """Whether a column of genes is followed by several columns of flags."""
    flags = table.iloc[:, 1:]
    if flags.shape[1] < 2 or table.empty:
        return False
    return {cell.lower() for cell in pd.unique(flags.to_numpy().ravel())} <= {*TRUE, *FALSE, "-1"}


def _grid_members(table: pd.DataFrame, log: ImportLog) -> Members:
    members, genes = Members(source_of(table), log), table.iloc[:, 0].to_numpy()
    is_signed = (table.iloc[:, 1:] == "-1").any(axis=None)
    for number, (name, flags) in enumerate(table.iloc[:, 1:].items(), start=2):
        inside = ~flags.str.lower().isin(FALSE).to_numpy()
        signs = np.where(flags[inside] == "-1", -1.0, 1.0).tolist() if is_signed else None
        members.add(str(name), genes[inside], ("column", number), weights=signs)
    return members


def _has_set_columns(table: pd.DataFrame, known_genes: KnownGenes) -> bool:
    """Whether each column lists genes below its name, each once. In a long table, names repeat."""
    if table.empty or any(map(is_gene_heading, table.columns)):
        return False
    head = table.iloc[:HEAD_ROWS, :HEAD_COLUMNS]
    columns = [[cell for cell in column if cell not in NO_ID] for _, column in head.items()]
    # In a table with a row for each set, the genes are listed in one cell.
    if any(2 * sum(bool(re.search("[,;]", cell)) for cell in x) > len(x) for x in columns):
        return False
    judged = [i for i, cells in enumerate(columns) if len(cells) > 2]
    repeating = [i for i in judged if _repeats(columns[i])]
    of_genes = [i for i in judged if i not in repeating and _are_genes(columns[i], known_genes)]
    if 2 * len(of_genes) <= len(judged):
        return False
    # Lists that end in different rows are sets even beside a column of repeated remarks.
    filled = _filled(head)[:, of_genes]
    has_gaps = (filled[1:] > filled[:-1]).any()
    return not repeating or (not has_gaps and len(set(filled.sum(axis=0))) > 1)


def _column_members(table: pd.DataFrame, log: ImportLog) -> Members:
    members = Members(source_of(table), log)
    for number, (name, genes) in enumerate(table.items(), start=1):
        members.add(str(name), genes.tolist(), ("column", number))
    return members


def _row_members(cells: pd.DataFrame, log: ImportLog) -> Members:
    members = Members(source_of(cells), log)
    for line, (name, title, *genes) in zip(cells.index, cells.to_numpy(), strict=True):
        members.add(name, genes, ("line", line), title)
    return members
