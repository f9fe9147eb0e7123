"""The design of a study: a linear model of its samples, with one tested contrast."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from enrichbench.base.errors import EnrichbenchError, Skip
from enrichbench.model.arrays import Bools, Floats, Ints, group_positions

Labels: TypeAlias = NDArray[Any]
"""A value of the tested variable for each sample. With two groups, true marks the cases."""


def _basis(columns: Floats) -> Floats:
    """An orthonormal basis of the span of the columns, which must have about unit length.

    It is Gram and Schmidt's, in the columns' order. The axes of an SVD would depend on rounding
    where singular values tie, and with them the residual coordinates that rotation tests use.
    """
    axes = np.empty((len(columns), 0))
    for column in columns.T:
        rest = column - axes @ (axes.T @ column)
        # A second pass removes what rounding left of the earlier axes.
        rest -= axes @ (axes.T @ rest)
        if (length := np.linalg.norm(rest)) > 1e-8:
            axes = np.column_stack([axes, rest / length])
    return axes


def _unweighted(labels: Labels) -> None:
    return None


@dataclass(frozen=True, eq=False)
class Design:
    """The model `expression ~ blocks + covariates + tested`, of which the last term is tested.

    Attributes
    ----------
    tested
        The tested variable, by sample. A method's `design` has a row of it for each case.
    blocks
        Each sample's pair or batch, numbered from 0; an unpaired study is one block. Resampling
        exchanges `tested` within blocks, and leaves the covariates in place.
    covariates
        Samples by the numbers to adjust for, or None.
    weights
        Gives voom's genes-by-samples weights under a labelling, or None if all are equal.
    """

    tested: Labels
    blocks: Ints
    covariates: Floats | None = None
    weights: Callable[[Labels], Floats | None] = _unweighted

    @classmethod
    def unpaired(cls, tested: Labels) -> "Design":
        """The design without blocks or covariates."""
        return cls(tested, np.zeros(len(tested), dtype=np.int64))

    @classmethod
    def of_model(cls, matrix: Floats, contrast: Floats, blocks: Ints | None = None) -> "Design":
        """The design that tests `contrast @ beta` in a samples-by-terms model matrix.

        `blocks` gives each sample's pair or batch, which the model then adjusts for as well.
        """
        blocks = np.zeros(len(matrix), dtype=np.int64) if blocks is None else blocks
        # Terms on very different scales would otherwise look collinear.
        lengths = np.where(matrix.any(axis=0), np.linalg.norm(matrix, axis=0), 1)
        matrix, contrast = matrix / lengths, contrast / lengths
        # Any coefficients are a multiple of the contrast plus a vector at right angles to it. The
        # first part gives the tested variable, and the second the terms to adjust for.
        others = _basis(matrix @ np.linalg.svd(contrast[None])[2][1:].T)
        tested = matrix @ contrast / (contrast @ contrast)
        if not np.allclose(others @ others.sum(axis=0), 1):
            raise EnrichbenchError("the contrast must leave the model an intercept")
        block_axes = np.eye(blocks.max() + 1)[blocks] / np.sqrt(np.bincount(blocks)[blocks, None])
        covariates = _basis(others - block_axes @ (block_axes.T @ others))
        nuisance = np.column_stack([block_axes, covariates])
        if np.linalg.norm(tested - nuisance @ (nuisance.T @ tested)) <= 1e-7 * np.ptp(tested):
            raise EnrichbenchError("the contrast is confounded with the model's other terms")
        return cls(tested, blocks, covariates if covariates.size else None)

    @property
    def model(self) -> Floats:
        """One labelling's model matrix: a column for each block and covariate, and `tested`."""
        covariates = () if self.covariates is None else (self.covariates,)
        indicators = np.eye(self.blocks.max() + 1)[self.blocks]
        return np.column_stack([indicators, *covariates, self.tested])

    def relabelled(self, tested: Labels) -> "Design":
        """The same blocks and covariates, with another tested variable."""
        return replace(self, tested=tested)

    @property
    def groups(self) -> Bools:
        """`tested` as two groups, true for the cases. On another design, the method is skipped."""
        if not self.two_groups:
            raise Skip("it compares two groups, and this contrast is not between two groups")
        return self.tested

    @property
    def two_groups(self) -> bool:
        """Whether the tested variable is membership of one of two groups."""
        return self.tested.dtype == bool

    @property
    def blocked(self) -> bool:
        """Whether there is more than one block."""
        return bool(np.any(self.blocks))

    @property
    def residual_df(self) -> int:
        """The number of samples, less the number of the model's terms."""
        n_covariates = 0 if self.covariates is None else self.covariates.shape[1]
        n_blocks = int(self.blocks.max()) + 1
        return len(self.blocks) - (n_blocks + n_covariates + 1)

    def labellings(self) -> Iterator[tuple[Labels, list[int]]]:
        """Each distinct row of a method's `tested`, with the cases that have it."""
        for cases in group_positions([row.tobytes() for row in self.tested]):
            yield self.tested[cases[0]], cases

    def exchangeable(self) -> Iterator[tuple[Ints, Labels]]:
        """Each block's samples, and the labels that they may exchange, in decreasing order."""
        for block in range(self.blocks.max() + 1):
            samples = np.flatnonzero(self.blocks == block)
            yield samples, np.sort(self.tested[samples])[::-1]

    @property
    def resampling_key(self) -> bytes:
        """A key that designs share if they are relabellings of each other."""
        return self.blocks.tobytes() + self.tested[np.lexsort([self.tested, self.blocks])].tobytes()

    @property
    def n_labellings(self) -> int:
        """How many different labellings resampling can give."""
        # Each block contributes a multinomial coefficient.
        return math.prod(
            math.factorial(len(labels))
            // math.prod(map(math.factorial, np.unique_counts(labels).counts))
            for _, labels in self.exchangeable()
        )

    @property
    def balanced(self) -> bool:
        """Whether swapping two groups gives another of the possible labellings."""
        halves = 2 * np.bincount(self.blocks, self.tested) == np.bincount(self.blocks)
        return self.two_groups and bool(halves.all())

    @property
    def n_splits(self) -> int:
        """How many labellings a two-sided test can tell apart; swapped groups count as one."""
        return self.n_labellings // (2 if self.balanced else 1)
