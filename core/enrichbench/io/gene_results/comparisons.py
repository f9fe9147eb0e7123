"""Several comparisons, or several lists, one below the other in a table."""

from dataclasses import replace

import pandas as pd

from enrichbench.base.errors import listing
from enrichbench.io.gene_results.filtering import filtering
from enrichbench.io.gene_results.roles import named_column
from enrichbench.io.gene_results.statistics import GeneResults
from enrichbench.io.import_log import ImportLog
from enrichbench.io.tables import as_text, heading

# With fewer repeated genes than this share, the repeats are probes or isoforms.
FEWEST_REPEATS = 0.02
LIST_HEADINGS = frozenset(
    ("cluster", "clusters", "clusterid", "group", "list", "contrast", "comparison", "direction")
) | {"celltype", "module", "regulation", "signature"}


def split_comparisons(
    results: GeneResults, by: str | None, log: ImportLog
) -> dict[str, GeneResults]:
    """The rows of each comparison by its label, which is '' if there is only one."""
    others = results.others.copy(deep=False)
    others.attrs = {"source": results.source}
    positions = [named_column(others, by).position] if by else _telling_columns(results)
    if not positions:
        return {"": results}
    keys = [as_text(others.iloc[:, position]) for position in positions]
    labels = pd.Series(list(map(": ".join, zip(*keys, strict=True))))
    parts = {
        str(label) or "unlabelled": replace(results, table=rows, others=pd.DataFrame())
        for label, rows in results.table.groupby(labels.to_numpy(), sort=False)
    }
    what = " and ".join(name or "label" for name in others.columns[positions])
    log.notice(results.source, f"each {what} is a comparison of its own: {listing(parts)}")
    return parts


def _telling_columns(results: GeneResults) -> list[int]:
    """The columns that tell comparisons apart. muscat needs two: the cell type and the contrast."""
    genes, others = results.table["gene"].reset_index(drop=True), results.others
    repeats = genes[genes != ""].duplicated().sum()
    is_stacked = repeats >= FEWEST_REPEATS * len(genes)
    headed = [i for i, name in enumerate(others.columns) if heading(name) in LIST_HEADINGS]
    if not (is_stacked or headed):
        return []
    sizes = {i: others.iloc[:, i].nunique() for i in range(others.shape[1])}
    few = sorted(
        (i for i, size in sizes.items() if 1 < size <= len(genes) / 5), key=lambda i: sizes[i]
    )

    def explain_repeats(positions: list[int]) -> bool:
        keys = others.iloc[:, positions].set_axis(positions, axis=1).assign(gene=genes)
        return bool(keys[genes != ""].duplicated().sum() <= 0.1 * repeats)

    if is_stacked:
        singles, pairs = [[i] for i in few], [[i, j] for i in few[:6] for j in few[:6] if i < j]
        if found := next(filter(explain_repeats, singles + pairs), None):
            return found
    # Lists need not share a gene, so there the heading decides. In a whole table of results, a
    # column of clusters only describes the genes.
    if results.is_list or filtering(results):
        return [i for i in headed if i in few][:1]
    return []
