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
    NormalityInput,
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
from enrichbench.workflows.normality.rates import SetRates, normality_tables, summarise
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


class NormalityOptions(Record):
    """The options of `normality` that change its results, with their limits."""

    conventions: Conventions
    subsets: int = Field(ge=1, le=1_000_000)
    subset_size: int | None = Field(ge=2, le=100)
    variable_genes: int = Field(ge=2)
    max_sets: int = Field(ge=0)
    # Royston's approximations end at 2,000 samples.
    max_samples: int = Field(ge=4, le=2000)
    draws: int = Field(ge=99, le=1_000_000)
    seed: int


class _GroupSet(NamedTuple):
    """One set in one group. `rows` are its genes there, and a random subset has `size` of them."""

    group: Group
    gene_set: str
    title: str
    rows: Ints
    size: int

    @property
    def shape(self) -> tuple[int, int]:
        """The samples and genes of one subset."""
        return self.group.values.shape[1], self.size

    @property
    def why_untestable(self) -> str:
        """The reason that no subset can be tested, or '' if they can."""
        if reason := too_few_samples(*self.shape):
            return reason
        return f"too few genes: a subset needs {self.size}" if len(self.rows) < self.size else ""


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
    figures: str = "shown",
    seed: int = 1,
    jobs: int | None = None,
    watcher: Watcher | None = None,
    offline: bool = False,
) -> pd.DataFrame:
    """Test whether the genes of each set follow a multivariate normal distribution.

    Random subsets of a set's genes are put to six tests, in each group of samples. A set's Q is
    the share of its subsets that a test rejects at 5%.

    Parameters
    ----------
    data
        A suite, by its name or its file; or a matrix of genes by samples.
    samples
        For a matrix, the sheet of its samples. Without one, all samples are one group.
    cells
        In place of `samples`, a sheet of the matrix's single cells.
    group
        The sheet's column of groups, if it is not `group` or `cluster`.
    scale
        Whether the matrix has `"log2"` values or `"counts"`. By default its values show which.
    sets
        The gene sets: a file, a name such as `"hallmark"`, or a dict of lists of genes. A suite
        has its own.
    only
        The names of the sets to test.
    max_sets
        Without `only`, how many sets to draw at random. With 0, all are tested.
    variable_genes
        Without any sets, this many of each group's most variable genes are tested as one.
    subsets
        The number of random subsets of each set.
    subset_size
        The number of genes in a subset. By default it is 10, or 5 with 30 samples or fewer.
    max_samples
        A larger group is cut to this many samples, drawn at random.
    draws
        The number of normal matrices from which each test's null distribution is simulated.
    preset
        The name or file of a preset, which may choose the tests' conventions and the sets.
    out
        The folder for the tables and the report. Without one, nothing is written.
    figures
        `"shown"` writes the report's figures as SVG, and `"all"` as PDF too, which is slower.
    seed
        The seed of all random draws.
    jobs
        The number of threads. By default there is one for each processor.
    watcher
        An object that is told of the progress.
    offline
        Whether to refuse any download.

    Returns
    -------
    pandas.DataFrame
        A row for each group, set and test, with its Q in `q`, or the `reason` that it has none.

    Examples
    --------
    >>> rates = enrichbench.normality("starter", max_sets=2, subsets=50, draws=199)
    """
    watcher = watcher or Watcher()
    chosen = load_preset(preset, discover()).normality
    asked = {
        "conventions": chosen.conventions,
        "subsets": subsets,
        "subset_size": subset_size,
        "variable_genes": variable_genes,
        "max_sets": max_sets,
        "max_samples": max_samples,
        "draws": draws,
        "seed": seed,
    }
    options = validated(asked, NormalityOptions, "options")
    workers = execution_of({"jobs": jobs}).jobs
    output = Output(out, LAYOUTS["normality"].names, "normality", figures)

    watcher.status("reading the data")
    read = _with_sets(_read_input(data, samples, cells, group, scale), sets)
    tested, notices = _sets_to_test(read, only, chosen.sets, options)
    notices = [*read.log.notices, *notices]
    if large := [each.name for each in read.groups if each.values.shape[1] > options.max_samples]:
        notices.append(
            f"{options.max_samples} samples were drawn at random from each larger group "
            f"({listing(large)}); --max-samples raises the limit"
        )
    group_sets = [
        group_set
        for each in read.groups
        for group_set in _group_sets(_limited(each, options), tested, options)
    ]
    tables = normality_tables(_test_all(group_sets, options, workers, watcher), options.draws)
    rates = tables["normality"]
    untested = rates[(rates["test"] == TESTS[0]) & rates["q"].isna()]
    notices += [
        f"no Q in {count} of {len(group_sets)} pairs of group and set: {reason}"
        for reason, count in untested["reason"].value_counts().head().items()
    ]
    manifest = Manifest(
        command="normality",
        title=read.title,
        options=options.model_dump() | {"preset": preset and str(preset), "group": group},
        inputs=describe_inputs(read.files),
        notices=notices,
    )
    with output.staging():
        write_outputs(output, manifest, tables, watcher)
    log_notices(manifest)
    return rates


def _read_input(
    data: Table, samples: Table | None, cells: Table | None, group: str | None, scale: Scale | None
) -> NormalityInput:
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
    read: NormalityInput, given: str | Path | Mapping[str, Iterable[object]] | None
) -> NormalityInput:
    """The input with the user's sets, if any, in place of a suite's."""
    if given is None:
        return read
    files = {role: path for role, path in read.files.items() if role != "sets"}
    if not isinstance(given, Mapping):
        given = files["sets"] = locate("sets", given)
    sets = read_sets(given, read.log)
    if not any(sets.over(group.genes).nnz for group in read.groups):
        raise EnrichbenchError(
            f"no gene in common: the data have ids such as {listing(read.groups[0].genes[-3:])}"
            f", and {files.get('sets', 'sets')} such as {listing(sets.genes[-3:])}"
        )
    return dataclasses.replace(read, sets=sets, files=files)


def _sets_to_test(
    read: NormalityInput,
    only: str | Iterable[str] | None,
    usual: list[str] | None,
    options: NormalityOptions,
) -> tuple[GeneSets | None, list[str]]:
    """The sets in `only`, or else the preset's `usual` ones, or else a random few; and notices."""
    if read.sets is None:
        if only is not None:
            raise EnrichbenchError("--only names sets of a collection; give one with --sets")
        return None, []
    names = [name for name in usual or [] if name in read.sets.names]
    absent = [name for name in usual or [] if name not in names]
    if only is not None:
        names, absent = names_of(only), []
    sets, notices = choose_sets(read.sets, read.groups, names, options.max_sets, options.seed)
    if absent:
        notices.insert(0, f"the collection lacks the preset's {listing(absent)}")
    return sets, notices


def _limited(group: Group, options: NormalityOptions) -> Group:
    """The group, cut to the most samples that the options allow."""
    if (samples := group.values.shape[1]) <= options.max_samples:
        return group
    rng = np.random.default_rng(derive_seed(options.seed, group.dataset, group.name))
    kept = rng.choice(samples, options.max_samples, replace=False)
    return dataclasses.replace(group, values=group.values[:, kept])


def _group_sets(
    group: Group, sets: GeneSets | None, options: NormalityOptions
) -> Iterator[_GroupSet]:
    size = options.subset_size or usual_subset_size(group.values.shape[1])
    if sets is None:
        rows = most_variable(group.values, options.variable_genes)
        yield _GroupSet(group, VARIABLE_SET, f"the {len(rows)} most variable genes", rows, size)
    else:
        members = sets.over(group.genes)
        measured = np.split(members.indices, members.indptr[1:-1])
        for name, title, rows in zip(sets.names, sets.titles, measured, strict=True):
            yield _GroupSet(group, name, title, rows, size)


def _test_all(
    group_sets: Sequence[_GroupSet], options: NormalityOptions, workers: int, watcher: Watcher
) -> list[SetRates]:
    """Test every set in every group. Threads share the nulls, and NumPy lets them run at once."""
    shapes = sorted({each.shape for each in group_sets if not each.why_untestable}, reverse=True)
    with ThreadPoolExecutor(workers) as pool:
        watcher.status("simulating the null of each shape")
        drawn = pool.map(
            lambda shape: simulate_null(shape[0], shape[1], options.draws, options.seed), shapes
        )
        nulls = dict(zip(shapes, drawn, strict=True))
        watcher.planned(len(group_sets), 0)
        all_rates = []
        for set_rates in pool.map(lambda each: _set_rates(each, nulls, options), group_sets):
            all_rates.append(set_rates)
            watcher.finished(1, "{gene_set} in {dataset}, {group}".format(**set_rates.rows[0]))
    return all_rates


def _set_rates(
    group_set: _GroupSet, nulls: Mapping[tuple[int, int], SimulatedNull], options: NormalityOptions
) -> SetRates:
    group, gene_set, title, rows, size = group_set
    if group_set.why_untestable:
        found = TestResults(
            np.full((len(TESTS), 1), np.nan), np.array([group_set.why_untestable], object)
        )
    else:
        rng = np.random.default_rng(derive_seed(options.seed, group.dataset, group.name, gene_set))
        subsets = draw_subsets(rng, len(rows), size, options.subsets)
        null = nulls[group_set.shape]
        found = assess_subsets(group.values[rows], subsets, null, options.conventions)
    names = {"dataset": group.dataset, "group": group.name, "gene_set": gene_set, "title": title}
    sizes = {"samples": group_set.shape[0], "genes": len(rows), "subset_size": size}
    return summarise(names | sizes | {"scale": group.scale}, found)
