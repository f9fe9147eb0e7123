"""A stored result is that of the code that ran."""

import importlib
import sys
import threading
from types import SimpleNamespace

import pytest

import enrichbench
from enrichbench import EnrichbenchError, Watcher
from enrichbench.registry import live
from enrichbench.registry.fingerprint import code_of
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


HOLDER = """
import dataclasses, functools, threading, types
from enrichbench import method

@dataclasses.dataclass(slots=True)
class Slotted:
    p: float = 1

class Options:
    p = 1

    def get(self):
        return 1

class Guarded:
    def __init__(self):
        self.lock, self.p, self.itself = threading.Lock(), 1, self

def logged(function):
    @functools.wraps(function)
    def wrapper():
        return function()
    return wrapper

@logged
def default(p=1):
    return p

config = types.SimpleNamespace(p=1, names={"a", "b", "c"}, inner=[Slotted()])
guarded, scale = Guarded(), functools.partial(min, 1)

@method(per_case=True)
def mine(sets):
    held = config.p, config.inner[0].p, Options.p, Options().get(), guarded.p, default(), scale(1)
    return dict.fromkeys(sets, min(held))
"""


@pytest.fixture
def holder(tmp_path, monkeypatch, cold_cache):
    (tmp_path / "holder.py").write_text(HOLDER)
    monkeypatch.syspath_prepend(tmp_path)
    yield importlib.import_module("holder")
    del sys.modules["holder"]


def imported_afresh():
    del sys.modules["holder"]
    return importlib.import_module("holder")


@pytest.mark.parametrize(
    "change",
    [
        "config.p = 0.5",
        "config.inner[0].p = 0.5",
        "Options.p = 0.5",
        "Options.get = lambda self: 0.5",
        "guarded.p = 0.5",
        "default.__wrapped__.__defaults__ = (0.5,)",
        "scale = functools.partial(min, 0.5)",
    ],
)
def test_a_change_within_an_object_changes_the_key_and_reaches_a_fresh_import(holder, change):
    before = code_of(holder.mine).digest
    exec(change, vars(holder))
    changed = code_of(holder.mine)
    fresh = imported_afresh()
    assert changed.digest != before == code_of(fresh.mine).digest
    assert fresh.mine(["set"]) == {"set": 1}
    live.apply(changed.values)
    assert fresh.mine(["set"]) == {"set": 0.5}


def test_a_change_that_cannot_reach_a_worker_is_refused(holder):
    holder.config.p = threading.Lock()
    values = code_of(holder.mine).values
    imported_afresh()
    with pytest.raises(EnrichbenchError, match=r"holder\.config\.p is not what importing"):
        live.apply(values)


def test_a_notebook_s_method_sees_the_objects_of_a_module_that_it_calls(holder):
    inner = holder.mine

    @enrichbench.method(per_case=True)
    def mine(sets):
        return inner(sets)

    holder.config.p = 0.5
    assert p_of(SimpleNamespace(mine=mine), recompute=True) == 0.5
