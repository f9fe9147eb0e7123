"""Formulas, contrasts, subjects, strata and missing values."""

import os

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import enrichbench
from enrichbench import EnrichbenchError
from support import CASE, OWN

pytestmark = pytest.mark.usefixtures("in_process")
FOLDER = CASE / "designs"
SHEET = pd.read_csv(FOLDER / "samples.tsv", sep="\t")
COUNTS, LOGS = (pd.read_csv(FOLDER / f"{x}.tsv", sep="\t", index_col=0) for x in ("counts", "logs"))
SETS = {f"set{i:02}": list(COUNTS.index[20 * i : 20 * i + 20]) for i in range(15)}
CROSSED = "~ batch + genotype * treatment"


def analyze(data=COUNTS, samples=SHEET, **options):
    return enrichbench.analyze(data, SETS, samples=samples, **{"calibrate": 0} | options)


def genes(*arguments, **options):
    return analyze(*arguments, **options).genes.set_index("gene")


@pytest.mark.parametrize(
    ("name", "data", "options"),
    [
        ("interaction", COUNTS, {"design": CROSSED, "contrast": "high vs control * ko vs wt"}),
        ("within", COUNTS, {"design": CROSSED, "contrast": "high vs control in wt"}),
        ("slope", COUNTS, {"design": "~ Genotype + Age"}),
        ("six", COUNTS, {"contrast": "wt.high vs ko.low"}),
        ("gaps", LOGS, {"design": "~ treatment", "contrast": "high-control"}),
        ("donors", LOGS, {"contrast": "treatment: high vs control", "subject": "donor"}),
        ("at_hour", COUNTS, {"contrast": "high vs control in 6"}),
        ("at_hour", COUNTS, {"design": "~ hours * treatment", "contrast": "high vs control in 6"}),
        ("numbered", COUNTS, {"design": "~ as.factor(prep) + genotype"}),
        ("numbered", COUNTS, {"contrast": "ko vs wt", "adjust": "factor(prep)"}),
        ("straight", COUNTS, {"contrast": "ko vs wt", "adjust": "numeric(prep)"}),
        ("square", COUNTS, {"design": "~ age + I(age^2) + treatment", "case": "high"}),
        ("spline", COUNTS, {"design": "~ splines::ns(age, df = 3) + treatment", "case": "high"}),
        (
            "nested",
            COUNTS,
            {"design": "~ genotype + treatment %in% genotype", "contrast": "high-control | ko"},
        ),
        ("average", COUNTS, {"contrast": "(high + low)/2 - control"}),
    ],
)
def test_gene_statistics_equal_limma(name, data, options):
    """The answers are those of limma 3.54.1 and edgeR 3.40.2, by tests/case/record_designs.R."""
    expected = OWN.expected("limma-designs")[name].dropna()
    found = genes(data, **{"subject": "none"} | options)["t"]
    assert set(found.index) == set(expected.index) and len(found) > 200
    np.testing.assert_allclose(found[expected.index], expected, rtol=1e-6)


@pytest.mark.parametrize(
    ("name", "design", "contrast"),
    [
        ("interaction", "~ genotype * treatment", "high vs control * ko vs wt"),
        ("slope", "~ treatment + age", "age"),
    ],
)
def test_fry_equals_limma_with_several_other_terms(name, design, contrast):
    """It would not if the axes of those terms were left to rounding."""
    expected = OWN.expected("limma-designs-fry")[name]
    found = analyze(design=design, contrast=contrast, subject="none", methods="fry")
    p_values = found.set_index("gene_set")["p_value"]
    np.testing.assert_allclose(p_values[expected.index], expected, rtol=1e-6)


@pytest.mark.parametrize("contrasts", [["6 vs 0", "hours"], ["hours", "6 vs 0"]])
def test_two_levels_beside_their_column_s_slope_are_still_those_levels(contrasts):
    found = genes(contrast=contrasts, subject="none")
    for label, name in (("6 vs 0", "two_hours"), ("slope of hours", "per_hour")):
        expected = OWN.expected("limma-designs")[name].dropna()
        own = found.loc[found["contrast"] == label, "t"]
        assert set(own.index) == set(expected.index)
        np.testing.assert_allclose(own[expected.index], expected, rtol=1e-6)


def test_each_contrast_has_its_rows_and_a_bare_column_means_each_level_against_the_control():
    results = analyze(design=CROSSED, contrast=["treatment", "genotype:treatment"])
    assert list(results["contrast"].unique()) == [
        "high vs control",
        "low vs control",
        "ko vs wt * high vs control",
        "ko vs wt * low vs control",
    ]
    called = results[results["q_value"] < 0.05]
    assert called[["contrast", "gene_set", "direction"]].to_numpy().tolist() == [
        ["high vs control", "set00", "up"]
    ]
    assert called["effect"].item() == pytest.approx(1.5, abs=0.25)
    drivers = set(called["drivers"].item().split(", "))
    assert drivers <= set(SETS["set00"]) and len(drivers) > 10


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"design": "~ genotyp"}, "unknown column 'genotyp'. Did you mean 'genotype'"),
        ({"design": "~ genotype +* age"}, "cannot be used"),
        ({"design": "~ treatment + (1|donor)"}, "--subject"),
        ({"design": "~ donor + genotype", "contrast": "ko vs wt"}, "confounded"),
        ({"design": "~ genotype + treatment", "contrast": "ko vs wt * high vs low"}, "no term"),
        (
            {"design": "~ genotype + treatment", "contrast": "high vs low in ko"},
            'no term for the interaction.*--design "~ genotype . treatment . treatment . genotype"',
        ),
        ({"design": "~ genotype", "contrast": "high vs low"}, "no term for treatment"),
        ({"design": "~ ns(age, knots=3) + genotype"}, r"cannot be used.*ns\(age"),
        ({"contrast": "high + low - control"}, "add up to 1, not 0"),
        ({"contrast": "high vs low", "control": "wt"}, "--control wt is not a level of what"),
        ({"design": "~ donor * treatment", "contrast": "high vs low"}, "too few"),
        ({"contrast": "higher vs control"}, "does not fit the columns"),
        ({"contrast": "batch"}, "not clear which of x, y in batch is the control"),
        ({"contrast": "ko vs wt", "by": "tissue"}, "unknown column 'tissue'"),
    ],
)
def test_what_cannot_be_tested_is_refused(options, cause):
    with pytest.raises(EnrichbenchError, match=cause):
        analyze(**options)


@pytest.mark.parametrize(
    "options", [{"case": "ko", "control": "wt"}, {"design": "~ treatment + genotype"}]
)
def test_subjects_that_are_compared_count_once_each(options):
    logs = LOGS.fillna(6)
    means = logs.T.groupby(SHEET["donor"].to_numpy()).mean().T
    expected = stats.ttest_ind(means[list("DEF")], means[list("ABC")], axis=1, equal_var=False)
    found = genes(logs, statistic="welch", **options)
    np.testing.assert_allclose(found["t"], expected.statistic)


def test_groups_of_subjects_differ_in_their_slopes_as_each_subject_s_own_slopes_do():
    logs, sheet = LOGS.fillna(6), SHEET.assign(dose=[0, 1, 4] * 6)
    slopes = np.array([np.polyfit([0, 1, 4], x, 1)[0] for x in logs.T.to_numpy().reshape(6, 3, -1)])
    expected = stats.ttest_ind(slopes[3:], slopes[:3], equal_var=False).statistic
    found = genes(logs, sheet, design="~ genotype * dose", statistic="welch")
    np.testing.assert_allclose(found["t"], expected)


def test_an_incomplete_pair_is_left_out():
    options = {"case": "high", "control": "control"}
    broken, without = (SHEET.drop(rows).rename(columns={"donor": "pair"}) for rows in ([0], [0, 2]))
    found = analyze(samples=broken, **options)
    pd.testing.assert_series_equal(found["p_value"], analyze(samples=without, **options)["p_value"])
    assert any("whose pair lacks the other group: A" in each for each in found.notices)


def test_each_stratum_is_analysed_as_if_alone():
    options = {"case": "high", "control": "control"}
    both = analyze(by="genotype", **options).set_index("contrast")
    alone = analyze(samples=SHEET[SHEET["genotype"] == "ko"], **options)
    assert list(both.loc["ko: high vs control", "p_value"]) == list(alone["p_value"])


def test_the_cells_of_an_anndata_are_summed_by_sample_and_type():
    import anndata

    halves = np.vstack([COUNTS.T // 2, COUNTS.T - COUNTS.T // 2] * 2)
    obs = pd.concat([SHEET[["donor", "treatment"]]] * 4).assign(kind=np.repeat(["B", "T"], 36))
    obs.index = [f"ACGTACGTACGT-{i}" for i in range(72)]
    cells = anndata.AnnData(halves, obs, pd.DataFrame(index=list(COUNTS.index)))
    options = {"case": "high", "control": "control"}
    found = analyze(cells, None, by="kind", **options).set_index("contrast")
    np.testing.assert_allclose(
        found.loc["T: high vs control", "p_value"], analyze(**options)["p_value"]
    )


def test_stacked_tables_of_results_are_comparisons_of_their_own():
    table = genes(design=CROSSED, contrast="treatment")[["contrast", "effect", "t", "p"]]
    table = table.rename(columns={"effect": "logFC", "p": "P.Value"})
    found = analyze(table.reset_index(), None).set_index("contrast")
    alone = analyze(table[table["contrast"] == "low vs control"].drop(columns="contrast"), None)
    assert list(found.loc["low vs control", "p_value"]) == list(alone["p_value"])


def test_a_method_for_two_groups_says_so_and_one_for_any_model_runs():
    results = analyze(contrast="high vs control", methods="padog,camera").set_index("method")
    assert results.loc["padog", "reason"].str.contains("compares two groups").all()
    assert results.loc["camera", "p_value"].notna().all()


def test_a_method_that_needs_complete_genes_gets_those():
    logs = LOGS.fillna(6).mask(LOGS.index.isin(["g000", "g150"])[:, None] & (LOGS.columns == "s02"))
    options = {"case": "high", "control": "control", "methods": "camera,modset"}
    found, complete = (analyze(x, **options).set_index("method") for x in (logs, logs.dropna()))
    assert list(found.loc["camera", "p_value"]) == list(complete.loc["camera", "p_value"])
    assert list(found.loc["modset", "p_value"]) != list(complete.loc["modset", "p_value"])


@pytest.mark.docker
def test_a_container_gets_the_model_matrix():
    options = {"design": CROSSED, "contrast": "high vs control * ko vs wt"}
    results = analyze(
        methods="camera,camera@r", base=os.environ.get("ENRICHBENCH_BASE_IMAGE"), **options
    )
    p = results.pivot_table("p_value", "gene_set", "method")
    np.testing.assert_allclose(p["camera@r"], p["camera"], rtol=1e-6)
