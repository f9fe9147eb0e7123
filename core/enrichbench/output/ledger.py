"""`.enrichbench.json`: the proof of which files in a folder enrichbench wrote."""

import re
from pathlib import Path

import pydantic

from enrichbench.base.digests import checksum
from enrichbench.base.errors import EnrichbenchError
from enrichbench.base.files import read_at_most

LEDGER = ".enrichbench.json"
MANIFEST = "manifest.json"
# The limits on a manifest and on a ledger, either of which may come from someone else.
MAX_JSON_MEGABYTES = 32
MAX_JSON_VALUES = 1_000_000


class Ledger(pydantic.BaseModel):
    """The checksum of each file by its path in the folder, and the command that they belong to.

    A checksum stands in a list, as earlier releases kept a second one while they moved files.
    """

    command: str | None = None
    files: dict[str, list[str]] = {}

    def vouches_for(self, root: Path, name: str) -> bool:
        """Whether this file of the folder is still exactly what enrichbench wrote."""
        path = root / name
        if name not in self.files or not is_inside(root, name):
            return False
        return path.is_file() and not path.is_symlink() and checksum(path) in self.files[name]


def is_inside(root: Path, name: str) -> bool:
    """Whether a name stays within the folder. A ledger that someone sent could name any path."""
    return (root / name).resolve().is_relative_to(root.resolve())


def read_ledger(root: Path) -> Ledger:
    """A folder's ledger. One that is missing or damaged vouches for nothing."""
    ledger = _read(root / LEDGER)
    # Up to version 0.2.0 only the manifest named the command, and a site had no manifest.
    ledger.command = ledger.command or _read(root / MANIFEST).command
    if ledger.command is None and "index.html" in ledger.files:
        ledger.command = "leaderboard"
    return ledger


def read_json_text(path: Path) -> bytes:
    """The text of a manifest or ledger, if it is small enough to be parsed in little memory."""
    text = read_at_most(path, MAX_JSON_MEGABYTES)
    # Commas and brackets within a string, such as the text of a method file, are not counted.
    unescaped = text.replace(rb"\\", b"").replace(rb"\"", b"")
    structure = re.sub(rb'"[^"]*"', b"", unescaped, count=MAX_JSON_VALUES)
    if sum(map(structure.count, (b",", b"[", b"{"))) > MAX_JSON_VALUES:
        raise EnrichbenchError(f"{path}: too large, as it has over {MAX_JSON_VALUES:,} values")
    return text


def _read(path: Path) -> Ledger:
    try:
        return Ledger.model_validate_json(read_json_text(path))
    except (OSError, ValueError):
        return Ledger()
