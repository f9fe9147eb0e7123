"""What a result's scores rest on beside its method, so that results can be set side by side."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import pandas as pd
import pydantic

from enrichbench.base.digests import digest
from enrichbench.base.errors import listing
from enrichbench.output.collections import Tables, split_collections
from enrichbench.output.manifest import Manifest
from enrichbench.registry.presets import Scoring

OBSERVED = "observed"
# The kinds of part are named as they read in "the ... of GSE30550 differ".
VALUES, DISEASES, PLANTED = (
    "values, filtered counts, groups or pairs",
    "diseases",
    "planted signals",
)
DIGEST_LENGTH = 10


class Identity(pydantic.BaseModel):
    """The data, cases and rules of a result.

    Attributes
    ----------
    seed
        None for p-values that were made elsewhere.
    replicates
        The count for each protocol that ran.
    parts
        For each kind of input, a digest of each by its name.
    blind
        Whether the cases were blinded. It is None for results of 0.2.0, which had no blinding, and
        drew its planted shifts in another way.
    """

    seed: int | None
    preset: str
    scoring: Scoring
    replicates: dict[str, int]
    parts: dict[str, dict[str, str]]
    blind: bool | None = None

    @property
    def datasets(self) -> list[str]:
        return list(self.parts.get(VALUES, {}))

    @property
    def has_old_cases(self) -> bool:
        """Whether its cases are those of 0.2.0, some of which can no longer be made."""
        return self.blind is None


def disease_digest(disease: str) -> str:
    """How an identity records a dataset's disease."""
    return digest(disease)[:DIGEST_LENGTH]


def identity_of(manifest: Manifest, context: Tables) -> Identity:
    """The identity of a run. It can be taken before the run has computed anything."""
    options, parts = manifest.options, defaultdict[str, dict[str, str]](dict)
    conventions = options.get("conventions", {})
    replicates = dict(options["protocols"])
    pooled = {each.name for each in manifest.protocols if each.pooled and each.name in replicates}
    if (cases := context.get("cases")) is not None:
        pooled = set(cases.loc[~cases["dataset"].isin(context["datasets"]["dataset"]), "protocol"])
        # A replicate of subsamples is many cases, and a table from elsewhere shows only the cases.
        for each in manifest.protocols:
            if each.role == "subsample" and each.name in replicates:
                own = cases.loc[cases["protocol"] == each.name, "replicate"]
                replicates[each.name] = own.nunique()
    for collection, tables in split_collections(context).items():
        for kind, digests in _parts_of(collection, tables, options).items():
            parts[kind] |= digests
    parts["links"] = options.get("knowledge", {})
    # A pool is made of all the datasets, so a run on some of them has other cases.
    all_datasets = digest(sorted(parts[VALUES]))
    parts["datasets"] = {f"the {name} cases": all_datasets for name in sorted(pooled)}
    if conventions.get("pool_gene_labels"):
        parts["datasets"]["the pool of gene labels"] = all_datasets
    return Identity(
        seed=options["seed"] if manifest.command == "run" else None,
        preset=Path(options.get("preset") or "none").stem,
        scoring=options["scoring"],
        replicates=replicates,
        parts={
            kind: {name: text[:DIGEST_LENGTH] for name, text in own.items()}
            for kind, own in parts.items()
            if own
        },
        blind=conventions.get("blind"),
    )


def _parts_of(
    collection: str, tables: Tables, options: Mapping[str, Any]
) -> dict[str, dict[str, str]]:
    """The digests of one collection's sets, and of each of its datasets' data and truth."""
    datasets, where = tables["datasets"], f" in {collection}" if collection else ""
    names, sets = datasets["dataset"].tolist(), options.get("sets")
    sets_digest = digest(
        sets[collection] if isinstance(sets, dict) else sets, list(tables["sets"]["gene_set"])
    )
    parts = {
        VALUES: dict(zip(names, datasets["digest"], strict=True)),
        DISEASES: dict(zip(names, map(disease_digest, datasets["disease"]), strict=True)),
        "genes or names": {f"the gene sets{where}": sets_digest},
    }
    if "sign" in datasets:
        signs = zip(names, datasets["sign"], strict=True)
        parts["signs"] = {name: str(sign) for name, sign in signs if sign}
    kinds = {"truth": "true pathways", "relevance": "relevance scores", "planted": PLANTED}
    for table in tables:
        if table.startswith("planted_"):
            kinds[table] = f"{PLANTED} ({table.removeprefix('planted_')})"
    for table, kind in kinds.items():
        if table in tables:
            rows = _rows_by_dataset(tables[table])
            parts[kind] = {f"{name}{where}": digest(sorted(rows[name])) for name in names}
    return parts


def _rows_by_dataset(table: pd.DataFrame) -> dict[str, list[str]]:
    rows = defaultdict(list)
    for row in table.dropna(axis=1, how="all").to_dict("records"):
        rows[row["dataset"]].append(repr(sorted(row.items())))
    return rows


def differences(a: Identity, b: Identity, same_cases: bool = True) -> Iterator[str]:
    """What makes two results incomparable, on the datasets and protocols that both have.

    Unless they must have the `same_cases`, only their data and their rules count.
    """
    protocols = [name for name in a.replicates if name in b.replicates]
    if not set(a.datasets) & set(b.datasets):
        yield "they share no dataset"
    if not protocols:
        yield "they share no protocol"
    both_drew = bool(set(protocols) - {OBSERVED}) and None not in (a.seed, b.seed)
    other_cases = list(_other_cases(a, b, protocols, both_drew))
    if same_cases:
        yield from other_cases
    # A preset can change how null cases are drawn.
    if both_drew and a.preset != b.preset:
        yield f"the presets differ ({a.preset} and {b.preset})"
    for (name, ours), (_, theirs) in zip(a.scoring, b.scoring, strict=True):
        if ours != theirs and name != "order":
            yield f"the scoring rule {name} differs ({ours} and {theirs})"
    for kind, own in a.parts.items():
        # Other cases have other planted signals, which need not be said as well.
        if kind.startswith(PLANTED) and (other_cases or not same_cases):
            continue
        other = b.parts.get(kind, {})
        if changed := [name for name in own if other.get(name, own[name]) != own[name]]:
            yield f"the {kind} of {listing(changed)} differ"


def _other_cases(a: Identity, b: Identity, protocols: list[str], both_drew: bool) -> Iterator[str]:
    for name in protocols:
        if a.replicates[name] != b.replicates[name]:
            yield f"the replicates of {name} differ ({a.replicates[name]} and {b.replicates[name]})"
    if both_drew and a.seed != b.seed:
        yield f"the seeds differ ({a.seed} and {b.seed}), and so do the cases"
    if both_drew and bool(a.blind) != bool(b.blind):
        yield "only one had blinded cases, which runs of enrichbench 0.2.0 never have"


def unshared(identities: list[Identity]) -> list[str]:
    """A notice of what only some results have, and so is left out of their comparison."""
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
