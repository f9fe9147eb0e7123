"""The page, figures, paragraph and workbook of an analysis."""

import itertools

import numpy as np
import openpyxl
import pandas as pd
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

import enrichbench
from enrichbench.output.manifest import read_manifest
from enrichbench.reports.analysis.charts import KINDS
from enrichbench.reports.analysis.workbook import write_workbook


@pytest.fixture(scope="module")
def results(contrasts_folder):
    return enrichbench.read_results(contrasts_folder)


def drawn(results, kind, **options):
    figure = Figure(figsize=(7, 5))
    FigureCanvasAgg(figure)
    return enrichbench.plot(results, kind, ax=figure.add_subplot(), **options)


def test_the_page_leads_with_findings_and_names_figures_by_what_they_show(contrasts_folder):
    page = (contrasts_folder / "report.html").read_text(encoding="utf-8")
    assert "could not be made" not in page and str(contrasts_folder) not in page
    assert page.index("<b>raised</b>") < page.index("<img") < page.index('type="search"')
    names = {path.stem for path in contrasts_folder.glob("figures/*.svg")}
    assert {
        "findings-high-vs-none-mine",
        "genes-high-vs-none-mine-raised",
        "contrasts-mine",
        "volcano-low-vs-none",
    } <= names


@pytest.mark.parametrize("kind", KINDS)
def test_every_kind_of_figure_draws_on_given_axes(results, kind):
    assert drawn(results, kind).has_data()


def test_the_dot_plot_has_effects_on_its_axis_and_a_key_to_q_and_size(results):
    axes, own = drawn(results, "sets", top=4), results.head(4)
    ends = [line[1, 0] for line in axes.collections[0].get_segments()]
    np.testing.assert_allclose(ends, own["effect"])
    key = [text.get_text() for text in axes.get_legend().get_texts()]
    assert f"{own['size'].max()} genes" in key and any(each.startswith("q <") for each in key)


def test_contrasts_share_one_colour_scale(results):
    axes = drawn(results, "contrasts")
    row = [label.get_text() for label in axes.get_yticklabels()].index("raised")
    cells = axes.collections[0].get_array().reshape(-1, 2)[row]
    np.testing.assert_allclose(cells, results.loc[results["gene_set"] == "raised", "effect"])
    assert cells[0] > 1.5 * cells[1]


@pytest.mark.parametrize("kind", ["map", "volcano", "samples"])
def test_labels_do_not_overprint(results, kind):
    axes = drawn(results, kind)
    boxes = [text.get_window_extent() for text in axes.texts]
    assert len(boxes) > 1 and not any(a.overlaps(b) for a, b in itertools.combinations(boxes, 2))


def test_the_paragraph_is_prose_and_its_citations_have_references(contrasts_folder):
    text = (contrasts_folder / "figures/methods.txt").read_text(encoding="utf-8")
    for fact in (
        "read counts of 1,220 genes",
        "20 genes (too few counts by the rule of edgeR's filterByExpr), and kept 1,200",
        "TMM",
        "voom",
        "the formula ~ dose",
        "mine.gmt (SHA-256",
        "q < 0.05",
    ):
        assert fact in text
    assert "dropped:" not in text
    references = (contrasts_folder / "figures/references.bib").read_text(encoding="utf-8")
    assert "10.1186/gb-2010-11-3-r25" in references and "10.1186/gb-2014-15-2-r29" in references
    assert references.count("\n@") == references.count("doi = ")


def test_the_workbook_has_every_result_and_keeps_text_as_text(results, contrasts_folder, tmp_path):
    names = {"high vs none": "a/b: " + "x" * 40, "low vs none": "A/B: " + "x" * 41}
    tables = {
        name: table.replace({"contrast": names, "gene_set": {"raised": "=1+1", "lowered": "#N/A"}})
        for name, table in results.tables.items()
    }
    write_workbook(tmp_path / "results.xlsx", read_manifest(contrasts_folder), tables)
    book = openpyxl.load_workbook(tmp_path / "results.xlsx")
    assert book.sheetnames[::3] == ["Findings", "What was done"]
    assert [len(name) for name in book.sheetnames[1:3]] == [31, 31]
    kinds = {cell.value: cell.data_type for row in book.worksheets[1] for cell in row}
    assert kinds["=1+1"] == kinds["#N/A"] == "s"
    sheets = pd.read_excel(tmp_path / "results.xlsx", sheet_name=[0, 1, 2])
    assert len(sheets[0]) == len(results.findings)
    np.testing.assert_allclose([*sheets[1]["p_value"], *sheets[2]["p_value"]], results["p_value"])
    assert "TMM" in book["What was done"]["B1"].value
