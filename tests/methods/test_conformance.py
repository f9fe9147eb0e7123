"""Every native method passes `check`, and each check fails a method that deserves it."""

import time

import numpy as np
import psutil
import pytest
from scipy.special import ndtr
from typer.testing import CliRunner

import enrichbench
from enrichbench import Skip, method
from enrichbench.cli import make_app
from support import registry

NATIVE = [name for name, each in registry().methods.items() if each.is_native]


@pytest.fixture(autouse=True)
def _discover_once(monkeypatch):
    monkeypatch.setattr("enrichbench.workflows.conformance.check.discover", registry)


@pytest.mark.parametrize("name", NATIVE)
def test_every_native_method_conforms(name):
    fewer = [f"{k}=500" for k in ("permutations", "draws") if k in registry().method(name).settings]
    fewer += ["of=ulm+cerno"] * ("members" in registry().method(name).needs)
    table = enrichbench.assert_conforms(f"{name}[{','.join(fewer)}]", isolated=False)
    assert table.set_index("check").loc["signal: plain", "outcome"] == "pass"


def z_of(genes, sets):
    t = genes.t - genes.t.mean(axis=1, keepdims=True)
    return sets.sum(t / t.std(axis=1, keepdims=True)) / np.sqrt(sets.sizes)


def sound(genes, sets):
    return 2 * ndtr(-np.abs(z_of(genes, sets)))


def above_one(genes, sets):
    return sound(genes, sets) + 1


def all_missing(genes, sets):
    return np.full(sets.shape, np.nan)


def declines_everything(genes, sets):
    raise Skip("no")


def unseeded(genes, sets):
    return sound(genes, sets) * np.random.default_rng().uniform(0.99, 1)


def one_stream_for_the_batch(genes, sets, seeds):
    return sound(genes, sets) * np.random.default_rng(seeds[0]).uniform(0.99, 1, sets.shape)


def ties_by_row(genes, sets):
    return sound(genes, sets) * (0.9 + 0.1 * genes.p[:, :1])


def wrong_tail(genes, sets):
    return ndtr(z_of(genes, sets))


def overconfident(genes, sets):
    return 2 * ndtr(-3 * np.abs(z_of(genes, sets)))


def trips_on_unmeasured(genes, sets):
    assert sets.sizes.all()
    return sound(genes, sets)


def spoiled_by_unmeasured(genes, sets):
    return sound(genes, sets) + 0 * z_of(genes, sets).sum(axis=1, keepdims=True)


def trips_outside_network(genes, sets, network):
    assert sets.whole.over(network.genes).sum(axis=1).all()
    return sound(genes, sets)


def declines_every_gene(genes, sets):
    if (sets.sizes == sets.n_genes).any():
        raise Skip("a set is too large")
    return sound(genes, sets)


def spoiled_by_constant(genes, expression, sets):
    return sound(genes, sets) + 0 * (1 / expression.std(axis=1)).sum()


def trips_on_few(genes, design, sets):
    assert design.residual_df > 2
    return sound(genes, sets)


def calls_an_empty_list(de, sets):
    share = de.mean(axis=1, keepdims=True)
    z = (sets.sum(de) - share * sets.sizes) / np.sqrt(share * sets.sizes)
    return np.nan_to_num(ndtr(-z))


CONTRACT = ["contract: plain", "contract: paired", "contract: counts"]
SIGNAL = ["signal: plain", "signal: paired", "signal: counts"]
FAULTS = {
    sound: [],
    above_one: CONTRACT,
    all_missing: CONTRACT,
    declines_everything: CONTRACT,
    unseeded: ["determinism: same seed"],
    one_stream_for_the_batch: ["determinism: batch"],
    ties_by_row: ["determinism: gene order"],
    wrong_tail: SIGNAL,
    overconfident: ["null: gene-labels, independent"],
    trips_on_unmeasured: ["edge: unmeasured set"],
    spoiled_by_unmeasured: ["edge: unmeasured set"],
    trips_outside_network: ["edge: set outside the network"],
    declines_every_gene: ["edge: set of every gene"],
    spoiled_by_constant: ["edge: constant gene"],
    trips_on_few: ["edge: 2 against 2"],
    calls_an_empty_list: ["edge: empty list"],
}


def having(outcome, function, isolated=False, options=(), **declared):
    table = enrichbench.check(method(**declared)(function), isolated=isolated, **dict(options))
    return table[table["outcome"] == outcome].set_index("check")["detail"]


@pytest.mark.parametrize("function", FAULTS, ids=lambda function: function.__name__)
def test_a_fault_fails_its_own_check_alone(function):
    assert list(having("fail", function).index) == FAULTS[function]


def test_a_control_must_be_blind():
    assert list(having("fail", sound, family="control").index) == SIGNAL


def test_liberal_only_on_correlated_genes_is_a_warning():
    warned = having("warning", sound, null="self-contained")
    assert list(warned.index) == ["null: sample-labels, correlated"]


@pytest.mark.slow
def test_a_crash_is_pinned_on_its_cause():
    def crashes(genes, design, sets):
        if design.residual_df == 2:
            psutil.Process().kill()
        t = genes.t - genes.t.mean(axis=1, keepdims=True)
        return ndtr(-sets.sum(t / t.std(axis=1, keepdims=True)) / np.sqrt(sets.sizes))

    failed = having("fail", crashes, isolated=True)
    assert list(failed.index) == ["edge: 2 against 2"]
    assert "the worker process died" in failed.iloc[0]


@pytest.mark.slow
def test_a_hang_is_explained():
    def hangs(sets):
        time.sleep(600)

    failed = having("fail", hangs, isolated=True, options={"timeout": 0.1})
    assert list(failed.index) == CONTRACT and failed.str.startswith("timeout").all()


def test_the_command_and_the_assertion_explain_a_failure(tmp_path):
    file = tmp_path / "mine.py"
    file.write_text("from enrichbench import method\n@method()\ndef mine(sets):\n    return 1 / 0")
    with pytest.raises(AssertionError, match="mine, contract: plain: failed: ZeroDivisionError"):
        enrichbench.assert_conforms(file, isolated=False)
    result = CliRunner().invoke(make_app(), ["check", str(file)])
    assert result.exit_code == 1 and str(result.exception) == "3 of 4 checks failed"
    assert "line 4, in mine" in result.output
