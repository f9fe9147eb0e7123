"""The needs of a method, prepared for the cases of one matrix."""

from collections.abc import Iterator, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from itertools import groupby
from typing import Any

import numpy as np
import pandas as pd

from enrichbench.base.digests import derive_seed
from enrichbench.base.errors import Skip
from enrichbench.base.memo import Memo
from enrichbench.model import (
    Bools,
    Case,
    Design,
    Floats,
    Genes,
    GivenStatistics,
    Knowledge,
    Matrix,
    Network,
    Permutations,
    Seeds,
    Sets,
    Topology,
)
from enrichbench.stats.differential import DifferentialExpression, GeneStatistic
from enrichbench.stats.lists import WAYS, list_rule
from enrichbench.stats.resampling import make_permutations

GENE_COLUMNS = {"effect": "fold change", "t": "signed score", "p": "p-value"}
FULLER_INPUT = "give the expression matrix, or the whole table of its differential analysis"
MEMO_VALUES = 4


class _GivenGenes(Genes):
    """Statistics from elsewhere. A method is skipped when it reads one that is absent."""

    def __init__(self, given: GivenStatistics, n_cases: int) -> None:
        for name in GENE_COLUMNS:
            if (values := getattr(given, name)) is not None:
                vars(self)[name] = np.tile(values, (n_cases, 1))

    def __getattr__(self, name: str) -> Floats:
        if name not in GENE_COLUMNS:
            raise AttributeError(name)
        raise Skip(f"it needs each gene's {GENE_COLUMNS[name]}, which is absent; {FULLER_INPUT}")


def _read_only(values: Floats) -> Floats:
    """Later cases and methods use the same array, so a method must not change it."""
    view = values.view()
    view.flags.writeable = False
    return view


@dataclass(eq=False)
class Inputs:
    """What one method may ask for, on cases that share a matrix.

    Each need is the attribute of its name, and is computed when it is read. docs/plugins.md
    describes them.

    Attributes
    ----------
    knowledge
        The gene sets, and only the network and topology that this method uses.
    shared
        Gene statistics, permutations and the memo, which all the methods of a task use.
    last_sets
        The sets as the latest cases saw them. Cases with matrices of their own mostly have the
        same gene map, so these can be used again.
    member_p
        For a method that combines others, their p-values on each case.
    """

    cases: Sequence[Case]
    knowledge: Knowledge
    settings: Mapping[str, Any]
    shared: Memo = field(default_factory=Memo)
    last_sets: Memo = field(default_factory=lambda: Memo(size=2))
    member_p: Mapping[Case, Floats] = field(default_factory=dict)

    def by_matrix(self) -> Iterator["Inputs"]:
        """The inputs of each run of cases that share their data."""
        for _, run in groupby(self.cases, key=lambda case: (case.data, case.shared_seed)):
            yield replace(self, cases=list(run))

    @property
    def given(self) -> GivenStatistics | None:
        """The gene statistics that were made elsewhere, or None if there are samples."""
        data = self.cases[0].data
        return data if isinstance(data, GivenStatistics) else None

    @property
    def matrix(self) -> Matrix:
        return self.cases[0].matrix

    @property
    def differential(self) -> DifferentialExpression:
        return self.shared.get(self.matrix, lambda: DifferentialExpression(self.matrix))

    @property
    def statistic(self) -> GeneStatistic:
        return self.settings.get("statistic", "moderated")

    @cached_property
    def de(self) -> Bools:
        """Which genes are in the list of changed ones; cases by genes."""
        if given := self.given:
            if given.listed is None:
                raise Skip(f"it needs a gene list, which a ranking does not give; {FULLER_INPUT}")
            listed = np.tile(given.listed, (len(self.cases), 1))
            # The list is the user's own, so of the rule only a final `:up` or `:down` applies.
            sign = WAYS.get(self.settings["list"].rpartition(":")[2])
            return listed & (sign * self.genes.t > 0) if sign else listed
        rule = list_rule(self.settings["list"])
        listed = np.empty((len(self.cases), len(self.matrix.values)), dtype=bool)
        for labels, cases in self.design.labellings():
            listed[cases] = rule.select(
                self.differential.genes(rule.statistic or self.statistic, labels)
            )
        return listed

    @cached_property
    def genes(self) -> Genes:
        if self.given:
            return _GivenGenes(self.given, len(self.cases))
        rows = [self.differential.genes(self.statistic, case.labels) for case in self.cases]
        return Genes(*(np.array([getattr(row, name) for row in rows]) for name in GENE_COLUMNS))

    @cached_property
    def expression(self) -> Floats:
        return _read_only(self.differential.expression)

    @property
    def counts(self) -> Floats | None:
        return _read_only(self.matrix.values) if self.matrix.scale == "counts" else None

    @cached_property
    def design(self) -> Design:
        tested = np.array([case.labels for case in self.cases])
        weights = partial(self.differential.weights, self.statistic)
        # A copy, so that a method that writes to it spoils no other method's input.
        return replace(deepcopy(self.matrix.design), tested=tested, weights=weights)

    @cached_property
    def permutations(self) -> Permutations:
        design, count = self.cases[0].design, self.settings["permutations"]
        seed = derive_seed(self.cases[0].shared_seed, "permutations")
        key = design.resampling_key, count, seed
        return deepcopy(self.shared.get(key, lambda: make_permutations(design, count, seed)))

    @cached_property
    def sets(self) -> Sets:
        return self._sets(weighted=False)

    @cached_property
    def weights(self) -> Sets:
        return self._sets(weighted=self.knowledge.sets.weights is not None)

    def _sets(self, weighted: bool) -> Sets:
        whole, maps = self.knowledge.sets, tuple(case.gene_map for case in self.cases)
        return self.last_sets.get((maps, weighted), lambda: Sets(whole, maps, weighted))

    @cached_property
    def symbols(self) -> pd.Series:
        vocabulary, translate = self.cases[0].gene_map.vocabulary, self.knowledge.symbols
        ids = vocabulary.union(pd.Index(self.knowledge.sets.genes, dtype=object)).to_numpy()
        return pd.Series(translate(ids) if translate else ids, ids, name="symbol")

    @property
    def members(self) -> Floats:
        return np.array([self.member_p[case] for case in self.cases])

    @property
    def topology(self) -> Topology | None:
        return self.knowledge.topology

    @property
    def network(self) -> Network | None:
        return self.knowledge.network

    @property
    def memo(self) -> Memo:
        """Only the latest matrix has one, as a task may have a matrix for each of its cases."""
        latest = self.shared.get("memo", lambda: Memo(size=1))
        return latest.get(self.cases[0].data, lambda: Memo(size=MEMO_VALUES))

    @property
    def seeds(self) -> Seeds:
        shared = derive_seed(self.cases[0].shared_seed, "shared")
        return Seeds([case.seed for case in self.cases], shared)
