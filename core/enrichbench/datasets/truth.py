"""Which gene sets a dataset should find."""

from collections.abc import Mapping
from pathlib import Path

import pandas as pd

from enrichbench.base.errors import EnrichbenchError
from enrichbench.datasets.descriptions import targets_in
from enrichbench.io.tables import read_table
from enrichbench.model import GeneSets

TRUTH_COLUMNS = ["dataset", "gene_set", "kind", "rank"]


def read_scores(path: Path, keys: tuple[str, str], score_names: tuple[str, ...]) -> pd.DataFrame:
    """The table's two `keys` columns, and as `score` the first of `score_names` that it has."""
    table = read_table(path, keys)
    column = next((name for name in score_names if name in table), None)
    if column is None:
        raise EnrichbenchError(f"{path}: no column {' or '.join(score_names)}")
    score = pd.to_numeric(table[column].str.replace(",", "."), errors="coerce")
    if score.isna().any():
        line = score.index[score.isna()][0]
        raise EnrichbenchError(f"{path}, line {line}: {table.at[line, column]!r} is not a number")
    return table[list(keys)].assign(score=score)


def read_related(path: Path) -> dict[str, dict[str, int]]:
    """For each target, its related sets with their rank by similarity. Ties share the best rank."""
    links = read_scores(path, ("a", "b"), ("similarity", "go_bma"))
    links = links[links["a"] != links["b"]].drop_duplicates(["a", "b"])
    links["rank"] = links.groupby("a")["score"].rank(method="min", ascending=False).astype(int)
    return {
        str(target): dict(zip(rows["b"], rows["rank"], strict=True))
        for target, rows in links.groupby("a")
    }


def read_relevance(
    path: Path | None, codes_path: Path | None, datasets: pd.DataFrame, sets: GeneSets
) -> pd.DataFrame:
    """How relevant each set is to each dataset's disease, as in MalaCards.

    `codes_path` gives the code of a dataset or disease; without it, codes are the diseases' names.
    """
    if path is None:
        return pd.DataFrame(columns=["dataset", "gene_set", "relevance"])
    scores = read_scores(path, ("disease_code", "pathway"), ("relevance",))
    code = datasets["disease"]
    if codes_path is not None:
        codes = read_table(codes_path, ("dataset", "disease", "disease_code"))
        by_dataset = dict(codes[["dataset", "disease_code"]].to_numpy())
        by_disease = dict(zip(codes["disease"].str.lower(), codes["disease_code"], strict=True))
        code = datasets["dataset"].map(by_dataset).fillna(code.str.lower().map(by_disease))
    table = datasets[["dataset"]].assign(disease_code=code.astype(object)).merge(scores)
    table = table.rename(columns={"pathway": "gene_set", "score": "relevance"})
    return table.loc[table["gene_set"].isin(sets.names), ["dataset", "gene_set", "relevance"]]


def true_sets(
    datasets: pd.DataFrame, sets: GeneSets, related: Mapping[str, Mapping[str, int]]
) -> pd.DataFrame:
    """A row for each target (rank 0), related set, and set that holds a knocked-out gene."""
    rows = []
    members = sets.as_dict()
    for dataset, targets, knockout in datasets[["dataset", "target", "knockout"]].to_numpy():
        for target in targets_in(targets, members):
            rows.append((dataset, target, "target", 0))
            rows += [(dataset, name, "related", n) for name, n in related.get(target, {}).items()]
        if knockout:
            holding = [name for name, genes in members.items() if knockout in genes]
            rows += [(dataset, name, "knockout", 0) for name in holding]
    truth = pd.DataFrame(rows, columns=TRUTH_COLUMNS).astype({"rank": int})
    # A set that is true in two ways keeps its better rank.
    truth = truth[truth["gene_set"].isin(sets.names)].sort_values("rank", kind="stable")
    return truth.drop_duplicates(["dataset", "gene_set"]).sort_index().reset_index(drop=True)
