"""The C++ BinoX and its job header, in real containers."""

import dataclasses
import os
import shutil
import time

import numpy as np
import pytest

from enrichbench.engine.plan import Execution
from enrichbench.model import GeneSets, Status
from enrichbench.needs.inputs import Inputs
from enrichbench.protocols.base import CaseId, Source
from enrichbench.protocols.labels import GeneLabels, Observed, SampleLabels
from enrichbench.registry.records import Image
from enrichbench.runtimes.job_reader import read_case, read_versions
from enrichbench.runtimes.job_writer import write_job
from enrichbench.runtimes.launchers.folders import make_folders
from support import OWN, ROOT, registry, run_cases

pytestmark = pytest.mark.docker

BASE = os.environ.get("ENRICHBENCH_BASE_IMAGE")
CASES = [CaseId(Observed(), 0), CaseId(GeneLabels(), 1), CaseId(SampleLabels(), 1)]
SANITIZERS = (
    "-O0 -g -D_GLIBCXX_ASSERTIONS -fsanitize=address,undefined -fno-sanitize-recover=all "
    # Linked statically for the second stage; a fixed address suits kernels that randomise more.
    "-static-libasan -static-libubsan -no-pie"
)


@pytest.fixture(scope="module")
def knowledge():
    genes = OWN.knowledge.networks["net"].genes
    odd = {"absent": ["nowhere"], "all": genes, "one é": genes[:1]}
    sets = GeneSets.of(OWN.knowledge.sets.as_dict() | odd)
    return dataclasses.replace(OWN.knowledge, sets=sets)


def run_job(method, knowledge, root, n_cases=3, damage=lambda job: None):
    """How the command ended, its log, and the outcome of each case."""
    execution = Execution(base=BASE)
    launcher, container = execution.launcher, method.implementation
    (image,) = launcher.prepare([method], lambda text: None)
    settings = {name: setting.default for name, setting in method.settings.items()}
    source = Source(OWN.dataset(), 1)
    cases = [case.protocol.case(source, case.replicate) for case in CASES[:n_cases]]
    folders = make_folders(root, container)
    batch = [Inputs(cases, knowledge, settings)] if cases else []
    untestable = write_job(folders.job, method, settings, knowledge, batch)
    damage(folders.job)
    deadline = time.monotonic() + 120
    with launcher.start(image, container, folders, execution.limits) as running:
        while (end := running.poll()) is None:
            assert time.monotonic() < deadline
            time.sleep(0.05)
        log = running.log()
    outcomes = [
        read_case(folders.out, number, knowledge.sets.names, reasons)
        for number, reasons in enumerate(untestable, start=1)
    ]
    return end, log, outcomes


@pytest.mark.parametrize(
    "settings",
    ["", "[flip_depleted=true,randomisations=300,rewiring_seed=7,list=top:3]", "[list=q:1e-99]"],
)
def test_cpp_equals_native(knowledge, settings):
    cpp, native = (
        run_cases(name + settings, OWN.dataset(), knowledge, CASES, base=BASE)
        for name in ("binox@cpp", "binox")
    )
    for outcome in (*cpp.outcomes, *native.outcomes):
        assert outcome.status is Status.OK, outcome.message + outcome.log
        assert outcome.cpu_seconds >= 0
    # Both make the same random networks, so no Monte Carlo error lies between them.
    np.testing.assert_allclose(cpp.p, native.p, rtol=1e-9)
    np.testing.assert_array_equal(cpp.statistic, native.statistic)
    np.testing.assert_array_equal(cpp.reasons, native.reasons)


def test_a_job_without_cases_still_gives_versions(knowledge, tmp_path):
    end, log, _ = run_job(registry().method("binox@cpp"), knowledge, tmp_path, n_cases=0)
    assert end.status is Status.OK, log
    assert set(read_versions(tmp_path / "out")) == {"compiler", "enrichbench-binox"}


def test_a_case_that_cannot_be_read_fails_alone(knowledge, tmp_path):
    *_, outcomes = run_job(
        registry().method("binox@cpp"),
        knowledge,
        tmp_path,
        damage=lambda job: (job / "ids-2.tsv").unlink(),
    )
    assert [each.status for each in outcomes] == [Status.OK, Status.FAILED, Status.OK]
    assert "ids-2.tsv" in outcomes[1].message


def test_a_bad_setting_is_named(knowledge):
    table = run_cases("binox@cpp[randomisations=0]", OWN.dataset(), knowledge, base=BASE)
    assert table.outcomes[0].status is Status.FAILED
    assert "randomisations must be from 1 to 65535" in table.outcomes[0].log


@pytest.mark.slow
def test_sanitizers_find_nothing(knowledge, tmp_path):
    context = shutil.copytree(ROOT / "containers" / "binox", tmp_path / "context")
    recipe = (context / "Dockerfile").read_text()
    assert 'CXXFLAGS=""' in recipe
    (context / "Dockerfile").write_text(recipe.replace('CXXFLAGS=""', f'CXXFLAGS="{SANITIZERS}"'))
    plain = registry().method("binox@cpp")
    checked = dataclasses.replace(
        plain,
        # With `genes`, every reader in the header is run.
        needs=(*plain.needs, "genes"),
        implementation=dataclasses.replace(
            plain.implementation, image=Image("binox-sanitized", context)
        ),
    )
    end, log, outcomes = run_job(checked, knowledge, tmp_path)
    assert (end.status, log) == (Status.OK, "")
    native = run_cases("binox", OWN.dataset(), knowledge, CASES)
    np.testing.assert_allclose([each.p for each in outcomes], native.p, rtol=1e-9)
