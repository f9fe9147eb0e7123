"""What `analyze` is given, read and checked, with a log of what was done to it."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, get_args

import numpy as np
import pandas as pd

from enrichbench.base.errors import EnrichbenchError, listing, unknown
from enrichbench.datasets.named import Kind, cached_gene_table, locate
from enrichbench.io import bundle
from enrichbench.io.contrast_data import ContrastData
from enrichbench.io.files import format_suffix, within_memory
from enrichbench.io.gene_ids.columns import KnownGenes
from enrichbench.io.gene_ids.ids import gene_id, sorted_ids
from enrichbench.io.gene_ids.matching import Matcher
from enrichbench.io.gene_ids.table_reader import read_gene_table
from enrichbench.io.gene_results.lists import read_background
from enrichbench.io.gene_results.reading import Comparisons
from enrichbench.io.import_log import ImportLog
from enrichbench.io.knowledge import read_knowledge
from enrichbench.io.matrices import matrix_file, read_raw_matrix
from enrichbench.io.matrices.annotated import Named
from enrichbench.io.matrices.raw import GivenScale, Hints, RawMatrix
from enrichbench.io.matrices.values import Rename
from enrichbench.io.recognise import read_input
from enrichbench.io.roles import GivenRoles, parse_roles
from enrichbench.io.samples.options import DesignOptions
from enrichbench.io.samples.sheet import read_sheet, sheet_cells
from enrichbench.io.sets import union_of
from enrichbench.model import GeneSets, Ids, Knowledge
from enrichbench.workflows.analysis.collections import (
    SetsInput,
    open_collections,
    possible_genes,
    testable,
)
from enrichbench.workflows.analysis.given_results import Background, result_contrasts
from enrichbench.workflows.analysis.matrices import matrix_questions

FilePath = str | Path


@dataclass(frozen=True, eq=False)
class AnalysisInput:
    """The questions of one analysis, and its collections by name, in the data's gene ids.

    `collections` have all the user's sets, and `knowledge` those that can be tested.
    """

    questions: list[ContrastData]
    collections: dict[str, GeneSets]
    knowledge: dict[str, Knowledge]
    notices: list[str]
    files: Mapping[str, Path]


def load_input(
    data: FilePath | pd.DataFrame | pd.Series | Iterable[object],
    sets: SetsInput | Sequence[SetsInput],
    request: DesignOptions,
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
    """Read a matrix, a table of results, a ranking or a list, and what it is tested against."""
    if request.scale is not None and request.scale not in get_args(GivenScale):
        raise unknown("scale", request.scale, get_args(GivenScale))
    if min_score is not None and network is None:
        raise EnrichbenchError("--min-score is a cut-off for links, and there is no --network")
    named: dict[Kind, Any] = {"data": data, "network": network, "topology": topology}
    plain = {"samples": samples, "background": background, "gene table": gene_table}
    files = _files(named, plain, organism)
    given: dict[str, Any] = {**named, **plain, **files}  # type: ignore[dict-item]
    names = {role: str(files.get(role, role)) for role in given}

    log = ImportLog()
    opened = open_collections(sets, organism, parse_roles(set_columns, "--set-columns"), log)
    table = None if gene_table is None else read_gene_table(given["gene table"])
    known_genes = KnownGenes(lambda: possible_genes(opened))
    if table:
        known_genes = KnownGenes(table.all_ids, from_gene_table=True)
    hints = _hints(known_genes, given["samples"], id_column, columns, sample_columns, sheet)
    with within_memory(names["data"]):
        is_list = background is not None and given["samples"] is None
        read = read_input(
            given["data"], log, hints, _named(request), by=request.by, has_background=is_list
        )
        written = _ids_of(read)
        universe = None
        if background is not None:
            universe = read_background(given["background"], log, KnownGenes(lambda: written))
        data_genes = KnownGenes(lambda: universe or written)
        collections = [each.read(data_genes) for each in opened]
        files |= {each.role: each.path for each in collections if each.path}
        # The user's table brings the data to the sets' ids. Otherwise the sets come to the data's,
        # so that no gene's statistics depend on which sets are tested.
        first, fetched = collections[0], cached_gene_table(organism)
        matcher = Matcher(first.sets.genes, first.source, table, fetched_table=fetched)
        rename = _renamer(matcher, universe, names)
        if isinstance(read, RawMatrix):
            described = _sheet(read, given["samples"], log)
            questions = matrix_questions(read, *described, request, rename, log)
        else:
            _refuse_design(names["data"], request, given["samples"])
            measured_genes = Background(universe, names["background"]) if universe else None
            questions = result_contrasts(read, measured_genes, rename, log)
    if len(questions) > 1:
        questions = [replace(x, dataset=replace(x.dataset, id=x.label)) for x in questions]

    measured = sorted_ids(gene for each in questions for gene in each.dataset.genes)
    to_data = Matcher(
        measured, names["data"], table, orthologues=bool(organism), fetched_table=fetched
    )
    whole = {each.name: each.matched(to_data, log) for each in collections}
    sizes = min_size, max_size
    tested = {x.name: testable(x.source, whole[x.name], questions, sizes, log) for x in collections}
    networks = {"network": given["network"]} if network is not None else {}
    every = union_of(tested.values())
    known = read_knowledge(every, files.get("topology"), networks, min_score, to_data, log)
    if table and not (matcher.used_gene_table or to_data.used_gene_table):
        log.notice(table.source, "not used, since it brings no further genes to the sets")
        files.pop("gene table", None)
    if to_data.used and not to_data.used.is_relative_to(bundle.FOLDER):
        files["gene table"] = to_data.used
    knowledge = {name: known.for_sets(each) for name, each in tested.items()}
    return AnalysisInput(questions, whole, knowledge, log.notices, files)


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
    given = data if isinstance(data, pd.DataFrame) else locate("data", data, None)
    if isinstance(given, Path) and matrix_file(given).is_file():
        given = matrix_file(given)
    described = Path(samples) if isinstance(samples, str) else samples
    hints = _hints(KnownGenes(), described, id_column, columns, sample_columns, sheet)
    raw = read_raw_matrix(given, log := ImportLog(), hints)
    genes = pd.Index([gene_id(str(gene)) for gene in raw.genes], dtype=object, name="gene")
    matrix = pd.DataFrame(raw.values, genes, pd.Index(raw.samples, dtype=object), copy=False)
    matrix.attrs["notices"] = log.notices
    return matrix


def _hints(
    known_genes: KnownGenes,
    samples: Path | pd.DataFrame | pd.Series | None,
    id_column: str | None,
    columns: GivenRoles,
    sample_columns: str | Sequence[str] | None,
    sheet: str | int | None,
) -> Hints:
    roles = parse_roles(columns, "--columns")
    if id_column is not None and roles.setdefault("id", str(id_column)) != str(id_column):
        raise EnrichbenchError("--id-column and --columns name different columns of ids; give one")
    worksheet = None if sheet is None else str(sheet)
    return Hints(known_genes, sheet_cells(samples), roles, sample_columns, worksheet)


def _ids_of(read: RawMatrix | Comparisons) -> list[str]:
    if isinstance(read, RawMatrix):
        return [gene_id(str(gene)) for gene in read.genes]
    return [gene_id(str(gene)) for results in read.values() for gene in results.table["gene"]]


def _named(request: DesignOptions) -> Named:
    texts = [request.case, request.control, request.design, request.by, request.subject]
    phrases = [*filter(None, texts), *request.contrasts, *request.adjust]
    words = {
        word for phrase in phrases for word in re.split(r"\s+(?:vs|in)\s+|\s*[~+*:()`]\s*", phrase)
    }
    return Named(request.subject, frozenset({*words, *map(str.lower, words)} - {""}))


def _files(named: dict[Kind, Any], plain: dict[str, Any], organism: str | None) -> dict[str, Path]:
    """The files by role, with those that go with the data by lying beside it."""
    files = {role: Path(x) for role, x in plain.items() if isinstance(x, FilePath)}
    for kind, name in named.items():
        if isinstance(name, FilePath):
            files[kind] = locate(kind, name, organism)
    if (data := files.get("data")) is None:
        return files
    sheet = None
    if data.is_dir():
        sheet = data / "samples.tsv"
        files["data"] = matrix_file(data) if matrix_file(data).is_file() else data
    elif format_suffix(data) == ".gct":
        sheet = data.with_name(data.name[: data.name.lower().rindex(".gct")] + ".cls")
    if plain["samples"] is None and sheet is not None and sheet.is_file():
        files["samples"] = sheet
    return files


def _renamer(matcher: Matcher, universe: list[str] | None, names: dict[str, str]) -> Rename:
    def rename(genes: Ids, log: ImportLog) -> Ids:
        if universe is not None:
            outside = (genes != "") & ~pd.Index(genes, dtype=object).isin(universe)
            if outside.sum() == (genes != "").sum():
                raise EnrichbenchError(
                    f"{names['background']}: it has no gene of {names['data']}; it has ids such as "
                    f"{listing(universe[:3])}, and the data such as {listing(genes[outside][:3])}"
                )
            log.drop(names["data"], genes[outside], "not in the given background")
            genes = np.where(outside, "", genes)
        return matcher.matched(genes, names["data"], log) if matcher.gene_table else genes

    return rename


def _sheet(
    raw: RawMatrix, samples: Path | pd.DataFrame | pd.Series | None, log: ImportLog
) -> tuple[pd.DataFrame, str]:
    """The sample sheet, and what messages call it."""
    if samples is not None:
        source = str(samples) if isinstance(samples, Path) else "samples"
        return read_sheet(samples, raw.samples, log), source
    if raw.sheet is None:
        raise EnrichbenchError(
            f"{raw.source}: it was read as a matrix of the samples {listing(raw.samples, 12)}; "
            "give their groups with --samples, which also shows if it is transposed or in long "
            "form. If it is a table of results, name its columns, as in --columns "
            "effect=NAME,p=NAME"
        )
    return raw.sheet, raw.source


def _refuse_design(source: str, request: DesignOptions, samples: object) -> None:
    """Refuse the options that only a matrix can obey."""
    options = {
        "--samples": samples is not None,
        "--case": request.case,
        "--control": request.control,
        "--scale": request.scale,
        "--adjust": request.adjust,
        "--design": request.design,
        "--contrast": request.contrasts,
        "--subject": request.subject,
    }
    if unusable := [option for option, value in options.items() if value]:
        raise EnrichbenchError(
            f"{source}: it was read as results or a list of genes, not as a matrix of samples, "
            f"so {listing(unusable)} cannot apply. If it has the samples too, pick their columns "
            "with --sample-columns"
        )
