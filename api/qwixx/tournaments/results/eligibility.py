"""Whether these people can have played at this table in this round."""

from collections.abc import Collection, Sequence

from qwixx.accounts.model import Caller
from qwixx.languages import gettext
from qwixx.players import display_names
from qwixx.problems import Problem
from qwixx.tournaments.entrants import identity
from qwixx.tournaments.entrants.entry_list import EntryList
from qwixx.tournaments.entrants.model import Entrant, ResolvedPlayer
from qwixx.tournaments.results.model import Submission
from qwixx.tournaments.results.scorebook import Scorebook
from qwixx.tournaments.rounds import service as rounds


class NotAsSeated(Problem):
    """The round is seated, and the result has other players than those that `seated` lists.

    It may leave out only those who are down as absent or disqualified.
    """

    status, code = 422, "not_as_seated"


class NotInRound(Problem):
    """The player at `pointer` missed the cut, or is down as absent from this round."""

    status, code = 422, "not_in_round"


class AlreadyPlayed(Problem):
    """The player at `pointer` has a result in this round already, at `table`."""

    status, code = 409, "already_played"


def check_players(
    scorebook: Scorebook,
    caller: Caller,
    submission: Submission,
    people: Sequence[ResolvedPlayer],
    accepted: Collection[str] = (),
) -> None:
    """Refuse a table whose players cannot have sat there in this round.

    Those `accepted` before, by a result that is being corrected, stay so whatever happened since.
    """
    entry_list = scorebook.entry_list
    if entry_list.tournament.entries_closed:
        for who, person in zip(submission.players, people, strict=True):
            identity.check_entered(entry_list, who, person)
    if seated := scorebook.seated_at(submission.round, submission.table):
        _check_seats(entry_list, caller, submission, people, accepted, seated)
        return
    if table_count := scorebook.tables_seated(submission.round):
        detail = gettext(
            "Round %(round)s is seated at tables 1 to %(last)s.",
            round=submission.round,
            last=table_count,
        )
        raise NotAsSeated(detail, seated=[])
    cuts = scorebook.cuts()
    for who, (name, player_id, entrant) in zip(submission.players, people, strict=True):
        if rounds.missed_cut(cuts, submission.round, player_id):
            detail = gettext(
                "%(name)s did not make the cut for round %(round)s.",
                name=name,
                round=submission.round,
            )
            raise NotInRound(detail, field=who.field)
        if entrant and entrant.is_absent(submission.round) and player_id not in accepted:
            detail = gettext(
                "%(name)s is down as absent from round %(round)s.",
                name=name,
                round=submission.round,
            )
            if entry_list.tournament.is_ladder:
                detail = gettext("%(name)s is withdrawn from this ladder.", name=name)
            remedy = gettext("The organizer can change that.")
            raise NotInRound(f"{detail} {remedy}", field=who.field)


def _check_seats(
    entry_list: EntryList,
    caller: Caller,
    submission: Submission,
    people: Sequence[ResolvedPlayer],
    accepted: Collection[str],
    ids: Sequence[str],
) -> None:
    posted = {person.player_id for person in people}
    if posted == set(ids):
        return
    field = {each.player_id: each for each in entry_list.matching(ids, ())}
    seated = [field[player_id] for player_id in ids]
    expected = {each.player_id for each in seated if each.plays_in(submission.round)}
    if posted <= set(ids) and (expected <= posted or posted == set(accepted)):
        return
    detail = gettext(
        "Table %(table)s of round %(round)s is seated as %(seated)s, but this result has"
        " %(posted)s.",
        table=submission.table,
        round=submission.round,
        seated=", ".join(entrant.name for entrant in seated),
        posted=", ".join(person.name for person in people),
    )
    raise NotAsSeated(
        f"{detail} {_remedy(seated, people)}",
        seated=[display_names.within(entry_list.tournament, caller, entrant) for entrant in seated],
    )


def _remedy(seated: Sequence[Entrant], people: Sequence[ResolvedPlayer]) -> str:
    if {person.player_id for person in people} <= {entrant.player_id for entrant in seated}:
        return gettext("If someone did not play, the organizer can let them sit this round out.")
    if {person.name for person in people} <= {entrant.name for entrant in seated}:
        return gettext("One of these is another player of the same name.")
    return gettext("If they really sat so, the organizer can change the seating.")


def check_one_game_each(
    scorebook: Scorebook, submission: Submission, people: Sequence[ResolvedPlayer]
) -> None:
    """Refuse a player who has a result in the round already. Call it after `check_players`."""
    # A seated round's results all match its seating, in which nobody has two seats.
    if scorebook.seated_at(submission.round, submission.table):
        return
    ids = [person.player_id for person in people if person.player_id]
    tables = scorebook.tables_of(submission.round, ids)
    for who, person in zip(submission.players, people, strict=True):
        if table := tables.get(person.player_id or ""):
            detail = gettext(
                "%(name)s has a result in round %(round)s, at table %(table)s.",
                name=person.name,
                round=submission.round,
                table=table,
            )
            raise AlreadyPlayed(detail, field=who.field, table=table)
