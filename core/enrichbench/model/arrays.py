"""Names for the kinds of array in use, and small helpers for indices."""

from collections.abc import Iterable, Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.floating[Any]]
Ints: TypeAlias = NDArray[np.integer[Any]]
Bools: TypeAlias = NDArray[np.bool_]
Ids: TypeAlias = NDArray[np.object_]


def as_ids(names: Iterable[str]) -> Ids:
    """The names as an array of Python strings, which is how ids are held everywhere."""
    return np.array(list(names), dtype=object)


def inverted(places: Ints, size: int) -> Ints:
    """The inverse of an index: for each number below `size`, its position in `places`, or -1.

    `places` holds distinct numbers, and may hold -1 for items that have no place.
    """
    # The entries of -1 are written to a spare last element, which is then dropped.
    found = np.full(size + 1, -1)
    found[places] = np.arange(len(places))
    return found[:-1]


def group_positions(keys: Sequence[object]) -> list[list[int]]:
    """For each distinct key, the positions at which it occurs, in order of first appearance."""
    groups: dict[object, list[int]] = {}
    for position, key in enumerate(keys):
        groups.setdefault(key, []).append(position)
    return list(groups.values())
