"""Runs a Python adapter over every case of a job folder. It needs only numpy and pandas.

    python3 dispatch.py ADAPTER JOB OUT

The adapter sets `packages`, those whose versions are recorded, and defines `test(case)`, which
gets a `Case`. It returns p-values by gene set (a dict or a Series), or a frame with the columns
`gene_set` and `p_value`, and optionally `statistic` and `reason`. A set that is left out, or whose
p-value is NaN with a reason, is untested. The host refuses a bare NaN, which is usually a mistake.
A method that returns a score gives scores in place of p-values, or the column `statistic`.
"""

from __future__ import annotations

import csv
import importlib.metadata
import os
import platform
import random
import re
import runpy
import sys
import traceback
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from pathlib import Path
from typing import Any, NoReturn

import numpy as np
import pandas as pd

PARSERS: dict[str, Callable[[str], Any]] = {
    "logical": lambda text: text == "true",
    "integer": int,
    "number": float,
    "text": str,
}


class Skipped(Exception):
    """The adapter declined a case."""


def cpu_seconds() -> float:
    """The CPU time of this process and of its children that have ended."""
    return sum(os.times()[:4])


class Job:
    """A job folder, with what all its cases share."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.prepared: dict[str, Any] = {}
        self.preparing_seconds = 0.0
        self._recent: dict[str, tuple[str, pd.DataFrame]] = {}
        facts = dict(self.text("job").to_numpy())
        if facts["contract"] != "1":
            sys.exit(f"this dispatcher reads contract 1, not {facts['contract']}")
        self.needs = facts["needs"].split(",")
        rows = self.text("settings")[["name", "type", "value"]].to_numpy()
        self.settings = {name: PARSERS[kind](value) for name, kind, value in rows}
        self.main_column = "statistic" if facts.get("returns") == "score" else "p_value"
        self.members = self.text("sets").groupby("gene_set", sort=False)
        self.sets = {str(name): genes.tolist() for name, genes in self.members["gene"]}
        if "symbols" in self.needs:
            self.symbols = self.text("symbols").set_index("gene")["symbol"]
        self.matrices = self.text("matrices").set_index("matrix")
        self.network = self.text("network") if "network" in self.needs else None
        self.topology: dict[str, pd.DataFrame] = {}
        if "topology" in self.needs:
            self.topology = {name: self.text(name) for name in ("pathways", "entries", "relations")}

    def text(self, name: str) -> pd.DataFrame:
        """A file of the job, with every cell as text."""
        path = self.folder / f"{name}.tsv"
        return pd.read_csv(path, sep="\t", dtype=str, quoting=csv.QUOTE_NONE, na_filter=False)

    def numbers(self, kind: str, number: str) -> pd.DataFrame:
        """A numbered file of the job, such as `genes-3.tsv`."""
        # Neighbouring cases mostly share their files, so the last one of each kind is kept.
        if kind not in self._recent or self._recent[kind][0] != number:
            path = self.folder / f"{kind}-{number}.tsv"
            table = pd.read_csv(path, sep="\t", dtype=float, float_precision="round_trip")
            self._recent[kind] = number, table
        # An adapter that edits its input must not change the next case's.
        return self._recent[kind][1].copy()


class Case:
    """What a test gets: `seed`, `settings`, `ids`, `sets`, `whole_sets`, and these for its needs.

    de            `de`, the listed genes
    genes         `genes`, a frame of `effect`, `t` and `p` by gene
    design        `group` (true for the case group) and `block`, by sample; `model`, the model
                  matrix, whose last column is tested
    expression    `expression`, genes by samples; `voom`; for counts, `counts` and `library_size`
    counts        `counts` and `library_size`
    weights       `weights`, for each set a Series of its measured genes' signed weights
    symbols       `symbols`, a Series by gene
    permutations  `permutations`, labellings by samples
    network       `network`, a frame of `a` and `b`
    topology      `topology`, the frames `pathways`, `entries` and `relations`
    """

    def __init__(self, job: Job, row: Mapping[Any, str]) -> None:
        self._job = job
        self.seed = int(row["seed"])
        self.settings, self.whole_sets = dict(job.settings), job.sets
        self.network, self.topology = job.network, job.topology
        self.ids = pd.Index(job.text(f"ids-{row['gene_map']}")["gene"])
        matrix, labelling = row["matrix"], row["labelling"]
        samples = job.numbers("samples", matrix)
        if "de" in job.needs:
            self.de = self.ids[job.numbers("de", labelling)["row"].to_numpy(int) - 1].tolist()
        if "genes" in job.needs:
            self.genes = job.numbers("genes", labelling).set_axis(self.ids)
        if "design" in job.needs:
            self.model = job.numbers("model", labelling)
            if (job.folder / f"labels-{labelling}.tsv").exists():
                self.group = job.numbers("labels", labelling)["case"].to_numpy(bool)
            self.block = samples["block"].to_numpy(int)
        if "expression" in job.needs:
            self.expression = job.numbers("expression", matrix).set_axis(self.ids)
            self.voom = job.matrices.at[matrix, "voom"] == "1"
        if "library_size" in samples:
            self.counts = job.numbers("counts", matrix).set_axis(self.ids)
            self.library_size = samples["library_size"].to_numpy()
        if "symbols" in job.needs:
            self.symbols = job.symbols
        if "weights" in job.needs:
            self.weights = {
                name: rows.set_index("gene")["weight"].astype(float)[self.sets[str(name)]]
                for name, rows in job.members
                if name in self.sets
            }
        if "permutations" in job.needs:
            # Labellings are numbers where the contrast is not between two groups.
            kind = float if "design" in job.needs and not hasattr(self, "group") else bool
            self.permutations = job.numbers("permutations", matrix).to_numpy(kind)

    @cached_property
    def sets(self) -> dict[str, list[str]]:
        """The measured genes of each set that has any."""
        measured = set(self.ids)
        kept = {
            name: [g for g in genes if g in measured] for name, genes in self.whole_sets.items()
        }
        return {name: genes for name, genes in kept.items() if genes}

    def skip(self, message: str) -> NoReturn:
        """Decline the case; the message should name the remedy."""
        raise Skipped(message)

    def once(self, name: str, compute: Callable[[], Any]) -> Any:
        """Call `compute` once for the whole job, and outside the time of any case."""
        job = self._job
        if name not in job.prepared:
            before, start = job.preparing_seconds, cpu_seconds()
            job.prepared[name] = compute()
            job.preparing_seconds = before + cpu_seconds() - start
        return job.prepared[name]


def result_rows(answer: Any, main: str) -> list[tuple[object, ...]]:
    """What `test` returned, as rows of the contract's table. Bare numbers go into `main`."""
    if isinstance(answer, (Mapping, pd.Series)):
        answer = pd.DataFrame(list(answer.items()), columns=["gene_set", main])
    if not isinstance(answer, pd.DataFrame) or not {"gene_set", main} <= set(answer.columns):
        raise TypeError(f"test() must return numbers by set, or the columns gene_set and {main}")
    table = answer.reindex(columns=["gene_set", "p_value", "statistic", "reason"])
    table = table.astype({"p_value": float, "statistic": float})
    return [
        (name, float(p), float(statistic), reason if isinstance(reason, str) else "")
        for name, p, statistic, reason in table.values
    ]


def write_whole(path: Path, header: str, rows: Iterable[Iterable[object]]) -> None:
    """Write a table under another name first, so that the host never reads half of it."""
    cells = ([re.sub(r"[\t\r\n]+", " ", str(cell)) for cell in row] for row in rows)
    partial = path.with_name("partial")
    partial.write_bytes("".join("\t".join(row) + "\n" for row in [header.split(), *cells]).encode())
    partial.replace(path)


def run_case(job: Job, row: Mapping[Any, str], test: Callable[[Case], Any], out: Path) -> float:
    """Test one case and write its p-values; return the CPU seconds that the test took."""
    case = Case(job, row)
    random.seed(case.seed)
    np.random.seed(case.seed)  # noqa: NPY002 (packages draw from the global state)
    start = cpu_seconds() - job.preparing_seconds
    answer = test(case)
    seconds = max(0.0, cpu_seconds() - job.preparing_seconds - start)
    header = "gene_set p_value statistic reason"
    write_whole(out / f"pvalues-{row['case']}.tsv", header, result_rows(answer, job.main_column))
    return seconds


def main(adapter_file: Path, folder: Path, out: Path) -> None:
    """Load the adapter and run every case. One that fails does not stop the others."""
    job = Job(folder)
    # Helper files come last, so that an adapter named after its package does not hide it.
    sys.path.append(str(adapter_file.parent))
    adapter = runpy.run_path(str(adapter_file))
    if not callable(adapter.get("test")):
        sys.exit(f"{adapter_file.name} must define test(case)")
    packages = ["numpy", "pandas", *adapter.get("packages", [])]
    versions = {name: importlib.metadata.version(name) for name in packages}
    versions["Python"] = platform.python_version()
    write_whole(out / "versions.tsv", "package version", versions.items())
    for row in job.text("cases").to_dict("records"):
        report: tuple[object, ...]
        try:
            report = "ok", run_case(job, row, adapter["test"], out), ""
        except Skipped as why:
            report = "skipped", "", why
        except Exception as error:
            print(f"case {row['case']}: {traceback.format_exc()}", file=sys.stderr)
            report = "failed", "", f"{type(error).__name__}: {error}"
        sys.stdout.flush()
        write_whole(out / f"status-{row['case']}.tsv", "status cpu_seconds message", [report])


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:4]))
