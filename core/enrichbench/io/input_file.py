"""A file's bytes as text: unpacked by xopen, decoded by ftfy, and within the limit on size."""

import codecs
import io
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import pandas as pd
from xopen import xopen

from enrichbench.base.errors import EnrichbenchError
from enrichbench.base.files import decoded
from enrichbench.io.files import format_suffix, require_size, within_memory
from enrichbench.io.import_log import ImportLog
from enrichbench.io.workbooks import read_workbook, read_worksheets

PIECE_BYTES = 2**24
ZIP_START = b"PK\x03\x04"
_WEB_PAGE = re.compile(rb"\W*<(!doctype html|html|head|body)\b", re.IGNORECASE)


@dataclass(frozen=True, eq=False)
class InputFile:
    """A file in memory, for a reader that must look at it before it knows how to read it.

    `content` is UTF-8 text whose lines end in a line feed. A workbook has `worksheet` instead.
    `suffix` is the ending that names its format, such as `.gmt`.
    """

    source: str
    suffix: str
    content: bytes = b""
    worksheet: pd.DataFrame | None = None

    def lines(self) -> Iterator[str]:
        """The lines of a text file, decoded one at a time."""
        return (line.decode().rstrip("\n") for line in io.BytesIO(self.content))

    def first_line(self) -> str:
        """The first line, or a workbook's first cell, in which some formats name themselves."""
        return next(self.lines(), "") if self.worksheet is None else str(self.worksheet.iat[0, 0])


File = Path | InputFile


def read_bytes(path: Path) -> bytes:
    """A file's bytes, unpacked, within the limit on size."""
    pieces, size = [], 0
    try:
        stored_bytes = path.stat().st_size
        require_size(path, stored_bytes, stored_bytes)
        stored = io.BytesIO(path.read_bytes())
        # Without a name, xopen goes by the content. Browsers unpack a .gz and keep its ending.
        with xopen(stored, "rb", threads=0) as stream:
            # A plain file is one piece, and so is never copied.
            while piece := stream.read(max(PIECE_BYTES, stored_bytes)):
                pieces.append(piece)
                size += len(piece)
                require_size(path, size, stored.tell())
    except FileNotFoundError:
        raise EnrichbenchError(f"{path}: no such file") from None
    except (EnrichbenchError, MemoryError):
        raise
    except Exception as error:  # Each codec has errors of its own.
        cause = getattr(error, "strerror", None) or "the compressed data is damaged or cut short"
        raise EnrichbenchError(f"{path}: {cause}") from None
    return b"".join(pieces)


def open_file(
    path: File,
    log: ImportLog | None = None,
    sheet: str | None = None,
    sheet_option: str | None = None,
) -> InputFile:
    """Load a text file or a workbook.

    `sheet` is the name or number of a workbook's sheet. `sheet_option` is how the user can choose
    one, such as `--sheet {}`, if this input has such an option.
    """
    if isinstance(path, InputFile):
        return path
    source, suffix = str(path), format_suffix(path)
    with within_memory(path):
        content = read_bytes(path)
        if content.startswith(ZIP_START):
            cells = read_workbook(content, source, sheet, sheet_option, log or ImportLog())
            return InputFile(source, suffix, worksheet=cells)
        if sheet is not None:
            raise EnrichbenchError(f"{path}: it is not a workbook, so it has no sheet {sheet}")
        return InputFile(source, suffix, _as_utf8(content, source))


def open_parts(path: Path) -> dict[str, InputFile]:
    """Each sheet of a workbook by its name, or a text file under the name ''."""
    source, suffix = str(path), format_suffix(path)
    with within_memory(path):
        content = read_bytes(path)
        if not content.startswith(ZIP_START):
            return {"": InputFile(source, suffix, _as_utf8(content, source))}
        sheets = read_worksheets(content, source)
    return {name: InputFile(source, suffix, worksheet=cells) for name, cells in sheets.items()}


def _as_utf8(content: bytes, source: str) -> bytes:
    not_text = EnrichbenchError(
        f"{source}: not a text file; save it as tab-separated text or .xlsx"
    )
    content = content.removeprefix(codecs.BOM_UTF8)
    # ASCII is UTF-8 already, and ftfy takes as long over a file as pandas does.
    if not content.isascii():
        try:
            text = decoded(content)
            content = unicodedata.normalize("NFC", text).replace("\ufeff", "").encode()
        except UnicodeError:
            raise not_text from None
    if b"\0" in content:
        raise not_text
    if _WEB_PAGE.match(content[:1000]):
        raise EnrichbenchError(
            f"{source}: it is a saved web page, not the data; download the file that it links to"
        )
    return content.replace(b"\r\n", b"\n").replace(b"\r", b"\n") if b"\r" in content else content


def read_text(path: File) -> str:
    """The text of a file that is not a table, such as JSON, YAML, OBO or GMT."""
    file = open_file(path)
    if file.worksheet is not None:
        raise EnrichbenchError(f"{file.source}: a workbook cannot be read here; save it as text")
    return file.content.decode()
