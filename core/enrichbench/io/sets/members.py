"""Sets as a file gives them, and the checks that all formats share."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import compress

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from enrichbench.base.errors import EnrichbenchError, listing
from enrichbench.io.gene_ids.columns import NO_CLUES, Clues
from enrichbench.io.gene_ids.ids import NO_ID, gene_id, is_date, unversioned, without_versions
from enrichbench.io.import_log import ImportLog
from enrichbench.io.text.unpack import beyond_limit
from enrichbench.model import GeneSets, Ids
from enrichbench.model.arrays import as_ids

MAX_SETS = 1_000_000
MAX_MEMBERS = 50_000_000
_NO_TITLE = re.compile(r"\s*>?\s*(https?://|www\.|na$)", re.IGNORECASE)
_WEIGHT = re.compile(r",-?\d+\.\d+$")


@dataclass
class Members:
    source: str
    # Each set's genes as a line of GMT has them. Arrow takes them all apart at once.
    genes: dict[str, str] = field(default_factory=dict)
    titles: dict[str, str] = field(default_factory=dict)
    # In the order of each set's genes, for the sets that have any.
    weights: dict[str, list[float]] = field(default_factory=dict)
    _places: dict[str, object] = field(default_factory=dict)
    _size: int = 0

    def add(self, name: str, title: str, genes: Iterable[str], unit: str, place: object) -> None:
        """Add the set found at, say, line (`unit`) 5 (`place`)."""
        line = "\t".join([gene.replace("\t", " ") for gene in genes if gene])
        self.add_line(name, title, line, unit, place)

    def add_line(self, name: str, title: str, genes: str, unit: str, place: object) -> None:
        """The same, with tabs between its genes."""
        if not name:
            raise EnrichbenchError(f"{self.source}: {unit} {place} has no set name")
        if name in self.genes:
            raise EnrichbenchError(
                f"{self.source}: set name {name} is on {unit}s {self._places[name]} and {place}; "
                "give each set its own name"
            )
        self.genes[name] = genes = genes.rstrip("\t")
        self.titles[name], self._places[name] = "" if _NO_TITLE.match(title) else title, place
        self._size += genes.count("\t") + 1
        if len(self.genes) > MAX_SETS or self._size > MAX_MEMBERS:
            raise beyond_limit(self.source, f"{MAX_SETS:,} sets or {MAX_MEMBERS:,} members")

    def weigh(self, name: str, weights: Mapping[str, float]) -> None:
        """Give weights, by gene as it was written, to the members of a set that was added."""
        spaced = {gene.replace("\t", " "): weight for gene, weight in weights.items()}
        self.weights[name] = [spaced.get(gene, 1.0) for gene in self.genes[name].split("\t")]

    def gene_sets(self, log: ImportLog, clues: Clues = NO_CLUES) -> GeneSets:
        """Once all the sets have been added."""
        sets, written, notices = self._read
        log.notices += notices
        titles = {title for name, title in self.titles.items() if title != name}
        if 2 * len(titles) > len(sets):
            among_genes = len(titles & written) + len((titles - written) & clues.genes)
            if 2 * among_genes > len(sets):
                return self._undescribed(sets, log)
        return sets

    @cached_property
    def _read(self) -> tuple[GeneSets, set[str], list[str]]:
        """The sets, their genes as written, and notices of what was changed."""
        names, log = sorted(self.genes), ImportLog()
        lines = [self.genes[name].encode(errors="replace") for name in names]
        cells = pc.split_pattern(pa.array(lines, pa.large_string()), "\t")
        coded = cells.flatten().dictionary_encode()
        written = [gene.strip() for gene in coded.dictionary.to_pylist()]
        if not any(ids := self._ids(written, log)):
            cause = f"all {len(names)} sets are empty" if names else "the file is empty"
            raise EnrichbenchError(f"{self.source}: {cause}")
        starts, weights = cells.offsets.to_numpy(), None
        if self.weights:
            sizes = zip(names, np.diff(starts), strict=True)
            weights = np.concatenate([self.weights.get(name, np.ones(n)) for name, n in sizes])
        titles = as_ids(map(self.titles.__getitem__, names))
        sets = GeneSets.numbered(
            as_ids(names), titles, ids, starts, coded.indices.to_numpy(), weights
        )
        return sets, set(compress(written, ids)), log.notices

    def _ids(self, written: list[str], log: ImportLog) -> Ids:
        """The id of each, or ''."""
        ids, odd = as_ids(written), [i for i, gene in enumerate(written) if not gene.isdigit()]
        # Enrichr's older libraries follow each gene with a weight.
        plain = [gene_id(_WEIGHT.sub("", gene)) for gene in ids[odd]]
        bare = without_versions(plain, self.source, log)
        if dates := [gene for gene in bare if is_date(gene)]:
            text = "left out gene names that a spreadsheet changed into dates"
            log.notice(self.source, f"{text}: {listing(dates)}")
        unusable = NO_ID.union(dates)
        ids[odd] = ["" if gene in unusable else gene for gene in bare]
        return ids

    def _undescribed(self, sets: GeneSets, log: ImportLog) -> GeneSets:
        log.notice(self.source, "where each set's description should be, its first gene is")
        first = {name: unversioned(gene_id(title)) for name, title in self.titles.items()}
        return GeneSets.of({name: [first[name], *own] for name, own in sets.as_dict().items()})
