"""The format of a scorecard, and its way to and from standings."""

import base64
import json
import shlex
import zlib
from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd
import pydantic

from enrichbench.base.digests import digest
from enrichbench.base.files import file_stem
from enrichbench.evaluators.contest import Panel
from enrichbench.evaluators.standings import Standings, Tally
from enrichbench.model import Floats
from enrichbench.output.identity import Identity
from enrichbench.output.manifest import ContestantRecord, Manifest
from enrichbench.registry.records import Origin, ProtocolRecord

FORMAT_VERSION = 1
REPEATING = ("preset", "conventions", "settings", "min_size")
PANEL = ("dataset", "disease", "study", "samples")
COUNT = np.dtype("<u4")


class Collection(pydantic.BaseModel):
    """A `Tally` with its datasets. A missing value is null, and each `below` is packed."""

    sets: int
    datasets: dict[str, list[Any]]
    cuts: list[float]
    figures: dict[str, dict[str, Any]]


class Scorecard(pydantic.BaseModel):
    """`suite` is a name, or a path from the card's folder. `options` repeat the run."""

    format_version: int = FORMAT_VERSION
    suite: str
    title: str
    note: str
    method: ContestantRecord
    packages: dict[str, str]
    options: dict[str, Any]
    protocols: list[ProtocolRecord]
    identity: Identity
    collections: dict[str, Collection]
    seal: str = ""

    @property
    def install(self) -> str:
        """How to get exactly this method."""
        origin = self.method.origin or Origin()
        if origin.file:
            return f"{file_stem(self.method.label)}.py beside the card (SHA-256 {origin.sha256})"
        return f"pip install {shlex.quote(origin.requirement)}"

    def sealed(self) -> "Scorecard":
        """With a checksum of all the rest, which shows damage and casual edits."""
        seal = digest(self.model_dump(mode="json", exclude={"seal"}, exclude_defaults=True))
        return self.model_copy(update={"seal": seal})

    def text(self) -> str:
        """JSON with a line for each of its parts."""
        parts = self.model_dump(mode="json").items()
        lines = (f"{json.dumps(k)}:{json.dumps(x, separators=(',', ':'))}" for k, x in parts)
        return "{\n" + ",\n".join(lines) + "\n}\n"

    def standings(self) -> Standings:
        rows = [
            (name, own.sets, *row)
            for name, own in self.collections.items()
            for row in zip(*(own.datasets[column] for column in PANEL), strict=True)
        ]
        scoring = self.identity.scoring
        return Standings(
            [self.method],
            Panel(pd.DataFrame(rows, columns=["collection", "sets", *PANEL]), scoring.weigh),
            [[_tally(each) for each in self.collections.values()]],
            self.protocols,
            list(self.identity.replicates),
            scoring,
        )


def cards_of(standings: Standings, manifest: Manifest, identity: Identity) -> Iterator[Scorecard]:
    """A card for each contestant, on the protocols that the leaderboard's scores come from."""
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
            packages=manifest.packages,
            options={name: manifest.options[name] for name in REPEATING},
            protocols=scored,
            identity=identity.model_copy(update={"replicates": counts}),
            collections={
                name: _collection(rows, tally)
                for (name, rows), tally in zip(panels.items(), tallies, strict=True)
            },
        )


def _collection(rows: pd.DataFrame, tally: Tally) -> Collection:
    def plain(name: str, values: Floats) -> object:
        if name == "below":
            steps = np.diff(values, prepend=0).astype(COUNT)
            # Each byte of the counts apart, as all but the lowest are nearly always 0.
            planes = steps.reshape(-1, 1).view(np.uint8).T.tobytes()
            return base64.b64encode(zlib.compress(planes, 9)).decode()
        whole = np.where(values % 1 == 0, np.nan_to_num(values).astype(int).astype(object), values)
        return np.where(np.isnan(values), np.array(None), whole).tolist()

    return Collection(
        sets=rows["sets"].iloc[0],
        datasets={column: rows[column].tolist() for column in PANEL},
        cuts=tally.cuts.tolist(),
        figures={
            protocol: {name: plain(name, values) for name, values in own.items()}
            for protocol, own in tally.figures.items()
        },
    )


def _tally(collection: Collection) -> Tally:
    """Raises ValueError or zlib.error if a figure has not the shape that its name implies."""
    rows, cuts = len(collection.datasets["dataset"]), np.array(collection.cuts)

    def array(name: str, plain: Any) -> Floats:
        if name == "below":
            size = rows * len(cuts) * COUNT.itemsize
            planes = zlib.decompressobj().decompress(base64.b64decode(plain), size + 1)
            steps = np.frombuffer(planes, np.uint8).reshape(COUNT.itemsize, rows * len(cuts))
            return np.cumsum(steps.T.copy().view(COUNT).reshape(rows, len(cuts)), 1, dtype=float)
        values = np.array(plain, dtype=float)
        listed = (rows, values.size // rows)
        shapes = {"leads": (rows, rows), "p": listed, "wins": listed, "untouched": listed}
        return values.reshape(shapes.get(name, rows))

    figures = {
        protocol: {name: array(name, plain) for name, plain in own.items()}
        for protocol, own in collection.figures.items()
    }
    return Tally(figures, cuts)
