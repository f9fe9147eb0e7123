"""Cases and controls for datasets whose papers give only the sizes of the groups.

Labels are a table of `group` and `block`, indexed by sample.
"""

import re
from collections.abc import Iterator
from pathlib import Path

import pandas as pd

from enrichbench.base.errors import EnrichbenchError, listing
from enrichbench.datasets.public.catalogue import PaperDataset
from enrichbench.io.tables import read_table

COLUMNS = ["dataset", "sample", "group", "block"]
CONTROL = (
    r"\b(reference subject role|normal|healthy|controls?|ctrl|unaffected|adjacent|wild.?type|wt"
    r"|(non|no|not) ?(tumou?r|cancer|malignant|neoplastic|diabet|failing|dement|disease)\w*)\b"
)
# These have controls of their own, which are not the healthy samples.
_OTHER_EXPERIMENTS = re.compile(r"treat|time|batch|dose|stimul|agent|karyotype", re.IGNORECASE)
_PERSON = re.compile(r"title|patient|subject|individual|donor|pair|case", re.IGNORECASE)
_BLANK = ("", "na", "n/a", "unknown", "none")


class Unresolved(EnrichbenchError):
    """The data arrived, but which samples to compare is not known."""


def derived(metadata: pd.DataFrame, entry: PaperDataset) -> pd.DataFrame:
    """The one reading of the metadata that gives the paper's group sizes."""
    if entry.facts.sizes is None:
        raise Unresolved("no published group sizes are known to check labels against")
    found = readings(metadata, entry)
    fitting = [each for each in found if sizes(each) == entry.facts.sizes]
    if len(fitting) == 1:
        return fitting[0]
    wanted = "{} cases and {} controls".format(*entry.facts.sizes)
    if fitting:
        raise Unresolved(f"the metadata gives {wanted} in {len(fitting)} different ways")
    seen = listing(dict.fromkeys("{} and {}".format(*sizes(each)) for each in found))
    kind = "pairs" if entry.facts.paired else "two groups"
    raise Unresolved(f"the paper has {wanted}; the metadata gives {seen or f'no such {kind}'}")


def sizes(labels: pd.DataFrame) -> tuple[int, int]:
    return int((labels["group"] == "case").sum()), int((labels["group"] == "control").sum())


def descriptions(metadata: pd.DataFrame) -> pd.Series:
    texts = [
        "; ".join(f"{field}: {value}" for field, value in row.items() if value)
        for row in metadata.to_dict("records")
    ]
    return pd.Series(texts, metadata.index, dtype=object)


def readings(metadata: pd.DataFrame, entry: PaperDataset) -> list[pd.DataFrame]:
    """Every different way in which one field divides the selected samples."""
    facts = entry.facts
    text = descriptions(metadata)
    selected, eligible = _matching(text, *facts.where), _matching(text, *facts.case_where)
    found: list[pd.DataFrame] = []
    for is_case, is_control in _divisions(metadata, entry):
        groups = is_case.map({True: "case", False: "control"})[is_case | is_control]
        labels = pd.DataFrame({"group": groups, "block": ""})
        if facts.paired:
            labels["block"] = _pairs(metadata.loc[labels.index], groups)
            labels = labels[labels["block"] != ""]
        # Only one sample of a pair may say what holds for the person, or for the tumour.
        unit = labels["block"] if facts.paired else labels.index.to_series()
        chosen = selected[labels.index].groupby(unit).transform("any")
        fit = (eligible | ~is_case)[labels.index].groupby(unit).transform("all")
        labels = labels[(chosen & fit).astype(bool)]
        if all(sizes(labels)) and not any(labels.equals(each) for each in found):
            found.append(labels)
    return found


def _divisions(
    metadata: pd.DataFrame, entry: PaperDataset
) -> Iterator[tuple[pd.Series, pd.Series]]:
    """Candidate cases and controls: for each field, the diseased or all others against controls."""
    for field, values in metadata.items():
        if _OTHER_EXPERIMENTS.search(str(field)):
            continue
        is_control = _matching(values, entry.facts.control or CONTROL)
        others = ~is_control & ~values.str.lower().isin(_BLANK)
        yield others & _matching(values, entry.facts.case or entry.words), is_control
        if not entry.facts.case:
            yield others, is_control


def _matching(texts: pd.Series, *patterns: str) -> pd.Series:
    words = (re.sub(r"[_-]", " ", text) for text in texts)
    found = [all(re.search(each, text, re.IGNORECASE) for each in patterns) for text in words]
    return pd.Series(found, texts.index, dtype=bool)


def _pairs(metadata: pd.DataFrame, groups: pd.Series) -> pd.Series:
    """Each sample's pair, from a field that names the person or from the numbers in titles."""
    fields = [name for name in metadata.columns if _PERSON.search(name)]
    for field in sorted(fields, key=lambda name: name == "title"):
        keys = metadata[field]
        if field == "title":
            keys = keys.str.findall(r"\d+").str.join("-")
        by_key = groups.groupby(keys)
        paired = (by_key.transform("size") == 2) & (by_key.transform("nunique") == 2) & (keys != "")
        if paired.mean() > 0.5:
            return keys.where(paired, "")
    return pd.Series("", groups.index)


def read_labels(path: Path) -> pd.DataFrame:
    """A user's labels. Rows without a group are samples to leave out."""
    table = read_table(path, ("dataset", "sample", "group")).reindex(columns=COLUMNS, fill_value="")
    table = table[table["group"] != ""].assign(group=table["group"].str.lower()).dropna()
    if table.empty:
        raise EnrichbenchError(f"{path}: no sample has a group; write case or control there")
    if len(odd := table[~table["group"].isin(["case", "control"])]):
        raise EnrichbenchError(
            f"{path}, line {odd.index[0]}: the group must be case, control or empty, "
            f"not {odd['group'].iloc[0]!r}"
        )
    if len(twice := table[table.duplicated(["dataset", "sample"])]):
        raise EnrichbenchError(f"{path}: listed more than once: {listing(twice['sample'])}")
    return table


def require_usable(labels: pd.DataFrame, samples: pd.Index) -> None:
    if len(absent := labels.index.difference(samples)):
        raise Unresolved(f"labelled, but not among its samples: {listing(absent)}")
    if min(sizes(labels)) < 2:
        raise Unresolved("{} cases and {} controls; each group needs two".format(*sizes(labels)))
    if (labels["block"] != "").any():
        mixed = labels.groupby("block")["group"].nunique() == 2
        if "" in mixed.index or not mixed.all():
            raise Unresolved("with blocks, every sample needs one, and every block both groups")
