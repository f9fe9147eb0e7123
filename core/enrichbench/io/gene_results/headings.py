"""What the heading of a column says of its role in a table of results.

A heading may say more than the role, as `logFC_drug_vs_control` does. The rest is its label, which
tells apart the comparisons of a table that has several side by side.
"""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

Role = Literal["effect", "statistic", "p", "q", "mean"]
Unit = Literal["as it is", "ratio", "natural log", "log2", "log10"]


@dataclass(frozen=True)
class Vocabulary:
    """Words for one role, in lower case and without punctuation.

    They are `distinctive` if nobody would put one into a sample's name. `unit` is that of the
    values under such a word.
    """

    role: Role
    words: str
    distinctive: bool = True
    unit: Unit = "as it is"


# For each role, the earlier rows are preferred.
VOCABULARIES = (
    Vocabulary("q", "padj adjp adjpval adjpvalue padjust padjusted pvaladj pvalsadj pvalueadj"),
    Vocabulary("q", "adjustedp adjustedpval adjustedpvalue pvalueadjusted correctedpvalue"),
    Vocabulary("q", "fdr fdrp fdrpval fdrpvalue falsediscoveryrate qval qvalue qvalues svalue"),
    Vocabulary("q", "bonferroni benjaminihochberg lfsr ppee probanotde"),
    Vocabulary("q", "q bh", distinctive=False),
    Vocabulary("p", "pvalue pvalues pval pvals rawp"),
    Vocabulary("p", "p pv prt prz", distinctive=False),
    Vocabulary(
        "effect",
        "logfc log2fc l2fc lfc log2fold logfold log2foldchange logfoldchange logfoldchanges "
        "log2foldchanges log2ratio logratio ratiolog2 foldchangelog2 avglog2fc avglogfc",
    ),
    Vocabulary("effect", "lnfoldchange lnfc", unit="natural log"),
    Vocabulary("effect", "log10fc log10foldchange log10ratio", unit="log10"),
    Vocabulary("effect", "foldchange foldchanges", unit="ratio"),
    Vocabulary("effect", "fc ratio ratios", distinctive=False, unit="ratio"),
    Vocabulary(
        "effect",
        "beta coef coefficient estimate effect effectsize difference diff avgdiff",
        distinctive=False,
    ),
    Vocabulary("statistic", "stat statistic tstat tstatistic tvalue waldstat waldstats teststat"),
    Vocabulary("statistic", "teststatistic zscore"),
    Vocabulary("statistic", "t z scores score normz", distinctive=False),
    Vocabulary("mean", "basemean aveexpr aveexp logcpm meanobs averageexpression"),
)
_PREFERENCE = {word: i for i, each in enumerate(VOCABULARIES) for word in each.words.split()}
# With one of these, a column holds something about the role's values, such as their error.
_ABOUT = frozenset(("se", "sd", "std", "stderr", "error", "ci", "var", "abs", "absolute", "rank"))
# Beside the word for a p-value, these say that it was adjusted, or that it is a logarithm.
_ADJUSTED = re.compile(r"adj|adjust(ed)?|corrected|bh|bonf|holm|sidak|benjamini|hochberg")
_LOGARITHM = re.compile(r"(?:neg|minus|m|n)?(log|lg|ln)(2|10)?")
_BASES: dict[str, Unit] = {"ln": "natural log", "log2": "log2"}
_MINUS = ("neg", "minus")
_WORD = re.compile(r"[A-Z]+(?![a-z])\d*|[A-Z]?[a-z]+\d*|\d+|[^\W\d_]+")
_JOINED_TO_P = re.compile(r"(?i)(log10|log|lg|adj)(?=p(v|adj|\b|_)|fdr|qval)")


@dataclass(frozen=True)
class Meaning:
    """One reading of a heading. Of two columns for a role, the lower `preference` wins."""

    role: Role
    word: str
    label: str
    preference: int
    distinctive: bool
    unit: Unit


def meanings_of(headings: Sequence[str]) -> list[Meaning | None]:
    """What each of a table's headings means, in the light of the others."""
    meanings = list(map(meaning_of, headings))
    # The name of a comparison may have words such as LN or adj, which then say nothing of a role.
    labels = {x.label for x in meanings if x and x.role == "effect" and x.distinctive}
    for label in sorted((x for x in labels if x and not _ADJUSTED.fullmatch(x.lower())), key=len):
        at_an_end = re.compile(rf"^\W*{re.escape(label)}[\W_]|[\W_]{re.escape(label)}\W*$")
        for i, heading in enumerate(headings):
            rest, found = at_an_end.subn(" ", heading, count=1) if label in heading else ("", 0)
            if found and (meaning := meaning_of(rest)) and not meaning.label:
                meanings[i] = replace(meaning, label=label)
    # Tables that were pasted side by side repeat their headings.
    totals, seen = Counter(headings), Counter[str]()
    for i, (heading, meaning) in enumerate(zip(headings, meanings, strict=True)):
        seen[heading] += 1
        if meaning and totals[heading] > 1:
            meanings[i] = replace(meaning, label=f"{meaning.label or 'comparison'} {seen[heading]}")
    return meanings


def meaning_of(heading: str) -> Meaning | None:
    """The role that a run of the heading's words names, or None."""
    heading = _JOINED_TO_P.sub(r"\1 ", heading)
    heading = re.sub(r"(?i)\b(non|not)[\W_]+(?=adj|corrected)", "un", heading)
    matches = list(_WORD.finditer(heading))
    words = [match[0].lower() for match in matches]
    compared = {i + side for i, word in enumerate(words) if word == "vs" for side in (-1, 1)}
    if any(word in _ABOUT and i not in compared for i, word in enumerate(words)):
        return None
    runs = [
        (start, end)
        for start in range(len(words))
        for end in range(start + 1, min(start + 5, len(words)) + 1)
        if "".join(words[start:end]) in _PREFERENCE
    ]
    if not runs:
        return None

    def clarity(run: tuple[int, int]) -> tuple[bool, bool, int]:
        # `FDR p-value` is a q, and `ratio p-value` a p, whichever word is the longer.
        word = "".join(words[slice(*run)])
        role = VOCABULARIES[_PREFERENCE[word]].role
        return len(word) > 2 and role == "q", len(word) > 2 and role == "p", len(word)

    start, end = max(runs, key=clarity)
    word = "".join(words[start:end])
    vocabulary = VOCABULARIES[_PREFERENCE[word]]
    role, unit, distinctive = vocabulary.role, vocabulary.unit, vocabulary.distinctive
    others = {i: other for i, other in enumerate(words) if not start <= i < end}
    # The words that qualify the role are no part of the label.
    qualifiers = []
    if role == "p" and (adjusted := [i for i, x in others.items() if _ADJUSTED.fullmatch(x)]):
        role, distinctive = "q", True
        qualifiers += adjusted
    for i, other in others.items():
        if role in ("p", "q") and (logarithm := _LOGARITHM.fullmatch(other)):
            unit = _BASES.get("".join(logarithm.groups("")), "log10")
            qualifiers += [i - 1, i] if others.get(i - 1) in _MINUS else [i]
        elif unit == "ratio" and other == "log2":
            unit = "as it is"
            qualifiers.append(i)
    label = heading
    for i in sorted({*range(start, end), *qualifiers}, reverse=True):
        label = f"{label[: matches[i].start()]}\0{label[matches[i].end() :]}"
    label = re.sub(r"^[\W_]+|[\W_]+$", "", re.sub(r"[\W_]*\0[\W_]*", " ", label))
    return Meaning(role, word, label, _PREFERENCE[word], distinctive, unit)
