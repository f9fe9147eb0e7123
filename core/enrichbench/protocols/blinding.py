"""Blinding: nothing in the order of a case's rows, samples or ids shows whether it is real.

A real case would otherwise have its ids sorted and its groups side by side, and a null case would
not. All the cases of a dataset are put in the same random order, so they still share one matrix.
"""

from dataclasses import fields, replace

import numpy as np

from enrichbench.base.digests import derive_seed
from enrichbench.base.draws import random_state
from enrichbench.base.memo import Memo
from enrichbench.model import Case, GeneMap, GivenStatistics, Ints, Matrix
from enrichbench.model.arrays import as_ids


class Scrambler:
    """Reorders the rows and the samples of one dataset's cases. Their content does not change."""

    def __init__(self, seed: int) -> None:
        self._seed = seed
        # Methods share work between neighbouring cases that hold the very same objects, so the
        # latest results are reused.
        self._data, self._gene_maps = Memo(size=2), Memo(size=2)

    def scrambled(self, case: Case) -> Case:
        """The same case with its rows and samples in this dataset's random order."""
        data = self._data.get(case.data, lambda: self._scrambled_data(case.data))
        gene_map = self._gene_maps.get(case.gene_map, lambda: self._scrambled_map(case.gene_map))
        labels = case.relabelling
        if labels is not None:
            labels = labels[self._order("samples", len(labels))]
        return replace(case, data=data, gene_map=gene_map, relabelling=labels)

    def _order(self, what: str, length: int) -> Ints:
        return random_state(derive_seed(self._seed, what)).permutation(length)

    def _scrambled_map(self, gene_map: GeneMap) -> GeneMap:
        rows = self._order("rows", len(gene_map.positions))
        return GeneMap(gene_map.vocabulary, gene_map.positions[rows])

    def _scrambled_data(self, data: Matrix | GivenStatistics) -> Matrix | GivenStatistics:
        if isinstance(data, GivenStatistics):
            return self._scrambled_statistics(data)
        rows = self._order("rows", data.values.shape[0])
        samples = self._order("samples", data.values.shape[1])
        design = data.design
        design = replace(
            design,
            tested=design.tested[samples],
            blocks=design.blocks[samples],
            covariates=None if design.covariates is None else design.covariates[samples],
        )
        return replace(data, values=data.values[np.ix_(rows, samples)], design=design)

    def _scrambled_statistics(self, given: GivenStatistics) -> GivenStatistics:
        rows = self._order("rows", len(given.genes))
        vectors = {x.name: getattr(given, x.name) for x in fields(given) if x.default is None}
        columns = {name: values[rows] for name, values in vectors.items() if values is not None}
        return nameless_statistics(len(rows), **columns)


def nameless_statistics(n_genes: int, **columns: np.ndarray) -> GivenStatistics:
    """Gene statistics whose rows are only numbered. The case's gene map says which gene each is.

    The dataset's name would give away its cause, and its own ids which gene map is the real one.
    """
    return GivenStatistics("", as_ids(map(str, range(n_genes))), **columns)
