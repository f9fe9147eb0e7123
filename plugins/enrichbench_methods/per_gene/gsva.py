"""GSVA: a score for each sample and set, then limma."""

import numpy as np
from scipy import sparse, special

from enrichbench.model import Design, Floats, Result, Sets
from enrichbench.registry import method
from enrichbench.stats.kernels import kernel
from enrichbench_methods.per_gene.sample_scores import compared, memberships_of, varying_genes
from enrichbench_methods.per_gene.walk import extremes, steps_at

TABLE_END = 10
TABLE_STEPS = 10_000


def gsva_scores(expression: Floats, members: sparse.csr_array) -> Floats:
    """Sets-by-samples scores; NaN for a set without a varying gene."""
    return _scores_by_gene_map(expression, [members])[0]


def sample_scores(expression: Floats, sets: Sets) -> list[Floats]:
    """The same under each gene map of a batch."""
    return _scores_by_gene_map(expression, memberships_of(sets))


def _scores_by_gene_map(expression: Floats, memberships: list[sparse.csr_array]) -> list[Floats]:
    """The scores of each sets-by-genes matrix. The genes are ranked only once."""
    varying = np.flatnonzero(varying_genes(expression))
    values = np.ascontiguousarray(expression[varying])
    table = special.ndtr(TABLE_END * np.arange(TABLE_STEPS + 1) / TABLE_STEPS)
    cdf = _kernel_cdf(values, values.std(axis=1, ddof=1) / 4, table)
    order = np.argsort(np.log((1 - cdf) / cdf).T, axis=1, kind="stable")
    positions = np.empty_like(order)
    np.put_along_axis(positions, order, np.arange(len(values)), axis=1)
    steps = steps_at(positions.T, np.abs(len(values) / 2 - positions.T))
    scores = []
    for membership in memberships:
        members = membership[:, varying]
        highest, lowest = extremes(members, steps)
        scores.append(np.where(np.diff(members.indptr)[:, None] > 0, highest + lowest, np.nan))
    return scores


@kernel
def _kernel_cdf(values: Floats, bandwidth: Floats, table: Floats) -> Floats:
    # Genes are ranked by these sums, and many nearly tie, so the order of the additions is part of
    # the method: each sum takes its samples from first to last.
    genes, samples = values.shape
    cdf = np.zeros((genes, samples))
    for gene in range(genes):
        x, total = values[gene], cdf[gene]
        for i in range(samples):
            own = total[i] + 0.5
            for j in range(i + 1, samples):
                distance = (x[i] - x[j]) / bandwidth[gene]
                upper = table[np.uint64(min(abs(distance), TABLE_END) / TABLE_END * TABLE_STEPS)]
                lower = 1 - upper
                own += lower if distance < 0 else upper
                total[j] += upper if distance < 0 else lower
            total[i] = own / samples
    return cdf


@method(
    family="per-gene",
    adjusts=True,
    null="hybrid",
    signed=True,
    sample_scores=gsva_scores,
    citation="Hänzelmann et al. 2013",
    doi="10.1186/1471-2105-14-7",
    departures="Counts are scored as log2 counts per million with the Gaussian kernel; there is "
    "no Poisson kernel.",
    agreement="Scores and p-values equal GSVA 1.46.0 with limma to 1e-6.",
)
def gsva(expression: Floats, design: Design, sets: Sets) -> Result:
    """A running-sum score for each sample, compared between the groups by moderated t.

    Each value becomes its place in a kernel estimate of its gene's distribution. Within a sample,
    genes are ranked by that, with most weight at both ends, and a set scores the sum of its walk's
    highest and lowest points.
    """
    return compared(sample_scores(expression, sets), design, sets)
