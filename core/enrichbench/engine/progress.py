"""How a run tells of its progress."""


class Watcher:
    """Is told of a command's progress. It shows nothing; a subclass overrides what it needs."""

    def status(self, text: str) -> None:
        """Called when a step of unknown length begins, with a `text` that describes it."""

    def planned(self, to_do: int, stored: int) -> None:
        """Called before computing, with how many cases are `to_do` and how many were `stored`.

        Both count a case once for each method.
        """

    def finished(self, cases: int, what: str) -> None:
        """Called when some `cases` are done. `what` names the method and the dataset."""
