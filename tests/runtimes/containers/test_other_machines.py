"""What differs on ARM, and on clusters with Apptainer under its earlier name."""

from unittest.mock import Mock

import pytest

from enrichbench.runtimes.launchers import docker_images, sif


@pytest.mark.parametrize(("engine", "platform"), [("amd64", None), ("arm64", "linux/amd64")])
def test_biocontainers_are_pulled_for_amd64(engine, platform, caplog):
    client = Mock(version=lambda: {"Arch": engine})
    client.api.pull.return_value = []
    docker_images._pull(client, "quay.io/biocontainers/any:1", print)
    assert client.api.pull.call_args.kwargs["platform"] == platform
    assert ("emulated" in caplog.text) == bool(platform)


@pytest.mark.posix
def test_singularity_serves_where_there_is_no_apptainer(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    for name in ("singularity", "apptainer"):
        (tmp_path / name).touch(0o755)
        assert sif.program() == name
