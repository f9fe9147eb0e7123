"""A measure's values as JSON, and back.

A measure with a column for each set or cut is a table of counts, which is deflated and written in
base64. The others are plain lists, with null for a missing value.
"""

import base64
import zlib
from typing import Any

import numpy as np

from enrichbench.evaluators.measures import MEASURES
from enrichbench.model import Floats

COUNT = np.dtype("<u4")
PLAIN = ("one", "list")


def packed(name: str, values: Floats) -> object:
    """A measure as JSON."""
    measure = MEASURES[name]
    if measure.columns in PLAIN:
        # Whole numbers are written without a decimal point.
        whole = np.where(values % 1 == 0, np.nan_to_num(values).astype(int).astype(object), values)
        return np.where(np.isnan(values), np.array(None), whole).tolist()
    counts = np.diff(values, prepend=0) if measure.columns == "cuts" else values / measure.step
    # The lowest bytes of all counts come first, and so on, as the higher ones are mostly 0.
    planes = np.ascontiguousarray(counts, COUNT).reshape(-1, 1).view(np.uint8).T.tobytes()
    return base64.b64encode(zlib.compress(planes, 9)).decode()


def unpacked(name: str, stored: Any, rows: int, columns: int) -> Floats:
    """A packed table of counts. Raises ValueError or zlib.error if it has another size."""
    size = rows * columns * COUNT.itemsize
    planes = zlib.decompressobj().decompress(base64.b64decode(stored), size + 1)
    as_bytes = np.frombuffer(planes, np.uint8).reshape(COUNT.itemsize, rows * columns)
    if MEASURES[name].columns != "cuts" and MEASURES[name].step == 1 and not as_bytes[1:].any():
        # Most such tables only mark sets. As floats, they would be most of a leaderboard's memory.
        return as_bytes[0].reshape(rows, columns).copy()
    counts = as_bytes.T.copy().view(COUNT).reshape(rows, columns)
    if MEASURES[name].columns == "cuts":
        return np.cumsum(counts, axis=1, dtype=float)
    return counts * float(MEASURES[name].step)
