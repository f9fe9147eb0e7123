"""Each set's view of the samples, which all labellings of a gene map share."""

from collections.abc import Iterator

import numpy as np

from enrichbench.model import Bools, Design, Floats, Ints, Permutations, Result, Sets
from enrichbench.stats.linear import centre
from enrichbench.stats.tally import PermutationCounts

CONSTANT = "none of its genes varies between the samples compared"


def each_set(centred: Floats, sets: Sets) -> Iterator[tuple[Ints, int, Floats]]:
    """The cases of a gene map, a set's index, and its rows of `centred` that are not all zero.

    A set without such a row is passed over.
    """
    varies, centred = np.asarray(centred.any(axis=1)), np.ascontiguousarray(centred)
    every = varies.all()
    for collection in sets.collections:
        cases = np.array(collection.cases)
        for index in range(len(sets)):
            rows = collection.rows(index)
            rows = rows if every else rows[varies[rows]]
            if len(rows):
                yield cases, index, centred.take(rows, axis=0)


def blank(sets: Sets) -> tuple[Floats, Floats]:
    """Cases-by-sets p-values and statistics, all missing."""
    return np.full(sets.shape, np.nan), np.full(sets.shape, np.nan)


def result(p: Floats, statistic: Floats) -> Result:
    """The sets that `each_set` passed over, and so have no statistic, are untested."""
    return Result(p, statistic, {CONSTANT: np.isnan(statistic)})


def unit_contrasts(labels: Bools, blocks: Ints) -> Floats:
    """Labellings centred within blocks and scaled to length 1."""
    centred = centre(labels.astype(float), blocks)
    return centred / np.sqrt(np.einsum("ij,ij->i", centred, centred))[:, None]


def case_contrasts(design: Design) -> Floats:
    """Each case's unit contrast, made alone so that its rounding does not depend on the batch."""
    contrasts = np.empty(design.groups.shape)
    for labels, cases in design.labellings():
        contrasts[cases] = unit_contrasts(labels[None], design.blocks)
    return contrasts


def smaller_gram(genes: Floats) -> Floats:
    """X'X or XX', whichever is smaller; they have the same nonzero eigenvalues."""
    return genes @ genes.T if len(genes) < genes.shape[1] else genes.T @ genes


def distances(genes: Floats) -> Floats:
    """Euclidean distances between the columns of a centred genes-by-samples matrix."""
    gram = genes.T @ genes
    squares = np.add.outer(gram.diagonal(), gram.diagonal()) - 2 * gram
    return np.sqrt(np.maximum(squares, 0))


class SetwiseCounts:
    """A permutation test filled in one set at a time.

    `permutation_test` goes through the permutations in slices, for which every set's
    samples-by-samples matrix would have to be kept.
    """

    def __init__(self, sets: Sets, permutations: Permutations) -> None:
        self.observed = np.full(sets.shape, np.nan)
        self.extreme = np.zeros(sets.shape)
        self.permutations = permutations

    def add(
        self, cases: Ints, index: int, observed: Floats, null: Floats, margin: float = 0
    ) -> None:
        """Count the null scores that reach each observed one, or come within `margin` of it."""
        self.observed[cases, index] = observed
        self.extreme[cases, index] = len(null) - np.sort(null).searchsorted(observed - margin)

    def upper(self) -> Result:
        unused = np.zeros_like(self.extreme)
        draws, exhaustive = len(self.permutations.labels), self.permutations.exhaustive
        tally = PermutationCounts(
            self.observed, self.extreme, unused, unused, unused, draws, exhaustive
        )
        return result(tally.upper, self.observed)
