"""Remake the package's scorecards. `yeast48` gives the sample-size curves instead.

python benchmarks/leaderboards.py WORK_FOLDER [SUITE ...] [--methods A,B] [--jobs N]

By default it runs every native method that a suite has the inputs for, the rewired copies of those
that use a graph, and `modset` from a table and from a list. `stimuli` also gets some originals,
which need Docker. With --methods, only those cards are replaced, and the suite's other cards stay.
"""

import argparse
import io
import math
import shutil
import tarfile
from pathlib import Path

import pandas as pd
import yaml

import enrichbench
from enrichbench.base.labels import method_names, split_commas
from enrichbench.datasets.suite import read_suite_file
from enrichbench.registry.discovery import discover
from enrichbench.scorecards.published import (
    FOLDER,
    OWN_CARDS,
    SAMPLE_SIZES,
    archived_cards,
    published_suites,
)
from enrichbench.scorecards.reading import parse_card

# Calibrating it would cost 199 labellings for each null case. Bonferroni's bound needs none.
ENSEMBLE = "ensemble[of=fisher+modset,calibrate=0]"
DEVELOPED_ON = {"modset": ("causes", "diseases", "encode"), "netperm": ("causes", "diseases")}
ORIGINALS = {
    "stimuli": ["camera@r", "fry@r", "gsva@r", "fisher@r", "cerno@r", "binox@cpp", "ulm@decoupler"]
}
# A planted case has a matrix of its own, and is the dearest kind. The boards have at least this
# many for each suite, which is fewer than a run's default.
PLANTED_CASES = {"spike-in": 100, "neighbours": 30}
# The originals take seconds for each case, so their suite has fewer still, and fewer nulls too.
CASES_PER_DATASET = {
    "stimuli": {"gene-labels": 8, "sample-labels": 8, "decoys": 8, "spike-in": 3, "neighbours": 1}
}


def usual_methods(suite):
    """Ours alone, whatever other plugins are installed. One that declines a suite gets no card."""
    spec = read_suite_file(suite)[1]
    available = {"topology": bool(spec.topology), "network": bool(spec.networks)}
    for name, method in discover().methods.items():
        ours = method.origin.requirement.startswith(("enrichbench==", "enrichbench @"))
        if not (ours and method.is_native and all(available.get(x, True) for x in method.required)):
            continue
        yield ENSEMBLE if "members" in method.needs else name
        if "given" in method.needs:
            # It can tell a table or a list from a matrix, and answers differently from each.
            yield from (f"{name}[input=table]", f"{name}[input=list]")
        if "network" in method.needs and spec.networks and not method.is_control:
            yield f"{name}[{next(iter(spec.networks))},rewired=true]"
        elif "topology" in method.needs and not method.is_control:
            yield f"{name}[rewired=true]"
    yield from ORIGINALS.get(suite, ())


def write_preset(suite, work):
    """A preset that sets the boards' numbers of cases, and nothing else."""
    path, spec = read_suite_file(suite)
    datasets = len(pd.read_csv(path.parent / spec.datasets, sep="\t"))
    usual = (name for name, x in discover().protocols.items() if x.by_default or x.where_suitable)
    counts = dict.fromkeys(usual)
    counts |= {name: math.ceil(total / datasets) for name, total in PLANTED_CASES.items()}
    counts |= CASES_PER_DATASET.get(suite, {})
    work.mkdir(parents=True, exist_ok=True)
    preset = work / f"{suite}.yaml"
    preset.write_text(yaml.safe_dump({"protocols": counts}, sort_keys=False))
    return preset


def remake_cards(suite, methods, work, jobs):
    # This also brings the suite's file up to date, if an earlier release wrote it.
    enrichbench.fetch(suite)
    folder, archive = work / suite, FOLDER / suite / OWN_CARDS
    chosen = methods or list(usual_methods(suite))
    preset = write_preset(suite, work)
    enrichbench.run(suite, methods=chosen, preset=preset, out=folder, report=False, jobs=jobs)
    shutil.rmtree(folder / "scorecards", ignore_errors=True)
    cards = archived_cards(archive) if methods else {}
    for file in map(Path, enrichbench.publish(folder)["file"]):
        card = parse_card(file.read_bytes(), str(file)).card
        tuned = any(suite in DEVELOPED_ON.get(x, ()) for x in method_names(card.method.label))
        # The preset only set the numbers of cases, which the card has. Were it named, the card
        # could be neither verified nor set beside a run without it.
        changes = {
            "tuned": tuned,
            "options": card.options | {"preset": None},
            "identity": card.identity.model_copy(update={"preset": "none"}),
        }
        cards[file.name] = card.model_copy(update=changes).sealed().text().encode()
    pack(cards, archive)


def pack(cards, path):
    path.parent.mkdir(exist_ok=True)
    with tarfile.open(path, "w:xz", preset=9) as archive:
        for name, content in sorted(cards.items()):
            member = tarfile.TarInfo(name)
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))


def remake_curves(suite, methods, work, jobs):
    chosen = methods or [x for x in usual_methods(suite) if "input=" not in x]
    options = {"protocols": "subsample", "replicates": 10, "permutations": 500, "jobs": jobs}
    enrichbench.run(suite, methods=chosen, out=work / suite, report=False, **options)
    table = pd.read_csv(work / suite / "tables/sample_size.tsv", sep="\t")
    if methods:
        kept = pd.read_csv(SAMPLE_SIZES, sep="\t")
        table = pd.concat([kept[~kept["method"].isin(table["method"])], table])
    table.round(4).to_csv(SAMPLE_SIZES, sep="\t", index=False)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path, help="a folder for the runs")
    parser.add_argument("suites", nargs="*", help="by default, all that have cards, and yeast48")
    parser.add_argument("--methods", type=split_commas, help="remake only these")
    parser.add_argument("--jobs", type=int)
    arguments = parser.parse_args()
    for each in arguments.suites or [*published_suites(), "yeast48"]:
        remake = remake_curves if each == "yeast48" else remake_cards
        remake(each, arguments.methods, arguments.work, arguments.jobs)
