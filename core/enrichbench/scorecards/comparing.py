"""Which scorecards can stand side by side, and the leaderboard that they make."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd

from enrichbench.base.errors import EnrichbenchError, listing
from enrichbench.evaluators.leaderboard import leaderboard
from enrichbench.evaluators.scores import Scores
from enrichbench.evaluators.standings import Standings, side_by_side
from enrichbench.output.identity import Identity, differences
from enrichbench.scorecards.card import Scorecard
from enrichbench.scorecards.reading import LoadedCard, parse_card

PARTIAL, OLD_CASES = "partial", "from 0.2.0"
RowFilter = Callable[[pd.DataFrame], pd.Series]


def require_comparable(identity: Identity, what: str, cards: Iterable[Scorecard]) -> None:
    """Refuse a result whose data, rules or cases are not those of the cards.

    Results of 0.2.0 cannot have today's cases, so they need only the same data and rules.
    """
    for card in cards:
        same_cases = identity.has_old_cases == card.identity.has_old_cases
        if found := list(differences(identity, card.identity, same_cases)):
            raise EnrichbenchError(
                f"{what} cannot be set beside the scorecard of {card.method.label} on "
                f"{card.title}: {'; '.join(found)}"
            )


def suite_facts(standings: Standings) -> pd.DataFrame:
    """What a card says of the suite and not of its method, in a row for each dataset."""
    known = standings.headline("known").name
    facts = standings.panel.rows.set_index(["collection", "dataset"])
    facts = facts[["disease", "study", "samples", "sets"]].astype(object)
    if known in standings.protocols:
        facts["true sets"] = standings.counts(known, "true")[0]
    if standings.has(known, "is_target")[0]:
        targets = np.full(len(facts), "", dtype=object)
        for _, rows, tally in standings.tallies_with(known, "is_target"):
            marks = tally.measures[known]["is_target"] > 0
            targets[rows] = [str(tally.true_sets[own].tolist()) for own in marks]
        facts["targets"] = targets
    return facts


def other_facts(ours: pd.DataFrame, theirs: pd.DataFrame) -> str:
    """The first way in which two tables of `suite_facts` disagree, or ''."""
    shared = ours.index.intersection(theirs.index)
    for column in ours.columns.intersection(theirs.columns):
        differing = shared[ours.loc[shared, column] != theirs.loc[shared, column]]
        if len(differing):
            return f"the {column} of {listing(differing.unique('dataset'))}"
    return ""


def covers(standings: Standings, reference: Standings) -> bool:
    """Whether a card has every dataset and protocol that a complete one has."""
    datasets = reference.panel.keys.isin(standings.panel.keys).all()
    return bool(datasets) and set(reference.protocols) <= set(standings.protocols)


class Group(NamedTuple):
    """Cards that are scored together. `note` says why they are not like a new, complete card."""

    note: str
    cards: list[Scorecard]
    standings: Standings


@dataclass(frozen=True)
class SuiteBoard:
    """A suite's cards, in groups. Only those of the first group are ranked against each other.

    Each other group is scored by itself, so that it changes nobody else's row.
    """

    groups: list[Group]

    @classmethod
    def of(cls, cards: Sequence[LoadedCard], reference: LoadedCard) -> "SuiteBoard":
        """`reference` says what the suite's datasets and protocols are."""
        complete = [x for x in cards if covers(x.standings, reference.standings)]
        groups = []
        for old in (False, True):
            if own := [x for x in complete if x.card.identity.has_old_cases == old]:
                parts = [_within(x.standings, reference.standings) for x in own]
                note = OLD_CASES if old else ""
                groups.append(Group(note, [x.card for x in own], side_by_side(parts)))
        for card, standings, _ in cards:
            if not covers(standings, reference.standings):
                groups.append(Group(PARTIAL, [card], standings))
        return cls(groups)

    @property
    def cards(self) -> list[Scorecard]:
        return [card for group in self.groups for card in group.cards]

    @property
    def title(self) -> str:
        return self.cards[0].title

    def narrowed(self, keep: RowFilter) -> "SuiteBoard":
        """The same on the rows of the panel that `keep` marks. It may have no group left."""
        groups = []
        for group in self.groups:
            if len(rows := np.flatnonzero(keep(group.standings.panel.rows))):
                groups.append(group._replace(standings=group.standings.on(rows)))
        return SuiteBoard(groups)

    def table(self) -> pd.DataFrame:
        """The leaderboard: the ranked methods, then the other groups', and the controls last."""
        boards = [leaderboard(Scores(x.standings)).assign(note=x.note) for x in self.groups]
        for board, group in zip(boards, self.groups, strict=True):
            if group.note == PARTIAL or board is not boards[0]:
                board["tier"] = np.nan
        table = pd.concat(boards, ignore_index=True)
        return table.sort_values("control", kind="stable", ignore_index=True)

    def notices(self) -> list[str]:
        """What a reader must know about the suite, and about the rows that have a note."""
        notices = [self.cards[0].note] if self.cards[0].note else []
        explanations = {
            PARTIAL: "The cards of {} are partial. They are scored by themselves, not ranked.",
            OLD_CASES: "The cards of {} are from enrichbench 0.2.0. Their cases were not blinded, "
            "and a blank is a score or verdict that they lack.",
        }
        for note, text in explanations.items():
            labels = [x.method.label for own in self.groups if own.note == note for x in own.cards]
            if labels:
                notices.append(text.format(listing(labels)))
        return notices


def _within(standings: Standings, reference: Standings) -> Standings:
    rows = standings.panel.keys.get_indexer(reference.panel.keys)
    return standings.on(rows, reference.protocols)


def board_of(
    published: Sequence[LoadedCard], given: Sequence[LoadedCard]
) -> tuple[SuiteBoard, list[str]]:
    """A suite's board from the package's cards and the user's, with notices of replaced ones."""
    reference = published[0] if published else max(given, key=_extent)
    facts = suite_facts(reference.standings)
    by_label, notices = {each.card.method.label: each for each in published}, []
    for each in given:
        label = each.card.method.label
        what = f"the scorecard of {label}"
        others = [reference.card, *(other.card for other in by_label.values())]
        require_comparable(each.card.identity, what, others)
        if fault := other_facts(facts, suite_facts(each.standings)):
            raise EnrichbenchError(
                f"{what} and that of {reference.card.method.label} disagree about {fault}; "
                "`enrichbench verify` checks a card against the suite"
            )
        if by_label.pop(label, None):
            notices.append(f"There are two scorecards of {label}; the one given last is used.")
        by_label[label] = each
    return SuiteBoard.of(list(by_label.values()), reference), notices


def _extent(loaded: LoadedCard) -> tuple[int, int]:
    return len(loaded.standings.panel), len(loaded.standings.protocols)


def without_planted(card: Scorecard) -> LoadedCard:
    """A card of version 1 without its planted cases, which can no longer be made."""
    planted = {each.name for each in card.protocols if each.role == "planted"}
    collections = {
        name: own.model_copy(
            update={"figures": {k: x for k, x in own.figures.items() if k not in planted}}
        )
        for name, own in card.collections.items()
    }
    replicates = {k: n for k, n in card.identity.replicates.items() if k not in planted}
    identity = card.identity.model_copy(update={"replicates": replicates})
    changed = card.model_copy(update={"collections": collections, "identity": identity})
    return parse_card(changed.sealed().text(), f"the scorecard of {card.method.label}")
