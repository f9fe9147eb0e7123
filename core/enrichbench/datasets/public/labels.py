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
# The usual words for the control group.
CONTROL = (
    r"\b(reference subject role|normal|healthy|controls?|ctrl|unaffected|adjacent|wild.?type|wt"
    r"|(non|no|not) ?(tumou?r|cancer|malignant|neoplastic|diabet|failing|dement|disease)\w*)\b"
)
# In a field about a treatment, a "control" is an untreated sample and not a healthy one.
_TREATMENT_FIELD = re.compile(r"treat|time|batch|dose|stimul|agent|karyotype", re.IGNORECASE)
_PERSON_FIELD = re.compile(r"title|patient|subject|individual|donor|pair|case", re.IGNORECASE)
_BLANK = ("", "na", "n/a", "unknown", "none")


class Unresolved(EnrichbenchError):
    """The data arrived, but which samples to compare is not known."""


def derived(metadata: pd.DataFrame, dataset: PaperDataset) -> pd.DataFrame:
    """The one reading of the metadata that gives the paper's group sizes."""
    if dataset.facts.sizes is None:
        raise Unresolved("no published group sizes are known to check labels against")
    found = readings(metadata, dataset)
    fitting = [each for each in found if sizes(each) == dataset.facts.sizes]
    if len(fitting) == 1:
        return fitting[0]
    wanted = "{} cases and {} controls".format(*dataset.facts.sizes)
    if fitting:
        raise Unresolved(f"the metadata gives {wanted} in {len(fitting)} different ways")
    seen = listing(dict.fromkeys("{} and {}".format(*sizes(each)) for each in found))
    kind = "pairs" if dataset.facts.paired else "two groups"
    raise Unresolved(f"the paper has {wanted}; the metadata gives {seen or f'no such {kind}'}")


def sizes(labels: pd.DataFrame) -> tuple[int, int]:
    """The numbers of cases and of controls."""
    return int((labels["group"] == "case").sum()), int((labels["group"] == "control").sum())


def descriptions(metadata: pd.DataFrame) -> pd.Series:
    """All of each sample's metadata as one line of text."""
    texts = [
        "; ".join(f"{field}: {value}" for field, value in row.items() if value)
        for row in metadata.to_dict("records")
    ]
    return pd.Series(texts, metadata.index, dtype=object)


def readings(metadata: pd.DataFrame, dataset: PaperDataset) -> list[pd.DataFrame]:
    """The different sets of labels that the metadata allows, one field at a time.

    Only the samples that the catalogue's `where` and `case_where` select are labelled.
    """
    facts = dataset.facts
    text = descriptions(metadata)
    selected, eligible = _matching(text, *facts.where), _matching(text, *facts.case_where)
    found: list[pd.DataFrame] = []
    for is_case, is_control in _divisions(metadata, dataset):
        groups = is_case.map({True: "case", False: "control"})[is_case | is_control]
        labels = pd.DataFrame({"group": groups, "block": ""})
        if facts.paired:
            labels["block"] = _pairs(metadata.loc[labels.index], groups)
            labels = labels[labels["block"] != ""]
        # A fact about a patient or tumour may be recorded for just one sample of the pair, so
        # pairs are kept or dropped whole.
        unit = labels["block"] if facts.paired else labels.index.to_series()
        chosen = selected[labels.index].groupby(unit).transform("any")
        allowed = (eligible | ~is_case)[labels.index].groupby(unit).transform("all")
        labels = labels[(chosen & allowed).astype(bool)]
        if all(sizes(labels)) and not any(labels.equals(each) for each in found):
            found.append(labels)
    return found


def _divisions(
    metadata: pd.DataFrame, dataset: PaperDataset
) -> Iterator[tuple[pd.Series, pd.Series]]:
    """Candidates for the cases and the controls.

    In each field, the cases are either the samples that name the disease, or all but the controls.
    """
    for field, values in metadata.items():
        if _TREATMENT_FIELD.search(str(field)):
            continue
        is_control = _matching(values, dataset.facts.control or CONTROL)
        others = ~is_control & ~values.str.lower().isin(_BLANK)
        yield others & _matching(values, dataset.facts.case or dataset.words), is_control
        if not dataset.facts.case:
            yield others, is_control


def _matching(texts: pd.Series, *patterns: str) -> pd.Series:
    """Whether each text matches every pattern, with hyphens and underscores taken as spaces."""
    words = (re.sub(r"[_-]", " ", text) for text in texts)
    found = [all(re.search(each, text, re.IGNORECASE) for each in patterns) for text in words]
    return pd.Series(found, texts.index, dtype=bool)


def _pairs(metadata: pd.DataFrame, groups: pd.Series) -> pd.Series:
    """Each sample's pair, from a field that names the person or from the numbers in titles."""
    fields = [name for name in metadata.columns if _PERSON_FIELD.search(name)]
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
    if len(unknown_groups := table[~table["group"].isin(["case", "control"])]):
        raise EnrichbenchError(
            f"{path}, line {unknown_groups.index[0]}: the group must be case, control or empty, "
            f"not {unknown_groups['group'].iloc[0]!r}"
        )
    if len(repeated := table[table.duplicated(["dataset", "sample"])]):
        raise EnrichbenchError(f"{path}: listed more than once: {listing(repeated['sample'])}")
    return table


def require_usable(labels: pd.DataFrame, samples: pd.Index) -> None:
    """Raise Unresolved unless the labels make a comparison of samples that the study has."""
    if len(absent := labels.index.difference(samples)):
        raise Unresolved(f"labelled, but not among its samples: {listing(absent)}")
    if min(sizes(labels)) < 2:
        raise Unresolved("{} cases and {} controls; each group needs two".format(*sizes(labels)))
    if (labels["block"] != "").any():
        mixed = labels.groupby("block")["group"].nunique() == 2
        if "" in mixed.index or not mixed.all():
            raise Unresolved("with blocks, every sample needs one, and every block both groups")
