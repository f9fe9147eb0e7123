"""Networks from edge lists."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from enrichbench.base.errors import EnrichbenchError, counted, listing
from enrichbench.io.gene_ids.columns import NO_CLUES, Clues, fitting_columns, possible_columns
from enrichbench.io.gene_ids.ids import NO_ID, gene_id, kind_of, without_versions
from enrichbench.io.import_log import ImportLog
from enrichbench.io.numbers import Spelling, is_number, mostly_numbers
from enrichbench.io.text import Row, Table, open_lines
from enrichbench.io.text.rows import heading, split
from enrichbench.io.text.unpack import format_suffix, within_memory
from enrichbench.model import Floats, GeneSets, Ids, Ints, Network
from enrichbench.model.arrays import as_ids

HEADING = re.compile(
    r"#?(a|b|from|to|source|target|id[\W_]?[12ab]?)"
    r"|.*(gene|protein|node|interactor|participant|symbol|entrez|name).*",
    re.IGNORECASE,
)
FEW_TYPES = 20
SCORE_HEADINGS = ("combinedscore", "score", "weight", "confidence", "pfc", "ppv", "lls")
Block = tuple[list[int] | range, list[list[str]]]


@dataclass(frozen=True)
class LinkColumns:
    """Where a file has its links: below line `after`, in `columns` of two genes and any score."""

    after: int
    columns: list[int]


def read_network(
    path: Path,
    min_score: float | None = None,
    log: ImportLog | None = None,
    clues: Clues = NO_CLUES,
) -> Network:
    """The links between two columns of genes, if their score is at least `min_score`."""
    if format_suffix(path) == ".sif":
        raise EnrichbenchError(
            f"{path}: SIF has a link's type in its second column; keep only the two gene columns"
        )
    log = log or ImportLog()
    with within_memory(path):
        table = Table.of(open_lines(path, log))
        written, links, read = _links(table, _layout(table, min_score, log, clues), min_score)
        genes = without_versions([gene_id(gene) for gene in written], str(path), log)
        network = renamed(as_ids(genes), links)
    if min_score is not None:
        if not len(links):
            raise EnrichbenchError(f"{path}: no link has a score of at least {min_score:g}")
        text = f"{len(links):,} of {counted(read, 'row')} have a score of at least {min_score:g}"
        log.notice(path, text)
    if not len(network.links):
        raise EnrichbenchError(f"{path}: no link between two different genes")
    return network


def renamed(genes: Ids, links: Ints) -> Network:
    """The network of `links` into `genes`, where ids may repeat, and '' is no gene."""
    codes, distinct = pd.factorize(genes, sort=True)
    a, b = codes.astype(np.int32)[links].T
    named = distinct != ""
    kept = (a != b) & named[a] & named[b]
    keys = np.minimum(a, b)[kept].astype(np.int64) * len(distinct) + np.maximum(a, b)[kept]
    keys.sort()
    keys = keys[np.diff(keys, prepend=-1) != 0]
    ends = np.column_stack([part.astype(np.int32) for part in np.divmod(keys, len(distinct) or 1)])
    linked = np.zeros(len(distinct), dtype=bool)
    linked[ends] = True
    return Network(as_ids(distinct[linked]), (np.cumsum(linked, dtype=np.int32) - 1)[ends])


def _ends(table: Table, names: list[str], clues: Clues) -> list[int]:
    """The two columns of genes."""
    if len(names) < 3:
        return [0, 1]
    columns = table.spread(table.head[0].line, len(names))
    possible = possible_columns(names, columns, leading=2)
    headed = [i for i, name in enumerate(names) if name and HEADING.fullmatch(name)]
    fitting = fitting_columns(columns, possible, clues) if len(possible) > 2 else possible
    # Of several pairs, such as ids and symbols, any that is of one kind will do.
    pair = [i for i in fitting if kind_of(columns[i]) == kind_of(columns[fitting[0]])]
    plain = [i for i in pair if not re.search("alias|synonym", names[i].lower())]
    for ends in (fitting, plain, [i for i in plain if i in headed], headed):
        if len(ends) == 2:
            return ends
    if len(fitting) > 2:
        raise EnrichbenchError(
            f"{table.source}: the columns {listing(names[i] for i in fitting)} all hold genes; "
            "keep the two that are linked"
        )
    # A link's type or source is much the same in every row.
    varied = [i for i in possible if len(set(columns[i])) > min(FEW_TYPES, len(columns[i]) / 4)]
    return varied[:2] if len(varied) > 1 else [1, 2] if not names[0] else [0, 1]


def _layout(table: Table, min_score: float | None, log: ImportLog, clues: Clues) -> LinkColumns:
    head = table.head
    names = table.names(head[0])
    numbered, ends = len(names) > 2 and not names[0], _ends(table, names, clues)
    headed = numbered or _is_header(head, ends)
    if headed and len(names) > 3:
        log.notice(table.source, f"the links are from {listing(names[i] for i in ends)}")
    body = head[headed:]
    if body and any(re.fullmatch(r"\d*[.,]\d*[1-9]\d*", _cell(body[0], i)) for i in ends):
        raise EnrichbenchError(
            f"{table.source}: line {body[0].line} should start with two gene ids, but has "
            f"{listing(body[0].cells)}; or call their columns gene1 and gene2"
        )
    scores = [
        i
        for i in range(ends[0] if not headed or numbered else 0, len(names))
        if i not in ends and mostly_numbers(_cell(row, i) for row in body)
    ]
    known = [i for key in SCORE_HEADINGS for i in scores if headed and heading(names[i]) == key]
    after = head[0].line - (not headed)
    if min_score is None:
        if known:
            text = f"every link is used, whatever its {names[known[0]]}; --min-score sets a cut-off"
            log.notice(table.source, text)
        return LinkColumns(after, ends)
    if not known and len(scores) != 1:
        cause = "several columns could be the score" if scores else "it has no column of scores"
        raise EnrichbenchError(f"{table.source}: {cause}; --min-score needs one called score")
    return LinkColumns(after, [*ends, (known or scores)[0]])


def _cell(row: Row, column: int) -> str:
    return row.cells[column] if column < len(row.cells) else ""


def _is_header(head: list[Row], ends: list[int]) -> bool:
    names = [_cell(head[0], i) for i in ends]
    if len(head) > 1:
        for name, cell in zip(head[0].cells, head[1].cells, strict=False):
            if name and is_number(cell) and not is_number(name) and name not in NO_ID:
                return not any(map(is_number, names))
    # ID1 and ID2 are genes as well as headings; as genes they would have further links.
    recurs = any(name in row.cells for name in names for row in head[1:])
    return not recurs and all(HEADING.fullmatch(name) for name in names)


def _blocks(table: Table, layout: LinkColumns) -> Iterator[Block]:
    """Line numbers and the wanted columns. Regular lines are split all at once."""
    separator = table.separator
    for start, lines in table.lines.blocks(layout.after):
        text, width = separator.join(lines), lines[0].count(separator) + 1
        cells = text.split(separator)
        plain = text.isascii() and "" not in cells and not any(mark in text for mark in '"#`')
        even = all(line.count(separator) == width - 1 for line in lines)
        if plain and even and width > max(layout.columns):
            yield range(start, start + len(lines)), [cells[i::width] for i in layout.columns]
        else:
            rows = list(split(table.source, lines, separator, start))
            yield [row.line for row in rows], [[_cell(r, i) for r in rows] for i in layout.columns]


def _links(
    table: Table, layout: LinkColumns, min_score: float | None
) -> tuple[list[str], Ints, int]:
    """The ids as written, the links kept as indices into them, and the number of rows."""
    codes: dict[str, int] = {}
    parts, read = [np.empty((0, 2), dtype=np.int32)], 0
    spelling = Spelling.of(
        table.source, (_cell(r, i) for r in table.head for i in layout.columns[2:])
    )
    for lines, (a, b, *scores) in _blocks(table, layout):
        places, ids = pd.factorize(as_ids(a + b))
        # An id that could not be mapped would otherwise become one gene with very many links.
        if not NO_ID.isdisjoint(map(str.strip, ids)):
            i = next(i for i in range(len(a)) if {a[i].strip(), b[i].strip()} & NO_ID)
            raise EnrichbenchError(
                f"{table.source}: line {lines[i]} should have two gene ids, but has "
                f"{[a[i], b[i]]}; mend or remove it"
            )
        known = np.array([codes.setdefault(gene, len(codes)) for gene in ids], dtype=np.int32)
        links = known[places].reshape(2, -1).T
        if min_score is not None and a:
            links = links[_scores(scores[0], lines, spelling) >= min_score]
        parts.append(links)
        read += len(a)
    return list(codes), np.concatenate(parts), read


def _scores(cells: list[str], lines: list[int] | range, spelling: Spelling) -> Floats:
    try:
        return spelling.row(cells, 0, ["score"] * len(cells))
    except EnrichbenchError:
        return spelling.column(pd.Series(cells, lines, name="score"))


def require_network_genes(network: Network, sets: GeneSets, source: str) -> None:
    if not sets.over(network.genes).nnz:
        raise EnrichbenchError(
            f"{source}: no gene in common with the sets; it has ids such as "
            f"{listing(network.genes[-3:])}, and they such as {listing(sets.genes[-3:])}"
        )
