"""Asking which of several players of one name a row of a file means, and using the answer."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from qwixx import limits
from qwixx.accounts.model import Caller
from qwixx.languages import gettext
from qwixx.players.model import Player
from qwixx.spreadsheets.formats import FileEntrant, FileError
from qwixx.spreadsheets.imports.report import NamesakeQuestion, Report
from qwixx.tournaments.entrants import identity
from qwixx.tournaments.entrants.entry_list import EntryList
from qwixx.tournaments.entrants.model import ResolvedPlayer

SOMEONE_NEW = "new"


@dataclass(frozen=True, slots=True)
class Questions:
    """The questions about one file. `answers` has a player's id, or SOMEONE_NEW, by question."""

    entry_list: EntryList
    caller: Caller
    report: Report
    answers: Mapping[str, str]

    def ask(self, row: FileEntrant, known: Sequence[Player]) -> None:
        """Note in the report that the row may mean any of these players, who are not entered."""
        if len(self.answers) + len(self.report.questions) >= limits.IMPORT_QUESTIONS:
            return
        people = [ResolvedPlayer(row.name, player.id) for player in known]
        candidates = identity.namesakes(self.entry_list, self.caller, people)
        question = NamesakeQuestion(_id_of(row), row.name, row.place, candidates)
        self.report.questions.append(question)

    def answer(self, row: FileEntrant, known: Sequence[Player]) -> ResolvedPlayer | None:
        """Return whom the sender says that the row means: one of `known`, or someone new."""
        chosen = self.answers.get(_id_of(row)) if self.answers else None
        if chosen is None:
            return None
        if chosen == SOMEONE_NEW:
            return ResolvedPlayer(row.name, None)
        if chosen not in {player.id for player in known}:
            detail = gettext(
                "The player chosen for %(player)s is entered already, or has another name.",
                player=row.name,
            )
            raise FileError(identity.AmbiguousPlayer.code, detail)
        return ResolvedPlayer(row.name, chosen)


def _id_of(row: FileEntrant) -> str:
    """Name a question by its row, so that an answer holds if others are entered meanwhile."""
    return hashlib.sha256(f"{row.place} {row.name}".encode()).hexdigest()[:10]
