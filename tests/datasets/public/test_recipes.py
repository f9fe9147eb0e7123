"""Suites of pinned files."""

import hashlib
from urllib.parse import quote

import numpy as np
import pandas as pd
import pytest
import yaml

import enrichbench
from datasets.public.conversions import agreement
from datasets.public.services import text
from enrichbench.base.digests import checksum
from enrichbench.datasets.public import names, recipes
from enrichbench.datasets.suite import load_collections, read_suite_file
from support import SHARED

HOST = "raw.githubusercontent.com/someone/study/0123"
GENES = {"TP53": "7157", "MDM2": "4193", "CDKN1A": "1026", "no such gene": None}
VALUES = np.arange(24).reshape(4, 6) ** 2
FILES = {
    "a.tsv": text([("gene", *"uvwxyz"), *((g, *x) for g, x in zip(GENES, VALUES, strict=True))]),
    "b.tsv": text([("gene", *"uvwxyz"), ("TP53", *range(6)), ("MDM2", *range(3, 9))]),
}


@pytest.fixture
def recipe(mirror, monkeypatch, tmp_path):
    """A recipe of two sources in the place of `causes`; returns the suite's folder."""
    sources = {
        name[0]: {
            "credit": f"Study {name[0]}",
            "terms": "CC0",
            "address": f"https://{HOST}",
            "files": {name: hashlib.sha256(content.encode()).hexdigest()},
        }
        for name, content in FILES.items()
    }
    spec = {
        "sources": sources,
        "matrices": {x: {"source": x, "ids": ["human symbol"], "scale": "counts"} for x in "ab"},
        "sets": {x: {"bundled": f"{x}.gmt.gz"} for x in ("hallmark", "celltypes")},
        "targets": {"p53": {"hallmark": "HALLMARK_P53_PATHWAY"}},
    }
    folder = tmp_path / "recipes" / "causes"
    folder.mkdir(parents=True)
    (folder / "recipe.yaml").write_text(yaml.safe_dump(spec, sort_keys=False))
    (folder / "datasets.tsv").write_text("id\tmatrix\tdisease\nfirst\ta\tp53\nsecond\tb\tp53\n")
    samples = [
        ("s", "case", "", "u+v"),
        ("w", "case", "", ""),
        *((x, "control", "", "") for x in "xy"),
    ]
    rows = [(name, *each) for name in ("first", "second") for each in samples]
    (folder / "samples.tsv").write_text(text(["dataset\tsample\tgroup\tblock\tcolumns", *rows]))
    monkeypatch.setattr(recipes, "CATALOGUES", folder.parent)
    for name, content in FILES.items():
        mirror.serve(f"{HOST}/{name}", content)
    return names.suite_file("causes").parent


def statuses():
    return enrichbench.fetch("causes").set_index("name").loc[["first", "second"]]


def test_a_recipe_maps_ids_sums_columns_and_shows_its_credits(recipe, caplog):
    caplog.set_level("INFO")
    assert list(statuses()["status"]) == ["ready", "ready"]
    assert "Study a. Terms: CC0" in caplog.text
    matrix = pd.read_csv(recipe / "first" / "expression.tsv.gz", sep="\t", index_col=0)
    assert matrix.loc[7157].to_dict() == {"s": 1, "w": 4, "x": 9, "y": 16} and len(matrix) == 3
    (suite,) = load_collections(*read_suite_file("causes"), filter_counts=False)
    assert suite.collection == "hallmark" and set(suite.truth.gene_set) == {"HALLMARK_P53_PATHWAY"}


@pytest.mark.parametrize("fault", ["changed", "vanished"])
def test_a_bad_source_costs_only_its_datasets_and_is_never_cached(mirror, recipe, fault):
    wrong = FILES["a.tsv"].replace("TP53", "EGFR")
    mirror.serve(f"{HOST}/a.tsv", wrong)
    if fault == "vanished":
        del mirror.scripts[f"{HOST}/a.tsv"]
    found = statuses()
    assert list(found["status"]) == ["failed", "ready"]
    assert {"changed": "SHA-256", "vanished": "404"}[fault] in found["detail"].iloc[0]
    cached = (path for path in recipe.parent.parent.rglob("*") if path.is_file())
    assert wrong.encode() not in [path.read_bytes() for path in cached]
    mirror.serve(f"{HOST}/a.tsv", FILES["a.tsv"])
    assert list(statuses()["status"]) == ["ready", "ready"]


@pytest.mark.parametrize("suite", [name for name in names.SUITES if recipes.has_recipe(name)])
def test_every_file_of_a_recipe_is_pinned(suite):
    recipe, datasets, samples = recipes.read_recipe(suite)
    for source in recipe.sources.values():
        assert source.credit and source.terms and source.files
        assert all(len(pin.removeprefix("git:")) in (40, 64) for pin in source.files.values())
        for address in source.addresses:
            assert "/pool/" not in address
            if "github" in address:
                assert len(address.split("/")[5]) == 40
        if not source.addresses:
            folder = recipes.recipe_folder(suite, recipe)
            assert {file: checksum(folder / file) for file in source.files} == source.files
    assert recipe.lists or set(datasets["matrix"]) <= recipe.matrices.keys()
    assert set(samples["dataset"]) <= set(datasets["id"])
    assert not recipe.targets or set(datasets["disease"]) <= recipe.targets.keys()


@pytest.mark.slow
@pytest.mark.shared
def test_the_real_files_convert_as_the_reference_copies_did(mirror):
    root = SHARED / "data" / "mirror"
    recipe = recipes.read_recipe("causes")[0]
    held = set()
    for name, source in recipe.sources.items():
        paths = [root / source.address.removeprefix("https://") / file for file in source.files]
        if all(path.is_file() for path in paths):
            held.add(name)
            for path in paths:
                mirror.serve(quote(path.relative_to(root).as_posix()), path.read_bytes())
    fetched = enrichbench.fetch("causes").set_index("name")["status"]
    for row in recipes.read_recipe("causes")[1].itertuples():
        matrix = recipe.matrices[row.matrix]
        needed = {matrix.source, *(recipe.maps[x].source for x in matrix.ids if x in recipe.maps)}
        assert (fetched[row.id] == "ready") == (needed <= held), row.id
    found = agreement("causes", SHARED / "data" / "causes")
    assert len(found) >= 40 and found["correlation"].min() > 0.999
