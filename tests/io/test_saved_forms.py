"""A matrix and its sheet give one result, in whichever form a program or a person left them."""

import zipfile

import pandas as pd
import pytest

from enrichbench import EnrichbenchError
from enrichbench.io.tables import read_table
from enrichbench.io.workbooks import STRICT_NAMESPACES


def test_a_workbook_may_be_strict_open_xml(study):
    study.counts.to_excel(usual := study.folder / "usual.xlsx")
    strict = study.folder / "strict.xlsx"
    with zipfile.ZipFile(usual) as parts, zipfile.ZipFile(strict, "w") as copy:
        for name in parts.namelist():
            part = parts.read(name)
            for new, old in STRICT_NAMESPACES.items():
                part = part.replace(old, new)
            copy.writestr(name, part)
    study.assert_holds(study.load(strict), study.counts)


def test_one_workbook_may_have_both_the_matrix_and_its_samples(study):
    with pd.ExcelWriter(path := study.folder / "study.xlsx") as book:
        study.counts.to_excel(book, sheet_name="counts")
        study.sheet[:3].to_excel(book, sheet_name="pilot", index=False)
        study.sheet.to_excel(book, sheet_name="design", index=False)
    read = study.load(path, samples=path)
    study.assert_holds(read, study.counts)
    assert any("from the sheet design" in notice for notice in read.notices)


def test_rows_that_describe_the_samples_are_not_genes(study):
    rows = {"batch": [1, 2] * 4, "area": range(11, 19), "kind": list(study.sheet["group"])}
    described = pd.DataFrame(rows, study.counts.columns).T
    path = study.write("data.csv", pd.concat([described, study.counts]).to_csv())
    study.assert_holds(study.load(path), study.counts)


def test_genes_above_a_repeated_header_are_not_skipped(study):
    path = study.write("data.csv", study.counts[:2].to_csv() + study.counts[2:].to_csv())
    with pytest.raises(EnrichbenchError, match="line 4"):
        study.load(path)


def test_a_frame_s_samples_may_be_under_their_groups(study):
    headings = pd.MultiIndex.from_frame(study.sheet[["group", "sample"]])
    study.assert_holds(study.load(study.counts.set_axis(headings, axis=1)), study.counts)


def test_the_sheet_may_be_a_dict_or_keep_its_index_as_a_column(study):
    indexed = study.sheet.set_index("sample", drop=False)
    for sheet in (indexed, indexed["group"].to_dict()):
        study.assert_holds(study.load(samples=sheet), study.counts)


def test_lists_are_refused_where_names_are_needed(study):
    with pytest.raises(EnrichbenchError, match="the group of each sample"):
        study.load(samples=list(study.sheet["group"]))
    with pytest.raises(EnrichbenchError, match="takes a dict"):
        study.load(columns=["gene"])


def test_genes_above_an_unmeasured_one_are_not_skipped(study):
    table = study.logs.assign(kind="protein", about="made up")
    table.iloc[2, :8] = None
    read = study.load(study.write("data.csv", table.to_csv()))
    study.assert_holds(read, study.logs.drop(study.genes[2]))


def test_the_user_may_name_the_column_to_read_in_each_file_of_a_folder(study):
    for sample, counts in study.counts.items():
        table = pd.DataFrame({"reads": counts, "share": 0.5})
        folder = study.write(f"files/{sample}.csv", table.to_csv()).parent
    with pytest.raises(EnrichbenchError, match="--columns value="):
        study.load(folder)
    study.assert_holds(study.load(folder, columns="value=Reads"), study.counts)


def test_a_column_of_values_is_refused_in_a_wide_table(study):
    with pytest.raises(EnrichbenchError, match="--sample-columns"):
        study.load(columns="value=ctl_0")


def test_a_table_of_one_column_may_have_commas_in_it(study):
    path = study.write("one.tsv", b"ID\r\nmy study, v2\r\n")
    assert list(read_table(path, ("id",))["id"]) == ["my study, v2"]


def test_an_accent_in_a_workbook_is_one_letter_however_it_was_saved(study):
    pd.DataFrame({"group": ["trai\u0302te\u0301"]}).to_excel(path := study.folder / "mac.xlsx")
    assert list(read_table(path)["group"]) == ["tra\u00eet\u00e9"]
