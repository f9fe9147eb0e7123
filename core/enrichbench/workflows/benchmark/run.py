"""`run`: the benchmark."""

import os
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Unpack, get_args

import pandas as pd

from enrichbench.base.errors import EnrichbenchError, unknown
from enrichbench.base.offline import heeding_offline
from enrichbench.datasets.descriptions import Split
from enrichbench.engine.progress import Watcher
from enrichbench.output.folder import Output
from enrichbench.output.identity import identity_of, unshared
from enrichbench.output.layouts import LAYOUTS
from enrichbench.output.manifest import FORMAT_VERSION
from enrichbench.output.repeating import (
    Choices,
    changed_code,
    choices_of,
    is_manifest,
    require_same_inputs,
)
from enrichbench.output.sources import method_files
from enrichbench.protocols.choosing import check_protocols
from enrichbench.registry.contestants import Choice
from enrichbench.registry.discovery import Registry, discover, methods_in_file
from enrichbench.registry.presets import Preset
from enrichbench.reports.focus import focus_on
from enrichbench.scorecards import shelf
from enrichbench.workflows.benchmark.computing import Benchmark
from enrichbench.workflows.benchmark.conventions import preset_of
from enrichbench.workflows.options import ExecutionOptions, execution_of, given, names_of
from enrichbench.workflows.outputs import log_notices, write_outputs


@heeding_offline
def run(
    suite: str | Path = "starter",
    *,
    methods: str | Iterable[Choice] | None = None,
    protocols: str | Iterable[str] | None = None,
    replicates: int | None = None,
    datasets: str | Iterable[str] | None = None,
    split: Split | None = None,
    with_published: bool = False,
    focus: str | None = None,
    display_name: str | None = None,
    moved_to: str | Path | None = None,
    preset: str | Path | None = None,
    out: str | Path | None = None,
    seed: int | None = None,
    permutations: int | None = None,
    list_rule: str | None = None,
    statistic: str | None = None,
    min_size: int | None = None,
    filter_counts: bool | None = None,
    watcher: Watcher | None = None,
    **execution: Unpack[ExecutionOptions],
) -> pd.DataFrame:
    """Benchmark methods on a suite of datasets, and return the leaderboard.

    Parameters
    ----------
    suite
        A suite's name or YAML file, or a run's `manifest.json` to repeat that run.
    methods
        Labels such as `fgsea[multilevel=false]`, files or `@method` functions; by default all
        native methods that the suite has the inputs for.
    protocols, replicates
        The kinds of case, and how many of each for a dataset.
    datasets
        The ids of the datasets to run on; by default all.
    split
        `tune` or `test`: one of two fixed halves of the suite's diseases.
    focus, display_name
        A method to set against each of its rivals, and its name in figures and LaTeX.
    moved_to
        To repeat a run whose suite has moved: where its YAML file is now.
    with_published
        Whether to report `methods` among the published results of the suite.
    preset
        A paper's methods and conventions, by name or as a YAML file. Other arguments win over it.
    out
        The folder to write. Without one, nothing is kept.
    seed, min_size
        The seed of every draw, by default 1; and the fewest genes in a tested set.
    filter_counts
        Whether genes with few counts are left out. They are, unless the preset or suite says not.
    permutations, list_rule, statistic
        Settings for every method that has them.
    watcher
        Is told of progress.
    **execution
        `jobs`, `scheduler`, `timeout`, `memory`, `runtime`, `base`, `batch_size`, `recompute`
        and `offline`. None of them changes a p-value.

    Examples
    --------
    >>> board = enrichbench.run(methods="fisher,camera", protocols="observed,gene-labels")
    """
    watcher, how, registry = watcher or Watcher(), execution_of(execution), discover()
    output = Output(out, LAYOUTS["run"].names, "run")
    if with_published and methods is None:
        raise EnrichbenchError("--with-published needs --methods, which says what to compute")
    if split not in (None, *get_args(Split)):
        raise unknown("split", str(split), get_args(Split))
    choices = _choices(suite, preset, seed, min_size, moved_to, registry)
    if choices.earlier:
        files = method_files(Path(suite).parent, choices.earlier)
        own = {each.name: each for file in files for each in methods_in_file(file)}
        registry = replace(registry, methods={**registry.methods, **own})
    asked = {"permutations": permutations, "list": list_rule, "statistic": statistic}
    final = {
        "protocols": _replicates(choices.preset, protocols, replicates, registry),
        "settings": choices.preset.settings | given(asked),
        "filter_counts": filter_counts,
    }
    choices = choices._replace(
        preset=choices.preset.model_copy(update=given(final)),
        datasets=choices.datasets if datasets is None else names_of(datasets),
        split=split or choices.split,
    )
    named = choices.preset.methods if methods is None else methods
    usual = [k for k, x in registry.methods.items() if x.is_native and "members" not in x.needs]

    watcher.status("reading the suite")
    insist = protocols is not None
    benchmark = Benchmark(choices, usual if named is None else named, registry, insist)
    manifest, entered = benchmark.manifest, benchmark.contestants
    if choices.earlier:
        require_same_inputs(choices.earlier, manifest.inputs)
    if with_published:
        _add_published(benchmark)
        real = [each.label for each in entered if not each.method.is_control]
        focus = focus or (real[0] if len(real) == 1 else None)
    shown = focus_on(focus, display_name, {each.label: each.method.name for each in entered})
    if output.path and Path(choices.suite).is_absolute():
        # Two drives of Windows have no path between them.
        with suppress(ValueError):
            manifest.options["suite_from_here"] = os.path.relpath(choices.suite, output.path)
    benchmark.compute(how, watcher)

    watcher.status("writing the p-values")
    with output.staging() as folder:
        benchmark.write(folder, keep_idle=named is not None)
        if choices.earlier:
            manifest.notices += changed_code(choices.earlier, manifest)
        board = write_outputs(output, manifest, benchmark.context, watcher, shown)
    log_notices(manifest)
    return board


def _add_published(benchmark: Benchmark) -> None:
    manifest = benchmark.manifest
    rivals, identity = shelf.published(manifest.title), identity_of(manifest, benchmark.context)
    shelf.require_comparable(identity, "this run", rivals)
    benchmark.context |= shelf.as_context(rivals)
    manifest.notices += unshared([identity, *(each.card.identity for each in rivals)])
    manifest.format_version = FORMAT_VERSION


def _choices(
    suite: str | Path,
    preset: str | Path | None,
    seed: int | None,
    min_size: int | None,
    moved_to: str | Path | None,
    registry: Registry,
) -> Choices:
    if not is_manifest(suite):
        if moved_to is not None:
            raise EnrichbenchError("--moved-to is for repeating a run from its manifest.json")
        where = str(Path(suite).absolute()) if Path(suite).is_file() else str(suite)
        chosen = preset_of(suite, preset, registry)
        return Choices(where, *chosen, 1 if seed is None else seed, min_size)
    if (preset, seed, min_size) != (None, None, None):
        raise EnrichbenchError(f"{suite}: a manifest sets the preset, seed and minimum size itself")
    return choices_of(Path(suite), moved_to)


def _replicates(
    preset: Preset,
    protocols: str | Iterable[str] | None,
    replicates: int | None,
    registry: Registry,
) -> dict[str, int | None]:
    unasked = (name for name, x in registry.protocols.items() if x.by_default or x.where_suitable)
    usual = preset.protocols or dict.fromkeys(unasked)
    names = usual if protocols is None else names_of(protocols)
    counts = {name: usual.get(name) if replicates is None else replicates for name in names}
    check_protocols(counts, registry)
    return counts
