"""How firm a published leaderboard is: the pairs of methods that each score tells apart, and what
leaving out one dataset does to the first five. With --tricks, what the known cheats win instead.

python benchmarks/ranking.py [SUITE] [--tricks WORK_FOLDER]
"""

import argparse
from collections import Counter
from pathlib import Path

import yaml

import enrichbench
from enrichbench.datasets.suite import load_suite, read_suite_file
from enrichbench.evaluators.leaderboard import paired_differences
from enrichbench.evaluators.scores import Scores, identified
from enrichbench.scorecards.comparing import board_of
from enrichbench.scorecards.published import published_cards

TRICKS = Path(__file__).parent.parent / "tests" / "evaluators" / "tricks.py"
COMPARED = ["identified", "identified_uncut", "specific_gain"]


def first_five(standings, methods):
    scores = dict(zip(standings.methods, identified(Scores(standings))[:, 0], strict=True))
    return tuple(sorted(methods, key=lambda name: -scores[name])[:5])


def firmness(suite):
    board = board_of(published_cards(suite), [])[0]
    table, standings = board.table(), board.groups[0].standings
    methods = list(table.loc[table["tier"].notna() & (table["same_as"] == ""), "method"])
    pairs = paired_differences(Scores(standings))
    pairs = pairs[pairs["method"].isin(methods) & pairs["other"].isin(methods)]
    print(f"{len(methods)} distinct methods; pairs that each score separates:")
    print(pairs.groupby("score")["apart"].agg(["sum", "size"]).loc[COMPARED])

    print("All datasets:", *first_five(standings, methods))
    orders = Counter()
    for name in standings.panel.rows["dataset"].unique():
        rest = board.narrowed(lambda rows, name=name: rows["dataset"] != name)
        orders[first_five(rest.groups[0].standings, methods)] += 1
    for order, count in orders.most_common():
        print(f"Without one dataset, {count} times:", *order)


def tricks(suite, work):
    """The tricks on the suite's first collection, as they are slow on large ones."""
    path, spec = read_suite_file(suite)
    name, sets = next(iter(spec.collections.items()))
    narrowed = {
        "organism": spec.organism,
        "datasets": str(path.parent / spec.datasets),
        "sets": {name: str(path.parent / sets)},
        "targets": {name: str(path.parent / spec.targets[name])},
        "replicates": spec.replicates,
    }
    work.mkdir(parents=True, exist_ok=True)
    (work / "suite.yaml").write_text(yaml.safe_dump(narrowed))
    targets = load_suite(work / "suite.yaml").truth["gene_set"].unique()
    (work / "targets.txt").write_text("\n".join(targets))
    settings = {"settings": {"targets": str(work.absolute() / "targets.txt")}}
    (work / "preset.yaml").write_text(yaml.safe_dump(settings))
    options = {"preset": work / "preset.yaml", "out": work / "out", "report": False}
    board = enrichbench.run(work / "suite.yaml", methods=str(TRICKS), **options)
    shown = ["method", "verdict", *COMPARED[:2], "found", "found_elsewhere", "any_discovery"]
    print(board[shown].round(2).to_string(index=False))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("suite", nargs="?", default="causes")
    parser.add_argument("--tricks", type=Path, metavar="WORK_FOLDER")
    arguments = parser.parse_args()
    if arguments.tricks:
        tricks(arguments.suite, arguments.tricks)
    else:
        firmness(arguments.suite)
