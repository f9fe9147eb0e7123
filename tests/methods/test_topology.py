"""The topology methods against their originals."""

from functools import cache

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from enrichbench.model import GeneSets, Knowledge
from enrichbench.needs.inputs import Inputs
from enrichbench.protocols.base import Source
from enrichbench.protocols.labels import Observed
from enrichbench_methods.topology import graphs
from enrichbench_methods.topology.centrality import CENTRALITIES
from enrichbench_methods.topology.evidence import fisher_combination
from enrichbench_methods.topology.pathnet import enrichment, indirect_p, pooled
from enrichbench_methods.topology.perturbation import overlaps, placements, solve
from enrichbench_methods.topology.rontotools import _totals
from support import (
    OWN,
    REAL,
    assert_equal_values,
    assert_within_sampling_error,
    on_both_references,
    run_one,
)

DRAWS, OWN_ENTRY_DRAWS = 2000, 200
AS_THE_PACKAGE = "counting=original,omit_no_overlap=true"


@cache
def knowledge_of(reference):
    """A set for each diagram, since the originals test diagrams and not the sets of a GMT file."""
    topology = reference.knowledge.topology
    members = {name: graphs.drawn_genes(each) for name, each in topology.pathways.items()}
    return Knowledge(GeneSets.of(members), topology)


def run(reference, contestant):
    return run_one(contestant, reference.dataset(), knowledge_of(reference))


def inputs_of(reference, **settings):
    case = Observed().case(Source(reference.dataset(), 1), 0)
    return Inputs([case], knowledge_of(reference), settings)


def overlap_p(reference, reader):
    inputs = inputs_of(reference, list="nguyen")
    solutions = solve(inputs.topology, inputs.sets.whole, reader)
    return pd.Series(overlaps(solutions, inputs.de, inputs.sets).p[0], inputs.sets.whole.names)


def other_factor(combined, known):
    """The p-value that Fisher's method combined with `known`."""
    return (np.exp(-stats.chi2.isf(combined, 4) / 2) / known).clip(upper=1)


@on_both_references
def test_spia_agrees_with_the_original(reference):
    ours = run(reference, f"spia[list=nguyen,{AS_THE_PACKAGE}]").dropna()
    theirs = reference.expected("spia-nguyen")
    assert set(ours.index) == set(theirs.index)
    assert_equal_values(overlap_p(reference, "spia"), theirs.pNDE)
    p_perturbation = other_factor(ours.p_value[theirs.index], theirs.pNDE)
    assert_within_sampling_error(p_perturbation, theirs.pPERT.dropna(), DRAWS, doubled=True)


@pytest.mark.shared
@pytest.mark.parametrize(("rule", "answer"), [("nguyen", "spia-nguyen"), ("buzzao", "spia")])
def test_spia_accumulation_equals_the_original(rule, answer):
    ours, theirs = run(REAL, f"spia[list={rule},{AS_THE_PACKAGE}]").dropna(), REAL.expected(answer)
    assert set(ours.index) == set(theirs.index)
    assert_equal_values(ours.statistic, theirs.tA_raw, atol=1e-10)
    unperturbed = theirs.pPERT.isna()
    np.testing.assert_allclose(ours.p_value[theirs.index][unperturbed], theirs.pNDE[unperturbed])


@on_both_references
def test_rontotools_agrees_with_the_original(reference):
    ours = run(reference, f"rontotools[list=nguyen,{AS_THE_PACKAGE}]").dropna()
    theirs = reference.expected("rontotools").dropna(subset="p_value")
    assert set(ours.index) == set(theirs.index)
    assert_equal_values(overlap_p(reference, "rontotools"), theirs.pORA)
    assert_equal_values(ours.statistic, theirs.totalPert)
    p_perturbation = other_factor(ours.p_value[theirs.index], theirs.pORA.clip(lower=1e-6))

    # Both tails are measured from the null's mean, which is itself estimated. So pPert varies more
    # than a binomial share, also between two seeds of the original, and the mean gets its margin.
    inputs = inputs_of(reference, list="nguyen")
    solutions = solve(inputs.topology, inputs.sets.whole, "rontotools")
    needs = inputs.de, inputs.genes, inputs.sets, inputs.seeds
    errors = stats.norm.isf(0.5e-4 / len(theirs))
    for (_, index), response, _, placed in placements(solutions, *needs, DRAWS):
        name, null = inputs.sets.whole.names[index], _totals(*response, *placed)
        means = null.mean() + np.linspace(-errors, errors, 21) * null.std() * np.sqrt(2 / DRAWS)
        distance = np.abs(ours.statistic[name] - means) + 1e-9
        tails = (1 + np.sum(np.abs(null[:, None] - means) > distance, axis=0)) / (DRAWS + 1)
        assert p_perturbation[name] == pytest.approx(tails[10], abs=1e-3)
        gaps = np.arcsin(np.sqrt(tails)) - np.arcsin(np.sqrt(theirs.pPert[name]))
        assert max(gaps.min(), -gaps.max()) < errors / np.sqrt(2 * DRAWS), name
    assert (p_perturbation - theirs.pPert).abs().median() < 0.02


@on_both_references
@pytest.mark.parametrize(
    ("contestant", "answer"),
    [
        ("cepa-ora[list=nguyen,nodes=genes,{}]", "cepa-ora-nguyen"),
        ("cepa-ora[list=nguyen,nodes=entries,{}]", "cepa-ora-entries"),
        ("cepa-gsa[nodes=genes,{}]", "cepa-gsa"),
        ("cepa-gsa[nodes=entries,{}]", "cepa-gsa-entries"),
    ],
)
def test_cepa_agrees_with_the_original(reference, contestant, answer):
    assert_cepa_agrees(reference, contestant, reference.expected(answer))


@pytest.mark.shared
def test_cepa_ora_agrees_on_a_short_list():
    assert_cepa_agrees(REAL, "cepa-ora[list=buzzao,{}]", REAL.expected("cepa-ora"))


def assert_cepa_agrees(reference, contestant, theirs):
    draws = OWN_ENTRY_DRAWS if reference is OWN and "entries" in contestant else DRAWS
    for centrality in CENTRALITIES:
        column = centrality.replace("equal", "equal-weight").replace("-", "_")
        ours = run(reference, contestant.format(f"centrality={centrality}"))
        assert_equal_values(ours.statistic, theirs[f"score_{column}"])
        assert_within_sampling_error(ours.p_value, theirs[f"p_{column}"].dropna(), draws)
    ours = run(reference, contestant.format("combine=minimum"))
    assert_within_sampling_error(ours.p_value, theirs.p_value.dropna(), draws)
    if reference is OWN or "entries" not in contestant:
        assert set(ours.dropna().index) == set(theirs.index)


@on_both_references
def test_pathnet_direct_evidence_equals_the_original(reference):
    ours = run(reference, "pathnet[statistic=welch,indirect=false]").dropna()
    theirs = reference.expected("pathnet")
    assert set(ours.index) == set(theirs.index)
    assert_equal_values(ours.statistic, theirs.n_direct)
    assert_equal_values(ours.p_value, theirs.p_direct)


@on_both_references
def test_pathnet_agrees_with_the_original_step_by_step(reference):
    inputs = inputs_of(reference, statistic="welch")
    graph, names = pooled(inputs.topology, inputs.sets.whole), inputs.sets.whole.names
    rows = inputs.sets.of(0).gene_map.rows_of(graph.genes)
    measured = np.flatnonzero(rows >= 0)
    links, members = graph.links[measured][:, measured], graph.members[:, measured]
    genes, theirs = reference.expected("pathnet-genes"), reference.expected("pathnet")
    assert set(genes.index) == set(graph.genes[measured])
    genes = genes.loc[graph.genes[measured]]

    ours = indirect_p(links, inputs.genes.p[0], rows[measured], 1, DRAWS, "original")
    assert_within_sampling_error(pd.Series(ours, genes.index), genes.p_indirect, DRAWS)
    combined = fisher_combination(genes.p_direct, genes.p_indirect).fillna(genes.p_direct)
    assert_equal_values(combined, genes.p_combined)
    assert_equal_values(pd.Series(members.sum(axis=1), names), theirs["size"])
    _, p = enrichment(members, combined.to_numpy() < 0.05)
    assert_equal_values(pd.Series(p, names), theirs.p_value)

    # Only genes near the threshold can fall on its other side by chance.
    found = run(reference, "pathnet[statistic=welch,counting=original]").statistic[theirs.index]
    fewest, most = (
        pd.Series(members @ (combined.to_numpy() < cut), names)[theirs.index]
        for cut in (0.025, 0.1)
    )
    assert found.between(fewest, most).all()
    assert found.sum() == pytest.approx(theirs.n_combined.sum(), rel=0.05)
