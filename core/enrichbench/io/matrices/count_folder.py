"""A folder with a file of counts for each sample, in it or in a folder for each sample."""

from dataclasses import replace
from fnmatch import fnmatch
from pathlib import Path

import numpy as np
import pandas as pd

from enrichbench.base.errors import EnrichbenchError, listing
from enrichbench.io.files import beyond_limit, format_suffix, visible_files
from enrichbench.io.gene_ids.columns import gene_column
from enrichbench.io.import_log import ImportLog
from enrichbench.io.matrices.layouts import FILE_LAYOUTS, FileLayout
from enrichbench.io.matrices.raw import MAX_VALUES, GivenScale, Hints, RawMatrix
from enrichbench.io.matrices.sample_columns import matching_pattern
from enrichbench.io.numbers import is_number, mostly_numbers, read_numbers
from enrichbench.io.roles import find_column, its_columns, pasteable, require_known_roles
from enrichbench.io.tables import heading, place, read_cells, require_whole_rows, with_names
from enrichbench.model import Floats

TRANSCRIPTS = (
    "it has transcripts' counts; sum them to genes first, as with tximport, or give a table of "
    "each transcript's gene with --gene-table"
)
CELLS = "it has single cells; give them as .h5ad, with each cell's sample, or sum them by sample"
# What aligners leave beside the counts. These files are large, so they are not even opened.
NOT_COUNTS = {".bam", ".bai", ".sam", ".cram", ".fastq", ".fq", ".bw", ".bg", ".wig", ".gtf", ".h5"}
LARGEST_FILE_BYTES = 200 * 10**6
STRANDS = ("unstranded", "forward", "reverse")
# In a stranded library nearly all reads are on one strand, and otherwise half.
STRANDED_SHARE = 0.8
# Ids first, counts last and only text between them, as htseq-count writes.
PLAIN = FileLayout("plain", starts=(), counts=(-1,), has_header=False, are_counts=False)
SEVERAL_VALUES = FileLayout("several values", starts=(), counts=())


def read_count_folder(folder: Path, log: ImportLog, hints: Hints) -> RawMatrix:
    """The matrix of a folder's files, with the column of values that the user named, if any."""
    require_known_roles(hints.columns, ["id", "value"], str(folder))
    layout, files = _count_files(folder, log)
    if "value" in hints.columns:
        header = list(_head(files[0]).iloc[0])
        column = find_column(header, hints.columns["value"], str(files[0]))
        layout = replace(layout, counts=(column,), are_counts=False)
    elif layout is SEVERAL_VALUES:
        header = list(_head(files[0]).iloc[0])
        raise EnrichbenchError(
            f"{folder}: its files have several columns of numbers. If the matrix is one file, give "
            "that file. If each is a sample, name the column to read, as in "
            f"{pasteable(f'--columns value={header[-1]}')}. {its_columns(header)}"
        )
    if layout.has_transcripts and not hints.known_genes.from_gene_table:
        raise EnrichbenchError(f"{folder}: {TRANSCRIPTS}")
    names = _sample_names(files, folder)
    picked = dict(enumerate(names))
    if hints.sample_columns is not None:
        picked = matching_pattern(names, hints.sample_columns, str(folder))
    first, *others = (files[i] for i in picked)
    table = _read_counts(first, layout)
    keys = pd.Index(table.iloc[:, 0])
    if len(keys) * len(picked) > MAX_VALUES:
        raise beyond_limit(folder, f"{MAX_VALUES:,} values")
    columns = [_values(table, layout)]
    for path in others:
        own = _read_counts(path, layout)
        own_keys = pd.Index(own.iloc[:, 0])
        if len(odd := own_keys.symmetric_difference(keys)):
            raise EnrichbenchError(
                f"{path}: its genes are not those of {first.relative_to(folder)} ({listing(odd)} "
                "in only one); a file is cut short, or was counted with another annotation"
            )
        columns.append(_values(own, layout)[own_keys.get_indexer(keys)])
    values = np.stack(columns, axis=1)
    strand = _strand(values[~keys.str.startswith("N_")], folder, log)

    among = range(table.shape[1] - 1) if layout is PLAIN else layout.genes
    gene = 0
    if len(among) > 1 or "id" in hints.columns:
        gene = gene_column(table, hints.known_genes, hints.columns.get("id"), among=among)
    # A summary row has its name in the first column alone.
    genes = table.iloc[:, gene].mask(keys.str.match("N_|__"), table.iloc[:, 0])
    # RSEM and salmon estimate their counts, which are therefore not whole.
    scale: GivenScale | None = "counts" if layout.are_counts else None
    return RawMatrix(
        str(folder), list(genes), list(picked.values()), values[..., strand], scale=scale
    )


def _count_files(folder: Path, log: ImportLog) -> tuple[FileLayout, list[Path]]:
    """The files of the most useful layout that the folder has."""
    if any(folder.glob("*matrix.mtx*")) or any(folder.glob("*/*matrix.mtx*")):
        raise EnrichbenchError(f"{folder}: {CELLS}")
    own = visible_files(folder)
    subfolders = sorted(x for x in folder.iterdir() if x.is_dir() and not x.name.startswith("."))
    below = [path for each in subfolders for path in visible_files(each)]
    layouts = {path: _layout_of(path) for path in (*own, *below)}
    for layout in (*FILE_LAYOUTS, PLAIN, SEVERAL_VALUES):
        for paths in (own, below):
            files = [path for path in paths if layouts[path] is layout]
            if len(files) < 2:
                continue
            if layout in FILE_LAYOUTS:
                log.notice(folder, f"read {len(files)} files of counts from {layout.name}")
            if others := [path.relative_to(folder) for path in paths if path not in files]:
                log.notice(folder, f"not read as one sample's counts: {listing(others)}")
            return layout, files
    if any(path.name.startswith(("quant.sf", "abundance.")) for path in layouts):
        raise EnrichbenchError(f"{folder}: {TRANSCRIPTS}")
    raise EnrichbenchError(
        f"{folder}: it has no two files with one column of genes and one of counts; if the matrix "
        f"is one file, give that file. It has {listing(x.name for x in (*own, *subfolders))}"
    )


def _layout_of(path: Path) -> FileLayout | None:
    """The layout of a file of one sample's counts, or None for a log, a sheet or anything else."""
    if format_suffix(path) in NOT_COUNTS or path.stat().st_size > LARGEST_FILE_BYTES:
        return None
    try:
        head = _head(path)
    except EnrichbenchError:
        return None
    first = tuple(map(heading, head.iloc[0]))
    numeric = [i for i, column in enumerate(head.to_numpy().T) if i and mostly_numbers(column[1:])]
    for layout in FILE_LAYOUTS:
        if first[: len(layout.starts)] != layout.starts or not fnmatch(path.name, layout.file_name):
            continue
        # featureCounts can also write all samples into one file.
        has_several = layout.counts == (-1,) and sum(i >= len(layout.starts) for i in numeric) > 1
        return layout if max(layout.counts) < len(first) and not has_several else None
    # The logs and summaries of aligners are also two columns, of phrases and numbers.
    is_log = first[0] == "status" or head.iloc[:, 0].str.contains(" ").mean() > 0.5
    if is_log or not numeric:
        return None
    if numeric == [len(first) - 1]:
        return PLAIN
    has_header = not any(map(is_number, head.iloc[0]))
    return SEVERAL_VALUES if has_header and len(numeric) > 1 else None


def _head(path: Path) -> pd.DataFrame:
    return _without_empty_columns(read_cells(path, rows=50))


def _without_empty_columns(cells: pd.DataFrame) -> pd.DataFrame:
    return cells.loc[:, (cells != "").any()]


def _sample_names(files: list[Path], folder: Path) -> list[str]:
    """Each file's name, or its folder's if the files are all called alike, or else both."""
    if len({path.name for path in files}) == 1:
        return [path.parent.name for path in files]
    return [path.relative_to(folder).as_posix() for path in files]


def _read_counts(path: Path, layout: FileLayout) -> pd.DataFrame:
    """A file's rows of data, under its header if it has one."""
    cells = _without_empty_columns(read_cells(path))
    cells = cells.set_axis(range(cells.shape[1]), axis=1)
    if layout.has_header or not is_number(str(cells.iloc[0, -1])):
        table = with_names(cells.iloc[1:], list(cells.iloc[0]))
    else:
        table = with_names(cells, [str(i + 1) for i in range(cells.shape[1])])
    if table.empty:
        raise EnrichbenchError(f"{path}: there is a header but no gene")
    is_summary = table.iloc[:, 0].str.startswith("__")
    if not is_summary.iloc[-1]:
        require_whole_rows(table, last_only=True)
    if (repeated := table.iloc[:, 0].duplicated()).any():
        line, gene = next(table.iloc[:, 0][repeated].items())
        raise EnrichbenchError(f"{path}: {place(table, line)} repeats gene {gene}")
    return table


def _values(table: pd.DataFrame, layout: FileLayout) -> Floats:
    return read_numbers(table, [i % table.shape[1] for i in layout.counts])


def _strand(values: Floats, folder: Path, log: ImportLog) -> int:
    """Which of STAR's three counts suits the libraries. `values` is genes by samples by strands."""
    if values.shape[2] == 1:
        return 0
    _, forward, reverse = np.nansum(values, axis=0).T
    least = STRANDED_SHARE * (forward + reverse)
    kinds = sorted(set(np.select([forward > least, reverse > least], [1, 2]).tolist()))
    if len(kinds) > 1:
        found = listing(STRANDS[kind] for kind in kinds)
        raise EnrichbenchError(f"{folder}: its libraries differ in strand ({found}); make a matrix")
    log.notice(folder, f"STAR's {STRANDS[kinds[0]]} counts are used, as the reads show")
    return int(kinds[0])
