"""Semantic similarity of terms (Wang et al. 2007), and of gene sets by best-match average."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Literal

import numpy as np
import pandas as pd
from scipy import sparse

from enrichbench.io.ontology import Ontology
from enrichbench.model import Floats, GeneSets, Ints

Weights = Literal["wang", "gosemsim"]
"""`gosemsim` is what that package computes: 0.7 for every relation."""

RELATION_WEIGHTS = {"is_a": 0.8, "part_of": 0.6}
OTHER_WEIGHT = 0.7
TERMS_AT_ONCE = 256


def contributions(ontology: Ontology, weights: Weights) -> dict[str, dict[str, float]]:
    """For each term, the largest product of weights on a path to each ancestor; 1 for itself."""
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

    Two terms score what both give to their common ancestors, over what they give to all.
    """
    columns, _ = pd.factorize(np.array([name for term in terms for name in term]), sort=True)
    starts = np.cumsum([0, *map(len, terms)])
    values = sparse.csr_array(([v for term in terms for v in term.values()], columns, starts))
    reached, totals = (values > 0).astype(float), values.sum(axis=1)
    for start in range(0, len(terms), TERMS_AT_ONCE):
        part = slice(start, start + TERMS_AT_ONCE)
        common = values @ reached[part].T.toarray() + reached @ values[part].T.toarray()
        yield part, common / (totals[:, None] + totals[part])


def set_similarities(
    sets: GeneSets,
    a: Ints,
    b: Ints,
    ontology: Ontology,
    annotations: Iterable[tuple[str, str]],
    weights: Weights = "wang",
) -> pd.DataFrame:
    """A row for each pair of sets (`a`, `b`) and a column for each aspect of the ontology.

    A set is the terms of its genes, once for each gene. Where either set has none, it is NaN.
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
    own_terms = np.split(counts.indices, counts.indptr[1:-1])
    by_term, matched = counts.tocsc(), np.zeros(len(a))
    for part, similarity in term_similarities(terms):
        best = np.array([similarity[own].max(axis=0, initial=0) for own in own_terms])
        sums = by_term[:, part] @ best.T
        matched += sums[a, b] + sums[b, a]
    sizes = counts.sum(axis=1)
    return matched / np.where(sizes[a] * sizes[b] > 0, sizes[a] + sizes[b], np.nan)
