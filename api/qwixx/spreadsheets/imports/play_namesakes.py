"""Keeps two BG Stats players of one name apart, from one export to the next.

Nothing of the app's players is stored. The plays that were imported before show who is who.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from qwixx import names
from qwixx.languages import gettext, pgettext
from qwixx.spreadsheets.formats import FileEntrant, FileError, FileProblem, FileSeat, Play
from qwixx.spreadsheets.imports import roster
from qwixx.spreadsheets.imports.tables import Poster
from qwixx.tournaments.entrants import service as entrants
from qwixx.tournaments.entrants.model import ResolvedPlayer
from qwixx.tournaments.results.model import ResultVersion


class Namesakes:
    """Says which player is at a seat where the name alone does not."""

    def __init__(
        self, poster: Poster, plays: Sequence[Play], stored: Mapping[str, ResultVersion]
    ) -> None:
        """`plays` are all that count here, and `stored` has the results of some, by their uuid."""
        self._poster, self._entry_list = poster, poster.draft.entry_list
        self._people_called: defaultdict[str, set[str]] = defaultdict(set)
        for play in plays:
            for seat, person in zip(play.seats, play.people, strict=True):
                self._people_called[names.match_key(seat.player)].add(person)
        self._ids: dict[str, str] = {}
        known = [(play, stored[play.uuid]) for play in plays if play.uuid in stored]
        # Release 1.0.0 stored namesakes as one player, who stays the one that came first. Ids are
        # compared as they were stored, so that two players who were merged since remain one.
        taken = set()
        for play, result in sorted(known, key=lambda pair: pair[1].round):
            for index, stored_id in self._stored_seats(play, result):
                person, player = play.people[index], poster.draft.snapshot.players[stored_id]
                is_free = person not in self._ids and stored_id not in taken
                if is_free and not player.erased_at and self._entry_list.get(player.id):
                    self._ids[person] = player.id
                    taken.add(stored_id)
        new_seats = (seat for play in plays if play.uuid not in stored for seat in play.seats)
        bare = (seat for seat in new_seats if not self._is_shared_in_file(seat))
        roster.enter_chosen(self._entry_list, poster.questions, bare)

    def ids_for_new(self, play: Play) -> list[str | None]:
        """Give the id at each seat that needs one, and add the namesakes who are new."""
        for seat, person in zip(play.seats, play.people, strict=True):
            if person not in self._ids and self._is_shared_in_file(seat):
                self._ids[person] = self._add(seat)
        return [self._ids.get(person) for person in play.people]

    def ids_for_stored(self, play: Play, result: ResultVersion) -> list[str | None]:
        """Give the stored id at each seat that needs one, and warn where it is a namesake's."""
        ids: list[str | None] = [None] * len(play.seats)
        for index, stored_id in self._stored_seats(play, result):
            seat, player = play.seats[index], self._poster.draft.snapshot.players[stored_id]
            ids[index] = player.id
            if not player.erased_at and self._ids.get(play.people[index]) != player.id:
                message = pgettext(
                    "play: The play of (time) with (players)",
                    "%(play)s is stored in round %(round)s for another %(player)s than in the "
                    "app. Enter a namesake if need be, and correct the result.",
                    play=play.title,
                    round=result.round,
                    player=seat.player,
                )
                self._warn("namesake_confused", message, seat)
        return ids

    def _is_shared_in_file(self, seat: FileSeat) -> bool:
        return len(self._people_called[names.match_key(seat.player)]) > 1

    def _stored_seats(self, play: Play, result: ResultVersion) -> Iterator[tuple[int, str]]:
        """Pair each seat whose name is shared with the id that the result has for it."""
        players = self._poster.draft.snapshot.players
        keys = [names.match_key(seat.player) for seat in play.seats]
        stored = {id_: names.match_key(players[id_].name) for id_ in result.player_ids}
        for key, seat in dict(zip(keys, play.seats, strict=True)).items():
            entered = self._entry_list.matching((), [seat.player])
            if not self._is_shared_in_file(seat) and len(entered) < 2:
                continue
            seats = [index for index, each in enumerate(keys) if each == key]
            ids = [id_ for id_, name in stored.items() if name == key]
            if len(ids) != len(seats):  # renamed since, here or in the app
                ids = [id_ for id_, name in stored.items() if name == key or name not in keys]
            if len(ids) == len(seats):
                yield from zip(seats, ids, strict=True)

    def _add(self, seat: FileSeat) -> str:
        """Enter whom the sender has chosen, or else a new player.

        A guess could give away games; a player too many can be merged.
        """
        entry_list, name = self._entry_list, seat.player
        if entry_list.tournament.entries_closed:
            message = gettext(
                "Several players in the app are named %(player)s, and the entry list is closed. "
                "Give each a name of their own, there and here.",
                player=name,
            )
            raise FileError("ambiguous_player", message)
        row, known = FileEntrant(name, place=seat.place), roster.not_entered(entry_list, name)
        person = self._poster.questions.answer(row, known)
        if not person and known:
            self._poster.questions.ask(row, known)
        if not person and (entry_list.matching((), [name]) or entry_list.players_named(name)):
            message = gettext(
                "Several players in the app are named %(player)s, so this one is a new player "
                "here. If two of them are the same person, merge them.",
                player=name,
            )
            self._warn("namesake_added", message, seat)
        player_id = entrants.enter(
            entry_list, person or ResolvedPlayer(name, None), on_the_spot=True
        )
        entrants.log_entered(entry_list, self._poster.caller, player_id, first_round=1)
        return player_id

    def _warn(self, code: str, message: str, seat: FileSeat) -> None:
        self._poster.report.warnings.append(FileProblem(code, message, seat.place))
