"""The one way in which a command's results become a folder."""

import logging
import shutil
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import pandas as pd

from enrichbench.engine.eviction import keep_within_limit
from enrichbench.engine.progress import Watcher
from enrichbench.output.folder import Output
from enrichbench.output.layouts import LAYOUTS
from enrichbench.output.manifest import Manifest
from enrichbench.output.tables import write_context, write_tsv
from enrichbench.registry.discovery import discover
from enrichbench.reports.focus import Focus

if TYPE_CHECKING:
    from enrichbench.scorecards.reading import LoadedCard

log = logging.getLogger(__name__)


def write_outputs(
    output: Output,
    manifest: Manifest,
    context: Mapping[str, pd.DataFrame],
    watcher: Watcher | None = None,
    focus: Focus | None = None,
    earlier: Path | None = None,
    collection: str | None = None,
    report: bool = True,
    cards: Sequence["LoadedCard"] = (),
) -> pd.DataFrame:
    """Complete a folder that is being staged and holds any p-values; return the main table.

    Parameters
    ----------
    output
        The folder. If it has no path, the main table is computed and no file is made.
    manifest, context
        What was run, and the tables that its scores and report are made from.
    watcher
        Is told of progress.
    focus, collection
        The method that the report sets against its rivals, and the collection of its details.
    earlier
        A folder that has the p-values, context and manifest already. Only what derives from
        those is then written.
    report
        Whether to write report.html and figures/.
    cards
        The published cards in `context`, if the caller has read them already.
    """
    folder, layout, watcher = output.staged, LAYOUTS[manifest.command], watcher or Watcher()
    source = earlier or folder
    tables, listed = dict(context), set(layout.listed)
    if not earlier:
        output.spare(Path(each.path) for each in manifest.inputs.values())
    if layout.scored:
        watcher.status("scoring")
        scores = _scores(source, manifest, context, cards)
        tables = scores | tables
        listed |= scores.keys() - {layout.main}
    if output.path is not None:
        if not earlier:
            _write_record(folder, manifest, context)
        if layout.scored or not earlier:
            _write_tables(folder, tables, listed, layout.main)
        if report:
            watcher.status("drawing the report")
            _write_report(output, manifest, tables, focus, source / "logs", collection)
    keep_within_limit(added_little=layout.quick)
    return tables[layout.main]


def _write_record(folder: Path, manifest: Manifest, context: Mapping[str, pd.DataFrame]) -> None:
    """What `report` needs to make everything else again."""
    manifest.write(folder)
    for name, table in context.items():
        write_context(folder, name, table)
    if "cases" in context:
        write_tsv(context["cases"], folder / "cases.tsv")


def _write_tables(
    folder: Path, tables: Mapping[str, pd.DataFrame], listed: set[str], main: str
) -> None:
    """The `listed` tables go into tables/, and the `main` one to the top of the folder."""
    for name in listed & tables.keys():
        write_tsv(tables[name], folder / "tables" / f"{name}.tsv")
    if main in listed:
        shutil.copyfile(folder / "tables" / f"{main}.tsv", folder / f"{main}.tsv")
    else:
        write_tsv(tables[main], folder / f"{main}.tsv")


def _write_report(
    output: Output,
    manifest: Manifest,
    tables: Mapping[str, pd.DataFrame],
    focus: Focus | None,
    logs: Path,
    collection: str | None,
) -> None:
    # Imported here, so that a command without a report does not wait for the templates.
    from enrichbench.reports.pages import write_report
    from enrichbench.reports.privacy import hide_folders

    folder = output.staged
    write_report(folder, manifest, tables, focus, logs, collection, output.with_pdfs)
    texts = [*folder.glob("report.html"), *folder.glob("figures/*.txt")]
    known = [str(folder.absolute()), *(each.path for each in manifest.inputs.values())]
    known += [each["folder"] for each in manifest.options.get("merged", [])]
    known += [manifest.options.get(name) or "" for name in ("suite", "preset")]
    hide_folders(texts, known)


def _scores(
    folder: Path,
    manifest: Manifest,
    context: Mapping[str, pd.DataFrame],
    cards: Sequence["LoadedCard"],
) -> dict[str, pd.DataFrame]:
    """Every table of a benchmark. `manifest` gains the protocols and the published rivals."""
    from enrichbench.evaluators.evidence import read_evidence
    from enrichbench.evaluators.scoring import score
    from enrichbench.scorecards.published import in_context

    registry = discover()
    # The records in a manifest win, as a plugin may have changed or gone since.
    known = {each.name: each for each in (*registry.protocol_records, *manifest.protocols)}
    manifest.protocols = list(known.values())
    computed = {each.label for each in manifest.contestants}
    rivals = [x for x in cards or in_context(context) if x.card.method.label not in computed]
    manifest.published = [each.card.method for each in rivals]
    evidence = read_evidence(folder, manifest, context)
    return score(evidence, registry, [each.standings for each in rivals])


def log_notices(manifest: Manifest) -> None:
    """Tell the user what the report's notices say."""
    for notice in manifest.notices:
        log.warning(notice)
