"""Recipes of gene lists and rankings, and the options for sets and counts."""

import hashlib

import numpy as np
import pandas as pd
import pytest
import yaml

import enrichbench
from datasets.public.services import text
from enrichbench import EnrichbenchError
from enrichbench.datasets.public import names, recipes
from enrichbench.datasets.public.plans import plan_of
from enrichbench.datasets.public.web import Web
from enrichbench.datasets.suite import load_suite
from support import SHARED

GENES = [f"g{number}" for number in range(40)]
SETS = text([(name, "", *GENES[i : i + 6]) for name, i in {"A": 0, "B": 6, "C|D": 12}.items()])


@pytest.fixture
def write_recipe(mirror, monkeypatch, tmp_path):
    """Write a recipe under the name of a real suite, with a source for each of the given files."""
    monkeypatch.setattr(recipes, "CATALOGUES", tmp_path / "recipes")

    def write(files, datasets, name="causes", samples=None, **keys):
        sources = {}
        for file, content in {"sets": SETS, **files}.items():
            mirror.serve(f"host.invalid/{file}", content)
            sources[file] = {
                "credit": "someone",
                "terms": "CC0",
                "address": ["https://gone.invalid", "https://host.invalid"],
                "files": {file: hashlib.sha256(content.encode()).hexdigest()},
            }
        spec = {"id_pattern": ".+", "sources": sources, "sets": {"sets": {"source": "sets"}}}
        folder = tmp_path / "recipes" / name
        folder.mkdir(parents=True)
        (folder / "recipe.yaml").write_text(yaml.safe_dump(spec | {"keys": {"min_size": 3}} | keys))
        (folder / "datasets.tsv").write_text(text(datasets))
        if samples:
            (folder / "samples.tsv").write_text(text(samples))
        return names.suite_file(name).parent

    return write


@pytest.fixture
def list_suite(write_recipe):
    lines = [
        ("x:1", "g0", "g1", "g2", "g3", "only_here"),
        ("x:1", "g3", "g7"),
        *((name, *GENES) for name in ("unused", "unused too")),
    ]
    datasets = [("id", "target", "own_gene"), ("x_1", "A", "g0")]
    return write_recipe({"lists": text(lines)}, datasets, lists={"files": [{"source": "lists"}]})


def test_a_list_has_the_genes_of_one_direction_each_and_no_other_statistic(list_suite):
    (dataset,) = load_suite("causes").statistics
    assert set(dataset.genes) == set(GENES)
    assert set(dataset.genes[dataset.listed]) == {"g1", "g2", "g7"}
    assert dataset.t is None and dataset.effect is None and dataset.p is None


def test_a_list_without_a_background_is_refused(list_suite):
    enrichbench.fetch("causes")
    path = list_suite / "suite.yaml"
    path.write_text(path.read_text().replace("background: background.txt\n", ""))
    with pytest.raises(EnrichbenchError, match=r"list\.txt: .*`background`"):
        load_suite(path)


def ranking_suite(write_recipe, targets):
    changes = np.random.default_rng(0).normal(size=(40, 2)).round(2)
    table = pd.DataFrame(changes, [f"{gene}|x" for gene in GENES], ["one", "two"])
    table.iloc[0, 0] = np.nan
    table.loc["g39|y"] = 1.0
    datasets = [
        ("id", "matrix", "target"),
        *zip(("one", "two"), "mm", targets, strict=True),
    ]
    matrix = {"source": "changes", "before": "|", "scale": "log2 fold change"}
    write_recipe({"changes": table.to_csv(sep="\t")}, datasets, matrices={"m": matrix})
    return changes


def test_each_ranking_has_its_own_rows_and_may_have_several_targets(write_recipe):
    changes = ranking_suite(write_recipe, ["A|B", "C|D"])
    suite = load_suite("causes")
    one, two = (dict(zip(each.genes, each.t, strict=True)) for each in suite.statistics)
    assert one == dict(zip(GENES[1:39], changes[1:39, 0], strict=True))
    assert two == dict(zip(GENES[:39], changes[:39, 1], strict=True))
    assert suite.truth.to_numpy().tolist() == [
        ["one", "A", "target", 0],
        ["one", "B", "target", 0],
        ["two", "C|D", "target", 0],
    ]


def test_each_of_several_targets_must_be_a_tested_set(write_recipe):
    ranking_suite(write_recipe, ["A", "B|E"])
    with pytest.raises(EnrichbenchError, match="line 3: the target E is not among"):
        load_suite("causes")


def test_sets_from_a_table_keep_measured_genes_and_rare_counts_go(write_recipe):
    counts = [("gene", *"abcde"), *((gene, 5, 6, 7, 8, 9) for gene in GENES[:4])]
    counts.append(("g4", 1, 1, 1, 1, 99))
    pairs = ["set,gene,grade", "S,g0,A", "S,g1,A", "S,g2,B", "S,g30,A", "T,g0,A", "T,g30,A"]
    sets = {"source": "pairs", "separator": ",", "columns": ["set", "gene"]}
    sets |= {"where": {"grade": ["A"]}, "measured_in": ["m"], "sizes": [2, 9], "titles": "of {id}"}
    groups = zip("abcd", ["case", "case", "control", "control"], strict=True)
    folder = write_recipe(
        {"counts": text(counts), "pairs": text(pairs)},
        [("id", "matrix", "own_gene"), ("x", "m", "g0")],
        samples=[("dataset", "sample", "group"), *(("x", *each) for each in groups)],
        matrices={"m": {"source": "counts", "scale": "counts", "least_total": 10}},
        sets={"chosen": sets},
    )
    enrichbench.fetch("causes")
    assert (folder / "chosen.gmt").read_text() == "S\tof S\tg0\tg1\n"
    assert list(pd.read_csv(folder / "x/expression.tsv.gz", sep="\t")["gene"]) == GENES[1:4]


def test_a_recipe_that_is_based_on_another_changes_only_its_own_keys():
    base, datasets, _ = recipes.read_recipe("knockouts")
    narrowed, same_datasets, _ = recipes.read_recipe("knockouts-kgml")
    assert same_datasets.equals(datasets) and narrowed.matrices == base.matrices
    assert narrowed.sets["kegg"].only_with_topology and not base.sets["kegg"].only_with_topology
    assert narrowed.keys["replicates"] == base.keys["replicates"]
    assert len(narrowed.sources["kgml"].files) == 155


@pytest.mark.shared
def test_the_carried_matrices_are_the_reference_copies(mirror, tmp_path):
    for name, dataset in list(plan_of("ecoli", Web()).datasets.items())[::8]:
        dataset.write(tmp_path / name, None)
        ours, theirs = (
            pd.read_csv(folder / name / "expression.tsv.gz", sep="\t", index_col=0).sort_index()
            for folder in (tmp_path, SHARED / "data" / "precise")
        )
        pd.testing.assert_frame_equal(ours, theirs)
    assert mirror.asked == []
