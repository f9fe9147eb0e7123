import numpy as np
import pandas as pd
import pytest

from enrichbench.model import Genes
from enrichbench.protocols.base import Source
from enrichbench.stats.counts import tmm_factors
from enrichbench.stats.differential import DifferentialExpression
from enrichbench.stats.lists import list_rule
from support import OWN, REAL, assert_equal_values, dataset_of, on_both_references


def genes_of(dataset, statistic="moderated"):
    return DifferentialExpression(Source(dataset, 1).matrix).genes(statistic, dataset.design.groups)


def assert_equals_limma(dataset, statistic, theirs):
    ours = pd.DataFrame(vars(genes_of(dataset, statistic)), dataset.genes)
    assert_equal_values(ours.effect, theirs.logFC, atol=1e-9)
    assert_equal_values(ours.t, theirs.t, atol=1e-9)
    assert_equal_values(ours.p, theirs.p_value)


@on_both_references
@pytest.mark.parametrize(
    ("answer", "kind", "statistic"),
    [
        ("limma", "plain", "moderated"),
        ("limma-trend", "plain", "trend"),
        ("limma-paired", "paired", "moderated"),
        ("limma-voom", "counts", "moderated"),
    ],
)
def test_moderated_t_equals_limma(reference, answer, kind, statistic):
    assert_equals_limma(reference.dataset(kind), statistic, reference.expected(answer))


def test_voom_equals_limma_on_pairs():
    assert_equals_limma(
        OWN.dataset("paired-counts"), "moderated", OWN.expected("limma-voom-paired")
    )


@on_both_references
def test_tmm_equals_edger(reference):
    data = reference.dataset("counts")
    ours = pd.Series(tmm_factors(data.values), data.samples)
    assert_equal_values(ours, reference.expected("tmm-factors").tmm_factor)


@pytest.mark.shared
@pytest.mark.parametrize(("rule", "name"), [("buzzao",) * 2, ("nguyen",) * 2, ("top", "top500")])
def test_list_rules_give_the_reference_lists(rule, name):
    data, chosen = REAL.dataset(), list_rule(rule)
    listed = data.genes[chosen.select(genes_of(data, chosen.statistic or "moderated"))]
    assert set(listed) == set((REAL.folder / f"de-{name}.txt").read_text().split())


def test_the_default_list_is_at_most_a_tenth_of_the_genes():
    assert list_rule("top").select(genes_of(OWN.dataset())).sum() == 60


def test_a_q_value_cut_adjusts_for_all_genes():
    p = np.array([0.001, 0.02, 0.04, 0.9])
    listed = list_rule("q:0.05").select(Genes(p, p, p))
    assert listed.tolist() == [True, True, False, False]


@pytest.mark.parametrize("statistic", ["moderated", "trend", "welch"])
def test_a_constant_gene_has_no_effect_and_spoils_no_other(statistic):
    values = OWN.dataset().values.copy()
    values[0] = 0.1
    genes = genes_of(dataset_of(values, OWN.dataset().design.groups), statistic)
    assert (genes.t[0], genes.p[0]) == (0, 1) and np.isfinite(genes.p).all()
