"""Work that depends only on sets, topology or network is done once, and kept on disk."""

import contextlib
import functools
import hashlib
import inspect
import os
import pickle
from collections.abc import Callable
from pathlib import Path
from typing import Any, ParamSpec, TypeVar
from weakref import WeakKeyDictionary

import cloudpickle
from filelock import FileLock

from enrichbench.base.clock import work_clock
from enrichbench.base.digests import digest
from enrichbench.base.files import cache_folder, replacing
from enrichbench.base.memo import Memo
from enrichbench.registry.fingerprint import fingerprint

Arguments = ParamSpec("Arguments")
Value = TypeVar("Value")

_CHECKSUM_BYTES = hashlib.sha256().digest_size
_known: WeakKeyDictionary[Callable[..., Any], tuple[str, Memo]] = WeakKeyDictionary()


def prepared(function: Callable[Arguments, Value]) -> Callable[Arguments, Value]:
    """Cache a function of `GeneSets`, `Topology`, `Network`, arrays and plain values.

    Its time does not count as the method's. Callers share the result and must not change it.
    """

    # From a lone file the wrapper travels to workers by value, with copies of all that it names.
    # So it names no state: a copy of the clock would pause nothing.
    @functools.wraps(function)
    def cached(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Value:
        return _call(function, args, kwargs)

    return cached


def _call(function: Callable[..., Value], args: tuple[Any, ...], kwargs: dict[str, Any]) -> Value:
    with work_clock.paused():
        if function not in _known:
            _known[function] = fingerprint(function), Memo(size=4)
        code, recent = _known[function]
        call = inspect.signature(function).bind(*args, **kwargs)
        call.apply_defaults()
        key = digest(code, *(getattr(x, "digest", x) for x in call.arguments.values()))
        return recent.get(key, lambda: _stored(key, lambda: function(*args, **kwargs)))


def _stored(key: str, compute: Callable[[], Value]) -> Value:
    path = cache_folder("prepared") / f"{key}.pickle"
    with FileLock(path.with_suffix(".lock")):
        # Whatever keeps a file from loading, the remedy is to make it again.
        with contextlib.suppress(Exception):
            os.utime(path)
            return _load(path)
        value = compute()
        _save(path, value)
        return value


def _load(path: Path) -> Any:
    with path.open("rb") as stream:
        if stream.read(_CHECKSUM_BYTES) != hashlib.file_digest(stream, "sha256").digest():
            raise ValueError(f"{path} is damaged")
        stream.seek(_CHECKSUM_BYTES)
        return pickle.load(stream)


def _save(path: Path, value: object) -> None:
    """A checksum, then the pickle. Protocol 5 moves arrays to and from the file without a copy."""
    with replacing(path) as temporary, temporary.open("w+b") as stream:
        stream.seek(_CHECKSUM_BYTES)
        cloudpickle.dump(value, stream, protocol=5)
        stream.seek(_CHECKSUM_BYTES)
        checksum = hashlib.file_digest(stream, "sha256").digest()
        stream.seek(0)
        stream.write(checksum)
