"""What goes into figures/, and what happens when a figure cannot be made."""

import re

import pandas as pd
import pytest
from defusedxml import ElementTree

import enrichbench
from enrichbench.output.manifest import read_manifest
from enrichbench.output.tables import read_context
from enrichbench.reports import figures, pages
from enrichbench.reports.pages import write_report
from enrichbench.reports.words import without_shared_settings

OF_A_RUN = """accuracy-and-time bias-by-method bias-by-pathway cpu-time fair-scores focus
    g-mean-and-rank knockouts knockouts-by-topology list-sizes native-and-original null-histograms
    pathway-fpr property-correlations reproducibility sensitivity spike-in-power targets
    targets-by-topology"""


@pytest.mark.parametrize(
    ("kind", "names"),
    [
        ("run", OF_A_RUN),
        ("analyze", "samples volcano"),
        ("simulate", "power"),
        ("normality", "q-by-test q-by-group normality-qq q-against-energy q-correlations"),
        ("relate", "disease-pathway-network"),
    ],
    ids=lambda value: value.split()[0],
)
def test_every_figure_comes_as_pdf_svg_and_table(kind, names, request):
    folder = request.getfixturevalue(f"{kind}_folder") / "figures"
    for name in names.split():
        assert (folder / f"{name}.pdf").read_bytes().startswith(b"%PDF")
        assert len(pd.read_csv(folder / f"{name}.tsv", sep="\t"))
        points = ElementTree.parse(folder / f"{name}.svg").getroot().get("width")
        assert round(float(points.removesuffix("pt")) * 25.4 / 72) in (85, 178)


def test_pdfs_are_drawn_only_when_asked_for(evaluate_folder, tmp_path):
    drawn = {path.stem for path in evaluate_folder.glob("figures/*.svg")}
    assert drawn and not list(evaluate_folder.glob("figures/*.pdf"))
    with pytest.raises(enrichbench.EnrichbenchError, match="Known: all, shown"):
        enrichbench.report(evaluate_folder, out=tmp_path, figures="pdf")
    enrichbench.report(evaluate_folder, out=tmp_path)
    assert {path.stem for path in tmp_path.glob("figures/*.pdf")} == drawn


def test_names_stay_text_in_svg_latex_and_file_names(run_folder, made_up):
    folder = run_folder / "figures"
    texts = [
        text.strip() for text in ElementTree.parse(folder / "cpu-time.svg").getroot().itertext()
    ]
    assert made_up.ODD.rstrip("\x07") in texts
    latex = (folder / "leaderboard.tex").read_text(encoding="utf-8")
    assert r"\$\textbackslash{}frac\{a\$ \& 50\%\_\{b\}" in latex
    assert r"graph~\dag{}" in latex
    assert all(re.fullmatch(r"[a-z0-9-]+\.[a-z]+", path.name) for path in folder.iterdir())


def test_short_names_keep_what_tells_contestants_apart():
    names = {
        "padog[counting=original]": "padog",
        "fgsea[eps=0]": "fgsea[eps=0]",
        "fgsea": "fgsea",
        "neat[string,list=top:50,tail=both]": "neat[string,list=top:50]",
        "neat[string,list=top:99,tail=both]": "neat[string,list=top:99]",
        "ease[calibrate=99,list=top]": "ease[calibrate=99]",
        "mine, v2": "mine, v2",
    }
    assert without_shared_settings(names) == names


def test_paragraph_and_references_say_only_what_is_known(run_folder):
    paragraph = (run_folder / "figures/methods.txt").read_text(encoding="utf-8")
    for fact in (
        "12 datasets",
        "30 gene sets",
        "40 replicates",
        "graph (a reconstruction)",
        "R 4.2.2",
    ):
        assert fact in paragraph
    references = (run_folder / "figures/references.bib").read_text(encoding="utf-8")
    # Without its DOI, a citation is not taken for the known work of that author and year.
    assert "wu2010" not in references
    assert re.search(r"^% Left out.*Wu and others, 2010", references, re.MULTILINE)


def test_missing_protocols_leave_a_line_on_how_to_get_them(evaluate_folder):
    page = (evaluate_folder / "report.html").read_text(encoding="utf-8")
    assert "add spike-in to --protocols" in page
    assert "Error rates are unknown" in page
    assert not (evaluate_folder / "figures/null-histograms.svg").exists()


def test_a_figure_that_fails_spoils_only_itself(analyze_folder, tmp_path, monkeypatch, caplog):
    def write_chart(chart, *others):
        if chart.name == "samples":
            raise RuntimeError("no ink")
        return figures.write_chart(chart, *others)

    monkeypatch.setattr(pages, "write_chart", write_chart)
    write_report(tmp_path, read_manifest(analyze_folder), read_context(analyze_folder))
    assert caplog.text.count("no ink") == 1
    assert "no ink" in (tmp_path / "report.html").read_text(encoding="utf-8")
    name = "figures/volcano.svg"
    assert (tmp_path / name).read_bytes() == (analyze_folder / name).read_bytes()
