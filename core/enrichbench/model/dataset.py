"""A study, as its samples' expression or as the gene statistics that were made of it."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np

from enrichbench.base.digests import digest
from enrichbench.model.arrays import Bools, Floats, Ids
from enrichbench.model.design import Design

Scale = Literal["log2", "counts"]


@dataclass(frozen=True, eq=False)
class Matrix:
    """Genes-by-samples values without names, and the design under which they were measured."""

    values: Floats
    scale: Scale
    design: Design

    @cached_property
    def has_gaps(self) -> bool:
        """Whether any value is missing. Only `analyze` keeps such genes."""
        return bool(np.isnan(self.values).any())


@dataclass(frozen=True, eq=False)
class Dataset:
    """An expression study: a genes-by-samples matrix, with genes sorted by id, and its design."""

    id: str
    genes: Ids
    samples: Ids
    values: Floats
    scale: Scale
    design: Design

    @cached_property
    def matrix(self) -> Matrix:
        return Matrix(self.values, self.scale, self.design)

    @cached_property
    def digest(self) -> str:
        terms = self.design.tested, self.design.blocks, self.design.covariates
        return digest(self.genes, self.values, self.scale, *terms)


@dataclass(frozen=True, eq=False)
class GivenStatistics:
    """A differential analysis made elsewhere: vectors over `genes`, or None where it has none.

    Attributes
    ----------
    effect, t, p
        The log2 fold change, the signed score and the two-sided p-value. Without `p`, the score
        may be in any unit.
    listed
        Whether each gene is in the list of changed genes.
    level
        Mean expression, on any scale that keeps its order.
    """

    id: str
    genes: Ids
    effect: Floats | None = None
    t: Floats | None = None
    p: Floats | None = None
    listed: Bools | None = None
    level: Floats | None = None

    @cached_property
    def digest(self) -> str:
        parts = self.genes, self.effect, self.t, self.p, self.listed
        # Published scorecards identify their datasets by digests that were made without a level.
        return digest(*parts) if self.level is None else digest(*parts, self.level)
