"""`verify`: whether a scorecard's measures are what its method gives."""

import logging
import random
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Unpack

import numpy as np
import pandas as pd

from enrichbench.base.documents import validated
from enrichbench.base.errors import EnrichbenchError, counted, listing, unknown
from enrichbench.base.labels import format_label, method_names, parse_label
from enrichbench.base.offline import heeding_offline
from enrichbench.datasets.suite import datasets_at_hand, read_suite_file
from enrichbench.engine.progress import Watcher
from enrichbench.evaluators.counting import count
from enrichbench.evaluators.evidence import read_evidence
from enrichbench.evaluators.measures import MEASURES
from enrichbench.evaluators.scores import leads
from enrichbench.evaluators.standings import Standings, Tally
from enrichbench.model import Floats
from enrichbench.output.folder import Output
from enrichbench.output.identity import differences, identity_of
from enrichbench.output.repeating import Choices
from enrichbench.registry.discovery import Registry, discover
from enrichbench.registry.presets import Preset
from enrichbench.scorecards.card import Scorecard
from enrichbench.scorecards.comparing import other_facts, suite_facts
from enrichbench.scorecards.method_files import checked_method_file
from enrichbench.scorecards.reading import LoadedCard, read_card
from enrichbench.workflows.benchmark.computing import Benchmark
from enrichbench.workflows.benchmark.rivals import OLD_PLANTINGS, complete_suite_truth
from enrichbench.workflows.options import ExecutionOptions, execution_of, names_of

log = logging.getLogger(__name__)
COLUMNS = ["collection", "dataset", "protocol", "cases", "differing"]
# Processors differ in the last bits of a p-value, and a far tail magnifies that.
TOLERANCE = 1e-5
# What a card says of its method that decides its verdict, or the rankings that it enters.
DECLARATIONS = ("family", "null", "is_rival", "returns", "network")


@heeding_offline
def verify(
    card: str | Path,
    *,
    datasets: int | str | Iterable[str] = 3,
    seed: int | None = None,
    suite: str | Path | None = None,
    watcher: Watcher | None = None,
    **execution: Unpack[ExecutionOptions],
) -> pd.DataFrame:
    """Check a scorecard against its suite, and compute its cases again on some of its datasets.

    This runs the method's code: the installed plugin, or the file beside the card. Each case runs
    by itself, which shows up a method that answers differently in a batch. A fault raises
    `EnrichbenchError`.

    Parameters
    ----------
    card
        A file that `publish` wrote.
    datasets
        How many datasets to draw among those at hand; or the ids of the ones to check.
    seed
        The seed of that draw; by default a new one each time.
    suite
        Where the suite is, if not where the card says.
    watcher
        A `Watcher` that is told of progress.
    **execution
        How the work is run, as in `run`.

    Returns
    -------
    pandas.DataFrame
        A row for each `collection`, `dataset` and `protocol` that was checked, with its `cases`.

    Examples
    --------
    >>> board = enrichbench.run(methods="fisher", protocols="observed", out="mine")
    >>> checked = enrichbench.verify(enrichbench.publish("mine")["file"][0], datasets=1)
    """
    path, registry = Path(card).expanduser(), discover()
    loaded = read_card(path)
    claim, label = loaded.card, loaded.card.method.label
    choices = _choices(claim, path, suite)
    chosen = _chosen_datasets(loaded, choices, datasets, seed)
    method = _method(claim, path, registry)
    benchmark = Benchmark(choices._replace(datasets=chosen), [method], registry, insist=False)
    benchmark.contestants = [x for x in benchmark.contestants if x.label == label]
    if not benchmark.contestants:
        raise EnrichbenchError(f"{path}: its method is not called {label} here")
    _require_same_suite(loaded, benchmark, path)
    complete_suite_truth(benchmark, loaded.standings)
    how = execution_of({"batch_size": 1, **execution, "recompute": True})
    benchmark.compute(how, watcher or Watcher())

    with Output(None).staging() as folder:
        benchmark.write(folder)
        _require_same_method(claim, benchmark, path)
        table = pd.DataFrame(_checks(loaded, benchmark, folder, path), columns=COLUMNS)
    if len(failed := table[table["differing"] != ""]):
        first = failed.iloc[0]
        where = " in ".join(filter(None, [first["dataset"], first["collection"]]))
        raise EnrichbenchError(
            f"{path}: {label} gives other figures here, in {len(failed)} of {len(table)} checks; "
            f"first on {where} under {first['protocol']}: {first['differing']}. "
            f"The card's method: {claim.install}"
        )
    return table.drop(columns="differing")


def _choices(card: Scorecard, path: Path, suite: str | Path | None) -> Choices:
    """The choices that repeat the card's run, on the protocols whose cases can still be made."""
    identity, protocols = card.identity, dict(card.identity.replicates)
    if identity.has_old_cases:
        redrawn = [x.name for x in card.protocols if x.role == "planted" and x.name in protocols]
        protocols = {name: n for name, n in protocols.items() if name not in redrawn}
        if redrawn:
            log.warning(
                f"{path} is from enrichbench 0.2.0, and its figures under {listing(redrawn)} are "
                f"not checked. {OLD_PLANTINGS}."
            )
        if not protocols:
            raise EnrichbenchError(f"{path}: nothing is left to check; run the method again")
    try:
        recorded = card.options["conventions"] | {
            "protocols": protocols,
            "settings": card.options["settings"],
            "scoring": identity.scoring,
            "blind": bool(identity.blind),
        }
        preset_name, min_size = card.options["preset"], card.options["min_size"]
        if not isinstance(preset_name, str | None) or not isinstance(min_size, int | None):
            raise TypeError
    except (KeyError, TypeError):
        raise EnrichbenchError(f"{path}: not a scorecard, or a damaged one") from None
    beside = path.parent / card.suite
    return Choices(
        suite=str(suite or (beside if beside.is_file() else card.suite)),
        preset_name=preset_name,
        preset=validated(recorded, Preset, str(path)),
        seed=identity.seed or 0,
        min_size=min_size,
    )


def _chosen_datasets(
    loaded: LoadedCard, choices: Choices, asked: int | str | Iterable[str], seed: int | None
) -> list[str]:
    """The card's datasets that are to be computed again."""
    names = sorted(set(loaded.standings.panel.rows["dataset"]))
    present = datasets_at_hand(*read_suite_file(choices.suite))
    ready = [name for name in names if name in present]
    if absent := [name for name in names if name not in present]:
        log.warning(
            f"Of the card's {counted(len(names), 'dataset')}, this copy of the suite lacks "
            f"{len(absent)}, which cannot be checked: {listing(absent)}."
        )
    if not ready:
        raise EnrichbenchError(f"{choices.suite} has none of the card's datasets")
    if isinstance(asked, int):
        if asked < 1:
            raise EnrichbenchError(f"datasets must be at least 1, not {asked}")
        chosen = random.Random(seed).sample(ready, min(asked, len(ready)))
    else:
        chosen = names_of(asked)
        if strangers := [name for name in chosen if name not in ready]:
            raise unknown("dataset", strangers[0], ready)
    # Gene labels that are drawn from a pool depend on every dataset.
    return ready if choices.preset.pool_gene_labels else chosen


def _method(card: Scorecard, path: Path, registry: Registry) -> str:
    """The card's method as `run` would name it. No file may run but the one that it carries."""
    label, origin = card.method.label, card.method.origin
    name, options = parse_label(label)
    if files := sorted(x for x in method_names(label) if x.endswith((".py", ".R", ".r"))):
        raise EnrichbenchError(f"{path}: its label names {listing(files)}, which is not run")
    if origin is None or not origin.file:
        if name not in registry.methods:
            raise EnrichbenchError(f"{path}: {name} is not installed; it needs: {card.install}")
        return label
    return format_label(str(checked_method_file(path.parent, label, origin)), options)


def _require_same_suite(loaded: LoadedCard, benchmark: Benchmark, path: Path) -> None:
    """Refuse a card whose account of the suite is not the suite's own, in any of its datasets."""
    card, claimed, _ = loaded
    here = identity_of(benchmark.manifest, benchmark.context)
    faults = list(differences(here, card.identity, not card.identity.has_old_cases))
    records = {each.name: each for each in benchmark.manifest.protocols}
    for each in card.protocols:
        own = records.get(each.name, each)
        if (own.role, own.hypothesis) != (each.role, each.hypothesis):
            faults.append(f"the protocol {each.name} is of another kind")
    described = benchmark.all_descriptions.set_index(["collection", "dataset"])
    if fault := other_facts(described[["disease", "study"]], suite_facts(claimed)):
        faults.append(f"{fault} is another")
    if faults:
        raise EnrichbenchError(f"{path}: the card does not fit the suite here: {'; '.join(faults)}")


def _require_same_method(card: Scorecard, benchmark: Benchmark, path: Path) -> None:
    (here,), claimed = benchmark.manifest.contestants, card.method
    other = [name for name in DECLARATIONS if getattr(here, name) != getattr(claimed, name)]
    if card.format_version > 1:
        other += [x for x in ("needs", "settings") if getattr(here, x) != getattr(claimed, x)]
    if other:
        raise EnrichbenchError(f"{path}: {here.label} declares another {listing(other)} here")


def _checks(
    loaded: LoadedCard, benchmark: Benchmark, folder: Path, path: Path
) -> Iterator[tuple[object, ...]]:
    """A row for each dataset and protocol that was computed, with the measures that differ."""
    card, claimed, _ = loaded
    for evidence in read_evidence(folder, benchmark.manifest, benchmark.context):
        rows = claimed.panel.keys.get_indexer(evidence.panel.keys)
        if (rows < 0).any():
            raise EnrichbenchError(f"{path}: the card lacks results on {evidence.collection}")
        of_card = claimed.on(rows, benchmark.manifest.options["protocols"])
        fresh = count(evidence, evidence.true(), cuts=[of_card.tallies[0][0].cuts])
        if fault := other_facts(suite_facts(fresh), suite_facts(of_card)):
            raise EnrichbenchError(f"{path}: the card and the suite disagree about {fault}")
        yield from _compared(fresh, of_card.tallies[0][0], card.format_version)


def _compared(fresh: Standings, claimed: Tally, version: int) -> Iterator[tuple[object, ...]]:
    tally = fresh.tallies[0][0]
    other_sets = version > 1 and not np.array_equal(tally.true_sets, claimed.true_sets)
    for protocol in dict.fromkeys([*tally.measures, *claimed.measures]):
        ours, theirs = dict(tally.measures.get(protocol, {})), claimed.measures.get(protocol, {})
        if "leads" in theirs:
            ours["leads"] = leads(ours, tally.true_sets)
        names = [x for x in theirs or ours if x == "leads" or MEASURES[x].verified]
        for row, key in enumerate(fresh.panel.keys):
            differing = ["true_sets"] if other_sets else []
            for name in names:
                if name in ours and name in theirs:
                    if not _same(ours[name][row], theirs[name][row]):
                        differing.append(name)
                # A measure that is 0 throughout is left out, as is a protocol with no case.
                elif np.any((ours | theirs)[name][row] > 0):
                    differing.append(name)
            cases = int(ours["cases"][row]) if ours else 0
            yield (*key, protocol, cases, listing(differing))


def _same(ours: Floats, theirs: Floats) -> bool:
    """Counts and ranks must be equal, and other numbers close. A list's padding is ignored."""
    a, b = (np.ravel(x)[~np.isnan(np.ravel(x))] for x in (ours, theirs))
    exact = np.array_equal(a * 2, np.rint(a * 2))
    return a.shape == b.shape and np.allclose(a, b, rtol=0 if exact else TOLERANCE, atol=1e-290)
