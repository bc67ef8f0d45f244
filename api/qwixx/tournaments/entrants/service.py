"""Entering players, and their arriving late, sitting out, leaving and being disqualified."""

from collections.abc import Iterable
from dataclasses import replace

from qwixx import languages, limits, names, patches
from qwixx.accounts.audit import service as audit
from qwixx.accounts.model import Caller
from qwixx.database import Connection
from qwixx.languages import gettext
from qwixx.patches import Patch
from qwixx.players import display_names
from qwixx.problems import FieldPath, InvalidRequest, LimitReached, NotFound, Problem
from qwixx.tournaments import access
from qwixx.tournaments.entrants import identity, queries
from qwixx.tournaments.entrants.entry_list import EntryList, StoredEntryList
from qwixx.tournaments.entrants.model import Entrant, EntrantView, Entry, NewEntrant, ResolvedPlayer
from qwixx.tournaments.model import Tournament
from qwixx.tournaments.rounds import progress
from qwixx.tournaments.rounds import service as rounds


class AlreadyEntered(Problem):
    """The player, whose id is `player_id`, is entered already.

    To enter another person of the same name, send `namesake: true`.
    """

    status, code = 409, "already_entered"


class NumberTaken(Problem):
    """Another entrant has this number."""

    status, code = 409, "number_taken"


class EntrantInUse(Problem):
    """The entrant has a result, seat, adjustment or place in a cut. Withdraw them instead."""

    status, code = 409, "entrant_in_use"


def add(db: Connection, caller: Caller, tournament_id: str, new: NewEntrant) -> EntrantView:
    """Enter a player for the organizer, whom a closed entry list does not stop."""
    tournament = access.lock_open_as_owner(db, caller, tournament_id)
    if new.first_round > 1:
        rounds.check_exists(tournament, new.first_round, "first_round")
    _check_can_be_seated(tournament, new.fixed_table)
    entry_list = StoredEntryList(db, tournament)
    if new.namesake:
        person = ResolvedPlayer(new.player.name or "", None)
    else:
        (person,) = identity.identify(entry_list, caller, [new.player])
    if person.entrant:
        raise AlreadyEntered(
            gettext(
                "%(name)s is entered already, as number %(number)s.",
                name=person.name,
                number=person.entrant.number,
            ),
            player_id=person.player_id,
        )
    player_id = enter(
        entry_list,
        person,
        number=new.number,
        public_name=new.public_name,
        first_round=new.first_round,
        category=new.category,
        fixed_table=new.fixed_table,
    )
    log_entered(entry_list, caller, player_id, new.first_round)
    return view(caller, tournament, get(db, tournament, player_id))


def enter(
    entry_list: EntryList,
    person: ResolvedPlayer,
    *,
    number: int | None = None,
    public_name: str | None = None,
    first_round: int = 1,
    category: str | None = None,
    fixed_table: int | None = None,
    on_the_spot: bool = False,
) -> str:
    """Put someone on the list, as a new player if need be, and return their id."""
    if entry_list.count() >= limits.ENTRANTS:
        raise LimitReached(
            gettext(
                "A tournament takes at most %(most)s entrants.",
                most=languages.number(limits.ENTRANTS),
            )
        )
    if number:
        _check_free(entry_list, number)
    player_id = person.player_id
    if player_id is None:
        player_id = entry_list.add_player(person.name, public_name)
    elif (
        public_name and (known := entry_list.player(player_id)) and known.public_name != public_name
    ):
        detail = gettext(
            "%(name)s is a known player. Enter them first, then change the public name.",
            name=person.name,
        )
        raise InvalidRequest.at("public_name", detail)
    entry = Entry(
        player_id,
        number or entry_list.first_free_number(),
        first_round,
        sits_out=[],
        withdrawn_after=None,
        disqualified=False,
        on_the_spot=on_the_spot,
        disqualified_in=None,
        category=category,
        fixed_table=fixed_table,
    )
    entry_list.add(entry)
    return player_id


def log_entered(entry_list: EntryList, caller: Caller, player_id: str, first_round: int) -> None:
    details = {"player_id": player_id, "first_round": first_round}
    entry_list.log(caller, "entrant_added", None, details)


def change(
    db: Connection,
    caller: Caller,
    tournament_id: str,
    player_id: str,
    patch: Patch[Entrant],
    reason: str | None = None,
) -> EntrantView:
    tournament = access.lock_open_as_owner(db, caller, tournament_id)
    before = get(db, tournament, player_id)
    after = patch.applied_to(before)
    if after == before:
        return view(caller, tournament, before)
    if after.disqualified != before.disqualified and not reason:
        raise InvalidRequest.at(
            "reason", gettext("Disqualifying a player, or undoing it, needs a reason.")
        )
    if after.number != before.number:
        _check_free(StoredEntryList(db, tournament), after.number)
    _check_new_rounds_exist(tournament, before, after)
    if after.fixed_table != before.fixed_table:
        _check_can_be_seated(tournament, after.fixed_table)
    changes = patches.differences(before, after)
    if after.disqualified != before.disqualified:
        reached = progress.RoundsSoFar(db, tournament).reached
        after = replace(after, disqualified_in=reached if after.disqualified else None)
    # Whomever the organizer has dealt with is no typo.
    queries.save(db, tournament.id, replace(after, on_the_spot=False))
    audit.record(
        db, caller, tournament.id, "entrant_changed", reason, player_id=player_id, **changes
    )
    return view(caller, tournament, after)


def _check_can_be_seated(tournament: Tournament, fixed_table: int | None) -> None:
    if fixed_table and tournament.is_ladder:
        raise InvalidRequest.at("fixed_table", gettext("A ladder has no seating."))


def _check_new_rounds_exist(tournament: Tournament, before: Entrant, after: Entrant) -> None:
    """Check only what changes, as the tournament may have had more rounds when the rest was set."""
    if after.first_round != before.first_round:
        rounds.check_exists(tournament, after.first_round, "first_round")
    if after.withdrawn_after and after.withdrawn_after != before.withdrawn_after:
        rounds.check_exists(tournament, after.withdrawn_after, "withdrawn_after")
    for round_ in set(after.sits_out).difference(before.sits_out):
        rounds.check_exists(tournament, round_, "sits_out")


def view(reader: Caller, tournament: Tournament, entrant: Entrant) -> EntrantView:
    return EntrantView(
        entrant.id,
        display_names.within(tournament, reader, entrant).name,
        entrant.number,
        entrant.status,
        entrant.first_round,
        entrant.sits_out,
        entrant.withdrawn_after,
        entrant.category,
        entrant.fixed_table if reader.works_at(tournament) else None,
    )


def remove(db: Connection, caller: Caller, tournament_id: str, player_id: str) -> None:
    tournament = access.lock_open_as_owner(db, caller, tournament_id)
    entrant = get(db, tournament, player_id)
    if not queries.remove(db, tournament.id, player_id):
        raise EntrantInUse(
            gettext("%(name)s has taken part already. Withdraw them instead.", name=entrant.name)
        )
    audit.record(db, caller, tournament.id, "entrant_removed", player_id=player_id)


def get(db: Connection, tournament: Tournament, player_id: str) -> Entrant:
    entrant = queries.get(db, tournament.id, player_id)
    if entrant is None:
        raise NotFound(gettext("Player %(id)s is not entered in this tournament.", id=player_id))
    return entrant


def check_all_entered(
    db: Connection, tournament: Tournament, named: Iterable[tuple[FieldPath, str]]
) -> None:
    """Refuse the first of these players who is not entered, naming the field that has their id."""
    entered = queries.by_id(db, tournament.id)
    for field, player_id in named:
        if player_id not in entered:
            raise InvalidRequest.at(
                field, gettext("Player %(id)s is not entered here.", id=player_id)
            )


def search(db: Connection, reader: Caller, tournament: Tournament, text: str) -> list[EntrantView]:
    """Find entrants by number, or by parts of the name that this reader is shown."""
    words = names.search_key(text).split()

    def matches(entrant: EntrantView) -> bool:
        in_name = (word in names.search_key(entrant.name) for word in words)
        return text == str(entrant.number) or all(in_name)

    field = [view(reader, tournament, entrant) for entrant in queries.every(db, tournament.id)]
    return list(filter(matches, field))


def _check_free(entry_list: EntryList, number: int) -> None:
    if entry_list.is_number_taken(number):
        raise NumberTaken(gettext("Another entrant has the number %(number)s.", number=number))
