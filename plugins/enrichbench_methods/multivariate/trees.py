"""Friedman and Rafsky's two orderings of samples along their minimum spanning tree.

Ties go to the lower-numbered sample.
"""

import numpy as np

from enrichbench.model import Floats, Ints
from enrichbench.stats.kernels import kernel


def end_to_end_order(distances: Floats, rounded_root: bool = False) -> Ints:
    """Preorder from one end of the tree's longest path, with shallow branches first.

    With `rounded_root` it is the end from which the path adds up to more in floating point, if
    there is one, as in GSAR.
    """
    hops, lengths = _tree_paths(distances)
    root, end = divmod(int(lengths.argmax()), len(lengths))
    if rounded_root:
        path = np.flatnonzero(hops[root] + hops[end] == hops[root, end])
        path = path[np.argsort(hops[root, path])]
        steps = distances[path[:-1], path[1:]]
        # Its sums round as if they began at 1.
        if np.cumsum([1, *steps[::-1]])[-1] > np.cumsum([1, *steps])[-1]:
            root = end
    return _preorder(hops, _depths(hops, lengths, root), root)


def outward_order(distances: Floats) -> Ints:
    """By depth below the tree's centre, the sample from which it is least deep."""
    hops, lengths = _tree_paths(distances)
    reach = lengths.max(axis=1)
    middle = int(np.argmin(hops.max(axis=1) + reach / reach.max()))
    return np.argsort(_depths(hops, lengths, middle), kind="stable")


def _depths(hops: Ints, lengths: Floats, root: int) -> Floats:
    """Edges from the root, plus a fraction that puts the longer of two such paths later."""
    return hops[root] + lengths[root] / lengths[root].max()


@kernel
def _tree_paths(distances: Floats) -> tuple[Ints, Floats]:
    """The number of edges and the length of every path in the tree, by Prim's algorithm."""
    n = len(distances)
    hops, lengths = np.zeros((n, n), dtype=np.int32), np.zeros((n, n))
    joined, anchors = np.zeros(n, dtype=np.int64), np.zeros(n, dtype=np.int64)
    gaps, outside = np.full(n, np.inf), np.ones(n, dtype=np.bool_)
    for size in range(1, n):
        last = joined[size - 1]
        outside[last] = False
        new, gap = 0, np.inf
        for sample in range(n):
            if outside[sample]:
                if distances[last, sample] < gaps[sample]:
                    gaps[sample], anchors[sample] = distances[last, sample], last
                if gaps[sample] < gap:
                    new, gap = sample, gaps[sample]
        joined[size] = new
        for k in range(size):
            old = joined[k]
            hops[new, old] = hops[old, new] = hops[anchors[new], old] + 1
            lengths[new, old] = lengths[old, new] = lengths[anchors[new], old] + gap
    return hops, lengths


@kernel
def _preorder(hops: Ints, depths: Floats, root: int) -> Ints:
    n = len(hops)
    parents, deepest = np.full(n, -1), np.zeros(n)
    for above in range(n):
        for below in range(n):
            if hops[root, above] + hops[above, below] == hops[root, below]:
                deepest[above] = max(deepest[above], depths[below])
                if hops[above, below] == 1:
                    parents[below] = above

    order = np.full(n, root)
    here, visited = root, 1
    while visited < n:
        child, least = -1, np.inf
        for sample in range(n):
            if parents[sample] == here and deepest[sample] < least:
                child, least = sample, deepest[sample]
        if child < 0:
            here = parents[here]
        else:
            order[visited] = here = child
            deepest[child] = np.inf
            visited += 1
    return order
