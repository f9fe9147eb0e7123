"""A batch as a folder of plain TSV files. docs/contract.md is the specification."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.csv

from enrichbench.model import GeneMap, Ids, Knowledge
from enrichbench.model.arrays import group_positions
from enrichbench.needs.inputs import Inputs
from enrichbench.needs.table import NEEDS, Files, Need, untestable
from enrichbench.registry.records import Method

CONTRACT_VERSION = 1
SETTING_TYPES = {bool: "logical", int: "integer", float: "number", str: "text"}


def write_job(
    folder: Path,
    method: Method,
    settings: Mapping[str, Any],
    knowledge: Knowledge,
    batch: Iterable[Inputs],
) -> list[Ids]:
    """Write what the method needs; return each case's reasons for sets that are untestable.

    Each matrix, labelling and gene map is written once, however many cases share it.
    """
    needs = [NEEDS[name] for name in dict.fromkeys(["sets", *method.needs])]
    _write_method(folder, method, settings)
    for stem, columns in _joined(need.job_files(knowledge) for need in needs).items():
        _write_rows(folder / f"{stem}.tsv", " ".join(columns), zip(*columns.values(), strict=True))

    reasons: list[Ids] = []
    matrices: list[tuple[object, ...]] = []
    cases: list[tuple[int, ...]] = []
    gene_maps: dict[GeneMap, int] = {}
    symbols: dict[Any, str] = {}
    n_labellings = 0
    for matrix, inputs in enumerate(batch, start=1):
        reasons.extend(untestable(method, inputs))
        matrices.append(_write_matrix(folder, matrix, needs, inputs))
        if "symbols" in method.needs:
            symbols |= inputs.symbols.to_dict()
        labelling_of: dict[int, int] = {}
        keys = [None if inputs.given else case.labels.tobytes() for case in inputs.cases]
        for alike in group_positions(keys):
            n_labellings += 1
            labelling_of |= dict.fromkeys(alike, n_labellings)
            files = _joined(need.labelling_files(inputs, alike[0]) for need in needs)
            _write_numbers(folder, n_labellings, files)
        for index, case in enumerate(inputs.cases):
            gene_map = gene_maps.setdefault(case.gene_map, len(gene_maps) + 1)
            cases.append((len(cases) + 1, matrix, labelling_of[index], gene_map, case.seed))
    for each, number in gene_maps.items():
        _write_rows(folder / f"ids-{number}.tsv", "gene", zip(each.ids))
    if "symbols" in method.needs:
        _write_rows(folder / "symbols.tsv", "gene symbol", symbols.items())
    _write_rows(folder / "cases.tsv", "case matrix labelling gene_map seed", cases)
    _write_rows(folder / "matrices.tsv", "matrix seed scale voom exhaustive", matrices)
    return reasons


def _write_method(folder: Path, method: Method, settings: Mapping[str, Any]) -> None:
    facts = {
        "contract": CONTRACT_VERSION,
        "method": method.name,
        "needs": ",".join(method.needs),
        "returns": method.returns,
    }
    _write_rows(folder / "job.tsv", "key value", facts.items())
    typed = [
        (name, SETTING_TYPES[type(value)], str(value).lower() if type(value) is bool else value)
        for name, value in settings.items()
    ]
    _write_rows(folder / "settings.tsv", "name type value", typed)


def _write_matrix(folder: Path, number: int, needs: list[Need], inputs: Inputs) -> tuple[Any, ...]:
    """Write the files of one matrix, and return its row of matrices.tsv."""
    # The contract has a scale and a file of samples even for statistics made elsewhere.
    scale = "log2" if inputs.given else inputs.matrix.scale
    blocks = np.empty(0, int) if inputs.given else inputs.matrix.design.blocks
    always: Files = {"samples": {"block": blocks + 1}, "matrices": {"voom": 0, "exhaustive": 0}}
    files = _joined([always, *(need.matrix_files(inputs) for need in needs)])
    flags = files.pop("matrices")
    _write_numbers(folder, number, files)
    return number, inputs.seeds.shared, scale, *flags.values()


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


def _write_numbers(folder: Path, number: int, files: Files) -> None:
    # Arrow prints the shortest digits that read back to the same float, and does so quickly.
    options = pyarrow.csv.WriteOptions(include_header=False, delimiter="\t")
    for stem, columns in files.items():
        with (folder / f"{stem}-{number}.tsv").open("wb") as stream:
            stream.write(("\t".join(columns) + "\n").encode())
            pyarrow.csv.write_csv(pa.table(dict(columns)), stream, options)
