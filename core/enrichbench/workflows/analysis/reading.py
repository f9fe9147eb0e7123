"""What `analyze` is given, read and checked, with a log of what was done to it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, get_args

import numpy as np
import pandas as pd

from enrichbench.base.errors import EnrichbenchError, listing, unknown
from enrichbench.datasets.named import Kind, locate
from enrichbench.io.contrast_data import ContrastData
from enrichbench.io.files import format_suffix, within_memory
from enrichbench.io.gene_ids.columns import KnownGenes
from enrichbench.io.gene_ids.ids import gene_id
from enrichbench.io.gene_ids.matching import MAPPING_FACT
from enrichbench.io.gene_ids.typical import TYPICAL, typical_background
from enrichbench.io.gene_results.lists import distinct_ids, read_background
from enrichbench.io.gene_results.reading import Comparisons
from enrichbench.io.import_log import ImportLog
from enrichbench.io.knowledge import read_knowledge
from enrichbench.io.matrices import matrix_file, read_raw_matrix
from enrichbench.io.matrices.cells import Cells
from enrichbench.io.matrices.raw import GivenScale, Hints, RawMatrix
from enrichbench.io.matrices.values import Rename
from enrichbench.io.recognise import read_input
from enrichbench.io.roles import GivenRoles, parse_roles
from enrichbench.io.samples.options import DesignOptions
from enrichbench.io.samples.sheet import read_sheet, sheet_cells
from enrichbench.io.samples.study import contrast_data
from enrichbench.io.sets import union_of
from enrichbench.model import GeneSets, Ids, Knowledge
from enrichbench.workflows.analysis.collections import (
    SetsInput,
    open_collections,
)
from enrichbench.workflows.analysis.given_results import Background, not_a_list, result_contrasts
from enrichbench.workflows.analysis.matched_sets import SetMatching

FilePath = str | Path


@dataclass(frozen=True, eq=False)
class AnalysisInput:
    """The contrasts of one analysis, and its collections by name, in the data's gene ids.

    `collections` have all the user's sets, and `knowledge` those that can be tested. `files` are
    the files that were read, by role. `symbols` gives the symbols of the data's genes.
    """

    contrasts: list[ContrastData]
    collections: dict[str, GeneSets]
    knowledge: dict[str, Knowledge]
    notices: list[str]
    files: Mapping[str, Path]
    symbols: Callable[[Ids], Ids]


def load_input(
    data: FilePath | pd.DataFrame | pd.Series | Iterable[object],
    sets: SetsInput | Sequence[SetsInput],
    options: DesignOptions,
    *,
    samples: FilePath | pd.DataFrame | pd.Series | None = None,
    network: FilePath | pd.DataFrame | None = None,
    min_score: float | None = None,
    topology: FilePath | None = None,
    background: FilePath | pd.DataFrame | Iterable[object] | None = None,
    gene_table: FilePath | pd.DataFrame | None = None,
    id_column: str | None = None,
    columns: GivenRoles = None,
    sample_columns: str | Sequence[str] | None = None,
    sheet: str | int | None = None,
    set_columns: GivenRoles = None,
    organism: str | None = None,
    min_size: int = 5,
    max_size: int | None = None,
) -> AnalysisInput:
    """Read a matrix, a table of results, a ranking or a list, and what it is tested against.

    The arguments are those of `analyze`.
    """
    if options.scale is not None and options.scale not in get_args(GivenScale):
        raise unknown("scale", options.scale, get_args(GivenScale))
    if min_score is not None and network is None:
        raise EnrichbenchError("--min-score is a cut-off for links, and there is no --network")
    # As with other names, a file that is called so comes first.
    is_typical = (
        isinstance(background, FilePath)
        and str(background) == TYPICAL
        and not Path(TYPICAL).is_file()
    )
    # Each input by role, as its file if it has one, and otherwise as the object that was given.
    given: dict[str, Any] = {
        "samples": samples,
        "background": None if is_typical else background,
        "gene table": gene_table,
        "data": data,
        "network": network,
        "topology": topology,
    }
    files = input_files(given, organism)
    given |= files
    source, log = str(files.get("data", "data")), ImportLog()

    opened = open_collections(sets, organism, parse_roles(set_columns, "--set-columns"), log)
    matching = SetMatching(opened, given["gene table"], organism, source, log)
    hints = table_hints(
        matching.known_genes, given["samples"], id_column, columns, sample_columns, sheet
    )
    with within_memory(source):
        read = read_input(
            given["data"],
            log,
            hints,
            layer=options.layer,
            scale=options.scale,
            by=options.by,
            has_background=background is not None and given["samples"] is None,
        )
        measured = None
        if is_typical:
            measured = _typical(read, organism, source)
        elif background is not None:
            genes = read_background(given["background"], log, KnownGenes(lambda: ids_of(read)))
            measured = Background(genes, str(files.get("background", "background")))
        matching.read_sets(KnownGenes(lambda: measured.genes if measured else ids_of(read)))
        rename = _renamer(matching, measured, source)
        if isinstance(read, RawMatrix):
            sample_sheet = read_sheet(given["samples"], read, log)
            contrasts = contrast_data(read, sample_sheet, options, rename, log)
        else:
            _refuse_design(source, options, given["samples"])
            contrasts = result_contrasts(read, measured, rename, log)
    if len(contrasts) > 1:
        contrasts = [replace(x, dataset=replace(x.dataset, id=x.label)) for x in contrasts]

    backgrounds = [each.dataset.genes for each in contrasts]
    whole, tested = matching.matched(backgrounds, (min_size, max_size))
    networks = {"network": given["network"]} if network is not None else {}
    all_sets = union_of(tested.values())
    known = read_knowledge(
        all_sets, files.get("topology"), networks, min_score, matching.to_data, log
    )
    # The sets were matched after each contrast had taken its copy of the log.
    mappings = {key: fact for key, fact in log.facts.items() if key.startswith(MAPPING_FACT)}
    for contrast in contrasts:
        contrast.log.facts |= mappings
    files = matching.with_own(files)
    knowledge = {name: known.for_sets(each) for name, each in tested.items()}
    return AnalysisInput(contrasts, whole, knowledge, log.notices, files, matching.to_data.symbols)


def _typical(read: RawMatrix | Comparisons, organism: str | None, source: str) -> Background:
    """The typical background, with the genes of every list, since the study has measured those."""
    if isinstance(read, RawMatrix):
        raise not_a_list(source)
    genes = typical_background(distinct_ids(ids_of(read), source, ImportLog()), organism, source)
    return Background(genes, f"the {TYPICAL} background", is_typical=True)


def read_matrix(
    data: FilePath | pd.DataFrame,
    *,
    samples: FilePath | pd.DataFrame | pd.Series | None = None,
    id_column: str | None = None,
    sample_columns: str | Sequence[str] | None = None,
    columns: GivenRoles = None,
    sheet: str | int | None = None,
) -> pd.DataFrame:
    """Read a matrix of genes by samples, from any layout that `analyze` accepts.

    Annotation columns, decoys and contaminants are left out. The values are not logged, filtered or
    normalised, and a gene that has several rows keeps them.

    Parameters
    ----------
    data
        A table as a file or a DataFrame, wide or long; a GCT, series matrix or `.h5ad` file; or a
        folder with a file of counts for each sample.
    samples
        A sample sheet. Its names show where the samples are, as in a transposed or long table.
    id_column
        The name of the column of gene ids, or its number from 1. By default it is the one with most
        human or mouse genes.
    sample_columns
        The columns that are samples: a list of names, or a pattern such as `"LFQ intensity *"`.
    columns
        The columns of a table in long form, as in
        `{"id": "Assay", "sample": "SampleID", "value": "NPX"}`.
    sheet
        The name of a workbook's sheet, or its number from 1. By default it is the only large one.

    Returns
    -------
    pandas.DataFrame
        Floats, with a row for each gene and a column for each sample. A missing value is NaN.
        `attrs["notices"]` says what was chosen or left out.

    Examples
    --------
    >>> matrix = read_matrix("proteinGroups.txt", sample_columns="iBAQ *")  # doctest: +SKIP
    """
    files = input_files({"data": data, "samples": samples}, organism=None)
    given: dict[str, Any] = {"data": data, "samples": samples, **files}
    hints = table_hints(KnownGenes(), given["samples"], id_column, columns, sample_columns, sheet)
    raw = read_raw_matrix(given["data"], log := ImportLog(), hints)
    if isinstance(raw, Cells):
        raise EnrichbenchError(
            f"{raw.source}: it has single cells; give it to analyze, which sums them by sample"
        )
    # The values may be a view of the user's own frame.
    is_frame = isinstance(data, pd.DataFrame)
    # The ids are trimmed already, so only one that was saved as a number can change.
    ids = [gene_id(x) if "." in x or "+" in x else x for x in map(str, raw.genes)]
    genes = pd.Index(ids, dtype=object, name="gene")
    matrix = pd.DataFrame(raw.values, genes, pd.Index(raw.samples, dtype=object), copy=is_frame)
    matrix.attrs["notices"] = log.notices
    return matrix


def table_hints(
    known_genes: KnownGenes,
    samples: Path | pd.DataFrame | pd.Series | None,
    id_column: str | None,
    columns: GivenRoles,
    sample_columns: str | Sequence[str] | None,
    sheet: str | int | None,
) -> Hints:
    """What helps to find the ids and the samples in the data's table."""
    roles = parse_roles(columns, "--columns")
    if id_column is not None and roles.setdefault("id", str(id_column)) != str(id_column):
        raise EnrichbenchError("--id-column and --columns name different columns of ids; give one")
    worksheet = None if sheet is None else str(sheet)
    return Hints(known_genes, sheet_cells(samples), roles, sample_columns, worksheet)


def ids_of(read: RawMatrix | Comparisons) -> list[str]:
    if isinstance(read, RawMatrix):
        return [gene_id(str(gene)) for gene in read.genes]
    return [gene_id(str(gene)) for results in read.values() for gene in results.table["gene"]]


def input_files(given: Mapping[str, object], organism: str | None) -> dict[str, Path]:
    """The inputs that are files, by role, with any sheet that lies beside the data."""
    files = {role: Path(each) for role, each in given.items() if isinstance(each, FilePath)}
    # These may also be the names of things to download.
    kinds: tuple[Kind, ...] = ("data", "network", "topology")
    for kind in kinds:
        if isinstance(name := given.get(kind), FilePath):
            files[kind] = locate(kind, name, organism)
    if (data := files.get("data")) is None:
        return files
    sheet = None
    if data.is_dir():
        sheet = data / "samples.tsv"
        if matrix_file(data).is_file():
            files["data"] = matrix_file(data)
    elif format_suffix(data) == ".gct":
        sheet = data.with_name(data.name[: data.name.lower().rindex(".gct")] + ".cls")
    if given["samples"] is None and sheet is not None and sheet.is_file():
        files["samples"] = sheet
    return files


def _renamer(matching: SetMatching, background: Background | None, source: str) -> Rename:
    """The step that narrows the data's genes to the background, and applies the gene table."""

    def rename(genes: Ids, log: ImportLog) -> Ids:
        if background is not None:
            outside = (genes != "") & ~pd.Index(genes, dtype=object).isin(background.genes)
            if outside.sum() == (genes != "").sum():
                raise EnrichbenchError(
                    f"{background.source}: it has no gene of {source}; it has ids such as "
                    f"{listing(background.genes[:3])}, and the data such as "
                    f"{listing(genes[outside][:3])}"
                )
            log.drop(source, genes[outside], "not in the given background")
            genes = np.where(outside, "", genes)
        return matching.renamed(genes, log)

    return rename


def _refuse_design(source: str, options: DesignOptions, samples: object) -> None:
    """Refuse the options that only a matrix can obey."""
    values = {
        "--samples": samples is not None,
        "--case": options.case,
        "--control": options.control,
        "--scale": options.scale,
        "--adjust": options.adjust,
        "--design": options.design,
        "--contrast": options.contrasts,
        "--subject": options.subject,
    }
    if unusable := [option for option, value in values.items() if value]:
        raise EnrichbenchError(
            f"{source}: it was read as results or a list of genes, not as a matrix of samples, "
            f"so {listing(unusable)} cannot apply. If it has the samples too, pick their columns "
            "with --sample-columns"
        )
