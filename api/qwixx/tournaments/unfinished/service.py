"""Finding what is unfinished in the rounds that a step builds on."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence

from qwixx.accounts.model import Caller
from qwixx.database import Connection
from qwixx.languages import gettext, listed, ngettext
from qwixx.players import display_names
from qwixx.tournaments.cuts import queries as cut_queries
from qwixx.tournaments.entrants.model import Entrant
from qwixx.tournaments.model import Tournament
from qwixx.tournaments.results.queries import disputes as dispute_queries
from qwixx.tournaments.rounds import progress
from qwixx.tournaments.rounds import service as rounds
from qwixx.tournaments.rounds.model import Shortfall
from qwixx.tournaments.unfinished.model import UnfinishedCode, UnfinishedRound, UnfinishedWarning

_MOST_LISTED = 5


def before_seating(
    db: Connection, caller: Caller, tournament: Tournament, round_: int
) -> list[UnfinishedWarning]:
    """Warn of what could still change the standings by which this round is seated."""
    numbers = range(_stage_start(db, tournament, round_ - 1), round_)
    return _warnings(db, caller, tournament, progress.RoundsSoFar(db, tournament), numbers)


def before_cutting(
    db: Connection, caller: Caller, tournament: Tournament, after_round: int
) -> list[UnfinishedWarning]:
    """Warn of what could still change who goes on, and of games that may have been overlooked."""
    so_far = progress.RoundsSoFar(db, tournament)
    numbers = range(_stage_start(db, tournament, after_round), after_round + 1)
    complete = [number for number in numbers if so_far.describe(number).status == "complete"]
    missed = [Shortfall(n, (), due) for n, due in so_far.without_game(db, complete).items()]
    return [
        *_warnings(db, caller, tournament, so_far, numbers),
        *_of_shortfalls("games_missed", caller, tournament, missed),
    ]


def before_closing(
    db: Connection, caller: Caller, tournament: Tournament
) -> list[UnfinishedWarning]:
    if tournament.is_ladder:
        return _of_disputed_games(db, tournament)
    so_far = progress.RoundsSoFar(db, tournament)
    numbers = so_far.numbers if tournament.rounds else so_far.in_use
    return _warnings(db, caller, tournament, so_far, numbers)


def _stage_start(db: Connection, tournament: Tournament, round_: int) -> int:
    cut = rounds.cut_before(cut_queries.cuts_of(db, tournament.id), round_)
    return cut.first_round if cut else 1


def _warnings(
    db: Connection,
    caller: Caller,
    tournament: Tournament,
    so_far: progress.RoundsSoFar,
    numbers: Collection[int],
) -> list[UnfinishedWarning]:
    disputed = defaultdict(set)
    for dispute in dispute_queries.of(db, tournament.id, "open"):
        if dispute.round in numbers:
            disputed[dispute.round].add(dispute.table_number)
    missing = _of_shortfalls("results_missing", caller, tournament, so_far.missing(db, numbers))
    return missing + _of_disputes(disputed)


def _of_shortfalls(
    code: UnfinishedCode, caller: Caller, tournament: Tournament, found: Sequence[Shortfall]
) -> list[UnfinishedWarning]:
    def name(entrant: Entrant) -> str:
        return display_names.within(tournament, caller, entrant).name

    def sentence(each: Shortfall) -> str:
        if each.tables:
            return ngettext(
                "Round %(round)s lacks table %(tables)s.",
                "Round %(round)s lacks tables %(tables)s.",
                len(each.tables),
                round=each.round,
                tables=_some(map(str, each.tables)),
            )
        if each.players:
            return gettext(
                "Round %(round)s has no result for %(names)s.",
                round=each.round,
                names=_some(map(name, each.players)),
            )
        return gettext("Round %(round)s has no results.", round=each.round)

    where = [UnfinishedRound(each.round, list(each.tables)) for each in found]
    return _warning(code, list(map(sentence, found)), where)


def _of_disputes(disputed: Mapping[int, set[int]]) -> list[UnfinishedWarning]:
    where = [UnfinishedRound(round_, sorted(disputed[round_])) for round_ in sorted(disputed)]
    sentences = [
        ngettext(
            "Round %(round)s has an open dispute at table %(tables)s.",
            "Round %(round)s has open disputes at tables %(tables)s.",
            len(each.tables),
            round=each.round,
            tables=_some(map(str, each.tables)),
        )
        for each in where
    ]
    return _warning("disputes_open", sentences, where)


def _of_disputed_games(db: Connection, ladder: Tournament) -> list[UnfinishedWarning]:
    games = sorted({dispute.round for dispute in dispute_queries.of(db, ladder.id, "open")})
    sentence = ngettext(
        "There is an open dispute of game %(games)s.",
        "There are open disputes of games %(games)s.",
        len(games),
        games=_some(map(str, games)),
    )
    return _warning("disputes_open", [sentence], [UnfinishedRound(game, [1]) for game in games])


def _warning(
    code: UnfinishedCode, sentences: list[str], where: Sequence[UnfinishedRound]
) -> list[UnfinishedWarning]:
    more = [gettext("So it is in further rounds.")] if sentences[_MOST_LISTED:] else []
    message = " ".join(sentences[:_MOST_LISTED] + more)
    return [UnfinishedWarning(code, message, where)] if where else []


def _some(items: Iterable[str]) -> str:
    every = list(items)
    if rest := len(every[_MOST_LISTED:]):
        every[_MOST_LISTED:] = [ngettext("%(num)s more", "%(num)s more", rest)]
    return listed(every)
