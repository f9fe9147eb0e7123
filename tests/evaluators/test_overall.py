"""One ranking over several suites."""

import numpy as np
import pytest

from enrichbench.evaluators.counting import standings_of
from enrichbench.evaluators.overall import SuiteScores, input_of, overall
from enrichbench.output.manifest import ContestantRecord
from evaluators.examples import evidence_of, targets

NEEDS = {"m": ["expression"], "t": ["genes"], "l": ["de"], "n": ["de", "network"]}


def suite(found, kind="matrix", loud=(), size=20):
    """Each method, whose first letter says what it needs, finds this share of the targets."""
    p = {
        name: {
            "observed": np.where(np.eye(size) * (np.arange(size) < share * size), 1e-9, 0.5),
            "gene-labels": np.full((size, 3, size), 1e-3 if name in loud else 0.5),
        }
        for name, share in found.items()
    }
    records = {name: {"needs": NEEDS[name[0]]} for name in found}
    evidence = evidence_of(p, targets(*range(size)), records=records)
    evidence.context["datasets"]["input"] = kind
    return standings_of(evidence)


def ranking(kind, **suites):
    return overall({name: SuiteScores(name, each) for name, each in suites.items()}, kind)


def test_each_suite_weighs_the_same_and_only_methods_that_take_the_input_are_ranked():
    suites = {
        "a": suite({"m": 1, "t": 0.5, "l": 0.2}),
        "b": suite({"t": 1, "l": 0.4}, "table", size=10),
        "c": suite({"l": 0.9}, "list"),
    }
    expected = {
        "matrix": (["a"], {"m": 1, "t": 0.5, "l": 0.2}),
        "table": (["a", "b"], {"t": 0.75, "l": 0.3}),
        "list": (["a", "b", "c"], {"l": 0.5}),
    }
    for kind, (used, scores) in expected.items():
        found = ranking(kind, **suites)
        assert found.suites == used and found.sampled == ["a"] and found.best == next(iter(scores))
        assert found.table.set_index("method")["identified"].to_dict() == pytest.approx(scores)


def test_the_answer_is_the_best_valid_method_with_its_ties_by_the_suites_with_samples():
    found = {"t-loud": 1, "t-best": 0.8, "t-close": 0.75, "t-far": 0.1}
    answer = ranking(
        "table", a=suite(found, loud=["t-loud"]), b=suite(found, "table", loud=["t-best"])
    )
    assert answer.table["method"][0] == "t-loud"
    assert (answer.best, answer.ties, answer.without) == ("t-best", ["t-close"], {})


def test_it_says_when_one_suite_decides():
    a, b = suite({"m1": 1, "m2": 0.2}), suite({"m1": 0.5, "m2": 0.6})
    assert ranking("matrix", a=a, b=b).without == {"a": "m2"}


def test_a_method_that_lacks_a_suite_takes_it_from_nobody_else():
    a, b = suite({"m1": 1, "m2": 0.2, "m3": 1}), suite({"m1": 0.5, "m2": 0.6})
    answer = ranking("matrix", a=a, b=b, stray=suite({"m2": 1}))
    assert (answer.suites, answer.unranked) == (["a", "b"], ["m3"])


def test_a_suite_without_a_network_counts_however_many_methods_need_one():
    with_network = suite({"l": 1, "n1": 0.5, "n2": 0.5, "n3": 0.5})
    answer = ranking("list", a=with_network, b=suite({"l": 0.2}))
    assert (answer.suites, answer.unranked) == (["a", "b"], ["n1", "n2", "n3"])
    assert answer.table["identified"].tolist() == pytest.approx([0.6])


@pytest.mark.parametrize(
    ("label", "facts", "kind"),
    [
        ("x", {"needs": ["de", "sets", "network"], "settings": {"list": "top"}}, "list"),
        ("x[list=top:up]", {"needs": ["de"], "settings": {"list": "top:up"}}, "table"),
        ("x", {"needs": ["de", "genes"]}, "table"),
        ("x[calibrate=99]", {"needs": ["de"]}, "matrix"),
        ("x", {"needs": ["given", "sets"]}, "matrix"),
        ("x[input=list]", {"needs": ["given"], "settings": {"input": "list"}}, "list"),
    ],
)
def test_the_input_that_a_method_s_results_rest_on(label, facts, kind):
    assert input_of(ContestantRecord(label=label, method="x", **facts)) == kind
