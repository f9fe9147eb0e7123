"""The cache folder, bounded reads, and writes that are never seen half done."""

import os
import re
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import platformdirs

from enrichbench.base.digests import digest
from enrichbench.base.errors import EnrichbenchError


def cache_folder(name: str) -> Path:
    """A folder of the cache, which ENRICHBENCH_CACHE moves. It is made if that is possible.

    Where the cache is read-only, looking a file up still works and only a write raises OSError.
    The folder may hold a user's own files too, so being in it is no reason to delete anything.
    """
    root = os.environ.get("ENRICHBENCH_CACHE") or platformdirs.user_cache_dir("enrichbench")
    folder = Path(root).expanduser().absolute() / name
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    return folder


def read_at_most(path: Path, megabytes: int) -> bytes:
    """A file's bytes. A larger file is refused without being read whole."""
    limit = megabytes * 10**6
    with path.open("rb") as stream:
        content = stream.read(limit + 1)
    if len(content) > limit:
        raise EnrichbenchError(f"{path}: a file of this kind may have at most {megabytes} MB")
    return content


def decoded(content: bytes) -> str:
    """Text that is in UTF-8, or in whichever other encoding ftfy takes it to have."""
    # ftfy would try UTF-8 first too, but it takes a twentieth of a second to import.
    with suppress(UnicodeDecodeError):
        return content.decode()
    import ftfy

    return ftfy.guess_bytes(content)[0]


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


def is_unfinished_write(path: Path) -> bool:
    """Whether this is a temporary file of `replacing`, such as a killed process leaves behind."""
    return re.fullmatch(r"\.[0-9a-f]{32}\.part", path.name) is not None


def remove_empty_parents(path: Path, root: Path) -> None:
    """After `path` has been removed, remove the folders below `root` that held nothing else."""
    with suppress(OSError):
        for folder in path.relative_to(root).parents[:-1]:
            (root / folder).rmdir()


def file_stem(name: str) -> str:
    """A stem that is safe on every file system and differs whenever names differ."""
    readable = re.sub(r"[^a-z0-9]+", "-", name.lower()).strip("-")[:60]
    return f"{readable}-{digest(name)[:6]}"
