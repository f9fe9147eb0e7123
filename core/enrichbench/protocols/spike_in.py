"""Exact truth on real correlation: a shift planted in one set, under permuted labels."""

import itertools
import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple, Self

import numpy as np
import pandas as pd
from scipy import sparse

from enrichbench.model import Case, Floats, GeneSets, Ints, Labels, Network
from enrichbench.protocols.base import Protocol, Source
from enrichbench.stats.differential import DifferentialExpression
from enrichbench.stats.linear import Regression, centre
from enrichbench.stats.resampling import draw_labellings

if TYPE_CHECKING:
    from enrichbench.data.suite import Suite

SIZE_CLASSES = ("small", "medium", "large")
EFFECTS = (1.0, 2.0, 4.0)
SHARES = (0.2, 0.5, 0.8)
DIRECTIONS = ("one way", "mixed")
PLACES = ("members", "members", "neighbours")
# A case has a matrix of its own, and so costs as much as several null cases. This many cases give
# power to a standard error under 0.03.
ENOUGH_IN_ALL, ENOUGH_EACH = 300, 12


class Planting(NamedTuple):
    """One planted signal. `effect` is a gene's shift in standard errors, or its expected t."""

    gene_set: int
    size_class: str
    effect: float
    share: float
    direction: str
    place: str
    rows: Ints
    signs: Floats

    def shifted(self, source: Source, labels: Labels, seed: int) -> Floats:
        """The new values of its rows, when planted along `labels`."""
        values = source.matrix.values[self.rows]
        shift = self.effect * self.signs * source.once(_standard_errors)[self.rows]
        if source.matrix.scale == "counts":
            return _thinned(values, shift, labels, np.random.default_rng(seed))
        return values + np.outer(shift, labels - 0.5)


@dataclass(frozen=True, eq=False)
class SpikeIn(Protocol):
    """Power. Replicates go through every mix of effect, share, direction and place in a random
    order, and take the three size classes of set in turn.

    Planting in `neighbours` shifts genes outside the set that the network links to it.
    """

    name, role, place, label = "spike-in", "planted", 3, "a planted shift"
    headline = by_default = True
    words = "{} per dataset with a shift planted in one gene set under shuffled sample labels"
    sets: GeneSets
    network: Network | None = None
    effects: tuple[float, ...] = EFFECTS

    @classmethod
    def of(cls, suite: "Suite") -> Self:
        return cls(suite.knowledge.sets, suite.knowledge.network)

    def replicates(self, asked: int | None, suite: "Suite") -> int:
        enough = max(ENOUGH_EACH, math.ceil(ENOUGH_IN_ALL / len(suite.datasets)))
        return asked or min(suite.replicates, enough)

    def make(self, source: Source, replicate: int, seed: int) -> Case:
        data, planting = source.matrix, self.planting(source, replicate)
        labels = draw_labellings(data.design, 1, seed)[0]
        values = data.values.copy()
        thinning = source.seed(self.name, replicate, "thinning")
        values[planting.rows] = planting.shifted(source, labels, thinning)
        return source.case(seed, labels=labels, values=values)

    def planting(self, source: Source, replicate: int) -> Planting:
        members = source.once(_members, self.sets)
        grid = list(itertools.product(self.effects, SHARES, DIRECTIONS, PLACES))
        turn = np.random.default_rng(source.seed(self.name, "order")).permutation(len(grid))
        effect, share, direction, place = grid[turn[replicate % len(grid)]]

        rng = np.random.default_rng(source.seed(self.name, replicate, "planting"))
        sizes = np.diff(members.indptr)
        by_size = np.argsort(sizes, kind="stable")
        # A set with a gene or two measured would make a poor test, if there are better ones.
        usable = by_size[sizes[by_size] >= min(5, sizes.max())]
        size_class = replicate % len(SIZE_CLASSES)
        candidates = np.array_split(usable, len(SIZE_CLASSES))[size_class]
        chosen = int(rng.choice(candidates if len(candidates) else usable))
        count = max(1, round(share * sizes[chosen]))
        rows = self._neighbours(source, chosen, count, rng) if place == "neighbours" else None
        if rows is None:
            place, rows = "members", rng.choice(members[[chosen]].indices, count, replace=False)
        signs = np.full(count, rng.choice([-1.0, 1.0]))
        if direction == "mixed":
            signs[::2] *= -1
        return Planting(
            chosen, SIZE_CLASSES[size_class], effect, share, direction, place, rows, signs
        )

    def _neighbours(
        self, source: Source, chosen: int, count: int, rng: np.random.Generator
    ) -> Ints | None:
        """Measured outsiders, drawn in proportion to their links to the set; None if too few."""
        if self.network is None:
            return None
        inside, a, b = self._in_network[[chosen]].toarray()[0], *self.network.links.T
        links = np.bincount(a, inside[b], len(inside)) + np.bincount(b, inside[a], len(inside))
        rows = source.gene_map.rows_of(self.network.genes)
        links[(inside > 0) | (rows < 0)] = 0
        if np.count_nonzero(links) < count:
            return None
        return rng.choice(rows, count, replace=False, p=links / links.sum())

    @cached_property
    def _in_network(self) -> sparse.csr_array:
        assert self.network is not None
        return self.sets.over(self.network.genes)

    def context(self, source: Source, replicates: int) -> dict[str, pd.DataFrame]:
        """The tables `planted`, of each case's true set, and `touched`, of sets that overlap it."""
        members = source.once(_members, self.sets).tocsc()
        planted, touched = [], []
        for replicate in range(replicates):
            planting = self.planting(source, replicate)
            case = {"dataset": source.dataset.id, "replicate": replicate}
            facts = planting._asdict() | {"gene_set": self.sets.names[planting.gene_set]}
            del facts["rows"], facts["signs"]
            planted.append(case | facts | {"genes": len(planting.rows)})
            others = np.setdiff1d(members[:, planting.rows].indices, [planting.gene_set])
            touched.append(pd.DataFrame(case | {"gene_set": self.sets.names[others]}))
        return {"planted": pd.DataFrame(planted), "touched": pd.concat(touched)}


def _members(source: Source, sets: GeneSets) -> sparse.csr_array:
    return sets.over(source.dataset.genes)


def _standard_errors(source: Source) -> Floats:
    """The standard error of each gene's log2 fold change, over random labellings."""
    design = replace(source.matrix.design, covariates=None)
    regression = Regression(DifferentialExpression(source.matrix).expression, design)
    contrast = centre(design.tested.astype(float), design.blocks)
    return np.sqrt(regression.total / (regression.df + 1) / (contrast @ contrast))


def _thinned(counts: Floats, shift: Floats, labels: Labels, rng: np.random.Generator) -> Floats:
    """Lower one group's counts by dropping reads at random, which leaves them counts."""
    lowered = labels == (shift < 0)[:, None]
    kept = rng.binomial(np.rint(counts).astype(np.int64), 2 ** -np.abs(shift)[:, None])
    return np.where(lowered, kept, counts)
