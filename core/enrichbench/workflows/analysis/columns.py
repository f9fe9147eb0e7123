"""Tables that are gathered in parts, one for each contrast and collection.

Making a DataFrame takes longer than testing a small collection does. So a part is only a dict of
arrays, and each table becomes a DataFrame once, when it is whole.
"""

from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from enrichbench.model import Ids, Ints

Columns: TypeAlias = dict[str, NDArray[Any]]


def length(part: Columns) -> int:
    return len(next(iter(part.values())))


def repeated(text: str, count: int) -> Ids:
    """A column with the same text in each row. `np.full` would make a new text for each."""
    return np.array([text], dtype=object).repeat(count)


def rows_of(part: Columns, rows: Ints) -> Columns:
    return {name: values[rows] for name, values in part.items()}


def keyed(part: Columns, keys: Mapping[str, str]) -> Columns:
    """The part, after columns that say which contrast or collection it is of."""
    return {name: repeated(text, length(part)) for name, text in keys.items()} | part


def stacked(parts: Sequence[Columns]) -> pd.DataFrame:
    """The parts one below another. A column that some of them lack is empty in their rows."""
    # An empty part would change the types of the columns.
    filled = [part for part in parts if length(part)] or parts[:1]
    frames = []
    for names, run in groupby(filled, key=tuple):
        alike = list(run)
        columns = {name: np.concatenate([part[name] for part in alike]) for name in names}
        frames.append(pd.DataFrame(columns, copy=False))
    return frames[0] if len(frames) == 1 else pd.concat(frames, ignore_index=True)
