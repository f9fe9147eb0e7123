"""The R originals that we do not build, in containers, against direct calls of their packages.

Each runs in its pulled image, or in the stand-in that ENRICHBENCH_STAND_IN names. That must have
the versions which the registry states. Slow packages get a few sets or fewer draws.
"""

import dataclasses
import os
import shutil
import subprocess
from functools import cache

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from enrichbench.base.errors import EnrichbenchError
from enrichbench.base.labels import format_label, parse_label
from enrichbench.model import GeneSets, Knowledge, Status
from enrichbench.runtimes.job_writer import write_job
from support import (
    OWN,
    REAL,
    ROOT,
    SHARED,
    assert_equal_values,
    assert_within_sampling_error,
    dataset_of,
    registry,
    run_cases,
    run_one,
)

pytestmark = [pytest.mark.slow, pytest.mark.shared, pytest.mark.docker]
SIMULATED = SHARED / "reference/simulation"


def inside(package, contestant):
    """The contestant in its image, after checking which version of the package that has."""
    name, options = parse_label(contestant)
    if stand_in := os.environ.get("ENRICHBENCH_STAND_IN"):
        options["image"] = stand_in
    version = versions(format_label(name, {k: x for k, x in options.items() if k == "image"}))
    stated = registry().method(name).agreement.replace("1.0-8", "1.0.8")
    assert f"With {package} {version[package]}," in stated
    return format_label(name, options)


@cache
def versions(contestant):
    try:
        few = OWN.knowledge.sets.select(np.arange(len(OWN.knowledge.sets)) < 1)
        knowledge = dataclasses.replace(OWN.knowledge, sets=few)
        return run_cases(contestant, OWN.dataset("paired"), knowledge).versions
    except EnrichbenchError as error:
        pytest.skip(str(error))


def run(package, contestant, names):
    """The real case with only the sets `names`."""
    sets = REAL.knowledge.sets
    knowledge = dataclasses.replace(REAL.knowledge, sets=sets.select(np.isin(sets.names, names)))
    return run_one(inside(package, contestant), REAL.dataset(), knowledge)


def compare(package, contestant, answer, every=1):
    """Our answers and the package's, on every nth set."""
    expected = REAL.expected(answer).iloc[::every]
    return run(package, contestant, expected.index), expected


def effective(ours, theirs=2000):
    """The number of draws on both sides that has the same error as these two."""
    return stats.hmean([ours, theirs])


def other_factor(combined, known):
    """The second p-value in Fisher's combination of two."""
    return (np.exp(-stats.chi2.isf(combined, 4) / 2) / known).clip(upper=1)


def test_gostats():
    ours, theirs = compare("Category", "gostats@r[list=nguyen,omit_no_overlap=true]", "gostats")
    assert_equal_values(ours.p_value, theirs.p_value)


def test_fgsea_simple():
    ours, theirs = compare("fgsea", "fgsea@r[multilevel=false]", "fgsea-simple")
    # Only the null scores of the same sign count, which is about half of them.
    assert_within_sampling_error(ours.p_value, theirs.p_value, 1000)
    assert_equal_values(ours.statistic, theirs.nes, rtol=0.05)


def test_fgsea_multilevel():
    ours, theirs = compare("fgsea", "fgsea@r", "fgsea-multilevel", every=10)
    assert theirs.p_value.min() < 1e-4
    distance = np.abs(np.log2(ours.p_value / theirs.p_value)) / (np.sqrt(2) * theirs.log2err)
    assert (distance < 4.5).all()


def test_dose():
    ours, theirs = compare("DOSE", "fgsea@dose[permutations=500]", "gsea-dose", every=40)
    assert_within_sampling_error(ours.p_value, theirs.p_value, 250)
    assert_equal_values(ours.statistic, theirs.nes, rtol=0.1)


def test_padog():
    ours, theirs = compare("PADOG", "padog@r[permutations=200]", "padog")
    assert_equal_values(ours.statistic, theirs.padog_score)
    assert_within_sampling_error(ours.p_value, theirs.p_value, effective(200))


def test_safe():
    ours, theirs = compare("safe", "safe@r[permutations=400]", "safe", every=10)
    # Genes whose t nearly tie change places with the order of rows.
    assert_equal_values(ours.statistic, theirs.rank_sum, rtol=0, atol=5.5)
    assert_within_sampling_error(ours.p_value, theirs.p_value, effective(400))


def test_samgs():
    ours, theirs = compare("EnrichmentBrowser", "samgs@r[permutations=400]", "samgs", every=10)
    assert_equal_values(ours.statistic, theirs.sum_squares)
    assert_within_sampling_error(ours.p_value, theirs.p_value, effective(400))


def test_globaltest():
    ours, theirs = compare("globaltest", "globaltest@r", "globaltest")
    assert_equal_values(ours.p_value, theirs.p_value)
    assert_equal_values(ours.statistic, theirs.statistic)


def test_gseattperm():
    ours, theirs = compare("Category", "gseattperm@r[permutations=500]", "gseattperm", every=5)
    assert_within_sampling_error(ours.p_value, theirs.p_value, effective(500), doubled=True)
    clear = theirs.index[theirs.p_value < 0.3]
    assert_equal_values(np.sign(ours.statistic), np.sign(theirs.sum_t[clear]))


def simulated(package, contestant, test):
    """One set of 30 genes on 100 samples: our answer and the package's."""
    samples = pd.read_csv(SIMULATED / "two-group/D-delta0.3.tsv", sep="\t")
    dataset = dataset_of(samples.drop(columns="group").T, samples.group)
    knowledge = Knowledge(GeneSets.of({test: dataset.genes}))
    expected = pd.read_csv(SIMULATED / "two-group-expected.tsv", sep="\t", index_col=[0, 1])
    ours = run_one(inside(package, contestant), dataset, knowledge)
    return ours, expected.loc["D-delta0.3"].loc[[test]]


@pytest.mark.parametrize("name", ["ks-mean", "ks-variance"])
def test_tree_tests(name):
    ours, theirs = simulated("GSAR", f"{name}@r[permutations=1000]", name)
    assert_equal_values(ours.statistic, theirs.statistic)
    assert_within_sampling_error(ours.p_value, theirs.p_value, 1000)


@pytest.mark.parametrize(
    ("settings", "test"), [("", "hotelling"), ("shrinkage=true", "hotelling-shrinkage")]
)
def test_hotelling(settings, test):
    ours, theirs = simulated("Hotelling", f"hotelling@r[{settings}]", test)
    assert_equal_values(ours.statistic, theirs.statistic)
    assert_equal_values(ours.p_value, theirs.p_value)


def test_spia():
    names = REAL.knowledge.sets.names[::12]
    ours = run("SPIA", "spia@r[list=nguyen,omit_no_overlap=true,permutations=400]", names).dropna()
    theirs = REAL.expected("spia-nguyen").dropna(subset="p_value").filter(names, axis=0)
    assert set(ours.index) == set(theirs.index)
    perturbation = other_factor(ours.p_value, theirs.pNDE.loc[ours.index])
    assert_within_sampling_error(perturbation, theirs.pPERT.dropna(), effective(400), doubled=True)
    clear = theirs.index[theirs.pPERT < 0.3]
    assert_equal_values(np.sign(ours.statistic), np.sign(theirs.tA[clear]))


def test_rontotools():
    names = REAL.knowledge.sets.names[::12]
    contestant = "rontotools@r[list=nguyen,omit_no_overlap=true,permutations=400]"
    ours = run("ROntoTools", contestant, names).dropna(subset="p_value")
    theirs = REAL.expected("rontotools").dropna(subset="p_value").filter(names, axis=0)
    assert set(ours.index) == set(theirs.index)
    assert_equal_values(ours.statistic, theirs.totalPert)
    perturbation = other_factor(ours.p_value, theirs.pORA.loc[ours.index].clip(lower=1e-24))
    assert_within_sampling_error(perturbation, theirs.pPert.dropna(), effective(400))


def test_gene_edges_are_those_of_kegggraph(tmp_path):
    if not shutil.which("Rscript"):
        pytest.skip("there is no Rscript on PATH")
    write_job(tmp_path, registry().method("pathnet@r"), {}, REAL.knowledge, [])
    script = """
        source(commandArgs(TRUE)[1])
        read <- function(name) read.delim(paste0(name, ".tsv"), colClasses = "character")
        topology <- sapply(c("pathways", "entries", "relations"), read, simplify = FALSE)
        write.csv(gene_edges(topology), "edges.csv")
    """
    (tmp_path / "edges.R").write_text(script)
    helper = ROOT / "containers/bioconductor/adapters/topology.R"
    subprocess.run(["Rscript", "edges.R", helper], cwd=tmp_path, check=True)
    ours = pd.read_csv(tmp_path / "edges.csv", dtype=str).fillna("")
    ours = ours.assign(subtype=ours.subtypes.str.split("|")).explode("subtype")
    theirs = pd.read_csv(REAL.folder / "topology-edges.tsv.gz", sep="\t", dtype=str).fillna("")
    assert set(zip(ours.gene_set, ours["from"], ours.to, ours.subtype, strict=True)) == set(
        zip(theirs.pathway, theirs.source, theirs.target, theirs.subtype, strict=True)
    )


def test_pathnet():
    # All pathways make up the graph, also those that are not among the case's sets.
    drawn = REAL.knowledge.topology
    sets = GeneSets.of({name: ["any"] for name in drawn.pathways})
    contestant = inside("PathNet", "pathnet@r[statistic=welch,permutations=200]")
    ours = run_one(contestant, REAL.dataset(), Knowledge(sets, drawn)).dropna()
    theirs = REAL.expected("pathnet")
    assert set(ours.index) == set(theirs.index)
    # Sampling moves only genes near the threshold; the neighbours' evidence moves many more.
    error = (ours.statistic - theirs.n_combined).abs().sum()
    assert error < 0.25 * (theirs.n_direct - theirs.n_combined).abs().sum()
    assert stats.spearmanr(ours.p_value[theirs.index], theirs.p_value).statistic > 0.95


@pytest.mark.parametrize(
    ("contestant", "answer"),
    [
        ("cepa-ora@r[list=nguyen,permutations=200]", "cepa-ora-nguyen"),
        ("cepa-gsa@r[permutations=200]", "cepa-gsa"),
    ],
)
def test_cepa(contestant, answer):
    theirs = REAL.expected(answer).dropna(subset="p_value").nsmallest(4, "nodes")
    ours = run("CePa", contestant, theirs.index)
    assert_equal_values(ours.statistic, theirs.score_equal_weight)
    assert_within_sampling_error(ours.p_value, theirs.p_value, effective(200))


def test_neat():
    ours, theirs = compare("neat", "neat@r[list=top:500]", "neat-top500", every=10)
    assert_equal_values(ours.p_value, theirs.p_two_sided, atol=1e-15)


def test_anubix():
    ours, theirs = compare("ANUBIX", "anubix@r[list=buzzao]", "anubix", every=40)
    assert_within_sampling_error(ours.p_value, theirs.p_value, 2000)


@pytest.mark.parametrize(("package", "name"), [("PADOG", "padog"), ("safe", "safe")])
def test_pairs_are_honoured_as_by_the_native_twin(package, name):
    ours = OWN.run(inside(package, f"{name}@r[permutations=256]"), "paired")
    native = OWN.run(name, "paired")
    assert_equal_values(ours.statistic, native.statistic, rtol=1e-3)
    assert_within_sampling_error(ours.p_value, native.p_value, 256)


@pytest.mark.parametrize(
    ("package", "name"),
    [("GSAR", "ks-mean@r"), ("Hotelling", "hotelling@r"), ("CePa", "cepa-gsa@r")],
)
def test_pairs_are_declined(package, name):
    (outcome,) = run_cases(inside(package, name), OWN.dataset("paired"), OWN.knowledge).outcomes
    assert outcome.status is Status.SKIPPED


@pytest.mark.parametrize(
    ("package", "name"),
    [
        ("SPIA", "spia@r"),
        ("ROntoTools", "rontotools@r"),
        ("CePa", "cepa-ora@r"),
        ("neat", "neat@r"),
    ],
)
def test_an_empty_list_finds_nothing(package, name):
    p = OWN.run(inside(package, f"{name}[list=q:1e-99]")).p_value.dropna()
    assert len(p) > 3 and (p == 1).all()
