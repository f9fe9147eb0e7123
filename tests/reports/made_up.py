"""Folders of made-up results, for pages that no quick real run can give."""

import numpy as np
import pandas as pd

from enrichbench.model import CaseOutcome, Status
from enrichbench.output.manifest import ContestantRecord, Manifest
from enrichbench.output.pvalues import Block, write_pvalues
from enrichbench.output.tables import write_context
from enrichbench.registry.presets import Scoring

SCRIPT = "<script>alert(1)</script>"
ODD = r"$\frac{a$ & 50%_{b} </style>" + "\x07"
PROTOCOLS = {"observed": 1, "gene-labels": 3, "sample-labels": 3, "spike-in": 3, "control-pool": 40}


def record(label, family="overlap", **facts):
    method = label.split("[")[0]
    facts = {"null": "competitive", "control": family == "control", "code": label, **facts}
    return ContestantRecord(label=label, method=method, family=family, **facts)


RECORDS = [
    record("plain[list=top:100]", settings={"list": "top:100"}, citation="Wu et al. 2010"),
    record("plain[list=top:500]", settings={"list": "top:500"}),
    record("plain@r", settings={"list": "top:100"}, versions={"R": "4.2.2"}),
    record("graph", "topology", reconstruction=True),
    record("links[one]", "network", network="one"),
    record("links[one,rewired=true]", "network", network="one", settings={"rewired": True}),
    record("links[two]", "network", network="two"),
    record(ODD, "per-gene", summary=SCRIPT),
    record("blind", "control"),
]


def write_run(folder, records=RECORDS, datasets=12, sets=30):
    """Every protocol and kind of truth. The contestant ODD fails on the first dataset."""
    folder.mkdir(parents=True)
    rng = np.random.default_rng(1)
    names = np.array([SCRIPT, ODD, *(f"set{index}" for index in range(2, sets))], dtype=object)
    context = _context(rng, [f"GSE{index}" for index in range(datasets)], names)
    for name, table in context.items():
        write_context(folder, name, table)
    cases = [write_pvalues(folder, r.label, names, _blocks(rng, r, context)) for r in records]
    write_context(folder, "cases", pd.concat(cases, ignore_index=True))
    options = {"seed": 1, "protocols": PROTOCOLS, "scoring": Scoring().model_dump()}
    Manifest(command="run", title=SCRIPT, options=options, contestants=records).write(folder)
    return folder


def _context(rng, datasets, names):
    diseases = np.arange(len(datasets)) // 2
    sizes = {"n_case": 9, "n_control": 8, "n_genes": 12_000, "design": "unpaired", "digest": "same"}
    truth = [
        (dataset, names[(disease + 7 * place) % len(names)], kind, rank)
        for dataset, disease in zip(datasets, diseases, strict=True)
        for place, (kind, rank) in enumerate((("target", 0), ("knockout", 0), ("related", 1)))
    ]
    planted = pd.DataFrame(
        {"dataset": np.repeat(datasets, 3), "replicate": [0, 1, 2] * len(datasets)}
    )
    levels = {
        "gene_set": names,
        "size_class": ["small", "medium", "large"],
        "effect": [1.0, 2.0, 4.0],
        "share": [0.2, 0.5, 0.8],
        "direction": ["one way", "mixed"],
        "place": ["members", "neighbours"],
    }
    properties = pd.DataFrame(rng.random((2 * len(names), 2)), columns=["size", "hub_density"])
    titles = ["", "", *(f"Signalling pathway of the made-up kind {name}" for name in names[2:])]
    return {
        "datasets": pd.DataFrame({"dataset": datasets, "disease": diseases.astype(str), **sizes}),
        "sets": pd.DataFrame({"gene_set": names, "title": titles, "size": 20}),
        "truth": pd.DataFrame(truth, columns=["dataset", "gene_set", "kind", "rank"]),
        "planted": planted.assign(**{k: rng.choice(v, len(planted)) for k, v in levels.items()}),
        "set_properties": properties.assign(
            gene_set=[*names, *names], network=np.repeat(["one", "two"], len(names))
        ),
    }


def _blocks(rng, contestant, context):
    names, planted, truth = context["sets"]["gene_set"], context["planted"], context["truth"]
    skill, seconds = rng.uniform(1, 6) ** (not contestant.control), 10 ** rng.uniform(-4, 0)
    liberality = {name: rng.choice([1, 1, 1, 0.7, rng.uniform(1, 4)]) for name in PROTOCOLS}
    for index, dataset in enumerate(context["datasets"]["dataset"]):
        for protocol, count in PROTOCOLS.items():
            if protocol == "control-pool" and index:
                continue
            p = rng.random((count, len(names))) ** (
                1 if contestant.control else liberality[protocol]
            )
            if protocol == "observed":
                p[0, names.isin(truth[truth["dataset"] == dataset]["gene_set"])] **= skill
            if protocol == "spike-in":
                own = pd.Index(names).get_indexer(
                    planted[planted["dataset"] == dataset]["gene_set"]
                )
                p[np.arange(count), own] **= skill**2
            failing = contestant.label == ODD and not index and protocol == "observed"
            yield Block(
                dataset, protocol, range(count), [_outcome(row, seconds, failing) for row in p]
            )


def _outcome(p, seconds, failing):
    if failing:
        return CaseOutcome.without_result(Status.FAILED, len(p), "crashed", f"log {SCRIPT}")
    return CaseOutcome(Status.OK, p, p, np.full(len(p), "", dtype=object), seconds)
