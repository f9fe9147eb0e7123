"""Results kept by key, for as long as the object that owns them lives."""

import math
from collections.abc import Callable, Hashable
from typing import Any, TypeVar

Value = TypeVar("Value")


class Memo:
    """Keeps the `size` values that were used last. It is sent to other processes empty."""

    def __init__(self, size: float = math.inf) -> None:
        self._size = size
        self._values: dict[Hashable, Any] = {}

    def __reduce__(self) -> tuple[type, tuple[float]]:
        return Memo, (self._size,)

    def get(self, key: Hashable, compute: Callable[[], Value]) -> Value:
        value = self._values.pop(key) if key in self._values else compute()
        self._values[key] = value
        if len(self._values) > self._size:
            del self._values[next(iter(self._values))]
        return value
