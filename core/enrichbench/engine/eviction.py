"""The bound on the cache. What can be computed again goes, the longest unused first."""

import math
import os
import shutil
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from enrichbench.base.errors import EnrichbenchError
from enrichbench.base.files import cache_folder
from enrichbench.runtimes.owners import is_orphan, owner_mark

LIMIT, USUAL_LIMIT_GB = "ENRICHBENCH_CACHE_LIMIT", 2.0
# The parts that can be computed again, with the pattern of their entries.
COMPUTED = {"results": "*/*/*", "prepared": "*.pickle", "kept": "*", "figures": "*"}
REST_SECONDS = 600
# Another machine's run on a shared disk cannot be asked whether it is still going.
LONGEST_RUN_SECONDS = 7 * 24 * 3600


class Entry(NamedTuple):
    used: float
    size: int
    path: Path


def limit_in_gb() -> float:
    with suppress(ValueError):
        if (limit := float(os.environ.get(LIMIT) or USUAL_LIMIT_GB)) >= 0:
            return limit
    raise EnrichbenchError(f"{LIMIT} must be a number of gigabytes, not {os.environ[LIMIT]!r}")


def size_of(path: Path) -> int:
    if not path.is_dir():
        return path.lstat().st_size
    with os.scandir(path) as inside:
        return sum(
            size_of(Path(x))
            if x.is_dir(follow_symlinks=False)
            else x.stat(follow_symlinks=False).st_size
            for x in inside
        )


def begin_use() -> None:
    """Until `keep_within_limit` or this process's end, what is used from now on is safe."""
    limit_in_gb()
    if not (mark := cache_folder("users") / owner_mark()).exists():
        mark.touch()


def keep_within_limit(gigabytes: float | None = None, added_little: bool = False) -> None:
    (cache_folder("users") / owner_mark()).unlink(missing_ok=True)
    # Measuring a full cache takes as long as an analysis does.
    measured = cache_folder("users").with_name("measured")
    if added_little and measured.exists() and time.time() - measured.stat().st_mtime < REST_SECONDS:
        return
    measured.touch()
    entries = []
    for part, pattern in COMPUTED.items():
        for path in cache_folder(part).glob(pattern):
            with suppress(OSError):
                entries.append(Entry(path.stat().st_mtime, size_of(path), path))
    excess = sum(x.size for x in entries) - 1e9 * (
        limit_in_gb() if gigabytes is None else gigabytes
    )
    safe_from = _earliest_user()
    for used, size, path in sorted(entries):
        if excess <= 0 or used >= safe_from:
            break
        with suppress(OSError):
            if path.stat().st_mtime < safe_from:
                shutil.rmtree(path) if path.is_dir() else path.unlink()
                excess -= size


def _earliest_user() -> float:
    starts = []
    for mark in cache_folder("users").iterdir():
        with suppress(OSError):
            start = mark.stat().st_mtime
            if is_orphan(mark.name) or time.time() - start > LONGEST_RUN_SECONDS:
                mark.unlink()
            else:
                starts.append(start)
    return min(starts, default=math.inf)
