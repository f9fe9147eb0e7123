"""Names for the kinds of array in use."""

from collections.abc import Iterable, Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.floating[Any]]
Ints: TypeAlias = NDArray[np.integer[Any]]
Bools: TypeAlias = NDArray[np.bool_]
Ids: TypeAlias = NDArray[np.object_]


def as_ids(names: Iterable[str]) -> Ids:
    return np.array(list(names), dtype=object)


def inverted(places: Ints, size: int) -> Ints:
    """Where each number below `size` stands among distinct `places`, or -1. A -1 there is none."""
    # The spare last element takes those.
    found = np.full(size + 1, -1)
    found[places] = np.arange(len(places))
    return found[:-1]


def group_positions(keys: Sequence[object]) -> list[list[int]]:
    """The positions of equal keys, in order of first appearance."""
    groups: dict[object, list[int]] = {}
    for position, key in enumerate(keys):
        groups.setdefault(key, []).append(position)
    return list(groups.values())
