"""Exact truth on real correlation: a shift planted in one set, under permuted labels."""

import itertools
import math
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, ClassVar, NamedTuple, Self

import numpy as np
import pandas as pd
from scipy import sparse

from enrichbench.base.draws import random_state
from enrichbench.model import Case, Dataset, Floats, GeneSets, Ints, Labels
from enrichbench.protocols.base import Protocol, Source
from enrichbench.protocols.labels import false_labellings
from enrichbench.stats.differential import DifferentialExpression
from enrichbench.stats.linear import Regression, centre

if TYPE_CHECKING:
    from enrichbench.datasets.suite import Suite

SIZE_CLASSES = ("small", "medium", "large")
EFFECTS = (1.0, 2.0, 4.0)
SHARES = (0.2, 0.5, 0.8)
DIRECTIONS = ("one way", "mixed")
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
            return _thinned(values, shift, labels, random_state(seed))
        return values + np.outer(shift, labels - 0.5)


@dataclass(frozen=True, eq=False)
class SpikeIn(Protocol):
    """Power. Replicates go through every mix of effect, share and direction in a random order.

    They take the size classes of set in turn from `first_class`, which moves on with each dataset,
    so that even one replicate plants every class.
    """

    name, role, place, label = "spike-in", "planted", 5, "a planted shift"
    headline = by_default = True
    words = "{} per dataset with a shift planted in one gene set under shuffled sample labels"
    planted_in: ClassVar[str] = "members"
    sets: GeneSets
    effects: tuple[float, ...] = EFFECTS
    first_class: int = 0

    @classmethod
    def of(cls, suite: "Suite") -> Self:
        return cls(suite.knowledge.sets)

    def for_dataset(self, dataset: Dataset, suite: "Suite") -> Self:
        row = suite.descriptions.index[suite.descriptions["dataset"] == dataset.id][0]
        return replace(self, first_class=int(row) % len(SIZE_CLASSES))

    def replicates(self, asked: int | None, suite: "Suite") -> int:
        enough = max(ENOUGH_EACH, math.ceil(ENOUGH_IN_ALL / max(len(suite.datasets), 1)))
        return asked or min(suite.replicates, enough)

    def make(self, source: Source, replicate: int, seed: int) -> Case:
        data, planting = source.matrix, self.planting(source, replicate)
        labels = next(false_labellings(data.design, seed))
        values = data.values.copy()
        thinning = source.seed(self.name, replicate, "thinning")
        values[planting.rows] = planting.shifted(source, labels, thinning)
        return source.case(seed, labels=labels, values=values)

    def planting(self, source: Source, replicate: int) -> Planting:
        """Choose a replicate's set, the genes to shift, and their directions."""
        members = source.once(_members, self.sets)
        grid = list(itertools.product(self.effects, SHARES, DIRECTIONS))
        order = random_state(source.seed(self.name, "order")).permutation(len(grid))
        effect, share, direction = grid[order[replicate % len(grid)]]

        rng = random_state(source.seed(self.name, replicate, "planting"))
        sizes = np.diff(members.indptr)
        by_size = np.argsort(sizes, kind="stable")
        # A set with a gene or two measured would make a poor test, if there are better ones.
        usable = by_size[sizes[by_size] >= min(5, sizes.max())]
        size_class = (self.first_class + replicate) % len(SIZE_CLASSES)
        candidates = rng.permutation(np.array_split(usable, len(SIZE_CLASSES))[size_class])
        # Other sets stand in only if none of the class can take the planting.
        for chosen in map(int, itertools.chain(candidates, by_size[::-1])):
            rows = self.genes_to_shift(source, chosen, max(1, round(share * sizes[chosen])), rng)
            if len(rows):
                break
        signs = np.full(len(rows), rng.choice([-1.0, 1.0]))
        if self.sets.weights is not None:
            # Along a signed set, the members that it represses go the other way.
            weights = source.once(_members, self.sets, True)[[chosen]].toarray()[0, rows]
            signs[weights < 0] *= -1
        if direction == "mixed":
            signs[::2] *= -1
        size_name = SIZE_CLASSES[size_class]
        return Planting(chosen, size_name, effect, share, direction, self.planted_in, rows, signs)

    def genes_to_shift(
        self, source: Source, chosen: int, count: int, rng: np.random.RandomState
    ) -> Ints:
        """The matrix rows of `count` measured members of the chosen set."""
        return rng.choice(source.once(_members, self.sets)[[chosen]].indices, count, replace=False)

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


def _members(source: Source, sets: GeneSets, weighted: bool = False) -> sparse.csr_array:
    return sets.over(source.dataset.genes, weighted)


def _standard_errors(source: Source) -> Floats:
    """The standard error of each gene's log2 fold change, over random labellings."""
    design = replace(source.matrix.design, covariates=None)
    regression = Regression(DifferentialExpression(source.matrix).expression, design)
    contrast = centre(design.tested.astype(float), design.blocks)
    return np.sqrt(regression.total / (regression.df + 1) / (contrast @ contrast))


def _thinned(counts: Floats, shift: Floats, labels: Labels, rng: np.random.RandomState) -> Floats:
    """Lower one group's counts by dropping reads at random, which leaves them counts."""
    lowered = labels == (shift < 0)[:, None]
    kept = rng.binomial(np.rint(counts).astype(np.int64), 2 ** -np.abs(shift)[:, None])
    return np.where(lowered, kept, counts)
