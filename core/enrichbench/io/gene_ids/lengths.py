"""Gene lengths, from any table that has gene ids and a column called Length."""

import pandas as pd

from enrichbench.base.errors import EnrichbenchError
from enrichbench.io.gene_ids.columns import KnownGenes, gene_column
from enrichbench.io.gene_ids.ids import usable_ids
from enrichbench.io.gene_ids.matching import Matcher
from enrichbench.io.import_log import ImportLog
from enrichbench.io.numbers import is_number, read_numbers
from enrichbench.io.tables import as_text, heading, source_of

LENGTH_HEADINGS = ("length", "genelength", "effectivelength")


def read_lengths(table: pd.DataFrame, matcher: Matcher) -> pd.Series:
    """Lengths by gene, under the sets' ids. A gene with several rows has their median."""
    source = source_of(table)
    headed = [i for i, name in enumerate(table.columns) if heading(name) in LENGTH_HEADINGS]
    if not headed:
        raise EnrichbenchError(f"{source}: no column is called length")
    # Such a table often has several kinds of id, and any that fits will do.
    gene = gene_column(table, KnownGenes(lambda: matcher.genes, from_gene_table=True))
    table = table[as_text(table.iloc[:, headed[0]]).map(is_number).to_numpy(bool)]
    # What is lost here is not lost from the background, so the user's log is not told.
    genes = usable_ids(as_text(table.iloc[:, gene]), source, ImportLog())
    genes = matcher.matched(genes, source, ImportLog())
    lengths = pd.Series(read_numbers(table.iloc[:, headed[:1]])[:, 0], genes)
    return lengths[(lengths.index != "") & (lengths > 0)].groupby(level=0).median()
