"""Gene sets. One module a format."""

import os
import re
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import islice
from pathlib import Path

import pandas as pd

from enrichbench.base.digests import checksum
from enrichbench.base.errors import EnrichbenchError, listing
from enrichbench.io.gene_ids.columns import NO_CLUES, Clues
from enrichbench.io.gene_ids.ids import gene_id
from enrichbench.io.import_log import ImportLog
from enrichbench.io.sets.columns import column_members, has_set_columns
from enrichbench.io.sets.gmt import gmt_members, gmx_members
from enrichbench.io.sets.grp import grp_members
from enrichbench.io.sets.json_sets import json_members
from enrichbench.io.sets.long_table import gaf_table, is_long, long_members, roles_of
from enrichbench.io.sets.members import MAX_MEMBERS, MAX_SETS, Members
from enrichbench.io.sets.weights import weight_of
from enrichbench.io.text import Lines, Table, open_lines
from enrichbench.io.text.unpack import format_suffix, visible_files, within_memory
from enrichbench.model import GeneSets

BY_SUFFIX = {".gmt": gmt_members, ".gmx": gmx_members, ".grp": grp_members}
WORD_BLOCKS = 16
KEPT_BYTES = 10_000_000
Given = Path | pd.DataFrame | Mapping[str, Iterable[object]]


def read_sets(given: Given, log: ImportLog | None = None, clues: Clues = NO_CLUES) -> GeneSets:
    """The sets of a file, a folder of files, a table or a mapping from names to genes."""
    log = log or ImportLog()
    if isinstance(given, pd.DataFrame):
        return _table(Table.of(Lines.of_frame("sets", given)), log, clues).gene_sets(log)
    if isinstance(given, Mapping):
        return _mapping(given).gene_sets(log)
    with within_memory(given):
        members = _folder(given, log) if given.is_dir() else _file(given, log, clues)
        return members.gene_sets(log, clues)


def words_in(given: Given) -> Iterator[str]:
    """The sets' genes among other words, which can be had before their layout is known."""
    if isinstance(given, Mapping):
        yield from (gene_id(str(gene)) for genes in given.values() for gene in genes)
    elif isinstance(given, Path) and given.is_dir():
        yield from read_sets(given).genes
    else:
        lines = _lines(given, None) if isinstance(given, Path) else Lines.of_frame("sets", given)
        for _, block in islice(lines.blocks(0), WORD_BLOCKS):
            yield from set(re.split(r'[\s,;|"\[\]]+', "\n".join(block)))


def _lines(path: Path, log: ImportLog | None) -> Lines:
    if format_suffix(path) == ".gmt":
        return open_lines(path, log, 2 * MAX_SETS, MAX_MEMBERS)
    return open_lines(path, log, MAX_MEMBERS)


def _file(path: Path, log: ImportLog, clues: Clues = NO_CLUES) -> Members:
    readable = path.is_file() and os.access(path, os.R_OK)
    if format_suffix(path) == ".gmt" and readable and path.stat().st_size < KEPT_BYTES:
        members, notices = _kept_gmt(path, checksum(path))
        log.notices += notices
        return members
    return _parsed(path, log, clues)


@lru_cache(maxsize=4)
def _kept_gmt(path: Path, content: str) -> tuple[Members, list[str]]:
    """A script tests the same sets many times, and reading them is much of an analysis."""
    return _parsed(path, log := ImportLog(), NO_CLUES), log.notices


def _parsed(path: Path, log: ImportLog, clues: Clues) -> Members:
    lines = _lines(path, log)
    if lines.suffix in BY_SUFFIX:
        return BY_SUFFIX[lines.suffix](lines)
    start = next(iter(lines), "").lstrip()
    if lines.suffix == ".json" or start.startswith("{"):
        return json_members(lines)
    gaf = lines.suffix == ".gaf" or start.startswith("!gaf-version")
    return _table(gaf_table(lines, log) if gaf else Table.of(lines), log, clues)


def _table(table: Table, log: ImportLog, clues: Clues) -> Members:
    roles = roles_of(table, clues)
    if roles is None and has_set_columns(table, clues):
        return column_members(table)
    # Enrichr's libraries are GMT files called .txt.
    return long_members(table, roles, log) if roles or is_long(table) else gmt_members(table.lines)


def _folder(folder: Path, log: ImportLog) -> Members:
    files, members = visible_files(folder), Members(str(folder))
    others = [path.name for path in files if format_suffix(path) not in BY_SUFFIX]
    if len(others) == len(files):
        raise EnrichbenchError(f"{folder}: no {', '.join(BY_SUFFIX)} file is in the folder")
    if others:
        log.notice(folder, f"not read as sets: {listing(others)}")
    return _together(members, [x for x in files if format_suffix(x) in BY_SUFFIX], log)


def read_together(files: Iterable[Path]) -> GeneSets:
    """The sets of several files, as one collection."""
    return _together(Members("sets"), files, ImportLog()).gene_sets(ImportLog())


def _together(members: Members, files: Iterable[Path], log: ImportLog) -> Members:
    for path in files:
        part = _parsed(path, log, NO_CLUES)
        for name, genes in part.genes.items():
            members.add_line(name, part.titles[name], genes, "file", path.name)
    return members


def _mapping(given: Mapping[str, Iterable[object]]) -> Members:
    if texts := [name for name, genes in given.items() if isinstance(genes, str)]:
        raise EnrichbenchError(f"sets: {listing(texts)} must be a list of genes, not one text")
    members = Members("sets")
    for number, (name, genes) in enumerate(given.items(), start=1):
        members.add(str(name), "", map(str, genes), "item", number)
        if isinstance(genes, Mapping):
            weights = {str(k): weight_of([x], f"sets: {name}") for k, x in genes.items()}
            members.weigh(str(name), weights)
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
