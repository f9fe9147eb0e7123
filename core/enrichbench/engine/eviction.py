"""The bound on the cache. What can be computed again is removed, the longest unused first.

ENRICHBENCH_CACHE may point at a folder that also holds a user's files. So an entry is counted
only if it is named by a digest, and removed only if its content proves that enrichbench wrote it.
"""

import math
import os
import re
import shutil
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from enrichbench.base.digests import digest
from enrichbench.base.errors import EnrichbenchError
from enrichbench.base.files import cache_folder, is_unfinished_write
from enrichbench.registry.prepared import is_intact
from enrichbench.runtimes.launchers.folders import KEPT_MARKER
from enrichbench.runtimes.owners import is_mark, is_orphan, owner_mark

LIMIT_VARIABLE = "ENRICHBENCH_CACHE_LIMIT"
DEFAULT_LIMIT_GB = 2.0
SECONDS_BETWEEN_MEASUREMENTS = 600
# Another machine's run on a shared disk cannot be asked whether it is still going.
LONGEST_RUN_SECONDS = 7 * 24 * 3600


def _remove_results(folder: Path) -> None:
    """The store names each file by the digest of its content."""
    for file in folder.iterdir():
        named_by_digest = re.fullmatch(r"[0-9a-f]{32}\.parquet", file.name)
        if is_unfinished_write(file) or (
            named_by_digest and digest(file.read_bytes()) == file.stem
        ):
            file.unlink()
    folder.rmdir()


def _remove_prepared(file: Path) -> None:
    """Prepared work starts with the checksum of the rest."""
    if is_unfinished_write(file) or is_intact(file):
        file.unlink()


def _remove_kept(folder: Path) -> None:
    """Containers write what they like, so the proof is the marker that the folder was made with."""
    if (folder / KEPT_MARKER).is_file():
        shutil.rmtree(folder)


class CachePart(NamedTuple):
    """A folder of the cache whose content can be computed again.

    `levels` has a pattern for the name at each level, from the folder down to an entry.
    `remove` removes an entry, or as much of it as is provably ours.
    """

    holds: str
    levels: tuple[str, ...]
    remove: Callable[[Path], None]


PARTS = {
    "results": CachePart("p-values", (r"v\d+", "[0-9a-f]{2}", "[0-9a-f]{30}"), _remove_results),
    "prepared": CachePart(
        "gene statistics, and work on sets and networks",
        (r"\.?[0-9a-f]{32}\.(pickle|part)",),
        _remove_prepared,
    ),
    "kept": CachePart("work that containers keep", ("[0-9a-f]{32}",), _remove_kept),
}


class CacheEntry(NamedTuple):
    """A file or folder that is used and removed as a whole."""

    last_used: float
    size: int
    part: str
    path: Path


def entries_of(part: str) -> list[CacheEntry]:
    """The entries in one of the `PARTS`. Links are not followed, as enrichbench makes none."""
    paths = [cache_folder(part)]
    for pattern in PARTS[part].levels:
        inside = (path for folder in paths for path in _contents(folder))
        paths = [x for x in inside if re.fullmatch(pattern, x.name) and not x.is_symlink()]
    entries = []
    for path in paths:
        # Another process may remove an entry at any time.
        with suppress(OSError):
            entries.append(CacheEntry(path.stat().st_mtime, _size_of(path), part, path))
    return entries


def limit_in_gb() -> float:
    text = os.environ.get(LIMIT_VARIABLE)
    with suppress(ValueError):
        if (limit := float(text or DEFAULT_LIMIT_GB)) >= 0:
            return limit
    raise EnrichbenchError(f"{LIMIT_VARIABLE} must be a number of gigabytes, not {text!r}")


def begin_use() -> None:
    """Protect what this process uses from now on, until it calls `keep_within_limit` or ends."""
    # A mistyped limit should stop a command before its work, and not after it.
    limit_in_gb()
    with suppress(OSError):
        (cache_folder("users") / owner_mark()).touch(exist_ok=False)


def keep_within_limit(gigabytes: float | None = None, added_little: bool = False) -> None:
    """End this process's use of the cache, and evict entries down to the limit or `gigabytes`.

    Measuring a full cache takes as long as an analysis does, so a command that `added_little`
    skips it if it was done recently. A cache that cannot be written is left as it is.
    """
    users = cache_folder("users")
    measured = users / ".enrichbench-measured"
    try:
        (users / owner_mark()).unlink(missing_ok=True)
        age = time.time() - measured.stat().st_mtime if measured.exists() else math.inf
        if added_little and age < SECONDS_BETWEEN_MEASUREMENTS:
            return
        measured.touch()
    except OSError:
        return
    limit = 1e9 * (limit_in_gb() if gigabytes is None else gigabytes)
    entries = sorted(entry for part in PARTS for entry in entries_of(part))
    excess = sum(entry.size for entry in entries) - limit
    in_use_since = _start_of_oldest_use(users)
    for entry in entries:
        if excess <= 0:
            break
        with suppress(OSError):
            # The time is read again, as a running command may have used the entry meanwhile.
            if entry.path.stat().st_mtime < in_use_since:
                # What cannot be removed is not ours, and so should not have been counted.
                excess -= entry.size
                PARTS[entry.part].remove(entry.path)


def _start_of_oldest_use(users: Path) -> float:
    """When the oldest command that is still running began. The marks of ended ones are removed."""
    starts = []
    for mark in _contents(users):
        with suppress(OSError):
            status = mark.stat()
            if not is_mark(mark.name) or status.st_size:
                continue
            if is_orphan(mark.name) or time.time() - status.st_mtime > LONGEST_RUN_SECONDS:
                mark.unlink()
            else:
                starts.append(status.st_mtime)
    return min(starts, default=math.inf)


def _contents(folder: Path) -> list[Path]:
    try:
        return list(folder.iterdir())
    except OSError:
        return []


def _size_of(path: Path) -> int:
    if path.is_dir() and not path.is_symlink():
        return sum(map(_size_of, path.iterdir()))
    return path.lstat().st_size
