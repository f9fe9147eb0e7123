"""A stored result's key covers what the result depends on, and nothing else."""

import types

import numpy as np
import pytest

from enrichbench.engine.plan import make_runnable
from enrichbench.protocols.labels import GeneLabels
from enrichbench.protocols.spike_in import SpikeIn
from enrichbench.registry import fingerprint
from enrichbench.registry.contestants import resolve
from enrichbench.registry.live import described, live_values
from enrichbench.stats import kernels
from support import OWN, registry

PLUMBING = ["openpyxl", "yaml", "pydantic", "pluggy", "docker", "psutil", "pyarrow", "filelock"]


def keys():
    runnables = make_runnable(
        resolve("fisher,camera[calibrate=9]", registry()), OWN.knowledge, None, print
    )
    return [
        each.digest for each in (*runnables.values(), GeneLabels(), SpikeIn(OWN.knowledge.sets))
    ]


@pytest.mark.parametrize("library", [*PLUMBING, "numpy", "scipy", "pandas"])
def test_only_a_numerical_library_s_upgrade_changes_the_key(library, monkeypatch):
    before, installed = keys(), fingerprint._library_version
    monkeypatch.setattr(
        fingerprint, "_library_version", lambda x: "99" if x == library else installed(x)
    )
    assert {a == b for a, b in zip(before, keys(), strict=True)} == {library in PLUMBING}


@pytest.mark.parametrize(
    ("marker", "matters"),
    [
        (b"def tmm_factors", True),
        (b"def derive_seed", True),
        (b"class Inputs", True),
        (b"def read_yaml", False),
        (b"def container_methods", False),
        (b"def write_job", False),
        (b"def rank_p", False),
    ],
)
def test_only_an_edit_to_code_that_computes_changes_fisher_s_key(marker, matters, monkeypatch):
    before, analyse = keys()[0], fingerprint._analyse

    def edited(source, package):
        return analyse(source + b"\nEDIT = 1" if marker in source else source, package)

    monkeypatch.setattr(fingerprint, "_analyse", edited)
    assert (keys()[0] != before) == matters


def test_compiling_a_kernel_does_not_change_how_it_is_described():
    square = kernels.Deferred(lambda: np.square)
    module = types.ModuleType("compiled_later")
    module.square = square
    before = described({"": live_values(module, b"")})
    assert square(3) == 9
    assert described({"": live_values(module, b"")}) == before
