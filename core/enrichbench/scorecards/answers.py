"""Which method to use, in words. The command, the site and the manual all take them from here."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from enrichbench.base.errors import EnrichbenchError
from enrichbench.base.labels import parse_label
from enrichbench.evaluators.overall import GROUP_SIZES, Overall, SuiteScores, overall
from enrichbench.model.input_kinds import InputKind
from enrichbench.scorecards.comparing import SuiteBoard

INPUT_WORDS = {
    "matrix": "an expression matrix",
    "table": "a table of results",
    "list": "a gene list",
}
SECOND_IMPLEMENTATIONS = (
    "For a method from the literature, a row without @ is enrichbench's second implementation, and "
    "not its authors' code."
)
# A method that finds other causes' targets this nearly as often as the true ones calls everything.
INDISCRIMINATE = 0.9


class Answers:
    """The rankings over some suites, for each kind of input and, if given, band of group sizes."""

    def __init__(self, boards: Mapping[str, SuiteBoard]) -> None:
        self._boards = boards
        self._scores: dict[str | None, dict[str, SuiteScores]] = {}
        self._rankings: dict[tuple[str, str | None], Overall | None] = {}

    def ranking(self, kind: InputKind, band: str | None = None) -> Overall | None:
        """None if no suite can rank methods for such input and such studies."""
        if band not in self._scores:
            self._scores[band] = self._scored_suites(band)
        if (kind, band) not in self._rankings:
            self._rankings[kind, band] = overall(self._scores[band], kind)
        return self._rankings[kind, band]

    def required(self, kind: InputKind, band: str | None = None) -> Overall:
        """The ranking, or an error that says why there is none."""
        if ranking := self.ranking(kind, band):
            return ranking
        raise EnrichbenchError(self.sentences(kind, band)[0])

    def _scored_suites(self, band: str | None) -> dict[str, SuiteScores]:
        scored = {}
        for name, board in self._boards.items():
            if band is not None:
                board = board.narrowed(lambda rows: rows["samples"].between(*GROUP_SIZES[band]))
            # Partial cards, and those whose cases were not blinded, are not ranked.
            if board.groups and not board.groups[0].note:
                scored[name] = SuiteScores(name, board.groups[0].standings)
        return scored

    def sentences(self, kind: InputKind, band: str | None = None) -> list[str]:
        """The answer in two sentences: the method, and how firmly it leads; then any warning."""
        given = INPUT_WORDS[kind] + (f" with {band}" if band else "")
        ranking = self.ranking(kind, band)
        if ranking is None:
            return [
                f"No methods can be ranked for {given}: that takes complete scorecards of version "
                "2 on a suite with such input, null cases, and targets of two causes."
            ]
        rivals = ranking.table[~ranking.table["control"]].set_index("method")
        suites = _joined(ranking.suites)
        if ranking.best is None:
            first = str(rivals.index[0])
            why = (
                "none holds its error rates"
                if ranking.sampled
                else "no suite has samples to shuffle"
            )
            return [
                f"For {given}, no method is valid on {suites}: {why}.",
                f"{first} identifies causes best, with {rivals['identified'].iloc[0]:.2f}, so "
                "use its order of the sets and distrust its q-values.",
            ]
        best = rivals.loc[ranking.best]
        marks = ["our own"] if best["ours"] else []
        if best["borderline"]:
            marks.append("a borderline verdict")
        named = f"{ranking.best} ({'; '.join(marks)})" if marks else ranking.best
        ties = "No other valid method ties with it"
        if ranking.ties:
            ties = f"It ties with {_joined(ranking.ties)}"
        sentences = [
            f"For {given}, use {named}: of the methods that hold their error rates, it identifies "
            f"causes best, with {best['identified']:.2f} on {suites}.",
            f"{ties}; {_robustness(ranking)}.",
        ]
        # No null can stop a method that calls every set in whatever data look real.
        if best["found_elsewhere"] > INDISCRIMINATE * best["found"]:
            sentences.append(
                "But it calls other causes' targets almost as often as the true ones "
                f"({best['found_elsewhere']:.2f} and {best['found']:.2f}): distrust its q-values."
            )
        return sentences

    def cautions(self, kind: InputKind, band: str | None = None) -> list[str]:
        """What a reader must know to weigh the answer."""
        ranking = self.ranking(kind, band)
        if ranking is None:
            return []
        cautions = []
        if ranking.sampled and ranking.sampled != ranking.suites:
            cautions.append(
                f"Verdicts come from {_joined(ranking.sampled)} only: the other suites have no "
                "samples, and shuffled genes alone are too easy a null."
            )
        if ranking.table["method"].str.contains("input=").any():
            cautions.append(
                "With input=table, a method was given only each study's table of results; with "
                "input=list, only its list of top genes."
            )
        if ranking.unranked:
            cautions.append(f"Not ranked, for lack of a suite: {_joined(ranking.unranked)}.")
        return [*cautions, *self._tuning(ranking), SECOND_IMPLEMENTATIONS]

    def _tuning(self, ranking: Overall) -> list[str]:
        """A sentence for each ranked method that was developed on any of the suites."""
        ranked = {parse_label(label)[0] for label in ranking.table["method"]}
        suites: dict[tuple[str, bool], dict[str, None]] = defaultdict(dict)
        for suite, board in self._boards.items():
            for card in board.cards:
                if card.was_tuned and card.method.method in ranked:
                    suites[card.method.method, card.method.ours][suite] = None
        sentences = [
            f"{method}{', which is our own,' if ours else ''} was developed on {_joined(names)}, "
            "which flatters it there."
            for (method, ours), names in suites.items()
        ]
        if any(ours for _, ours in suites):
            sentences.append("The score identified is by the same authors.")
        return sentences


def _robustness(ranking: Overall) -> str:
    if len(ranking.suites) == 1:
        return "the answer rests on this one suite"
    if not ranking.without:
        return "leaving out any one suite does not change the answer"
    changes = (
        f"without {suite} " + (f"the answer is {method}" if method else "no method is valid")
        for suite, method in ranking.without.items()
    )
    return _joined(changes)


def _joined(names: Iterable[str]) -> str:
    *rest, last = names
    return f"{', '.join(rest)} and {last}" if rest else last
