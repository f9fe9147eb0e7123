import pytest

from enrichbench.engine import execute
from enrichbench.engine.task import Finished


@pytest.fixture
def in_process(monkeypatch):
    """Starting workers would take longer than these analyses do."""

    def here(tasks, workers):
        return (Finished(task, each, task.run(each)) for task in tasks for each in task.entrants)

    monkeypatch.setattr(execute, "map_tasks", here)
