"""Bringing the data and the gene sets to one kind of gene id."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from enrichbench.base.errors import EnrichbenchError
from enrichbench.datasets.named import cached_gene_table
from enrichbench.io import bundle
from enrichbench.io.gene_ids.columns import KnownGenes
from enrichbench.io.gene_ids.ids import sorted_ids
from enrichbench.io.gene_ids.kinds import organism_by_looks
from enrichbench.io.gene_ids.matching import Matcher
from enrichbench.io.gene_ids.organisms import find_organism
from enrichbench.io.gene_ids.table_reader import read_gene_table
from enrichbench.io.import_log import ImportLog
from enrichbench.model import GeneSets, Ids
from enrichbench.workflows.analysis.collections import (
    OpenedCollection,
    SetCollection,
    Sizes,
    possible_genes,
    testable,
)


class MatchedSets(NamedTuple):
    """Each collection in the data's ids, by name: `whole`, and only its `testable` sets."""

    whole: dict[str, GeneSets]
    testable: dict[str, GeneSets]


class SetMatching:
    """The steps that join the data to the sets. They alternate, as each helps read the other.

    1. `known_genes` shows which column of the data has the ids.
    2. `read_sets` reads the collections, with the data's genes to show theirs.
    3. `renamed` applies the user's gene table, which brings the data to the sets' ids.
    4. `matched` brings the sets to the data's ids, so that no gene's statistics depend on which
       sets are tested. `to_data` can then do the same for a network.
    """

    to_data: Matcher

    def __init__(
        self,
        opened: Sequence[OpenedCollection],
        gene_table: Path | pd.DataFrame | None,
        organism: str | None,
        source: str,
        log: ImportLog,
    ) -> None:
        self._opened, self._organism, self._source, self._log = opened, organism, source, log
        self._table = None if gene_table is None else read_gene_table(gene_table)
        self._fetched = cached_gene_table(organism)
        self._collections: list[SetCollection] = []
        if self._table:
            self.known_genes = KnownGenes(self._table.all_ids, from_gene_table=True)
        else:
            self.known_genes = KnownGenes(lambda: possible_genes(opened))

    def read_sets(self, data_genes: KnownGenes) -> None:
        self._collections = [each.read(data_genes) for each in self._opened]
        first = self._collections[0]
        self._to_sets = Matcher(
            first.sets.genes, first.source, self._table, fetched_table=self._fetched
        )

    def renamed(self, genes: Ids, log: ImportLog) -> Ids:
        return self._to_sets.matched(genes, self._source, log) if self._table else genes

    def matched(self, backgrounds: Sequence[Ids], sizes: Sizes) -> MatchedSets:
        """The collections for data with these `backgrounds`, one for each contrast."""
        # Contrasts of one model share their array of genes.
        distinct = [pd.Index(x, dtype=object) for x in {id(x): x for x in backgrounds}.values()]
        genes, log = sorted_ids(gene for each in distinct for gene in each.tolist()), self._log
        species = find_organism(self._organism) if self._organism else organism_by_looks(genes)
        self.to_data = Matcher(
            genes,
            self._source,
            self._table,
            orthologues=bool(self._organism),
            fetched_table=cached_gene_table(species.code) if species else self._fetched,
            organism=species,
        )
        try:
            whole = {each.name: each.matched(self.to_data, log) for each in self._collections}
            tested = {
                each.name: testable(each.source, whole[each.name], distinct, sizes, log)
                for each in self._collections
            }
        except EnrichbenchError as error:
            if not self.known_genes.doubts:
                raise
            # The sets may fail to fit because the data's column of ids was only a guess.
            doubt = self.known_genes.doubts[-1]
            raise EnrichbenchError(f"{str(error).rstrip('.')}. {doubt}") from None
        return MatchedSets(whole, tested)

    def with_own(self, files: Mapping[str, Path]) -> dict[str, Path]:
        """The input files by role, with the collections and the gene table that was really used."""
        found = {**files, **{each.role: each.path for each in self._collections if each.path}}
        if self._table and not (self._to_sets.used_gene_table or self.to_data.used_gene_table):
            text = "not used, since it brings no further genes to the sets"
            self._log.notice(self._table.source, text)
            found.pop("gene table", None)
        if (used := self.to_data.used) and not used.is_relative_to(bundle.FOLDER):
            found["gene table"] = used
        return found
