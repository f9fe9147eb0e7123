"""What launchers find out before any work, and what identifies a method's stored results."""

import dataclasses
import os
import shutil
import sys

import numpy as np
import pytest

from enrichbench import EnrichbenchError
from enrichbench.engine.execute import Engine
from enrichbench.engine.plan import Execution
from enrichbench.engine.progress import Watcher
from enrichbench.model import Status
from enrichbench.protocols.base import CaseId, Source
from enrichbench.protocols.labels import Observed
from enrichbench.registry.contestants import resolve
from enrichbench.registry.records import Container, Image, Method
from enrichbench.runtimes.launchers import launcher_named, sif
from enrichbench.runtimes.owners import is_orphan, machine_mark, owner_mark
from runtimes.containers.shell import BASE, TINY, in_containers, outcomes_of, shell_method
from support import OWN, registry


class Tasks(Watcher):
    def __init__(self):
        self.methods = set()

    def finished(self, cases, what):
        self.methods.add(what.split()[0])


def computed(methods, tasks=None, **execution):
    """The methods that a run had to compute."""
    tasks = tasks or Tasks()
    cases = {Source(OWN.dataset(), 1): [CaseId(Observed(), 0)]}
    execution = Execution(jobs=1, base=BASE, **execution)
    with Engine(execution, tasks) as engine:
        engine.run(resolve(methods, registry()), cases, OWN.knowledge)
    return tasks.methods


def prepare(runtime, *methods):
    return launcher_named(runtime, BASE).prepare(methods, lambda text: None)


def python_method(folder, source, name="mine@python"):
    (adapter := folder / f"{name}.py").write_text(source)
    container = Container(None, (sys.executable, "{kit}/dispatch.py", "{adapter}"), (adapter,))
    return Method(name, ("sets", "network", "topology"), container)


@pytest.mark.docker
def test_a_changed_adapter_or_image_invalidates_only_its_method(tmp_path, cold_cache):
    one = shell_method(tmp_path, "solve_all", "one@sh")
    two = shell_method(tmp_path, "solve_all 0.5", "two@sh")
    assert computed([one, two]) == {"one@sh", "two@sh"}
    assert computed([one, two]) == set()
    one = shell_method(tmp_path, "solve_all 0.75", "one@sh")
    assert computed([one, two]) == {"one@sh"}
    context = shutil.copytree(TINY.context, tmp_path / "edited")
    with (context / "Dockerfile").open("a") as dockerfile:
        dockerfile.write("ENV EDITED=1\n")
    two = shell_method(tmp_path, "solve_all 0.5", "two@sh", Image(TINY.name, context))
    assert computed([one, two]) == {"two@sh"}


@pytest.mark.parametrize(
    ("runtime", "message"), [("docker", "no Docker engine answers"), ("apptainer", "no apptainer")]
)
def test_no_engine_is_one_message_before_any_work(tmp_path, monkeypatch, runtime, message):
    monkeypatch.setenv("DOCKER_HOST", f"unix://{tmp_path}/absent")
    monkeypatch.setenv("PATH", str(tmp_path))
    tasks = Tasks()
    with pytest.raises(EnrichbenchError, match=rf"{message}.*tiny@sh"):
        computed(["fisher", shell_method(tmp_path, "solve_all")], tasks, runtime=runtime)
    assert not tasks.methods


@in_containers
def test_a_cache_with_odd_characters_works(tmp_path, monkeypatch, runtime):
    monkeypatch.setenv("ENRICHBENCH_CACHE", str(tmp_path / "a b,$(c)'é"))
    (outcome,) = outcomes_of(shell_method(tmp_path, "solve_all"), runtime)
    assert outcome.status is Status.OK, outcome.log


@pytest.mark.docker
@pytest.mark.apptainer
def test_docker_and_apptainer_give_the_same_p_values(tmp_path):
    # The share of a set's genes that are listed depends on the case's gene map and its list.
    script = r"""
        tail -n +2 $job/cases.tsv | while read -r n matrix labelling map seed; do
            awk -F'\t' 'FNR == 1 { file++; next }
                file == 1 { rows[$1] } file == 2 && (FNR - 1) in rows { listed[$1] }
                file == 3 { size[$1]++; missed[$1] += !($2 in listed) }
                END { print "gene_set\tp_value"
                      for (s in size) printf "%s\t%.17g\n", s, missed[s] / size[s] }
            ' $job/de-$labelling.tsv $job/ids-$map.tsv $job/sets.tsv > $out/pvalues-$n.tsv
            finish $n
        done
    """
    method = shell_method(tmp_path, script)
    docker, apptainer = ([o.p for o in outcomes_of(method, r, 3)] for r in ("docker", "apptainer"))
    assert len(np.unique(docker)) > 20
    np.testing.assert_array_equal(docker, apptainer)


@pytest.mark.slow
@pytest.mark.docker
@pytest.mark.apptainer
def test_binox_gives_the_same_p_values_under_docker_and_apptainer():
    docker, apptainer = (
        OWN.run("binox@cpp", runtime=r, base=BASE) for r in ("docker", "apptainer")
    )
    assert docker.p_value.nunique() > 10 and docker.equals(apptainer)


@pytest.mark.docker
@pytest.mark.apptainer
def test_a_sif_is_built_once_and_can_be_named_as_an_image(tmp_path):
    method = shell_method(tmp_path, "solve_all")
    (identity,) = prepare("apptainer", method)
    built = sif.sif_path(identity).stat()
    assert prepare("apptainer", method) == [identity]
    assert sif.sif_path(identity).stat().st_mtime_ns == built.st_mtime_ns
    own = shutil.copy(sif.sif_path(identity), tmp_path / "own.sif")
    method = shell_method(tmp_path, "solve_all", image=Image("own", reference=str(own)))
    assert outcomes_of(method, "apptainer")[0].status is Status.OK
    own.write_text("damaged")
    with pytest.raises(EnrichbenchError, match="Apptainer cannot start a container"):
        prepare("apptainer", method)


def test_local_names_all_that_is_missing_at_once(tmp_path):
    lacking = python_method(tmp_path, "import no_such_package")
    absent = dataclasses.replace(
        lacking, name="absent@sh", implementation=Container(None, ("no-such-program",))
    )
    with pytest.raises(
        EnrichbenchError, match=r"(?s)mine@python.*no_such_package.*absent@sh.*PATH"
    ):
        prepare("local", lacking, absent)


def test_local_inherits_the_environment_and_is_identified_by_versions(tmp_path, monkeypatch):
    metadata = tmp_path / "library" / "thing-1.dist-info" / "METADATA"
    metadata.parent.mkdir(parents=True)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "library"))
    method = python_method(tmp_path, "packages = ['thing']\ndef test(case): return {}")
    identities = []
    for version in (1, 1, 2):
        metadata.write_text(f"Name: thing\nVersion: {version}\n")
        identities += prepare("local", method)
    assert identities[0] == identities[1] != identities[2]


def test_only_ended_processes_of_this_machine_own_orphans():
    started = int(owner_mark().rpartition("-")[2])
    assert not is_orphan(owner_mark())
    assert is_orphan(f"{machine_mark()}-{os.getpid()}-{started + 60}")
    assert not is_orphan(f"elsewhere-{os.getpid()}-{started + 60}")
    assert not is_orphan(f"{machine_mark()}-what-ever")
