"""What every reader shares: a file's name, and the limit on its size."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from enrichbench.base.errors import EnrichbenchError

MAX_BYTES = 6 * 10**9
# Real data is compressed less than this, so a file that grows more can be refused early.
MAX_GROWTH = 100
ALWAYS_ALLOWED_BYTES = 50 * 10**6
PACKED_SUFFIXES = (".gz", ".bz2", ".xz")


def require_size(source: object, size: int, stored_bytes: int) -> None:
    """Refuse content of `size` bytes or cells, from a file that takes `stored_bytes` on disk."""
    if size > MAX_BYTES:
        raise beyond_limit(source, f"{MAX_BYTES / 1e9:g} GB, unpacked")
    if size > max(ALWAYS_ALLOWED_BYTES, MAX_GROWTH * stored_bytes):
        raise beyond_limit(
            source, f"{MAX_GROWTH} times its size on disk; if it is sound, give it as plain text"
        )


def beyond_limit(source: object, limit: str) -> EnrichbenchError:
    return EnrichbenchError(f"{source}: larger than the limit of {limit}")


@contextmanager
def within_memory(source: object) -> Iterator[None]:
    """Report running out of memory as an error that names the input."""
    try:
        yield
    except MemoryError:
        raise EnrichbenchError(f"{source}: too large, unpacked, for the memory at hand") from None


def format_suffix(path: Path) -> str:
    """The ending that names a file's format: `.gmt` for `Sets.GMT.gz`."""
    packed = path.suffix.lower() in PACKED_SUFFIXES
    return (path.with_suffix("") if packed else path).suffix.lower()


def visible_files(folder: Path) -> list[Path]:
    """A folder's files, without hidden ones and the lock files of Office."""
    return sorted(f for f in folder.iterdir() if f.is_file() and f.name[0] not in ".~")
