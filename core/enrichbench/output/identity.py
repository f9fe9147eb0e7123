"""What a result's scores rest on beside its method, so that results can be set side by side."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import pandas as pd
import pydantic

from enrichbench.base.digests import digest
from enrichbench.base.errors import listing
from enrichbench.output.collections import Tables, split_collections
from enrichbench.output.manifest import Manifest
from enrichbench.registry.presets import Scoring

OBSERVED = "observed"
VALUES = "values, filtered counts, groups or pairs"
LENGTH = 10


class Identity(pydantic.BaseModel):
    """`parts` has, for each kind of thing, a digest of each by name.

    P-values from elsewhere have no `seed`.
    """

    seed: int | None
    preset: str
    scoring: Scoring
    replicates: dict[str, int]
    parts: dict[str, dict[str, str]]

    @property
    def datasets(self) -> list[str]:
        return list(self.parts.get(VALUES, {}))


def identity_of(manifest: Manifest, context: Tables) -> Identity:
    options, parts = manifest.options, defaultdict[str, dict[str, str]](dict)
    replicates = dict(options["protocols"])
    pooled = {each.name for each in manifest.protocols if each.pooled and each.name in replicates}
    if (cases := context.get("cases")) is not None:
        replicates = cases.groupby("protocol", sort=False)["replicate"].nunique().to_dict()
        pooled = set(cases.loc[~cases["dataset"].isin(context["datasets"]["dataset"]), "protocol"])
    about = {
        "truth": "true pathways",
        "relevance": "relevance scores",
        "planted": "planted signals",
    }
    about |= {
        x: f"planted signals ({x.partition('_')[2]})" for x in context if x.startswith("planted_")
    }
    for collection, tables in split_collections(context).items():
        table, where = tables["datasets"], f" in {collection}" if collection else ""
        names, sets = table["dataset"].tolist(), options.get("sets")
        parts[VALUES] |= zip(names, table["digest"], strict=True)
        parts["diseases"] |= zip(names, map(digest, table["disease"]), strict=True)
        if "sign" in table:
            parts["signs"] |= {x: str(s) for x, s in zip(names, table["sign"], strict=True) if s}
        parts["genes or names"][f"the gene sets{where}"] = digest(
            sets[collection] if isinstance(sets, dict) else sets, list(tables["sets"]["gene_set"])
        )
        for name in (name for name in about if name in tables):
            rows = _rows(tables[name])
            parts[about[name]] |= {f"{x}{where}": digest(sorted(rows[x])) for x in names}
    parts["links"] = options.get("knowledge", {})
    # A pool is made of all the datasets, so a run on some of them has other cases.
    everything = digest(sorted(parts[VALUES]))
    parts["datasets"] = {f"the {name} cases": everything for name in sorted(pooled)}
    if options.get("conventions", {}).get("pool_gene_labels"):
        parts["datasets"]["the pool of gene labels"] = everything
    return Identity(
        seed=options["seed"] if manifest.command == "run" else None,
        preset=Path(options.get("preset") or "none").stem,
        scoring=options["scoring"],
        replicates=replicates,
        parts={kind: {k: x[:LENGTH] for k, x in own.items()} for kind, own in parts.items() if own},
    )


def _rows(table: pd.DataFrame) -> dict[str, list[str]]:
    rows = defaultdict(list)
    for row in table.dropna(axis=1, how="all").to_dict("records"):
        rows[row["dataset"]].append(repr(sorted(row.items())))
    return rows


def differences(a: Identity, b: Identity) -> Iterator[str]:
    """What makes scores incomparable, on the datasets and protocols that both have."""
    protocols = [name for name in a.replicates if name in b.replicates]
    for what, shared in ("dataset", set(a.datasets) & set(b.datasets)), ("protocol", protocols):
        if not shared:
            yield f"they share no {what}"
    unequal = [name for name in protocols if a.replicates[name] != b.replicates[name]]
    for name in unequal:
        yield f"the replicates of {name} differ ({a.replicates[name]} and {b.replicates[name]})"
    drawn = set(protocols) - {OBSERVED} and None not in (a.seed, b.seed)
    if drawn and a.seed != b.seed:
        yield f"the seeds differ ({a.seed} and {b.seed}), and so do the cases"
    # A preset can change how null cases are drawn.
    if drawn and a.preset != b.preset:
        yield f"the presets differ ({a.preset} and {b.preset})"
    for (name, ours), (_, theirs) in zip(a.scoring, b.scoring, strict=True):
        if ours != theirs and name != "order":
            yield f"the scoring rule {name} differs ({ours} and {theirs})"
    for kind, own in a.parts.items():
        other = b.parts.get(kind, {})
        explained = kind.startswith("planted") and (unequal or (drawn and a.seed != b.seed))
        if (changed := [x for x in own if other.get(x, own[x]) != own[x]]) and not explained:
            yield f"the {kind} of {listing(changed)} differ"


def unshared(identities: list[Identity]) -> list[str]:
    """A notice of what only some have, and so is left out of their comparison."""
    notices = []
    for what, lists in {
        "datasets": [each.datasets for each in identities],
        "protocols": [list(each.replicates) for each in identities],
    }.items():
        every = dict.fromkeys(name for own in lists for name in own)
        shared = set(every).intersection(*lists)
        if lost := [name for name in every if name not in shared]:
            notices.append(
                f"The comparison is on the {what} that all have, {len(shared)} of {len(every)}. "
                f"Left out: {listing(lost)}."
            )
    return notices
