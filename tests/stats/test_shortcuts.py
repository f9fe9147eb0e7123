"""Work that is skipped or shared, against doing all of it."""

import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from enrichbench.model import GeneSets
from enrichbench.model.arrays import as_ids
from enrichbench.stats import counts
from enrichbench.stats.linear import Regression
from support import design_of

LETTERS = st.sampled_from("abcdefg")


@given(st.lists(st.integers(0, 6), max_size=30), st.sampled_from([0.05, 0.3]))
def test_trimming_keeps_the_middle_ranks(values, trim):
    ranks, dropped = stats.rankdata(values), np.floor(trim * len(values))
    expected = (ranks >= dropped + 1) & (ranks <= len(values) - dropped)
    assert np.array_equal(counts._middle(np.array(values, float), trim), expected)


@given(
    st.dictionaries(LETTERS, st.dictionaries(LETTERS, st.floats(1, 2), min_size=1), min_size=1),
    st.lists(LETTERS, unique=True),
)
def test_sets_over_genes_hold_their_members_in_order(members, genes):
    sets = GeneSets.of(members, weights={name: own.values() for name, own in members.items()})
    placed = sets.over(as_ids(genes), weighted=True)
    expected = [[members[name].get(gene, 0) for gene in genes] for name in sorted(members)]
    assert placed.toarray().tolist() == expected and placed.has_canonical_format


def test_some_genes_are_fitted_as_among_all():
    rng, labels = np.random.default_rng(0), np.arange(14) < 7
    whole = Regression(rng.normal(size=(503, 14)), design_of(labels))
    rows, many = np.flatnonzero(rng.random(503) < 0.3), rng.permuted([labels] * 20, axis=1)
    assert np.array_equal(whole.among(rows).t(labels[None]), whole.t(labels[None])[rows])
    np.testing.assert_allclose(whole.among(rows).t(many), whole.t(many)[rows], atol=1e-12)
