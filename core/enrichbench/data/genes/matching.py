"""Bringing other files' gene ids to the kind that the sets use."""

from dataclasses import dataclass
from functools import cached_property
from itertools import filterfalse
from pathlib import Path

from enrichbench.base.errors import EnrichbenchError, counted, listing
from enrichbench.data import named
from enrichbench.data.account import Account
from enrichbench.data.genes.ids import kind_of
from enrichbench.data.genes.table import GeneTable, read_gene_table
from enrichbench.model import Ids
from enrichbench.model.arrays import as_ids

# Files of different kinds of id that share this much of the smaller one are mixed, not unmapped.
MIXED_SHARE = 0.2


@dataclass(eq=False)
class Matcher:
    """Translates ids into those of the sets' `genes`. `used` is the gene table, once needed."""

    genes: Ids
    source: str
    gene_table: Path | None = None
    organism: str | None = None
    used: Path | None = None

    @cached_property
    def _known(self) -> set[str]:
        return set(self.genes)

    @cached_property
    def _kind(self) -> str:
        return kind_of(self.genes)

    @cached_property
    def _table(self) -> GeneTable | None:
        self.used = self.gene_table or named.cached_gene_table(self.organism)
        return read_gene_table(self.used) if self.used else None

    def matched(self, genes: Ids, source: str, account: Account) -> Ids:
        """Each id as the sets would write it, or '' if there is no one such id."""
        given = [gene for gene in genes if gene]
        if not given:
            raise EnrichbenchError(f"{source}: no usable gene is left")
        shared = len(self._known.intersection(given))
        self._require_same_case(given, self._known, source, self.source)
        differ = kind_of(given[:: 1 + len(given) // 1000]) != self._kind
        few = shared < MIXED_SHARE * min(len(given), len(self.genes))
        if few and (differ or self.gene_table) and self._table:
            return self._mapped(genes, self._table, source, account)
        if few and differ:
            raise EnrichbenchError(
                f"two kinds of gene id: {self._examples(given, source)}. To map one to the other, "
                "give a table of ids with --gene-table, or run `enrichbench fetch genes`"
            )
        if not shared:
            raise EnrichbenchError(
                f"no gene in common: {self._examples(given, source)}. Check that both are of one "
                "species; to map probes or other ids, give a table of them with --gene-table"
            )
        return genes

    def _examples(self, genes: list[str], source: str) -> str:
        return (
            f"{source} has ids such as {listing(genes[:3])}, "
            f"and {self.source} such as {listing(self.genes[:3])}"
        )

    def _require_same_case(self, genes: list[str], known: set[str], *sources: object) -> None:
        unshared = list(filterfalse(known.__contains__, filterfalse(str.isdigit, genes)))
        folded = {gene.lower(): gene for gene in known} if unshared else {}
        alike = [gene for gene in unshared if gene.lower() in folded]
        if alike and len(alike) > sum(gene in known for gene in genes):
            raise EnrichbenchError(
                f"{sources[0]}: its symbols differ in letter case from those of {sources[1]} "
                f"({alike[0]} and {folded[alike[0].lower()]}), which suggests another species. "
                "Use sets of the same species, or convert the genes to their orthologues"
            )

    def _mapped(self, genes: Ids, table: GeneTable, source: str, account: Account) -> Ids:
        given = [gene for gene in genes if gene]
        for column in range(len(table.columns)):
            self._require_same_case(given, table.ids(column), source, self.used)
        start, end = table.column_of(given), table.column_of(self.genes)
        if start is None or end is None:
            raise EnrichbenchError(
                f"{self.used}: it has none of the ids of {source if start is None else self.source}"
                f" ({self._examples(given, source)}). Give a table of that species and kind of id "
                "with --gene-table"
            )
        if start == end:
            return genes
        meanings = table.mapping(start, end)
        found = {gene: meanings.get(gene, set()) for gene in given}
        single = {gene: next(iter(ids)) for gene, ids in found.items() if len(ids) == 1}
        account.notice(
            source,
            f"{len(single):,} of {counted(len(found), 'gene id')} were mapped to the sets' "
            f"{self._kind} with {self.used}",
        )
        account.drop(source, [g for g in given if not found[g]], "not mapped by the gene table")
        account.drop(source, [g for g in given if len(found[g]) > 1], "mapped to several ids")
        return as_ids(single.get(gene, "") for gene in genes)
