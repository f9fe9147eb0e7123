"""`report`: the page of a finished command made again, or one page for several runs."""

import shutil
from pathlib import Path

import pandas as pd

from enrichbench.base.errors import EnrichbenchError, unknown
from enrichbench.output.collections import split_collections
from enrichbench.output.folder import Output
from enrichbench.output.layouts import LAYOUTS
from enrichbench.output.manifest import read_manifest
from enrichbench.output.merging import merge
from enrichbench.output.tables import read_context
from enrichbench.reports.focus import focus_on
from enrichbench.workflows.outputs import log_notices, write_outputs


def report(
    folder: str | Path,
    *others: str | Path,
    out: str | Path | None = None,
    focus: str | None = None,
    display_name: str | None = None,
    collection: str | None = None,
) -> pd.DataFrame:
    """Score stored p-values afresh and write their report; return the command's main table.

    Parameters
    ----------
    folder, *others
        What any command wrote; or several runs of one suite, which are merged and compared on
        the datasets and protocols that they share.
    out
        The folder to write. Without one, a single folder is rewritten in place.
    focus, display_name
        A method to set against each of its rivals, and its name in figures and LaTeX.
    collection
        The one that the report's details are about; by default the suite's first.

    Examples
    --------
    >>> first = enrichbench.run(methods="fisher,ease", protocols="observed", out="first")
    >>> board = enrichbench.report("first", focus="ease")
    """
    source = Path(folder).expanduser()
    manifest = read_manifest(source)
    layout = LAYOUTS[manifest.command]
    in_place = not others and (out is None or Path(out).expanduser().resolve() == source.resolve())
    output = (
        Output(source, layout.remade) if in_place else Output(out, layout.names, manifest.command)
    )
    merged = [source, *(Path(each).expanduser() for each in others)]
    output.spare(each / "manifest.json" for each in merged if others)
    with output.staging(keep_others=in_place) as staged:
        if others:
            manifest, context = merge(merged, staged)
        else:
            context = read_context(source, layout.required)
            for name in ("pvalues", "logs", "sources"):
                if (source / name).is_dir() and not in_place:
                    shutil.copytree(
                        source / name, staged / name, symlinks=True, copy_function=shutil.copyfile
                    )
        if focus is not None and not layout.scored:
            raise EnrichbenchError(
                f"--focus is for results of run and evaluate, not of {manifest.command}"
            )
        own = focus_on(focus, display_name, {x.label: x.method for x in manifest.contestants})
        known = list(split_collections(context)) if layout.scored else [""]
        if collection is not None and collection not in known:
            raise unknown("collection", collection, filter(None, known))
        earlier = source if in_place else None
        table = write_outputs(output, manifest, context, None, own, earlier, collection)
    if others:
        log_notices(manifest)
    return table
