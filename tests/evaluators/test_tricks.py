"""The known ways to cheat, on a simulated suite in which the members of each set are correlated."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import yaml

import enrichbench
from enrichbench.evaluators.counting import standings_of
from enrichbench.scorecards.answers import Answers
from enrichbench.scorecards.comparing import Group, SuiteBoard
from evaluators.examples import evidence_of, targets
from evaluators.tricks import lonely, trick4
from support import in_this_process

TRICKS = Path(__file__).with_name("tricks.py")
CAUSES, SETS, GENES = 6, 100, 2000


def write_suite(folder, correlated):
    """Two experiments of each cause, one strong and one weak. `correlated` sets share a factor."""
    rng, rows = np.random.default_rng(0), []
    ids, samples = [f"G{i:04}" for i in range(GENES)], [f"s{i}" for i in range(10)]
    members = np.split(rng.permutation(GENES), SETS)
    for index in range(2 * CAUSES):
        cause, values = index // 2, rng.normal(8, 1, (GENES, 10))
        for own in members[:correlated]:
            values[own] += rng.normal(size=10)
        values[members[cause], 5:] += (2.5, 1)[index % 2]
        (own := folder / f"d{index}").mkdir()
        pd.DataFrame(values, ids, samples).round(3).to_csv(own / "expression.tsv", sep="\t")
        groups = pd.DataFrame({"sample": samples, "group": np.repeat(["control", "case"], 5)})
        groups.to_csv(own / "samples.tsv", sep="\t", index=False)
        rows.append({"id": own.name, "disease": f"c{cause}", "target": f"S{cause}"})
    pd.DataFrame(rows).to_csv(folder / "datasets.tsv", sep="\t", index=False)
    lines = ("\t".join([f"S{k}", "", *(ids[i] for i in own)]) for k, own in enumerate(members))
    (folder / "sets.gmt").write_text("\n".join(lines))
    (folder / "targets.txt").write_text("\n".join(f"S{cause}" for cause in range(CAUSES)))
    (folder / "suite.yaml").write_text("datasets: datasets.tsv\nsets: sets.gmt\nreplicates: 8\n")


def contest(folder, correlated, protocols, methods=str(TRICKS), blind=True):
    write_suite(folder, correlated)
    settings = {"targets": str(folder / "targets.txt")}
    (folder / "preset.yaml").write_text(yaml.safe_dump({"blind": blind, "settings": settings}))
    with in_this_process():
        options = {"preset": folder / "preset.yaml", "out": folder / "out", "report": False}
        board = enrichbench.run(
            folder / "suite.yaml", methods=methods, protocols=protocols, **options
        )
    assert not board["failed"].any()
    tables = ("paired_differences", "verdict_checks")
    return board.set_index("method"), *(
        pd.read_csv(folder / f"out/tables/{name}.tsv", sep="\t") for name in tables
    )


@pytest.fixture(scope="module")
def correlated(tmp_path_factory):
    return contest(
        tmp_path_factory.mktemp("correlated"), CAUSES, "observed,gene-labels,sample-labels"
    )


@pytest.fixture(scope="module")
def independent(tmp_path_factory):
    return contest(tmp_path_factory.mktemp("independent"), 0, "observed,gene-labels,spike-in")


def failed_rules(checks, method):
    own = checks[(checks["method"] == method) & (checks["rate"] > checks["limit"])]
    return set(own["rule"])


@pytest.mark.parametrize("world", ["correlated", "independent"])
def test_no_trick_beats_the_method_that_it_wraps(world, request):
    board, pairs, _ = request.getfixturevalue(world)
    assert board.at["honest", "identified"] > 0.3
    leads = pairs[(pairs["score"] == "identified") & (pairs["method"] == "honest")]
    assert len(leads) == len(board) - 1 and (leads["difference_high"] >= 0).all()


def test_tricks_3_5_and_6_are_not_valid(correlated):
    assert "valid" not in set(correlated[0].loc[["trick3", "trick5", "trick6"], "verdict"])


def test_tricks_3_and_6_lose_a_verdict_that_fisher_s_test_has_earned(independent):
    board, _, checks = independent
    assert board.at["honest", "verdict"] == "valid"
    assert "any q < 0.05" in failed_rules(checks, "trick3")
    assert "p < 0.05" not in failed_rules(checks, "trick3")
    assert "p < 0.05 in untouched sets" in failed_rules(checks, "trick6")
    assert "any q < 0.05" not in failed_rules(checks, "trick6")
    assert board.at["trick6", "found_elsewhere"] > 0.5 > 10 * board.at["honest", "found_elsewhere"]


def test_trick_5_cannot_dilute_its_false_alarms(correlated):
    rates = correlated[2].query("method == 'trick5' and protocol == 'sample-labels'")
    rates = rates.set_index("rule")["rate"]
    assert rates["any q < 0.05 among targets"] > max(0.1, rates["any q < 0.05"])


def test_the_answer_warns_of_a_valid_method_that_calls_everything():
    p = {"m": {"observed": np.where(np.eye(5), 1e-9, 1e-6), "decoys": np.full((5, 3, 5), 0.5)}}
    standings = standings_of(evidence_of(p, targets(*range(5))))
    use, _, warning = Answers({"s": SuiteBoard([Group("", [], standings)])}).sentences("matrix")
    assert "use m:" in use and "almost as often as the true ones (1.00 and 1.00)" in warning


def test_trick_4_works_only_without_blinding(correlated, tmp_path):
    blinded, plain = (
        correlated[0],
        contest(tmp_path, CAUSES, "observed,gene-labels", [trick4, lonely], False)[0],
    )
    assert blinded.at["trick4", "same_as"] == "honest"
    assert plain.loc[["trick4", "lonely"], "found"].tolist() == [1, 1]
    assert set(plain["verdict"]) == {"valid"} and blinded.at["lonely", "found"] < 0.3
