"""Checks that an archive's parts fit together as a tournament that could have been run.

Where the API has a rule, this calls it. Entrants and rounds' own layouts may name a round past the
last: lowering `rounds` leaves them behind, and they do no harm.
"""

from collections import Counter
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import TypeVar

from qwixx import limits
from qwixx.archives.model import UNKNOWN_PLAYER, Archive, ArchivedPost, ArchivedVersion
from qwixx.judging.findings import invalid_request
from qwixx.languages import gettext, gettext_noop, number, translate
from qwixx.problems import Fault, FieldPath, InvalidRequest
from qwixx.rules import LAYOUTS, Game, MalformedError, shape
from qwixx.tournaments import service as tournaments
from qwixx.tournaments.adjustments import service as adjustments
from qwixx.tournaments.model import TournamentSettings
from qwixx.tournaments.results import ladders
from qwixx.tournaments.rounds import service as rounds

T = TypeVar("T")
_Faults = Iterator[Fault]
_MOST_FAULTS = 50

_NO_PLAYER = gettext_noop("%(id)s is not among the players.")
_NO_AUTHOR = gettext_noop("%(id)s is not among the authors.")
_NO_ENTRANT = gettext_noop("%(id)s is not among the entrants.")
_NOT_IN_CUT = gettext_noop("%(id)s is not among this cut's players.")
_TOO_MANY = gettext_noop("Must have at most %(most)s items, not %(given)s.")
_TOO_MANY_BY_ONE = gettext_noop("Must have at most %(most)s from one author, not %(given)s.")


def check(archive: Archive) -> None:
    """Refuse an archive that does not add up, naming its first faults."""
    if faults := list(islice(_Checker(archive).faults(), _MOST_FAULTS)):
        raise InvalidRequest(faults)


def faults_within(at: FieldPath, refusal: InvalidRequest) -> list[Fault]:
    """Place the faults of one part of an archive in the whole."""
    return [Fault((*at, *fault.field), fault.detail) for fault in refusal.faults]


def _refusals(at: FieldPath, rule: Callable[..., None], *arguments: object) -> list[Fault]:
    """List what one of the API's rules has against the part at this place."""
    try:
        rule(*arguments)
    except InvalidRequest as refusal:
        return faults_within(at, refusal)
    return []


def _check_shape(post: ArchivedPost, layout_id: str) -> None:
    """Refuse what cannot be judged at all, without waiting for the verdicts on all before it."""
    if layout := LAYOUTS.get(layout_id):
        given = post.submission.evidence
        if isinstance(given, Game):
            flaws = shape.game_flaws(given, None, layout)
        else:
            flaws = shape.table_flaws(given, layout)
        if flaws:
            raise invalid_request(MalformedError(flaws))


def _each(items: Sequence[T], *at: str | int) -> Iterator[tuple[FieldPath, T]]:
    return (((*at, index), item) for index, item in enumerate(items))


def _repeats(keys: Iterable[tuple[FieldPath, Hashable]], detail: str) -> _Faults:
    seen = set()
    for at, key in keys:
        if key is not None and key in seen:
            yield Fault(at, detail)
        seen.add(key)


def _same(field: str) -> str:
    return gettext("An earlier one has the same %(field)s.", field=field)


def _among(at: FieldPath, ids: Iterable[str], allowed: Collection[str], marked: str) -> _Faults:
    for id_ in ids:
        if id_ not in allowed:
            yield Fault(at, translate(marked, id=id_) if id_ else gettext("A name has no id."))


def _at_most(at: FieldPath, count: int, limit: int, marked: str = _TOO_MANY) -> _Faults:
    if count > limit:
        yield Fault(at, translate(marked, most=number(limit), given=number(count)))


def _with_most_rounds(archive: Archive) -> TournamentSettings:
    """Return the settings with the most rounds that the log shows the tournament to have had.

    Release 1.0.0 let `rounds` be lowered below an adjustment's round, and its archives must open.
    """
    settings = archive.tournament.settings
    counts = [settings.last_round]
    for entry in archive.audit:
        before = entry.details.get("before")
        if entry.action == "tournament_changed" and isinstance(before, dict) and "rounds" in before:
            count = before["rounds"] or limits.ROUNDS
            counts += [count] if isinstance(count, int) else []
    return replace(settings, rounds=max(counts))


class _Checker:
    def __init__(self, archive: Archive) -> None:
        self.archive = archive
        self.settings = archive.tournament.settings
        self.authors = {author.id for author in archive.authors}
        self.players = {player.id for player in archive.players} - {UNKNOWN_PLAYER}
        self.entrants = {entrant.player_id for entrant in archive.entrants}
        self.overrides = {override.round: override for override in archive.rounds}
        self.seated = {seating.draw.round: seating.tables for seating in archive.seatings}

    def faults(self) -> _Faults:
        archive = self.archive
        yield from _refusals(("tournament",), tournaments.check_settings, self.settings)
        yield from self._repeated_keys()
        for at, entrant in _each(archive.entrants, "entrants"):
            yield from _among(at, [entrant.player_id], self.players, _NO_PLAYER)
        for at, pair in _each(archive.keep_apart, "keep_apart"):
            yield from self._entered(at, pair)
        for at, seating in _each(archive.seatings, "seatings"):
            seated = [id_ for table in seating.tables for id_ in table]
            yield from self._playing(at, seating.draw.round, seated)
        for at, entry in _each(archive.audit, "audit"):
            yield from _among(at, [entry.by], self.authors, _NO_AUTHOR)
        yield from self._stages()
        yield from self._adjustments()
        yield from self._results()

    def _repeated_keys(self) -> _Faults:
        archive = self.archive
        unique: dict[tuple[str, str], Sequence[Hashable]] = {
            ("rounds", "round"): [each.round for each in archive.rounds],
            ("authors", "id"): [each.id for each in archive.authors],
            ("players", "id"): [each.id for each in archive.players],
            ("seatings", "round"): [each.draw.round for each in archive.seatings],
            ("entrants", "player_id"): [each.player_id for each in archive.entrants],
            ("entrants", "number"): [each.number for each in archive.entrants],
            ("adjustments", "id"): [each.id for each in archive.adjustments],
            ("results", "id"): [each.id for each in archive.results],
            ("results", "source"): [each.source for each in archive.results],
        }
        for (member, field), keys in unique.items():
            yield from _repeats(_each(keys, member), _same(field))

    def _entered(self, at: FieldPath, ids: Collection[str]) -> _Faults:
        yield from _among(at, ids, self.entrants, _NO_ENTRANT)
        if len(set(ids)) < len(ids):
            yield Fault(at, gettext("A player is listed twice."))

    def _playing(self, at: FieldPath, round_: int, ids: Collection[str]) -> _Faults:
        yield from self._entered(at, ids)
        for fault in _refusals(at, rounds.check_exists, self.settings, round_, "round"):
            yield Fault(at, fault.detail)
        if cut := rounds.cut_before(self.archive.cuts, round_):
            for id_ in ids:
                if rounds.missed_cut([cut], round_, id_):
                    yield Fault(
                        at,
                        gettext(
                            "%(name)s did not make the cut for round %(round)s.",
                            name=id_,
                            round=round_,
                        ),
                    )

    def _stages(self) -> _Faults:
        cuts, roll_offs = self.archive.cuts, self.archive.roll_offs
        previous = 1
        for at, cut in _each(cuts, "cuts"):
            yield from self._playing(at, cut.first_round, cut.player_ids)
            if cut.first_round <= previous:
                yield Fault(at, gettext("Must start in a later round than the cut before it."))
            previous = cut.first_round
            yield from _among(at, cut.replaced, cut.qualified, _NOT_IN_CUT)
            yield from _among(at, cut.replaced.values(), self.entrants, _NO_ENTRANT)
            for name, own in (("scoring", cut.scoring), ("scoring_before", cut.scoring_before)):
                yield from _refusals((*at, name), own.check) if own else ()
        yield from _at_most(("roll_offs",), len(roll_offs), limits.ROLL_OFFS)
        for at, roll_off in _each(roll_offs, "roll_offs"):
            yield from self._entered(at, roll_off.order)
            if roll_off.stage > len(cuts):
                yield Fault(at, gettext("The tournament has stages 0 to %(last)s.", last=len(cuts)))

    def _adjustments(self) -> _Faults:
        archive = self.archive
        yield from _at_most(("adjustments",), len(archive.adjustments), limits.ADJUSTMENTS)
        settings = _with_most_rounds(archive)
        for at, adjustment in _each(archive.adjustments, "adjustments"):
            yield from self._entered(at, [adjustment.player_id])
            yield from _refusals(at, adjustments.check, settings, archive.cuts, adjustment)

    def _results(self) -> _Faults:
        current = []
        for result_at, result in _each(self.archive.results, "results"):
            history = (*result_at, "versions")
            # A result that has reached the limit can still be voided.
            most = limits.VERSIONS + result.versions[-1].void
            yield from _at_most(history, len(result.versions), most)
            for at, version in _each(result.versions, *history):
                yield from self._version(at, version)
                if version is not result.versions[0] and not version.reason:
                    yield Fault(at, gettext("A correction or voiding needs a reason."))
                if version is result.versions[-1] and not version.void:
                    current.append((at, version))
        for at, version in current:
            yield from self._current(at, version)
        tables = ((at, (v.submission.round, v.submission.table)) for at, v in current)
        yield from _repeats(tables, _same("table"))
        games = ((at, (v.submission.round, id_)) for at, v in current for id_ in v.player_ids)
        yield from _repeats(games, gettext("An earlier one has the same player in the same round."))

    def _version(self, at: FieldPath, version: ArchivedVersion) -> _Faults:
        yield from _among(at, version.player_ids, self.players, _NO_PLAYER)
        yield from _among(at, [version.by], self.authors, _NO_AUTHOR)
        if self.settings.is_ladder != bool(version.submission.played_at):
            yield Fault(
                (*at, "played_at"), gettext("Every game of a ladder has one, and no other result.")
            )
        yield from _refusals(at, ladders.check_played, version.submission)
        yield from _refusals(at, _check_shape, version, version.round_rules.layout)
        for where, dispute in _each(version.disputes, *at, "disputes"):
            yield from _refusals(where, _check_shape, dispute, version.round_rules.layout)
            named = [id_ for id_ in dispute.player_ids if id_ != UNKNOWN_PLAYER]
            yield from _among(where, named, self.players, _NO_PLAYER)
            yield from _among(where, [dispute.by], self.authors, _NO_AUTHOR)
        if len(version.disputes) > limits.DISPUTES:
            for count in Counter(dispute.by for dispute in version.disputes).values():
                yield from _at_most((*at, "disputes"), count, limits.DISPUTES, _TOO_MANY_BY_ONE)

    def _current(self, at: FieldPath, version: ArchivedVersion) -> _Faults:
        round_, table = version.submission.round, version.submission.table
        if self.settings.is_ladder:
            yield from self._entered(at, version.player_ids)
            if table != 1:
                yield Fault((*at, "table"), gettext("Must be 1, as for every game of a ladder."))
            return
        yield from self._playing(at, round_, version.player_ids)
        wanted = rounds.overridden(self.settings, self.overrides.get(round_))
        for name, given, right in zip(wanted._fields, version.round_rules, wanted, strict=True):
            if given != right:
                yield Fault(
                    (*at, name), gettext("Must be %(value)s, as for its round.", value=right)
                )
        tables = self.seated.get(round_)
        if tables and (table > len(tables) or set(version.player_ids) - set(tables[table - 1])):
            yield Fault(
                at,
                gettext(
                    "Table %(table)s of round %(round)s is seated with other players.",
                    table=table,
                    round=round_,
                ),
            )
