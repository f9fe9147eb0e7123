"""Names for the kinds of array in use."""

from collections.abc import Iterable, Sequence
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from enrichbench.base.memo import Memo

Floats: TypeAlias = NDArray[np.floating[Any]]
Ints: TypeAlias = NDArray[np.integer[Any]]
Bools: TypeAlias = NDArray[np.bool_]
Ids: TypeAlias = NDArray[np.object_]
# The gene maps of a batch share a vocabulary, and are all asked for the same genes.
_looked_up = Memo(size=8)


def as_ids(names: Iterable[str]) -> Ids:
    return np.array(list(names), dtype=object)


def places_in(known: pd.Index, ids: Ids) -> Ints:
    """The place of each id in an index, or -1. The array is shared, and must not be changed."""
    asked = np.asarray(ids, dtype=object)

    def look_up() -> tuple[object, Ints]:
        # The key is made of addresses, so what lies at them must live as long as it does.
        return (known, asked.copy()), known.get_indexer(pd.Index(asked, dtype=object))

    return _looked_up.get((id(known), asked.tobytes()), look_up)[1]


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
