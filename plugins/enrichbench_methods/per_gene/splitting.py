"""Far tails of the enrichment score of random sets, by multilevel splitting.

A population of random sets, the chains, is raised level by level: the lowest are replaced by copies
of the highest, and genes are then swapped at random as long as a chain stays above that floor.

A chain is judged by its walk's height at one member, its pivot, which a swap changes in constant
time. A set then counts once for each of its members that stands above the floor, so weighing it
by one over their number gives the chance that any does (Karp, Luby and Madras 1989).
"""

from typing import NamedTuple

import numpy as np
from scipy import special

from enrichbench.model import Floats, Ints, group_positions
from enrichbench.stats.kernels import (
    RandomState,
    kernel,
    random_below,
    random_bits,
    random_state,
)
from enrichbench_methods.per_gene.random_sets import flip, holds, list_marked, rungs_around

POPULATION, SURVIVORS = 128, 32
RUNGS_AN_OCTAVE = 1.5
# At each level every gene is swapped once on average, and the pivot is drawn again this often.
PIVOTS_A_LEVEL, MOST_PROPOSALS_A_SWAP = 2, 200
SCORE_PRECISION = 1e-9


class Chains(NamedTuple):
    """Each chain's members in order, the same as marks, and its pivot's place and height."""

    members: Ints
    marks: Ints
    pivots: Ints
    heights: Floats


class Climb:
    """One size's levels, computed as they are asked for: each one's floor, and its log chance."""

    def __init__(self, weights: Floats, size: int, state: RandomState) -> None:
        self._weights, self._state, self._log_share = weights, state, np.log(size)
        self._chains = Chains(
            np.empty((POPULATION, size), dtype=np.int32),
            np.zeros((POPULATION, len(weights) // 64 + 1), dtype=np.uint64),
            np.empty(POPULATION, dtype=np.int64),
            np.empty(POPULATION),
        )
        _start(self._chains, weights, state)
        self._levels: list[tuple[float, float]] = []

    def level(self, index: int) -> tuple[float, float]:
        while len(self._levels) <= index:
            self._levels.append(self._rise())
        return self._levels[index]

    def _rise(self) -> tuple[float, float]:
        heights = self._chains.heights
        floor = np.partition(heights, -SURVIVORS - 1)[-SURVIVORS - 1] + SCORE_PRECISION
        if not len(above := np.flatnonzero(heights > floor)):
            # All stand on the highest score that there is.
            return floor, -np.inf
        self._log_share += special.digamma(len(above) + 1) - special.digamma(POPULATION + 1)
        for each in self._chains:
            each[:] = each[np.resize(above, POPULATION)]
        share = _mix(self._chains, self._weights, floor, self._state)
        return floor, self._log_share + np.log(max(share, 1e-3 / self._chains.members.size))


def multilevel_tails(scores: Floats, sizes: Ints, weights: Floats, eps: float, seed: int) -> Floats:
    """The chance that a random set of each size has a score of that sign, at least as far out."""
    tails, climbs = np.empty(len(scores)), dict[tuple[int, bool], Climb]()
    below, above, way = rungs_around(sizes, len(weights), RUNGS_AN_OCTAVE)
    rankings = {True: weights + 1e-100, False: weights[::-1] + 1e-100}
    for group in group_positions(list(zip(below, above, scores > 0, strict=True))):
        up = bool(scores[group[0]] > 0)
        ends = [(int(each[group[0]]), up) for each in (below, above)]
        for size, _ in set(ends) - climbs.keys():
            # Streams from 0 up belong to the plain draws.
            climbs[size, up] = Climb(rankings[up], size, random_state(seed, 2**40 + 2 * size + up))
        least = np.log(max(eps, 1e-300) / 4)
        tails[group] = _between([climbs[x] for x in ends], way[group], np.abs(scores[group]), least)
    return tails


def _between(ends: list[Climb], way: Floats, targets: Floats, least: float) -> Floats:
    """Tails at sizes between two rungs. At one level, floors and chances go smoothly with size."""
    goals, shares = _stretched(targets), np.array([1 - way, way])
    logs, waiting = np.full(len(goals), least), np.ones(len(goals), dtype=bool)
    last_floor, last_log, index = _stretched(np.zeros(len(goals))), np.zeros(len(goals)), 0
    while waiting.any():
        floors, chances = np.array([each.level(index) for each in ends]).T
        floor = np.sum(_stretched(floors)[:, None] * shares, axis=0)
        log = np.minimum(np.sum(chances[:, None] * shares, axis=0), last_log)
        if not np.isfinite(chances).all():
            floor, log = np.full(len(goals), np.inf), last_log
        reached = waiting & (goals <= floor)
        along = (goals - last_floor) / np.maximum(floor - last_floor, 1e-12)
        logs[reached] = (last_log + along * (log - last_log))[reached]
        waiting &= ~reached & (log > least)
        last_floor, last_log, index = floor, log, index + 1
    return np.exp(logs)


def _stretched(scores: Floats) -> Floats:
    return special.logit(np.clip(scores, SCORE_PRECISION, 1 - SCORE_PRECISION))


@kernel
def _start(chains: Chains, weights: Floats, state: RandomState) -> None:
    size = chains.members.shape[1]
    for chain in range(POPULATION):
        marks, count = chains.marks[chain], 0
        while count < size:
            gene = random_below(state, len(weights))
            if not holds(marks, gene):
                flip(marks, gene)
                count += 1
        _draw_pivot(chains, chain, weights, -np.inf, np.empty(size), state)


@kernel
def _draw_pivot(
    chains: Chains, chain: int, weights: Floats, floor: float, walk: Floats, state: RandomState
) -> float:
    """Move the pivot to any member above the floor; return the chain's weight as a positive set."""
    members = chains.members[chain]
    list_marked(chains.marks[chain], members)
    size, total = len(members), 0.0
    for i in range(size):
        total += weights[np.uint64(members[i])]
        walk[i] = total
    gain, loss = 1 / total, 1 / (len(weights) - size)
    count, highest, lowest, climbed = 0, 0.0, 0.0, 0.0
    for i in range(size):
        fallen = (members[i] - i) * loss
        lowest, climbed = min(lowest, climbed - fallen), walk[i] * gain
        walk[i] = climbed - fallen
        highest = max(highest, walk[i])
        count += walk[i] > floor
    skip, pivot = random_below(state, count), 0
    for i in range(size):
        skip -= walk[i] > floor
        if skip < 0:
            pivot = i
            break
    chains.pivots[chain], chains.heights[chain] = pivot, walk[pivot]
    return (highest > -lowest) / max(count, 1)


@kernel
def _mix(chains: Chains, weights: Floats, floor: float, state: RandomState) -> float:
    """Swap genes, keeping every pivot above `floor`; return the chains' mean weight."""
    size = chains.members.shape[1]
    walk, share, wanted = np.empty(size), 0.0, POPULATION * size // PIVOTS_A_LEVEL
    for _ in range(PIVOTS_A_LEVEL):
        swaps = tried = 0
        while swaps < wanted and tried < MOST_PROPOSALS_A_SWAP * wanted:
            # Every chain gets as many tries, or those that are hard to leave would be favoured.
            likely = (swaps + 1) / (tried + 1)
            tries = min(int((wanted - swaps) / likely / POPULATION) + 1, 20 * size)
            swaps += _swap(chains, weights, floor, tries, state)
            tried += POPULATION * tries
        for chain in range(POPULATION):
            share += _draw_pivot(chains, chain, weights, floor, walk, state)
    return share / (POPULATION * PIVOTS_A_LEVEL)


@kernel
def _up_to(members: Ints, pivot: np.uint64, weights: Floats) -> tuple[float, float, float]:
    """The weight of the members down to the pivot, the other genes there, and the whole weight."""
    gained, misses, total = 0.0, pivot + 1.0, 0.0
    for i in range(len(members)):
        gene = np.uint64(members[i])
        total += weights[gene]
        gained += weights[gene] * (gene <= pivot)
        misses -= gene <= pivot
    return gained, misses, total


@kernel
def _swap(chains: Chains, weights: Floats, floor: float, tries: int, state: RandomState) -> int:
    """Propose to put a random gene in a random member's place; return how often that was taken."""
    (members, marks, places, _), taken = chains, 0
    size, genes, half = np.uint64(members.shape[1]), np.uint64(len(weights)), np.uint64(32)
    loss, six, last = 1 / (genes - size), np.uint64(6), np.uint64(63)
    for chain in range(POPULATION):
        pivot = np.uint64(members[chain, places[chain]])
        gained, misses, total = _up_to(members[chain], pivot, weights)
        for _ in range(tries):
            bits = random_bits(state)
            slot, new = (bits >> half) * size >> half, (bits << half >> half) * genes >> half
            old = np.uint64(members[chain, slot])
            free = ~marks[chain, new >> six] >> (new & last) & np.uint64(1)
            if old == pivot:
                members[chain, slot] = new
                sums = _up_to(members[chain], new, weights)
                take = free * np.uint64(sums[0] > (floor + sums[1] * loss) * sums[2])
                if take:
                    (gained, misses, total), pivot = sums, new
            else:
                # No branch could predict any of this, so it is all arithmetic.
                enters, leaves = (new < pivot) * 1.0, (old < pivot) * 1.0
                gain, change = (
                    weights[new] * enters - weights[old] * leaves,
                    weights[new] - weights[old],
                )
                bar = (floor + (misses + leaves - enters) * loss) * (total + change)
                take = free * np.uint64(gained + gain > bar)
                gained, total = gained + take * gain, total + take * change
                misses += take * (leaves - enters)
            members[chain, slot] = old + take * (new - old)
            marks[chain, old >> six] ^= take << (old & last)
            marks[chain, new >> six] ^= take << (new & last)
            taken += int(take)
    return taken
