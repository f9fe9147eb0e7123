"""Gene lengths, from any table that has gene ids and a column called Length."""

import pandas as pd

from enrichbench.base.errors import EnrichbenchError
from enrichbench.io.gene_ids.columns import Clues, id_column
from enrichbench.io.gene_ids.ids import usable_ids
from enrichbench.io.gene_ids.matching import Matcher
from enrichbench.io.import_log import ImportLog
from enrichbench.io.numbers import Spelling, is_number
from enrichbench.io.text import Table
from enrichbench.io.text.rows import heading

LENGTH_HEADINGS = ("length", "genelength", "effectivelength")


def length_column(table: Table) -> int | None:
    names = table.names(table.head[0])
    return next((i for i, name in enumerate(names) if heading(name) in LENGTH_HEADINGS), None)


def read_lengths(table: Table, matcher: Matcher) -> pd.Series:
    """Lengths by gene, under the sets' ids. A gene with several rows has their median."""
    if (column := length_column(table)) is None:
        raise EnrichbenchError(f"{table.source}: no column is called length")
    names, (_, *rows) = table.names(table.head[0]), table.rows()
    for row in (row for row in rows if len(row.cells) < len(names)):
        raise table.wrong_width(row, len(names))
    first = [[row.cells[i] for row in rows[: len(table.head)]] for i in range(len(names))]
    gene = id_column(names, first, table.source, Clues(lambda: matcher.genes, mapped=True))
    spelling = Spelling.of(table.source, first[column])
    rows = [row for row in rows if is_number(row.cells[column])]
    lengths = [spelling.number(row.cells[column], row.line, names[column]) for row in rows]
    genes = usable_ids((row.cells[gene] for row in rows), table.source, ImportLog())
    known = pd.Series(lengths, matcher.matched(genes, table.source, ImportLog()), dtype=float)
    return known[(known.index != "") & (known > 0)].groupby(level=0).median()
