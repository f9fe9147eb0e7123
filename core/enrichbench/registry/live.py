"""A module as it is in this process, which in a notebook may not be as it is on disk."""

import importlib
import inspect
import pickle
from collections.abc import Iterator
from functools import lru_cache
from importlib.machinery import SourceFileLoader
from types import CodeType, ModuleType
from typing import Any

import cloudpickle
import numpy as np
import pandas as pd

from enrichbench.base.digests import digest, shape_of
from enrichbench.base.errors import EnrichbenchError

# By module, then by name.
Values = dict[str, dict[str, Any]]
_SCALARS = (bool, int, float, complex, str, bytes, type(None), np.generic)
_applied: dict[str, Any] = {}


def live_values(module: ModuleType, source: bytes) -> dict[str, Any]:
    """Its plain globals, and any function put there from a notebook. Stale code is refused."""
    own = {name: x for name, x in vars(module).items() if not name.startswith("__")}
    if type(module.__loader__) is SourceFileLoader:
        functions = (inspect.unwrap(x) for x in own.values() if inspect.isfunction(x))
        codes = (getattr(each, "__code__", None) for each in functions)
        loaded = {shape_of(x) for x in codes if x and x.co_filename == module.__file__}
        if not loaded <= _shapes_in(source):
            raise EnrichbenchError(
                f"{module.__file__} has changed since it was imported; reload it, as with "
                "importlib.reload, or give the file's path as the method"
            )
    return {name: x for name, x in own.items() if _plain(x) is not None}


def described(values: Values) -> dict[str, Any]:
    return {name: {k: _plain(x) for k, x in own.items()} for name, own in values.items() if own}


def apply(values: Values) -> None:
    """Give a worker's modules the values that the results will be stored under.

    That is done only when they change, so that a module's own caches last from task to task.
    """
    for module, seen in described(values).items():
        if _applied.get(module) != seen:
            _applied[module], own = seen, vars(importlib.import_module(module))
            own.update({k: x for k, x in values[module].items() if _plain(own.get(k)) != seen[k]})


def _plain(value: Any, depth: int = 8) -> Any:
    """Data as JSON that is the same in every process, or None for any other object."""
    if isinstance(value, _SCALARS):
        return repr(value)
    if isinstance(value, np.ndarray | pd.DataFrame | pd.Series):
        return digest(pickle.dumps(value))
    if inspect.isfunction(value) and value.__module__ == "__main__":
        return digest(cloudpickle.dumps(value))
    if depth and isinstance(value, dict | list | tuple | set | frozenset):
        parts = [
            _plain(x, depth - 1) for x in (value.items() if isinstance(value, dict) else value)
        ]
        if None not in parts:
            return sorted(parts, key=repr) if isinstance(value, set | frozenset) else parts
    return None


@lru_cache(maxsize=256)
def _shapes_in(source: bytes) -> set[Any]:
    def below(code: CodeType) -> Iterator[CodeType]:
        for each in (each for each in code.co_consts if isinstance(each, CodeType)):
            yield from (each, *below(each))

    try:
        return set(map(shape_of, below(compile(source, "", "exec", dont_inherit=True))))
    except SyntaxError:
        return set()
