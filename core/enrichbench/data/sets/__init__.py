"""Gene sets. One module a format."""

from collections.abc import Iterable, Mapping
from pathlib import Path

import pandas as pd

from enrichbench.base.errors import EnrichbenchError, listing
from enrichbench.data.account import Account
from enrichbench.data.sets.gmt import gmt_members, gmx_members
from enrichbench.data.sets.grp import grp_members
from enrichbench.data.sets.long_table import is_long, long_members
from enrichbench.data.sets.members import MAX_MEMBERS, Members
from enrichbench.data.text import Lines, Table, open_lines
from enrichbench.data.text.unpack import format_suffix, visible_files, within_memory
from enrichbench.model import GeneSets

BY_SUFFIX = {".gmt": gmt_members, ".gmx": gmx_members, ".grp": grp_members}


def read_sets(
    given: Path | pd.DataFrame | Mapping[str, Iterable[object]], account: Account | None = None
) -> GeneSets:
    """The sets of a file, a folder of files, a long table or a mapping from names to genes."""
    account = account or Account()
    if isinstance(given, pd.DataFrame):
        return long_members(Table.of(Lines.of_frame("sets", given))).gene_sets(account)
    if isinstance(given, Mapping):
        return _mapping(given).gene_sets(account)
    with within_memory(given):
        return (_folder if given.is_dir() else _file)(given, account).gene_sets(account)


def _file(path: Path, account: Account) -> Members:
    lines = open_lines(path, account, MAX_MEMBERS)
    if lines.suffix in BY_SUFFIX:
        return BY_SUFFIX[lines.suffix](lines)
    table = Table.of(lines)
    # Enrichr's libraries are GMT files called .txt.
    return long_members(table) if is_long(table) else gmt_members(lines)


def _folder(folder: Path, account: Account) -> Members:
    files, members = visible_files(folder), Members(str(folder))
    others = [path.name for path in files if format_suffix(path) not in BY_SUFFIX]
    if len(others) == len(files):
        raise EnrichbenchError(f"{folder}: no {', '.join(BY_SUFFIX)} file is in the folder")
    if others:
        account.notice(folder, f"not read as sets: {listing(others)}")
    for path in files:
        if format_suffix(path) in BY_SUFFIX:
            part = _file(path, account)
            for name, genes in part.genes.items():
                members.add(name, part.titles[name], genes, "file", path.name)
    return members


def _mapping(given: Mapping[str, Iterable[object]]) -> Members:
    if texts := [name for name, genes in given.items() if isinstance(genes, str)]:
        raise EnrichbenchError(f"sets: {listing(texts)} must be a list of genes, not one text")
    members = Members("sets")
    for number, (name, genes) in enumerate(given.items(), start=1):
        members.add(str(name), "", map(str, genes), "item", number)
    return members


def testable_sets(sets: GeneSets, min_size: int, source: str) -> GeneSets:
    """The sets with at least `min_size` genes, measured or not."""
    large = sets.sizes >= min_size
    if not large.any():
        raise EnrichbenchError(f"{source}: no set has {min_size} genes; lower the minimum size")
    return sets if large.all() else sets.select(large)


def union_of(collections: Iterable[GeneSets]) -> GeneSets:
    first, *others = collections
    members = (pair for sets in (first, *others) for pair in sets.as_dict().items())
    return GeneSets.of(dict(members)) if others else first
