"""`plot`: the figures of an analysis, on matplotlib axes."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

import pandas as pd

from enrichbench.base.errors import EnrichbenchError
from enrichbench.workflows.analysis.drawing import draw_rows
from enrichbench.workflows.analysis.result import Analysis, read_results

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def plot(
    results: pd.DataFrame | str | Path,
    kind: str = "sets",
    *,
    contrast: str | None = None,
    collection: str | None = None,
    gene_set: str | None = None,
    sets: str | Iterable[str] | None = None,
    top: int | None = None,
    ax: "Axes | None" = None,
) -> "Axes":
    """Draw one of the report's figures.

    Only the gene sets that the frame has are drawn, in its order. If it has the rows of several
    methods, they are those of the recommended one.

    Parameters
    ----------
    results
        What `analyze` returned, or some of its rows; or the folder that it wrote.
    kind
        `"sets"` is a dot plot of the first rows, and `"findings"` one of the findings. The others
        are `"map"`, `"contrasts"`, `"genes"`, `"running-sum"`, `"volcano"` and `"samples"`.
    contrast, collection, gene_set
        Which to draw, where the figure shows only one. By default it is the first.
    sets
        The ids or titles of the sets to draw, in this order.
    top
        How many sets or findings to draw. By default it is 20, or all of `sets`.
    ax
        The axes to draw on. By default a new figure is made.

    Returns
    -------
    matplotlib.axes.Axes
        The axes that were drawn on.

    Examples
    --------
    >>> results = enrichbench.analyze("example", "hallmark")
    >>> axes = enrichbench.plot(results, "genes", gene_set=results["gene_set"][0])
    """
    if not isinstance(results, pd.DataFrame):
        results = read_results(results)
    if not isinstance(results, Analysis):
        raise EnrichbenchError(
            "give the frame that analyze returned, with its column gene_set, or the folder that "
            "it wrote"
        )
    return draw_rows(
        results,
        results._only_record().tables,
        kind,
        contrast=contrast,
        collection=collection,
        gene_set=gene_set,
        sets=sets,
        top=top,
        ax=ax,
    )
