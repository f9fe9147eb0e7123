"""netPEA: how much of a random walk from the list reaches the set."""

import numpy as np
from scipy import sparse

from enrichbench.model import Bools, Floats, GeneSets, Ints, Network, Result, Sets
from enrichbench.registry import Draws, method, prepared
from enrichbench.stats.sums import set_sums
from enrichbench_methods.network.crosstalk import Crosstalk, adjacency, set_slices

RESTART = 0.5
# Each step halves what is left of the error.
EXACT_STEPS = 32
THRESHOLD = 1e-6
THRESHOLD_STEPS = 51
# So few columns of a walk stay in the processor's cache.
WALKS_AT_ONCE = 32


@method(
    family="network",
    null="competitive",
    citation="Liu et al. 2017",
    doi="10.3390/genes8100246",
    departures="The walk is exact, and so are the null's mean and variance. `thresholds=true` "
    "stops the walk and drops its small values at 1e-6, as dnet does, and samples `draws` null "
    "lists, once for each list size. Null lists are as long as the part of the list that is in the "
    "network; `count_outside=true` counts the rest too, as the script of Buzzao 2024 does, which "
    "narrows the null.",
    agreement="With both settings, scores equal Buzzao's script on dnet 1.1.7 to 1e-6, and "
    "z-scores do within Monte Carlo error.",
)
def netpea(
    de: Bools,
    sets: Sets,
    network: Network,
    *,
    count_outside: bool = False,
    thresholds: bool = False,
    draws: Draws = 2000,
) -> Result:
    """The share of a random walk from the list that is on the set, against uniform random lists.

    The walk settles at v = (A D^-1 v + v0) / 2, for adjacency A, degrees D and v0 uniform on the
    list. The statistic is the mean of v over the set, and p is the upper normal tail of its
    z-score. Null lists are not matched by degree.

    The statistic is linear in v0: it is the list's mean of a weight w for each gene. Over lists of
    L among N genes, it has the mean of w, and the variance var(w) (N - L) / (L (N - 1)).
    """
    from scipy.special import ndtr

    crosstalk = Crosstalk(de, sets, network)
    n = len(network.genes)
    sizes = np.minimum(de.sum(axis=1, keepdims=True), n) if count_outside else crosstalk.list_sizes
    started = [(case, listed) for case, listed in enumerate(crosstalk.lists) if len(listed)]
    score, mean, variance = np.zeros((3, *sets.shape))
    if thresholds:
        step = _step_from_list(network)
        for case, listed in started:
            score[case] = _thresholded_scores(step, crosstalk.members, [listed])[:, 0]
            size = int(sizes[case, 0])
            mean[case], variance[case] = _sampled_moments(network, sets.whole, size, draws)
    else:
        for part in set_slices(sets.whole):
            weights, mean[:, part], spread = _weights(network, sets.whole, part.start, part.stop)
            variance[:, part] = spread * (n - sizes) / (sizes * (n - 1))
            for case, listed in started:
                score[case, part] = weights[listed].mean(axis=0)
    has_null = (crosstalk.list_sizes > 0) & (sizes < n)
    p = np.where(has_null, ndtr((mean - score) / np.sqrt(variance)), 1)
    return Result(p, score, crosstalk.untested)


@prepared
def _weights(
    network: Network, sets: GeneSets, start: int, stop: int
) -> tuple[Floats, Floats, Floats]:
    """The score of each one-gene list for a run of sets, with its mean and variance over genes.

    One walk backwards from a set gives the scores of all genes.
    """
    step = sparse.csr_array(_step_from_list(network).T)
    members = sets.over(network.genes)[start:stop]
    blocks = []
    for first in range(0, members.shape[0], WALKS_AT_ONCE):
        block = members[first : first + WALKS_AT_ONCE].T.toarray(order="C")
        weights = origin = block / np.maximum(block.sum(axis=0), 1)
        for _ in range(EXACT_STEPS):
            weights = set_sums(step, weights) + RESTART * origin
        blocks.append(weights)
    weights = np.hstack(blocks)
    return weights, weights.mean(axis=0), weights.var(axis=0)


@prepared
def _step_from_list(network: Network) -> sparse.csr_array:
    """The chance of going on from the gene of a column to that of a row."""
    return sparse.csr_array(adjacency(network) * ((1 - RESTART) / network.degrees))


@prepared
def _sampled_moments(
    network: Network, sets: GeneSets, size: int, draws: int
) -> tuple[Floats, Floats]:
    step, members = _step_from_list(network), sets.over(network.genes)
    # Every case with a list of this size shares the result, so no case's seed may enter.
    rng = np.random.default_rng(size)
    total, squares = np.zeros((2, len(sets)))
    for done in range(0, draws, WALKS_AT_ONCE):
        count = min(WALKS_AT_ONCE, draws - done)
        lists: list[Ints] = [
            rng.choice(len(network.genes), size, replace=False) for _ in range(count)
        ]
        scores = _thresholded_scores(step, members, lists)
        total += scores.sum(axis=1)
        squares += (scores**2).sum(axis=1)
    return total / draws, (squares - total**2 / draws) / (draws - 1)


def _thresholded_scores(
    step: sparse.csr_array, members: sparse.csr_array, lists: list[Ints]
) -> Floats:
    """Each set's score from the walk's values above the threshold; sets by lists."""
    origin = np.zeros((step.shape[0], len(lists)))
    for column, listed in enumerate(lists):
        origin[listed, column] = 1 / len(listed)
    visits, moving = origin, np.ones(len(lists), dtype=bool)
    for _ in range(THRESHOLD_STEPS):
        following = np.where(moving, set_sums(step, visits) + RESTART * origin, visits)
        moving = np.abs(following - visits).sum(axis=0) > THRESHOLD
        visits = following
        if not moving.any():
            break
    visits[visits < THRESHOLD] = 0
    # Rescaling only raises what is left, so nothing falls below the threshold again.
    visits /= visits.sum(axis=0)
    return (members @ visits) / np.diff(members.indptr)[:, None]
