from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest

from enrichbench.io.samples.options import DesignOptions
from enrichbench.model import GivenStatistics
from enrichbench.workflows.analysis.reading import load_input
from enrichbench.workflows.options import names_of


class Study:
    """Forty genes in four against four samples, with a folder to save them in."""

    def __init__(self, folder):
        rng = np.random.default_rng(1)
        self.folder = folder
        self.genes = [f"G{i:02d}" for i in range(40)]
        samples = [f"{group}_{i}" for group in ("ctl", "trt") for i in range(4)]
        values = rng.poisson(rng.uniform(70, 3000, (40, 1)), (40, 8))
        self.counts = pd.DataFrame(values, pd.Index(self.genes, name="gene"), samples)
        self.logs = np.log2(self.counts).round(3)
        self.sheet = pd.DataFrame({"sample": samples, "group": ["control"] * 4 + ["treated"] * 4})
        self.sets = {"first": self.genes[:10], "second": self.genes[5:25]}

    def write(self, name, content):
        path = self.folder / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def load(self, data=None, sets=None, **options):
        data = self.counts if data is None else data
        sets = self.sets if sets is None else sets
        asked = {x: options.pop(x) for x in ("case", "control", "scale") if x in options}
        request = DesignOptions(adjust=names_of(options.pop("adjust", ())), **asked)
        read = load_input(data, sets, request, **{"samples": self.sheet} | options)
        (contrast,), (knowledge,) = read.contrasts, read.knowledge.values()
        log, dataset = contrast.log, contrast.dataset
        assert log.read - log.dropped.total() == len(dataset.genes)
        if isinstance(dataset, GivenStatistics):
            order = np.argsort(dataset.genes)
            columns = {x: getattr(dataset, x) for x in ("genes", "effect", "t", "p", "listed")}
            dataset = replace(dataset, **{x: v[order] for x, v in columns.items() if v is not None})
        return SimpleNamespace(
            sets=knowledge.sets.as_dict(),
            dataset=dataset,
            knowledge=knowledge,
            notices=read.notices,
            log=log,
            title=contrast.label,
        )

    def assert_holds(self, read, table):
        assert list(read.dataset.genes) == list(table.index)
        np.testing.assert_array_equal(read.dataset.values, table)
        assert read.dataset.design.groups.tolist() == [False] * 4 + [True] * 4


@pytest.fixture
def study(tmp_path):
    return Study(tmp_path)
