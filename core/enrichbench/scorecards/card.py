"""The format of a scorecard. ARCHITECTURE.md describes its JSON."""

import json
import shlex
from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd
import pydantic

from enrichbench.evaluators.standings import Standings, Tally
from enrichbench.output.identity import Identity
from enrichbench.output.manifest import ContestantRecord, Manifest
from enrichbench.registry.records import Origin, ProtocolRecord
from enrichbench.scorecards.method_files import main_file
from enrichbench.scorecards.packing import packed
from enrichbench.scorecards.seal import seal_of

FORMAT_VERSION = 2
REPEATING_OPTIONS = ("preset", "conventions", "settings", "min_size")
DATASET_COLUMNS = {"dataset": str, "disease": str, "study": str, "samples": int, "input": str}

# The measures that a card must have under each kind of protocol, by the version that added them.
REQUIRED = {
    "any": {1: "cases tested skipped failed timed cpu_seconds", 2: "timed_alone cpu_seconds_alone"},
    "observed": {
        1: "true hits found called rank_sum p relevance",
        2: "smallest_p targets_found elsewhere found_elsewhere is_true is_target testable beaten "
        "untested at_one",
    },
    "known": {1: "true hits"},
    "null": {
        1: "negatives called counted answered discovering below",
        2: "discovering_targets smallest_p",
    },
    "planted": {1: "p wins untouched", 2: "untouched_tested untouched_called"},
}


class Collection(pydantic.BaseModel):
    """A `Tally` as it is stored, with its datasets. `figures` are its measures, by protocol."""

    sets: pydantic.PositiveInt
    datasets: dict[str, list[Any]]
    cuts: list[float]
    figures: dict[str, dict[str, Any]]
    true_sets: list[int] = []

    @property
    def widths(self) -> dict[str, int]:
        """The number of columns of each kind of packed measure."""
        return {"true_sets": len(self.true_sets), "cuts": len(self.cuts), "sets": self.sets}

    def columns(self, version: int) -> dict[str, list[Any]]:
        """The `DATASET_COLUMNS`. Raises ValueError if a value is not of its column's type."""
        stored = dict(self.datasets)
        if version == 1:
            stored["input"] = ["matrix" if n else "table" for n in stored["samples"]]
        return {
            name: pydantic.TypeAdapter(list[kind]).validate_python(stored[name])  # type: ignore[valid-type]
            for name, kind in DATASET_COLUMNS.items()
        }


class Scorecard(pydantic.BaseModel):
    """One method's measures on one suite.

    Attributes
    ----------
    suite
        A published suite's name, or the path of a suite's file from the card's folder.
    options
        What repeats the run, beside the `identity`.
    tuned
        Whether the method was developed or tuned on this suite. Version 1 does not say.
    """

    format_version: int = FORMAT_VERSION
    suite: str
    title: str
    note: str
    method: ContestantRecord
    tuned: bool | None = None
    packages: dict[str, str]
    options: dict[str, Any]
    protocols: list[ProtocolRecord] = pydantic.Field(max_length=100)
    identity: Identity
    collections: dict[str, Collection] = pydantic.Field(min_length=1, max_length=100)
    seal: str = ""

    @property
    def install(self) -> str:
        """How to get exactly this method."""
        origin = self.method.origin or Origin()
        if origin.file:
            file = main_file(self.method.label, origin)
            return f"{file} beside the card (SHA-256 {origin.sha256})"
        return f"pip install {shlex.quote(origin.requirement)}"

    @property
    def was_tuned(self) -> bool:
        """`tuned`, where a card says. Our own methods were developed on all suites of 0.2.0."""
        return self.method.ours if self.tuned is None else self.tuned

    def kind_of(self, protocol: str) -> str:
        """The key in `REQUIRED` of a protocol. Raises KeyError if it did not run."""
        ran = {each.name: each for each in self.protocols if each.name in self.identity.replicates}
        record = ran[protocol]
        return "observed" if record.role == "known" and record.headline else record.role

    def sealed(self) -> "Scorecard":
        """The same card with the seal of its present content."""
        return self.model_copy(update={"seal": seal_of(self.model_dump(mode="json"))})

    def text(self) -> str:
        """JSON with a line for each of its parts."""
        lines = (
            f"{json.dumps(key)}:{json.dumps(value, separators=(',', ':'))}"
            for key, value in self.model_dump(mode="json").items()
        )
        return "{\n" + ",\n".join(lines) + "\n}\n"


def cards_of(
    standings: Standings, manifest: Manifest, identity: Identity, tuned: bool
) -> Iterator[Scorecard]:
    """A card for each method, on the protocols that the leaderboard's scores come from."""
    scored = [x for x in standings.records if x.role != "subsample" and not x.pooled]
    counts = {x.name: identity.replicates[x.name] for x in scored if x.name in standings.protocols}
    standings = standings.on(np.arange(len(standings.panel)), counts)
    panels = {name: standings.panel.rows.iloc[x] for name, x in standings.collections.items()}
    for record, tallies in zip(standings.contestants, standings.tallies, strict=True):
        origin = record.origin and record.origin.model_copy(update={"source": ""})
        yield Scorecard(
            suite=manifest.options["suite"],
            title=manifest.title,
            note=manifest.options.get("note", ""),
            method=record.model_copy(update={"origin": origin, "published": True}),
            tuned=tuned,
            packages=manifest.packages,
            options={name: manifest.options[name] for name in REPEATING_OPTIONS},
            protocols=scored,
            identity=identity.model_copy(update={"replicates": counts}),
            collections={
                name: _collection(rows, tally)
                for (name, rows), tally in zip(panels.items(), tallies, strict=True)
            },
        )


def _collection(rows: pd.DataFrame, tally: Tally) -> Collection:
    return Collection(
        sets=rows["sets"].iloc[0],
        datasets={column: rows[column].tolist() for column in DATASET_COLUMNS},
        cuts=tally.cuts.tolist(),
        true_sets=tally.true_sets.tolist(),
        figures={
            protocol: {name: packed(name, values) for name, values in own.items()}
            for protocol, own in tally.measures.items()
        },
    )
