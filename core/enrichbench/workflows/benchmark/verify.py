"""`verify`: whether a scorecard's figures are what its method gives."""

import hashlib
import random
from collections.abc import Iterator
from pathlib import Path
from typing import Unpack

import numpy as np
import pandas as pd

from enrichbench.base.documents import validated
from enrichbench.base.errors import EnrichbenchError, listing
from enrichbench.base.files import file_stem
from enrichbench.base.labels import format_label, parse_label
from enrichbench.base.offline import heeding_offline
from enrichbench.engine.progress import Watcher
from enrichbench.evaluators.counting import count
from enrichbench.evaluators.evidence import read_evidence
from enrichbench.evaluators.standings import Standings, Tally
from enrichbench.model import Floats
from enrichbench.output.folder import Output
from enrichbench.output.identity import identity_of
from enrichbench.output.repeating import Choices
from enrichbench.registry.discovery import Registry, discover
from enrichbench.registry.presets import Preset
from enrichbench.scorecards import shelf
from enrichbench.scorecards.card import Scorecard
from enrichbench.workflows.benchmark.computing import Benchmark
from enrichbench.workflows.options import ExecutionOptions, execution_of

COLUMNS = ["collection", "dataset", "protocol", "cases", "differing"]
# Processors differ in the last bits of a p-value, and a far tail magnifies that.
TOLERANCE = 1e-5


@heeding_offline
def verify(
    card: str | Path,
    *,
    datasets: int = 3,
    seed: int | None = None,
    suite: str | Path | None = None,
    watcher: Watcher | None = None,
    **execution: Unpack[ExecutionOptions],
) -> pd.DataFrame:
    """Check a scorecard's seal, and compute its cases again on a random sample of its datasets.

    This runs the method's code: the installed plugin, or the file beside the card. It returns a
    row for each dataset and protocol that was checked, and raises `EnrichbenchError` at a fault.

    Parameters
    ----------
    card
        A file that `publish` wrote.
    datasets, seed
        How many datasets to draw, and the seed of that draw; by default a new one each time.
    suite
        Where the suite is, if not where the card says.
    watcher, **execution
        As in `run`.

    Examples
    --------
    >>> board = enrichbench.run(methods="fisher", protocols="observed", out="mine")
    >>> checked = enrichbench.verify(enrichbench.publish("mine")["file"][0], datasets=1)
    """
    path, registry = Path(card), discover()
    entry = shelf.read_card(path)
    read, claimed = entry
    if read.seal != read.sealed().seal:
        raise EnrichbenchError(f"{path}: the card was changed after it was written")
    if datasets < 1:
        raise EnrichbenchError(f"datasets must be at least 1, not {datasets}")
    choices = _choices(read, path, suite)
    names = sorted(set(claimed.panel.rows["dataset"]))
    if not choices.preset.pool_gene_labels:
        names = random.Random(seed).sample(names, min(datasets, len(names)))
    method = _method(read, path, registry)
    benchmark = Benchmark(choices._replace(datasets=names), [method], registry, insist=False)
    benchmark.contestants = [x for x in benchmark.contestants if x.label == read.method.label]
    if not benchmark.contestants:
        raise EnrichbenchError(f"{path}: its method is not called {read.method.label} here")
    manifest = benchmark.manifest
    shelf.require_comparable(identity_of(manifest, benchmark.context), "the data here", [entry])
    benchmark.compute(execution_of({**execution, "recompute": True}), watcher or Watcher())

    rows: list[tuple[object, ...]] = []
    with Output(None).staging() as folder:
        benchmark.write(folder)
        (ours,), theirs = manifest.contestants, read.method
        if (ours.family, ours.null, ours.control) != (theirs.family, theirs.null, theirs.control):
            raise EnrichbenchError(f"{path}: {ours.label} declares another family or null here")
        for evidence in read_evidence(folder, manifest, benchmark.context):
            at = claimed.panel.keys.get_indexer(evidence.panel.keys)
            if (at < 0).any():
                raise EnrichbenchError(f"{path}: the card lacks results on {evidence.collection}")
            said = claimed.on(at).tallies[0][0]
            rows += _compared(count(evidence, evidence.true(), cuts=[said.cuts]), said)
    table = pd.DataFrame(rows, columns=COLUMNS)
    for row in table[table["differing"] != ""].itertuples():
        where = " in ".join(filter(None, [str(row.dataset), str(row.collection)]))
        raise EnrichbenchError(
            f"{path}: {ours.label} gives other figures here, in {(table['differing'] != '').sum()} "
            f"of {len(table)} checks; first on {where} under {row.protocol}: {row.differing}. "
            f"The card's method: {read.install}"
        )
    return table.drop(columns="differing")


def _choices(card: Scorecard, path: Path, suite: str | Path | None) -> Choices:
    options, identity = card.options, card.identity
    recorded = {
        "protocols": identity.replicates,
        "settings": options["settings"],
        "scoring": identity.scoring,
    }
    preset = validated(options["conventions"] | recorded, Preset, str(path))
    beside = path.parent / card.suite
    where = suite or (beside if beside.is_file() else card.suite)
    return Choices(str(where), options["preset"], preset, identity.seed or 0, options["min_size"])


def _method(card: Scorecard, path: Path, registry: Registry) -> str:
    """What `--methods` would be given."""
    label, origin = card.method.label, card.method.origin
    name, options = parse_label(label)
    if origin is None or not origin.file:
        if name not in registry.methods:
            raise EnrichbenchError(f"{path}: {name} is not installed; it needs: {card.install}")
        return label
    file = path.with_name(f"{file_stem(label)}.py")
    text = file.read_bytes().replace(b"\r\n", b"\n") if file.is_file() else b""
    if hashlib.sha256(text).hexdigest() != origin.sha256:
        raise EnrichbenchError(f"{file}: missing, or not the file that the card was made with")
    return format_label(str(file), options)


def _compared(fresh: Standings, said: Tally) -> Iterator[tuple[object, ...]]:
    for protocol, figures in fresh.tallies[0][0].figures.items():
        claims = said.figures.get(protocol, {})
        for at, key in enumerate(fresh.panel.keys):
            differing = [
                name
                for name in sorted(figures.keys() - {"cpu_seconds"})
                if name not in claims or not _same(figures[name][at], claims[name][at])
            ]
            yield (*key, protocol, int(figures["cases"][at]), listing(differing))


def _same(ours: Floats, theirs: Floats) -> bool:
    a, b = (np.ravel(x)[~np.isnan(np.ravel(x))] for x in (ours, theirs))
    whole = np.array_equal(a * 2, np.rint(a * 2))
    return a.shape == b.shape and np.allclose(a, b, rtol=0 if whole else TOLERANCE, atol=1e-290)
