"""How a run tells of its progress."""


class Watcher:
    """Is told of a run's progress. Subclass it to show that; by default it says nothing."""

    def status(self, text: str) -> None:
        """A step of unknown length is under way."""

    def planned(self, to_do: int, stored: int) -> None:
        """The numbers of cases, over all contestants, that are to be computed and were stored."""

    def finished(self, cases: int, what: str) -> None:
        """A task has ended."""
