"""Sets as a reader collects them, and the cleaning and checks that all formats share."""

import re
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import compress
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from enrichbench.base.errors import EnrichbenchError, counted, listing
from enrichbench.io.files import beyond_limit
from enrichbench.io.gene_ids.columns import KnownGenes
from enrichbench.io.gene_ids.ids import NO_ID, gene_id, is_date, without_versions
from enrichbench.io.import_log import ImportLog
from enrichbench.model import Floats, GeneSets, Ids
from enrichbench.model.arrays import as_ids

MAX_SETS = 1_000_000
MAX_MEMBERS = 50_000_000
# MSigDB has a link where a set's description belongs, and GMX files have "na".
_NO_TITLE = re.compile(r"\s*>?\s*(https?://|www\.|na$)", re.IGNORECASE)
# Enrichr's older libraries follow each gene with a weight.
_ENRICHR_WEIGHT = re.compile(r",(-?\d+\.\d+)$")
# UCell writes CD4+ and CD8A-, and PTMsigDB ends its members in ;u and ;d.
_SIGNED = re.compile(r"(.*\w)(\+|-|\N{MINUS SIGN}|;u|;d)")
_POSITIVE_ENDINGS = ("+", ";u")


class _Cleaned(NamedTuple):
    """The collected sets, and their genes as they were written."""

    sets: GeneSets
    written: set[str]


class Members:
    """The sets of one source. A reader adds them one by one, and `gene_sets` finishes them."""

    def __init__(self, source: str, log: ImportLog) -> None:
        self.source = source
        self._log = log
        # Each set's genes are kept as one line with tabs, since Arrow splits all of those at once.
        self._lines: dict[str, str] = {}
        self._titles: dict[str, str] = {}
        self._weights: dict[str, Sequence[float]] = {}
        self._places: dict[str, object] = {}
        self._size = 0

    def add(
        self,
        name: str,
        genes: str | Iterable[str],
        place: tuple[str, object],
        title: str = "",
        weights: Sequence[float] | None = None,
    ) -> None:
        """Add a set. `place` says where it was found, as in `("line", 5)`.

        `genes` may be one text with tabs between them. `weights` are in the order of the genes.
        """
        unit, position = place
        if not name:
            raise EnrichbenchError(f"{self.source}: {unit} {position} has no set name")
        if name in self._lines:
            raise EnrichbenchError(
                f"{self.source}: set name {name} is on {unit}s {self._places[name]} and "
                f"{position}; give each set its own name"
            )
        if not isinstance(genes, str):
            genes = "\t".join([gene.replace("\t", " ") for gene in genes])
        if weights:
            self._weights[name] = weights
        else:
            genes = genes.rstrip("\t")
        self._lines[name], self._places[name] = genes, position
        self._titles[name] = "" if _NO_TITLE.match(title) else title
        self._size += genes.count("\t") + 1
        if len(self._lines) > MAX_SETS or self._size > MAX_MEMBERS:
            raise beyond_limit(self.source, f"{MAX_SETS:,} sets or {MAX_MEMBERS:,} members")

    def add_file(self, other: "Members", file_name: str) -> None:
        """Add all the sets of one file of a folder."""
        for name, genes in other._lines.items():
            self.add(name, genes, ("file", file_name), other._titles[name])

    @property
    def genes(self) -> Ids:
        """The distinct genes, once all the sets have been added."""
        return self._cleaned.sets.genes

    def gene_sets(self, known_genes: KnownGenes) -> GeneSets:
        """The finished sets. `known_genes` show whether the descriptions are really genes."""
        sets, written = self._cleaned
        titles = {title for name, title in self._titles.items() if title not in ("", name)}
        if 2 * len(titles) > len(sets):
            genes_among_titles = len(titles & written) + len((titles - written) & known_genes.genes)
            if 2 * genes_among_titles > len(sets):
                text = "where each set's description should be, its first gene is"
                self._log.notice(self.source, text)
                return self._with_titles_as_genes()._cleaned.sets
        return sets

    def _with_titles_as_genes(self) -> "Members":
        members = Members(self.source, self._log)
        for name, genes in self._lines.items():
            weights = [1.0, *self._weights[name]] if name in self._weights else None
            members.add(name, f"{self._titles[name]}\t{genes}", ("set", name), weights=weights)
        return members

    @cached_property
    def _cleaned(self) -> _Cleaned:
        names = sorted(self._lines)
        lines = [self._lines[name].encode(errors="replace") for name in names]
        cells = pc.split_pattern(pa.array(lines, pa.large_string()), "\t")
        # Each distinct spelling is cleaned once, however many sets have it.
        coded = cells.flatten().dictionary_encode()
        written = [gene.strip() for gene in coded.dictionary.to_pylist()]
        ids, signs = self._ids_and_signs(written)
        if not any(ids):
            cause = f"all {len(names)} sets are empty" if names else "the file is empty"
            raise EnrichbenchError(f"{self.source}: {cause}")
        starts, places, weights = cells.offsets.to_numpy(), coded.indices.to_numpy(), None
        if self._weights or (signs < 0).any():
            sizes = zip(names, np.diff(starts), strict=True)
            given = np.concatenate([self._weights.get(name, np.ones(n)) for name, n in sizes])
            weights = np.where(signs[places] < 0, -np.abs(given), given)
        titles = as_ids(self._titles[name] for name in names)
        sets = GeneSets.numbered(as_ids(names), titles, ids, starts, places, weights)
        return _Cleaned(sets, set(compress(written, ids)))

    def _ids_and_signs(self, written: list[str]) -> tuple[Ids, Floats]:
        """The id in each member, or '' if it has none; and the sign that is written after it."""
        ids, signs = as_ids(written), np.ones(len(written))
        signed, weighted = [], []
        for i in (i for i, gene in enumerate(written) if not gene.isalnum()):
            if found := _ENRICHR_WEIGHT.search(ids[i]):
                if float(found[1]) != 1:
                    weighted.append(ids[i])
                ids[i] = ids[i][: found.start()]
            elif found := _SIGNED.fullmatch(ids[i]):
                signed.append(ids[i])
                ids[i], signs[i] = found[1], 1 if found[2] in _POSITIVE_ENDINGS else -1
        if signed:
            text = f"the ending of {counted(len(signed), 'member')} is read as a sign"
            self._log.notice(self.source, f"{text}: {listing(signed, 3)}")
        if weighted:
            text = f"the weights after its genes are not used: {listing(weighted, 3)}"
            self._log.notice(self.source, f"{text}. A table with a column called weight keeps them")

        named = [i for i, gene in enumerate(ids) if not gene.isdigit()]
        bare = without_versions([gene_id(gene) for gene in ids[named]], self.source, self._log)
        if dates := [gene for gene in bare if is_date(gene)]:
            text = "left out gene names that a spreadsheet changed into dates"
            self._log.notice(self.source, f"{text}: {listing(dates)}")
        unusable = NO_ID.union(dates)
        ids[named] = ["" if gene in unusable else gene for gene in bare]
        return ids, signs
