"""Contrasts and formulas as people type them."""

import re

import numpy as np
import pytest

from enrichbench import EnrichbenchError
from enrichbench.stats.differential import DifferentialExpression


def effect_of(found):
    data = found.dataset
    return DifferentialExpression(data.matrix).genes("moderated", data.design.tested).effect


@pytest.mark.parametrize(
    ("case", "control", "text"),
    [
        ("Trp53-/-", "Trp53+/+", "Trp53-/- vs Trp53+/+"),
        ("Trp53-/-", "Trp53+/+", "Trp53-/- - Trp53+/+"),
        ("ER-", "ER+", "ER- versus ER+"),
        ("ER+", "ER-", "ER+-ER-"),
        ("+", "-", "+ vs -"),
        ("-", "+", "kind: - vs +"),
        ("null", "wt", "null vs wt"),
        ("NA", "EU", "NA vs EU"),
        ("LPS", "None", "LPS vs None"),
        ("in vivo", "grown in vitro", "in vivo vs grown in vitro"),
        ("B*27:05", "B*07:02", "B*27:05 vs B*07:02"),
        ("a, b", "a (old)", "'a, b' vs 'a (old)'"),
        ("drug", "vehicle", "kinddrug - kindvehicle"),
        ("drug", "vehicle", "kind_drug_vs_vehicle"),
        ("drug", "vehicle", "kind,drug,vehicle"),
        ("drug", "vehicle", "Drug VS Vehicle"),
        ("drug", "vehicle", "-vehicle + drug"),
    ],
)
def test_a_level_may_be_any_text(read, case, control, text):
    (found,) = read({"kind": [control] * 3 + [case] * 3}, contrasts=[text])
    assert found.label == f"{case} vs {control}"
    assert found.dataset.design.groups.tolist() == [False] * 3 + [True] * 3


@pytest.mark.parametrize(
    ("levels", "text", "weights"),
    [
        ("A B C D", "(A+B)/2 - C", [0.5, 0.5, -1, 0]),
        ("A B C D", "0.5*A + B*0.5 - C", [0.5, 0.5, -1, 0]),
        ("A B C D", "(A + B)/2 vs (C + D)/2", [0.5, 0.5, -0.5, -0.5]),
        ("A B C D", "(A-B)-(C-D)", [1, -1, -1, 1]),
        ("A B C D", "mixed = groupA - 1/3*(groupB + groupC + groupD)", [1, -1 / 3, -1 / 3, -1 / 3]),
        ("ER+ ER- wt.1 wt", "(ER+ + ER-)/2 - wt.1", [0.5, 0.5, -1, 0]),
        ("0 2 6 24", "(6 + 24)/2 - 2", [0, -1, 0.5, 0.5]),
    ],
)
def test_arithmetic_weighs_the_groups_means(read, levels, text, weights):
    (found,) = read({"group": np.repeat(levels.split(), 3)}, contrasts=[text])
    means = found.dataset.values.reshape(-1, 4, 3).mean(axis=2)
    np.testing.assert_allclose(effect_of(found), means @ weights, atol=1e-10)
    assert found.label == text.partition(" =")[0]


@pytest.mark.parametrize(
    "options", [{"contrasts": ["group"]}, {"design": "~ factor(group)"}, {"design": "~ 0 + group"}]
)
@pytest.mark.parametrize("levels", [["naive", "th1", "th2"], ["1", "2", "3"]])
def test_a_control_alone_is_set_against_every_other_level(read, levels, options):
    found = read({"group": levels * 3}, control=levels[0], **options)
    assert [each.label for each in found] == [f"{x} vs {levels[0]}" for x in levels[1:]]


def test_contrasts_of_the_same_levels_in_two_columns_are_told_apart(read):
    columns = {"smoker": ["yes", "no"] * 4, "obese": ["yes", "yes", "no", "no"] * 2}
    with pytest.raises(EnrichbenchError, match="as in `smoker: yes vs no`"):
        read(columns, contrasts=["yes vs no"])
    found = read(columns, contrasts=["smoker: yes vs no", "obese: yes vs no"])
    assert [each.label for each in found] == ["smoker: yes vs no", "obese: yes vs no"]


def test_a_contrast_on_a_curve_that_the_user_asked_for_gets_a_notice(read):
    columns = {"time": [0, 2, 6, 24] * 3}
    (found,) = read(columns, design="~ poly(time, 2)", contrasts=["6 vs 0"])
    assert "read off the curve" in found.log.notices[0]
    assert "slope is the mean one" in read(columns, design="~ sqrt(time)")[0].log.notices[0]
    assert not read(columns, design="~ as.numeric(time)")[0].log.notices


def test_the_design_that_a_refusal_offers_works_and_quotes_no_heading(read):
    columns = {"drug": ["a", "b"] * 6, "2nd `line` $(x)": np.repeat(["wt", "ko"], 6)}
    with pytest.raises(EnrichbenchError, match="no term") as refusal:
        read(columns, design="~ drug", contrasts=["b vs a in ko"])
    (design,) = re.findall(r'--design "([\w .~+*]+)"', str(refusal.value))
    (offered,) = read(columns, design=design, contrasts=["b vs a in ko"])
    means = offered.dataset.values[:, 6:].reshape(-1, 3, 2).mean(axis=1)
    np.testing.assert_allclose(effect_of(offered), means[:, 1] - means[:, 0])


def test_a_combination_that_no_sample_has_is_refused(read):
    columns = {"drug": ["a", "b", "a"] * 3, "line": ["wt", "wt", "ko"] * 3}
    with pytest.raises(EnrichbenchError, match="no sample has b in drug and ko in line"):
        read(columns, contrasts=["b vs a in ko"])


@pytest.mark.parametrize("slip", ["Knockout", "knock-out", "knock out", "knockout."])
@pytest.mark.parametrize(
    "options", [{"contrasts": ["b vs control in knockout"]}, {"adjust": ["line"]}, {"by": "line"}]
)
def test_levels_that_differ_only_in_spelling_are_refused(read, slip, options):
    columns = {"group": ["control", "b"] * 6, "line": np.repeat(["wild", "knockout", slip], 4)}
    with pytest.raises(EnrichbenchError, match="spelt almost alike"):
        read(columns, **options)


def test_genotypes_may_differ_in_letter_case_alone(read):
    (found,) = read({"genotype": ["AA", "Aa", "aa"] * 2}, contrasts=["aa vs AA"])
    assert found.label == "aa vs AA"


@pytest.mark.parametrize(
    "options",
    [{"contrasts": ["drug vs vehicle"]}, {"contrasts": ["b vs a in drug"]}, {"adjust": ["{}"]}],
)
def test_a_heading_is_never_evaluated(read, tmp_path, monkeypatch, options):
    monkeypatch.chdir(tmp_path)
    heading = "g` + {open('marker','w').write('')} + `g"
    columns = {"group": ["a", "b"] * 4, heading: ["vehicle"] * 4 + ["drug"] * 4}
    if "adjust" in options:
        options = {"contrasts": ["b vs a"], "adjust": [heading]}
    (found,) = read(columns, **options)
    assert "marker" in found.log.facts["design"] and not list(tmp_path.iterdir())
