"""`report`: the page of a finished command made again, or one page for several runs."""

import shutil
from pathlib import Path

import pandas as pd

from enrichbench.base.errors import EnrichbenchError, unknown
from enrichbench.output.collections import split_collections
from enrichbench.output.folder import Output
from enrichbench.output.layouts import LAYOUTS
from enrichbench.output.ledger import MANIFEST
from enrichbench.output.manifest import read_manifest
from enrichbench.output.merging import merge
from enrichbench.output.tables import read_context
from enrichbench.reports.focus import focus_on
from enrichbench.workflows.outputs import log_notices, write_outputs


def report(
    folder: str | Path,
    *others: str | Path,
    out: str | Path | None = None,
    figures: str = "all",
    focus: str | None = None,
    display_name: str | None = None,
    collection: str | None = None,
) -> pd.DataFrame:
    """Score stored p-values afresh and write their report. No method runs.

    Parameters
    ----------
    folder
        What any command wrote.
    *others
        Further runs of the same suite, which are merged with the first and compared on the
        datasets and protocols that they all share.
    out
        The folder to write. Without one, a single folder is rewritten in place.
    figures
        `"shown"` writes the report's figures as SVG, and `"all"` as PDF too, which is slower.
    focus
        The label of a method to set against each of its rivals.
    display_name
        That method's name in figures and LaTeX.
    collection
        The collection of sets that the report's details are about; by default the suite's first.

    Returns
    -------
    pandas.DataFrame
        The main table of the command that wrote the folder, such as a run's leaderboard.

    Examples
    --------
    >>> first = enrichbench.run(methods="fisher,ease", protocols="observed", out="first")
    >>> board = enrichbench.report("first", focus="ease")
    """
    source, *more = (Path(each).expanduser() for each in (folder, *others))
    manifest = as_read = read_manifest(source)
    layout = LAYOUTS[manifest.command]
    if focus is not None and not layout.scored:
        raise EnrichbenchError(
            f"--focus is for results of run and evaluate, not of {manifest.command}"
        )
    in_place = not more and (out is None or Path(out).expanduser().resolve() == source.resolve())
    if in_place:
        output = Output(source, layout.remade, figures=figures)
    else:
        output = Output(out, layout.names, manifest.command, figures)
    with output.staging(keep_others=in_place) as staged:
        if more:
            output.spare(each / MANIFEST for each in (source, *more))
            manifest, context = merge([source, *more], staged)
        else:
            context = read_context(source, layout.required)
            if not in_place:
                _copy_results(source, staged)
        if read_manifest(source, whole=False).created != as_read.created:
            raise EnrichbenchError(f"{source}: another command wrote it while it was read")
        names = {each.label: each.method for each in manifest.contestants}
        known = list(split_collections(context)) if layout.scored else [""]
        if collection is not None and collection not in known:
            raise unknown("collection", collection, filter(None, known))
        table = write_outputs(
            output,
            manifest,
            context,
            focus=focus_on(focus, display_name, names),
            earlier=source if in_place else None,
            collection=collection,
        )
    if more:
        log_notices(manifest)
    return table


def _copy_results(source: Path, target: Path) -> None:
    """Links stay links, so that a folder from someone else cannot draw in files of this machine."""
    for name in ("pvalues", "logs", "sources"):
        if (source / name).is_dir() and not (source / name).is_symlink():
            shutil.copytree(
                source / name, target / name, symlinks=True, copy_function=shutil.copyfile
            )
