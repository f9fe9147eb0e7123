"""The one table of gene ids, and the one way to translate ids with it.

The tables that the package carries, NCBI's gene_info and a user's own table all become a
`GeneTable`. This module reads no file, so methods may depend on it.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from enrichbench.model import Bools, Ids, Ints

ENTREZ, SYMBOL, ENSEMBL = "entrez", "symbol", "ensembl"
"""The columns of a carried table, and of one that was read from gene_info."""
LOCUS = "locus"
"""A further column of gene_info: the tags by which KEGG knows the genes of many species."""

# What stands in place of a row for an id that means no gene, or more than one.
UNKNOWN, AMBIGUOUS = -1, -2

GeneIds = Sequence[str] | Ids


class IdColumn(NamedTuple):
    """The ids of one kind, each with the number of its row. A row may have any number of them."""

    ids: pa.Array
    rows: Ints

    @classmethod
    def of_cells(cls, cells: pa.Array | GeneIds) -> "IdColumn":
        """From a cell for each row, in which `|` separates several ids."""
        lists = pc.split_pattern(cells if isinstance(cells, pa.Array) else _array(cells), "|")
        ids, rows = lists.flatten(), lists.value_parent_indices().to_numpy()
        filled = pc.not_equal(ids, "")
        return cls(ids.filter(filled), rows[np.asarray(filled)])

    def distinct(self) -> list[str]:
        return self.ids.unique().to_pylist()

    def rows_of(self, genes: pa.Array) -> Ints:
        """The one row of each gene, or UNKNOWN or AMBIGUOUS."""
        coded = genes.dictionary_encode()
        # Arrow hashes the second array, so that is the genes and not the longer column.
        places = pc.index_in(self.ids, coded.dictionary).fill_null(-1).to_numpy()
        found = places >= 0
        places, rows = places[found], self.rows[found]
        row = np.full(len(coded.dictionary), UNKNOWN)
        row[places] = rows
        row[places[row[places] != rows]] = AMBIGUOUS
        return row[coded.indices.to_numpy()]

    def first_ids(self, rows: Ints) -> Ids:
        """The first id in each of these rows, or '' if it has none or is no row."""
        first = np.full(max(self.rows.max(initial=0), rows.max(initial=0)) + 1, -1)
        first[self.rows[::-1]] = np.arange(len(self.rows))[::-1]
        places = np.where(rows >= 0, first[np.maximum(rows, 0)], -1)
        ids = self.ids.take(pa.array(places, mask=places < 0))
        return ids.fill_null("").to_numpy(zero_copy_only=False)


class Translation(NamedTuple):
    """Each gene's new id, or '' if it has none; and whether that is because it has several."""

    ids: Ids
    ambiguous: Bools


@dataclass(frozen=True, eq=False)
class GeneTable:
    """Genes' ids of several kinds: a column for each kind, and aliases.

    If `row_per_gene`, each gene has one row, and the ids in a cell all name that gene. A user's
    table promises no such thing: a gene may have many rows, and a probe's cell may list many genes.
    `source` is what messages call the table.
    """

    source: str
    columns: Mapping[str, IdColumn]
    aliases: IdColumn | None = None
    row_per_gene: bool = True

    def rows_of(self, genes: GeneIds, column: str) -> Ints:
        """The one row of each gene, or UNKNOWN or AMBIGUOUS.

        An alias counts only where it is no gene's own id.
        """
        asked = _array(genes)
        rows = self._rows_as_written(asked, column)
        # R turns the hyphens of names into dots.
        dotted = (rows < 0) & np.asarray(pc.match_substring(asked, "."))
        if dotted.any():
            hyphenated = pc.replace_substring(asked.filter(dotted), ".", "-")
            rows[dotted] = self._rows_as_written(hyphenated, column)
        return rows

    def _rows_as_written(self, genes: pa.Array, column: str) -> Ints:
        rows = self.columns[column].rows_of(genes)
        missing = rows == UNKNOWN
        if self.aliases and column != ENTREZ and missing.any():
            rows[missing] = self.aliases.rows_of(genes.filter(missing))
        return rows

    def all_ids(self) -> set[str]:
        """The ids of every column, aliases aside."""
        return {gene for column in self.columns.values() for gene in column.distinct()}

    def count_known(self, genes: GeneIds, column: str) -> int:
        """How many of the genes are in a column, aliases aside."""
        return int(np.sum(self.columns[column].rows_of(_array(genes)) != UNKNOWN))

    def column_of(self, genes: GeneIds) -> str | None:
        """The column that has most of these ids, if any has one."""
        counts = {column: self.count_known(genes, column) for column in self.columns}
        return max(counts, key=counts.__getitem__) if any(counts.values()) else None

    def translate(self, genes: GeneIds, start: str, end: str, present: GeneIds = ()) -> Translation:
        """Turn ids of the column `start` into those of the column `end`.

        `present` are the ids of the file that the result has to match. Where it has a gene only
        under an old symbol or a second Ensembl id, that is the id which the gene gets.
        """
        if not self.row_per_gene:
            return self._with_row_per_id(start, end).translate(genes, start, end)
        rows = self.rows_of(genes, start)
        ids = self.columns[end].first_ids(rows)
        if len(present):
            wanted = (rows >= 0) & ~np.asarray(pc.is_in(_array(ids), _array(present)))
            present_rows = self.rows_of(present, end)
            known = np.flatnonzero(present_rows >= 0)[::-1]
            spellings = IdColumn(_array(present).take(known), present_rows[known])
            others = spellings.first_ids(rows[wanted])
            ids[wanted] = np.where(others == "", ids[wanted], others)
        return Translation(ids, rows == AMBIGUOUS)

    def as_dict(self, start: str, end: str, with_aliases: bool = False) -> dict[str, str]:
        """The translation of every id of the column `start` that has one."""
        genes = self.columns[start].distinct()
        if with_aliases and self.aliases:
            genes += self.aliases.distinct()
        pairs = zip(genes, self.translate(genes, start, end).ids, strict=True)
        return {gene: translated for gene, translated in pairs if translated}

    def _with_row_per_id(self, start: str, end: str) -> "GeneTable":
        """The table in which each distinct id of the column `end` is a gene."""
        coded = self.columns[end].ids.dictionary_encode()
        genes = pd.DataFrame({"row": self.columns[end].rows, "gene": coded.indices.to_numpy()})

        def regrouped(column: IdColumn) -> IdColumn:
            entries = pd.DataFrame({"row": column.rows, "entry": np.arange(len(column.rows))})
            pairs = entries.merge(genes)
            return IdColumn(column.ids.take(pairs["entry"].to_numpy()), pairs["gene"].to_numpy())

        aliases = None
        if self.aliases:
            # A gene whose row has no id in `end` must not be taken for another gene's alias.
            free = ~np.asarray(pc.is_in(self.aliases.ids, self.columns[start].ids))
            aliases = regrouped(IdColumn(self.aliases.ids.filter(free), self.aliases.rows[free]))
        ends = IdColumn(coded.dictionary, np.arange(len(coded.dictionary)))
        return GeneTable(self.source, {start: regrouped(self.columns[start]), end: ends}, aliases)


def _array(genes: GeneIds) -> pa.Array:
    return pa.array(genes, pa.string())
