"""Reading a gene table: NCBI's gene_info, or any table with a column for each kind of id."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from enrichbench.base.errors import EnrichbenchError
from enrichbench.io.gene_ids.ids import NO_ID, gene_id, unversioned
from enrichbench.io.gene_ids.table import ENSEMBL, ENTREZ, LOCUS, SYMBOL, GeneTable, IdColumn
from enrichbench.io.tables import (
    InputFile,
    header_of,
    heading,
    open_file,
    read_cells,
    read_table,
    source_of,
)

ALIAS_HEADINGS = (
    *("alias", "aliases", "aliassymbol", "aliassymbols", "synonym", "synonyms", "genesynonym"),
    *("prevsymbol", "previoussymbols"),
)
_BETWEEN_IDS = "///|[|;,]"
_GENE_INFO_START = re.compile(r"#tax_id\t|#Format: tax_id|\d+\t\d+(\t[^\t]*){12}")
# The columns of gene_info that are read.
_TAXON, _GENE_ID, _SYMBOL, _LOCUS_TAG, _SYNONYMS, _LINKS = range(6)
# The databases whose ids Ensembl uses, and the yeast's own.
_STABLE_ID = r"(?i)\b(?:Ensembl|FlyBase|WormBase|SGD):(\w+)"


def read_gene_table(given: Path | pd.DataFrame) -> GeneTable:
    """The gene table in a file or a user's DataFrame."""
    if isinstance(given, pd.DataFrame):
        table = read_table(given, name="the gene table")
        return _of_columns(table, list(table.columns))
    file = open_file(given)
    if _GENE_INFO_START.match(next(file.lines(), "")):
        return _of_gene_info(file)
    # The marks are those of the notes in GEO's tables of platforms. A header stays as one more row,
    # whose names match no gene, so a table need not have one.
    cells = read_cells(file, comments=("!", "^", "#"))
    return _of_columns(cells, header_of(cells))


def _of_columns(cells: pd.DataFrame, names: Sequence[str]) -> GeneTable:
    if cells.shape[1] < 2:
        raise EnrichbenchError(
            f"{source_of(cells)}: it has only one column, and a gene table needs one for each "
            "kind of id"
        )
    columns, aliases = {}, []
    for i, (_, column) in enumerate(cells.items()):
        if i < len(names) and heading(names[i]) in ALIAS_HEADINGS:
            aliases.append(column)
        else:
            columns[f"column {i + 1}"] = _id_column(column)
    alias_column = _id_column(map("|".join, zip(*aliases, strict=True))) if aliases else None
    return GeneTable(source_of(cells), columns, alias_column, row_per_gene=False)


def _id_column(cells: Iterable[str]) -> IdColumn:
    """The ids in a column's cells, cleaned as those of any other file are."""
    texts = pc.utf8_normalize(pa.array(list(cells), pa.string()), "NFKC")
    # A spreadsheet that shows 7157 as 7,157 does so throughout the column.
    if not pc.any(pc.match_substring_regex(texts, r"\d{4}")).as_py():
        is_grouped = pc.match_substring_regex(texts, r"^\d{1,3}([,. ]\d{3})+$")
        texts = pc.if_else(is_grouped, pc.replace_substring_regex(texts, r"\D", ""), texts)
    lists = pc.split_pattern_regex(texts, _BETWEEN_IDS)
    coded = lists.flatten().dictionary_encode()
    ids = [unversioned(gene_id(written)) for written in coded.dictionary.to_pylist()]
    codes = coded.indices.to_numpy()
    kept = np.array([gene not in NO_ID for gene in ids], dtype=bool)[codes]
    rows = lists.value_parent_indices().to_numpy()
    return IdColumn(pa.array(ids, pa.string()).take(codes[kept]), rows[kept])


def _of_gene_info(file: InputFile) -> GeneTable:
    # Descriptions hold lone quotes, and nothing is quoted.
    cells = read_cells(file, separator="\t", quoted=False, titles=False)
    cells = cells[cells[_TAXON].str.isdigit()]
    if cells.empty or cells.shape[1] <= _LINKS:
        raise EnrichbenchError(f"{file.source}: the gene table lists no gene")
    # The human file also lists Neanderthal genes, under the same symbols.
    cells = cells[cells[_TAXON] == cells[_TAXON].mode()[0]]
    columns = {
        ENTREZ: cells[_GENE_ID],
        SYMBOL: cells[_SYMBOL],
        ENSEMBL: cells[_LINKS].str.findall(_STABLE_ID).str.join("|"),
        LOCUS: cells[_LOCUS_TAG].map(_spellings_of_tag),
    }
    synonyms = cells[_SYNONYMS].where(cells[_SYNONYMS] != "-", "")
    return GeneTable(
        file.source,
        {name: IdColumn.of_cells(column.to_numpy()) for name, column in columns.items()},
        IdColumn.of_cells(synonyms.to_numpy()),
    )


def _spellings_of_tag(tag: str) -> str:
    """A locus tag, and how researchers write it: Dmel_CG3481 as CG3481, AT1G01010 as At1g01010."""
    if tag == "-":
        return ""
    usual = tag.capitalize() if re.match(r"AT.G\d", tag) else re.sub("^(Dmel|CELE)_", "", tag)
    return tag if usual == tag else f"{tag}|{usual}"
