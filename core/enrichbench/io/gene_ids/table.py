"""Tables that give each gene's ids of several kinds: NCBI's gene_info, or a column a kind."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path
from statistics import mode

from enrichbench.base.errors import EnrichbenchError
from enrichbench.io.gene_ids.ids import NO_ID, gene_id, without_versions
from enrichbench.io.import_log import ImportLog
from enrichbench.io.text import Lines, Table, open_lines
from enrichbench.io.text.rows import heading, split

Column = list[tuple[str, ...]]
ENTREZ, SYMBOL, ENSEMBL = range(3)
"""The columns of a table that was read from gene_info."""
ALIAS_HEADINGS = ("alias", "aliases", "synonym", "synonyms", "aliassymbol", "prevsymbol")
_SEVERAL = re.compile(r"\s*(?:///|[|;,])\s*")
_ENSEMBL_LINK = re.compile(r"Ensembl:(\w+)")
_GENE_INFO = re.compile(r"#tax_id\t|#Format: tax_id|\d+\t\d+(\t[^\t]*){12}")


@dataclass(frozen=True, eq=False)
class GeneTable:
    """Each gene's ids of every kind: symbols, aliases, Entrez and Ensembl ids."""

    columns: list[Column]
    aliases: Column

    def column_of(self, genes: Collection[str]) -> int | None:
        """The column that has most of these ids."""
        wanted = set(genes)
        found = [len(wanted.intersection(self.ids(i))) for i in range(len(self.columns))]
        return found.index(max(found)) if any(found) else None

    def ids(self, column: int) -> set[str]:
        return {gene for cell in self.columns[column] for gene in cell}

    def mapping(self, start: int, end: int) -> dict[str, set[str]]:
        """Every id that each id may mean. An alias counts only where it is no gene's own name."""
        own = _pairs(self.columns[start], self.columns[end])
        return _pairs(self.aliases, self.columns[end]) | own if self.aliases else own


def _pairs(starts: Column, ends: Column) -> dict[str, set[str]]:
    meanings: dict[str, set[str]] = {}
    for names, targets in zip(starts, ends, strict=True):
        for name in names:
            meanings.setdefault(name, set()).update(targets)
    return meanings


def read_gene_table(path: Path) -> GeneTable:
    lines = open_lines(path)
    if _GENE_INFO.match(next(iter(lines), "")):
        return _gene_info(lines)
    # A header is one more row, whose names match no gene, so a table need not have one.
    table = Table.of(
        Lines.of(lines.source, (x for x in lines if not x.startswith(("!", "^", "#"))))
    )
    rows = [row.cells for row in table.rows()]
    names = table.names(table.head[0])
    columns, aliases = [], []
    for i, name in enumerate(names):
        column = [_ids(cells[i]) if i < len(cells) else () for cells in rows]
        if heading(name) in ALIAS_HEADINGS:
            aliases = column
        else:
            columns.append(column)
    return GeneTable(columns, aliases)


def _ids(cell: str) -> tuple[str, ...]:
    genes = [gene_id(gene) for gene in _SEVERAL.split(cell) if gene not in NO_ID]
    return tuple(without_versions(genes, "", ImportLog()) if cell[:3] == "ENS" else genes)


def _gene_info(lines: Lines) -> GeneTable:
    # Descriptions hold lone quotes, and nothing is quoted.
    unquoted = (line.replace('"', "") for line in lines if not line.startswith("#"))
    rows = [row.cells[:6] for row in split(lines.source, unquoted, "\t") if len(row.cells) >= 6]
    if not rows:
        raise EnrichbenchError(f"{lines.source}: the gene table lists no gene")
    # The human file also lists Neanderthal genes, under the same symbols.
    species = mode(row[0] for row in rows)
    rows = [row for row in rows if row[0] == species]
    return GeneTable(
        [
            [(row[1],) for row in rows],
            [(row[2],) for row in rows],
            [tuple(_ENSEMBL_LINK.findall(row[5])) for row in rows],
        ],
        [tuple(name for name in row[4].split("|") if name != "-") for row in rows],
    )
