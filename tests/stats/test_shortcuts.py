"""Work that is skipped, shared or done roughly, against doing all of it."""

import io

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from enrichbench.base.cells import as_text
from enrichbench.model import GeneMap, GeneSets, Sets
from enrichbench.model.arrays import as_ids
from enrichbench.output import tables
from enrichbench.stats import counts
from enrichbench.stats.linear import Regression
from enrichbench.stats.resampling import make_permutations
from enrichbench.stats.tally import ROUGH_ERROR, permutation_test
from support import design_of

LETTERS = st.sampled_from("abcdefg")


@given(st.lists(st.integers(0, 6), max_size=30), st.sampled_from([0.05, 0.3]))
def test_trimming_keeps_the_middle_ranks(values, trim):
    ranks, dropped = stats.rankdata(values), np.floor(trim * len(values))
    expected = (ranks >= dropped + 1) & (ranks <= len(values) - dropped)
    assert np.array_equal(counts._middle(np.array(values, float), trim), expected)


def test_counts_that_change_in_place_are_normalised_again():
    values = np.random.default_rng(0).poisson(50, (200, 4)).astype(float)
    counts.normalised_library(values)[:] = 0
    assert counts.normalised_library(values).all()
    values[:, 0] *= 2
    expected = values.sum(axis=0) * counts.tmm_factors(values)
    assert np.array_equal(counts.normalised_library(values), expected)


@given(
    st.dictionaries(LETTERS, st.dictionaries(LETTERS, st.floats(1, 2), min_size=1), min_size=1),
    st.lists(LETTERS, unique=True),
)
def test_sets_over_genes_hold_their_members_in_order(members, genes):
    sets = GeneSets.of(members, weights={name: own.values() for name, own in members.items()})
    placed = sets.over(as_ids(genes), weighted=True)
    expected = [[members[name].get(gene, 0) for gene in genes] for name in sorted(members)]
    assert placed.toarray().tolist() == expected and placed.has_canonical_format


def test_ids_that_change_in_place_are_looked_up_again():
    gene_map, asked = GeneMap.of(as_ids("abc")), as_ids("cz")
    assert gene_map.rows_of(asked).tolist() == [2, -1]
    asked[1] = "a"
    assert gene_map.rows_of(asked).tolist() == [2, 0]


def test_some_genes_are_fitted_as_among_all():
    rng, labels = np.random.default_rng(0), np.arange(14) < 7
    whole = Regression(rng.normal(size=(503, 14)), design_of(labels))
    rows, many = np.flatnonzero(rng.random(503) < 0.3), rng.permuted([labels] * 20, axis=1)
    assert np.array_equal(whole.among(rows).t(labels[None]), whole.t(labels[None])[rows])
    np.testing.assert_allclose(whole.among(rows).t(many), whole.t(many)[rows], atol=1e-12)


@pytest.mark.parametrize("size", [8, 30])
def test_rough_scores_give_the_exact_counts(size):
    """With 8 samples every labelling is drawn, so each observed score has a tie."""
    rng, labels = np.random.default_rng(0), np.arange(size) < size // 2
    design, values, asked = design_of(labels), rng.normal(size=(20_000, size)), []
    genes = as_ids(map(str, range(len(values))))
    sets = Sets(GeneSets.of({gene: [gene] for gene in genes[:50]}), [GeneMap.of(genes)])

    def exactly(scores, case):
        asked.append(case)
        return scores

    def roughly(scores, case):
        return scores + rng.uniform(-1, 1, scores.shape) * 0.9 * ROUGH_ERROR

    def tally(**options):
        asked.clear()
        permutations = make_permutations(design, 2000, 0)
        own = design.relabelled(labels[None])
        found = permutation_test(
            own, permutations, sets, lambda x: values[:50] @ (x.T - 0.5), exactly, **options
        )
        return found.above.tolist(), found.tied.tolist(), len(asked)

    (*exact, every), (*rough, some) = tally(), tally(roughly=roughly)
    assert rough == exact and some < every


TEXT = st.text(st.sampled_from('ab1. \t\n"=+-@é\xa0'), max_size=5) | st.none()


@given(
    st.lists(st.tuples(TEXT, st.floats(), st.integers(-9, 9), st.booleans(), TEXT | st.floats()))
)
def test_a_table_reads_back_as_the_one_that_pandas_writes(tmp_path_factory, rows):
    table = pd.DataFrame(rows, columns=["=text", "number", "whole", "flag", 'any "kind"'])
    table = table.assign(rounded=table["whole"] * 1.0, coded=table["=text"].astype("category"))
    safe = table.apply(lambda x: x if x.dtype.kind in "fib" else x.astype(object).map(as_text))
    expected = safe.rename(columns=as_text).to_csv(sep="\t", index=False, lineterminator="\n")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(tables, "ROWS_AT_ONCE", 2)
        tables.write_tsv(table, path := tmp_path_factory.getbasetemp() / "table.tsv")
    ours, theirs = (
        pd.read_csv(each, sep="\t", float_precision="round_trip")
        for each in (path, io.StringIO(expected))
    )
    pd.testing.assert_frame_equal(ours, theirs, check_exact=True)
