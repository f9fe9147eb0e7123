import numpy as np
import pandas as pd
import pytest
from scipy import stats
from typer.testing import CliRunner

import enrichbench
from enrichbench import EnrichbenchError
from enrichbench.cli import make_app
from enrichbench.evaluators.simulation import rejection_rate
from enrichbench.output.manifest import read_manifest
from support import SHARED

SMALL = """
settings:
  small: {genes: 4, controls: 12, cases: 20, control: [{}], case: [{shift: 1}]}
"""


def test_power_is_the_theorys_and_each_kind_of_method_gets_what_it_needs(tmp_path):
    (tmp_path / "small.yaml").write_text(SMALL)
    arguments = [
        *("simulate", "--settings", str(tmp_path / "small.yaml"), "--deltas", "0,0.6"),
        *("--methods", "camera,hotelling,spia", "--replicates", "200", "--background", "80"),
        *("--jobs", "1", "--out", str(tmp_path / "out")),
    ]
    result = CliRunner().invoke(make_app(), arguments)
    assert result.exit_code == 0, result.output
    table = pd.read_csv(tmp_path / "out/power.tsv", sep="\t", index_col=["method", "delta"])
    theory = stats.ncf(4, 27, 12 * 20 / 32 * 4 * 0.6**2).sf(stats.f(4, 27).isf(0.05))
    for key, rate in {("hotelling", 0): 0.05, ("hotelling", 0.6): theory}.items():
        assert stats.binomtest(table["rejections"][key], 200, rate).pvalue > 0.001
    assert table["power"]["camera", 0] < 0.12 < 0.6 < table["power"]["camera", 0.6]
    assert table["power"]["spia"].isna().all()
    assert "simulated genes have neither" in read_manifest(tmp_path / "out").notices[0]

    p = pd.read_parquet(tmp_path / "out/pvalues").query("gene_set == 'simulated'")
    assert (p["p_value"] <= 0.05).sum() == table["rejections"].sum()
    assert len(p) == len(pd.read_csv(tmp_path / "out/cases.tsv", sep="\t")) == 1200


def test_batches_and_other_settings_do_not_change_a_pvalue(tmp_path, monkeypatch):
    found = []
    for settings, size in (("D", 3), ("A,D", 100)):
        monkeypatch.setenv("ENRICHBENCH_CACHE", str(tmp_path / f"cache{size}"))
        options = {"deltas": [0.3], "replicates": 8, "jobs": 1, "out": tmp_path / str(size)}
        enrichbench.simulate(settings, methods="nstat", batch_size=size, **options)
        p = pd.read_parquet(options["out"] / "pvalues").query("dataset == 'D delta=0.3'")
        found.append(p["p_value"].tolist())
    assert found[0] == found[1]
    assert len(set(found[0])) > 4


def test_a_missing_pvalue_costs_power_but_does_not_lower_false_positives():
    p = np.array([0.05, 0.5, np.nan, np.nan])
    assert rejection_rate(p, 0)["power"] == 0.5
    rate = rejection_rate(p, 0.3)
    assert rate["power"] == 0.25
    interval = stats.binomtest(1, 4).proportion_ci()
    assert (rate["power_low"], rate["power_high"]) == pytest.approx(interval)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"settings": "Z"}, "unknown setting 'Z'"),
        ({"settings": "absent.yaml"}, "no such file"),
        ({"settings": ""}, "no setting was chosen"),
        ({"deltas": "0,much"}, "deltas"),
        ({"deltas": "nan"}, "deltas"),
        ({"replicates": 0}, "replicates"),
        ({"jobs": 0}, "jobs"),
    ],
)
def test_bad_options_are_refused_before_anything_is_written(tmp_path, options, message):
    with pytest.raises(EnrichbenchError, match=message):
        enrichbench.simulate(**options, out=tmp_path / "out")
    assert not (tmp_path / "out").exists()


@pytest.mark.slow
@pytest.mark.shared
def test_power_agrees_with_the_originals():
    theirs = pd.read_csv(SHARED / "reference/simulation/power.tsv", sep="\t")
    names = {
        "roast-upordown": "roast",
        "gseattperm-two-sided": "gseattperm",
        "n-statistic": "nstat",
    }
    theirs["method"] = theirs["test"].replace(names)
    ours = enrichbench.simulate("A,D,H", deltas="0,0.3,0.5", replicates=200, jobs=1)
    both = ours.merge(theirs, on=["setting", "delta", "method"])
    assert len(both) == 63
    for row in both.itertuples():
        counts = [(row.rejections_x, row.replicates_x), (row.rejections_y, row.replicates_y)]
        assert stats.fisher_exact([[k, n - k] for k, n in counts]).pvalue > 0.01 / len(both), row
