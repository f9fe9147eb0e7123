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


def prepared(function: Callable[Arguments, Value]) -> Callable[Arguments, Value]:
    """Keep a function's results on disk, so that work which all datasets share is done once.

    Its time does not count as the method's. Callers share the result and must not change it.

    Parameters
    ----------
    function
        A function of `GeneSets`, `Topology`, `Network`, arrays and plain values.

    Returns
    -------
    Callable
        The same function, which computes again only for other arguments or other code.
    """
    code, recent = Memo(), Memo(size=4)

    # From a method file the wrapper travels to workers by value, with copies of all that it names.
    # A copy of the clock would pause nothing, so the work is done in `_call`, which is imported.
    @functools.wraps(function)
    def cached(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Value:
        return _call(function, args, kwargs, code, recent)

    return cached


def _call(
    function: Callable[..., Value],
    args: tuple[Any, ...],
    kwargs: dict[str, Any],
    code: Memo,
    recent: Memo,
) -> Value:
    with work_clock.paused():
        call = inspect.signature(function).bind(*args, **kwargs)
        call.apply_defaults()
        arguments = (getattr(value, "digest", value) for value in call.arguments.values())
        key = digest(code.get("fingerprint", lambda: fingerprint(function)), *arguments)
        return recent.get(key, lambda: _computed_once(key, lambda: function(*args, **kwargs)))


def _computed_once(key: str, compute: Callable[[], Value]) -> Value:
    """Workers that want the same value wait for the first."""
    with contextlib.ExitStack() as stack:
        with contextlib.suppress(OSError):
            stack.enter_context(FileLock(cache_folder("prepared") / f"{key}.lock"))
        return load_or_compute(key, compute)


def load_or_compute(key: str, compute: Callable[[], Value]) -> Value:
    """The value that the cache has under a digest. An unwritable cache costs only time."""
    path = cache_folder("prepared") / f"{key}.pickle"
    with contextlib.suppress(OSError):
        # The file's time is what eviction takes for its last use.
        os.utime(path)
    # Whatever keeps a file from loading, the remedy is to make it again.
    with contextlib.suppress(Exception):
        if is_intact(path):
            return _load(path)
    value = compute()
    with contextlib.suppress(OSError):
        _save(path, value)
    return value


def is_intact(path: Path) -> bool:
    """Whether a file is prepared work, exactly as it was saved."""
    with path.open("rb") as stream:
        return stream.read(_CHECKSUM_BYTES) == hashlib.file_digest(stream, "sha256").digest()


def _load(path: Path) -> Any:
    with path.open("rb") as stream:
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
