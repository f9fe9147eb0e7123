"""Small experiments drawn from a large one."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Literal, NamedTuple, Self

import numpy as np
import pandas as pd

from enrichbench.base.draws import random_state
from enrichbench.model import Case, Dataset, Design, Ints, Matrix
from enrichbench.protocols.base import Protocol, Source, Unsuitable
from enrichbench.protocols.decoys import Decoys

if TYPE_CHECKING:
    from enrichbench.datasets.suite import Suite

SIZES = (2, 3, 5, 10, 20)
DRAWS = 20
# The same datasets should stand behind each size, so smaller ones serve only if there is no other.
LARGE_GROUP = 20
Part = Literal["whole", "split", "first", "second", "decoy"]


class Step(NamedTuple):
    """One case: `n` samples a group, and its `part` in that size's `draw`."""

    n: int
    part: Part
    draw: int = 0


@dataclass(frozen=True, eq=False)
class Subsample(Protocol):
    """What a smaller experiment would have given. Case 0 is the `whole` study.

    At each size, a draw has a `split` of one group in two, in which nothing differs; a `first` and
    a `second` experiment, which share no sample; and the second again on `decoy` sets.
    """

    name, role, place, label = "subsample", "subsample", 7, "subsamples"
    words = "{} per dataset and sample size of subsamples"
    steps: tuple[Step, ...] = ()

    def datasets(self, suite: "Suite") -> list[Dataset]:
        smaller = {data: np.bincount(data.design.groups).min() for data in suite.datasets}
        for least in (LARGE_GROUP, 2 * SIZES[0]):
            if found := [data for data, size in smaller.items() if size >= least]:
                return found
        raise Unsuitable(
            f"subsample needs a dataset with {2 * SIZES[0]} samples in each group, and the suite "
            f"{suite.name} has at most {max(smaller.values(), default=0)}"
        )

    def for_dataset(self, dataset: Dataset, suite: "Suite") -> Self:
        smaller, larger = sorted(np.bincount(dataset.design.groups))
        # Each part takes twice its samples from a group: a split from either, the rest from both.
        available: dict[Part, int] = {
            "split": larger,
            "first": smaller,
            "second": smaller,
            "decoy": smaller,
        }
        steps = (Step(n, part) for n in SIZES for part, size in available.items() if 2 * n <= size)
        return replace(self, steps=tuple(steps))

    def replicates(self, asked: int | None, suite: "Suite") -> int:
        return asked or DRAWS

    def n_cases(self, replicates: int) -> int:
        return 1 + replicates * len(self.steps)

    def step(self, replicate: int) -> Step:
        """The part that a case has in the whole scheme."""
        draw, index = divmod(replicate - 1, len(self.steps))
        return self.steps[index]._replace(draw=draw) if replicate else Step(0, "whole")

    def make(self, source: Source, replicate: int, seed: int) -> Case:
        step = self.step(replicate)
        if step.part == "whole":
            return source.case(seed)
        decoy = step.part == "decoy"
        drawn = step._replace(part="second") if decoy else step
        case = source.case(seed, gene_map=Decoys().gene_map(source, seed) if decoy else None)
        shared = source.seed(self.name, *drawn)
        return replace(case, data=source.once(_matrix, drawn), shared_seed=shared)

    def new_values(self, source: Source) -> int:
        return len(source.dataset.genes) * max(step.n for step in self.steps)

    def context(self, source: Source, replicates: int) -> dict[str, pd.DataFrame]:
        steps = pd.DataFrame(map(self.step, range(self.n_cases(replicates))))
        return {
            "subsamples": steps.reset_index(names="replicate").assign(dataset=source.dataset.id)
        }


def _matrix(source: Source, step: Step) -> Matrix:
    """The samples of one step. The first and second experiments are halves of the same draw."""
    rng = random_state(source.seed("subsample", step.n, step.draw, step.part == "split"))
    design, n = source.matrix.design, step.n
    groups: list[Ints] = [np.flatnonzero(design.groups), np.flatnonzero(~design.groups)]
    drawn = Design.unpaired(np.arange(2 * n) < n)
    if step.part == "split":
        large = [group for group in groups if len(group) >= 2 * n]
        columns = rng.choice(large[step.draw % len(large)], 2 * n, replace=False)
    else:
        half = slice(n) if step.part == "first" else slice(n, 2 * n)
        if (pairs := _pairs(design, groups)) is not None:
            columns = pairs[:, rng.permutation(pairs.shape[1])[half]].ravel()
            drawn = replace(drawn, blocks=np.tile(np.arange(n), 2))
        else:
            columns = np.concatenate([rng.permutation(group)[half] for group in groups])
    return Matrix(
        np.ascontiguousarray(source.matrix.values[:, columns]), source.matrix.scale, drawn
    )


def _pairs(design: Design, groups: list[Ints]) -> Ints | None:
    """The cases, above the control that is paired with each; None unless every block is a pair."""
    if not design.balanced or np.bincount(design.blocks).max() > 2:
        return None
    return np.array([group[np.argsort(design.blocks[group])] for group in groups])
