"""Working out which player a name or an id means."""

import difflib
import heapq
from collections import defaultdict
from collections.abc import Iterable, Sequence

from qwixx import names
from qwixx.accounts.model import Caller
from qwixx.languages import gettext, listed
from qwixx.players import display_names
from qwixx.players.model import Player, PlayerRef
from qwixx.problems import FieldPath, Forbidden, InvalidRequest, Problem
from qwixx.tournaments.entrants.entry_list import EntryList
from qwixx.tournaments.entrants.model import Candidate, Entrant, Namesake, ResolvedPlayer

_SUGGESTIONS = 3
_MOST_COMPARED = 500
_LEAST_LIKENESS = 0.6  # by difflib's ratio


class UnknownPlayer(Problem):
    """No player has the id, they were erased, or the entry list lacks them.

    It may be closed, or a scorekeeper has sent only the id of a player whose name is not public.

    `pointer` says which player.
    `suggestions` lists the entrants with the nearest names, each with `id`, `name` and `number`.
    """

    status, code = 422, "unknown_player"


class AmbiguousPlayer(Problem):
    """Several players have the name at `pointer`. Send the `id` of one of the `candidates`."""

    status, code = 422, "ambiguous_player"

    def __init__(
        self, detail: str, field: FieldPath = (), candidates: Sequence[Candidate] = ()
    ) -> None:
        super().__init__(detail, field=field, candidates=candidates)
        self.candidates = candidates


def identify(
    entry_list: EntryList, caller: Caller, named: Sequence[PlayerRef]
) -> list[ResolvedPlayer]:
    """Work out who is meant, among the entrants and then the organizer's players. Store nothing."""
    ids = [who.player_id for who in named if who.player_id]
    spellings = [who.name for who in named if who.name and not who.player_id]
    entered = entry_list.matching(ids, spellings)
    people: dict[str, ResolvedPlayer] = {}
    for who in named:
        person = _by_id(entry_list, caller, who, entered) if who.player_id else None
        person = person or _by_name(entry_list, caller, who, entered)
        key = person.player_id or f"new {names.match_key(person.name)}"
        if key in people:
            raise InvalidRequest.at(
                who.field, gettext("%(name)s is listed twice.", name=person.name)
            )
        people[key] = person
    return list(people.values())


def _by_id(
    entry_list: EntryList, caller: Caller, who: PlayerRef, entered: list[Entrant]
) -> ResolvedPlayer:
    player_id = who.player_id or ""
    if entrant := next((each for each in entered if each.player_id == player_id), None):
        _check_name_agrees(who, entrant)
        return ResolvedPlayer(entrant.name, player_id, entrant)
    player = entry_list.player(player_id)
    if player is None:
        raise UnknownPlayer(
            gettext("No player has the id %(id)s.", id=player_id), field=who.field, suggestions=[]
        )
    entrant = entry_list.get(player.id)
    # An erased entrant stays, or the other players' results could not be corrected.
    if player.erased_at and not entrant:
        detail = gettext("Player %(id)s was erased, and cannot be entered again.", id=player_id)
        raise UnknownPlayer(detail, field=who.field, suggestions=[])
    if not (entrant or player.open_to(entry_list.tournament.account_id)):
        raise Forbidden(
            gettext("Player %(id)s is another organizer's. An admin can share them.", id=player_id)
        )
    if not (entrant or _knows_full_name(entry_list, caller, who, player)):
        detail = gettext(
            "Player %(id)s is not entered. Give their full name, or ask the organizer.",
            id=player_id,
        )
        raise UnknownPlayer(detail, field=who.field, suggestions=[])
    _check_name_agrees(who, player)
    return ResolvedPlayer(player.name, player.id, entrant)


def _knows_full_name(entry_list: EntryList, caller: Caller, who: PlayerRef, player: Player) -> bool:
    """Tell whether entering this player would show the caller no name that is new to them.

    Ids are public, and a tournament's staff see its entrants' full names.
    """
    return (
        display_names.may_enter(caller, player)
        or names.match_key(who.name or "") == names.match_key(player.name)
        or (player.public_name is None and entry_list.is_public(player.id))
    )


def _check_name_agrees(who: PlayerRef, known: Entrant | Player) -> None:
    """Refuse a name that is sent with somebody else's id.

    Answers have both, so a correction that is made from one may change the name and forget the id.
    """
    spellings = {names.match_key(name) for name in (known.name, known.public_name) if name}
    if who.name and names.match_key(who.name) not in spellings:
        detail = gettext(
            "This is the id of %(known)s, not of %(given)s. Send only one of the two.",
            known=known.name,
            given=who.name,
        )
        raise InvalidRequest.at(who.field, detail)


def _by_name(
    entry_list: EntryList, caller: Caller, who: PlayerRef, entered: list[Entrant]
) -> ResolvedPlayer:
    name = who.name or ""
    key = names.match_key(name)
    people = [
        ResolvedPlayer(entrant.name, entrant.player_id, entrant)
        for entrant in entered
        if entrant.match_key == key
    ]
    people = people or _known_as(entry_list, name)
    if len(people) > 1:
        raise AmbiguousPlayer(
            gettext(
                "%(count)s players are named %(name)s. Say which one is meant.",
                count=len(people),
                name=name,
            ),
            field=who.field,
            candidates=namesakes(entry_list, caller, people),
        )
    return people[0] if people else ResolvedPlayer(name, None)


def _known_as(entry_list: EntryList, name: str) -> list[ResolvedPlayer]:
    people = []
    for player in named_players(entry_list, name):
        # Somebody who is entered is found here under a spelling that was merged away.
        entrant = entry_list.get(player.id)
        people.append(ResolvedPlayer(entrant.name if entrant else name, player.id, entrant))
    return people


def named_players(entry_list: EntryList, name: str) -> list[Player]:
    """Find the players whom the tournament's organizer knows by this name, and may enter."""
    known = entry_list.players_named(name)
    allowed = [
        player
        for player in known
        if player.open_to(entry_list.tournament.account_id) or entry_list.get(player.id)
    ]
    # A new player in their place would have no public name.
    if known and not allowed:
        raise Forbidden(
            gettext(
                "%(name)s is another organizer's player, and no longer shared. An admin can share"
                " them again, or the organizer can enter a namesake.",
                name=name,
            )
        )
    return allowed


def check_entered(entry_list: EntryList, who: PlayerRef, person: ResolvedPlayer) -> None:
    if person.entrant:
        return
    named = [entrant for entrant in entry_list.to_suggest() if entrant.match_key]
    nearest = _nearest(named, person.name)
    detail = gettext("%(name)s is not on the entry list, which is closed.", name=person.name)
    if nearest:
        suggested = listed((entrant.name for entrant in nearest), "or")
        detail += " " + gettext("Did you mean %(names)s?", names=suggested)
    raise UnknownPlayer(
        detail,
        field=who.field,
        suggestions=[Candidate(each.player_id, each.name, each.number) for each in nearest],
    )


def _nearest(field: list[Entrant], name: str) -> list[Entrant]:
    """Find the entrants whose names are most like this one, nearest first.

    A post holds its lock meanwhile, so difflib's quick upper bounds choose what to compare in full.
    """
    wanted = names.search_key(name)
    bearers: defaultdict[str, list[int]] = defaultdict(list)
    for index, entrant in enumerate(field):
        whole = names.search_key(entrant.name)
        # Sheets often carry only a first name or a surname.
        for part in dict.fromkeys([whole, *whole.split()]):
            bearers[part].append(index)
    bounds = _upper_bounds(wanted, bearers)
    likeness: dict[int, float] = {}
    nearest: list[int] = []
    for part in heapq.nlargest(_MOST_COMPARED, bounds, key=bounds.__getitem__):
        if len(nearest) == _SUGGESTIONS and bounds[part] < likeness[nearest[-1]]:
            break
        if (ratio := difflib.SequenceMatcher(None, wanted, part).ratio()) >= _LEAST_LIKENESS:
            likeness |= {index: max(ratio, likeness.get(index, 0)) for index in bearers[part]}
            ranked = sorted({*nearest, *bearers[part]}, key=lambda i: (-likeness[i], i))
            nearest = ranked[:_SUGGESTIONS]
    return [field[index] for index in nearest]


def _upper_bounds(wanted: str, spellings: Iterable[str]) -> dict[str, float]:
    """Find the spellings that may be like enough, each with the most that its likeness can be."""
    matcher, bounds = difflib.SequenceMatcher(b=wanted), {}
    for spelling in spellings:
        matcher.set_seq1(spelling)
        if matcher.real_quick_ratio() >= _LEAST_LIKENESS:
            bounds[spelling] = matcher.quick_ratio()
    return {spelling: bound for spelling, bound in bounds.items() if bound >= _LEAST_LIKENESS}


def namesakes(
    entry_list: EntryList, caller: Caller, people: Sequence[ResolvedPlayer]
) -> list[Namesake]:
    """Describe known players of one name, so that the caller can tell them apart."""
    by_id = {person.player_id: person for person in people if person.player_id}
    seen = entry_list.appearances(caller, by_id)
    return [
        Namesake(
            id_, name, entrant.number if entrant else None, seen[id_].last_event, seen[id_].games
        )
        for id_, (name, _, entrant) in by_id.items()
    ]
