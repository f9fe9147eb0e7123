"""What modset knows beforehand of human genes, and through their orthologues of mouse genes."""

from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse

from enrichbench.model import Floats, GeneSets, Ids, Ints, as_ids, inverted
from enrichbench.orthologues import TABLES, human_ids

_FOLDER = Path(__file__).parent / "data"
COEXPRESSION, PANEL = _FOLDER / "coexpression.npz", _FOLDER / "panel.npz"
RESPONSES, LENGTHS = _FOLDER / "responses.npz", _FOLDER / "lengths.npz"
FILES = (COEXPRESSION, PANEL, RESPONSES, LENGTHS, *TABLES)
# The reference is not used for data of which it knows a smaller share of the genes.
FEWEST_COVERED = 0.3
MOST_LENGTH_DEVIATIONS = 3
SMALLEST_IN_PANEL = 10


class Traits(NamedTuple):
    """A vector over genes for each trait. An unknown gene has 0 in all of them.

    Attributes
    ----------
    length
        The logarithm of its transcripts' length, standardised.
    level
        Its usual rank by expression, from 0 to 1.
    noise
        The usual logarithm of its standard error, less that of genes of like expression.
    responsiveness
        Its usual unsigned score in a comparison, whatever is compared.
    excess
        The responsiveness that its noise does not explain, in standard deviations.
    """

    length: Floats
    level: Floats
    noise: Floats
    responsiveness: Floats
    excess: Floats


class Coexpression(NamedTuple):
    """Two genes' usual correlation is the product of their rows of `loadings`."""

    genes: Ints
    loadings: Floats


@cache
def coexpression() -> Coexpression:
    """Fitted by scripts/fit_coexpression.py."""
    with np.load(COEXPRESSION) as stored:
        # Sums in single precision would make p-values depend on the processor.
        return Coexpression(stored["genes"], stored["loadings"] * stored["steps"].astype(float))


@cache
def _panel() -> GeneSets:
    """A fixed collection, so that a set's p-value does not depend on which others are tested."""
    with np.load(PANEL) as stored:
        genes, starts, members = stored["genes"], stored["starts"], stored["members"]
    names = as_ids(map(str, range(len(starts) - 1)))
    membership = sparse.csr_array((np.ones(len(members)), members, starts))
    return GeneSets(names, names, genes, membership)


@cache
def _traits() -> pd.DataFrame:
    """Made by scripts/fit_responses.py and scripts/derive_lengths.py."""
    with np.load(RESPONSES) as stored:
        fitted = {name: stored[name].astype(float) for name in Traits._fields[1:]}
        responses = pd.DataFrame(fitted, stored["genes"])
    with np.load(LENGTHS) as stored:
        logs = pd.Series(np.log(stored["lengths"]), stored["genes"], name="length")
    length = ((logs - logs.mean()) / logs.std()).clip(
        -MOST_LENGTH_DEVIATIONS, MOST_LENGTH_DEVIATIONS
    )
    return pd.concat([length, responses], axis=1).fillna(0)


@dataclass(eq=False)
class Known:
    """The reference for the measured genes. `genes` has their human Entrez ids, or 0."""

    genes: Ints

    @cached_property
    def traits(self) -> Traits:
        return Traits(*_traits().reindex(self.genes, fill_value=0).to_numpy().T)

    @cached_property
    def panel(self) -> sparse.csr_array:
        """The fixed collection, as sets by measured genes."""
        sets = _panel()
        places = pd.Index(sets.genes).get_indexer(pd.Index(self.genes))
        return large_sets(sets.placed(inverted(places, len(sets.genes)), len(self.genes)))

    @cached_property
    def panel_inflation(self) -> Floats:
        return self.inflation(self.panel)

    def inflation(self, members: sparse.csr_array) -> Floats:
        """The usual variance of each set's mean, over that of as many independent genes.

        A member counts as 1 or -1.
        """
        sums = members @ self._loadings
        shared = np.vecdot(sums, sums) - abs(members) @ np.vecdot(self._loadings, self._loadings)
        return 1 + np.maximum(shared, 0) / np.maximum(np.diff(members.indptr), 1)

    @cached_property
    def _loadings(self) -> Floats:
        rows = pd.Index(coexpression().genes).get_indexer(pd.Index(self.genes))
        loadings = coexpression().loadings[rows]
        loadings[rows < 0] = 0
        # A competitive test sees only what a set's genes share beyond what all genes do.
        loadings -= loadings.mean(axis=0)
        return loadings


def large_sets(members: sparse.csr_array) -> sparse.csr_array:
    """The sets that have enough measured genes to serve in a panel."""
    return members[np.diff(members.indptr) >= SMALLEST_IN_PANEL]


def known_of(genes: Ids) -> Known | None:
    """What is known of these genes, or None if they are not recognised as human or mouse."""
    human = human_ids(genes)
    if human is None:
        return None
    entrez = np.where(human == "", 0, human).astype(np.int64)
    reference = coexpression().genes
    covered = np.isin(entrez, reference).sum() / min(len(entrez), len(reference))
    return Known(entrez) if covered >= FEWEST_COVERED else None
