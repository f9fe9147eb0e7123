"""ANUBIX: links between list and set, against lists of genes with like degrees."""

from typing import Literal

import numpy as np

from enrichbench.model import Bools, Floats, GeneSets, Ints, Network, Result, Seeds, Sets
from enrichbench.registry import Draws, Skip, method, prepared
from enrichbench.stats.kernels import RandomState, kernel, random_state, shuffle_front
from enrichbench_methods.network.beta_binomial import fit, mid_tail
from enrichbench_methods.network.crosstalk import Crosstalk, adjacency, set_slices
from enrichbench_methods.network.r_sampling import r_samples

BIN_GENES = 100
MAX_DEGREE = np.iinfo(np.uint16).max


@method(
    family="network",
    null="competitive",
    citation="Castresana-Aguirre et al. 2020",
    doi="10.1038/s41598-020-70239-z",
    departures="Degree bins are drawn independently, from the case's seed. The package restarts "
    "one random stream for every bin, which ties the bins together and can change a set's null "
    "variance by a quarter; `sampling=original` makes its very draws. Where a bin has too few "
    "unlisted genes, listed ones may be drawn too; the package stops. A set that no null list "
    "links to gets its permutation p-value; `omit_unlinked=true` leaves it out, as the package "
    "does.",
    agreement="With `sampling=original`, link counts and null moments equal ANUBIX 2.0.0. Its "
    "optimiser stops short of the maximum, so p-values agree to 1e-6 only from its own fitted "
    "parameters, and otherwise within one Monte Carlo standard error.",
)
def anubix(
    de: Bools,
    sets: Sets,
    network: Network,
    seeds: Seeds,
    *,
    draws: Draws = 2000,
    sampling: Literal["independent", "original"] = "independent",
    omit_unlinked: bool = False,
) -> Result:
    """Links between list and set, against a beta-binomial fitted to degree-matched random lists.

    The statistic k sums each listed gene's neighbours in the set, so a link inside the overlap
    counts twice. A null list has as many genes of each degree bin as the real one, and none of the
    real one's. p = P(X > k) + P(X = k) / 2, with |Q| s - min(|Q|, s) trials for a list Q and a set
    of s genes.
    """
    crosstalk = Crosstalk(de, sets, network)
    bins = degree_bins(network)
    p, links = np.empty((2, *sets.shape))
    unlinked = np.empty(sets.shape, dtype=bool)
    for part in set_slices(sets.whole):
        table = neighbour_counts(network, sets.whole, part.start, part.stop)
        sizes = sets.whole.sizes[part].astype(np.int64)
        for case, listed in enumerate(crosstalk.lists):
            seed = seeds[case] if sampling == "independent" else None
            null = null_links(table, bins, listed, draws, seed)
            observed = table[listed].sum(axis=0, dtype=np.int64)
            trials = len(listed) * sizes - np.minimum(len(listed), sizes)
            p[case, part] = _fitted_tails(observed, np.ascontiguousarray(null.T), trials)
            links[case, part], unlinked[case, part] = observed, ~null.any(axis=0)
    omitted = {"no null list has a link to it": omit_unlinked & unlinked}
    return Result(p, links, crosstalk.untested | omitted)


@prepared
def degree_bins(network: Network) -> list[Ints]:
    """The genes of each bin. Going up the degrees, a bin closes once it has enough."""
    degrees = network.degrees
    order = np.argsort(degrees, kind="stable")
    cuts = [0]
    for end in np.flatnonzero(np.diff(degrees[order])) + 1:
        if end - cuts[-1] >= BIN_GENES:
            cuts.append(int(end))
    return np.split(order, cuts[1:])


@prepared
def neighbour_counts(network: Network, sets: GeneSets, start: int, stop: int) -> Ints:
    """Each gene's neighbours in each of a run of sets. Short integers halve the time to sum."""
    counts = adjacency(network) @ sets.over(network.genes)[start:stop].T
    if counts.max() > MAX_DEGREE:
        raise Skip(f"a gene has over {MAX_DEGREE} neighbours in one set; leave that set out")
    return counts.astype(np.uint16).toarray(order="C")


def null_links(table: Ints, bins: list[Ints], listed: Ints, draws: int, seed: int | None) -> Ints:
    """The sums of `table` over lists that match `listed` bin by bin; draws by sets.

    Without a seed, the lists are those of the package.
    """
    is_listed = np.zeros(len(table), dtype=bool)
    is_listed[listed] = True
    sums = np.zeros((draws, table.shape[1]), dtype=np.int32)
    for index, genes in enumerate(bins):
        others = genes[~is_listed[genes]]
        if count := len(genes) - len(others):
            pool = others if len(others) >= count else genes
            if seed is None:
                places = r_samples(len(pool), count, draws)
            else:
                places = _samples(random_state(seed, index), len(pool), count, draws)
            _add_rows(table[pool], places, sums)
    return sums


@kernel
def _samples(state: RandomState, n: int, count: int, draws: int) -> Ints:
    samples, pool = np.empty((draws, count), dtype=np.int64), np.arange(n)
    for draw in range(draws):
        shuffle_front(state, pool, count)
        for i in range(count):
            samples[draw, i] = pool[i]
    return samples


@kernel
def _add_rows(table: Ints, places: Ints, sums: Ints) -> None:
    for draw in range(len(sums)):
        total = sums[draw]
        for place in places[draw]:
            row = table[place]
            for j in range(len(total)):
                total[j] += row[j]


@kernel
def _fitted_tails(observed: Ints, null: Ints, trials: Ints) -> Floats:
    p = np.empty(len(observed))
    for i in range(len(p)):
        k, lowest, highest = observed[i], null[i, 0], null[i, 0]
        for count in null[i]:
            lowest, highest = min(lowest, count), max(highest, count)
        # The formula for the trials can fall short when list or set has only a gene or two.
        n = max(trials[i], k, highest)
        if highest == 0 or lowest == n:
            p[i] = 1.0 if k <= highest else 1 / (null.shape[1] + 1)
        else:
            alpha, beta = fit(null[i], n)
            p[i] = mid_tail(k, n, alpha, beta)
    return p
