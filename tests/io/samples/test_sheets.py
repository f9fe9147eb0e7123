import csv

import numpy as np
import pandas as pd
import pytest

from enrichbench.base.errors import EnrichbenchError

AGES = [31, 40, 52, 47, 36, 58, 44, 29]


def test_samples_are_matched_by_name_and_the_direction_by_label(study):
    sheet = study.sheet[::-1].rename(columns={"sample": "Run", "group": "Condition"})
    read = study.load(samples=study.write("s.csv", sheet.assign(note="a\nb").to_csv(index=False)))
    study.assert_holds(read, study.counts)
    assert read.title == "treated vs control"
    assert study.load(case="control").dataset.design.groups.tolist() == [True] * 4 + [False] * 4


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"control": "a", "treated": "b"}, r"2 groups \(a, b\).*--case"),
        ({"trt_3": "trt3"}, "not in the matrix: trt3; not in the sheet: trt_3"),
        ({"trt_3": "trt_2"}, "repeated sample names"),
        ({"treated": "Control"}, "spelt almost alike"),
    ],
)
def test_an_unclear_sheet_is_refused(study, change, cause):
    with pytest.raises(EnrichbenchError, match=cause):
        study.load(samples=study.sheet.replace(change))


def test_cls_labels_columns_in_order_unless_its_numbers_are_ambiguous(study):
    path = study.write("a.cls", "8 2 1\n# control treated\n0 0 0 0 1 1 1 1\n")
    study.assert_holds(study.load(samples=path), study.counts)
    with pytest.raises(EnrichbenchError, match="could mean"):
        study.load(samples=study.write("b.cls", "8 2 1\n# treated control\n1 1 1 1 0 0 0 0\n"))


def test_categories_become_blocks_where_they_can_and_covariates_elsewhere(study):
    sheet = study.sheet.assign(batch=[1, 2, 3, 3] * 2, site=list("aabcabbb"), age=AGES)
    blocked = study.load(samples=sheet, adjust=["Batch", "age"]).dataset
    assert blocked.design.blocks.tolist() == [0, 1, 2, 2] * 2
    assert blocked.design.covariates.T.tolist() == [AGES]
    adjusted = study.load(samples=sheet, adjust=["site"]).dataset
    assert not adjusted.design.blocked
    np.testing.assert_array_equal(adjusted.design.covariates.T, [sheet["site"] == x for x in "bc"])


def test_a_covariate_that_pairs_explain_is_left_out(study):
    read = study.load(
        samples=study.sheet.assign(pair=[*"abcd"] * 2, age=AGES[:4] * 2), adjust="age"
    )
    assert (
        read.dataset.design.blocks.tolist() == [0, 1, 2, 3] * 2
        and read.dataset.design.covariates is None
    )
    assert "age adds nothing" in read.notices[0]


@pytest.mark.parametrize(
    ("columns", "cause"),
    [
        ({"batch": list("aabbccdd")}, "batch is confounded"),
        ({"x": AGES, "y": np.array(AGES) + np.repeat([0, 1], 4)}, "y, with x, is confounded"),
        ({"age": [None, *AGES[1:]]}, "no age is given for ctl_0"),
        ({"age": ["old", *AGES[1:]]}, "age has numbers, but also old"),
        ({"pair": list("abcdefgh")}, "a, b, c, .* has only one"),
    ],
)
def test_an_adjustment_that_cannot_be_made_is_refused(study, columns, cause):
    with pytest.raises(EnrichbenchError, match=cause):
        study.load(samples=study.sheet.assign(**columns), adjust=list(columns))


def saved_as(sheet):
    """A sheet as R, iDEP, nf-core and a larger study give it."""
    named = sheet.set_index("sample").rename_axis("")
    lanes = pd.concat([sheet.assign(chunk=1), sheet.assign(chunk=2)])
    other_tissue = sheet.assign(sample="cord_" + sheet["sample"], group="")
    return {
        "write.csv": named.to_csv(quoting=csv.QUOTE_ALL),
        "write.table": named.to_csv(sep=" ", quoting=csv.QUOTE_ALL).removeprefix('"" '),
        "row numbers": sheet.to_csv(),
        "sideways": named.assign(sex=["F", "M"] * 4).T.to_csv(),
        "sideways, one factor": named.T.to_csv(sep="\t"),
        "sideways, numbered": sheet.T.to_csv(),
        "a row of units": sheet.to_csv(index=False).replace("\n", "\n,(label)\n", 1),
        "lanes": lanes.to_csv(index=False),
        "whole study": pd.concat([other_tissue, sheet]).to_csv(index=False),
    }


def test_each_layout_of_a_sheet_is_read(study):
    for layout, text in saved_as(study.sheet).items():
        read = study.load(samples=study.write("sheet.txt", text))
        study.assert_holds(read, study.counts)
        said = " ".join(read.notices)
        assert ("transposed" in said) == layout.startswith("sideways")
        assert ("cord_ctl_0" in said) == (layout == "whole study")


def test_a_sample_s_rows_must_agree_in_the_columns_that_are_used(study):
    lanes = pd.concat([study.sheet.assign(lane=1), study.sheet.assign(lane=2)], ignore_index=True)
    with pytest.raises(EnrichbenchError, match="the rows of ctl_0 differ in lane"):
        study.load(samples=lanes, adjust=["lane"])
    lanes.loc[2, "group"] = "treated"
    with pytest.raises(EnrichbenchError, match="the rows of ctl_2 differ in group"):
        study.load(samples=lanes)


def test_a_sheet_without_a_header_is_refused(study):
    path = study.write("sheet.csv", study.sheet.to_csv(index=False, header=False))
    with pytest.raises(EnrichbenchError, match="a header is missing"):
        study.load(samples=path)
