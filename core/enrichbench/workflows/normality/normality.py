"""`normality`: how often the genes of a set fail tests of multivariate normality."""

import dataclasses
from collections.abc import Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd
from pydantic import Field

from enrichbench.base.digests import derive_seed
from enrichbench.base.documents import Record, validated
from enrichbench.base.errors import EnrichbenchError, listing
from enrichbench.base.offline import heeding_offline
from enrichbench.datasets.named import locate
from enrichbench.engine.progress import Watcher
from enrichbench.io.sets import read_sets
from enrichbench.model import GeneSets, Ints, Scale
from enrichbench.output.folder import Output
from enrichbench.output.layouts import LAYOUTS
from enrichbench.output.manifest import Manifest, describe_inputs
from enrichbench.registry.discovery import discover
from enrichbench.registry.presets import load_preset
from enrichbench.workflows.normality.groups import (
    Group,
    Material,
    Table,
    choose_sets,
    from_matrix,
    from_suite,
    is_suite,
)
from enrichbench.workflows.normality.pvalues import (
    TESTS,
    Conventions,
    SimulatedNull,
    TestResults,
    simulate_null,
)
from enrichbench.workflows.normality.rates import Finding, normality_tables, summarise
from enrichbench.workflows.normality.statistics import too_few_samples
from enrichbench.workflows.normality.subsets import (
    assess_subsets,
    draw_subsets,
    most_variable,
    usual_subset_size,
)
from enrichbench.workflows.options import execution_of, names_of
from enrichbench.workflows.outputs import log_notices, write_outputs

VARIABLE_SET = "most-variable"


class Survey(Record):
    conventions: Conventions
    subsets: int = Field(ge=1, le=1_000_000)
    subset_size: int | None = Field(ge=2, le=100)
    variable_genes: int = Field(ge=2)
    max_sets: int = Field(ge=0)
    # Royston's approximations end at 2,000 samples.
    max_samples: int = Field(ge=4, le=2000)
    draws: int = Field(ge=99, le=1_000_000)
    seed: int


class _Subject(NamedTuple):
    """A set's rows in a group, and the number of them in a subset."""

    group: Group
    gene_set: str
    title: str
    rows: Ints
    size: int

    @property
    def shape(self) -> tuple[int, int]:
        return self.group.values.shape[1], self.size

    @property
    def obstacle(self) -> str:
        few = f"too few genes: a subset needs {self.size}" if len(self.rows) < self.size else ""
        return too_few_samples(*self.shape) or few


@heeding_offline
def normality(
    data: Table = "starter",
    *,
    samples: Table | None = None,
    cells: Table | None = None,
    group: str | None = None,
    scale: Scale | None = None,
    sets: str | Path | Mapping[str, Iterable[object]] | None = None,
    only: str | Iterable[str] | None = None,
    max_sets: int = 20,
    variable_genes: int = 100,
    subsets: int = 1000,
    subset_size: int | None = None,
    max_samples: int = 200,
    draws: int = 9999,
    preset: str | Path | None = None,
    out: str | Path | None = None,
    seed: int = 1,
    jobs: int | None = None,
    watcher: Watcher | None = None,
    offline: bool = False,
) -> pd.DataFrame:
    """Test sets for multivariate normality; return the share Q of subsets that a test rejects.

    Parameters
    ----------
    data, scale
        A suite; or a genes-by-samples matrix, and whether it holds `log2` values or `counts`.
    samples, cells, group
        A sheet of the matrix's samples or single cells, and its column of groups.
    sets, only, max_sets
        The gene sets, the names of those to test, and else how many to draw (0 for all).
    variable_genes
        Without sets, each group's this many most variable genes are tested.
    subsets, subset_size, max_samples, draws
        The number of random subsets of a set, and of genes in each; the most samples taken from
        a group; and the number of matrices in a simulated null.
    preset, out, seed, jobs, watcher
        As in `run`.
    offline
        Whether to refuse any download.

    Examples
    --------
    >>> rates = enrichbench.normality("starter", max_sets=2, subsets=50, draws=199)
    """
    arguments, watcher = dict(locals()), watcher or Watcher()
    chosen = load_preset(preset, discover()).normality
    asked = {key: arguments[key] for key in Survey.model_fields if key in arguments}
    survey = validated(asked | {"conventions": chosen.conventions}, Survey, "options")
    workers, output = (
        execution_of({"jobs": jobs}).jobs,
        Output(out, LAYOUTS["normality"].names, "normality"),
    )

    watcher.status("reading the data")
    material = _with_sets(_material(data, samples, cells, group, scale), sets)
    tested, notices = _sets_to_test(material, only, chosen.sets, survey)
    notices = [*material.log.notices, *notices]
    if large := [g.name for g in material.groups if g.values.shape[1] > survey.max_samples]:
        notices.append(
            f"{survey.max_samples} samples were drawn at random from each larger group "
            f"({listing(large)}); --max-samples raises the limit"
        )
    subjects = [s for g in material.groups for s in _subjects(_limited(g, survey), tested, survey)]
    tables = normality_tables(_examine(subjects, survey, workers, watcher), survey.draws)
    rates = tables["normality"]
    untested = rates[(rates["test"] == TESTS[0]) & rates["q"].isna()]
    notices += [
        f"no Q in {count} of {len(subjects)} pairs of group and set: {reason}"
        for reason, count in untested["reason"].value_counts().head().items()
    ]
    manifest = Manifest(
        command="normality",
        title=material.title,
        options=survey.model_dump() | {"preset": preset and str(preset), "group": group},
        inputs=describe_inputs(material.files),
        notices=notices,
    )
    with output.staging():
        write_outputs(output, manifest, tables, watcher)
    log_notices(manifest)
    return rates


def _material(
    data: Table, samples: Table | None, cells: Table | None, group: str | None, scale: Scale | None
) -> Material:
    if samples is not None and cells is not None:
        raise EnrichbenchError("give --samples or --cells, not both")
    sheet = samples if cells is None else cells
    if isinstance(data, pd.DataFrame) or not is_suite(data):
        return from_matrix(data, sheet, group, scale, cells is not None)
    if sheet is not None or group or scale:
        raise EnrichbenchError(
            f"{data} is not a matrix file, and a suite takes no --samples, --cells, --group or "
            "--scale"
        )
    return from_suite(data)


def _with_sets(
    material: Material, given: str | Path | Mapping[str, Iterable[object]] | None
) -> Material:
    if given is None:
        return material
    files = {role: path for role, path in material.files.items() if role != "sets"}
    if not isinstance(given, Mapping):
        given = files["sets"] = locate("sets", given)
    sets = read_sets(given, material.log)
    if not any(sets.over(group.genes).nnz for group in material.groups):
        raise EnrichbenchError(
            f"no gene in common: the data have ids such as {listing(material.groups[0].genes[-3:])}"
            f", and {files.get('sets', 'sets')} such as {listing(sets.genes[-3:])}"
        )
    return dataclasses.replace(material, sets=sets, files=files)


def _sets_to_test(
    material: Material, only: str | Iterable[str] | None, usual: list[str] | None, survey: Survey
) -> tuple[GeneSets | None, list[str]]:
    if material.sets is None:
        if only is not None:
            raise EnrichbenchError("--only names sets of a collection; give one with --sets")
        return None, []
    names = [name for name in usual or [] if name in material.sets.names]
    absent = [name for name in usual or [] if name not in names]
    if only is not None:
        names, absent = names_of(only), []
    sets, notices = choose_sets(material.sets, material.groups, names, survey.max_sets, survey.seed)
    if absent:
        notices.insert(0, f"the collection lacks the preset's {listing(absent)}")
    return sets, notices


def _limited(group: Group, survey: Survey) -> Group:
    if (samples := group.values.shape[1]) <= survey.max_samples:
        return group
    rng = np.random.default_rng(derive_seed(survey.seed, group.dataset, group.name))
    kept = rng.choice(samples, survey.max_samples, replace=False)
    return dataclasses.replace(group, values=group.values[:, kept])


def _subjects(group: Group, sets: GeneSets | None, survey: Survey) -> Iterator[_Subject]:
    size = survey.subset_size or usual_subset_size(group.values.shape[1])
    if sets is None:
        rows = most_variable(group.values, survey.variable_genes)
        yield _Subject(group, VARIABLE_SET, f"the {len(rows)} most variable genes", rows, size)
    else:
        members = sets.over(group.genes)
        measured = np.split(members.indices, members.indptr[1:-1])
        for name, title, rows in zip(sets.names, sets.titles, measured, strict=True):
            yield _Subject(group, name, title, rows, size)


def _examine(
    subjects: Sequence[_Subject], survey: Survey, workers: int, watcher: Watcher
) -> list[Finding]:
    """Test every subject on threads, which share the nulls while NumPy works outside the GIL."""
    shapes = sorted({each.shape for each in subjects if not each.obstacle}, reverse=True)
    with ThreadPoolExecutor(workers) as pool:
        watcher.status("simulating the null of each shape")
        drawn = pool.map(lambda s: simulate_null(s[0], s[1], survey.draws, survey.seed), shapes)
        nulls = dict(zip(shapes, drawn, strict=True))
        watcher.planned(len(subjects), 0)
        findings = []
        for finding in pool.map(lambda each: _finding(each, nulls, survey), subjects):
            findings.append(finding)
            watcher.finished(1, "{gene_set} in {dataset}, {group}".format(**finding.rows[0]))
    return findings


def _finding(
    subject: _Subject, nulls: Mapping[tuple[int, int], SimulatedNull], survey: Survey
) -> Finding:
    group, gene_set, title, rows, size = subject
    if subject.obstacle:
        found = TestResults(np.full((len(TESTS), 1), np.nan), np.array([subject.obstacle], object))
    else:
        rng = np.random.default_rng(derive_seed(survey.seed, group.dataset, group.name, gene_set))
        subsets = draw_subsets(rng, len(rows), size, survey.subsets)
        null = nulls[subject.shape]
        found = assess_subsets(group.values[rows], subsets, null, survey.conventions)
    names = {"dataset": group.dataset, "group": group.name, "gene_set": gene_set, "title": title}
    sizes = {"samples": subject.shape[0], "genes": len(rows), "subset_size": size}
    return summarise(names | sizes | {"scale": group.scale}, found)
