"""The plain files that fetched data is converted to."""

import gzip
from collections.abc import Iterable, Mapping
from pathlib import Path

import pandas as pd

from enrichbench.base.cells import as_text
from enrichbench.base.errors import EnrichbenchError
from enrichbench.base.files import replacing


def write_table(table: pd.DataFrame, path: Path, index: bool = False) -> None:
    """Write a tab-separated table, with the same bytes on every system."""
    content = table.to_csv(sep="\t", index=index, lineterminator="\n").encode()
    write_bytes(content, path)


def write_bytes(content: bytes, path: Path) -> None:
    """Write a file atomically. A .gz gets no timestamp, so equal data have equal checksums."""
    with replacing(path) as temporary:
        packed = path.suffix == ".gz"
        temporary.write_bytes(gzip.compress(content, 6, mtime=0) if packed else content)


def write_descriptions(table: pd.DataFrame, path: Path) -> None:
    """Write a table of depositors' words, none of which a spreadsheet would run as a formula."""
    write_table(table.map(_safe_cell).rename(columns=_safe_cell), path)


def _safe_cell(value: object) -> object:
    return as_text(" ".join(str(value).split()))


def write_gmt(members: Mapping[str, Iterable[str]], titles: Mapping[str, str], path: Path) -> None:
    """Write the sets that have any members, with sets and genes in sorted order."""
    sets = {name: sorted(set(genes)) for name, genes in sorted(members.items())}
    rows = ["\t".join([name, titles[name], *genes]) + "\n" for name, genes in sets.items() if genes]
    if not rows:
        raise EnrichbenchError(f"{path.name}: the download holds no set with a known gene")
    write_bytes("".join(rows).encode(), path)
