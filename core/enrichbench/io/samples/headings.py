"""What a column's heading suggests. It only breaks a tie that the column's values leave."""

import re
from enum import Enum


class ColumnKind(Enum):
    """What a column of a sheet may hold. Each kind's value has the words that suggest it."""

    SUBJECT = (
        "patient subject subj donor individual participant volunteer person animal mouse rat pig"
    )
    SAMPLE = "sample library specimen ident"
    BATCH = (
        "batch block pair lane run plate site replicate rep flowcell chip slide pool cage litter "
        "date centre center replicates replica repl biorep techrep repeat experiment"
    )
    GROUP = (
        "group condition treatment genotype phenotype status class type tissue sex gender stim "
        "diagnosis disease cluster clusters leiden louvain annotation celltype celltypes types "
        "cell phase lineage res"
    )
    AMOUNT = (
        "age time timepoint hour hours hrs minutes days weeks months years dose concentration "
        "weight height bmi rin pmi score count size percent purity"
    )


# These end a heading without changing what it is about, as in donor_name or PatientID.
_ENDINGS = re.compile(r"([\W_]*(id|number|num|no|nr|name|code|label|(?<![a-z])l\d|\d+)){1,3}\W*$")
# What comes before one of these is what the heading is about, as in `age of patient`.
_PREPOSITION = re.compile(r"[\W_](?:of|at|in|per|from|for)[\W_]")
# A word this long is recognised at the end of another, as in seqbatch.
_LONG_WORD = 5


def suggested_kind(heading: str) -> ColumnKind | None:
    """The kind of column that a lower-case heading suggests, if any.

    The last word counts most, so that `donor_name` is a subject and `donor_age` an amount.
    """
    parts = (_ENDINGS.sub("", part) for part in _PREPOSITION.split(heading[-100:]))
    words = re.findall(r"[^\W\d_]+", next(filter(None, parts), ""))
    if not words:
        return None

    def ends_as(kind: ColumnKind) -> bool:
        last = words[-1]
        return any(
            last == word or (len(word) >= _LONG_WORD and last.endswith(word))
            for word in kind.value.split()
        )

    if named := next(
        filter(ends_as, (ColumnKind.SUBJECT, ColumnKind.SAMPLE, ColumnKind.BATCH)), None
    ):
        return named
    if not set(words).isdisjoint(ColumnKind.AMOUNT.value.split()):
        return ColumnKind.AMOUNT
    return ColumnKind.GROUP if ends_as(ColumnKind.GROUP) else None
