"""Results kept by key, for as long as the object that owns them lives."""

import math
from collections.abc import Callable, Hashable
from typing import Any, TypeVar

Value = TypeVar("Value")
_ABSENT: Any = object()


class Memo:
    """Keeps the values that were used last. It is sent to other processes empty.

    Parameters
    ----------
    size
        The number of values to keep; by default all.
    """

    def __init__(self, size: float = math.inf) -> None:
        self._size = size
        self._values: dict[Hashable, Any] = {}

    def __reduce__(self) -> tuple[type, tuple[float]]:
        return Memo, (self._size,)

    def get(self, key: Hashable, compute: Callable[[], Value]) -> Value:
        """The value under a key, which is computed only if it is not kept.

        Parameters
        ----------
        key
            The function that does the work, and whatever else the value depends on.
        compute
            Makes the value, without arguments.

        Returns
        -------
        object
            The value. Callers share it and must not change it.
        """
        # Threads may share a memo, so no step counts on a key still being there.
        value = self._values.pop(key, _ABSENT)
        if value is _ABSENT:
            value = compute()
        # A dict keeps the order of insertion, so the value that was used last is at its end.
        self._values[key] = value
        if len(self._values) > self._size:
            for oldest in list(self._values)[: -int(self._size)]:
                self._values.pop(oldest, None)
        return value
