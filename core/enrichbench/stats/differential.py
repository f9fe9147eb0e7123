"""Differential expression of one matrix under any labelling."""

from functools import cached_property

import numpy as np
from scipy import special

from enrichbench.base.memo import Memo
from enrichbench.model import Floats, Genes, Labels, Matrix
from enrichbench.model.case import GeneStatistic as GeneStatistic
from enrichbench.stats.counts import LogCounts, normalised_library, variance_trend, voom_weights
from enrichbench.stats.linear import Fit, GroupMoments, Regression, decompose
from enrichbench.stats.moderation import moderate
from enrichbench.stats.observed import fit_observed


class DifferentialExpression:
    """Gene statistics and weights of a matrix. Counts are taken to log2 CPM after TMM."""

    def __init__(self, matrix: Matrix) -> None:
        self.matrix = matrix
        self._statistics, self._trends = Memo(size=256), Memo(size=1024)

    @cached_property
    def log_counts(self) -> LogCounts:
        return LogCounts.of(self.matrix.values, normalised_library(self.matrix.values))

    @property
    def expression(self) -> Floats:
        """The values on a log2 scale."""
        return self.log_counts.values if self.matrix.scale == "counts" else self.matrix.values

    @property
    def level(self) -> Floats:
        """Each gene's mean expression."""
        return (np.nanmean if self.matrix.has_gaps else np.mean)(self.expression, axis=1)

    def uses_voom(self, statistic: GeneStatistic) -> bool:
        return self.matrix.scale == "counts" and statistic == "moderated"

    def weights(self, statistic: GeneStatistic, labels: Labels) -> Floats | None:
        """voom's genes-by-samples weights under one labelling, or None if voom is not used."""
        if not self.uses_voom(statistic):
            return None
        arguments = self.log_counts, self._regression, labels
        trend = self._trends.get(labels.tobytes(), lambda: variance_trend(*arguments))
        return voom_weights(*arguments, trend)

    def genes(self, statistic: GeneStatistic, labels: Labels) -> Genes:
        """The statistics of one labelling, as vectors."""
        return self._statistics.get(
            (statistic, labels.tobytes()), lambda: self._test(statistic, labels)
        )

    def _test(self, statistic: GeneStatistic, labels: Labels) -> Genes:
        design = self.matrix.design.relabelled(labels[None])
        is_simple = design.covariates is None and not design.blocked and not self.matrix.has_gaps
        if statistic == "welch" and is_simple:
            effect, t, df = (x[:, 0] for x in GroupMoments(self.expression).welch(design.groups))
            return Genes(effect, t, 2 * special.stdtr(df, -np.abs(t)))
        fit = self._fit(statistic, labels)
        if statistic == "welch":
            # Within pairs there is one variance, and Welch's test is the paired t-test.
            return Genes(fit.effect, fit.t, 2 * special.stdtr(fit.df, -np.abs(fit.t)))
        trended = statistic == "trend" or (
            statistic == "trend-for-counts" and self.matrix.scale == "counts"
        )
        moderated = moderate(fit, self.level if trended else None)
        return Genes(fit.effect, moderated.t, moderated.p)

    def _fit(self, statistic: GeneStatistic, labels: Labels) -> Fit:
        if self.matrix.has_gaps:
            return fit_observed(self.expression, self.matrix.design, labels)[0]
        weights = self.weights(statistic, labels)
        if weights is not None:
            return decompose(self.expression, self.matrix.design, labels, weights)[0]
        return self._regression.fit_one(labels)

    @cached_property
    def _regression(self) -> Regression:
        return Regression(self.expression, self.matrix.design)
