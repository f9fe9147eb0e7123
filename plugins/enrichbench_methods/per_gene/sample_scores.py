"""Methods that give each sample a score for each set, and then test the scores with limma."""

from collections.abc import Iterable, Iterator
from typing import Annotated

import numpy as np
import pydantic
from scipy import sparse

from enrichbench.model import Bools, Design, Floats, Result, Sets
from enrichbench.registry import Skip, method
from enrichbench.stats.linear import Regression
from enrichbench.stats.moderation import moderate
from enrichbench.stats.ranks import average_ranks

AGREEMENT = "p-values equal GSVA 1.46.0 with limma to 1e-6."


def memberships_of(sets: Sets) -> list[sparse.csr_array]:
    """The sets-by-genes matrix of each gene map."""
    return [each.members for each in sets.collections]


def varying_genes(expression: Floats) -> Bools:
    """Which genes differ between samples. Only those can place a sample among the others."""
    varies = np.ptp(expression, axis=1) > 0
    if not varies.any():
        raise Skip("it compares each sample with the others, so it needs two samples that differ")
    return varies


def compared(scores: Iterable[Floats], design: Design, sets: Sets) -> Result:
    """The moderated t of sets-by-samples scores, which are given for each gene map."""
    p, t = np.full((2, *sets.shape), np.nan)
    for collection, values in zip(sets.collections, scores, strict=True):
        scored = np.isfinite(values[:, 0])
        regression = Regression(values[scored], design)
        for case in collection.cases if scored.any() else []:
            moderated = moderate(regression.fit_one(design.tested[case]))
            p[case, scored], t[case, scored] = moderated.p, moderated.t
    return Result(p, t, {"all its genes are constant": np.isnan(p)})


def _standardised(expression: Floats) -> tuple[Floats, Bools]:
    """The z-scores of the genes that vary, and which genes those are."""
    varies = varying_genes(expression)
    centred = expression[varies] - expression[varies].mean(axis=1, keepdims=True)
    return centred / centred.std(axis=1, ddof=1, keepdims=True), varies


def _among(members: sparse.csr_array, kept: Bools) -> sparse.csr_array:
    return members if kept.all() else members[:, np.flatnonzero(kept)]


def _zscores(expression: Floats, memberships: list[sparse.csr_array]) -> Iterator[Floats]:
    z, varies = _standardised(expression)
    for membership in memberships:
        members = _among(membership, varies)
        yield members @ z / np.sqrt(np.diff(members.indptr))[:, None]


def zscore_scores(expression: Floats, members: sparse.csr_array) -> Floats:
    """Sets-by-samples scores; NaN for a set without a varying gene."""
    return next(_zscores(expression, [members]))


@method(
    family="per-gene",
    null="self-contained",
    signed=True,
    adjusts=True,
    sample_scores=zscore_scores,
    citation="Lee et al. 2008",
    doi="10.1371/journal.pcbi.1000217",
    agreement=AGREEMENT,
)
def zscore(expression: Floats, design: Design, sets: Sets) -> Result:
    """Each sample's sum of the set's z-scores over the root of its size, compared by limma."""
    return compared(_zscores(expression, memberships_of(sets)), design, sets)


def _first_component(z: Floats) -> Floats:
    """The samples' unit vector of most variance, turned to go with the genes' mean."""
    from scipy.linalg import lapack

    wide = len(z) < z.shape[1]
    gram = z @ z.T if wide else z.T @ z
    vector = lapack.dsyevr(gram, range="I", il=len(gram), iu=len(gram))[1][:, 0]
    if wide:
        vector = vector @ z
    return vector / np.copysign(np.sqrt(vector @ vector), z.sum(axis=0) @ vector)


def _components(expression: Floats, memberships: list[sparse.csr_array]) -> Iterator[Floats]:
    z, varies = _standardised(expression)
    unscored = np.full(z.shape[1], np.nan)
    for membership in memberships:
        members = _among(membership, varies)
        rows = np.split(members.indices, members.indptr[1:-1])
        yield np.array([_first_component(z[each]) if len(each) else unscored for each in rows])


def plage_scores(expression: Floats, members: sparse.csr_array) -> Floats:
    """Sets-by-samples scores; NaN for a set without a varying gene."""
    return next(_components(expression, [members]))


@method(
    family="per-gene",
    null="self-contained",
    signed=True,
    adjusts=True,
    sample_scores=plage_scores,
    citation="Tomfohr et al. 2005",
    doi="10.1186/1471-2105-6-225",
    departures="A component has no sign of its own; here it takes that of the genes' mean.",
    agreement=AGREEMENT,
)
def plage(expression: Floats, design: Design, sets: Sets) -> Result:
    """The first principal component of the set's z-scores, compared by limma."""
    return compared(_components(expression, memberships_of(sets)), design, sets)


def _areas(
    expression: Floats, memberships: list[sparse.csr_array], weight: float
) -> Iterator[Floats]:
    """The area under each set's running sum in each sample."""
    n, ranks = len(expression), np.floor([average_ranks(sample) for sample in expression.T])
    # A gene's place counts from the end of the ranking. Tied genes keep the order of their rows.
    order = np.sort((n - ranks).astype(np.int64) * n + np.arange(n)) % n
    places = np.empty(ranks.shape)
    np.put_along_axis(places, order, np.arange(n, 0, -1.0), axis=1)
    steps = ranks**weight
    terms = np.ascontiguousarray(np.vstack([steps * places, steps, places]).T)
    for members in memberships:
        area, total, own = np.hsplit(members @ terms, 3)
        yield area / total - (n * (n + 1) / 2 - own) / (n - np.diff(members.indptr))[:, None]


def ssgsea_scores(expression: Floats, members: sparse.csr_array, *, weight: float) -> Floats:
    """Sets-by-samples areas, divided by the range of them all, as the GSVA package does."""
    areas = next(_areas(expression, [members], weight))
    finite = areas[np.isfinite(areas)]
    return areas / (np.ptp(finite) or 1) if len(finite) else areas


@method(
    family="per-gene",
    null="hybrid",
    signed=True,
    adjusts=True,
    sample_scores=ssgsea_scores,
    citation="Barbie et al. 2009",
    doi="10.1038/nature08460",
    agreement=AGREEMENT,
)
def ssgsea(
    expression: Floats,
    design: Design,
    sets: Sets,
    *,
    weight: Annotated[float, pydantic.Field(ge=0, le=10)] = 0.25,
) -> Result:
    """The area under a running sum down each sample's own ranking, compared by limma.

    A member's step is its whole rank to the power `weight`. A gene adds its step at every place
    from its own to the end, so the area needs only sums over the set.
    """
    return compared(_areas(expression, memberships_of(sets), weight), design, sets)
