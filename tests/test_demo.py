from qwixx.cli import demo
from tests.support.events import at_once


def test_the_demo_is_a_whole_legal_tournament_and_loads_once(database, public):
    def load():
        with database.writing() as db:
            return demo.load(db).id

    (loaded,) = set(at_once([load] * 3))
    (tournament,) = public.items("/v1/tournaments")
    assert (tournament["id"], tournament["demo"]) == (loaded, True)
    standings = public.items(f"/v1/tournaments/{loaded}/standings")
    assert [row["games"] for row in standings] == [4] * 22
    results = public.items(f"/v1/tournaments/{loaded}/results")
    assert {(result["reachability"], result["ruling"]) for result in results} == {
        ("possible", None)
    }
