"""modset: a competitive test that moderates each set's variance inflation across sets."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from scipy import sparse

from enrichbench.model import (
    Design,
    Floats,
    GivenStatistics,
    Ints,
    Memo,
    Result,
    Sets,
    group_positions,
)
from enrichbench.registry import method
from enrichbench_methods.per_gene.modset.given import without_samples
from enrichbench_methods.per_gene.modset.reference import FILES, Known, known_of
from enrichbench_methods.per_gene.modset.samples import Inflation, gene_scores, with_samples


@method(
    family="per-gene",
    null="hybrid",
    signed=True,
    z_statistic=True,
    ours=True,
    adjusts=True,
    gaps=True,
    files=FILES,
    citation="enrichbench; Wu and Smyth 2012; Smyth 2004",
)
def modset(
    weights: Sets,
    given: GivenStatistics | None,
    expression: Floats | None = None,
    design: Design | None = None,
    memo: Memo | None = None,
) -> Result:
    """Whether a set moves one way, or ranks high by |t|, allowing for its genes' correlation.

    A set's genes vary together, so their mean varies more than that of independent genes, by a
    factor called the inflation. modset moderates it across sets, as limma moderates variances
    across genes, so two or three samples a group are enough. Of a weight, it uses the sign.

    1. limma's moderated t, with a trend, becomes z. It is divided by one sandwich factor (HC2,
       pooled over genes), which exceeds 1 where the smaller group is the noisier.
    2. A gene's signed score is z, and its unsigned score -log of its share of the ranks by |z|.
       Within 20 strata of expression, both are regressed on gene length. The unsigned score and
       the variance of z are also regressed on how readily the gene responds in other studies.
    3. The residuals are copies of z without any effect, and 24 random directions in them give
       copies of the unsigned score. A set's raw inflation is its mean squared sum over the copies.
    4. That is shrunk, by at most 10 degrees of freedom, to a trend in set size and in the
       inflation that a reference predicts. The trend is fitted on a fixed panel of sets, so a
       p-value does not depend on which others are tested.
    5. One way: the summed z over its standard error is referred to Student's t. Real effects are
       not correlated as the noise is, so the variance of z, the dilution, divides the excess
       inflation. The statistic is this test's normal score.
    6. Either way: the summed unsigned scores are referred to a gamma distribution. Their excess
       inflation is multiplied by 2.5 over the squared dilution. Simes' rule joins the two tests.

    Without samples the inflation is the reference's, on 8 degrees of freedom, and the signed test's
    p-value is never below that of as many random genes. Where mean expression is not given, the
    strata follow that of other studies. A table's z comes from its p-values. A ranking has no known
    unit, so its dilution is exp(3 x), where x is how much more its leading genes respond in other
    studies than their noise explains. A list's dilution is found likewise. Its test is the binomial
    tail of the overlap, with that and the set's size divided by the inflation. A list, like a
    table without directions, has no signed test and no statistic.

    The reference knows human and mouse genes. Its correlations come from the residuals of the
    suites `diseases` and `causes`, and its responses from 103 other studies. For other species
    nothing is regressed, and the trend is fitted on the user's sets if there are 40. With fewer, or
    without samples, the inflation is guessed from a set's size alone.
    """
    p, z = np.empty((2, *weights.shape))
    memo = memo or Memo()
    for members, known, rows_of_cases in _by_measured_genes(weights, memo):
        if given is not None:
            for case, rows in rows_of_cases.items():
                p[case], z[case] = without_samples(given, rows, members, known)
            continue
        assert expression is not None and design is not None
        inflation = Inflation(members, known)
        for labels, cases in design.labellings():
            if own := [case for case in cases if case in rows_of_cases]:
                fit = partial(gene_scores, expression, design, labels)
                # Calls with other sets begin with the same labels. All labellings would not fit in
                # memory, and seldom come again.
                scores = memo.get((gene_scores, labels.tobytes()), fit) if 0 in own else fit()
                for case in own:
                    in_order = scores.take(rows_of_cases[case])
                    p[case], z[case] = with_samples(in_order, members, known, inflation)
    return Result(p, z)


def _by_measured_genes(
    sets: Sets, memo: Memo
) -> Iterator[tuple[sparse.csr_array, Known | None, dict[int, Ints]]]:
    """The members' signs and the reference, with the genes in the order of their vocabulary.

    Cases that only shuffle the ids share these. Each case comes with its row for each gene.
    """
    keys = [
        (id(each.gene_map.vocabulary), np.sort(each.gene_map.positions).tobytes())
        for each in sets.collections
    ]
    for group in group_positions(keys):
        collections = [sets.collections[index] for index in group]
        rows = {each: np.argsort(each.gene_map.positions) for each in collections}
        first = collections[0]
        members = first.members[:, rows[first]].sorted_indices()
        members.data = np.where(members.data < 0, -1.0, 1.0)
        genes = first.gene_map.ids[rows[first]]
        known = memo.get((known_of, *genes.tolist()), partial(known_of, genes))
        yield members, known, {case: rows[each] for each in collections for case in each.cases}
