"""Tables that pair sets with genes: a pair in each row, or a list of either in a cell."""

import re
from collections.abc import Mapping
from pathlib import Path

import numpy as np
import pandas as pd

from enrichbench.base.errors import EnrichbenchError, counted, listing
from enrichbench.io.gene_ids.columns import KnownGenes
from enrichbench.io.gene_ids.ids import NO_ID
from enrichbench.io.import_log import ImportLog
from enrichbench.io.roles import column_labels
from enrichbench.io.sets.members import Members
from enrichbench.io.sets.roles import BETWEEN_GENES, Roles, find_roles, option_for
from enrichbench.io.sets.signs import read_weights, signs_of_flags
from enrichbench.io.tables import InputFile, place, read_cells, source_of
from enrichbench.model import Floats

# Where a set has several rows, a space, a bar or a slash may be part of one id.
_BETWEEN_FEW_GENES = re.compile(r"\s*(?:[,;]|///)\s*")
# The columns of a GO annotation file that are read, by their positions.
_GAF_COLUMNS = {1: "id", 2: "symbol", 3: "qualifier", 4: "go_id"}


def gaf_members(
    file: InputFile, chosen: Mapping[str, str], known_genes: KnownGenes, log: ImportLog
) -> Members:
    """The terms of a GO annotation file, which has fixed columns and no header."""
    cells = read_cells(file, separator="\t", quoted=False, comments=("!",), titles=False)
    if cells.shape[1] <= max(_GAF_COLUMNS):
        raise EnrichbenchError(f"{file.source}: it has too few tab-separated columns for GAF")
    log.notice(file.source, "a term has only the genes annotated to it, not to its children")
    table = cells[list(_GAF_COLUMNS)].rename(columns=_GAF_COLUMNS)
    return _members(table, find_roles(table, chosen, known_genes), log)


def long_members(
    table: pd.DataFrame, chosen: Mapping[str, str], known_genes: KnownGenes, log: ImportLog
) -> Members:
    """The sets of a table with a header. `chosen` has the user's column for any role."""
    if table.empty:
        raise EnrichbenchError(f"{source_of(table)}: it has a header, but no set")
    roles = find_roles(table, chosen, known_genes)
    members = _members(table, roles, log)
    _report_roles(table, roles, log)
    return members


def _report_roles(table: pd.DataFrame, roles: Roles, log: ImportLog) -> None:
    """Say how the table was read, unless its columns leave no doubt."""
    names = [f"column {x}" if x.isdigit() else x for x in column_labels(list(table.columns))]
    unused = [name for i, name in enumerate(names) if i not in roles.used()]
    signs = [roles.sign] if roles.sign is not None else [i for x in roles.sign_flags for i in x]
    if not unused and not signs and roles.name is not None:
        return
    parts = ["it is one set" if roles.name is None else f"sets are from {names[roles.name]}"]
    parts.append(f"genes are from {names[roles.gene]}")
    if signs:
        parts.append(f"signs from {' and '.join(names[i] for i in signs)}")
    if roles.weight is not None:
        parts.append(f"weights from {names[roles.weight]}")
    text = ", ".join(parts)
    if unused:
        option = option_for(list(table.columns), gene=roles.gene)
        text += (
            f". Not used: {listing(unused, 10)}. To choose the set, gene, sign or weight, name its "
            f"column as in {option}"
        )
    log.notice(source_of(table), text)


def _members(table: pd.DataFrame, roles: Roles, log: ImportLog) -> Members:
    pairs = _pairs(_usable_rows(table, roles, log), roles)
    _report_joined_rows(pairs, source_of(table), log)
    pairs = _with_single_genes(_with_single_sets(pairs))
    weights = _weights(pairs, table, log) if "weight" in pairs else None

    members, unit = Members(source_of(table), log), str(table.index.name)
    genes, titles, labels = (pairs[name].to_numpy() for name in ("gene", "title", "label"))
    for name, rows in pairs.groupby("set", sort=False).indices.items():
        # A description that differs within a set is the gene's.
        title = titles[rows[0]] if len(set(titles[rows])) == 1 else ""
        own_weights = None if weights is None else weights[rows].tolist()
        members.add(str(name), genes[rows], (unit, labels[rows[0]]), title, own_weights)
    return members


def _report_joined_rows(pairs: pd.DataFrame, source: str, log: ImportLog) -> None:
    """Where each row lists a whole set, two rows of one name may be meant as different sets."""
    sample = pairs["gene"].iloc[:: 1 + len(pairs) // 100]
    if "weight" in pairs or sample.map(_BETWEEN_FEW_GENES.search).notna().mean() <= 0.5:
        return
    if len(names := pairs["set"][pairs["set"].duplicated()].unique()):
        text = f"the rows of {counted(len(names), 'set')} with several lists of genes were joined"
        log.notice(source, f"{text}: {listing(names)}. To keep them apart, give each its own name")


def _usable_rows(table: pd.DataFrame, roles: Roles, log: ImportLog) -> pd.DataFrame:
    """The rows that put a gene in a set. A notice counts each kind of row that does not."""
    source, unusable = source_of(table), {}
    if roles.qualifier is not None:
        qualifiers = table.iloc[:, roles.qualifier]
        negations = [text for text in qualifiers.unique() if text.upper().startswith("NOT")]
        unusable["with the qualifier NOT"] = qualifiers.isin(negations).to_numpy()
    if roles.name is not None:
        unusable["without a set"] = table.iloc[:, roles.name].isin(NO_ID).to_numpy()
    unusable["without a gene"] = table.iloc[:, roles.gene].isin(NO_ID).to_numpy()

    kept = np.ones(len(table), dtype=bool)
    for reason, rows in unusable.items():
        if len(labels := table.index[rows & kept]):
            text = f"{counted(len(labels), 'row')} {reason} left out"
            log.notice(source, f"{text}, the first at {place(table, labels[0])}")
        kept &= ~rows
        if not kept.any():
            raise EnrichbenchError(f"{source}: no set is left after leaving out the rows {reason}")
    return table[kept]


def _pairs(table: pd.DataFrame, roles: Roles) -> pd.DataFrame:
    """The columns under the names of their roles, and each row's `label` in the user's table.

    If the table has signs or weights, there are both: a `sign` is NaN where it is unknown.
    """
    only_name = Path(source_of(table)).name.partition(".")[0] or "set"
    pairs = pd.DataFrame({"gene": table.iloc[:, roles.gene].to_numpy()}, dtype=object)
    pairs["set"] = only_name if roles.name is None else table.iloc[:, roles.name].to_numpy()
    pairs["title"] = "" if roles.title is None else table.iloc[:, roles.title].to_numpy()
    pairs["label"] = table.index.to_numpy()
    weights: Floats = np.ones(len(table))
    if roles.weight is not None:
        weights = read_weights(table.iloc[:, roles.weight], "weight")
        pairs["sign"], pairs["weight"] = 1.0, weights
    if roles.sign is not None:
        pairs["sign"] = read_weights(table.iloc[:, roles.sign], "sign")
        pairs["weight"] = np.abs(weights)
    elif roles.sign_flags and (weights >= 0).all():
        pairs["sign"], pairs["weight"] = signs_of_flags(table, roles.sign_flags), weights
    return pairs


def _with_single_sets(pairs: pd.DataFrame) -> pd.DataFrame:
    """Split cells that list several sets, as they may in a table with a row for each gene."""
    genes, names = pairs["gene"].unique(), pairs["set"].unique()
    has_row_per_set = len(genes) == len(names) and any(map(BETWEEN_GENES.search, genes))
    if "weight" in pairs or has_row_per_set or len(pairs) > 1.1 * len(genes):
        return pairs
    # The name of one pathway may have commas, but then it has several words too.
    has_words = any(" " in part.strip() for name in names for part in name.split(","))
    lists = pairs["set"].str.split(r"\s*[;|]\s*" if has_words else r"\s*[;|,]\s*", regex=True)
    split = pairs.assign(set=lists).explode("set", ignore_index=True)
    return split[split["set"] != ""]


def _with_single_genes(pairs: pd.DataFrame) -> pd.DataFrame:
    """Split cells that list several genes."""
    has_row_per_set = 2 * pairs["set"].nunique() > len(pairs)
    between = BETWEEN_GENES if has_row_per_set else _BETWEEN_FEW_GENES
    if not any(map(between.search, pairs["gene"].unique())):
        return pairs
    split = pairs.assign(gene=pairs["gene"].map(between.split)).explode("gene", ignore_index=True)
    return split[split["gene"] != ""]


def _weights(pairs: pd.DataFrame, table: pd.DataFrame, log: ImportLog) -> Floats:
    """Each pair's signed weight. A gene that is listed twice in a set must have one weight."""
    member = pairs.groupby(["set", "gene"], sort=False).ngroup().to_numpy()
    weights = pairs["weight"].groupby(member).transform("first")
    if (differs := weights != pairs["weight"]).any():
        row = pairs[differs].iloc[0]
        raise EnrichbenchError(
            f"{source_of(table)}: {place(table, row['label'])}: {row['gene']} has a second weight "
            f"in {row['set']}"
        )
    # Databases of regulons have a row for each paper, and papers disagree or give no sign.
    by_member = pairs["sign"].groupby(member)
    lowest, highest = by_member.transform("min"), by_member.transform("max")
    signs = by_member.transform("mean").where(lowest * highest >= 0)
    if len(unsigned := pairs[signs.isna()].drop_duplicates(["set", "gene"])):
        examples = listing(unsigned["gene"] + " in " + unsigned["set"], 3)
        text = f"{counted(len(unsigned), 'member')} with no sign or with both counted as positive"
        log.notice(source_of(table), f"{text}: {examples}")
    return (weights * signs.fillna(1)).to_numpy()
