"""Which way each set went, how far, and through which genes."""

from functools import cached_property
from itertools import pairwise

import numpy as np
import pandas as pd
from scipy import sparse

from enrichbench.model import ALPHA, Bools, Floats, GeneSets, Ids, Ints
from enrichbench.model.arrays import as_ids

STRONGEST_SHARE = 0.05
# Of the evidence in a set's changed genes, the net share that must go its way.
ONE_WAY_SHARE = 0.2
FEWEST_DRIVERS = 3
SAME_GENES_SHARE = 0.5
SETS_AT_ONCE = 500


class Changes:
    """A collection's sets on one table of genes, whose rows are here in order of strength.

    A set's effect is the mean fold change of its genes or, without those, their mean score. For a
    plain list it is the log2 of its listed genes over their expected number. A member with a
    negative weight counts the other way.
    """

    def __init__(self, genes: pd.DataFrame, sets: GeneSets) -> None:
        scores = genes["t"].fillna(genes["effect"]).fillna(0).to_numpy()
        strength = -genes["p"] if genes["p"].notna().any() else np.abs(scores)
        order = np.lexsort([-np.abs(scores), -strength])
        self.genes, scores = genes.iloc[order], scores[order]
        self._along = sets.over(self.genes["gene"].to_numpy(dtype=object), weighted=True)
        self._along.data = np.where(self._along.data < 0, -1.0, 1.0)
        self._members = abs(self._along)
        self.sizes = np.diff(self._members.indptr)
        self._is_list = "listed" in genes and genes[["t", "p"]].isna().all(axis=None)
        self._signs, self._signed = np.sign(scores), bool(scores.any())
        if self._is_list and genes["effect"].isna().any():
            self._changed = self.genes["listed"].to_numpy(dtype=bool)
        else:
            top = np.arange(len(genes)) < STRONGEST_SHARE * len(genes)
            self._changed = top | (self.genes["p"] < ALPHA).to_numpy()
        sizes = self.genes["effect" if genes["effect"].notna().any() else "t"].to_numpy()
        with np.errstate(invalid="ignore", divide="ignore"):
            if self._signed:
                self.effect = (
                    self._along @ np.nan_to_num(sizes) / (self._members @ ~np.isnan(sizes))
                )
            else:
                expected = self.sizes * self._changed.mean()
                self.effect = np.log2((self._members @ self._changed + 0.5) / (expected + 0.5))
            evidence = scores * self._changed
            self._net = (
                np.sign(self.effect) * (self._along @ evidence) / (self._members @ np.abs(evidence))
            )
        self.effect[self.sizes == 0] = np.nan

    def directions(self, significant: Bools) -> Ids:
        """The effect's sign. A set that changed, but about as much each way, is mixed."""
        up, down = ("up", "down") if self._signed else ("enriched", "depleted")
        mixed = significant & (self._net < ONE_WAY_SHARE)
        kinds = [mixed, self.effect >= 0, self.effect < 0]
        return np.select(kinds, ["mixed", up, down], "").astype(object)

    def members(self, index: int) -> Ints:
        return self._members.indices[self._members.indptr[index] : self._members.indptr[index + 1]]

    def drivers(self, directions: Ids) -> list[Ints]:
        """Each set's changed genes that go its way, strongest first."""
        against = (directions == "down") * 1 - (directions == "up")
        rows, owners, signs = self._changed_members
        driving = (signs != against[owners]) | (against[owners] == 0)
        kept, ends = rows[driving], owners[driving].searchsorted(np.arange(len(against) + 1))
        return [kept[start:end] for start, end in pairwise(ends.tolist())]

    @cached_property
    def _changed_members(self) -> tuple[Ints, Ints, Floats]:
        """Each one's row, its set, and the way that it goes along that set."""
        places = np.flatnonzero(self._changed[self._members.indices])
        rows = self._members.indices[places]
        owners = self._members.indptr.searchsorted(places, "right") - 1
        return rows, owners, self._signs[rows] * self._along.data[places]

    def named(self, drivers: list[Ints]) -> Ids:
        symbols = self.genes["symbol"].to_numpy(dtype=object)
        return as_ids(", ".join(symbols[rows].tolist()) for rows in drivers)


def themes(drivers: list[Ints], members: list[Ints], n_genes: int) -> Ints:
    """For sets in order of rank, the first with which each shares half its driving genes.

    The share is taken of the two sets' mean number, or one huge set would swallow all others. A
    set with next to no driving genes goes by all its members.
    """
    keys = [
        x if len(x) >= FEWEST_DRIVERS else every for x, every in zip(drivers, members, strict=True)
    ]
    sizes = np.array([len(rows) for rows in keys], dtype=int)
    genes = np.concatenate([np.empty(0, int), *keys], dtype=np.int32)
    parts = np.ones(len(genes), np.int32), genes, np.cumsum([0, *sizes], dtype=np.int32)
    holds = sparse.csr_array(parts, (len(keys), n_genes))
    heads, needed = np.full(len(keys), -1), SAME_GENES_SHARE * sizes / 2
    for start in range(0, len(keys), SETS_AT_ONCE):
        free = np.flatnonzero(heads < 0)
        block = free[free < start + SETS_AT_ONCE]
        shared = holds[block] @ holds[free].T
        first, second = np.repeat(block, np.diff(shared.indptr)), shared.indices
        alike = np.flatnonzero(shared.data >= needed[first] + needed[free][second])
        first, second = first[alike], free[second[alike]]
        for head, other in zip(first.tolist(), second.tolist(), strict=True):
            if other > head and heads[head] < 0 and heads[other] < 0:
                heads[other] = head
        heads[block] = np.where(heads[block] < 0, block, heads[block])
    return heads
