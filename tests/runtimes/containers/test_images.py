"""Building images, and carrying them in a folder."""

import contextlib
import shutil
import types
import uuid

import docker.errors
import pytest

from enrichbench import EnrichbenchError
from enrichbench.engine.progress import Watcher
from enrichbench.model import Status
from enrichbench.registry.records import Image
from enrichbench.runtimes.launchers.docker_images import connect, image_tag, saved_file
from enrichbench.workflows.resources import images as module
from enrichbench.workflows.resources.images import images
from runtimes.containers.shell import BASE, TINY, outcomes_of, shell_method
from support import registry

pytestmark = pytest.mark.docker


class Listener(Watcher):
    def __init__(self):
        self.heard = []

    def status(self, text):
        self.heard.append(text)


def remove(image):
    with contextlib.closing(connect()) as client, contextlib.suppress(docker.errors.NotFound):
        client.images.remove(image_tag(image), noprune=True)


def image_with(folder, line):
    shutil.copytree(TINY.context, folder)
    with (folder / "Dockerfile").open("a") as dockerfile:
        dockerfile.write(f"{line}\n")
    return Image(folder.name, folder)


@pytest.fixture
def fresh(tmp_path):
    """An image that the engine has never seen."""
    image = image_with(tmp_path / "test-fresh", f"ENV UNIQUE={uuid.uuid4().hex}")
    yield image
    remove(image)


def test_an_image_is_built_once_with_progress(tmp_path, fresh):
    method, listener = shell_method(tmp_path, "", image=fresh), Listener()
    table = images([method, "fisher"], base=BASE, watcher=listener)
    assert table.columns.tolist() == ["method", "image", "id"]
    assert table.method.tolist() == ["tiny@sh"] and table.id[0].startswith("sha256:")
    assert any("ENV UNIQUE" in text for text in listener.heard)
    listener.heard.clear()
    assert images([method], base=BASE, watcher=listener).equals(table) and not listener.heard


def test_a_saved_image_runs_on_an_engine_that_lacked_it(tmp_path, fresh):
    method, listener = shell_method(tmp_path, "solve_all", image=fresh), Listener()
    saved = images([method], base=BASE, save=tmp_path / "saved")
    remove(fresh)
    assert images([method], load=tmp_path / "saved").equals(saved)
    assert images([method], watcher=listener).equals(saved) and not listener.heard
    assert outcomes_of(method, "docker")[0].status is Status.OK


@pytest.mark.apptainer
@pytest.mark.parametrize("saver", ["docker", "apptainer"])
def test_a_saved_image_runs_under_apptainer_without_docker(tmp_path, monkeypatch, saver):
    method = shell_method(tmp_path, "solve_all")
    images([method], base=BASE, runtime=saver, save=tmp_path / "saved")
    monkeypatch.setenv("DOCKER_HOST", f"unix://{tmp_path}/absent")
    monkeypatch.setenv("ENRICHBENCH_CACHE", str(tmp_path / "cluster"))
    with pytest.raises(EnrichbenchError, match="--load DIR"):
        outcomes_of(method, "apptainer")
    images([method], runtime="apptainer", load=tmp_path / "saved")
    shutil.rmtree(tmp_path / "saved")
    assert outcomes_of(method, "apptainer")[0].status is Status.OK


def test_a_failed_build_loses_no_other_image(tmp_path, monkeypatch):
    broken = image_with(tmp_path / "test-broken", "RUN echo out of $((1 + 1)) ideas; exit 1")
    methods = {
        "a@sh": shell_method(tmp_path, "", "a@sh", broken),
        "b@sh": shell_method(tmp_path, "", "b@sh"),
        "c@sh": shell_method(tmp_path, "", "c@sh", None),
        "fisher": registry().method("fisher"),
    }
    monkeypatch.setattr(module, "discover", lambda: types.SimpleNamespace(methods=methods))
    with pytest.raises(EnrichbenchError, match=r"(?s)failed: test-broken\..*a@sh.*out of 2 ideas"):
        images(base=BASE, save=tmp_path / "saved")
    assert images(load=tmp_path / "saved").method.tolist() == ["b@sh"]


def test_bad_folders_and_archives_are_named(tmp_path):
    method = shell_method(tmp_path, "")
    with pytest.raises(EnrichbenchError, match="nowhere: no such folder"):
        images([method], load=tmp_path / "nowhere")
    with pytest.raises(EnrichbenchError, match="holds no image"):
        images(load=tmp_path)
    with pytest.raises(EnrichbenchError, match=r"has no enrichbench-test-tiny.*\.tar"):
        images([method], load=tmp_path)
    (archive := saved_file(tmp_path, TINY, ".tar")).write_text("garbage")
    with pytest.raises(EnrichbenchError, match=f"could not load .*{archive.name}"):
        images([method], load=tmp_path)
    with pytest.raises(EnrichbenchError, match="cannot save images in"):
        images([method], save=archive)
    with pytest.raises(EnrichbenchError, match="uses no images"):
        images([method], runtime="local")
