"""Protocols from a plugin get their columns, and their folders outlive the plugin."""

import shutil

import numpy as np
import pandas as pd
import pytest

import enrichbench
from enrichbench.registry.discovery import discover
from support import CASE
from tiny_plugins import forget_plugins

PLUGIN = """
import numpy as np
import pandas as pd
from dataclasses import dataclass
from enrichbench.model import GeneSets
from enrichbench.protocols import Protocol
from enrichbench.registry import hookimpl

class Noise(Protocol):
    name, role, hypothesis, label = "noise", "null", "self-contained", "pure noise"

    def make(self, source, replicate, seed):
        values = np.random.default_rng(seed).poisson(9, source.matrix.values.shape)
        return source.case(seed, values=values + 1.0)

class Again(Protocol):
    name, role = "again", "known"

    def make(self, source, replicate, seed):
        return source.case(seed)

@dataclass(frozen=True, eq=False)
class Huge(Noise):
    name, role = "huge", "planted"
    sets: GeneSets

    @classmethod
    def of(cls, suite):
        return cls(suite.knowledge.sets)

    def make(self, source, replicate, seed):
        values = super().make(source, replicate, seed).matrix.values
        rows = self.sets.over(source.dataset.genes)[[replicate]].indices
        values[rows] += 40 * source.matrix.design.groups
        return source.case(seed, values=values)

    def context(self, source, replicates):
        truth = {"replicate": range(replicates), "gene_set": self.sets.names[:replicates]}
        return {"planted": pd.DataFrame({"dataset": source.dataset.id, **truth})}

@hookimpl
def register_protocols():
    return [Noise, Again, Huge]
"""


def test_each_role_gets_its_column(install, tmp_path):
    package, out = install("a", init=PLUGIN), tmp_path / "out"
    options = {"methods": "fisher,control-random", "jobs": 1, "out": out}
    board = enrichbench.run(CASE / "suite.yaml", protocols="observed,noise,again,huge", **options)
    fisher = board.set_index("method").loc["fisher"]
    p = pd.read_parquet(out / "pvalues").query("method == 'fisher' and protocol == 'noise'")
    assert fisher["fpr_noise"] == pytest.approx(np.mean(p["p_value"] < 0.05))
    assert fisher["tpr_again"] == fisher["tpr"] > 0 and fisher["power_huge"] == 1
    assert np.isnan(fisher["power"])
    page = (out / "report.html").read_text("utf-8")
    assert "FPR, noise" in page and "pure noise" in page and "could not be made" not in page

    shutil.rmtree(package.with_name("tiny_a-1.0.dist-info"))
    forget_plugins()
    assert "noise" not in discover().protocols
    pd.testing.assert_frame_equal(enrichbench.report(out), board)


def test_a_protocol_without_a_valid_role_spoils_only_its_plugin(install):
    install("a", init=PLUGIN.replace('"known"', '"truthful"'))
    registry = discover()
    assert "role" in registry.broken["tiny-a"] and "observed" in registry.protocols
