"""A stored result is that of the code that ran."""

import importlib
import sys

import pytest

import enrichbench
from enrichbench import EnrichbenchError, Watcher
from support import CASE

SOURCE = """
from pathlib import Path
from enrichbench import method

SCALE = 1

@method(per_case=True, files=["tables"])
def mine(sets):
    here = Path(__file__).parent
    parts = [here / "named.txt", *(here / "tables").iterdir()]
    return dict.fromkeys(sets, SCALE * sum(float(each.read_text()) for each in parts))
"""


@pytest.fixture
def module(tmp_path, monkeypatch, cold_cache):
    (tmp_path / "tables").mkdir()
    for name, text in {"edited.py": SOURCE, "named.txt": "0.25", "tables/a": "0.25"}.items():
        (tmp_path / name).write_text(text)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    yield importlib.import_module("edited")
    del sys.modules["edited"]


def p_of(module, **options):
    options |= {"methods": [module.mine], "calibrate": 0, "jobs": 1}
    (p,) = (
        enrichbench.analyze(CASE / "plain", CASE / "sets.gmt", **options).p_value.dropna().unique()
    )
    return p


def test_a_changed_global_or_data_file_gives_new_p_values(module, tmp_path):
    assert p_of(module) == 0.5
    module.SCALE = 0.5
    assert p_of(module) == 0.25
    (tmp_path / "named.txt").write_text("0.75")
    assert p_of(module) == 0.5
    (tmp_path / "tables/a").write_text("0")
    assert p_of(module) == 0.375


def test_an_edit_during_a_run_or_without_a_reload_stores_nothing(module, tmp_path):
    class Editor(Watcher):
        def planned(self, *_):
            (tmp_path / "edited.py").write_text(SOURCE.replace("SCALE * ", "0.1 * "))

    with pytest.raises(EnrichbenchError, match="changed while mine ran"):
        p_of(module, watcher=Editor())
    with pytest.raises(EnrichbenchError, match="changed since it was imported"):
        p_of(module)
    (tmp_path / "edited.py").write_text(SOURCE)
    assert p_of(module) == 0.5
