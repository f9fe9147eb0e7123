"""Methods that read the signs and weights of a set's members, such as a regulator's targets."""

from functools import lru_cache

import numpy as np
from scipy import sparse, special

from enrichbench.model import Floats, Genes, Ints, Result, Sets
from enrichbench.registry import Skip, method
from enrichbench.stats.ranks import statistic_ranks

# Their products with one another take 0.8 GB.
MOST_JOINT_SETS = 10_000


def _sums(members: sparse.csr_array, values: Floats) -> Floats:
    """Each set's sum of values that stand in place of its weights."""
    own = sparse.csr_array((values, members.indices, members.indptr), members.shape)
    return own @ np.ones(members.shape[1])


@method(
    family="per-gene",
    signed=True,
    citation="Badia-i-Mompel et al. 2022",
    doi="10.1093/bioadv/vbac016",
    agreement="Statistics and p-values equal decoupleR 2.4.0 to 1e-6.",
)
def ulm(genes: Genes, weights: Sets) -> Result:
    """The slope of the genes' t on their weights in the set, with 0 for the other genes."""
    n, t = weights.n_genes, np.empty(weights.shape)
    for own in weights.collections:
        data = own.members.data
        spread = _sums(own.members, data**2) - _sums(own.members, data) ** 2 / n
        for case in own.cases:
            y = genes.t[case] - genes.t[case].mean()
            r = own.members @ y / np.sqrt(spread * (y @ y))
            t[case] = r * np.sqrt((n - 2) / (1 - r**2))
    return Result(2 * special.stdtr(n - 2, -np.abs(t)), t)


def _inverse(members: sparse.csr_array) -> tuple[Ints, Floats]:
    """The sets that are no combination of others, and the inverse of their centred products."""
    from scipy.linalg import lapack

    totals = _sums(members, members.data)
    products = (members @ members.T).toarray() - np.outer(totals, totals) / members.shape[1]
    # The factorisation keeps the set with the most variance left, and rounding would decide a tie.
    # Shrinking later sets a little gives ties to the earlier set. The inverse is scaled back.
    scales = 1 - 1e-7 * np.arange(len(products))
    products *= scales
    products *= scales[:, None]
    root, order, rank, _ = lapack.dpstrf(products, tol=1e-9 * products.max())
    upper = np.triu(lapack.dpotri(root[:rank, :rank])[0]) if rank else np.empty((0, 0))
    kept = order[:rank] - 1
    return kept, (upper + np.triu(upper, 1).T) * scales[kept] * scales[kept, None]


@method(
    family="per-gene",
    signed=True,
    citation="Badia-i-Mompel et al. 2022",
    doi="10.1093/bioadv/vbac016",
    departures="A set that is a combination of others is left untested; decoupleR stops there.",
    agreement="Statistics and p-values equal decoupleR 2.4.0 to 1e-6.",
)
def mlm(genes: Genes, weights: Sets) -> Result:
    """Each set's slope in one regression of the genes' t on the weights of all the sets."""
    if len(weights) > min(weights.n_genes - 2, MOST_JOINT_SETS):
        raise Skip(f"it needs fewer sets than genes, and at most {MOST_JOINT_SETS:,}; choose ulm")
    t, p = np.full((2, *weights.shape), np.nan)

    # The products depend on which genes are measured and not on their rows, so gene maps that only
    # shuffle the ids share them.
    @lru_cache(maxsize=1)
    def inverse_for(measured_bytes: bytes) -> tuple[Ints, Floats]:
        measured = np.frombuffer(measured_bytes, dtype=bool)
        columns = np.where(measured, np.cumsum(measured) - 1, -1)
        return _inverse(weights.whole.placed(columns, weights.n_genes, weighted=True))

    for own in weights.collections:
        kept, inverse = inverse_for((own.gene_map.rows_of(weights.whole.genes) >= 0).tobytes())
        for case in own.cases:
            y, df = genes.t[case] - genes.t[case].mean(), weights.n_genes - len(kept) - 1
            sums = (own.members @ y)[kept]
            slopes = inverse @ sums
            t[case, kept] = slopes / np.sqrt(np.diag(inverse) * (y @ y - slopes @ sums) / df)
            p[case] = 2 * special.stdtr(df, -np.abs(t[case]))
    return Result(p, t, {"it is a combination of other sets": np.isnan(t)})


@method(
    family="per-gene",
    signed=True,
    citation="Alvarez et al. 2016",
    doi="10.1038/ng.3593",
    departures="A weight's sign is the mode of regulation, and its size the likelihood. There is "
    "no correction for pleiotropy, as by default in the package.",
    agreement="Scores equal viper 1.32.0 to 1e-6.",
)
def viper(genes: Genes, weights: Sets) -> Result:
    """aREA: the weighted mean of the normal scores of the genes' ranks, as a normal deviate."""
    ranks = statistic_ranks(genes.t)
    z = weights.sum(special.ndtri(ranks / (weights.n_genes + 1)))
    for own in weights.collections:
        sizes = abs(own.members)
        largest = sizes.max(axis=1).toarray().ravel()
        z[own.cases] *= np.sqrt(_sums(sizes, sizes.data**2)) / _sums(sizes, sizes.data) / largest
    return Result(2 * special.ndtr(-np.abs(z)), z)
