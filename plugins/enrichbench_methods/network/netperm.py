"""netperm: a set's genes and their network neighbours, tested by sample permutation."""

from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse

from enrichbench.model import (
    Bools,
    Design,
    Floats,
    GeneSets,
    Ids,
    Ints,
    Network,
    Permutations,
    Result,
    Sets,
)
from enrichbench.registry import method, prepared
from enrichbench.stats.kernels import kernel, vector_kernel
from enrichbench.stats.lanes import aligned
from enrichbench.stats.linear import Fit, Regression, centre
from enrichbench.stats.moderation import estimate_prior, moderate
from enrichbench.stats.strata import equal_strata
from enrichbench.stats.sums import set_sums
from enrichbench.stats.tally import permutation_test
from enrichbench_methods.level_ranks import RANK_LEVELS, Levels, centred_ranks
from enrichbench_methods.network.crosstalk import set_slices

LEAST_EIGENVALUE = 1e-9
# Smaller strata would be moved by a changed set's own genes.
MOST_STRATA, FEWEST_IN_STRATUM = 32, 200


class Weights(NamedTuple):
    """A set's weights on `genes` are its row of `members + votes @ links`.

    The product is never formed: it is many times larger than its two factors.
    """

    genes: Ids
    members: sparse.csr_array
    votes: sparse.csr_array
    links: sparse.csr_array

    def sum(self, scores: Floats) -> Floats:
        return set_sums(self.members, scores) + set_sums(self.votes, set_sums(self.links, scores))


@prepared
def set_weights(sets: GeneSets, network: Network | None) -> Weights:
    network = network or Network.of([], [])
    genes = pd.Index(pd.unique(np.concatenate([sets.genes, network.genes])), dtype=object)
    places = genes.get_indexer(pd.Index(network.genes, dtype=object))
    adjacency = Network(genes.to_numpy(), places[network.links]).adjacency()
    links = adjacency[: len(sets.genes)] @ _over_root(adjacency.sum(axis=0))
    rarity = sets.membership @ _over_root(sets.membership.sum(axis=0))
    reach = [(rarity[part] @ links).power(2).sum(axis=1) for part in set_slices(sets)]
    members = _over_root(sets.membership.sum(axis=1)) @ sets.membership
    members.resize(len(sets), len(genes))
    return Weights(genes.to_numpy(), members, _over_root(np.concatenate(reach)) @ rarity, links)


def _gathered(scores: Floats, rows: Ints) -> Floats:
    gathered = aligned((len(rows), scores.shape[1]))
    _gather(scores, rows, gathered)
    return gathered


@kernel
def _gather(scores: Floats, rows: Ints, gathered: Floats) -> None:
    """An unmeasured gene has row -1, and scores 0."""
    for i in range(len(rows)):
        row, to = scores[max(rows[i], 0)], gathered[i]
        measured = rows[i] >= 0
        for j in range(len(to)):
            to[j] = row[j] * measured


def _over_root(values: Floats) -> sparse.csr_array:
    return sparse.diags_array(np.where(values > 0, values, 1.0) ** -0.5, format="csr")


def whiten(expression: Floats, blocks: Ints) -> Floats:
    """Rescale the axes of sample space so that standardised genes vary equally along each.

    A few axes, such as batch or cell mixture, move whole pathways at once. Every permuted labelling
    leans on them a little, which is what makes a set's null wide. No label is used.
    """
    centred = centre(expression, blocks)
    unit = centred / np.maximum(np.linalg.norm(centred, axis=1, keepdims=True), 1e-12)
    values, axes = np.linalg.eigh(unit.T @ unit)
    kept = values > LEAST_EIGENVALUE * values[-1]
    return centred @ ((axes[:, kept] * np.sqrt(values[-1] / values[kept])) @ axes[:, kept].T)


def rank_scores(fit: Fit, strata: Ints) -> Floats:
    """Mid-ranks of moderated |t| as `_standardised`.

    |t| / (1 + |t|) is rounded down to one of 4,096 levels, so that counting replaces sorting.
    """
    prior = estimate_prior(fit.variance, fit.df)
    slope = fit.unscaled * fit.df / (prior.df + fit.df)
    floor = (fit.unscaled - slope) * prior.variance
    return _standardised(centred_ranks(_levels(fit.effect, fit.variance, slope, floor)), strata)


def size_scores(fit: Fit, strata: Ints) -> Floats:
    """Moderated |t| as `_standardised`."""
    return _standardised(np.abs(moderate(fit).t), strata)


@vector_kernel
def _standardised(scores: Floats, strata: Ints) -> Floats:
    """Genes by labellings, given mean 0 and variance 1 in each stratum.

    Better expressed genes reach larger |t| under the real labels, and not under permuted ones.
    Compared with all genes, any well expressed set would therefore seem enriched.
    """
    width, sizes = scores.shape[1], np.bincount(strata)
    means, scales = np.zeros((len(sizes), width)), np.zeros((len(sizes), width))
    for gene, stratum in enumerate(strata):
        for j in range(width):
            means[stratum, j] += scores[gene, j]
            scales[stratum, j] += scores[gene, j] ** 2
    for stratum, size in enumerate(sizes):
        for j in range(width):
            means[stratum, j] /= size
            variance = scales[stratum, j] / size - means[stratum, j] ** 2
            scales[stratum, j] = 1 / np.sqrt(max(variance, 1e-12))
    for gene, stratum in enumerate(strata):
        for j in range(width):
            scores[gene, j] = (scores[gene, j] - means[stratum, j]) * scales[stratum, j]
    return scores


@vector_kernel
def _levels(effect: Floats, variance: Floats, slope: Floats, floor: Floats) -> Levels:
    levels = np.empty(effect.shape, dtype=np.uint16)
    for gene in range(effect.shape[0]):
        for j in range(effect.shape[1]):
            size = abs(effect[gene, j])
            error = max(np.sqrt(slope[j] * variance[gene, j] + floor[j]), 1e-12)
            levels[gene, j] = np.uint32(min(RANK_LEVELS * size / (size + error), RANK_LEVELS - 1))
    return levels


@method(
    family="network",
    null="hybrid",
    ours=True,
    # It is the slowest method, and has no advantage to show for it.
    by_default=False,
    citation="enrichbench",
    agreement="It has no original. Scores and p-values equal those of a plain loop over its "
    "definition.",
)
def netperm(
    expression: Floats,
    design: Design,
    permutations: Permutations,
    sets: Sets,
    network: Network | None = None,
) -> Result:
    """Ranks of moderated |t| over a set and its network neighbours, by sample permutation.

    The samples are whitened, blind to their labels. Under each labelling, a gene's z is then its
    rank among all measured genes, standardised within one of up to 32 strata of mean expression. A
    member has the weight m = 1. Any gene with d links has the weight n = (sum of 1 / sqrt(f) over
    its neighbours in the set) / sqrt(d), for a member that is in f sets. The score is the sum of
    (m / |m| + n / |n|) z, where |.| is the Euclidean length, so that members and neighbours have an
    equal say. Without a network there is no n. The p-value is the upper tail over relabellings of
    the samples. The statistic is the same sum over standardised |t|, which unlike the ranks goes on
    rising with the size of a change.

    Whitening rescales the samples' principal axes to equal variance, as a few of them move whole
    pathways and so widen the null. The test is exact if labels are unrelated to expression,
    however wrong the network. It loses where a few genes change greatly, or all slightly in one
    direction, and it can call a set whose neighbours alone changed.
    """
    regression = Regression(whiten(expression, design.blocks), design)
    count = min(MOST_STRATA, len(expression) // FEWEST_IN_STRATUM)
    strata = equal_strata(expression.mean(axis=1), count)
    weights = set_weights(sets.whole, network)
    rows = {each: each.gene_map.rows_of(weights.genes) for each in sets.collections}

    def score_genes(labels: Bools) -> Floats:
        return rank_scores(regression.fit(labels), strata)

    def score_sets(scores: Floats, case: int) -> Floats:
        return weights.sum(_gathered(scores, rows[sets.of(case)]))

    tally = permutation_test(design, permutations, sets, score_genes, score_sets)
    statistic = np.empty(sets.shape)
    for labels, cases in design.labellings():
        scores = size_scores(regression.fit(labels[None]), strata)
        statistic[cases] = [score_sets(scores, case)[:, 0] for case in cases]
    return Result(tally.upper, statistic)
