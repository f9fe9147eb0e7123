"""What `analyze` is given, read and checked, with an account of what was done to it."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, get_args

import numpy as np
import pandas as pd

from enrichbench.base.errors import EnrichbenchError, listing, unknown
from enrichbench.datasets.named import Kind, locate
from enrichbench.io import bundle
from enrichbench.io.gene_ids.columns import Clues
from enrichbench.io.gene_ids.ids import gene_id, sorted_ids, usable_ids
from enrichbench.io.gene_ids.matching import Matcher
from enrichbench.io.gene_results.filtering import filtering
from enrichbench.io.gene_results.gene_list import list_results, read_background
from enrichbench.io.gene_results.statistics import GeneResults, given_statistics
from enrichbench.io.import_log import ImportLog
from enrichbench.io.knowledge import read_knowledge
from enrichbench.io.matrices import matrix_file
from enrichbench.io.matrices.annotated import Named
from enrichbench.io.matrices.raw import RawMatrix
from enrichbench.io.matrices.values import GivenScale, Rename
from enrichbench.io.recognise import Data, oriented, read_data
from enrichbench.io.samples.sheet import read_sheet, sheet_cells
from enrichbench.io.sets import union_of, words_in
from enrichbench.io.text.unpack import format_suffix, within_memory
from enrichbench.model import GeneSets, Ids, Knowledge
from enrichbench.workflows.analysis.collections import (
    SetsInput,
    locate_collections,
    read_collections,
    testable,
)
from enrichbench.workflows.analysis.matrices import matrix_questions
from enrichbench.workflows.analysis.question import DATASET_ID, ContrastData, DesignOptions

FilePath = str | Path
UP_AND_DOWN = "up", "down"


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
    network: FilePath | None = None,
    min_score: float | None = None,
    topology: FilePath | None = None,
    background: FilePath | Iterable[object] | None = None,
    gene_table: FilePath | None = None,
    id_column: str | None = None,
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

    log, located = ImportLog(), locate_collections(sets, organism)
    table = files.get("gene table")
    others = [table] if table else [path or each for each, path in located]
    clues = Clues(
        lambda: (word for each in others for word in words_in(each)),  # type: ignore[arg-type]
        id_column,
        sheet_cells(given["samples"]),
        mapped=table is not None,
    )
    with within_memory(names["data"]):
        read = read_data(given["data"], log, _named(request), clues)
        read = oriented(read, clues, log) if isinstance(read, RawMatrix) else read
        written = _ids_of(read)
        universe = None
        if background is not None:
            universe = read_background(given["background"], log, Clues(lambda: written))
        collections = read_collections(located, log, Clues(lambda: universe or written))
        files |= {each.role: each.path for each in collections if each.path}
        # The user's table brings the data to the sets' ids. Otherwise the sets come to the data's,
        # so that no gene's statistics depend on which sets are tested.
        matcher = Matcher(collections[0].sets.genes, collections[0].source, table, organism)
        rename = _renamer(matcher, universe, names)
        if isinstance(read, RawMatrix):
            sheet = _sheet(read, given["samples"], log)
            questions = matrix_questions(read, *sheet, request, rename, log)
        else:
            _refuse_design(names["data"], request, given["samples"])
            questions = _result_questions(read, request.by, universe, names, rename, log)
    if len(questions) > 1:
        questions = [replace(x, dataset=replace(x.dataset, id=x.label)) for x in questions]
    if matcher.gene_table and not matcher.used:
        log.notice(files.pop("gene table"), "not used, since the files have the same kind of id")

    measured = sorted_ids(gene for each in questions for gene in each.dataset.genes)
    to_data = Matcher(measured, names["data"], files.get("gene table"), organism, bool(organism))
    whole = {each.name: each.matched(to_data, log) for each in collections}
    sizes = min_size, max_size
    tested = {x.name: testable(x.source, whole[x.name], questions, sizes, log) for x in collections}
    networks = {"network": files["network"]} if network is not None else {}
    every = union_of(tested.values())
    known = read_knowledge(every, files.get("topology"), networks, min_score, to_data, log)
    if to_data.used and not to_data.used.is_relative_to(bundle.FOLDER):
        files["gene table"] = to_data.used
    knowledge = {name: known.for_sets(each) for name, each in tested.items()}
    return AnalysisInput(questions, whole, knowledge, log.notices, files)


def _ids_of(read: Data) -> list[str]:
    if isinstance(read, list):
        return read
    written = read.genes if isinstance(read, RawMatrix) else read.table["gene"]
    return [gene_id(str(gene)) for gene in written]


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
            f"{raw.source}: it was read as a matrix of the samples {listing(raw.samples, 4)}; "
            "give their groups with --samples, which also shows if it is transposed. A table of "
            "results needs a column called pvalue"
        )
    return raw.sheet, raw.source


def _refuse_design(source: str, request: DesignOptions, samples: object) -> None:
    names = ("case", "control", "scale", "adjust", "design", "contrasts", "subject")
    unusable = [f"--{name.removesuffix('s')}" for name in names if getattr(request, name)]
    if unusable := ["--samples"] * (samples is not None) + unusable:
        raise EnrichbenchError(
            f"{source}: it was read as results or a list of genes, not as a matrix of samples, "
            f"so {listing(unusable)} cannot apply"
        )


def _result_questions(
    read: GeneResults | list[str],
    by: str | None,
    universe: list[str] | None,
    names: dict[str, str],
    rename: Rename,
    log: ImportLog,
) -> list[ContrastData]:
    source, parts = names["data"], {"": read}
    if isinstance(read, list) and by:
        raise EnrichbenchError(f"{source}: it was read as a list of genes, so --by cannot apply")
    if isinstance(read, GeneResults) and (column := by.lower() if by else read.stacked_by()):
        parts = {**read.split(column)}
        log.notice(source, f"each {column} is a comparison of its own: {listing(parts)}")
    questions = []
    for label, part in parts.items():
        own, changes = log.branch(), None
        results = _results(part, universe, names, own)
        if isinstance(part, GeneResults) and results is not part and "effect" in part.table:
            listed = part.table[part.table.get("listed", slice(None))]
            genes = rename(usable_ids(listed["gene"], source, ImportLog()), ImportLog())
            changes = listed["effect"].groupby(genes).mean()
        dataset = given_statistics(DATASET_ID, results, rename, own)
        kind = "table" if dataset.p is not None else "ranking" if dataset.t is not None else "list"
        questions.append(
            ContrastData(label or f"the {kind}", UP_AND_DOWN, dataset, own, changes=changes)
        )
    return questions


def _results(
    read: GeneResults | list[str],
    universe: list[str] | None,
    names: dict[str, str],
    log: ImportLog,
) -> GeneResults:
    source = names["data"]
    remedy = "give all the genes that could have been listed with --background"
    if isinstance(read, GeneResults):
        if not (sign := filtering(read)):
            return read
        cause = f"{sign}, so the table looks filtered and gives no background"
        if universe is None:
            raise EnrichbenchError(f"{source}: {cause}. Use the whole table, or {remedy}")
        log.notice(source, "the table looks filtered, so it is used only as a gene list")
        read = list(read.table["gene"][read.table.get("listed", slice(None))])
    if universe is None:
        raise EnrichbenchError(f"{source}: a gene list needs its background; {remedy}")
    return list_results(read, universe, (source, names["background"]), log)
