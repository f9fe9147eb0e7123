"""Human Entrez ids for human or mouse genes, for methods that carry knowledge of genes."""

from collections.abc import Sequence

from enrichbench.io.gene_ids.species import TABLE_FILES, naming_of
from enrichbench.model import Ids

__all__ = ["TABLES", "human_ids"]

TABLES = tuple(TABLE_FILES.values())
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
    naming = naming_of(genes)
    return None if naming is None else naming.to_human(genes)
