"""Nothing confidential reaches a caller who may not see it, by any route, page or field."""

from itertools import count

import pytest

from tests.support.client import Client, specification
from tests.support.marked import MARKS, Marked, plain_place
from tests.support.seasons import Season
from tests.support.sweep import Sweep

_clubs = count(1)


# A kind of caller is a function that gives a key, and a new tournament for that key to work in.
def nobody(marked, sign_up):
    return None, marked.places[0]


def scorekeeper_here(marked, sign_up):
    return _as_scorekeeper(marked.public_place())


def scorekeeper_here_while_standings_are_hidden(marked, sign_up):
    return _as_scorekeeper(marked.public_place(standings_hidden=True))


def scorekeeper_of_the_same_organizer(marked, sign_up):
    return _as_scorekeeper(plain_place(marked.organizer))


def scorekeeper_of_another_organizer(marked, sign_up):
    return _as_scorekeeper(_rival_s_place(sign_up))


def another_organizer_who_owns_a_series(marked, sign_up):
    """Two open tournaments and the qualifier have joined it, and its winner is in the final.

    To the other marked tournaments, this caller is any other organizer.
    """
    place = _rival_s_place(sign_up)
    season = Season(place.event.organizer)
    season.admit(marked.qualifier, marked.places[0].event, marked.places[2].event)
    season.send_on(place.event, 1)
    place.parts["series_id"] = season.id
    return season.owner.key, place


def director_here(marked, sign_up):
    place = marked.public_place()
    return place.event.director().key, place


def director_elsewhere(marked, sign_up):
    place = plain_place(marked.organizer)
    return place.event.director().key, place


def _rival_s_place(sign_up):
    return plain_place(sign_up(f"Rival Club {next(_clubs)}"))


def _as_scorekeeper(place):
    return place.event.scorekeeper().key, place


MAY_SEE = {
    nobody: set(),
    scorekeeper_here: {"full name", "ruling"},
    scorekeeper_here_while_standings_are_hidden: {"full name"},
    scorekeeper_of_the_same_organizer: set(),
    scorekeeper_of_another_organizer: set(),
    another_organizer_who_owns_a_series: {
        "qualifier's name",
        "full name of a qualifier's winner",
        "score in a qualifier",
    },
    director_here: {
        *("full name", "former name", "merged-away name", "key name"),
        *("ruling", "reason", "voided score", "disputed score"),
    },
    director_elsewhere: set(),
}


@pytest.fixture
def marked(organizer, monkeypatch):
    # Other tests hold the answers against the specification, which takes longer than answering.
    monkeypatch.setattr(Client, "_check_against_specification", lambda *_: None)
    return Marked(organizer)


@pytest.mark.parametrize("caller", MAY_SEE)
def test_a_caller_sees_only_what_is_theirs_to_see(app, marked, sign_up, caller, backend):
    if caller in (director_here, director_elsewhere) and backend == "postgresql":
        pytest.skip("A director's rights rest on no SQL of their own, and these sweeps are long.")
    sweep = Sweep(app, marked, lambda: caller(marked, sign_up))
    sweep.run()

    leaks = [
        f"{kind} ({len(requests)} times), first in {requests[0]}"
        for kind, requests in sweep.seen.items()
        if kind not in MAY_SEE[caller]
    ]
    assert not leaks, "\n".join(leaks)
    assert sweep.seen.keys() == MAY_SEE[caller]
    paths = specification()["paths"].values()
    assert sweep.called >= {each["operationId"] for path in paths for each in path.values()}


def test_the_sweep_finds_every_mark_for_the_organizer(app, marked, organizer):
    assert marked.qualifier
    sweep = Sweep(app, marked, lambda: (organizer.key, marked.places[0]))
    sweep.read()

    assert sweep.seen.keys() == MARKS.keys()
    assert any(".xlsx" in request for request in sweep.seen["private score"])


def test_a_path_part_without_a_known_value_stops_the_sweep(app, marked):
    for place in marked.places:
        place.parts.pop("series_id", None)

    with pytest.raises(AssertionError, match="No value is known for <series_id>"):
        Sweep(app, marked, lambda: nobody(marked, None)).read()
