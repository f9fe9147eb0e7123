"""Real, tiny plugins, installed for one test."""

import sys
from importlib.metadata import entry_points

import pytest

HOOK = """
from enrichbench.registry import hookimpl, methods_in
@hookimpl
def register_methods():
    return methods_in(__name__)
"""


def forget_plugins():
    for name in [name for name in sys.modules if name.startswith("tiny_")]:
        del sys.modules[name]


@pytest.fixture
def install(tmp_path, monkeypatch, cold_cache):
    """Lay out a distribution as pip does; `modules` are the sources of its package."""
    site = tmp_path / "site"
    site.mkdir()
    monkeypatch.syspath_prepend(site)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")

    def lay_out(name, init=HOOK, **modules):
        package, about = site / f"tiny_{name}", site / f"tiny_{name}-1.0.dist-info"
        package.mkdir()
        about.mkdir()
        (about / "METADATA").write_text(f"Metadata-Version: 2.1\nName: tiny-{name}\nVersion: 1.0\n")
        (about / "entry_points.txt").write_text(f"[enrichbench.v1]\n{name} = tiny_{name}\n")
        for module, source in {"__init__": init, **modules}.items():
            (package / f"{module}.py").write_text(source)
        monkeypatch.syspath_prepend(site)
        assert name in entry_points(group="enrichbench.v1").names
        return package

    yield lay_out
    forget_plugins()
