"""`run`: the benchmark."""

import os
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Unpack, get_args

import pandas as pd

from enrichbench.base.errors import EnrichbenchError, unknown
from enrichbench.base.labels import method_names, split_commas
from enrichbench.base.offline import heeding_offline
from enrichbench.datasets.descriptions import Split
from enrichbench.datasets.suite import read_suite_file
from enrichbench.engine.progress import Watcher
from enrichbench.output.folder import Output
from enrichbench.output.layouts import LAYOUTS
from enrichbench.output.manifest import Manifest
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
from enrichbench.registry.discovery import Registry, discover
from enrichbench.registry.method_files import methods_in_file
from enrichbench.registry.presets import Preset
from enrichbench.reports.focus import focus_on
from enrichbench.scorecards.published import published_cards
from enrichbench.workflows.benchmark.computing import Benchmark
from enrichbench.workflows.benchmark.conventions import preset_of
from enrichbench.workflows.benchmark.rivals import (
    OLD_PLANTINGS,
    add_published,
    with_published_counts,
)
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
    trust: str | Path | Iterable[str | Path] | None = None,
    preset: str | Path | None = None,
    out: str | Path | None = None,
    report: bool = True,
    figures: str = "shown",
    seed: int | None = None,
    permutations: int | None = None,
    list_rule: str | None = None,
    statistic: str | None = None,
    min_size: int | None = None,
    filter_counts: bool | None = None,
    watcher: Watcher | None = None,
    **execution: Unpack[ExecutionOptions],
) -> pd.DataFrame:
    """Benchmark methods on a suite of datasets.

    Parameters
    ----------
    suite
        A suite's name or YAML file, or a run's `manifest.json` to repeat that run.
    methods
        Labels such as `fgsea[multilevel=false]`, Python or R files or `@method` functions. By
        default those of the preset or manifest, or else the usual native methods that the suite
        has inputs for.
    protocols
        The kinds of case, such as `observed` and `gene-labels`.
    replicates
        How many cases each protocol makes of a dataset; by default, enough for about 300 in all.
    datasets
        The ids of the datasets to run on; by default all.
    split
        `tune` or `test`: one of two fixed halves of the suite's diseases.
    with_published
        Whether to report `methods` among the published results of the suite.
    focus
        The label of a method to set against each of its rivals.
    display_name
        That method's name in figures and LaTeX.
    moved_to
        To repeat a run whose suite has moved: where its YAML file is now.
    trust
        Python or R files that the preset or manifest names, and that may run. No other file of
        theirs does, except a manifest's file that you have run before and that has not changed.
    preset
        A paper's methods and conventions, by name or as a YAML file. Other arguments win over it.
    out
        The folder to write. Without one, nothing is kept.
    report
        Whether to draw the report in `out`. The function `report` can draw it later.
    figures
        `"shown"` writes the report's figures as SVG, and `"all"` as PDF too, which is slower.
    seed
        The seed of every random draw; by default 1.
    permutations
        The number of permutations, for every method that draws them.
    list_rule
        Which genes are listed, for every method that takes a list: `top`, `top:N`, `q:CUT`,
        `buzzao` or `nguyen`, with `:up` or `:down` for one direction.
    statistic
        The gene statistic, for every method that takes one: `moderated`, `trend`,
        `trend-for-counts` or `welch`.
    min_size
        The fewest genes in a tested set; by default the suite's own minimum.
    filter_counts
        Whether genes with few counts are left out. They are, unless the preset or suite says not.
    watcher
        A `Watcher` that is told of progress.
    **execution
        How the work is run, none of which changes a p-value: `jobs` (worker processes; by default
        all cores), `scheduler` (the address of a Dask cluster), `timeout` (seconds for a case),
        `memory` (gigabytes for a worker), `runtime` (`docker`, `apptainer` or `local`), `base`
        (the base of images that are built), `batch_size` (cases in a call), `recompute` (use no
        stored p-values) and `offline` (download, pull and build nothing).

    Returns
    -------
    pandas.DataFrame
        The leaderboard: a row for each method, best first, with its scores and their intervals.

    Examples
    --------
    >>> board = enrichbench.run(methods="fisher,camera", protocols="observed,gene-labels")
    """
    watcher, how, registry = watcher or Watcher(), execution_of(execution), discover()
    output = Output(out, LAYOUTS["run"].names, "run", figures)
    if with_published and methods is None:
        raise EnrichbenchError("--with-published needs --methods, which says what to compute")
    if split not in (None, *get_args(Split)):
        raise unknown("split", str(split), get_args(Split))
    choices = _choices(suite, preset, seed, min_size, moved_to, registry)
    settings = {"permutations": permutations, "list": list_rule, "statistic": statistic}
    counts, published = _replicates(choices.preset, protocols, replicates, registry), []
    if with_published:
        path, spec = read_suite_file(choices.suite)
        published = published_cards(spec.name or path.stem)
        counts = with_published_counts(counts, published)
    overrides = {
        "protocols": counts,
        "settings": choices.preset.settings | given(settings),
        "filter_counts": filter_counts,
    }
    choices = choices._replace(
        preset=choices.preset.model_copy(update=given(overrides)),
        datasets=choices.datasets if datasets is None else names_of(datasets),
        split=split or choices.split,
    )
    chosen, registry = _methods(methods, choices, suite, _trusted_files(trust or ()), registry)

    watcher.status("reading the suite")
    benchmark = Benchmark(choices, chosen, registry, insist=protocols is not None)
    manifest, configs = benchmark.manifest, benchmark.contestants
    if choices.earlier:
        require_same_inputs(choices.earlier, manifest.inputs)
        manifest.notices += _replanted(choices.earlier)
    if with_published:
        published = add_published(benchmark, published)
        real = [x.label for x in configs if not (x.method.is_control or x.rewired)]
        if focus is None and len(real) == 1:
            focus = real[0]
    in_focus = focus_on(focus, display_name, {each.label: each.method.name for each in configs})
    if output.path and Path(choices.suite).is_absolute():
        # This finds the suite after both have moved. Two drives of Windows have no such path.
        with suppress(ValueError):
            manifest.options["suite_from_here"] = os.path.relpath(choices.suite, output.path)
    benchmark.compute(how, watcher)

    watcher.status("writing the p-values")
    with output.staging() as folder:
        were_named = methods is not None or choices.preset.methods is not None
        benchmark.write(folder, keep_idle=were_named)
        if choices.earlier:
            manifest.notices += changed_code(choices.earlier, manifest)
        board = write_outputs(
            output, manifest, benchmark.context, watcher, in_focus, report=report, cards=published
        )
    log_notices(manifest)
    return board


def _trusted_files(trust: str | Path | Iterable[str | Path]) -> list[Path]:
    names = [trust] if isinstance(trust, str | Path) else trust
    files = [Path(name).expanduser() for name in names]
    for file in files:
        if not file.is_file():
            raise EnrichbenchError(f"{file}: no such file; --trust takes the file of a method")
    return files


def _methods(
    asked: str | Iterable[Choice] | None,
    choices: Choices,
    suite: str | Path,
    trusted: list[Path],
    registry: Registry,
) -> tuple[list[Choice], Registry]:
    """The methods to run, and the registry in which their labels are to be looked up."""
    chosen: list[Choice]
    if asked is not None:
        chosen = [*split_commas(asked)] if isinstance(asked, str) else list(asked)
    elif choices.preset.methods is not None:
        chosen = list(choices.preset.methods)
        registry = registry.for_document(suite if choices.earlier else choices.preset_name, trusted)
    else:
        native = (each for each in registry.methods.values() if each.is_native)
        chosen = [each.name for each in native if each.by_default and "members" not in each.needs]
    if choices.earlier and _needs_method_files(chosen, choices.earlier, registry):
        files = method_files(Path(suite), choices.earlier, trusted)
        own = {each.name: each for file in files for each in methods_in_file(file)}
        registry = replace(registry, methods={**registry.methods, **own})
    return chosen, registry


def _needs_method_files(chosen: list[Choice], earlier: Manifest, registry: Registry) -> bool:
    """Whether a chosen label names a method that the earlier run took from a Python or R file."""
    records = earlier.contestants
    from_files = {each.method for each in records if each.origin and each.origin.file}
    # An ensemble's members have no records, so one that is not installed was a file's.
    from_files |= {x for each in records for x in method_names(each.label)} - set(registry.methods)
    return any(method_names(each) & from_files for each in chosen if isinstance(each, str))


def _replanted(earlier: Manifest) -> list[str]:
    """A notice if a run that is being repeated has planted cases of 0.2.0."""
    options = earlier.options
    planted = [
        x for x in earlier.protocols if x.role == "planted" and x.name in options["protocols"]
    ]
    if planted and "blind" not in options["conventions"]:
        return [f"{OLD_PLANTINGS}. This run has new ones."]
    return []


def _choices(
    suite: str | Path,
    preset: str | Path | None,
    seed: int | None,
    min_size: int | None,
    moved_to: str | Path | None,
    registry: Registry,
) -> Choices:
    """The choices of a manifest that is being repeated, or of a suite under its preset."""
    if is_manifest(suite):
        if (preset, seed, min_size) != (None, None, None):
            raise EnrichbenchError(
                f"{suite}: a manifest sets the preset, seed and minimum size itself"
            )
        return choices_of(Path(suite), moved_to)
    if moved_to is not None:
        raise EnrichbenchError("--moved-to is for repeating a run from its manifest.json")
    preset_name, conventions = preset_of(suite, preset, registry)
    return Choices(
        suite=str(Path(suite).absolute() if Path(suite).is_file() else suite),
        preset_name=preset_name,
        preset=conventions,
        seed=1 if seed is None else seed,
        min_size=min_size,
    )


def _replicates(
    preset: Preset,
    protocols: str | Iterable[str] | None,
    replicates: int | None,
    registry: Registry,
) -> dict[str, int | None]:
    """The protocols to run, each with its number of replicates, or None for its usual number."""
    unasked = (name for name, x in registry.protocols.items() if x.by_default or x.where_suitable)
    usual = preset.protocols or dict.fromkeys(unasked)
    names = usual if protocols is None else names_of(protocols)
    counts = {name: usual.get(name) if replicates is None else replicates for name in names}
    check_protocols(counts, registry)
    return counts
