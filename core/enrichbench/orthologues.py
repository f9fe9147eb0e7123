"""Human Entrez ids for human or mouse genes, for methods that carry knowledge of genes."""

from collections.abc import Sequence

from enrichbench.io import bundle
from enrichbench.model import Ids

__all__ = ["TABLES", "human_ids"]

TABLES = tuple(bundle.GENE_TABLES)
"""The files that `human_ids` reads. A method that calls it lists them among its `files`."""


def human_ids(genes: Sequence[str] | Ids) -> Ids | None:
    """Translate gene ids into human Entrez ids.

    Parameters
    ----------
    genes
        Symbols, Entrez ids or Ensembl ids, all of one kind, of human or of mouse.

    Returns
    -------
    For each gene its own or its orthologue's id, or '' if it has none. None if the genes are
    recognised as neither human nor mouse.
    """
    naming = bundle.naming_of(genes)
    return None if naming is None else naming.to_human(genes)
