"""A batch as a folder of files. docs/contract.md is the specification."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.csv

from enrichbench.model import GeneMap, Ids, Knowledge
from enrichbench.model.arrays import group_positions
from enrichbench.needs.inputs import Inputs
from enrichbench.needs.table import NEEDS, Files, Need, available, untestable
from enrichbench.registry.records import Method

SETTING_TYPES = {bool: "logical", int: "integer", float: "number", str: "text"}


def write_job(
    folder: Path,
    method: Method,
    settings: Mapping[str, Any],
    knowledge: Knowledge,
    batch: Iterable[Inputs],
) -> list[Ids]:
    """Write a job of version 1; return each case's reasons for sets that are untestable."""
    write_knowledge(folder, method, knowledge, contract=1)
    return write_batch(folder, method, settings, batch, binary=False)


def write_knowledge(folder: Path, method: Method, knowledge: Knowledge, contract: int) -> None:
    """Write the files that are the same for every batch: the method's facts, sets and graphs."""
    facts = {
        "contract": contract,
        "method": method.name,
        "needs": ",".join(method.needs),
        "returns": method.returns,
    }
    _write_rows(folder / "job.tsv", "key value", facts.items())
    needs = [NEEDS[name] for name in dict.fromkeys(["sets", *method.needs])]
    for stem, columns in _joined(need.job_files(knowledge) for need in needs).items():
        _write_rows(folder / f"{stem}.tsv", " ".join(columns), zip(*columns.values(), strict=True))


def write_batch(
    folder: Path, method: Method, settings: Mapping[str, Any], batch: Iterable[Inputs], binary: bool
) -> list[Ids]:
    """Write the cases; return each one's reasons for sets that are untestable.

    Each matrix, labelling and gene map is written once, however many cases share it. Numbers are
    `binary` in version 2 of the contract.
    """
    _write_settings(folder, settings)
    write_numbers = partial(_write_binary if binary else _write_text, folder)
    reasons: list[Ids] = []
    matrices: list[tuple[object, ...]] = []
    cases: list[tuple[int, ...]] = []
    gene_maps: dict[GeneMap, int] = {}
    symbols: dict[Any, str] = {}
    n_labellings = 0
    for matrix, inputs in enumerate(batch, start=1):
        reasons.extend(untestable(method, inputs))
        needs = [NEEDS[name] for name in available(method, inputs)]
        files, facts = _matrix_files(needs, inputs)
        write_numbers(matrix, files)
        matrices.append((matrix, *facts))
        if "symbols" in method.needs:
            symbols |= inputs.symbols.to_dict()
        labelling_of: dict[int, int] = {}
        keys = [None if inputs.given else case.labels.tobytes() for case in inputs.cases]
        for alike in group_positions(keys):
            n_labellings += 1
            labelling_of |= dict.fromkeys(alike, n_labellings)
            files = _joined(need.labelling_files(inputs, alike[0]) for need in needs)
            write_numbers(n_labellings, files)
        for index, case in enumerate(inputs.cases):
            gene_map = gene_maps.setdefault(case.gene_map, len(gene_maps) + 1)
            cases.append((len(cases) + 1, matrix, labelling_of[index], gene_map, case.seed))
    if binary:
        _write_positions(folder, gene_maps)
    else:
        for each, number in gene_maps.items():
            _write_rows(folder / f"ids-{number}.tsv", "gene", zip(each.ids))
    if "symbols" in method.needs:
        _write_rows(folder / "symbols.tsv", "gene symbol", symbols.items())
    _write_rows(folder / "cases.tsv", "case matrix labelling gene_map seed", cases)
    _write_rows(folder / "matrices.tsv", "matrix seed scale voom exhaustive", matrices)
    return reasons


def _write_positions(folder: Path, gene_maps: Mapping[GeneMap, int]) -> None:
    """Write each gene map as positions in one list of ids, so that each id is parsed once."""
    vocabularies = {id(each.vocabulary): each.vocabulary for each in gene_maps}
    ids = pd.Index([], dtype=object).append(list(vocabularies.values())).unique()
    _write_rows(folder / "vocabulary.tsv", "gene", zip(ids.to_numpy()))
    places = {key: ids.get_indexer(each) + 1 for key, each in vocabularies.items()}
    for each, number in gene_maps.items():
        positions = places[id(each.vocabulary)][each.positions]
        _write_binary(folder, number, {"ids": {"position": positions}})


def _write_settings(folder: Path, settings: Mapping[str, Any]) -> None:
    typed = [
        (name, SETTING_TYPES[type(value)], str(value).lower() if type(value) is bool else value)
        for name, value in settings.items()
    ]
    _write_rows(folder / "settings.tsv", "name type value", typed)


def _matrix_files(needs: list[Need], inputs: Inputs) -> tuple[Files, tuple[Any, ...]]:
    """The files of one matrix, and its facts for matrices.tsv."""
    # The contract has a scale and a file of samples even for statistics made elsewhere.
    scale = "log2" if inputs.given else inputs.matrix.scale
    blocks = np.empty(0, int) if inputs.given else inputs.matrix.design.blocks
    always: Files = {"samples": {"block": blocks + 1}, "matrices": {"voom": 0, "exhaustive": 0}}
    files = _joined([always, *(need.matrix_files(inputs) for need in needs)])
    flags = files.pop("matrices")
    return files, (inputs.seeds.shared, scale, *flags.values())


def _joined(parts: Iterable[Files]) -> dict[str, dict[str, Any]]:
    """Several needs' files, with the columns that they give to one file side by side."""
    files: dict[str, dict[str, Any]] = defaultdict(dict)
    for part in parts:
        for stem, columns in part.items():
            files[stem].update(columns)
    return files


def _write_rows(path: Path, header: str, rows: Iterable[Iterable[object]]) -> None:
    """Write a table of text without quoting. `header` has the headings, separated by spaces."""
    columns = header.split()
    lines = ["\t".join(columns), *("\t".join(map(str, row)) for row in rows), ""]
    text = "\n".join(lines)
    # Counting the tabs and line breaks of the whole is much faster than looking into each cell.
    expected = (len(lines) - 1) * (len(columns) - 1), len(lines) - 1
    if (text.count("\t"), text.count("\n")) != expected or "\r" in text:
        raise ValueError(f"a name in {path.name} holds a tab or a line break")
    path.write_bytes(text.encode())


def _write_binary(folder: Path, number: int, files: Files) -> None:
    for stem, columns in files.items():
        with (folder / f"{stem}-{number}.bin").open("wb") as stream:
            stream.write(("\t".join(columns) + "\0").encode())
            for column in columns.values():
                stream.write(np.ascontiguousarray(column, dtype="<f8").data)


def _write_text(folder: Path, number: int, files: Files) -> None:
    # Arrow prints the shortest digits that read back to the same float, and does so quickly.
    options = pyarrow.csv.WriteOptions(include_header=False, delimiter="\t")
    for stem, columns in files.items():
        with (folder / f"{stem}-{number}.tsv").open("wb") as stream:
            stream.write(("\t".join(columns) + "\n").encode())
            pyarrow.csv.write_csv(pa.table(dict(columns)), stream, options)
