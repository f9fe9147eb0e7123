"""`publish`: a run's scorecards."""

import logging
import os
from pathlib import Path

import pandas as pd

from enrichbench.base.errors import EnrichbenchError, listing
from enrichbench.base.files import file_stem
from enrichbench.evaluators.counting import standings_of
from enrichbench.evaluators.evidence import read_evidence
from enrichbench.evaluators.standings import pooled
from enrichbench.output.folder import Output
from enrichbench.output.identity import identity_of
from enrichbench.output.layouts import LAYOUTS
from enrichbench.output.manifest import read_manifest
from enrichbench.output.tables import read_context
from enrichbench.scorecards.card import cards_of

log = logging.getLogger(__name__)


def publish(folder: str | Path, *, out: str | Path | None = None) -> pd.DataFrame:
    """Write a scorecard for each method of a run; return their `method`, `file` and `install`.

    Nothing is sent anywhere. A method that is a lone file is copied beside its card.

    Parameters
    ----------
    folder
        What `run` wrote.
    out
        The folder to write; by default `scorecards` within `folder`.

    Examples
    --------
    >>> board = enrichbench.run(methods="fisher", protocols="observed", out="mine")
    >>> cards = enrichbench.publish("mine")
    """
    source = Path(folder)
    target, manifest = Path(out or source / "scorecards"), read_manifest(source)
    if manifest.command != "run":
        raise EnrichbenchError(
            f"{source}: only results of run can be published, not of {manifest.command}"
        )
    if unknown := [each.label for each in manifest.contestants if not each.origin]:
        raise EnrichbenchError(
            f"{source}: the run does not say how to install {listing(unknown)}; run again with "
            "each method in a plugin, or in a file that --methods names"
        )
    context = read_context(source, LAYOUTS["run"].required)
    tested = context["cases"].groupby("method")["tested"].sum()
    if not tested.any():
        raise EnrichbenchError(f"{source}: no method gave a p-value; cases.tsv says why")
    if len(silent := tested.index[tested == 0]):
        log.warning("No card for %s, which gave no p-value; cases.tsv says why.", listing(silent))
    manifest.contestants = [each for each in manifest.contestants if each.label not in silent]
    context["cases"] = context["cases"][~context["cases"]["method"].isin(silent)]
    standings = pooled([standings_of(x) for x in read_evidence(source, manifest, context)])
    identity = identity_of(manifest, context)
    # A card is meant for others, who should not learn where things lie on this machine.
    for name in ("suite", "preset"):
        if (path := manifest.options[name]) and Path(path).is_absolute():
            manifest.options[name] = Path(os.path.relpath(path, target)).as_posix()
    rows = []
    with Output(target).staging(keep_others=True) as staged:
        cards = cards_of(standings, manifest, identity)
        for record, card in zip(manifest.contestants, cards, strict=True):
            name, origin = file_stem(record.label), record.origin
            (staged / f"{name}.json").write_text(card.sealed().text(), encoding="utf-8")
            if origin and origin.file:
                (staged / f"{name}.py").write_text(origin.source, encoding="utf-8")
            rows.append((record.label, str(target / f"{name}.json"), card.install))
    return pd.DataFrame(rows, columns=["method", "file", "install"])
