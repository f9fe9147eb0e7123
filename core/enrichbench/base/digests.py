"""Identify work by its content."""

import hashlib
import json
from pathlib import Path
from types import CodeType
from typing import Any

import numpy as np


def digest(*parts: object) -> str:
    """A hash of arrays, bytes and JSON values that is the same in every process."""
    state = hashlib.sha256()
    data: bytes | memoryview
    for part in parts:
        if isinstance(part, np.ndarray) and part.dtype.kind not in "OU":
            state.update(f"{part.dtype}{part.shape}".encode())
            data = np.ascontiguousarray(part).reshape(-1).view(np.uint8).data
        elif isinstance(part, bytes):
            data = part
        else:
            plain = part.tolist() if isinstance(part, np.ndarray) else part
            data = json.dumps(plain, sort_keys=True).encode()
        # The length keeps ("ab", "c") apart from ("a", "bc").
        state.update(len(data).to_bytes(8, "little"))
        state.update(data)
    return state.hexdigest()[:32]


def derive_seed(*parts: object) -> int:
    """A seed of 31 bits, so that R and C++ can take it as an integer."""
    return int(digest(*parts), 16) % (2**31 - 1)


def checksum(path: Path) -> str:
    """The SHA-256 of a file, or of the names and contents of a folder's files."""
    if path.is_dir():
        files = sorted(file for file in path.rglob("*") if file.is_file())
        rows = "".join(f"{checksum(f)}  {f.relative_to(path).as_posix()}\n" for f in files)
        return hashlib.sha256(rows.encode()).hexdigest()
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def shape_of(code: CodeType) -> Any:
    """Compiled code without its file and line numbers, so that moving it changes nothing."""
    names = code.co_names, code.co_varnames, code.co_argcount, code.co_kwonlyargcount
    constants = tuple(map(_constant, code.co_consts))
    return code.co_code.hex(), code.co_exceptiontable.hex(), code.co_name, names, constants


def _constant(value: object) -> object:
    if isinstance(value, frozenset):
        # A set's order differs from process to process.
        return tuple(sorted(map(repr, value)))
    return shape_of(value) if isinstance(value, CodeType) else value
