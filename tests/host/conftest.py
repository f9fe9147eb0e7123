import pytest

from enrichbench.reports import pages
from host import runs


@pytest.fixture
def no_report(monkeypatch):
    """Drawing takes most of a small run's time, and has tests of its own."""
    monkeypatch.setattr(pages, "write_report", lambda *arguments, **options: None)


@pytest.fixture(scope="session")
def expected_pvalues(tmp_path_factory):
    """The run on one worker, from a cache of its own."""
    folder = tmp_path_factory.mktemp("expected")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("ENRICHBENCH_CACHE", str(folder / "cache"))
        return runs.run(folder / "out", jobs=1)
