"""Which tables each command's folder holds, and where."""

from typing import NamedTuple

FIGURES = ("report.html", "figures")
WORKBOOK = "results.xlsx"
# The table of the context that holds the scorecards of published rivals.
PUBLISHED = "published"
# The columns of an analysis's findings, with the types that they keep even if there is no row.
FINDINGS_COLUMNS: dict[str, type] = {
    "finding": int,
    "method": str,
    "gene_set": str,
    "title": str,
    "size": int,
    "direction": str,
    "effect": float,
    "p": float,
    "q": float,
    "specific_set": str,
    "specific_title": str,
    "specific_size": int,
    "specific_effect": float,
    "specific_q": float,
    "carried_by": str,
    "n_genes": int,
    "genes": str,
    "n_explained": int,
    "explained": str,
}


class Layout(NamedTuple):
    """A command's tables: the `main` one at the top of its folder, and those `listed` in tables/.

    `context` are the further tables that its report needs. If `cases` is one, it has p-values.
    A `quick` command usually ends within seconds, and adds little to the cache. Tables that are
    `newer` than the first release may be missing from a folder. `on_request` are files that it
    writes only if asked.
    """

    main: str
    listed: tuple[str, ...]
    context: tuple[str, ...] = ()
    quick: bool = False
    newer: tuple[str, ...] = ()
    on_request: tuple[str, ...] = ()

    @property
    def scored(self) -> bool:
        """Whether its main table, and many others, are computed from its stored p-values."""
        return self.main == "leaderboard"

    @property
    def required(self) -> tuple[str, ...]:
        """The tables that every folder of this command has in its context."""
        if self.scored:
            return self.context
        return tuple(x for x in (self.main, *self.listed, *self.context) if x not in self.newer)

    @property
    def remade(self) -> tuple[str, ...]:
        """The files and folders that `report` writes again."""
        return (*FIGURES, "leaderboard.tsv", "tables") if self.scored else FIGURES

    @property
    def names(self) -> tuple[str, ...]:
        """All the files and folders that the command writes."""
        results = ("cases.tsv", "pvalues", "logs", "sources") if "cases" in self.context else ()
        tables = ("tables",) if self.listed else ()
        always = (*FIGURES, "manifest.json", "context", f"{self.main}.tsv")
        return (*always, *results, *tables, *self.on_request)


_BENCHMARK = Layout("leaderboard", ("account",), ("cases", "datasets", "sets", "truth"))
_ANALYSIS = ("results", "findings", "ranked", "methods", "genes", "samples", "members", "account")
LAYOUTS = {
    "run": _BENCHMARK,
    "evaluate": _BENCHMARK,
    "analyze": Layout(
        "results", _ANALYSIS, ("cases",), quick=True, newer=("findings",), on_request=(WORKBOOK,)
    ),
    "score": Layout("scores", ("sets", "samples"), quick=True),
    "simulate": Layout("power", ("divergence", "settings"), ("cases",)),
    "normality": Layout("normality", ("normality_groups", "normality_agreement", "normality_qq")),
    "relate": Layout("related", (), ("sets",)),
}
