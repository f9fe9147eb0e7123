"""`plot`: the figures of an analysis, on matplotlib axes."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import pandas as pd

from enrichbench.base.errors import EnrichbenchError, unknown
from enrichbench.output.collections import Tables
from enrichbench.output.layouts import LAYOUTS
from enrichbench.output.manifest import read_manifest
from enrichbench.output.tables import read_context
from enrichbench.output.upgrading import upgraded

if TYPE_CHECKING:
    from matplotlib.axes import Axes


class Carried(str):
    """Tables in a frame's `attrs`, which pandas copies, compares and saves as JSON."""

    tables: Tables

    @classmethod
    def of(cls, tables: Tables) -> "Carried":
        carried = cls("for enrichbench.plot")
        carried.tables = tables
        return carried

    def __deepcopy__(self, memo: object) -> "Carried":
        return self


def plot(
    results: pd.DataFrame | str | Path,
    kind: str = "sets",
    *,
    contrast: str | None = None,
    collection: str | None = None,
    gene_set: str | None = None,
    ax: "Axes | None" = None,
) -> "Axes":
    """Draw one of the report's figures, and return its axes.

    Parameters
    ----------
    results
        The frame that `analyze` returned, or the folder that it wrote.
    kind
        `sets`, `themes`, `contrasts`, `genes`, `running-sum`, `volcano` or `samples`.
    contrast, collection, gene_set
        Which to draw, where the figure is of one; by default the first.
    ax
        The axes to draw on; by default those of a new figure.

    Examples
    --------
    >>> results = enrichbench.analyze("example", "hallmark")
    >>> axes = enrichbench.plot(results, "genes", gene_set=results["gene_set"][0])
    """
    from enrichbench.reports.analysis.charts import KINDS
    from enrichbench.reports.analysis.views import View

    if kind not in KINDS:
        raise unknown("figure", kind, KINDS)
    view = View.of(_tables(results), contrast, collection, gene_set)
    if (table := KINDS[kind].table(view)).empty:
        raise EnrichbenchError(f"there is no figure of {kind} to draw: {KINDS[kind].needs}")
    if ax is None:
        from matplotlib import pyplot

        ax = pyplot.figure(figsize=(7, KINDS[kind].height(table) + 1), layout="constrained").gca()
    KINDS[kind].draw(ax, table)
    return ax


def _tables(results: Any) -> Tables:
    if not isinstance(results, pd.DataFrame):
        manifest = read_manifest(Path(results))
        if manifest.command != "analyze":
            raise EnrichbenchError(
                f"{results}: these are results of {manifest.command}, not analyze"
            )
        return upgraded(manifest, read_context(Path(results), LAYOUTS["analyze"].required))
    if not isinstance(carried := results.attrs.get("tables"), Carried):
        raise EnrichbenchError("give the frame that analyze returned, or the folder that it wrote")
    return carried.tables
