"""What was done to the user's files on the way in."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field

from enrichbench.base.errors import counted, listing


@dataclass
class ImportLog:
    """What was read, what was dropped and why, and what the user should be told of it.

    `read` counts the genes in the input, and `dropped` those left out for each reason. `facts`
    describe the dataset in the report, and `notices` are printed.
    """

    read: int = 0
    dropped: Counter[str] = field(default_factory=Counter)
    facts: dict[str, str] = field(default_factory=dict)
    notices: list[str] = field(default_factory=list)

    def branch(self) -> "ImportLog":
        """A copy to go on with for one part of the data. It shares this log's list of notices."""
        return ImportLog(self.read, self.dropped.copy(), dict(self.facts), self.notices)

    def notice(self, source: object, text: str) -> None:
        """Tell the user something about the input `source`, once."""
        if (notice := f"{source}: {text}") not in self.notices:
            self.notices.append(notice)

    def drop(self, source: str, genes: Collection[str], reason: str, advice: str = "") -> None:
        """Record that these genes are left out of the background, and tell the user why."""
        if len(genes):
            self.dropped[reason] += len(genes)
            text = f"{counted(len(genes), 'gene')} left out of the background ({reason})"
            self.notice(source, f"{text}: {listing(genes)}" + (f". {advice}" if advice else ""))
