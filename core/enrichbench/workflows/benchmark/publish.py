"""`publish`: a run's scorecards."""

import logging
import os
from importlib.util import decode_source
from pathlib import Path

import pandas as pd

from enrichbench.base.errors import EnrichbenchError, listing
from enrichbench.base.files import file_stem
from enrichbench.base.labels import method_names
from enrichbench.evaluators.counting import standings_of
from enrichbench.evaluators.evidence import read_evidence
from enrichbench.evaluators.standings import pooled
from enrichbench.output import sources
from enrichbench.output.folder import Output, require_intact
from enrichbench.output.identity import identity_of
from enrichbench.output.layouts import LAYOUTS
from enrichbench.output.ledger import read_ledger
from enrichbench.output.manifest import ContestantRecord, Manifest, read_manifest
from enrichbench.output.tables import damaged, read_context
from enrichbench.output.transaction import files_below
from enrichbench.registry.discovery import discover
from enrichbench.registry.fingerprint import files_named_in
from enrichbench.registry.packages import doubtful_requirements
from enrichbench.registry.records import Origin
from enrichbench.scorecards.card import cards_of
from enrichbench.scorecards.method_files import write_method_files
from enrichbench.scorecards.reading import parse_card

log = logging.getLogger(__name__)


def publish(
    folder: str | Path, *, out: str | Path | None = None, tuned: bool = False
) -> pd.DataFrame:
    """Write a scorecard for each method of a run. Nothing is sent anywhere.

    A method that is a Python or R file is copied beside its card, with the modules that it imports
    from its folder and the data that it declares with `files=`.

    Parameters
    ----------
    folder
        What `run` wrote.
    out
        The folder to write; by default `scorecards` within `folder`.
    tuned
        Whether the methods were developed or tuned on this suite. The leaderboard says so.

    Returns
    -------
    pandas.DataFrame
        A row for each card: its `method`, its `file`, and how to `install` the method.

    Examples
    --------
    >>> board = enrichbench.run(methods="fisher", protocols="observed", out="mine")
    >>> cards = enrichbench.publish("mine")
    """
    source = Path(folder).expanduser()
    target = Path(out or source / "scorecards").expanduser()
    manifest = read_manifest(source)
    if manifest.command != "run":
        raise EnrichbenchError(
            f"{source}: only results of run can be published, not of {manifest.command}"
        )
    require_intact(source, (sources.FOLDER,))
    context = read_context(source, LAYOUTS["run"].required)
    cases = context["cases"]
    manifest.contestants = _publishable(source, manifest, cases)
    _warn_of_local_plugins(manifest.contestants)
    context["cases"] = cases[cases["method"].isin([x.label for x in manifest.contestants])]
    identity = identity_of(manifest, context)
    for name in ("suite", "preset"):
        manifest.options[name] = _seen_from(target, manifest.options[name])
    rows = []
    with Output(target).staging(keep_others=True) as staged:
        for record in manifest.contestants:
            if record.origin and record.origin.file:
                helpers = _helpers(source, manifest, record.origin)
                record.origin = write_method_files(staged, record.label, record.origin, helpers)
        standings = pooled([standings_of(x) for x in read_evidence(source, manifest, context)])
        for card in cards_of(standings, manifest, identity, tuned):
            name = f"{file_stem(card.method.label)}.json"
            text = card.sealed().text()
            # A card that is past the limits on size is refused now, and not by its readers.
            parse_card(text, str(target / name))
            (staged / name).write_text(text, encoding="utf-8")
            rows.append((card.method.label, str(target / name), card.install))
    return pd.DataFrame(rows, columns=["method", "file", "install"])


def _publishable(source: Path, manifest: Manifest, cases: pd.DataFrame) -> list[ContestantRecord]:
    """The methods that gave p-values. Each must be one that others can get."""
    installed = discover().methods.keys()
    unobtainable = [
        record.label
        for record in manifest.contestants
        if not record.origin or method_names(record.label) - {record.method} - installed
    ]
    if unobtainable:
        raise EnrichbenchError(
            f"{source}: the run does not say how to install {listing(unobtainable)}; run again "
            "with each method in a plugin or in a file that --methods names, and each member of "
            "an ensemble in a plugin"
        )
    tested = cases.groupby("method")["tested"].sum()
    if not tested.any():
        raise EnrichbenchError(f"{source}: no method gave a p-value; cases.tsv says why")
    silent = tested.index[tested == 0]
    if len(silent):
        log.warning("No card for %s, which gave no p-value; cases.tsv says why.", listing(silent))
    return [record for record in manifest.contestants if record.label not in silent]


def _warn_of_local_plugins(records: list[ContestantRecord]) -> None:
    required = {record.origin.requirement for record in records if record.origin}
    for requirement in sorted(required & doubtful_requirements()):
        log.warning(
            f"The card tells others to install {requirement} from PyPI, but yours was installed "
            "from a folder or a file. Before you submit the card, upload that version to PyPI; or "
            "install the plugin from a public git repository, and run and publish again."
        )


def _helpers(source: Path, manifest: Manifest, origin: Origin) -> dict[str, bytes]:
    """The files that the run has kept beside its copy of a method file, by their path from it."""
    for file in sources.method_inputs(manifest):
        copy, original = sources.copy_of(file, source), Path(file.path)
        if copy.name == origin.file and copy.is_file() and _text_of(copy) == origin.source:
            break
    else:
        raise damaged(source / sources.FOLDER / origin.file)
    written = read_ledger(source).files
    names = [
        name
        for name in files_below(copy.parent)
        if name != copy.name and (copy.parent / name).relative_to(source).as_posix() in written
    ]
    read = files_named_in(original) if original.is_file() else []
    if left := [
        x.name for x in read if not (copy.parent / x.relative_to(original.parent)).exists()
    ]:
        log.warning(
            f"{origin.file} names {listing(left)}, which stays behind. If the method needs it, "
            "declare it with files= and run again."
        )
    return {name: (copy.parent / name).read_bytes() for name in names}


def _text_of(module: Path) -> str:
    return decode_source(module.read_bytes())


def _seen_from(folder: Path, name: str | None) -> str | None:
    """A name as it is, and a path from a card's folder: others need not learn where things lie."""
    if not name or not Path(name).is_absolute():
        return name
    try:
        return Path(os.path.relpath(name, folder)).as_posix()
    except ValueError:
        # Two drives of Windows have no path between them.
        return Path(name).name
