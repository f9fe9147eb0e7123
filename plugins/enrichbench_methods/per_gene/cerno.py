"""CERNO: Fisher's combination of the genes' relative ranks."""

import numpy as np
from scipy import special

from enrichbench.model import Genes, Result, Sets
from enrichbench.registry import method
from enrichbench.stats.ranks import statistic_ranks


@method(
    family="per-gene",
    citation="Zyla et al. 2019",
    doi="10.1093/bioinformatics/btz447",
    departures="Tied genes share their mean rank, where tmod takes them in the order given.",
    agreement="Statistics and p-values equal tmod 0.50.13 to 1e-6.",
)
def cerno(genes: Genes, sets: Sets) -> Result:
    """Minus twice the sum of log(rank / N) by |t|, against chi-squared with 2 m for m genes."""
    ranks = statistic_ranks(-np.abs(genes.t))
    sums = sets.sum(-2 * np.log(ranks / sets.n_genes))
    return Result(special.chdtrc(2 * sets.sizes, sums), sums)
