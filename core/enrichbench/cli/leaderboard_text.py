"""A leaderboard in the terminal."""

import re
import textwrap
from typing import TYPE_CHECKING

from enrichbench.cli.display import print_table

if TYPE_CHECKING:
    import pandas as pd

MARKS = {
    "control": ("*", "a control"),
    "reconstruction": ("+", "a reconstruction"),
    "ours": ("^", "designed by enrichbench's authors"),
}
# The printed scores in their order: each one's heading, and what the legend says of it.
SCORES = {
    "identified": ("identified", "tells causes apart, from 0 for chance to 1"),
    "identified_uncut": ("uncut", "tells causes apart by ranks alone, from 0 for chance to 1"),
    "found": ("found", "share of true pathways with q < 0.05"),
    "found_elsewhere": ("elsewhere", "the same of other causes' targets"),
    "tpr": ("tpr", "share of true pathways with p < 0.05"),
    "called": ("called", "the same of all pathways"),
    "fpr": ("fpr_*", "share of p < 0.05 under each null"),
    "any_discovery": ("alarms", "share of null cases with any q < 0.05"),
    "specific_gain": ("gain", "specific gain in the true pathways' rank"),
    "power": ("power", "share of planted pathways found at an FPR of 0.05"),
    "direction": ("way", "share of targets that go the known way"),
    "coverage": ("coverage", "share of pathways tested"),
    "cpu_seconds": ("cpu_s", "CPU seconds for one analysis"),
}


def print_leaderboard(board: "pd.DataFrame") -> None:
    """Print the main scores that any method has, and a legend of just those."""
    names, legend = board["method"], []
    for column, (mark, meaning) in MARKS.items():
        if board[column].any():
            names = names.where(~board[column], names + f" {mark}")
            legend.append(f"{mark} {meaning}")
    verdicts = board["verdict"].where(~board["borderline"], board["verdict"] + "?")
    if board["borderline"].any():
        legend.append("? borderline: an interval spans the limit")
    shown = {"method": list(names), "verdict": list(verdicts)}
    formats = {"method": "", "verdict": ""}
    if board["tier"].notna().any():
        shown["tier"], formats["tier"] = list(board["tier"]), ".0f"
        legend.append("tier: methods that the data cannot tell from the tier's first")

    for score, (heading, meaning) in SCORES.items():
        # The uncut score stands in for the main one, which needs null cases.
        if score == "identified_uncut" and "identified" in shown:
            continue
        pattern = r"fpr_.*(?<!_low)(?<!_high)" if score == "fpr" else score
        columns = [x for x in board if re.fullmatch(pattern, str(x)) and board[x].notna().any()]
        for column in map(str, columns):
            name = column.removesuffix("_labels") if score == "fpr" else heading
            shown[name], formats[name] = list(board[column]), ".3f"
        if columns:
            legend.append(f"{heading}: {meaning}")
    if "note" in board and (board["note"] != "").any():
        shown["note"], formats["note"] = list(board["note"]), ""
    print_table(shown, formats)
    print(f"\n{textwrap.fill('; '.join(legend), 100)}")
