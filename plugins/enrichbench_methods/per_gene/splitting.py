"""Far tails of the enrichment score of random sets, by multilevel splitting.

A population of random sets, the chains, is raised level by level: the lower half is replaced by
copies of the upper, and genes are then swapped at random as long as a walk stays above the median.
Every random stream is tied to a set size, so no result depends on what else is asked.

A chain is its members' keys in increasing order. A key is one int32, with the gene's position in
the ranking above a short float for its weight, so one vector holds a member of eight chains.
"""

from typing import NamedTuple

import numpy as np

from enrichbench.model import Bools, Floats, Ints
from enrichbench.model.arrays import group_positions
from enrichbench.stats._kernels.compiled import RandomState, kernel, random_below, random_state
from enrichbench.stats._kernels.lanes import (
    NARROW,
    aligned,
    as_float,
    broadcast,
    float_of_bits,
    load,
    maximum,
    minimum,
    store,
    where,
)

POPULATION = 101
MEDIAN = POPULATION // 2
GROUPS = -(-POPULATION // NARROW)
PROPOSALS_PER_SWAP = 200
SCORE_PRECISION = 1e-6
# Two swaps at a time move more genes for the work, until few such proposals are accepted.
LEAST_ACCEPTED_PAIRS = 0.3
# A weight keeps 5 bits of a float32's exponent, which span 2 to 2**33, and what fits of the rest.
WEIGHT_BITS, WEIGHT_BASE = 28, 0x40000000
NO_GENE = 2**31 - 1


class Ranking(NamedTuple):
    """Each position's key and rounded weight, and the number of a key's bits below the position."""

    keys: Ints
    weights: Floats
    bits: int

    @classmethod
    def of(cls, weights: Floats) -> "Ranking":
        bits = min(31 - len(weights).bit_length(), WEIGHT_BITS - 1)
        dropped = WEIGHT_BITS - bits
        scaled = np.maximum(weights * (2**32 / max(weights.max(), 1e-100)), 2).astype(np.float32)
        codes = (scaled.view(np.int32) - WEIGHT_BASE + (1 << dropped - 1)) >> dropped
        rounded = ((codes << dropped) | WEIGHT_BASE).view(np.float32).astype(float)
        return cls((np.arange(len(weights), dtype=np.int32) << bits) | codes, rounded, bits)


def multilevel_tails(scores: Floats, sizes: Ints, weights: Floats, eps: float, seed: int) -> Floats:
    """The chance that a random set of each size has a score of that sign, at least as far out."""
    tails = np.empty(len(scores))
    rankings = {True: Ranking.of(weights), False: Ranking.of(weights[::-1])}
    for group in group_positions(list(zip(sizes, scores > 0, strict=True))):
        size, up = int(sizes[group[0]]), bool(scores[group[0]] > 0)
        # Streams from 0 up belong to the plain draws.
        state = random_state(seed, 2**40 + 2 * size + up)
        chains, trial = random_chains(rankings[up], size, state)
        targets = np.abs(scores[group])
        tails[group] = _split(targets, chains, trial, rankings[up], max(eps, 1e-300), state)
    return tails


def random_chains(ranking: Ranking, size: int, state: RandomState) -> tuple[Ints, Ints]:
    """Random starting sets: groups and a spare one, by members and two empty ones, by lanes."""
    room = aligned((GROUPS + 1, size + 2, NARROW), np.int32)
    room[:] = NO_GENE
    _draw(room[1:], ranking.keys, state)
    return room[1:], room[0]


@kernel
def _draw(chains: Ints, keys: Ints, state: RandomState) -> None:
    size, held = chains.shape[1] - 2, np.zeros(len(keys), dtype=np.uint8)
    filled = np.zeros(NARROW, dtype=np.int64)
    for group in range(GROUPS):
        for lane in range(NARROW):
            # Floyd's sample: a gene that is drawn twice gives way to the last one on offer.
            for last in range(len(keys) - size, len(keys)):
                drawn = random_below(state, last + 1)
                held[last if (held[drawn] >> lane) & 1 else drawn] |= 1 << lane
        filled[:] = 0
        for gene in np.flatnonzero(held):
            for lane in range(NARROW):
                is_held = (held[gene] >> lane) & 1
                chains[group, filled[lane], lane] = keys[gene] if is_held else NO_GENE
                filled[lane] += is_held
            held[gene] = 0


@kernel
def _log_share(count: int) -> float:
    """The mean log of the share of all sets that beat the population's `count + 1`-th best."""
    return -np.sum(1 / np.arange(count + 1, POPULATION + 1))


@kernel
def _split(
    targets: Floats, chains: Ints, trial: Ints, ranking: Ranking, eps: float, state: RandomState
) -> Floats:
    tails, waiting = np.zeros(len(targets)), np.ones(len(targets), dtype=np.bool_)
    per_level = _log_share(MEDIAN)
    for level in range(int(np.log(eps / 4) / per_level) + 1):
        highest, positive, totals = heights(chains, ranking)
        order = np.argsort(highest, kind="mergesort")
        median = highest[order[MEDIAN]]
        for index in np.flatnonzero(waiting & (targets <= median + SCORE_PRECISION)):
            beyond = highest + SCORE_PRECISION >= targets[index]
            share = max(np.sum(positive & beyond), 1) / beyond.sum()
            tails[index] = np.exp(level * per_level + _log_share(beyond.sum())) * share
            waiting[index] = False
        if not waiting.any():
            break
        for rank in range(MEDIAN):
            low, high = order[rank], order[MEDIAN + 1 + rank]
            totals[low] = totals[high]
            copy, original = chains[low // NARROW], chains[high // NARROW]
            for j in range(len(copy)):
                copy[j, low % NARROW] = original[j, high % NARROW]
        mix(chains, trial, totals, ranking, median, state)
    return tails


@kernel
def heights(chains: Ints, ranking: Ranking) -> tuple[Floats, Bools, Floats]:
    """Each walk's highest point, whether that is farther out than its lowest, and its weight."""
    size, totals = chains.shape[1] - 2, np.zeros(GROUPS * NARROW)
    highest, lowest = totals.astype(np.float32), totals.astype(np.float32)
    gains = np.empty(NARROW, dtype=np.float32)
    loss = broadcast(np.float32(1 / (len(ranking.keys) - size)))
    bits, zero = broadcast(np.int32(ranking.bits)), broadcast(np.float32(0))
    for group in range(GROUPS):
        chain = chains[group]
        for j in range(size):
            for lane in range(NARROW):
                position = np.uint64(chain[j, lane] >> ranking.bits)
                totals[np.uint64(group * NARROW + lane)] += ranking.weights[position]
        for lane in range(NARROW):
            gains[lane] = 1 / totals[group * NARROW + lane]
        high = low = gained = zero
        for j in range(size):
            key = load(chain, j * NARROW)
            fallen = as_float((key >> bits) - broadcast(np.int32(j))) * loss
            low = minimum(low, gained * load(gains, 0) - fallen)
            gained = gained + _weight(key, bits)
            high = maximum(high, gained * load(gains, 0) - fallen)
        store(highest, group * NARROW, high)
        store(lowest, group * NARROW, low)
    return highest[:POPULATION].astype(np.float64), (highest > -lowest)[:POPULATION], totals


@kernel
def _weight(key: Ints, bits: Ints) -> Floats:
    code = key << broadcast(np.int32(WEIGHT_BITS)) - bits & broadcast(np.int32(2**WEIGHT_BITS - 1))
    return float_of_bits(code | broadcast(np.int32(WEIGHT_BASE)))


@kernel
def mix(
    chains: Ints, trial: Ints, totals: Floats, ranking: Ranking, floor: float, state: RandomState
) -> None:
    """Swap genes, keeping every walk above `floor`, until each gene has moved on average."""
    size = chains.shape[1] - 2
    rounds, swaps, at_once = max(1, size // 8), 0, min(2, size)
    for _ in range(PROPOSALS_PER_SWAP * size // rounds):
        accepted = 0
        for group in range(GROUPS):
            own = totals[group * NARROW : min((group + 1) * NARROW, POPULATION)]
            accepted += _propose(chains[group], trial, own, ranking, floor, rounds, at_once, state)
        swaps += at_once * accepted
        if swaps >= POPULATION * size:
            break
        if accepted < LEAST_ACCEPTED_PAIRS * POPULATION * rounds:
            at_once = 1


@kernel
def _propose(
    kept: Ints,
    trial: Ints,
    totals: Floats,
    ranking: Ranking,
    floor: float,
    rounds: int,
    at_once: int,
    state: RandomState,
) -> int:
    """Try `rounds` proposals on each chain of a group, and count those accepted.

    A chain's members are in `trial` if its last proposal was accepted, and else in `kept`. No
    branch could predict which, so `accepted` is -1 or 0 and serves as a mask.
    """
    keys, weights, shift = ranking
    size, count = len(kept) - 2, 0
    accepted, swapped = np.zeros(NARROW, dtype=np.int32), np.full((4, NARROW), NO_GENE, np.int32)
    changes, gains = np.empty(NARROW), np.zeros(NARROW, dtype=np.float32)
    bar = broadcast(np.float32(floor * (len(keys) - size) + 1))
    for _ in range(rounds):
        for lane in range(len(totals)):
            change, slot = 0.0, 0
            for swap in range(at_once):
                slot += random_below(state, size - swap) + swap
                slot -= size * (slot >= size)
                if_kept, if_accepted = kept[np.uint64(slot), lane], trial[np.uint64(slot), lane]
                old = if_kept ^ ((if_kept ^ if_accepted) & accepted[lane])
                new = np.uint64(random_below(state, len(keys)))
                swapped[swap, lane], swapped[2 + swap, lane] = old, keys[new]
                change += weights[new] - weights[np.uint64(old >> shift)]
            changes[lane], gains[lane] = change, (len(keys) - size) / (totals[lane] + change)
        above = _try(kept, trial, load(accepted, 0), swapped, load(gains, 0), shift, bar)
        store(accepted, 0, above)
        for lane in range(len(totals)):
            count -= accepted[lane]
            totals[lane] -= accepted[lane] * changes[lane]
    for at in range(0, size * NARROW, NARROW):
        store(kept, at, where(load(accepted, 0), load(trial, at), load(kept, at)))
    return count


@kernel
def _try(
    kept: Ints, trial: Ints, accepted: Ints, swapped: Ints, gain: Floats, shift: int, bar: Floats
) -> Ints:
    """Merge two genes out of the chains and two in, and say which new walks pass the bar.

    Heights are in units of the loss at one gene, so a member lifts a walk by its gain and by the
    1 that its own position takes away.
    """
    out_a, out_b = load(swapped, 0), load(swapped, NARROW)
    first_out, second_out = minimum(out_a, out_b), maximum(out_a, out_b)
    in_a, in_b = load(swapped, 2 * NARROW), load(swapped, 3 * NARROW)
    here = where(accepted, load(trial, 0), load(kept, 0))
    ahead = where(accepted, load(trial, NARROW), load(kept, NARROW))
    last_left = last_merged = last = broadcast(np.int32(-1))
    repeated, bits = broadcast(np.int32(0)), broadcast(np.int32(shift))
    climbed = highest = broadcast(np.float32(0))
    for at in range(0, (len(kept) - 2) * NARROW, NARROW):
        further = where(accepted, load(trial, at + 2 * NARROW), load(kept, at + 2 * NARROW))
        left = where(first_out > here, here, where(second_out > ahead, ahead, further))
        merged = maximum(last_left, minimum(left, in_a))
        key = maximum(last_merged, minimum(merged, in_b))
        store(kept, at, here)
        store(trial, at, key)
        repeated = repeated | (key == last)
        climbed = climbed + (_weight(key, bits) * gain + broadcast(np.float32(1)))
        highest = maximum(highest, climbed - as_float(key >> bits))
        here, ahead, last_left, last_merged, last = ahead, further, left, merged, key
    return (highest > bar) & (repeated == broadcast(np.int32(0)))
