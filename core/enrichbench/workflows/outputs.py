"""The one way in which a command's results become a folder."""

import logging
import shutil
from collections.abc import Mapping
from pathlib import Path

import pandas as pd

from enrichbench.engine.eviction import keep_within_limit
from enrichbench.engine.progress import Watcher
from enrichbench.output.folder import Output
from enrichbench.output.layouts import LAYOUTS
from enrichbench.output.manifest import Manifest
from enrichbench.output.tables import write_context, write_tsv
from enrichbench.registry.discovery import discover
from enrichbench.reports.focus import Focus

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
) -> pd.DataFrame:
    """Complete an open folder that holds any p-values already; return the command's main table.

    If an `earlier` folder has the p-values, context and manifest, only what derives from those is
    written. Without a path to keep them in, no files are made.
    """
    folder, layout, watcher = output.staged, LAYOUTS[manifest.command], watcher or Watcher()
    source, tables, listed = earlier or folder, dict(context), set(layout.listed)
    if not earlier:
        output.spare(Path(each.path) for each in manifest.inputs.values())
    if layout.scored:
        watcher.status("scoring")
        scores = _scores(source, manifest, context)
        tables, listed = scores | tables, listed | (scores.keys() - {layout.main})
    if output.path is None:
        keep_within_limit(added_little=layout.quick)
        return tables[layout.main]
    if not earlier:
        manifest.write(folder)
        for name, table in context.items():
            write_context(folder, name, table)
        if "cases" in context:
            write_tsv(context["cases"], folder / "cases.tsv")
    if layout.scored or not earlier:
        for name in listed & tables.keys():
            write_tsv(tables[name], folder / "tables" / f"{name}.tsv")
        main = folder / f"{layout.main}.tsv"
        if layout.main in listed:
            shutil.copyfile(folder / "tables" / main.name, main)
        else:
            write_tsv(tables[layout.main], main)
    if report:
        from enrichbench.reports.pages import write_report

        watcher.status("drawing the report")
        write_report(folder, manifest, tables, focus, source / "logs", collection)
    keep_within_limit(added_little=layout.quick)
    return tables[layout.main]


def _scores(
    folder: Path, manifest: Manifest, context: Mapping[str, pd.DataFrame]
) -> dict[str, pd.DataFrame]:
    from enrichbench.evaluators.evidence import read_evidence
    from enrichbench.evaluators.scoring import score
    from enrichbench.scorecards.shelf import in_context

    registry = discover()
    # The records in a manifest win, as a plugin may have changed or gone since.
    known = {each.name: each for each in (*registry.protocol_records, *manifest.protocols)}
    manifest.protocols = list(known.values())
    rivals = in_context(context, but=[each.label for each in manifest.contestants])
    manifest.published = [each.card.method for each in rivals]
    evidence = read_evidence(folder, manifest, context)
    return score(evidence, registry, [each.standings for each in rivals])


def log_notices(manifest: Manifest) -> None:
    for notice in manifest.notices:
        log.warning(notice)
