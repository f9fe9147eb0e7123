"""Which way each set went, how far, and through which genes."""

from functools import cached_property
from itertools import pairwise

import numpy as np
import pandas as pd
from scipy import sparse, special

from enrichbench.model import ALPHA, Bools, Floats, GeneSets, Ids, Ints
from enrichbench.model.arrays import as_ids
from enrichbench.registry.records import Description

# This share of the genes counts as changed even if none of them has a small p-value.
STRONGEST_SHARE = 0.05
# Of the evidence in a set's changed genes, the net share that must go its way.
ONE_WAY_SHARE = 0.2
SIGNIFICANT_Z = -special.ndtri(ALPHA / 2)


class GeneChanges:
    """One contrast's genes, strongest first. Other arrays over genes are in this order too.

    Attributes
    ----------
    table
        The table of genes. Its index has each gene's row in the dataset.
    is_list
        Whether the input was only a list. Its genes may have fold changes, but no other gene has.
    scores
        Each gene's signed score, less the mean of all genes. They are 0 where no sign is known.
    changed
        The listed genes or, without a list, those with a small p-value and the strongest few.
    """

    def __init__(self, genes: pd.DataFrame) -> None:
        self.is_list = "listed" in genes and bool(genes[["t", "p"]].isna().all(axis=None))
        given = _finite(genes["t"].fillna(genes["effect"]))
        p = genes["p"].to_numpy(float)
        # A z has the same scale with any number of samples, and a t has not.
        z = -special.ndtri(np.maximum(p, np.finfo(float).tiny) / 2)
        scores = np.where(np.isnan(p), given, np.sign(given) * z)
        self.signed = bool(np.nan_to_num(scores).any())
        if self.signed and not self.is_list:
            scores = scores - np.nanmean(scores)
        scores = np.nan_to_num(scores)
        strength = np.abs(scores) if self.signed else np.nan_to_num(z)
        order = np.lexsort([-np.nan_to_num(np.abs(given)), -strength])
        self.table, self.scores = genes.iloc[order], scores[order]
        self._strength = strength[order]
        if self.is_list:
            self.changed = self.table["listed"].to_numpy(dtype=bool)
        else:
            strongest = np.arange(len(genes)) < STRONGEST_SHARE * len(genes)
            self.changed = strongest | (p[order] < ALPHA)

    def __len__(self) -> int:
        return len(self.scores)

    @cached_property
    def ids(self) -> pd.Index:
        """The genes' ids, among which each collection looks up its own."""
        return pd.Index(self.table["gene"], dtype=object)

    @property
    def meaning_of_effect(self) -> str:
        """What a set's effect is for this kind of input, in a few words."""
        if not self.signed:
            return f"log2 of {'listed' if self.is_list else 'changed'} over expected genes"
        if self.is_list:
            return "Mean log2 fold change of the listed genes"
        has_changes = self.table["effect"].notna().any()
        return f"Mean {'log2 fold change' if has_changes else 'score'}, relative to other genes"

    @property
    def surprise(self) -> Floats:
        """An unsigned score: minus the log of the share of genes that are at least as strong."""
        as_strong = np.searchsorted(-self._strength, -self._strength, side="right")
        return -np.log(as_strong / len(self))

    def named(self, groups: list[Ints]) -> Ids:
        """The symbols of each group of genes, as one text."""
        symbols = self.table["symbol"].to_numpy(dtype=object)
        return as_ids(", ".join(symbols[rows].tolist()) for rows in groups)


class SetChanges:
    """A collection's sets on one contrast's genes.

    Attributes
    ----------
    members
        Sets by genes. An entry is -1 for a member with a negative weight, which counts the other
        way, and otherwise 1.
    effect
        The mean fold change of a set's genes minus the median of the other genes; without fold
        changes, the same for their scores. For a list with fold changes it is the mean of the
        listed members. Where nothing has a sign, it is the log2 of changed over expected members.
    """

    def __init__(self, genes: GeneChanges, sets: GeneSets) -> None:
        self.genes = genes
        self.members = sets.over(genes.ids, weighted=True)
        self.members.data = np.where(self.members.data < 0, -1.0, 1.0)
        self._unsigned = sparse.csr_array(
            (np.ones(self.members.nnz), self.members.indices, self.members.indptr),
            self.members.shape,
        )
        self.sizes = np.diff(self.members.indptr)
        self.overlap = self._unsigned @ genes.changed
        self.expected = self.sizes * genes.changed.mean()
        if genes.signed:
            self.effect = self._mean_change()
        else:
            self.effect = np.log2((self.overlap + 0.5) / (self.expected + 0.5))
        self.effect[self.sizes == 0] = np.nan

    def _mean_change(self) -> Floats:
        table = self.genes.table
        changes = _finite(table["effect" if table["effect"].notna().any() else "t"])
        known = ~np.isnan(changes)
        counts, sums = self._unsigned @ known, self.members @ np.nan_to_num(changes)
        if not self.genes.is_list:
            sums -= (self.members @ known) * median_outside(self._unsigned, changes)
        return sums / np.where(counts > 0, counts, np.nan)

    def directions(self, method: Description, statistic: Floats, called: Bools) -> Ids:
        """The sign of each set's effect, or `mixed` where a signed test does not bear it out.

        The test is the method's own if it has one. It must point the same way as the effect and,
        for a set that is called, be significant.
        """
        way = np.sign(self.effect)
        if not self.genes.signed:
            return np.select([way >= 0, way < 0], ["enriched", "depleted"], "").astype(object)
        if method.signed and not self.genes.is_list:
            mixed = way * statistic < 0
            if method.z_statistic:
                mixed |= called & (way * statistic < SIGNIFICANT_Z)
        else:
            mixed = called & ~self._goes_one_way(way)
        return np.select([mixed, way >= 0, way < 0], ["mixed", "up", "down"], "").astype(object)

    def _goes_one_way(self, way: Floats) -> Bools:
        """The signed test for methods that have none, from the genes' scores."""
        scores = self.genes.scores
        changed = scores * self.genes.changed
        net = way * (self.members @ changed)
        one_way = net >= ONE_WAY_SHARE * (self._unsigned @ np.abs(changed))
        if self.genes.is_list:
            return one_way
        least = SIGNIFICANT_Z * scores.std() * np.sqrt(self.sizes)
        return one_way & (way * (self.members @ scores) >= least)

    def genes_of(self, index: int) -> Ints:
        """The genes of one set, strongest first."""
        return self.members.indices[self.members.indptr[index] : self.members.indptr[index + 1]]

    def drivers(self, directions: Ids, listed: Bools | None) -> list[Ints]:
        """Each set's changed genes that do not go against its direction, strongest first.

        If the method tested a list of genes, only the `listed` ones count as changed.
        """
        changed = self.genes.changed if listed is None else listed
        entries = np.flatnonzero(changed[self.members.indices])
        genes = self.members.indices[entries]
        counts = np.diff(entries.searchsorted(self.members.indptr))
        pull = np.repeat(ways(directions), counts) * self.members.data[entries]
        driving = pull * self.genes.scores[genes] >= 0
        genes, ends = genes[driving], entries[driving].searchsorted(self.members.indptr)
        return [genes[start:end] for start, end in pairwise(ends.tolist())]


def median_outside(members: sparse.csr_array, values: Floats) -> Floats:
    """For each set, the median of the known values of the genes that are not in it.

    Among the sorted values, the outsider of rank k lies at k plus the number of members before it.
    Only members near the middle can fall on either side of it, so the rest are merely counted.
    """
    known = ~np.isnan(values)
    order = np.argsort(values)[: known.sum()]
    sizes = (members @ known).astype(int)
    reach = sizes.max(initial=0) // 2 + 2
    start = max(len(order) // 2 - reach, 0)
    below = (members @ np.isin(np.arange(len(values)), order[:start])).astype(int)
    near = members[:, order[start : len(order) // 2 + reach]].sorted_indices()
    sets = np.repeat(np.arange(len(sizes)), np.diff(near.indptr))
    members_before = below[sets] + np.arange(near.nnz) - near.indptr[sets]
    outsiders_before = start + near.indices - members_before
    outsiders, middles = len(order) - sizes, []
    for rank in ((outsiders - 1) // 2, outsiders // 2):
        passed = np.bincount(sets[outsiders_before <= rank[sets]], minlength=len(sizes))
        middles.append(values[order].take(rank + below + passed, mode="clip"))
    # A set of all genes has nothing to be compared with.
    return np.where(outsiders > 0, np.mean(middles, axis=0), 0)


def ways(directions: Ids) -> Ints:
    """1 for up, -1 for down, and 0 for any other direction."""
    return np.select([directions == "up", directions == "down"], [1, -1], 0)


def _finite(values: pd.Series) -> Floats:
    numbers = values.to_numpy(float)
    return np.where(np.isfinite(numbers), numbers, np.nan)
