"""Sets as a file gives them, and the checks that all formats share."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import compress, count

from enrichbench.base.errors import EnrichbenchError, listing
from enrichbench.data.account import Account
from enrichbench.data.genes.columns import NO_CLUES, Clues
from enrichbench.data.genes.ids import NO_ID, gene_id, is_date, unversioned, without_versions
from enrichbench.data.text.unpack import beyond_limit
from enrichbench.model import GeneSets, Ids
from enrichbench.model.arrays import as_ids

MAX_SETS = 1_000_000
MAX_MEMBERS = 50_000_000
_NO_TITLE = re.compile(r"\s*>?\s*(https?://|www\.|na$)", re.IGNORECASE)
_WEIGHT = re.compile(r",-?\d+\.\d+$")


@dataclass
class Members:
    source: str
    # As numbers, so that a gene's id is cleaned once however many sets have it.
    genes: dict[str, list[int]] = field(default_factory=dict)
    titles: dict[str, str] = field(default_factory=dict)
    # In the order of each set's genes, for the sets that have any.
    weights: dict[str, list[float]] = field(default_factory=dict)
    _places: dict[str, object] = field(default_factory=dict)
    _numbers: dict[str, int] = field(default_factory=lambda: defaultdict(count().__next__))
    _size: int = 0

    def add(self, name: str, title: str, genes: Iterable[str], unit: str, place: object) -> None:
        """Add the set found at, say, line (`unit`) 5 (`place`)."""
        if not name:
            raise EnrichbenchError(f"{self.source}: {unit} {place} has no set name")
        if name in self.genes:
            raise EnrichbenchError(
                f"{self.source}: set name {name} is on {unit}s {self._places[name]} and {place}; "
                "give each set its own name"
            )
        self.genes[name] = list(map(self._numbers.__getitem__, filter(None, genes)))
        self.titles[name], self._places[name] = "" if _NO_TITLE.match(title) else title, place
        self._size += len(self.genes[name])
        if len(self.genes) > MAX_SETS or self._size > MAX_MEMBERS:
            raise beyond_limit(self.source, f"{MAX_SETS:,} sets or {MAX_MEMBERS:,} members")

    def weigh(self, name: str, weights: Mapping[str, float]) -> None:
        """Give weights, by gene as it was written, to the members of a set that was added."""
        numbered = {self._numbers.get(gene): weight for gene, weight in weights.items()}
        self.weights[name] = [numbered[gene] for gene in self.genes[name]]

    def written(self) -> Iterator[tuple[str, Iterator[str]]]:
        """Each set's name, and its genes as they were written."""
        spellings = list(self._numbers)
        return ((name, map(spellings.__getitem__, own)) for name, own in self.genes.items())

    def gene_sets(self, account: Account, clues: Clues = NO_CLUES) -> GeneSets:
        """Once all the sets have been added."""
        ids, notices = self._ids
        account.notices += notices
        titles = {title for name, title in self.titles.items() if title != name}
        if 2 * len(titles) > len(self.genes):
            genes = clues.genes.union(map(str.strip, compress(self._numbers, ids)))
            if 2 * len(titles & genes) > len(self.genes):
                return self._undescribed(ids, account)
        return self._sets

    @cached_property
    def _ids(self) -> tuple[Ids, list[str]]:
        """The id that each number stands for, or ''; and notices of what was changed."""
        written, account = [gene.strip() for gene in self._numbers], Account()
        ids = as_ids(written)
        odd = [i for i, gene in enumerate(written) if not gene.isdigit()]
        # Enrichr's older libraries follow each gene with a weight.
        plain = [gene_id(_WEIGHT.sub("", gene)) for gene in ids[odd]]
        bare = without_versions(plain, self.source, account)
        if dates := [gene for gene in bare if is_date(gene)]:
            text = "left out gene names that a spreadsheet changed into dates"
            account.notice(self.source, f"{text}: {listing(dates)}")
        unusable = NO_ID.union(dates)
        ids[odd] = ["" if gene in unusable else gene for gene in bare]
        if not any(ids):
            cause = f"all {len(self.genes)} sets are empty" if self.genes else "the file is empty"
            raise EnrichbenchError(f"{self.source}: {cause}")
        return ids, account.notices

    @cached_property
    def _sets(self) -> GeneSets:
        ones = {name: [1.0] * len(own) for name, own in self.genes.items() if self.weights}
        return GeneSets.numbered(self._ids[0], self.genes, self.titles, ones | self.weights or None)

    def _undescribed(self, ids: Ids, account: Account) -> GeneSets:
        account.notice(self.source, "where each set's description should be, its first gene is")
        first = {name: unversioned(gene_id(title)) for name, title in self.titles.items()}
        return GeneSets.of({name: [first[name], *ids[own]] for name, own in self.genes.items()})
