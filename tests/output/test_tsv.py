"""Tables written for people read back as they were."""

import numpy as np
import pandas as pd

from enrichbench.output.tables import write_tsv


def test_numbers_and_awkward_text_survive(tmp_path):
    table = pd.DataFrame(
        {
            "name": ['a "quoted" name', "tab\there", "two\nlines", None],
            "p": [1e-300, 1 / 3, np.nan, 2.0],
            "finding": pd.array([1, None, 3, 4], dtype="Int64"),
            "flag": [True, False, True, False],
        }
    )
    write_tsv(table, tmp_path / "t.tsv")
    options = {"dtype": {"finding": "Int64"}, "float_precision": "round_trip"}
    back = pd.read_csv(tmp_path / "t.tsv", sep="\t", **options)
    pd.testing.assert_frame_equal(back, table.fillna({"name": np.nan}), check_exact=True)


def test_no_heading_or_line_break_lets_a_formula_through(tmp_path):
    write_tsv(pd.DataFrame({"=A1": ["x\r=1+1", "\r=2"], "n": [1, 2]}), tmp_path / "t.tsv")
    assert (tmp_path / "t.tsv").read_bytes() == b'\'=A1\tn\n"x\n=1+1"\t1\n"\'\n=2"\t2\n'


def test_a_table_without_rows_has_its_headings(tmp_path):
    write_tsv(pd.DataFrame(columns=["a", "b"]), tmp_path / "t.tsv")
    assert (tmp_path / "t.tsv").read_text() == "a\tb\n"


def test_plain_text_is_not_quoted_and_whole_floats_stay_floats(tmp_path):
    table = pd.DataFrame({"set": ["a, b", "-x"], "q": [1.0, np.nan], "mixed": [-1e-05, "+y"]})
    write_tsv(table, tmp_path / "t.tsv")
    assert (tmp_path / "t.tsv").read_text() == "set\tq\tmixed\na, b\t1.0\t-1e-05\n'-x\t\t'+y\n"
