"""Semantic similarity of terms (Wang et al. 2007), and of gene sets by best-match average."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Literal

import numpy as np
import pandas as pd
from scipy import sparse

from enrichbench.io.ontology import Ontology
from enrichbench.model import Floats, GeneSets, Ints

Weights = Literal["wang", "gosemsim"]
"""`wang` has the paper's weights. `gosemsim` has 0.7 for every relation, as that package does."""

RELATION_WEIGHTS = {"is_a": 0.8, "part_of": 0.6}
OTHER_WEIGHT = 0.7
TERMS_AT_ONCE = 256


def contributions(ontology: Ontology, weights: Weights) -> dict[str, dict[str, float]]:
    """How much each ancestor contributes to each term's meaning: Wang's S-values.

    That is the largest product of weights on a path up to the ancestor, and 1 for the term itself.
    """
    known = RELATION_WEIGHTS if weights == "wang" else {}
    values: dict[str, dict[str, float]] = {}
    for term, parents in ontology.parents.items():
        own = values[term] = {term: 1.0}
        for parent, relation in parents:
            weight = known.get(relation, OTHER_WEIGHT)
            for ancestor, value in values[parent].items():
                own[ancestor] = max(own.get(ancestor, 0), weight * value)
    return values


def term_similarities(terms: Sequence[dict[str, float]]) -> Iterator[tuple[slice, Floats]]:
    """The matrix of similarities between terms, given as contributions, in slices of columns.

    The similarity of two terms is the sum of both their contributions over their common ancestors,
    divided by the sum over all their ancestors.
    """
    columns, _ = pd.factorize(np.array([name for term in terms for name in term]), sort=True)
    starts = np.cumsum([0, *map(len, terms)])
    values = sparse.csr_array(([v for term in terms for v in term.values()], columns, starts))
    is_ancestor, totals = (values > 0).astype(float), values.sum(axis=1)
    for start in range(0, len(terms), TERMS_AT_ONCE):
        part = slice(start, start + TERMS_AT_ONCE)
        common = values @ is_ancestor[part].T.toarray() + is_ancestor @ values[part].T.toarray()
        yield part, common / (totals[:, None] + totals[part])


def set_similarities(
    sets: GeneSets,
    a: Ints,
    b: Ints,
    ontology: Ontology,
    annotations: Iterable[tuple[str, str]],
    weights: Weights = "wang",
) -> pd.DataFrame:
    """The similarity of each pair of sets (`a`, `b`), in a column for each aspect of the ontology.

    A set stands for the terms of its genes, each counted once for every gene that has it. The
    similarity is NaN where either set has no term.
    """
    values = contributions(ontology, weights)
    table = pd.DataFrame(sorted(annotations), columns=["gene", "term"])
    aspects = {}
    for aspect, rows in table.groupby(table["term"].map(ontology.aspects)):
        genes, gene_names = pd.factorize(rows["gene"])
        terms, names = pd.factorize(rows["term"], sort=True)
        annotated = sparse.csr_array((np.ones(len(rows)), (genes, terms)))
        counts = sets.over(gene_names.to_numpy(dtype=object)) @ annotated
        aspects[aspect] = _best_match_average(counts, a, b, [values[name] for name in names])
    return pd.DataFrame(aspects, index=range(len(a)))


def _best_match_average(
    counts: sparse.csr_array, a: Ints, b: Ints, terms: Sequence[dict[str, float]]
) -> Floats:
    """Each term's similarity to its best match in the other set, averaged over both sets' terms.

    `counts` is sets by terms.
    """
    own_terms = np.split(counts.indices, counts.indptr[1:-1])
    by_term, matched = counts.tocsc(), np.zeros(len(a))
    for part, similarity in term_similarities(terms):
        best = np.array([similarity[own].max(axis=0, initial=0) for own in own_terms])
        # Sets by sets: the summed best matches that one set's terms find in the other.
        sums = by_term[:, part] @ best.T
        matched += sums[a, b] + sums[b, a]
    sizes = counts.sum(axis=1)
    return matched / np.where(sizes[a] * sizes[b] > 0, sizes[a] + sizes[b], np.nan)
