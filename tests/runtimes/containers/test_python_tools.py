"""The plugin of Python tools, in its image. It must be installed."""

import contextlib
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from enrichbench.model import Status
from enrichbench.protocols.base import Source
from enrichbench.runtimes.launchers.docker_images import connect
from enrichbench.stats.differential import DifferentialExpression
from enrichbench.workflows.resources.images import images
from runtimes.containers.shell import BASE
from support import (
    CASE,
    OWN,
    assert_equal_values,
    assert_within_sampling_error,
    run_cases,
    run_one,
    with_values,
)

pytestmark = pytest.mark.docker


def t_statistics(dataset):
    genes = DifferentialExpression(Source(dataset, 1).matrix).genes(
        "moderated", dataset.design.groups
    )
    return pd.Series(genes.t, dataset.genes)


def memberships(genes):
    found = {name: genes.isin(members) for name, members in OWN.knowledge.sets.as_dict().items()}
    return {name: inside for name, inside in found.items() if 0 < inside.sum() < len(genes)}


def test_gseapy_agrees_with_native_gsea():
    theirs = OWN.run("gsea@gseapy", base=BASE).dropna(subset="p_value")
    ours = OWN.run("gsea[counting=original]").dropna(subset="p_value")
    assert theirs.index.equals(ours.index)
    assert np.sign(theirs.statistic).equals(np.sign(ours.statistic))
    # A p-value is a share of the scores of one sign: about half of the 2,000.
    assert_within_sampling_error(ours.p_value, theirs.p_value, draws=1000)


def test_gseapy_declines_pairs():
    (outcome,) = run_cases("gsea@gseapy", OWN.dataset("paired"), OWN.knowledge, base=BASE).outcomes
    assert outcome.status is Status.SKIPPED and "pairs" in outcome.message


def test_ulm_is_a_t_test_of_members_against_the_rest():
    t = t_statistics(OWN.dataset())
    tests = {s: stats.ttest_ind(t[m], t[~m]) for s, m in memberships(t.index).items()}
    found = OWN.run("ulm@decoupler", base=BASE)
    assert_equal_values(found.p_value, pd.Series({s: x.pvalue for s, x in tests.items()}))
    assert_equal_values(found.statistic, pd.Series({s: x.statistic for s, x in tests.items()}))


def test_blitzgsea_scores_a_running_sum_and_finds_planted_sets():
    dataset = OWN.dataset()
    sets = memberships(pd.Index(dataset.genes))
    up, down = [name for name, inside in sets.items() if inside.sum() >= 20][-2:]
    noise = np.random.default_rng(1).normal(size=dataset.values.shape)
    planted = with_values(
        dataset, noise + np.outer(1.0 * sets[up] - sets[down], dataset.design.groups)
    )
    found = run_one("prerank@blitzgsea", planted, OWN.knowledge, base=BASE)
    assert set(found.p_value.nsmallest(2).index) == {up, down}
    assert found.statistic[up] > 0 > found.statistic[down]
    t = t_statistics(planted).sort_values(ascending=False)
    weight = np.abs(t - t.mean()).to_numpy()
    scores = {}
    for name, inside in memberships(t.index).items():
        walk = np.cumsum(np.where(inside, weight / weight[inside].sum(), -1 / (~inside).sum()))
        scores[name] = walk[np.abs(walk).argmax()]
    assert_equal_values(found.statistic, pd.Series(scores))


def test_the_hosts_certificates_are_not_in_the_image():
    (image,) = images("ulm@decoupler", base=BASE).id
    with contextlib.closing(connect()) as client:
        steps = [step["CreatedBy"] for step in client.api.history(image)]
        search = ["find", "/", "-xdev", "-name", "host-certificates.pem"]
        assert not client.containers.run(image, search, remove=True, network_mode="none")
    assert sum("COPY" in step for step in steps) == 1


def test_one_run_puts_four_languages_on_one_leaderboard(tmp_path):
    methods = ["fisher", "fisher@r", "binox@cpp", "gsea@gseapy[permutations=100]"]
    command = [sys.executable, "-m", "enrichbench", "run", CASE / "suite.yaml", "--out", tmp_path]
    options = ["--methods", ",".join(methods), "--protocols", "observed,gene-labels"]
    done = subprocess.run([*command, *options, "--replicates", "1"], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    board = pd.read_csv(tmp_path / "leaderboard.tsv", sep="\t", index_col="method")
    labels = ["fisher", "fisher@r", "binox@cpp[simulated]", methods[3]]
    assert board.loc[labels, ["rank_score", "fpr_gene_labels"]].notna().all(axis=None)
    assert board.rank_score["fisher"] == pytest.approx(board.rank_score["fisher@r"])
