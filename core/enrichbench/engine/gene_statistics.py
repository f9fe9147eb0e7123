"""The gene statistics of counts, kept in the cache.

They are the same for every method and for every edit of one, and TMM and voom take far longer than
a simple method does. Those of other values take little longer than reading them would.
"""

from collections.abc import Iterable
from functools import cached_property, partial

from enrichbench.base.digests import digest
from enrichbench.base.memo import Memo
from enrichbench.model import Case, Genes, Labels, Matrix
from enrichbench.registry.prepared import load_or_compute
from enrichbench.stats.differential import DifferentialExpression, GeneStatistic


class KeptStatistics(DifferentialExpression):
    """Differential expression that is computed only if the cache lacks it.

    It is kept as prepared work, under a digest of the matrix and of the `code` that computes it.
    """

    def __init__(self, matrix: Matrix, code: str) -> None:
        super().__init__(matrix)
        self._code = code

    @cached_property
    def _key(self) -> str:
        matrix, design = self.matrix, self.matrix.design
        terms = design.tested, design.blocks, design.covariates
        return digest(self._code, matrix.values, matrix.scale, *terms)

    def _test(self, statistic: GeneStatistic, labels: Labels) -> Genes:
        compute = super()._test
        key = digest(self._key, statistic, labels)
        return load_or_compute(key, lambda: compute(statistic, labels))


def share_kept_statistics(cases: Iterable[Case], shared: Memo, code: str) -> None:
    """Put `KeptStatistics` where `Inputs` looks for the differential expression of these cases."""
    for case in cases:
        if isinstance(case.data, Matrix) and case.data.scale == "counts":
            shared.get(case.data, partial(KeptStatistics, case.data, code))
