"""Native methods against their originals: CPU time on one thread, without start-up."""

import dataclasses

import numpy as np
import pandas as pd
from common import (
    cases_of,
    cpu_seconds,
    gene_statistics,
    print_table,
    seconds_per_case,
    timed_study,
)

from enrichbench import EnrichbenchError
from enrichbench.io.sets import read_sets
from enrichbench.protocols.labels import GeneLabels

BATCH = cases_of(GeneLabels(), 31)
PAIRS = [
    ("fgsea[eps=0]", "fgsea@r", "KEGG"),
    ("fgsea[eps=0]", "fgsea@r", "GO"),
    ("fgsea[eps=0]", "gseapy multilevel", "KEGG"),
    ("gsea", "gseapy gsea", "KEGG"),
    ("gsva", "gseapy gsva", "KEGG"),
    ("padog", "padog@r", "KEGG"),
    ("gsa", "gsa@r", "KEGG"),
    ("roast", "roast@r", "KEGG"),
]
GRAPH_METHODS = ["spia", "rontotools", "cepa-ora", "cepa-gsa", "pathnet", "neat", "anubix"]
QUICK_ORIGINALS = {"neat"}
GRAPH_SETS = 6


def gseapy_seconds(name, data, knowledge):
    import gseapy

    frame = pd.DataFrame(data.values, [f"g{gene}" for gene in data.genes], data.samples)
    sets = {key: [f"g{gene}" for gene in genes] for key, genes in knowledge.sets.as_dict().items()}
    shared = {"gene_sets": sets, "min_size": 1, "max_size": 1000, "threads": 1, "outdir": None}
    groups = np.where(data.design.groups, "case", "control").tolist()
    ranking = gene_statistics(data).rename("g{}".format).sort_values(ascending=False)
    calls = {
        "gseapy gsea": lambda: gseapy.gsea(frame, cls=groups, permutation_num=2000, **shared),
        "gseapy multilevel": lambda: gseapy.prerank(
            ranking, permutation_num=2000, method="multilevel", eps=0, **shared
        ),
        "gseapy gsva": lambda: gseapy.gsva(frame, **shared),
    }
    return cpu_seconds(calls[name])


def native_seconds(contestant, data, knowledge):
    """One case, at best of three, and a case in the batch."""
    alone = min(seconds_per_case(contestant, data, knowledge) for _ in range(3))
    return alone, seconds_per_case(contestant, data, knowledge, BATCH)


def _ratio_rows(files):
    data, kegg = timed_study()
    go = read_sets(files.go)
    for native, original, collection in PAIRS:
        knowledge = kegg if collection == "KEGG" else dataclasses.replace(kegg, sets=go)
        try:
            if "@" in original:
                theirs = seconds_per_case(original, data, knowledge, runtime="local")
            else:
                theirs = gseapy_seconds(original, data, knowledge)
        except EnrichbenchError:
            yield f"`{native}`", collection, original, "not installed", "", ""
        else:
            times = native_seconds(native, data, knowledge)
            cells = (f"{ours * 1000:.0f} ms, {theirs / ours:,.0f}x" for ours in times)
            yield f"`{native}`", collection, original, f"{theirs:.1f} s", *cells


def ratios(files):
    print_table(
        ["Native", "Sets", "Peer", "Its time", "One case", "A case of 31"], _ratio_rows(files)
    )


def _graph_rows():
    data, whole = timed_study()
    # Several originals need hours for all of KEGG, so both sides get a few signalling pathways.
    signalling = [name for name in whole.topology.pathways if name.startswith("hsa040")]
    few = np.isin(whole.sets.names, signalling[1 : 2 * GRAPH_SETS : 2])
    part = dataclasses.replace(whole, sets=whole.sets.select(few))
    for name in GRAPH_METHODS:
        knowledge = whole if name in QUICK_ORIGINALS else part
        alone, batched = native_seconds(name, data, knowledge)
        try:
            theirs = seconds_per_case(f"{name}@r", data, knowledge, runtime="local")
        except EnrichbenchError:
            yield f"`{name}`", "", "not installed", "", ""
        else:
            yield (
                f"`{name}`",
                len(knowledge.sets),
                f"{theirs:.2f} s",
                f"{theirs / alone:.0f}x",
                f"{theirs / batched:.0f}x",
            )


def graph_ratios(files):
    header = ["native", "pathways", "original", "one case", "a case of 31"]
    print_table(header, _graph_rows())
