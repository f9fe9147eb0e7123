"""Gene sets from files, folders, DataFrames and mappings.

The sets' genes show where the data has its ids, and the data's genes show where a table of sets has
its own. So sets are read in two steps: `OpenedSets` loads them, and its `read` finishes them.
"""

from collections.abc import Iterable, Mapping
from pathlib import Path

import pandas as pd

from enrichbench.base.errors import EnrichbenchError, listing
from enrichbench.io.files import format_suffix, visible_files, within_memory
from enrichbench.io.gene_ids.columns import NO_KNOWN_GENES, KnownGenes
from enrichbench.io.import_log import ImportLog
from enrichbench.io.roles import require_known_roles
from enrichbench.io.sets.gsea import gmt_members, gmx_members, grp_members
from enrichbench.io.sets.layouts import file_members, table_members
from enrichbench.io.sets.long_table import gaf_members
from enrichbench.io.sets.members import Members
from enrichbench.io.sets.records import json_members, mapping_members, xml_members
from enrichbench.io.sets.roles import BETWEEN_GENES, ROLES
from enrichbench.io.tables import InputFile, open_file, read_cells, read_table
from enrichbench.model import GeneSets

GivenSets = Path | pd.DataFrame | Mapping[str, Iterable[object]] | GeneSets

# The formats that may share a folder.
GSEA_READERS = {".gmt": gmt_members, ".gmx": gmx_members, ".grp": grp_members}
READERS = GSEA_READERS | {".json": json_members, ".xml": xml_members}
# How a file starts, for one whose name does not tell its format.
SIGNATURES = {b"{": ".json", b"<?xml": ".xml", b"<MSIGDB": ".xml", b"!gaf-version": ".gaf"}
SCANNED_BYTES = 2**25


class OpenedSets:
    """Sets that have been loaded. A table among them waits for `read` to tell its columns apart.

    `columns` are the user's choices: the column for any of `ROLES`, and a workbook's `sheet`.
    `name` is what messages call sets that are not in a file.
    """

    def __init__(
        self,
        given: GivenSets,
        log: ImportLog,
        columns: Mapping[str, str] | None = None,
        name: str = "sets",
    ) -> None:
        self._log, self._source = log, str(given) if isinstance(given, Path) else name
        self._columns = dict(columns or {})
        require_known_roles(self._columns, (*ROLES, "sheet"), "--set-columns")
        with within_memory(self._source):
            self._content = self._load(given, self._columns.pop("sheet", None))

    def _load(
        self, given: GivenSets, sheet: str | None
    ) -> GeneSets | Members | InputFile | pd.DataFrame:
        if isinstance(given, GeneSets):
            return given
        if isinstance(given, pd.DataFrame):
            return read_table(given, name=self._source)
        if isinstance(given, Mapping):
            return mapping_members(given, self._source, self._log)
        if not isinstance(given, Path):
            raise EnrichbenchError(
                f"{self._source}: sets must be a file, a name, a DataFrame, a dict or GeneSets, "
                f"not {type(given).__name__}"
            )
        if given.is_dir():
            return _folder_members(given, self._log)
        if format_suffix(given) in READERS:
            # Among several collections, the user's sheet is meant for another.
            sheet = None
        file = open_file(given, self._log, sheet, sheet_option="--set-columns sheet={}")
        reader = READERS.get(_format_of(file))
        return reader(file, self._log) if reader else file

    @property
    def is_table(self) -> bool:
        """Whether the user's choice of columns applies to these sets."""
        return isinstance(self._content, InputFile | pd.DataFrame)

    def possible_genes(self) -> Iterable[str]:
        """The sets' genes. Those of a table come among all its other words."""
        content = self._content
        if isinstance(content, GeneSets | Members):
            return content.genes.tolist()
        if isinstance(content, InputFile) and content.worksheet is None:
            text = content.content[:SCANNED_BYTES].decode(errors="ignore")
        else:
            cells = read_cells(content, titles=False) if isinstance(content, InputFile) else content
            text = " ".join(pd.unique(cells.to_numpy().ravel()))
        return set(BETWEEN_GENES.split(text))

    def read(self, known_genes: KnownGenes = NO_KNOWN_GENES) -> GeneSets:
        """The finished sets. `known_genes` are those of the data, if there are any."""
        content, log = self._content, self._log
        if isinstance(content, GeneSets):
            return content
        with within_memory(self._source):
            if isinstance(content, pd.DataFrame):
                content = table_members(content, self._columns, known_genes, log)
            elif isinstance(content, InputFile):
                read = gaf_members if _format_of(content) == ".gaf" else file_members
                content = read(content, self._columns, known_genes, log)
            return content.gene_sets(known_genes)


def read_sets(given: GivenSets, log: ImportLog | None = None) -> GeneSets:
    """Read sets in one step, where there is no data to compare them with."""
    return OpenedSets(given, log or ImportLog()).read()


def _format_of(file: InputFile) -> str:
    """The usual ending of the file's format."""
    if file.suffix in READERS:
        return file.suffix
    start = file.content[:100].lstrip()
    return next((x for mark, x in SIGNATURES.items() if start.startswith(mark)), file.suffix)


def _folder_members(folder: Path, log: ImportLog) -> Members:
    """The sets of all the files in a folder, as one collection."""
    files = visible_files(folder)
    others = [path.name for path in files if format_suffix(path) not in GSEA_READERS]
    if len(others) == len(files):
        raise EnrichbenchError(f"{folder}: no {', '.join(GSEA_READERS)} file is in the folder")
    if others:
        log.notice(folder, f"not read as sets: {listing(others)}")
    members = Members(str(folder), log)
    for path in files:
        if reader := GSEA_READERS.get(format_suffix(path)):
            members.add_file(reader(open_file(path), log), path.name)
    return members


def testable_sets(sets: GeneSets, min_size: int, source: str) -> GeneSets:
    """The sets with at least `min_size` genes, measured or not."""
    large = sets.sizes >= min_size
    if not large.any():
        raise EnrichbenchError(f"{source}: no set has {min_size} genes; lower the minimum size")
    return sets if large.all() else sets.select(large)


def union_of(collections: Iterable[GeneSets]) -> GeneSets:
    """The sets of several collections as one, for matching their genes and names."""
    first, *others = collections
    members = (pair for sets in (first, *others) for pair in sets.as_dict().items())
    return GeneSets.of(dict(members)) if others else first
