"""The tables of an analysis by an earlier release, with what they have since gained."""

import numpy as np
import pandas as pd

from enrichbench.model import ALPHA
from enrichbench.output.collections import Tables
from enrichbench.output.layouts import FINDINGS_COLUMNS
from enrichbench.output.manifest import Manifest

SET_KEYS = ["contrast", "collection", "gene_set"]


def upgraded(manifest: Manifest, tables: Tables) -> dict[str, pd.DataFrame]:
    """The tables as today's release would name them. Those of other commands stay as they are."""
    found = dict(tables)
    if manifest.command != "analyze":
        return found
    if "contrasts" not in found:
        found = _with_contrasts(manifest, found)
    if "findings" not in found:
        found = _with_findings(manifest, found)
    return found


def has_themes(tables: Tables) -> bool:
    """Whether an analysis's findings are really the themes of version 0.2.0 or earlier."""
    return "group" in tables["ranked"]


def _with_contrasts(manifest: Manifest, tables: Tables) -> dict[str, pd.DataFrame]:
    """Version 0.1.0 had one contrast and one collection, and no effects or gene symbols."""
    found = {name: table.assign(contrast=manifest.title) for name, table in tables.items()}
    for name in ("results", "ranked", "methods", "members"):
        found[name]["collection"] = "sets"
    found["ranked"]["effect"] = found["methods"]["fpr_decoys"] = np.nan
    found["genes"]["symbol"] = found["genes"]["gene"]
    found["samples"]["label"] = found["samples"]["group"]
    meanings = {"contrast": [manifest.title], "up": "up", "down": "down"}
    values = [*SET_KEYS, "gene", "sample", "label", "value"]
    return found | {"contrasts": pd.DataFrame(meanings), "values": pd.DataFrame(columns=values)}


def _with_findings(manifest: Manifest, tables: Tables) -> dict[str, pd.DataFrame]:
    """Up to version 0.2.0, sets with the same drivers made a theme, which stands for a finding.

    Those folders have the genes of the top sets only, so no set can be tested again.
    """
    ranked, view = tables["ranked"], ["contrast", "collection"]
    called = ranked[ranked["q"] < ALPHA]
    rows, numbers = [], pd.Series(np.nan, ranked.index)
    for _, own in called.groupby(view, sort=False):
        for number, (_, theme) in enumerate(own.groupby("group", sort=False), start=1):
            numbers[theme.index] = number
            rows.append(_as_finding(number, theme))
    findings = pd.DataFrame(rows, columns=[*view, *FINDINGS_COLUMNS]).astype(FINDINGS_COLUMNS)
    ranked = ranked.assign(finding=numbers.astype("Int64"))
    numbered = ranked[[*SET_KEYS, "method", "finding"]]
    members = tables["members"].drop_duplicates(["collection", "gene_set", "gene"])
    set_genes = members.groupby(["collection", "gene_set"])["gene"].agg("\t".join)
    limits = (each for each in manifest.notices if each.startswith("No set can reach"))
    return {
        **tables,
        "findings": findings,
        "ranked": ranked,
        "results": tables["results"].merge(numbered, how="left", on=[*SET_KEYS, "method"]),
        "methods": tables["methods"].assign(limit=next(limits, "")),
        "contrasts": tables["contrasts"].assign(effect="Effect", alpha=ALPHA),
        "set_genes": set_genes.reset_index(name="genes"),
    }


def _as_finding(number: int, theme: pd.DataFrame) -> dict[str, object]:
    head = theme.iloc[0]
    return {
        **{str(name): value for name, value in head.items()},
        "finding": number,
        "specific_set": head["gene_set"],
        **{f"specific_{name}": head[name] for name in ("title", "size", "effect", "q")},
        "carried_by": "",
        "n_genes": head["n_drivers"],
        "genes": head["drivers"],
        "n_explained": len(theme) - 1,
        "explained": "; ".join(theme["gene_set"].iloc[1:]),
    }
