import numpy as np
import pandas as pd
import pytest

from enrichbench.model import GeneMap, Sets
from enrichbench.stats.linear import GroupMoments
from enrichbench_methods.per_gene.gsea import signal_to_noise
from enrichbench_methods.per_gene.gsva import sample_scores
from enrichbench_methods.per_gene.random_sets import random_set_scores
from enrichbench_methods.per_gene.walk import enrichment_scores, steps_by_score
from support import (
    OWN,
    assert_equal_values,
    assert_within_sampling_error,
    on_both_references,
    run_one,
    with_values,
)


def sets_of(reference):
    return Sets(reference.knowledge.sets, [GeneMap.of(reference.dataset().genes)])


def scores_on(reference, ranking):
    sets = sets_of(reference)
    scores = enrichment_scores(sets.of(0).members, steps_by_score(ranking))
    return pd.Series(scores[:, 0], sets.whole.names)


def assert_same_counts(ours, theirs, draws):
    """The same number of permutations lie beyond. Where it is none, ours is still above 0."""
    assert (ours > 0).all()
    assert_equal_values((ours * draws).round(), (theirs * draws).round(), rtol=0)


@on_both_references
@pytest.mark.parametrize(("name", "answer"), [("camera", "camera-fixed"), ("camera-flex",) * 2])
def test_camera_equals_limma(reference, name, answer):
    theirs = reference.expected(answer)
    ours = reference.run(f"{name}[trend=true]")
    assert_equal_values(ours.p_value, theirs.p_value)
    assert (ours.statistic[theirs.index] > 0).equals(theirs.direction == "Up")
    assert_equal_values(reference.run(name).p_value, theirs.p_value_no_trend)


@pytest.mark.parametrize(
    ("name", "answer", "kind"),
    [("camera", "camera-fixed", kind) for kind in ("paired", "counts", "paired-counts")]
    + [("camera-flex", "camera-flex", kind) for kind in ("paired", "counts")],
)
def test_camera_equals_limma_on_pairs_and_counts(name, answer, kind):
    theirs = OWN.expected(answer)[f"p_{kind.replace('-', '_')}"]
    assert_equal_values(OWN.run(name, kind).p_value, theirs)


@on_both_references
def test_roast_agrees_with_limma(reference):
    # Our sets share their rotations, and so their sampling error; more draws make it small.
    theirs = reference.expected("roast")
    ours = reference.run("roast[permutations=20000,sequential=false]")
    assert_equal_values(ours.statistic, theirs.mean_z)
    assert_within_sampling_error(ours.p_value, theirs.p_value, 2000)
    mixed = reference.run("roast[permutations=20000,mixed=true,sequential=false]")
    assert_within_sampling_error(mixed.p_value, theirs.p_mixed, 2000)


@pytest.mark.parametrize("kind", ["paired", "counts", "paired-counts"])
def test_roast_agrees_with_limma_on_pairs_and_counts(kind):
    theirs = OWN.expected("roast")[f"p_{kind.replace('-', '_')}"]
    assert_within_sampling_error(OWN.run("roast[sequential=false]", kind).p_value, theirs, 2000)


@on_both_references
def test_gsva_equals_the_original(reference):
    theirs = reference.expected("gsva-scores")
    (scores,) = sample_scores(reference.dataset().values, sets_of(reference))
    np.testing.assert_allclose(
        pd.DataFrame(scores, reference.knowledge.sets.names).loc[theirs.index], theirs, rtol=1e-6
    )
    ours = reference.run("gsva")
    assert_equal_values(ours.p_value, reference.expected("gsva").p_value)
    assert_equal_values(ours.statistic, reference.expected("gsva").t)


@on_both_references
def test_gsea_replays_the_original(reference):
    data, theirs = reference.dataset(), reference.expected("gsea")
    # The original adds 1e-8 to every value, which decides the order of tied genes.
    data, labels = with_values(data, data.values + 1e-8), reference.permutations("gsea")
    ranking = signal_to_noise(GroupMoments(data.values), data.design.groups[None])
    ours = run_one("gsea[counting=original]", data, reference.knowledge, permutations=labels)
    # The original prints five digits, and three or four of a p-value.
    assert_equal_values(scores_on(reference, ranking), theirs.es, rtol=5e-5)
    assert np.isclose(ours.statistic[theirs.index], theirs.nes, rtol=1e-4).mean() > 0.98
    assert np.isclose(ours.p_value[theirs.index], theirs.p_value, atol=5e-4).mean() > 0.98
    # Where a walk's two extremes nearly tie, its rounding can give one permutation the other sign.
    assert_equal_values(ours.statistic, theirs.nes, rtol=1e-3)
    assert_equal_values(ours.p_value, theirs.p_value, atol=0.001 + 5e-5)


@on_both_references
@pytest.mark.parametrize(("name", "score"), [("gsa", "score"), ("padog", "padog_score")])
def test_restandardised_methods_replay_the_originals(reference, name, score):
    theirs, labels = reference.expected(name), reference.permutations(name)
    ours = reference.run(f"{name}[counting=original]", permutations=labels)
    assert_equal_values(ours.statistic, theirs[score])
    assert_same_counts(ours.p_value, theirs.p_value, len(labels))


@pytest.mark.parametrize(("name", "score"), [("gsa", "score"), ("padog", "padog_score")])
def test_restandardised_scores_equal_the_originals_on_pairs(name, score):
    ours = OWN.run(f"{name}[permutations=10]", "paired")
    assert_equal_values(ours.statistic, OWN.expected(name)[f"{score}_paired"])


@on_both_references
def test_safe_replays_the_original(reference):
    theirs, labels = reference.expected("safe"), reference.permutations("safe")
    ours = reference.run("safe[counting=original]", permutations=labels)
    # The original ranks |t| that are equal but for rounding error as if they differed.
    assert_equal_values(ours.statistic, theirs.rank_sum, atol=5.5)
    assert_same_counts(ours.p_value, theirs.p_value, len(labels) + 1)


@on_both_references
def test_samgs_replays_the_original(reference):
    theirs, labels = reference.expected("samgs"), reference.permutations("samgs")
    ours = reference.run(f"samgs[counting=original,s0={theirs.s0.iloc[0]}]", permutations=labels)
    assert_equal_values(ours.statistic, theirs.sum_squares)
    assert_same_counts(ours.p_value, theirs.p_value, len(labels))


@on_both_references
def test_fgsea_simple_agrees_with_the_original(reference):
    theirs = reference.expected("fgsea-simple")
    ranking = reference.expected("limma").t[reference.dataset().genes].to_numpy()[:, None]
    assert_equal_values(scores_on(reference, ranking), theirs.es)
    ours = reference.run("fgsea[multilevel=false]")
    # Only the draws of the same sign count, which on a lopsided ranking may be a third.
    assert_within_sampling_error(ours.p_value, theirs.p_value, 2000 / 3)
    assert_equal_values(ours.statistic, theirs.nes, rtol=0.05)
    # The score is divided by the mean of those draws, whose error is that of a mean.
    sets = reference.knowledge.sets
    measured = pd.Series(sets.over(reference.dataset().genes).sum(axis=1), sets.names)
    sizes, at = np.unique(measured[theirs.index].astype(int), return_inverse=True)
    nulls = random_set_scores(np.abs(np.sort(ranking[:, 0])[::-1]), sizes, 2000, 5)[at]
    alike = np.ma.masked_less(nulls * np.sign(theirs.es.to_numpy())[:, None], 0)
    error = alike.std(axis=1) / alike.mean(axis=1) * np.sqrt(2 / alike.count(axis=1))
    assert np.ma.median(error) < 0.02
    assert np.max(np.abs(ours.statistic[theirs.index] / theirs.nes - 1) / error.filled()) < 4


@on_both_references
def test_fgsea_multilevel_agrees_within_its_stated_error(reference):
    theirs = reference.expected("fgsea-multilevel")
    ours = reference.run("fgsea[eps=0]").p_value[theirs.index]
    z = np.log2(ours / theirs.p_value) / (theirs.log2err * np.sqrt(2))
    assert z.notna().all() and z.abs().max() < 4.5
    refined = z[theirs.p_value < 1e-3]
    assert len(refined) >= 2 and abs(refined.mean()) < 3.5 / np.sqrt(len(refined))


@on_both_references
def test_ks_equals_r(reference):
    theirs, ours = reference.expected("ks"), reference.run("ks[list=nguyen]")
    assert_equal_values(ours.statistic.abs(), theirs.statistic.fillna(0))
    assert_equal_values(ours.p_value, theirs.p_value)


@on_both_references
def test_wilcoxon_equals_r(reference):
    theirs = reference.expected("wilcoxon")
    assert_equal_values(reference.run("wilcoxon[list=nguyen]").p_value, theirs.p_value)


def test_a_group_of_zeros_gets_the_floor_of_gsea_s_deviation():
    cases = np.random.default_rng(0).uniform(1, 9, (200, 3))
    values, labels = np.hstack([cases, np.zeros((200, 2))]), np.arange(5) < 3
    deviation = np.maximum(cases.std(axis=1, ddof=1), 0.2 * cases.mean(axis=1))
    scores = signal_to_noise(GroupMoments(values), labels[None])[:, 0]
    np.testing.assert_allclose(scores, cases.mean(axis=1) / (deviation + 0.2))
