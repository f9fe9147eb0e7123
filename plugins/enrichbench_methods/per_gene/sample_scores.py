"""Methods that give each sample a score for each set, and then test the scores with limma."""

from collections.abc import Iterable
from typing import Annotated

import numpy as np
import pydantic
from scipy import sparse

from enrichbench.model import Design, Floats, Result, Sets
from enrichbench.registry import method
from enrichbench.stats.linear import Regression
from enrichbench.stats.moderation import moderate
from enrichbench.stats.ranks import average_ranks

AGREEMENT = "p-values equal GSVA 1.46.0 with limma to 1e-6."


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


def _standardised(expression: Floats, sets: Sets) -> tuple[Floats, list[sparse.csr_array]]:
    """The z-scores of the genes that vary, and each gene map's sets over them."""
    varying = np.flatnonzero(np.ptp(expression, axis=1) > 0)
    centred = expression[varying] - expression[varying].mean(axis=1, keepdims=True)
    whole = len(varying) == len(expression)
    members = [each.members if whole else each.members[:, varying] for each in sets.collections]
    return centred / centred.std(axis=1, ddof=1, keepdims=True), members


@method(
    family="per-gene",
    null="self-contained",
    signed=True,
    adjusts=True,
    citation="Lee et al. 2008",
    doi="10.1371/journal.pcbi.1000217",
    agreement=AGREEMENT,
)
def zscore(expression: Floats, design: Design, sets: Sets) -> Result:
    """Each sample's sum of the set's z-scores over the root of its size, compared by limma."""
    z, members = _standardised(expression, sets)
    return compared((x @ z / np.sqrt(np.diff(x.indptr))[:, None] for x in members), design, sets)


def _first_component(z: Floats) -> Floats:
    """The samples' unit vector of most variance, turned to go with the genes' mean."""
    from scipy.linalg import lapack

    wide = len(z) < z.shape[1]
    gram = z @ z.T if wide else z.T @ z
    vector = lapack.dsyevr(gram, range="I", il=len(gram), iu=len(gram))[1][:, 0]
    if wide:
        vector = vector @ z
    return vector / np.copysign(np.sqrt(vector @ vector), z.sum(axis=0) @ vector)


@method(
    family="per-gene",
    null="self-contained",
    signed=True,
    adjusts=True,
    citation="Tomfohr et al. 2005",
    doi="10.1186/1471-2105-6-225",
    departures="A component has no sign of its own; here it takes that of the genes' mean.",
    agreement=AGREEMENT,
)
def plage(expression: Floats, design: Design, sets: Sets) -> Result:
    """The first principal component of the set's z-scores, compared by limma."""
    z, members = _standardised(expression, sets)

    def scores(own: sparse.csr_array) -> Floats:
        rows, none = np.split(own.indices, own.indptr[1:-1]), np.full(z.shape[1], np.nan)
        return np.array([_first_component(z[each]) if len(each) else none for each in rows])

    return compared(map(scores, members), design, sets)


@method(
    family="per-gene",
    null="hybrid",
    signed=True,
    adjusts=True,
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
    n, ranks = len(expression), np.floor([average_ranks(sample) for sample in expression.T])
    places = np.empty(ranks.shape)
    np.put_along_axis(places, np.argsort(-ranks, kind="stable"), np.arange(n, 0, -1.0), axis=1)
    steps = ranks**weight
    terms = np.ascontiguousarray(np.vstack([steps * places, steps, places]).T)

    def scores(members: sparse.csr_array) -> Floats:
        area, total, own = np.hsplit(members @ terms, 3)
        return area / total - (n * (n + 1) / 2 - own) / (n - np.diff(members.indptr))[:, None]

    return compared((scores(each.members) for each in sets.collections), design, sets)
