"""A file's bytes, unpacked, within limits that are checked before memory is spent."""

import io
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from xopen import xopen

from enrichbench.base.errors import EnrichbenchError

MAX_BYTES = 6 * 10**9
MAX_LINES = 100_000_000
MAX_COLUMNS = 100_000
MAX_VALUES = 1_000_000_000
# A piece this long without a line end is refused, so a line may always be this long.
MAX_LINE_BYTES = 2**24
KEPT_UNMEASURED = 2**27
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


def read_bytes(path: Path, max_lines: int = MAX_LINES, max_values: int = MAX_VALUES) -> bytes:
    """A file's bytes, unpacked. Large content is measured in one pass and kept in a second."""
    with within_memory(path):
        content, size = io.BytesIO(), 0
        for piece in _measured(path, max_lines, max_values):
            if (size := size + len(piece)) <= KEPT_UNMEASURED:
                content.write(piece)
            else:
                # Untouched pages cost nothing, and a capped process learns early that it fails.
                np.empty(size, dtype=np.uint8)
        if size > KEPT_UNMEASURED:
            content = io.BytesIO()
            content.writelines(_pieces(path))
        return content.getvalue()


def _pieces(path: Path) -> Iterator[bytes]:
    try:
        # Given no name, xopen goes by the content. Browsers unpack a .gz and keep its ending.
        with (
            path.open("rb") as raw,
            os.fdopen(os.dup(raw.fileno()), "rb") as nameless,
            xopen(nameless, "rb", threads=0) as stream,
        ):
            while piece := stream.read(MAX_LINE_BYTES):
                yield piece
    except FileNotFoundError:
        raise EnrichbenchError(f"{path}: no such file") from None
    except MemoryError:
        raise
    except Exception as error:  # Each codec has errors of its own.
        cause = getattr(error, "strerror", None) or "the compressed data is damaged or cut short"
        raise EnrichbenchError(f"{path}: {cause}") from None


def _measured(path: Path, max_lines: int, max_values: int) -> Iterator[bytes]:
    size = lines = values = separator = 0
    for piece in _pieces(path):
        codes = np.frombuffer(piece, dtype=np.uint8)
        separator = separator or max(b"\t,;| ", key=piece[: 2**20].count)
        ends = int(np.count_nonzero(codes == 10) or np.count_nonzero(codes == 13))
        size, lines = size + len(piece), lines + ends
        values += int(np.count_nonzero(codes == separator))
        if not ends and len(piece) == MAX_LINE_BYTES:
            raise beyond_limit(path, f"{MAX_LINE_BYTES >> 20} MB in one line")
        if size > MAX_BYTES:
            raise beyond_limit(path, f"{MAX_BYTES / 1e9:g} GB, unpacked")
        if lines > max_lines:
            raise beyond_limit(path, f"{max_lines:,} lines")
        if values > max_values + lines:
            raise beyond_limit(path, f"{max_values:,} values")
        # A small file may be one long list, and is judged by its reader.
        if size > KEPT_UNMEASURED and values > MAX_COLUMNS * (lines + 1):
            raise beyond_limit(path, f"{MAX_COLUMNS:,} columns")
        if size == len(piece) == MAX_LINE_BYTES:
            first = piece.partition(b"\n")[0].partition(b"\r")[0]
            if first.count(separator) >= MAX_COLUMNS and not first.startswith(b"{"):
                raise beyond_limit(path, f"{MAX_COLUMNS:,} columns")
        yield piece


def beyond_limit(source: object, limit: str) -> EnrichbenchError:
    return EnrichbenchError(f"{source}: larger than the limit of {limit}")
