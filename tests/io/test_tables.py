"""The one way from bytes, or from a user's frame, to a table."""

import gzip
import lzma
import shlex

import numpy as np
import openpyxl
import pandas as pd
import pytest

from enrichbench.base.errors import EnrichbenchError
from enrichbench.io.import_log import ImportLog
from enrichbench.io.numbers import read_numbers
from enrichbench.io.roles import find_column, parse_roles, pasteable
from enrichbench.io.tables import open_file, place, read_cells, read_table, require_whole_rows


def table_of(study, content, log=None):
    return read_table(study.write("table.txt", content), log=log)


def rows_of(table):
    return [list(table.columns), *table.to_numpy().tolist()]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("separator", "\t,;| ")
@pytest.mark.parametrize("pack", [bytes, gzip.compress, lzma.compress])
def test_cells_are_the_same_text_however_they_are_saved(study, encoding, separator, pack):
    rows = [["sample", "dose"], ["007", "10µM"], ["NA", "null"]]
    text = "".join(separator.join(row) + "\r\n" for row in rows)
    assert rows_of(table_of(study, pack(text.encode(encoding)))) == rows


@pytest.mark.parametrize(
    "text", ['"","group"\n"a","x"\n"b","y"\n', '"group"\n"a" "x"\n"b" "y"\n', "group\na\tx\nb\ty\n"]
)
def test_one_column_beside_row_names_is_no_title(study, text):
    assert rows_of(table_of(study, text)) == [["", "group"], ["a", "x"], ["b", "y"]]


@pytest.mark.parametrize("separator", "\t,")
def test_a_line_is_skipped_only_if_it_cannot_be_a_row_and_then_with_a_notice(study, separator):
    text = "My own sets\n# saved today\n\nset|gene\n# 1 cluster|A\n# the rest\nother|B\n"
    table = table_of(study, text.replace("|", separator), log := ImportLog())
    assert rows_of(table) == [["set", "gene"], ["# 1 cluster", "A"], ["other", "B"]]
    assert list(table.index) == [5, 7]
    assert "lines 1, 2, 6 are titles or comments" in log.notices[0]


def test_lines_are_counted_through_a_cell_that_spans_two(study):
    table = table_of(study, 'gene,note,x\nA,"one, two,\nthree",1\nB,,oops\n')
    with pytest.raises(EnrichbenchError, match="line 4: 'oops' in column x is not a number"):
        read_numbers(table[["x"]])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('a\tb\nx\t"1\ny\t2\n', "line 2 has an unclosed quote"),
        ('a,b\nx,"1\ny,2\nz,3"\nw,4\n', "line 2 has an unclosed quote"),
        ("a\tb\nx\t1\ny\t2\nz\t3\t4\n", "line 4 has 3 fields, not 2"),
        ('a,b,c\nx,"1,5","2,5"\nw,"1,5","2,5"\ny,"3,5"', "line 4 has 2 fields, not 3"),
        ("\n\n", "empty"),
        ("a" + "\tb" * 100_000, "100,000 columns"),
        ("a" + "\tb" * 90_000 + "\na" * 10_000, "larger than the limit"),
        (gzip.compress(b"a\tb\n" * 100)[:-9], "damaged or cut short"),
    ],
    ids=range(8),
)
def test_a_broken_table_is_refused(study, text, cause):
    with pytest.raises(EnrichbenchError, match=cause):
        require_whole_rows(table_of(study, text))


def test_a_user_s_frame_keeps_every_row_and_is_left_as_it_was():
    frame = pd.DataFrame(
        {"set": ["# 1 cluster", None], "id": [7157.0, np.nan], "p": [0.1 + 0.2, 1]}, ["a", "b"]
    )
    before = frame.copy()
    assert rows_of(read_table(frame))[1:] == [
        ["a", "# 1 cluster", "7157", "0.30000000000000004"],
        ["b", "", "", "1"],
    ]
    table = read_table(frame, keep_numbers=True)
    assert table["p"].iloc[0] == 0.1 + 0.2 and place(table, "b") == "row b"
    pd.testing.assert_frame_equal(frame, before)
    assert not frame.attrs


def test_a_workbook_s_sheet_is_chosen_by_name_or_number(study):
    path = study.folder / "book.xlsx"
    with pd.ExcelWriter(path) as writer:
        study.logs.to_excel(writer, sheet_name="log values")
        study.counts.to_excel(writer, sheet_name="Counts")
    with pytest.raises(EnrichbenchError, match='--sheet "log values"'):
        study.load(path)
    study.assert_holds(study.load(path, sheet="log values"), study.logs)
    for sheet in ("counts", 2):
        study.assert_holds(study.load(path, sheet=sheet), study.counts)
    with pytest.raises(EnrichbenchError, match="Did you mean 'Counts'"):
        study.load(path, sheet="Count")
    with pytest.raises(EnrichbenchError, match="not a workbook"):
        open_file(study.write("a.csv", "a,b"), sheet="Counts")


def test_distant_cells_of_a_workbook_do_not_fill_the_memory(study):
    book = openpyxl.Workbook()
    for row in range(1, 400):
        book.active.cell(row, 16_000, "x")
    book.save(path := study.folder / "wide.xlsx")
    with pytest.raises(EnrichbenchError, match="larger than the limit"):
        read_cells(path)


def test_a_column_is_found_as_the_user_or_r_would_name_it():
    names = ["", "Gene name", "P.Value", "t", "T", "a,b"]
    roles = parse_roles("ID=gene.name, p=p value,t=T,x=a,b,row=1", "--columns")
    found = {role: find_column(names, name, "file") for role, name in roles.items()}
    assert found == {"id": 1, "p": 2, "t": 4, "x": 5, "row": 0}
    with pytest.raises(EnrichbenchError, match="ROLE=COLUMN"):
        parse_roles("Gene", "--columns")


@pytest.mark.parametrize("value", ["Gene", "Gene name", "LFQ *", "a$b", 'say "x"', "a;b", "a\\"])
def test_an_option_survives_a_shell(value):
    assert shlex.split(pasteable(f"--id-column {value}")) == ["--id-column", value]
