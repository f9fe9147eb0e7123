"""Reading what a service sent, and refusing what is empty, cut short or an error page."""

import gzip
import io
import lzma
import re
import sqlite3
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import pandas as pd

from enrichbench.base.errors import EnrichbenchError
from enrichbench.io.tables import InputFile, read_cells, with_names

_HTML = re.compile(rb"\s*(<\?xml[^>]*>\s*)?<(!doctype html|html|head|body|h1)\b", re.IGNORECASE)
_PARSER_ERRORS = (
    *(ValueError, LookupError, TypeError, AttributeError, EOFError, SyntaxError),
    *(gzip.BadGzipFile, zlib.error, lzma.LZMAError, tarfile.TarError, zipfile.BadZipFile),
    sqlite3.DatabaseError,
)


class Unusable(EnrichbenchError):
    """The service answered, but not with what was asked for."""


@contextmanager
def parsing(url: str) -> Iterator[None]:
    """Turn any way in which a parser fails on a reply into one message that names the address."""
    try:
        yield
    except _PARSER_ERRORS as error:
        cause = f"it lacks {error}" if isinstance(error, KeyError) else str(error).strip()
        raise Unusable(f"{url}: unusable reply: {cause}") from None


def opened(path: Path) -> io.BufferedIOBase:
    """A reply as a stream, unpacked. Some replies are too large to hold in memory."""
    with path.open("rb") as stream:
        packed = stream.read(2) == b"\x1f\x8b"
    return gzip.GzipFile(path) if packed else path.open("rb")


def require_whole(path: Path, listing: bool) -> None:
    """Raise ValueError for a reply that is empty, damaged, or a web page but no `listing`."""
    with opened(path) as stream:
        head = stream.read(4096)
        if not head.strip():
            raise ValueError("it is empty")
        if _HTML.match(head) and not listing:
            raise ValueError("it is a web page, not the data")
        # gzip checks its length and CRC only at the end.
        while stream.read(2**22):
            pass


def lines(path: Path) -> Iterator[str]:
    """A reply's lines, split at line feeds only, as GEO's metadata can hold carriage returns.

    gzip notices when a file is cut short. In plain text, the only sign is a last line with no end.
    """
    with opened(path) as stream:
        for line in stream:
            if not line.endswith(b"\n") and not isinstance(stream, gzip.GzipFile):
                raise ValueError("it ends in the middle of a line")
            yield line.decode(errors="replace").rstrip("\r\n")


def table(rows: Iterable[str], texts: Collection[str] | None = None) -> pd.DataFrame:
    """Tab-separated rows below a header. Columns are text, or only those that `texts` names."""
    file = InputFile("the reply", "", "\n".join(rows).replace("\r", " ").encode())
    read = partial(read_cells, file, separator="\t", quoted=False, titles=False)
    try:
        names = read(rows=1).iloc[0].tolist()
        numeric = [i for i, name in enumerate(names) if texts is not None and name not in texts]
        # GEO's rows may have more fields than its header.
        cells = read(after=1, numeric=numeric).iloc[:, : len(names)]
        return with_names(cells, names).reset_index(drop=True)
    except EnrichbenchError as error:
        raise ValueError(str(error)) from None


def between(rows: Iterable[str], begin: str, end: str) -> list[str]:
    """The rows between two marker lines, as GEO's files have around their tables."""
    found = list(rows)
    if begin not in found or end not in found:
        raise ValueError(f"it has no table from {begin} to {end}")
    return found[found.index(begin) + 1 : found.index(end)]


def listed(pattern: str) -> Callable[[Path], list[str]]:
    """A parser that finds the matches of a pattern in a folder's listing."""

    def parse(path: Path) -> list[str]:
        page = path.read_text(encoding="utf-8", errors="replace")
        if not (found := sorted(set(re.findall(pattern, page)))):
            raise ValueError("it lists no file of the expected name")
        return found

    return parse


def unambiguous(aliases: Iterable[str], genes: Iterable[str]) -> dict[str, str]:
    """The gene of each alias that has only one."""
    pairs = pd.DataFrame({"alias": list(aliases), "gene": list(genes)}).dropna().drop_duplicates()
    pairs = pairs.drop_duplicates("alias", keep=False)
    return dict(zip(pairs["alias"], pairs["gene"], strict=True))
