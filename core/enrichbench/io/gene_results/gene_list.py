"""Plain lists of genes: those of interest, and the background that they were picked from."""

import re
from collections.abc import Iterable
from itertools import islice
from pathlib import Path

import pandas as pd

from enrichbench.base.errors import EnrichbenchError, counted, listing
from enrichbench.io.gene_ids.columns import NO_CLUES, Clues, id_column
from enrichbench.io.gene_ids.ids import NO_ID, gene_id, is_id_heading, without_versions
from enrichbench.io.gene_results.statistics import GeneResults
from enrichbench.io.import_log import ImportLog
from enrichbench.io.matrices.raw import MAX_GENES
from enrichbench.io.numbers import is_number
from enrichbench.io.text import Lines, Table, open_lines

_BETWEEN = re.compile(r'[\s,;"]+')


def _words(lines: Lines) -> Iterable[list[str]]:
    rows = (line for line in lines if not line.startswith(("#", ">", "```")))
    return filter(None, (list(filter(None, _BETWEEN.split(line))) for line in rows))


def is_gene_list(lines: Lines) -> bool:
    """A gene a line, or one line of genes."""
    head = list(islice(_words(lines), 50))
    if len(head) == 1:
        return not any(map(is_id_heading, head[0][:-1]))
    return 2 * sum(len(words) == 1 for words in head) > len(head)


def read_gene_list(lines: Lines) -> list[str]:
    rows = list(_words(lines))
    # Above the genes there may be a title of several words, and a heading (R writes `x`).
    while len(rows) > 1 and (len(rows[0]) > 1 or is_id_heading(rows[0][0]) or rows[0] == ["x"]):
        del rows[0]
    if len(rows) > 1 and not is_number(rows[0][0]) and all(is_number(r[0]) for r in rows[1:]):
        del rows[0]
    if len(rows) > 1 and (wide := [" ".join(words) for words in rows if len(words) > 1]):
        raise EnrichbenchError(f"{lines.source}: a list has one gene a line, but not {wide[0]!r}")
    return [gene for words in rows for gene in words]


def read_background(
    given: Path | Iterable[object], log: ImportLog, clues: Clues = NO_CLUES
) -> list[str]:
    """The distinct genes of a list, or of a table's column of ids."""
    if not isinstance(given, Path):
        return distinct_ids(given, "background", log)
    lines = open_lines(given, log, MAX_GENES)
    if is_gene_list(lines):
        return distinct_ids(read_gene_list(lines), lines.source, log)
    table = Table.of(lines)
    cells = table.frame()
    column = id_column(
        list(cells.columns), [list(cells[name]) for name in cells], lines.source, clues
    )
    first = "".join(table.names(table.head[0])[column : column + 1])
    # A ranking has no header, so its first row is a gene too.
    headless = any(map(is_number, table.head[0].cells))
    genes = list(cells.iloc[:, column])
    return distinct_ids([first, *genes] if headless else genes, lines.source, log)


def distinct_ids(written: Iterable[object], source: str, log: ImportLog) -> list[str]:
    genes = [gene_id(str(gene)) for gene in written]
    bare = without_versions([gene for gene in genes if gene not in NO_ID], source, log)
    if not bare:
        raise EnrichbenchError(f"{source}: it lists no gene")
    return list(dict.fromkeys(bare))


def list_results(
    written: Iterable[object], background: list[str], sources: tuple[str, str], log: ImportLog
) -> GeneResults:
    source, background_source = sources
    listed, known = distinct_ids(written, source, log), set(background)
    outside = [gene for gene in listed if gene not in known]
    if known <= set(listed):
        raise EnrichbenchError(
            f"{source}: it has every gene of the background, {background_source}; the background "
            "is all the genes that could have been listed, so the two may be swapped"
        )
    if 2 * len(outside) > len(listed):
        raise EnrichbenchError(
            f"{source}: most of its genes ({listing(outside, 3)}) are not in the background, "
            f"{background_source}, which has ids such as {listing(background[:3])}"
        )
    if outside:
        text = f"{counted(len(outside), 'listed gene')} not in the background left out"
        log.notice(source, f"{text}: {listing(outside)}")
    table = pd.DataFrame({"gene": background})
    table["listed"] = table["gene"].isin(listed)
    return GeneResults(background_source, "the gene list against its background", table)
