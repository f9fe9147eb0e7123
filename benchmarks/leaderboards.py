"""Remake the package's scorecards: every native method, and the rewired copies of those that use a
graph, on each published suite. `yeast48` gives the sample-size curves.

python benchmarks/leaderboards.py WORK_FOLDER [SUITE ...]
"""

import io
import shutil
import sys
import tarfile
from pathlib import Path

import pandas as pd

import enrichbench
from enrichbench.datasets.suite import read_suite_file
from enrichbench.registry.discovery import discover
from enrichbench.scorecards.shelf import FOLDER, OWN_CARDS, SAMPLE_SIZES

SUITES = ("causes", "encode", "diseases", "yeast48")
# Calibrating it would cost 199 labellings for each null case. Bonferroni's bound needs none.
ENSEMBLE = "ensemble[of=fisher+modset,calibrate=0]"


def contestants(suite):
    """Ours alone, whatever other plugins are installed, and those that the suite has inputs for."""
    spec = read_suite_file(suite)[1]
    lacking = {"topology": not spec.topology, "network": not spec.networks}
    lacking |= dict.fromkeys(("expression", "counts", "design", "permutations"), suite == "encode")
    for name, method in discover().methods.items():
        ours = method.origin.requirement.startswith(("enrichbench==", "enrichbench @"))
        required = set(method.needs) - set(method.optional_needs)
        if ours and method.is_native and not any(lacking.get(need) for need in required):
            yield ENSEMBLE if "members" in method.needs else name
            if "network" in method.needs and spec.networks and not method.is_control:
                yield f"{name}[string,rewired=true]"
            elif "topology" in method.needs and not method.is_control:
                yield f"{name}[rewired=true]"


def remake(suite, work):
    enrichbench.run(suite, methods=list(contestants(suite)), out=work / suite)
    shutil.rmtree(work / suite / "scorecards", ignore_errors=True)
    pack(map(Path, enrichbench.publish(work / suite)["file"]), FOLDER / suite / OWN_CARDS)


def pack(cards, target):
    with tarfile.open(target, "w:xz") as archive:
        for card in sorted(cards):
            entry = tarfile.TarInfo(card.name)
            entry.size = card.stat().st_size
            archive.addfile(entry, io.BytesIO(card.read_bytes()))


def remake_curves(suite, work):
    options = {"protocols": "subsample", "replicates": 10, "permutations": 500}
    enrichbench.run(suite, methods=list(contestants(suite)), out=work / suite, **options)
    table = pd.read_csv(work / suite / "tables/sample_size.tsv", sep="\t")
    table.round(4).to_csv(SAMPLE_SIZES, sep="\t", index=False)


if __name__ == "__main__":
    for each in sys.argv[2:] or SUITES:
        (remake_curves if each == "yeast48" else remake)(each, Path(sys.argv[1]))
