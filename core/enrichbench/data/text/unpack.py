"""A file's bytes, unpacked, within limits that are checked before memory is spent."""

import bz2
import gzip
import io
import lzma
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np

from enrichbench.base.errors import EnrichbenchError

MAX_BYTES = 6 * 10**9
MAX_LINES = 100_000_000
# A piece this long without a line end is refused, so a line may always be this long.
MAX_LINE_BYTES = 2**24
KEPT_UNMEASURED = 2**27
OPENERS: dict[bytes, Callable[[Any], Any]] = {
    b"\x1f\x8b": gzip.open,
    b"BZh": bz2.open,
    b"\xfd7zXZ": lzma.open,
}
PACKED_SUFFIXES = (".gz", ".bz2", ".xz")


def format_suffix(path: Path) -> str:
    """The ending that names a file's format: `.gmt` for `Sets.GMT.gz`."""
    packed = path.suffix.lower() in PACKED_SUFFIXES
    return (path.with_suffix("") if packed else path).suffix.lower()


def visible_files(folder: Path) -> list[Path]:
    return sorted(f for f in folder.iterdir() if f.is_file() and f.name[0] not in ".~")


@contextmanager
def within_memory(source: object) -> Iterator[None]:
    try:
        yield
    except MemoryError:
        raise EnrichbenchError(f"{source}: too large, unpacked, for the memory at hand") from None


def read_bytes(path: Path, max_lines: int = MAX_LINES) -> bytes:
    """A file's bytes, unpacked. Large content is measured in one pass and kept in a second."""
    try:
        with within_memory(path):
            content, size = io.BytesIO(), 0
            for piece in _pieces(path, max_lines):
                if (size := size + len(piece)) <= KEPT_UNMEASURED:
                    content.write(piece)
                else:
                    # Untouched pages cost nothing, and a capped process learns early that it fails.
                    np.empty(size, dtype=np.uint8)
            if size > KEPT_UNMEASURED:
                content = io.BytesIO()
                content.writelines(_pieces(path, max_lines))
            return content.getvalue()
    except FileNotFoundError:
        raise EnrichbenchError(f"{path}: no such file") from None
    except (OSError, EOFError, zlib.error, lzma.LZMAError) as error:
        cause = getattr(error, "strerror", None) or "the compressed data is damaged or cut short"
        raise EnrichbenchError(f"{path}: {cause}") from None


def _pieces(path: Path, max_lines: int) -> Iterator[bytes]:
    with path.open("rb") as raw:
        start = raw.peek(8)
        stream = next(
            (open_(raw) for mark, open_ in OPENERS.items() if start.startswith(mark)), raw
        )
        size = lines = 0
        while piece := stream.read(MAX_LINE_BYTES):
            ends = piece.count(b"\n") or piece.count(b"\r")
            size, lines = size + len(piece), lines + ends
            if not ends and len(piece) == MAX_LINE_BYTES:
                raise beyond_limit(path, f"{MAX_LINE_BYTES >> 20} MB in one line")
            if size > MAX_BYTES:
                raise beyond_limit(path, f"{MAX_BYTES / 1e9:g} GB, unpacked")
            if lines > max_lines:
                raise beyond_limit(path, f"{max_lines:,} lines")
            yield piece


def beyond_limit(source: object, limit: str) -> EnrichbenchError:
    return EnrichbenchError(f"{source}: larger than the limit of {limit}")
