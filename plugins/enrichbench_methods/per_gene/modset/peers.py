"""What to expect of a gene's score, from its expression and its traits alone."""

import numpy as np
from scipy import sparse

from enrichbench.model import Floats
from enrichbench.stats.strata import equal_strata
from enrichbench_methods.per_gene.modset.reference import Known, Traits

STRATA, FEWEST_IN_STRATUM = 20, 100
# Among fewer genes, a regression on their traits would mostly fit the sets themselves.
FEWEST_FOR_TRAITS = 500
# A straight line can predict a negative variance or chance, so it is held above this share of the
# stratum's mean.
LEAST_SHARE = 0.25


class Peers:
    """Strata of genes of like expression."""

    def __init__(self, level: Floats, most_strata: int = STRATA) -> None:
        self._strata = equal_strata(level, min(most_strata, len(level) // FEWEST_IN_STRATUM))
        shares = 1 / np.bincount(self._strata)[self._strata]
        self._means = sparse.csr_array((shares, (self._strata, np.arange(len(level)))))

    @classmethod
    def everyone(cls, n_genes: int) -> "Peers":
        """One stratum, for genes whose expression is unknown."""
        return cls(np.zeros(n_genes), most_strata=1)

    @property
    def position(self) -> Floats:
        """Where each gene's stratum lies, between -1 for the lowest and 1 for the highest."""
        return (2 * self._strata + 1) / (self._strata.max() + 1) - 1

    def mean(self, values: Floats) -> Floats:
        """For each gene, the mean of its stratum's values, which run over the first axis."""
        return (self._means @ values)[self._strata]

    def centred(self, values: Floats) -> Floats:
        return values - self.mean(values)


class Trend:
    """A regression of genes' values on some of their traits, within the strata of `peers`."""

    def __init__(self, peers: Peers, traits: list[Floats]) -> None:
        self.peers = peers
        self._terms = peers.centred(np.reshape(traits, (len(traits), len(peers.position))).T)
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
