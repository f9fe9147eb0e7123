"""The cache folder, and writes that are never seen half done."""

import os
import re
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import platformdirs

from enrichbench.base.digests import digest


def cache_folder(name: str) -> Path:
    """A folder of the cache, which ENRICHBENCH_CACHE moves. It is made if that is possible.

    Where the cache is read-only, looking a file up still works and only a write raises OSError.
    """
    root = os.environ.get("ENRICHBENCH_CACHE") or platformdirs.user_cache_dir("enrichbench")
    folder = Path(root).expanduser().absolute() / name
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    return folder


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A temporary path that takes the place of `path` if the block succeeds."""
    path.parent.mkdir(parents=True, exist_ok=True)
    temporary = path.with_name(f".{uuid.uuid4().hex}.part")
    try:
        yield temporary
        temporary.replace(path)
    finally:
        temporary.unlink(missing_ok=True)


def file_stem(name: str) -> str:
    """A stem that is safe on every file system and differs whenever names differ."""
    return f"{re.sub(r'[^a-z0-9]+', '-', name.lower()).strip('-')[:60]}-{digest(name)[:6]}"
