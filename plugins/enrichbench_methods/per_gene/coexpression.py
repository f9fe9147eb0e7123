"""What is known beforehand of how a set's genes vary together, for human and mouse."""

from dataclasses import dataclass, field
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse

from enrichbench.model import Floats, GeneMap, GeneSets, Ints, Memo, as_ids, digest, inverted
from enrichbench.orthologues import TABLES, human_ids

FOLDER = Path(__file__).parent / "modset_data"
REFERENCE, PANEL = FOLDER / "coexpression.npz", FOLDER / "panel.npz"
FILES = (REFERENCE, PANEL, *TABLES)
FEWEST_COVERED = 0.3
# Contrasts, collections and repeated calls mostly come with the same genes.
_recent = Memo(size=3)


class Reference(NamedTuple):
    """Two genes' usual correlation is the product of their rows of `loadings`."""

    genes: pd.Index
    loadings: Floats


@cache
def reference() -> Reference:
    """Fitted by scripts/fit_coexpression.py."""
    with np.load(REFERENCE) as stored:
        genes = pd.Index(list(map(str, stored["genes"].tolist())), dtype=object)
        return Reference(genes, stored["loadings"] * stored["steps"])


@cache
def panel() -> GeneSets:
    """A fixed collection, so that a set's p-value does not depend on which others are tested."""
    with np.load(PANEL) as stored:
        genes, starts = as_ids(map(str, stored["genes"].tolist())), stored["starts"]
        names = as_ids(map(str, range(len(starts) - 1)))
        return GeneSets.numbered(names, names, genes, starts, stored["members"].astype(int), None)


@dataclass(eq=False)
class Known:
    """The reference and the panel on the rows of a matrix."""

    loadings: Floats
    panel: sparse.csr_array
    _inflations: Memo = field(default_factory=lambda: Memo(size=8))

    def inflation(self, members: sparse.csr_array) -> Floats:
        """The usual variance of each set's mean, over that of as many independent genes.

        A member counts as 1 or -1.
        """
        signs = members.data.astype(np.int8)
        key = digest(members.indptr, members.indices, signs)
        return self._inflations.get(key, lambda: self._inflation(members))

    def _inflation(self, members: sparse.csr_array) -> Floats:
        own = np.einsum("ij,ij->i", self.loadings, self.loadings)
        signs = members.data.astype(self.loadings.dtype)
        parts = members.indices, members.indptr
        sums = sparse.csr_array((signs, *parts), members.shape) @ self.loadings
        plain = sparse.csr_array((np.abs(members.data), *parts), members.shape)
        shared = np.einsum("ij,ij->i", sums, sums) - plain @ own
        return 1 + np.maximum(shared, 0) / np.maximum(np.diff(members.indptr), 1)


def known_of(gene_map: GeneMap) -> Known | None:
    """None if the genes are not recognised as human or mouse."""
    if (places := _places(tuple(gene_map.vocabulary.to_numpy()))) is None:
        return None
    rows, columns = (each[gene_map.positions] for each in places)
    return _recent.get(digest(rows, columns), lambda: _known(rows, columns))


def _known(rows: Ints, columns: Ints) -> Known:
    loadings = reference().loadings[rows]
    loadings[rows < 0] = 0
    # A competitive test sees only what a set's genes share beyond what all genes do.
    loadings -= loadings.mean(axis=0)
    return Known(loadings, panel().placed(inverted(columns, len(panel().genes)), len(columns)))


@lru_cache(maxsize=4)
def _places(genes: tuple[str, ...]) -> tuple[Ints, Ints] | None:
    if (translated := human_ids(genes)) is None:
        return None
    human = pd.Index(translated, dtype=object)
    rows = reference().genes.get_indexer(human)
    if np.sum(rows >= 0) < FEWEST_COVERED * min(len(genes), len(reference().genes)):
        return None
    return rows, pd.Index(panel().genes, dtype=object).get_indexer(human)
