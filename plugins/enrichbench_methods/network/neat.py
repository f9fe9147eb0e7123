"""NEAT: a hypergeometric test on the links between list and set."""

from typing import Literal

import numpy as np

from enrichbench.model import Bools, Floats, Network, Result, Sets
from enrichbench.registry import method
from enrichbench.stats.kernels import kernel
from enrichbench_methods.network.crosstalk import Crosstalk


@method(
    family="network",
    null="competitive",
    citation="Signorelli et al. 2016",
    doi="10.1186/s12859-016-1203-6",
    departures="Tests enrichment only; `tail=two-sided` gives the package's p-value. "
    "`flip_depleted=true` then reports 1 - p for a set with fewer links than expected, as Buzzao "
    "2024 does, which makes a count just under its expectation significant. A set outside the "
    "network is untested, where the package stops.",
    agreement="Link counts equal neat 1.2.3, and two-sided p-values do to 1e-6, down to its own "
    "precision of 1e-15.",
)
def neat(
    de: Bools,
    sets: Sets,
    network: Network,
    *,
    tail: Literal["upper", "two-sided"] = "upper",
    flip_depleted: bool = False,
) -> Result:
    """Chance of this many links between list and set, if link ends were paired at random.

    P(X >= k) for X hypergeometric: the list's d_Q link ends are drawn from all 2E, of which d_S
    belong to the set. The two-sided p is 2 min(P(X > k), P(X < k)) + P(X = k). The statistic is
    the number of links k.
    """
    crosstalk = Crosstalk(de, sets, network)
    links = crosstalk.links()
    ends = 2 * len(network.links)
    of_list, of_set = crosstalk.degree_sums()
    below, at, above = _masses(links, ends, of_list, of_set)
    p = np.minimum(at + (above if tail == "upper" else 2 * np.minimum(below, above)), 1)
    if flip_depleted:
        p = np.where(links * ends < of_list * of_set, 1 - p, p)
    return Result(p, links, crosstalk.untested)


@kernel
def _masses(links: Floats, ends: int, of_list: Floats, of_set: Floats) -> Floats:
    """P(X < k), P(X = k) and P(X > k), each cases by sets.

    Terms are summed outwards from the mode and scaled to a total of 1. Log factorials of a million
    link ends would leave an error of 1e-9, which shows in 1 - p.
    """
    masses = np.zeros((3, links.shape[0], links.shape[1]))
    for case in range(links.shape[0]):
        for index in range(links.shape[1]):
            k, n, good = links[case, index], of_list[case, 0], of_set[index]
            mass, spare = masses[:, case, index], ends - good - n
            mode = (n + 1) * (good + 1) // (ends + 2)
            mass[int(np.sign(mode - k)) + 1] = 1.0
            x, term = mode, 1.0
            while term > 1e-17 * mass[2] and term > 1e-320:
                term *= (good - x) * (n - x) / ((x + 1) * (spare + x + 1))
                x += 1
                mass[int(np.sign(x - k)) + 1] += term
            x, term = mode, 1.0
            while term > 1e-17 * mass[0] and term > 1e-320:
                term *= x * (spare + x) / ((good - x + 1) * (n - x + 1))
                x -= 1
                mass[int(np.sign(x - k)) + 1] += term
            total = mass[0] + mass[1] + mass[2]
            for side in range(3):
                mass[side] /= total
    return masses
