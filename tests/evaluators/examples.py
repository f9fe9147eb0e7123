"""Evidence made of small arrays."""

import numpy as np
import pandas as pd

from enrichbench.evaluators import Evidence
from enrichbench.evaluators.counting import standings_of
from enrichbench.evaluators.scores import Scores
from enrichbench.evaluators.scoring import SUMMARIES
from enrichbench.output.manifest import ContestantRecord
from enrichbench.output.pvalues import StoredBlock
from enrichbench.registry.presets import Scoring
from support import registry


def evidence_of(p, truth=(), diseases=None, records=None, scoring=None, studies="", **context):
    """`p[method][protocol]` is datasets by replicates by sets; observed ones lack the middle axis.

    Datasets are d0, d1, ... and sets s0, s1, ... `truth` has (dataset, set, kind, rank) by number.
    """
    arrays = {
        (method, protocol): np.array(x, float)[:, None]
        if protocol == "observed"
        else np.array(x, float)
        for method, own in p.items()
        for protocol, x in own.items()
    }
    n_datasets, _, n_sets = next(iter(arrays.values())).shape
    datasets, sets = [f"d{i}" for i in range(n_datasets)], [f"s{i}" for i in range(n_sets)]

    def blocks(method, protocol):
        for index, block in enumerate(arrays.get((method, protocol), ())):
            name = "pool" if protocol == "control-pool" else datasets[index]
            yield StoredBlock(name, np.arange(len(block)), block)

    cases = [
        (method, block.dataset, protocol, replicate, *_facts(row))
        for method, protocol in arrays
        for block in blocks(method, protocol)
        for replicate, row in enumerate(block.p)
    ]
    columns = ["method", "dataset", "protocol", "replicate", "status", "cpu_seconds", "tested"]
    rows = [(datasets[d], sets[s], kind, rank) for d, s, kind, rank in truth]
    tables = {
        "cases": pd.DataFrame(cases, columns=columns),
        "datasets": pd.DataFrame(
            {
                "dataset": datasets,
                "disease": list(diseases or datasets),
                "study": list(studies) or "",
            }
        ),
        "sets": pd.DataFrame({"gene_set": sets, "title": sets, "size": 15}),
        "truth": pd.DataFrame(rows, columns=["dataset", "gene_set", "kind", "rank"]),
    }
    contestants = [
        ContestantRecord(**{"label": name, "method": name} | (records or {}).get(name, {}))
        for name in p
    ]
    return Evidence(
        contestants, tables | context, blocks, registry().protocol_records, Scoring(**scoring or {})
    )


def resampled_scores(evidence):
    return Scores(standings_of(evidence)).every


def summary(name):
    return lambda evidence: SUMMARIES[name](Scores(standings_of(evidence)))


leaderboard, paired_differences, graph_gain = map(
    summary, ("leaderboard", "paired_differences", "graph_gain")
)


def _facts(row):
    tested = int(np.sum(~np.isnan(row)))
    return ("ok", 1.0, tested) if tested else ("failed", np.nan, 0)


def targets(*sets):
    return [(dataset, each, "target", 0) for dataset, each in enumerate(sets)]


def row(table, **where):
    (found,) = table[(table[list(where)] == pd.Series(where)).all(axis=1)].to_dict("records")
    return found


def assert_row(found, /, **expected):
    for name, value in expected.items():
        if isinstance(value, str):
            assert found[name] == value, name
        else:
            np.testing.assert_allclose(found[name], value, atol=1e-12, err_msg=name)


def planted(*cases):
    """Spike-in truth from (dataset, replicate, set, effect)."""
    rows = [(f"d{d}", r, f"s{s}", effect) for d, r, s, effect in cases]
    table = pd.DataFrame(rows, columns=["dataset", "replicate", "gene_set", "effect"])
    return table.assign(share=0.5, direction="mixed", place="members", size_class="small")
