"""Sets as a file gives them, and the checks that all formats share."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from enrichbench.base.errors import EnrichbenchError, listing
from enrichbench.data.account import Account
from enrichbench.data.genes.columns import NO_CLUES, Clues
from enrichbench.data.genes.ids import NO_ID, gene_id, is_date, unversioned, without_versions
from enrichbench.data.text.unpack import beyond_limit
from enrichbench.model import GeneSets

MAX_SETS = 1_000_000
MAX_MEMBERS = 50_000_000
_NO_TITLE = re.compile(r"\s*>?\s*(https?://|www\.|na$)", re.IGNORECASE)
_WEIGHT = re.compile(r",-?\d+\.\d+$")


@dataclass
class Members:
    source: str
    genes: dict[str, list[str]] = field(default_factory=dict)
    titles: dict[str, str] = field(default_factory=dict)
    # In the order of each set's genes, for the sets that have any.
    weights: dict[str, list[float]] = field(default_factory=dict)
    _places: dict[str, object] = field(default_factory=dict)
    # One string for each gene, however many sets have it.
    _spellings: dict[str, str] = field(default_factory=dict)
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
        named = list(filter(None, genes))
        self.genes[name] = list(map(self._spellings.setdefault, named, named))
        self.titles[name], self._places[name] = "" if _NO_TITLE.match(title) else title, place
        self._size += len(self.genes[name])
        if len(self.genes) > MAX_SETS or self._size > MAX_MEMBERS:
            raise beyond_limit(self.source, f"{MAX_SETS:,} sets or {MAX_MEMBERS:,} members")

    def weigh(self, name: str, weights: Mapping[str, float]) -> None:
        """Give weights, by gene as it was written, to the members of a set that was added."""
        self.weights[name] = [weights[gene] for gene in self.genes[name]]

    def gene_sets(self, account: Account, clues: Clues = NO_CLUES) -> GeneSets:
        # Enrichr's older libraries follow each gene with a weight.
        written = [gene_id(_WEIGHT.sub("", gene)) for gene in self._spellings]
        bare = without_versions(written, self.source, account)
        if dates := [gene for gene in bare if is_date(gene)]:
            text = "left out gene names that a spreadsheet changed into dates"
            account.notice(self.source, f"{text}: {listing(dates)}")
        unusable = NO_ID.union(dates)
        ids = {
            old: new for old, new in zip(self._spellings, bare, strict=True) if new not in unusable
        }
        members = self.genes
        if ids != self._spellings:
            members = {name: [ids[g] for g in own if g in ids] for name, own in members.items()}
        if not any(members.values()):
            cause = f"all {len(members)} sets are empty" if members else "the file is empty"
            raise EnrichbenchError(f"{self.source}: {cause}")
        titles = [title for name, title in self.titles.items() if title != name]
        known = clues.genes if 2 * len(set(titles)) > len(members) else set()
        if 2 * sum(title in ids or title in known for title in set(titles)) > len(members):
            return self._undescribed(members, account)
        weights = {
            name: [x for gene, x in zip(self.genes[name], own, strict=True) if gene in ids]
            for name, own in self.weights.items()
        }
        ones = {name: [1.0] * len(genes) for name, genes in members.items() if weights}
        return GeneSets.of(members, self.titles, ones | weights or None)

    def _undescribed(self, members: dict[str, list[str]], account: Account) -> GeneSets:
        account.notice(self.source, "where each set's description should be, its first gene is")
        first = {name: unversioned(gene_id(title)) for name, title in self.titles.items()}
        return GeneSets.of({x: [*filter(None, [first[x]]), *genes] for x, genes in members.items()})
