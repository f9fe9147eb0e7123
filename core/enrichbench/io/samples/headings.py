"""What a column's heading suggests. It only breaks a tie that the column's values leave."""

import re
from enum import Enum


class Kind(Enum):
    """What a column of a sheet may hold. Each kind's value has the words that suggest it."""

    SUBJECT = (
        "patient subject subj donor individual participant volunteer person animal mouse rat pig"
    )
    SAMPLE = "sample library specimen ident"
    BATCH = (
        "batch block pair lane run plate site replicate rep flowcell chip slide pool cage litter "
        "date centre center"
    )
    GROUP = (
        "group condition treatment genotype phenotype status class type tissue sex gender stim "
        "diagnosis disease cluster clusters leiden louvain annotation"
    )
    AMOUNT = (
        "age time timepoint hour hours hrs minutes days weeks months years dose concentration "
        "weight height bmi rin pmi score count size percent purity per"
    )


# These end a heading without changing what it is about, as in donor_name or PatientID.
_ENDINGS = re.compile(r"([\W_]*(id|number|num|no|nr|name|code|label|\d+)){1,3}\W*$")
# A word this long is recognised at the end of another, as in seqbatch.
_LONG_WORD = 5


def suggested_kind(heading: str) -> Kind | None:
    """The kind of column that a lower-case heading suggests, if any.

    The last word counts most, so that `donor_name` is a subject and `donor_age` an amount.
    """
    words = re.findall(r"[^\W\d_]+", _ENDINGS.sub("", heading[-100:]))
    if not words:
        return None

    def ends_as(kind: Kind) -> bool:
        last = words[-1]
        return any(
            last == word or (len(word) >= _LONG_WORD and last.endswith(word))
            for word in kind.value.split()
        )

    named = next(filter(ends_as, (Kind.SUBJECT, Kind.SAMPLE, Kind.BATCH)), None)
    if named and "per" not in words:
        return named
    if not set(words).isdisjoint(Kind.AMOUNT.value.split()):
        return Kind.AMOUNT
    return Kind.GROUP if ends_as(Kind.GROUP) else None
