"""A matrix as delimited text or a workbook, with or without annotation columns."""

from dataclasses import dataclass, replace
from itertools import takewhile

import numpy as np

from enrichbench.base.errors import EnrichbenchError, listing
from enrichbench.io.gene_ids.columns import NO_CLUES, ROW_HEADINGS, Clues, id_column, plain_ids
from enrichbench.io.gene_ids.ids import is_id_heading
from enrichbench.io.gene_ids.lengths import LENGTH_HEADINGS, length_column
from enrichbench.io.import_log import ImportLog
from enrichbench.io.matrices.raw import RawMatrix
from enrichbench.io.numbers import MISSING, Spelling, is_number, mostly_numbers
from enrichbench.io.text import Row, Table
from enrichbench.io.text.rows import NOT_ROWS, heading, split
from enrichbench.io.text.unpack import MAX_VALUES, beyond_limit
from enrichbench.model import Floats

CHROMOSOME = {"chr", "chrom", "chromosome", "seqnames"}
POSITION = {"start", "end", "strand", "width"}
ANNOTATION = {*LENGTH_HEADINGS, "description", *CHROMOSOME}
# Enough cells to tell a column's kind and a file's decimal mark.
TYPED_ROWS = 20
SPELT_CELLS = 5_000


@dataclass(frozen=True)
class Layout:
    """The data starts below line `after`, in rows of `width` cells."""

    after: int
    width: int
    gene: int
    columns: list[int]
    samples: list[str]
    spelling: Spelling


def read_delimited(table: Table, log: ImportLog, clues: Clues = NO_CLUES) -> RawMatrix:
    raw = read_values(table, _layout(table, log, clues))
    raw = replace(raw, genes=list(plain_ids(raw.genes, clues)))
    return raw if length_column(table) is None else replace(raw, with_lengths=table)


def _layout(table: Table, log: ImportLog, clues: Clues) -> Layout:
    first, *rest = table.head
    above = [first, *takewhile(_is_heading_row, rest)]
    body = table.head[len(above) :]
    if not body:
        cause = "no row of numbers" if rest else "a header but no gene"
        raise EnrichbenchError(f"{table.source}: there is {cause}")
    # Group names above the header and units below it repeat; sample names do not.
    header = max(above, key=lambda row: len(set(row.cells) - {""}))
    if unread := [row.line for row in above if row is not header]:
        log.notice(table.source, f"line {header.line} is the header, and not {listing(unread)}")
    names = table.names(header)
    cells = [[row.cells[i] for row in body if i < len(row.cells)] for i in range(len(names))]
    texts = sum(
        not _holds_values(each) or is_id_heading(x) for x, each in zip(names, cells, strict=True)
    )
    several = texts > (not mostly_numbers(cells[0]) or is_id_heading(names[0]))
    seen = table.spread(above[-1].line, len(names)) if several else cells
    gene = id_column(names, seen, table.source, clues)
    known = ANNOTATION | (POSITION if CHROMOSOME & set(map(heading, names)) else set())
    columns = [
        i
        for i, name in enumerate(names)
        if name and i != gene and heading(name) not in known and not is_id_heading(name)
        if _holds_values(cells[i]) and (i > 0 or heading(name) not in ROW_HEADINGS)
    ]
    # A column of flags, such as MaxQuant's Reverse, may be empty in all the first rows.
    if blank := [i for i in columns if not any(cells[i])]:
        filled = {
            i for row in table.rows() for i in blank if is_number("".join(row.cells[i : i + 1]))
        }
        columns = [i for i in columns if i not in blank or i in filled or names[i] in clues.samples]
    if not columns:
        raise EnrichbenchError(f"{table.source}: no column of numbers beside the gene ids")
    used = {gene, *columns}
    if others := [name for i, name in enumerate(names) if name and i not in used]:
        log.notice(
            table.source,
            f"gene ids are from column {names[gene] or gene + 1}; these columns are annotation, "
            f"not samples: {listing(others, 8)}",
        )
    samples = [names[i] for i in columns]
    return Layout(
        above[-1].line, len(names), gene, columns, samples, spelling(table, body, columns)
    )


def _is_heading_row(row: Row) -> bool:
    words = [cell for cell in row.cells[1:] if cell.lower() not in MISSING]
    return len(words) > 1 and not any(map(is_number, words))


def _holds_values(cells: list[str]) -> bool:
    given = [cell for cell in cells if cell.lower() not in MISSING]
    return not given or mostly_numbers(given[:TYPED_ROWS])


def spelling(table: Table, body: list[Row], columns: list[int]) -> Spelling:
    cells = {row.cells[i] for row in body for i in columns if i < len(row.cells)}
    spread = sorted(cells)[:: 1 + len(cells) // SPELT_CELLS]
    return Spelling.of(table.source, spread)


def read_values(table: Table, layout: Layout) -> RawMatrix:
    most = table.lines.most_lines()
    # Every value takes a separator, which bounds the rows that a file of blank lines can have.
    most = min(most, len(table.lines.content) // layout.width + 1)
    if most * len(layout.columns) > MAX_VALUES:
        raise beyond_limit(table.source, f"{MAX_VALUES:,} values")
    values = np.empty((most, len(layout.columns)))
    genes: list[str] = []
    for start, lines in table.lines.blocks(layout.after):
        ids, block = _plain(table, layout, lines) or _careful(table, layout, lines, start)
        values[len(genes) : len(genes) + len(ids)] = block
        genes += ids
    return RawMatrix(table.source, genes, layout.samples, values[: len(genes)])


def _plain(table: Table, layout: Layout, lines: list[str]) -> tuple[list[str], Floats] | None:
    """A block of regular lines, through NumPy's parser; None if any line needs a closer look."""
    separator, gene = table.separator, layout.gene
    if layout.spelling.decimal != "." or any(
        line.count(separator) != layout.width - 1 or line.startswith(NOT_ROWS) for line in lines
    ):
        return None
    ids = [line.split(separator, gene + 1)[gene] for line in lines]
    if any('"' in line for line in lines):
        if any(x.count('"') != 2 or not x[0] == x[-1] == '"' for x in ids if '"' in x):
            return None
        ids = [x.strip('"') for x in ids]
    if not all(x.isascii() for x in ids):
        return None
    # Integers parse several times faster, but NumPy before 2.3 would truncate other numbers.
    tails = (line.split(separator, layout.columns[0])[-1].encode() for line in lines)
    whole = not any(tail.translate(None, b"0123456789" + separator.encode()) for tail in tails)
    try:
        values = np.loadtxt(
            lines,
            np.int64 if whole else float,
            delimiter=separator,
            usecols=layout.columns,
            comments=None,
            quotechar='"',
            ndmin=2,
        ).astype(float, copy=False)
    except ValueError:
        return None
    return ([x.strip() for x in ids], values) if len(values) == len(ids) else None


def _careful(
    table: Table, layout: Layout, lines: list[str], start: int
) -> tuple[list[str], Floats]:
    genes, values = [], []
    for row in split(table.source, lines, table.separator, start):
        if len(row.cells) < layout.width or any(row.cells[layout.width :]):
            raise table.wrong_width(row, layout.width)
        genes.append(row.cells[layout.gene])
        cells = [row.cells[i] for i in layout.columns]
        values.append(layout.spelling.row(cells, row.line, layout.samples))
    return genes, np.array(values).reshape(len(genes), len(layout.columns))
