"""Random and exhaustive relabellings of a design, as arrays of labellings by samples.

They depend only on which labels each block holds, and not on which sample has which label. So all
relabellings of one design get the same ones.
"""

import itertools
from collections.abc import Iterator

import numpy as np

from enrichbench.model import Bools, Design, Labels, Permutations


def draw_labellings(design: Design, count: int, seed: int) -> Labels:
    """`count` labellings, drawn uniformly and with replacement."""
    rng = np.random.default_rng(seed)
    drawn = np.zeros((count, len(design.blocks)), dtype=design.tested.dtype)
    for samples, labels in design.exchangeable():
        drawn[:, samples] = rng.permuted(np.tile(labels, (count, 1)), axis=1)
    return drawn


def make_permutations(design: Design, count: int, seed: int) -> Permutations:
    """`count` random labellings, or all of them if there are no more than that."""
    total = design.n_labellings
    if total > count:
        return Permutations(draw_labellings(design, count, seed))
    every = np.zeros((total, len(design.blocks)), dtype=design.tested.dtype)
    # The blocks' arrangements are combined like the digits of a number, the last changing fastest.
    repeats = total
    for samples, labels in design.exchangeable():
        orders = np.array(list(_orders(labels)))
        repeats //= len(orders)
        every[:, samples] = orders[(np.arange(total) // repeats) % len(orders)]
    return Permutations(every, exhaustive=True)


def _orders(labels: Labels) -> Iterator[Labels]:
    """Every distinct arrangement of sorted labels."""
    # The copies of the first label take every choice of places, and the rest fill the others.
    copies = int(np.sum(labels == labels[0]))
    if copies == len(labels):
        yield labels
        return
    rests = list(_orders(labels[copies:]))
    for places in itertools.combinations(range(len(labels)), copies):
        free = np.delete(np.arange(len(labels)), places)
        for rest in rests:
            order = np.full_like(labels, labels[0])
            order[free] = rest
            yield order


def draw_splits(design: Design, count: int, seed: int) -> Labels:
    """`count` labellings that a two-sided test can tell apart, or all that there are."""
    if (total := design.n_splits) <= 4 * count:
        # Random draws would mostly repeat one another, so all labellings are listed and shuffled.
        every = make_permutations(design, 2 * total, seed).labels
        batches = iter([np.random.default_rng(seed).permutation(every)])
    else:
        batches = (draw_labellings(design, count, seed + i) for i in itertools.count())
    mirrored = design.balanced
    found: dict[bytes, Labels] = {}
    for row in itertools.chain.from_iterable(batches):
        # A labelling and its mirror image get one key: the one in which sample 0 is a control.
        key = np.logical_not(row) if mirrored and row[0] else row
        found.setdefault(key.tobytes(), row)
        if len(found) == count:
            break
    return np.array(list(found.values()))


def same_split(labellings: Labels, design: Design) -> Bools:
    """Which labellings are the design's own, or that with its groups swapped."""
    agree = labellings == design.tested
    return agree.all(axis=1) | (~agree.any(axis=1) & design.balanced)
