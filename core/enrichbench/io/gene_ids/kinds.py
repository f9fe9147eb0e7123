"""Telling symbols, Entrez ids and Ensembl ids apart by their looks."""

import re
from collections import Counter
from collections.abc import Iterable

from enrichbench.io.gene_ids.table import ENSEMBL, ENTREZ, SYMBOL

KIND_NAMES = {ENSEMBL: "Ensembl ids", ENTREZ: "Entrez ids", SYMBOL: "symbols"}
_ENSEMBL_ID = re.compile(r"ENS[A-Z]*[GTP]\d{6,}")


def kind_of_id(gene: str) -> str:
    """The column of a gene table that would have this id. Any unknown kind counts as a symbol."""
    if gene.isdigit():
        return ENTREZ
    return ENSEMBL if _ENSEMBL_ID.match(gene) else SYMBOL


def kind_of(genes: Iterable[str]) -> str:
    """The commonest kind among the ids."""
    counts = Counter(map(kind_of_id, genes))
    return max(sorted(counts), key=counts.__getitem__, default=SYMBOL)
