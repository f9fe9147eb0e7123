"""`Analysis`: a DataFrame that keeps its other tables, draws its rows and saves itself."""

import copy
import pickle
import zipfile

import matplotlib
import numpy as np
import pandas as pd
import pytest

import enrichbench
from enrichbench import Analysis, EnrichbenchError
from support import ROOT, in_this_process

matplotlib.use("Agg")
GENES = [f"g{i:03d}" for i in range(300)]


def analyze(prefix="A", seed=1, **options):
    """Five sets, of which the first is up."""
    values = np.random.default_rng(seed).normal(8, 1, (len(GENES), 8))
    values[:20, 4:] += 3
    groups = pd.Series(["control"] * 4 + ["case"] * 4, [f"s{i}" for i in range(8)])
    sets = {f"{prefix}{k}": GENES[20 * k : 20 * k + 20] for k in range(5)}
    matrix = pd.DataFrame(values, GENES, groups.index)
    return enrichbench.analyze(matrix, sets, samples=groups, **options)


@pytest.fixture(scope="module")
def results():
    return analyze()


@pytest.fixture(autouse=True)
def _close_figures():
    yield
    from matplotlib import pyplot

    pyplot.close("all")


def drawn(axes):
    return [label.get_text() for label in axes.get_yticklabels()]


@pytest.mark.parametrize(
    "derive",
    [
        lambda x: x[x["p_value"] < 0.5],
        lambda x: x.query("size > 1").sort_values("effect").head(3),
        lambda x: x.assign(score=1).drop(columns="reason"),
        lambda x: x.set_index("gene_set").loc[["A1", "A0"]],
        lambda x: x.groupby("method").head(2),
        lambda x: x.merge(pd.DataFrame({"gene_set": ["A0", "A2"], "note": "mine"})),
        lambda x: pd.concat([x.head(2), x.tail(1)]),
        lambda x: pickle.loads(pickle.dumps(x)),
        lambda x: x.round(3).astype({"gene_set": "category"}),
        copy.deepcopy,
    ],
)
def test_a_derived_frame_keeps_the_tables_and_draws_its_own_rows(results, derive):
    derived = derive(results)
    assert isinstance(derived, Analysis) and derived.notices == results.notices
    pd.testing.assert_frame_equal(derived.genes, results.genes)
    assert drawn(derived.plot()) == list(derived.reset_index()["gene_set"])


def test_it_is_the_frame_that_earlier_programs_expect(results, tmp_path):
    assert results.attrs == {"recommended": "modset", "notices": results.notices}
    assert results.sort_values("size").attrs == results.attrs
    results.to_parquet(tmp_path / "results.parquet")
    stored = pd.read_parquet(tmp_path / "results.parquet")
    pd.testing.assert_frame_equal(stored, results, check_frame_type=False)
    assert len(results.plot.scatter(x="effect", y="p_value").collections) == 1
    assert len(results.plot(x="gene_set", y="effect", kind="bar").patches) == 5
    summary = results.groupby("method").agg(genes=("size", "sum"))
    assert type(summary) is pd.DataFrame and summary.genes.tolist() == [100]


def test_changing_a_table_does_not_change_the_analysis(results):
    genes = results.genes
    genes.loc[:, "t"] = 0.0
    assert results.genes["t"].abs().max() > 3


@pytest.mark.parametrize("prefix", ["A", "B"])
def test_concatenated_analyses_are_told_apart_even_by_the_same_names(results, prefix):
    other = analyze(prefix, seed=2)
    both = pd.concat([results, other], keys=["first", "second"])
    assert len(both.methods) == 2
    pd.testing.assert_frame_equal(both.loc["second"].genes, other.genes)
    assert drawn(enrichbench.plot(both.loc["second"])) == list(other["gene_set"])
    with pytest.raises(EnrichbenchError, match="come from 2 analyses"):
        both.plot()


def dots(axes):
    """Where the dot plot puts each set."""
    return [line[1, 0] for line in axes.collections[0].get_segments()]


def test_the_rows_of_a_method_that_is_not_recommended_are_drawn_in_its_own_order():
    with in_this_process():
        results = analyze(methods="modset,control-random", calibrate=0)
    default, other = (list(x["gene_set"]) for _, x in results.groupby("method", sort=False))
    assert drawn(results.plot()) == default != other
    assert drawn(results[results["method"] == "control-random"].plot()) == other


def test_edited_titles_and_numbers_are_drawn(results):
    axes = results.head(2).assign(title=["One", "Two"], effect=[3, 1]).plot()
    assert drawn(axes) == ["One", "Two"] and dots(axes) == [3, 1]


def test_sets_can_be_chosen_by_name_or_number(results):
    titled = results.assign(title="The set " + results["gene_set"])
    assert drawn(titled.plot(sets=["A3", "The set A0"])) == ["The set A3", "The set A0"]
    assert drawn(results.plot(top=2)) == list(results["gene_set"][:2])
    for options, message in [({"sets": "A9"}, "unknown gene set 'A9'"), ({"top": 0}, "at least 1")]:
        with pytest.raises(EnrichbenchError, match=message):
            results.plot(**options)


def test_frames_that_cannot_be_drawn_are_refused(results):
    for frame, message in [
        (results.head(0), "no rows"),
        (results.replace({"gene_set": {"A1": "mine"}}), "rows for mine are not"),
        (pd.DataFrame(results), "the frame that analyze returned"),
    ]:
        with pytest.raises(EnrichbenchError, match=message):
            enrichbench.plot(frame)
    with pytest.raises(EnrichbenchError, match="Did you mean 'volcano'"):
        results.plot("vulcano")


def test_saving_later_writes_what_out_does_and_is_read_back(results, tmp_path):
    def contents(folder):
        files = (x for x in folder.rglob("*") if x.is_file() and not x.name.startswith("."))
        return {path.relative_to(folder): path.read_bytes() for path in files}

    direct = analyze(out=tmp_path / "direct", report=False)
    saved = direct.head(1).save(tmp_path / "saved", report=False)
    assert contents(saved) == contents(tmp_path / "direct")
    opened = enrichbench.read_results(saved)
    pd.testing.assert_frame_equal(opened, results)
    assert opened.attrs == results.attrs and opened.tables.keys() == results.tables.keys()
    again = opened.save(tmp_path / "again", report=False)
    assert contents(again).keys() == contents(saved).keys()


def test_a_workbook_is_written_when_asked_for(results, tmp_path):
    analyze(out=tmp_path / "direct", report=False, excel=True)
    results.save(tmp_path / "saved", report=False, excel=True)
    direct, saved = (pd.read_excel(tmp_path / x / "results.xlsx") for x in ("direct", "saved"))
    assert "A0" in direct.to_numpy() and direct.equals(saved)
    with pytest.raises(EnrichbenchError, match="needs out"):
        analyze(excel=True)


@pytest.mark.posix
def test_a_link_in_a_folder_is_not_followed_into_a_saved_copy(results, tmp_path):
    folder = results.save(tmp_path / "sent", report=False)
    (tmp_path / "private.txt").write_text("mine")
    (folder / "logs").mkdir()
    (folder / "logs" / "a.txt").symlink_to(tmp_path / "private.txt")
    assert not (
        enrichbench.read_results(folder).save(tmp_path / "copy", report=False) / "logs"
    ).exists()


def test_folders_of_the_first_release_open(tmp_path):
    with zipfile.ZipFile(ROOT / "tests/released/folders.zip") as archive:
        archive.extractall(tmp_path)
    opened = enrichbench.read_results(tmp_path / "analyze")
    written = pd.read_csv(tmp_path / "analyze/results.tsv", sep="\t")
    np.testing.assert_allclose(opened["p_value"], written["p_value"])
    assert opened.attrs["recommended"] in set(written["method"]) and len(opened.genes)
    assert drawn(opened.plot())
    with pytest.raises(EnrichbenchError, match="results of run, not analyze"):
        enrichbench.read_results(tmp_path / "run")
