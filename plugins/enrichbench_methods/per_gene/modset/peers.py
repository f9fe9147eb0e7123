"""What to expect of a gene's score, from its expression and its traits alone."""

import numpy as np
from scipy import sparse

from enrichbench.model import Floats, Ints
from enrichbench.stats.strata import equal_strata
from enrichbench_methods.per_gene.modset.reference import Known, Traits

STRATA, FEWEST_IN_STRATUM = 20, 100
# Among fewer genes, a regression on their traits would mostly fit the sets themselves.
FEWEST_FOR_TRAITS = 500
# A straight line can predict a negative variance or chance, so it is held above this share of the
# stratum's mean.
LEAST_SHARE = 0.25


class Peers:
    """Strata of genes of like expression, numbered from 0 for the lowest."""

    def __init__(self, strata: Ints) -> None:
        self.strata, sizes = strata, np.bincount(strata)
        parts = 1 / sizes[strata], strata, np.arange(len(strata) + 1)
        self._means = sparse.csc_array(parts)
        # Where each gene's stratum lies, between -1 and 1.
        self.position = (2 * strata + 1) / len(sizes) - 1

    @classmethod
    def by_level(cls, level: Floats) -> "Peers":
        # Equal means differ in their last bits, according to the order of the samples.
        return cls(equal_strata(level.round(10), min(STRATA, len(level) // FEWEST_IN_STRATUM)))

    def mean(self, values: Floats) -> Floats:
        """For each gene, the mean of its stratum's values, which run over the first axis."""
        return (self._means @ values)[self.strata]

    def centred(self, values: Floats) -> Floats:
        return values - self.mean(values)


class Trend:
    """A regression of genes' values on some of their traits, within the strata of `peers`."""

    def __init__(self, peers: Peers, traits: list[Floats]) -> None:
        self.peers = peers
        self._terms = peers.centred(np.reshape(traits, (len(traits), len(peers.strata))).T)
        self._inverse = np.linalg.pinv(self._terms.T @ self._terms, 1e-10, hermitian=True)

    def within_strata(self, values: Floats) -> Floats:
        """What the traits add to the mean of each gene's stratum."""
        return self._terms @ (self._inverse @ (self._terms.T @ values))

    def residuals(self, values: Floats) -> Floats:
        return self.peers.centred(values) - self.within_strata(values)

    def expected(self, values: Floats) -> Floats:
        """The fitted values of a quantity that cannot be negative."""
        mean = self.peers.mean(values)
        return np.maximum(mean + self.within_strata(values), LEAST_SHARE * mean)


def usable_traits(known: Known | None) -> Traits | None:
    return known.traits if known and len(known.genes) >= FEWEST_FOR_TRAITS else None


def signed_trend(peers: Peers, known: Known | None) -> Trend:
    """A length bias moves scores one way, and those of well measured genes the most."""
    traits = usable_traits(known)
    return Trend(peers, [traits.length, traits.length * peers.position] if traits else [])


def unsigned_trend(
    peers: Peers, known: Known | None, *, responsiveness: bool = True, noise: bool = False
) -> Trend:
    """What makes a score large, either way. A length bias does so at both ends of length."""
    traits = usable_traits(known)
    if traits is None:
        return Trend(peers, [])
    terms = [traits.length, traits.length**2]
    if responsiveness:
        terms += [traits.responsiveness, traits.responsiveness * peers.position]
    if noise:
        terms += [traits.noise, traits.noise * peers.position]
    return Trend(peers, terms)
