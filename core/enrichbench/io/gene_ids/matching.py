"""Bringing one file's gene ids to those of another."""

import re
from collections.abc import Callable, Set
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

import numpy as np

from enrichbench.base.errors import EnrichbenchError, listing
from enrichbench.io.gene_ids.columns import KnownGenes
from enrichbench.io.gene_ids.kinds import kind_name, kind_of, kind_of_id, organism_by_looks
from enrichbench.io.gene_ids.near_misses import renamed_sets
from enrichbench.io.gene_ids.organisms import Organism
from enrichbench.io.gene_ids.species import (
    HUMAN,
    PARTIAL_SPECIES,
    SPECIES,
    Naming,
    naming_of,
    symbols_of,
    table_file,
)
from enrichbench.io.gene_ids.spelling import respell
from enrichbench.io.gene_ids.table import ENTREZ, LOCUS, SYMBOL, GeneTable, Translation
from enrichbench.io.gene_ids.table_reader import read_gene_table
from enrichbench.io.import_log import ImportLog
from enrichbench.model import GeneSets, Ids, as_ids

# Files that share this much of the smaller one's ids need no table, whatever kinds they mix.
SHARED_WITHOUT_TABLE = 0.2
# What the keys of the facts about mappings start with, in a log.
MAPPING_FACT = "id mapping"
# Single-cell tools tell two genes of one symbol apart by adding their Ensembl ids.
_APPENDED_ID = re.compile(r"_ENS[A-Z]*G\d+$")
_TRANSCRIPT = re.compile(r"ENS[A-Z]*T\d|[NX][MR]_\d|FBtr\d")


@dataclass(eq=False)
class Matcher:
    """Translates the ids of other files into those of `genes`, which come from `source`.

    The tables are tried in turn: the user's `gene_table`, NCBI's `fetched_table`, and those that
    the package carries. The last go from one species to another only if `orthologues` is true. Ids
    that need no table are matched in spite of small differences in spelling. `organism` is the
    data's, if it is known.

    Afterwards, `used` is the file of the last table that served, and `used_gene_table` says whether
    the user's did.
    """

    genes: Ids
    source: str
    gene_table: GeneTable | Path | None = None
    orthologues: bool = False
    fetched_table: Path | None = None
    organism: Organism | None = None
    used: Path | None = field(default=None, init=False)
    used_gene_table: bool = field(default=False, init=False)

    @cached_property
    def _known(self) -> set[str]:
        return set(self.genes)

    @cached_property
    def _kind(self) -> str:
        return kind_of(self.genes[:: 1 + len(self.genes) // 5000])

    @cached_property
    def _naming(self) -> Naming | None:
        return naming_of(self.genes, self._species) or self._naming_in_other_case

    @cached_property
    def _naming_in_other_case(self) -> Naming | None:
        """The naming of symbols such as aldoa, which only the user can say are human or mouse."""
        if self._species not in SPECIES or naming_of(self.genes):
            return None
        recase = str.upper if self._species == HUMAN else str.capitalize
        naming = naming_of([recase(gene) for gene in self.genes])
        return naming if naming and naming.species == self._species else None

    @property
    def _species(self) -> str | None:
        return self.organism.common if self.organism else None

    @property
    def _has_whole_table(self) -> bool:
        """Whether a carried table has nearly all the genes, as far as the species is known."""
        return self._species in (None, *SPECIES)

    @cached_property
    def _own_table(self) -> GeneTable | None:
        table = self.gene_table
        return read_gene_table(table) if isinstance(table, Path) else table

    @cached_property
    def _fetched_table(self) -> GeneTable | None:
        return read_gene_table(self.fetched_table) if self.fetched_table else None

    @cached_property
    def known_genes(self) -> KnownGenes:
        """The genes that a file's column of ids can be expected to have."""
        if table := self._own_table:
            return KnownGenes(table.all_ids, from_gene_table=True)
        return KnownGenes(lambda: self.genes)

    def renamer(self, source: str) -> Callable[[Ids, ImportLog], Ids]:
        """`matched` for the rows of one file."""
        return lambda genes, log: self.matched(genes, source, log)

    def matched(self, genes: Ids, source: str, log: ImportLog) -> Ids:
        """The new id of each row of data, or '' for a row that is dropped and logged as such."""
        ids, ambiguous = self._match(genes, source, log, are_members=False)
        lost = (genes != "") & (ids == "")
        log.drop(source, genes[lost & ~ambiguous], "not mapped by the gene table")
        log.drop(source, genes[lost & ambiguous], "mapped to several ids")
        return ids

    def matched_nodes(self, genes: Ids, source: str, log: ImportLog) -> Ids:
        """The same for the genes of a graph, whose losses are not losses of the background."""
        return self._match(genes, source, log, are_members=False).ids

    def matched_sets(self, sets: GeneSets, source: str, log: ImportLog) -> GeneSets:
        """The sets with their members under the new ids."""
        matched = self._match(sets.genes, source, log, are_members=True)
        return renamed_sets(sets, matched, self.genes, (source, self.source), log)

    def single(self, gene: str) -> str:
        """One gene's new id, or the gene as it is if that cannot be told."""
        if not gene or gene in self._known:
            return gene
        table = self._own_table or self._fetched_table
        if table and (start := table.column_of([gene])):
            end = table.column_of(self.genes) or start
            return table.translate([gene], start, end, self.genes).ids[0] or gene
        if self._naming:
            own = self._naming._replace(column=kind_of_id(gene))
            return own.translate([gene], self._naming)[0] or gene
        return gene

    def symbols(self, genes: Ids) -> Ids:
        """The symbol of each of these, which are among `genes`, or else its id."""
        table = None if self._has_whole_table else self._fetched_table
        if table and (column := table.column_of(genes)) not in (None, SYMBOL):
            symbols = table.translate(genes, str(column), SYMBOL).ids
            return np.where(symbols == "", symbols_of(genes, self._species), symbols)
        symbols = symbols_of(genes, self._species)
        return as_ids(_APPENDED_ID.sub("", x) if "_ENS" in x else x for x in symbols)

    def _match(self, genes: Ids, source: str, log: ImportLog, are_members: bool) -> Translation:
        if not (genes != "").any():
            raise EnrichbenchError(f"{source}: no usable gene is left")
        translated = self._by_table(genes, source, log)
        if translated and not are_members:
            return translated
        ids = translated.ids if translated else genes
        respelt = respell(ids, self._known, (source, self.source), log, are_members)
        if not translated and self._known.isdisjoint(respelt.ids):
            raise self._mismatch(genes[genes != ""], source)
        return respelt

    def _by_table(self, genes: Ids, source: str, log: ImportLog) -> Translation | None:
        """The genes as the first table that fits translates them, or None if none is needed."""
        given = genes[genes != ""]
        shared = len(self._known.intersection(given))
        few_shared = shared < SHARED_WITHOUT_TABLE * min(len(given), len(self.genes))
        if table := self._own_table:
            if few_shared:
                _require_same_case(given, table.all_ids(), source, table.source)
            translated = self._by_own_table(genes, table)
            if translated and self._count_known(translated) > shared:
                self.used_gene_table = True
                self.used = self.gene_table if isinstance(self.gene_table, Path) else None
                return self._reported(genes, translated, table, source, log)
        start, end = (naming_of(given, self._species), self._naming) if few_shared else (None, None)
        two_species = start and end and start.species != end.species
        if start and (translated := self._to_locus_tags(genes, start, source, log)):
            return translated
        if start and end and two_species and self.orthologues:
            return self._by_carried_table(genes, start, end, source, log)
        if not self._has_whole_table and (table := self._fetched_table):
            # Here the looks of ids mislead: a gene without a name has its locus tag for a symbol.
            translated = self._directly(genes, table)
            if translated and self._count_known(translated) > shared:
                self.used = self.fetched_table
                return self._reported(genes, translated, table, source, log)
        if not (few_shared and self._naming_in_other_case):
            _require_same_case(given, self._known, source, self.source)
        if two_species:
            raise EnrichbenchError(
                f"two species: {source} has {start}, and {self.source} {end}. To match them "
                "through orthologues, name the data's species with --organism"
            )
        table = self._fetched_table if few_shared and self._is_other_kind(given) else None
        if table and (translated := self._directly(genes, table)):
            _require_same_case(given, table.all_ids(), source, table.source)
            self.used = self.fetched_table
            return self._reported(genes, translated, table, source, log)
        if start and end and start != end:
            return self._by_carried_table(genes, start, end, source, log)
        return None

    def _to_locus_tags(
        self, genes: Ids, start: Naming, source: str, log: ImportLog
    ) -> Translation | None:
        """Orthologues for data in tags such as CG6741, which only NCBI's table has."""
        species = self._species
        if species not in PARTIAL_SPECIES or start.species == species or not self.orthologues:
            return None
        table = self._fetched_table
        if table is None or table.column_of(self.genes) != LOCUS:
            return None
        orthologues = start.translate(genes, Naming(species, ENTREZ))
        translated = table.translate(orthologues, ENTREZ, LOCUS, self.genes)
        counts = f"{np.sum(translated.ids != ''):,} of {np.sum(genes != ''):,} {start}"
        what = f"{counts} were mapped to {species} locus tags"
        self._report(source, what, "enrichbench's closest orthologues", log)
        return translated

    def _is_other_kind(self, genes: Ids) -> bool:
        return kind_of(genes[:: 1 + len(genes) // 1000]) != self._kind

    def _count_known(self, translated: Translation) -> int:
        return len(self._known.intersection(translated.ids))

    def _directly(self, genes: Ids, table: GeneTable) -> Translation | None:
        """The translation by a table that has both files' ids, in two different columns."""
        start, end = table.column_of(genes), table.column_of(self.genes)
        if start is None or end is None or start == end:
            return None
        return table.translate(genes, start, end, self.genes)

    def _by_own_table(self, genes: Ids, table: GeneTable) -> Translation | None:
        """The best translation that starts with the user's table.

        That table may lead only halfway, as from rat ids to human symbols for sets of human Entrez
        ids. A carried table then goes the rest of the way.
        """
        best, start = self._directly(genes, table), table.column_of(genes)
        if start is None or self._naming is None:
            return best
        # The direct way may be a false one, through scores of which a few are Entrez ids too.
        to_beat = 2 * self._count_known(best) if best else 0
        for name, column in table.columns.items():
            halfway = naming_of(column.distinct()) if name != start else None
            if halfway and halfway.species == self._naming.species:
                ids, ambiguous = table.translate(genes, start, name)
                whole = Translation(halfway.translate(ids, self._naming, self.genes), ambiguous)
                if (count := self._count_known(whole)) > to_beat:
                    best, to_beat = whole, count
        return best

    def _by_carried_table(
        self, genes: Ids, start: Naming, end: Naming, source: str, log: ImportLog
    ) -> Translation:
        ids = start.translate(genes, end, self.genes)
        species = start.species if end.species == HUMAN else end.species
        self.used = table_file(species)
        counts = f"{np.sum(ids != ''):,} of {np.sum(genes != ''):,} {start}"
        if start.species == end.species:
            table = "gene table"
        elif species in PARTIAL_SPECIES:
            table = "closest orthologues"
        else:
            table = "one-to-one orthologues"
        self._report(source, f"{counts} were mapped to {end}", f"enrichbench's {table}", log)
        if start.species == end.species and species in PARTIAL_SPECIES:
            text = f"that table has only the {species} genes that resemble a human one"
            log.notice(source, f"{text}; {self._fetch_command} gets them all")
        return Translation(ids, np.zeros(len(ids), dtype=bool))

    def _reported(
        self, genes: Ids, translated: Translation, table: GeneTable, source: str, log: ImportLog
    ) -> Translation:
        mapped, given = set(genes[translated.ids != ""]), set(genes[genes != ""])
        counts = f"{len(mapped):,} of {len(given):,} gene ids"
        what = f"{counts} were mapped to {kind_name(self._kind, organism_by_looks(self.genes))}"
        name = "NCBI's table of genes" if table is not self._own_table else Path(table.source).name
        self._report(source, what, name, log)
        return translated

    def _report(self, source: str, what: str, table: str, log: ImportLog) -> None:
        """Tell the user of a mapping, and record it for the paragraph of methods."""
        log.notice(source, f"to match {self.source}, {what} by {table}")
        log.facts[f"{MAPPING_FACT}, {Path(source).name}"] = f"{what} by {table}"

    @property
    def _fetch_command(self) -> str:
        of_species = "" if self._species in (None, HUMAN) else f" --organism {self._species}"
        return f"`enrichbench fetch genes{of_species}`"

    def _mismatch(self, genes: Ids, source: str) -> EnrichbenchError:
        """The error for two files that nothing could match."""
        examples = (
            f"{source} has ids such as {listing(genes[:3])}, "
            f"and {self.source} such as {listing(self.genes[:3])}"
        )
        if table := self._own_table:
            lacking = self.source if table.column_of(genes) else source
            return EnrichbenchError(
                f"{table.source}: it has none of the ids of {lacking} ({examples}). Give a table "
                "of that species and kind of id with --gene-table"
            )
        of_sets = naming_of(genes)
        if of_sets and self._species not in (None, *SPECIES, *PARTIAL_SPECIES):
            return EnrichbenchError(
                f"two species: {source} has {of_sets}, and enrichbench has no orthologues of them "
                f"in {self._species}. Use its own sets, as with --organism {self._species} --sets "
                "go-bp, or give a table of orthologues with --gene-table"
            )
        of_transcripts = any(_TRANSCRIPT.match(x[len(x) // 2]) for x in (genes, self.genes))
        if of_transcripts:
            cause = "Those of transcripts must first be summed to genes, as by tximport"
        else:
            cause = (
                "One may be of another species (see --organism), or the wrong column (see "
                "--id-column and --set-columns)"
            )
        remedy = "To map probes, isoforms or other ids, give a table with --gene-table"
        if self._is_other_kind(genes):
            if not of_transcripts:
                remedy += f". For symbols, Entrez and Ensembl ids, {self._fetch_command} gets one"
            return EnrichbenchError(f"two kinds of gene id: {examples}. {cause}. {remedy}")
        return EnrichbenchError(f"no gene in common: {examples}. {cause}. {remedy}")


def _require_same_case(genes: Ids, known: Set[str], source: str, other_source: str) -> None:
    """Refuse symbols of which more match in another letter case than match exactly."""
    unshared = [gene for gene in genes if gene not in known and not gene.isdigit()]
    folded = {gene.lower(): gene for gene in known} if unshared else {}
    alike = [gene for gene in unshared if gene.lower() in folded]
    if alike and len(alike) > sum(gene in known for gene in genes):
        raise EnrichbenchError(
            f"{source}: its symbols differ in letter case from those of {other_source} "
            f"({alike[0]} and {folded[alike[0].lower()]}), which suggests another species. "
            "Use sets of the same species, or give a table of orthologues with --gene-table; for "
            "common animals, it is enough to name the data's species with --organism"
        )
