"""A module as it is in this process, which in a notebook may not be as it is on disk.

A worker imports a method's module afresh, and so would miss `mine.config.p = 0.5`. Each value of
the module is therefore described in the driver. The descriptions go into the key of the stored
results, and a worker takes over any value that its own import describes differently.
"""

import importlib
import inspect
import pickle
import pkgutil
import sys
from collections.abc import Iterator
from contextlib import suppress
from importlib.machinery import SourceFileLoader
from types import CodeType, FunctionType, ModuleType
from typing import Any, NamedTuple

import cloudpickle
import numpy as np
import pandas as pd

from enrichbench.base.digests import digest, shape_of
from enrichbench.base.errors import EnrichbenchError
from enrichbench.registry.declare import RECORD_ATTRIBUTE

_SCALARS = (bool, int, float, complex, str, bytes, type(None))
# How far an object's parts, and their parts, are followed.
_MAX_DEPTH = 50
# How far attributes are sent one by one, where an object cannot be sent whole.
_MAX_HOLDERS = 3
_APPLIED = "__enrichbench_applied__"


class LiveValue(NamedTuple):
    """A value's digest, and its pickle. Things like locks and open files have no pickle."""

    description: str
    pickled: bytes | None


# By module, and then by a path of attributes such as `config`, `Options.p` or `mine.__defaults__`.
Values = dict[str, dict[str, LiveValue]]


def live_values(module: ModuleType, source: bytes) -> dict[str, LiveValue]:
    """Everything in a module that can be changed after its import. Stale code is refused."""
    _require_current(module, source)
    values: dict[str, LiveValue] = {}
    describe = _Describer()
    for name, value in _attributes(module):
        values |= _captured(name, value, module, describe)
    return values


def described(values: Values) -> dict[str, dict[str, str]]:
    """The part of the values that is the same in every process, and goes into the key."""
    return {
        module: {path: value.description for path, value in own.items()}
        for module, own in values.items()
    }


def apply(values: Values) -> None:
    """Give a worker's modules the values that the results will be stored under.

    That is done only when they change, so that a module's own caches last from task to task.
    """
    for name, descriptions in described(values).items():
        module = importlib.import_module(name)
        if vars(module).get(_APPLIED) != descriptions:
            for path, value in values[name].items():
                _take_over(module, path, value)
            vars(module)[_APPLIED] = descriptions


def _take_over(module: ModuleType, path: str, value: LiveValue) -> None:
    *steps, name = path.split(".")
    holder: Any = module
    for step in steps:
        holder = holder[int(step)] if step.isdigit() else getattr(holder, step)
    # Reading the attribute of a class would bind its functions.
    own = vars(holder).get(name) if inspect.isclass(holder) else getattr(holder, name, None)
    if _Describer()(own) == value.description:
        return
    if value.pickled is None:
        raise EnrichbenchError(
            f"{module.__name__}.{path} is not what importing the module gives, and cannot be sent "
            "to a worker; set it in the module's file, or make it within the method"
        )
    setattr(holder, name, pickle.loads(value.pickled))


def _attributes(holder: object) -> list[tuple[str, Any]]:
    """Without those that Python or `@method` has put there."""
    return [
        (name, value)
        for name, value in vars(holder).items()
        if not name.startswith("__") and name != RECORD_ATTRIBUTE
    ]


def _captured(
    path: str, value: Any, module: ModuleType, describe: "_Describer", holders: tuple[Any, ...] = ()
) -> dict[str, LiveValue]:
    """A value, and those parts of it that its pickle would not bring to a worker."""
    import_name = _import_name(value)
    pickled = None
    with suppress(Exception):
        pickled = cloudpickle.dumps(_Reference(import_name) if import_name else value)
    parts: list[tuple[str, Any]] = []
    if import_name or path.endswith("__wrapped__"):
        # A function or class is pickled by its name alone.
        if getattr(value, "__module__", None) == module.__name__:
            parts = list(_parts_of_definition(value))
    elif pickled is None and hasattr(value, "__dict__") and len(holders) < _MAX_HOLDERS:
        # An object that holds a lock, say, can still have its other attributes sent.
        parts = _attributes(value)
    found: dict[str, LiveValue] = {}
    for name, part in parts:
        if not any(part is holder for holder in (*holders, value)):
            found |= _captured(f"{path}.{name}", part, module, describe, (*holders, value))
    return found | {path: LiveValue(describe(value), pickled)}


def _parts_of_definition(definition: Any) -> Iterator[tuple[str, Any]]:
    """What can be changed in a function or class: attributes, defaults and enclosed variables."""
    if hasattr(definition, "__wrapped__"):
        yield "__wrapped__", definition.__wrapped__
    if inspect.isclass(definition) or inspect.isfunction(definition):
        yield from _attributes(definition)
    if inspect.isfunction(definition):
        yield "__defaults__", definition.__defaults__
        yield "__kwdefaults__", definition.__kwdefaults__
        for index, cell in enumerate(definition.__closure__ or ()):
            with suppress(ValueError):
                yield f"__closure__.{index}.cell_contents", cell.cell_contents


def _import_name(value: Any) -> str | None:
    """The name by which any process can import this function, class or module, if it has one."""
    if inspect.ismodule(value):
        return f"{value.__name__}:" if sys.modules.get(value.__name__) is value else None
    with suppress(Exception):
        module, name = value.__module__, f"{value.__module__}:{value.__qualname__}"
        if module != "__main__" and module in sys.modules and pkgutil.resolve_name(name) is value:
            return name
    return None


class _Reference(NamedTuple):
    """Unpickles as whatever has this import name."""

    name: str

    def __reduce__(self) -> tuple[Any, ...]:
        return pkgutil.resolve_name, (self.name,)


class _Describer:
    """Digests of objects by their content, which are the same in every process.

    A pickle will not do, since it depends on the order of sets and on which strings are shared.
    """

    def __init__(self) -> None:
        # Each object is kept beside its digest, so that its id cannot be used again.
        self._known: dict[int, tuple[object, str]] = {}

    def __call__(self, value: Any, depth: int = 0) -> str:
        if type(value) in _SCALARS:
            return repr(value) if depth else digest(repr(value))
        if id(value) not in self._known:
            kind = type(value).__qualname__
            if depth > _MAX_DEPTH:
                return kind
            # An object that holds itself finds this entry.
            self._known[id(value)] = value, kind
            self._known[id(value)] = value, digest(kind, self._content(value, depth + 1))
        return self._known[id(value)][1]

    def _content(self, value: Any, depth: int) -> object:
        if isinstance(value, set | frozenset):
            return sorted(self(each, depth) for each in value)
        if type(value) in (list, tuple, dict):
            parts = value.items() if isinstance(value, dict) else value
            return [self(each, depth) for each in parts]
        if name := _import_name(value):
            return name
        # An object that keeps its state from pickle is known by its type and attributes alone.
        with suppress(Exception):
            return self._state(value, depth)
        return self(getattr(value, "__dict__", None), depth)

    def _state(self, value: Any, depth: int) -> object:
        if isinstance(value, np.ndarray | pd.DataFrame | pd.Series):
            return pickle.dumps(value)
        is_definition = inspect.isfunction(value) or inspect.isclass(value)
        if is_definition and value.__module__ == "__main__":
            # From a notebook it travels by value, with the globals that it uses.
            return cloudpickle.dumps(value)
        if is_definition or (callable(value) and hasattr(value, "__wrapped__")):
            code = _code_without_docstring(value) if inspect.isfunction(value) else ""
            return [code, self(dict(_parts_of_definition(value)), depth)]
        reduced = value.__reduce_ex__(4)
        return [self(list(x) if isinstance(x, Iterator) else x, depth) for x in reduced]


def _code_without_docstring(function: FunctionType) -> str:
    code = function.__code__
    constants = tuple(None if each is function.__doc__ else each for each in code.co_consts)
    return repr(shape_of(code.replace(co_consts=constants)))


def _require_current(module: ModuleType, source: bytes) -> None:
    """A worker would run the file, and this process's user expects the functions in memory."""
    if type(module.__loader__) is not SourceFileLoader:
        return
    functions = (inspect.unwrap(x) for _, x in _attributes(module) if inspect.isfunction(x))
    codes = (getattr(function, "__code__", None) for function in functions)
    loaded = {shape_of(code) for code in codes if code and code.co_filename == module.__file__}
    if not loaded <= _shapes_in(source):
        raise EnrichbenchError(
            f"{module.__file__} has changed since it was imported; reload it, as with "
            "importlib.reload, or give the file's path as the method"
        )


def _shapes_in(source: bytes) -> set[Any]:
    """The code of every function in a module's source."""

    def below(code: CodeType) -> Iterator[CodeType]:
        for constant in code.co_consts:
            if isinstance(constant, CodeType):
                yield constant
                yield from below(constant)

    try:
        return set(map(shape_of, below(compile(source, "", "exec", dont_inherit=True))))
    except SyntaxError:
        return set()
