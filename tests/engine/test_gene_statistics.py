"""The gene statistics of counts are computed once, whatever method asks for them."""

import numpy as np
import pandas as pd
import pytest

import enrichbench
from enrichbench.engine import execute
from enrichbench.engine.eviction import entries_of, keep_within_limit
from enrichbench.engine.executor import InProcess
from enrichbench.stats.differential import DifferentialExpression


@pytest.fixture
def fits(monkeypatch, tmp_path):
    """The statistic of each fit that a method has asked for, with an empty cache."""
    monkeypatch.setenv("ENRICHBENCH_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(execute, "executor_for", lambda *_: InProcess())
    asked, test = [], DifferentialExpression._test

    def counted(self, statistic, labels):
        if type(self) is not DifferentialExpression:
            asked.append(statistic)
        return test(self, statistic, labels)

    monkeypatch.setattr(DifferentialExpression, "_test", counted)
    return asked


def p_values(methods, seed=0, **options):
    rng, genes = np.random.default_rng(seed), [f"g{n}" for n in range(1200)]
    counts = pd.DataFrame(
        rng.poisson(rng.uniform(20, 500, (1200, 1)), (1200, 6)), genes, [*"abcdef"]
    )
    groups = pd.Series(["case", "control"] * 3, counts.columns)
    sets = {"one": genes[:30], "other": genes[30:90]}
    options |= {"samples": groups, "methods": methods, "calibrate": 0}
    return enrichbench.analyze(counts, sets, **options)["p_value"].tolist()


def test_another_method_reads_the_statistics_and_gets_the_same_p_values(fits):
    p_values("fisher")
    assert fits == ["moderated"]
    from_cache = p_values("fgsea[multilevel=false]")
    assert fits == ["moderated"]
    assert from_cache == p_values("fgsea[multilevel=false]", recompute=True)


def test_other_counts_or_another_statistic_are_fitted_anew(fits):
    p_values("fisher")
    p_values("fisher", seed=1)
    p_values("fisher", statistic="trend")
    assert fits == ["moderated", "moderated", "trend"]


def test_they_count_toward_the_limit_and_are_evicted(fits):
    p_values("fisher")
    assert len(entries_of("prepared")) == 1
    keep_within_limit(0)
    assert not entries_of("prepared")
