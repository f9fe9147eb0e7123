"""The lines of a text file, a workbook or a DataFrame."""

import io
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

import ftfy
import pandas as pd

from enrichbench.base.errors import EnrichbenchError
from enrichbench.io.import_log import ImportLog
from enrichbench.io.text.unpack import (
    MAX_LINES,
    MAX_VALUES,
    format_suffix,
    read_bytes,
    within_memory,
)
from enrichbench.io.text.workbook import workbook_text

BLOCK_CHARACTERS = 2**21
_WEB_PAGE = re.compile(r"\W*<(!doctype html|html|head|body)\b", re.IGNORECASE)


@dataclass(frozen=True, eq=False)
class Lines:
    """Text that is decoded as it is read, so that a large file is in memory once."""

    source: str
    content: bytes
    encoding: str = "utf-8"
    suffix: str = ""

    @classmethod
    def of(cls, source: str, lines: Iterable[str]) -> "Lines":
        return cls(source, "\n".join(lines).encode())

    @classmethod
    def of_frame(cls, source: str, frame: pd.DataFrame | pd.Series) -> "Lines":
        """A frame as it would be saved. Its index is a column unless it only numbers the rows."""
        numbered = isinstance(frame.index, pd.RangeIndex) and frame.index.name is None
        return cls(source, frame.to_csv(sep="\t", index=not numbered).encode())

    def _stream(self) -> io.TextIOWrapper:
        encoding = "utf-8-sig" if self.encoding == "utf-8" else self.encoding
        return io.TextIOWrapper(io.BytesIO(self.content), encoding, errors="replace")

    def text(self) -> str:
        return self._stream().read()

    def __iter__(self) -> Iterator[str]:
        return (line.rstrip("\n") for line in self._stream())

    def blocks(self, after: int) -> Iterator[tuple[int, list[str]]]:
        """The lines below line `after`, some at a time, with the number of the first."""
        stream = self._stream()
        for _ in range(after):
            stream.readline()
        while text := stream.read(BLOCK_CHARACTERS) + stream.readline():
            block = text.removesuffix("\n").split("\n")
            yield after + 1, block
            after += len(block)

    def most_lines(self) -> int:
        """An upper bound, which is close unless the encoding is UTF-16."""
        count = self.content.count
        returns = count(b"\r")
        return count(b"\n") + (returns and returns - count(b"\r\n")) + 1


def open_lines(
    path: Path,
    log: ImportLog | None = None,
    max_lines: int = MAX_LINES,
    max_values: int = MAX_VALUES,
) -> Lines:
    content = read_bytes(path, max_lines, max_values)
    no_text = EnrichbenchError(f"{path}: not a text file; save it as tab-separated text or .xlsx")
    with within_memory(path):
        if content.startswith(b"PK\x03\x04"):
            return Lines(str(path), workbook_text(path, content, log or ImportLog()).encode())
        try:
            text, encoding = ftfy.guess_bytes(content)
        except UnicodeError:
            raise no_text from None
    if "\0" in text:
        raise no_text
    if _WEB_PAGE.match(text[:1000]):
        raise EnrichbenchError(
            f"{path}: it is a saved web page, not the data; download the file that it links to"
        )
    return Lines(str(path), content, encoding, format_suffix(path))
