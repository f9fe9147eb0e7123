"""Whether numbers are amounts or categories, and which column is the subject."""

import re

import numpy as np
import pytest

from enrichbench import EnrichbenchError

GROUPS = ["control"] * 6 + ["treated"] * 6
BATCHES = [1, 1, 1, 2, 3, 3, 1, 2, 2, 2, 2, 3]
PATIENTS = [117, 123, 142, 158, 160, 171] * 2
AGES = [29, 28, 24, 23, 25, 28, 35, 25, 24, 22, 25, 27]


def same_design(one, other):
    assert one.dataset.design.model.tolist() == other.dataset.design.model.tolist()


@pytest.mark.parametrize("heading", ["seq_batch", "SeqBatch", "plate no.", "patient_no"])
@pytest.mark.parametrize("numbers", [BATCHES, PATIENTS])
def test_numbers_under_a_heading_for_labels_are_categories(read, heading, numbers):
    numbered, lettered = (
        read({"group": GROUPS, heading: values}, adjust=[heading], subject="none")[0]
        for values in (numbers, [f"b{x}" for x in numbers])
    )
    same_design(numbered, lettered)


@pytest.mark.parametrize("numbers", [BATCHES, PATIENTS, [20240301, 20240412, 20240513] * 4])
def test_numbers_that_may_be_labels_are_asked_about_and_both_answers_work(read, numbers):
    columns = {"group": GROUPS, "la tanda": numbers}
    with pytest.raises(EnrichbenchError, match="may be categories") as refusal:
        read(columns, adjust=["la tanda"])
    factor, numeric = re.findall('"(.+?)"', str(refusal.value))
    assert read(columns, adjust=[factor])[0].dataset.design.blocked
    assert read(columns, adjust=[numeric])[0].dataset.design.covariates.T.tolist() == [numbers]


@pytest.mark.parametrize(
    ("heading", "numbers"),
    [
        ("age", AGES),
        ("donor_age", [8, 12, 16] * 4),
        ("Alter", AGES),
        ("age of patient", AGES),
        ("reads in sample", AGES),
        ("x", [0, 6, 24] * 4),
        ("x", [0.1, 1, 10] * 4),
        ("order", [3, 1, 2, 9, 12, 6, 7, 8, 4, 10, 11, 5]),
        ("x", np.random.default_rng(1).integers(20, 70, 240).tolist()),
    ],
)
def test_measurements_are_amounts(read, heading, numbers):
    columns = {"group": np.repeat(["control", "b"], len(numbers) // 2), heading: numbers}
    (found,) = read(columns, adjust=[heading])
    assert found.dataset.design.covariates.T.tolist() == [numbers]


@pytest.mark.parametrize(
    "heading", ["donor_name", "PatientID", "Mouse #", "volunteer", "ID of donor"]
)
def test_a_heading_for_subjects_whose_values_repeat_is_the_subject(read, heading):
    (nested,) = read({"group": GROUPS, heading: np.repeat(list("ABCD"), 3)})
    assert list(nested.dataset.samples) == list("ABCD")
    (paired,) = read({"group": GROUPS, heading: PATIENTS})
    assert paired.dataset.design.blocks.tolist() == [0, 1, 2, 3, 4, 5] * 2


def test_values_that_repeat_within_groups_are_asked_about_and_both_answers_work(read):
    columns = {"group": GROUPS, "Spender": np.repeat(list("ABCD"), 3)}
    with pytest.raises(EnrichbenchError, match=r"--subject spender.*--subject none"):
        read(columns)
    assert len(read(columns, subject="spender")[0].dataset.samples) == 4
    assert len(read(columns, subject="none")[0].dataset.samples) == 12


@pytest.mark.parametrize("donors", ["aabcdeffghij", "aaabbbcdefgh"])
def test_names_of_which_only_some_repeat_are_asked_about(read, donors):
    with pytest.raises(EnrichbenchError, match="--subject wer"):
        read({"group": GROUPS, "wer": list(donors)})


@pytest.mark.parametrize("donors", [PATIENTS, list("abcdefabcdeg")])
def test_values_that_may_pair_the_groups_are_asked_about_and_both_answers_work(read, donors):
    columns = {"group": GROUPS, "Spender": donors}
    with pytest.raises(EnrichbenchError, match=r"paired.*--subject spender.*--subject none"):
        read(columns)
    assert read(columns, subject="spender")[0].dataset.design.blocked
    assert not read(columns, subject="none")[0].dataset.design.blocked
    # A design says what the model is, and a column of pairs leaves nothing to ask.
    assert not read(columns, design="~ group")[0].dataset.design.blocked
    assert read(columns | {"pair": donors})[0].dataset.design.blocked


def test_every_column_that_may_be_the_subject_is_named(read):
    with pytest.raises(EnrichbenchError, match=r"--subject prep.*may be wer"):
        read({"group": GROUPS, "prep": PATIENTS, "wer": list("aabbccddeeff")})


def test_cages_that_lie_within_groups_get_a_notice(read):
    (found,) = read({"group": GROUPS, "cage": np.repeat([1, 2, 3, 4], 3)})
    assert "give --subject cage" in found.log.notices[0]


def test_the_only_column_that_varies_has_the_groups(read):
    (found,) = read({"dex": GROUPS, "organ": ["blood"] * 12})
    assert found.label == "treated vs control"


def test_other_columns_are_not_taken_for_subjects(read):
    diet = ["fat", "fat", "fat", "lean", "lean", "lean"] * 2
    columns = {
        "group": GROUPS,
        "donor_sex": ["F", "M"] * 6,
        "sex of donor": ["F", "M"] * 6,
        "lane": [1, 2, 3] * 4,
        "replicate": [1, 2, 3, 4, 5, 6] * 2,
        "diet": diet,
        "label": [f"{a} {b}" for a, b in zip(GROUPS, diet, strict=True)],
        "age": AGES,
        "stage": ["NA"] * 6 + ["I", "II"] * 3,
    }
    (found,) = read(columns)
    assert len(found.dataset.samples) == 12 and not found.log.notices
