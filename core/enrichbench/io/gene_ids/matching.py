"""Bringing other files' gene ids to the kind that the sets use."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from itertools import filterfalse
from pathlib import Path

import numpy as np

from enrichbench.base.errors import EnrichbenchError, counted, listing
from enrichbench.datasets import named
from enrichbench.io import bundle
from enrichbench.io.gene_ids.ids import kind_of
from enrichbench.io.gene_ids.spelling import respelt
from enrichbench.io.gene_ids.table import GeneTable, read_gene_table
from enrichbench.io.import_log import ImportLog
from enrichbench.model import Ids
from enrichbench.model.arrays import as_ids

# Files of different kinds of id that share this much of the smaller one are mixed, not unmapped.
MIXED_SHARE = 0.2
_TRANSCRIPT = re.compile(r"ENS[A-Z]*T\d|[NX][MR]_\d|FBtr\d")


@dataclass(eq=False)
class Matcher:
    """Translates ids into those of `genes`. `used` is the gene table, once needed.

    Without a table of the user's, the package's serves for human and mouse. It goes from one
    species to the other only if `orthologues`.
    """

    genes: Ids
    source: str
    gene_table: Path | None = None
    organism: str | None = None
    orthologues: bool = False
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

    def renamer(self, source: str) -> Callable[[Ids, ImportLog], Ids]:
        return lambda genes, log: self.matched(genes, source, log)

    def single(self, gene: str) -> str:
        """One gene as the sets would write it, or as it is if that cannot be told."""
        if not gene or gene in self._known:
            return gene
        if self._table and (start := self._table.column_of([gene])) is not None:
            end = self._table.column_of(self.genes)
            found = self._table.mapping(start, start if end is None else end)[gene]
            return next(iter(found)) if len(found) == 1 else gene
        if naming := bundle.naming_of(self.genes):
            (human,) = naming._replace(column=bundle.COLUMNS[kind_of([gene])]).to_human([gene])
            return bundle.own_ids(naming).get(human, gene)
        return gene

    def matched(self, genes: Ids, source: str, log: ImportLog) -> Ids:
        """Each id as the sets would write it, or '' if there is no one such id."""
        given = [gene for gene in genes if gene]
        if not given:
            raise EnrichbenchError(f"{source}: no usable gene is left")
        shared = len(self._known.intersection(given))
        differ = kind_of(given[:: 1 + len(given) // 1000]) != self._kind
        few = shared < MIXED_SHARE * min(len(given), len(self.genes))
        namings = (bundle.naming_of(x) if few else None for x in (given, self.genes))
        start, end = (None, None) if self.gene_table else namings
        crossing = start and end and start.species != end.species
        if start and end and crossing and self.orthologues:
            return self._bundled(genes, start, end, source, log)
        self._require_same_case(given, self._known, source, self.source)
        if start and end and crossing:
            raise EnrichbenchError(
                f"two species: {source} has {start}, and {self.source} {end}. To match them "
                "through orthologues, name the data's species with --organism"
            )
        if few and (differ or self.gene_table) and self._table:
            return self._mapped(genes, self._table, source, log)
        if start and end and start != end:
            return self._bundled(genes, start, end, source, log)
        if few and differ:
            raise EnrichbenchError(
                f"two kinds of gene id: {self._examples(given, source)}. {self._cause(given)}; "
                "for human and mouse, `enrichbench fetch genes` gets one"
            )
        genes = respelt(genes, self._known, (source, self.source), log)
        if self._known.isdisjoint(genes):
            raise EnrichbenchError(
                f"no gene in common: {self._examples(given, source)}. {self._cause(given)}"
            )
        return genes

    def _bundled(
        self, genes: Ids, start: bundle.Naming, end: bundle.Naming, source: str, log: ImportLog
    ) -> Ids:
        usual, human = bundle.own_ids(end), start.to_human(genes)
        # An old symbol among `genes` is still the way to that gene, unless the new one is there.
        present = dict(zip(end.to_human(self.genes), self.genes, strict=True))
        present |= {key: usual[key] for key in present if usual.get(key) in self._known}
        mapped = as_ids(key and present.get(key, usual.get(key, "")) for key in human)
        self.used = (
            bundle.FOLDER / f"{start.species if end.species == 'human' else 'mouse'}-genes.tsv.gz"
        )
        how = "orthologues" if start.species != end.species else "gene table"
        text = f"{np.sum(mapped != ''):,} of its {np.sum(genes != ''):,} {start} were mapped to"
        log.notice(source, f"{text} the {end} of {self.source}, by enrichbench's {how}")
        log.drop(source, genes[(genes != "") & (mapped == "")], "not mapped by the gene table")
        return mapped

    def _cause(self, given: list[str]) -> str:
        if any(_TRANSCRIPT.match(each[len(each) // 2]) for each in (given, self.genes)):
            cause = "Those of transcripts must first be summed to genes, as by tximport"
        else:
            cause = "One may be of another species, or the wrong column (see --id-column)"
        return f"{cause}. To map probes, isoforms or other ids, give a table with --gene-table"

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
                "Use sets of the same species; for human and mouse, name the data's species with "
                "--organism to match them through orthologues"
            )

    def _mapped(self, genes: Ids, table: GeneTable, source: str, log: ImportLog) -> Ids:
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
        log.notice(
            source,
            f"{len(single):,} of {counted(len(found), 'gene id')} were mapped to the "
            f"{self._kind} of {self.source} with {self.used}",
        )
        log.drop(source, [g for g in given if not found[g]], "not mapped by the gene table")
        log.drop(source, [g for g in given if len(found[g]) > 1], "mapped to several ids")
        return as_ids(single.get(gene, "") for gene in genes)
