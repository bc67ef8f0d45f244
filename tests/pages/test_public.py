"""What the public pages say, read as a client without JavaScript reads them."""

import html
import re
from fractions import Fraction

import pytest

from qwixx.competition.wording import apart, figure
from qwixx.web.pages import chart, wording
from tests.support.browser import BROWSER
from tests.support.events import ANA, BEN, TABLE, Event, with_rows


@pytest.fixture
def event(organizer):
    return Event(organizer)


def home(event):
    return f"/tournaments/{event.id}"


def links(page):
    return {html.unescape(link).partition("#")[0] for link in re.findall('href="(/[^"]*)"', page)}


def test_an_empty_instance_says_what_to_do_next(read):
    assert "Open the organizer's desk" in read("/")
    assert "when an organizer closes a public tournament" in read("/leaderboards/rating")
    assert "It takes 5 games on this pad" in read("/leaderboards/average-score")
    assert "No series yet" in read("/series")
    assert "Try a shorter part of the name" in read("/players?q=zed")


def test_a_new_tournament_leads_from_its_entrants_to_its_seating(event, read):
    assert "Nobody is entered yet" in read(home(event))
    assert "This round has not begun" in read(f"{home(event)}/rounds/1")
    assert "No results yet" in read(f"{home(event)}/projector")
    event.enter("Ana", "Ben")
    ((first, second),) = event.seat(1)
    assert "Find your table in round 1 . 2 players entered Ana Ben" in read(home(event))
    assert f"No result yet {first} Seat 1 {second} Seat 2" in read(f"{home(event)}/rounds/1")


def test_standings_explain_each_tie_break_and_can_be_read_as_of_a_round(event, read):
    event.play(1, 1, Ana=60, Ben=50)
    event.play(1, 2, Cy=30, Di=30)
    event.play(2, 1, Ana=50, Cy=-5)
    event.play(2, 2, Ben=60, Di=80)
    latest = read(home(event))
    assert "1 Di " in latest
    assert "2 Ana Level on total score and wins, behind on best score: 60 to 80" in latest
    assert "3 Ben Level on total score, behind on wins: 0 to 2" in latest
    assert "4 Cy 30 1st −5 2nd" in latest
    earlier = read(f"{home(event)}?after_round=1&utm_source=chat")
    assert "Standings after round 1" in earlier
    assert "=3 Cy Level on everything, so the place is shared" in earlier


def test_standings_are_grouped_by_stage_and_name_what_the_organizer_decided(event, read):
    event.play(1, 1, Ana=60, Ben=50, Cy=50, Di=70, Ed=90)
    ids = event.ids()
    event.patch(f"/entrants/{ids['Ed']}", {"disqualified": True, "reason": "Loaded dice"})
    event.post("/adjustments", {"player_id": ids["Di"], "amount": -30.5, "reason": "Late"})
    event.post("/roll-offs", {"player_ids": [ids["Cy"], ids["Ben"]]})
    event.post("/cuts", {"size": 2})
    event.play(2, 1, Ana=20, Cy=20)
    text = read(home(event))
    assert "Top 2, from round 2 These figures count only round 2. 1 Ana" in text
    assert "2 Cy Level in this stage, behind in the one before" in text
    assert "Opening rounds These figures count only round 1. 3 Ben" in text
    assert "4 Di Includes −30.5 from the organizer" in text
    assert "Not ranked – Ed Disqualified" in text
    assert "Ben Level on everything, behind after a roll-off" in read(
        f"{home(event)}?after_round=1"
    )


def test_a_long_list_is_paged_and_keeps_its_reasons_across_the_break(event, public, read):
    event.play(1, 1, Ana=60, Ben=50)
    event.play(1, 2, Cy=50, Di=40)
    first = public.get(f"{home(event)}?limit=2").text
    (following,) = re.findall('rel="next" href="([^"]*)"', first)
    text = read(html.unescape(following))
    assert "3 Ben Level on total score, behind on wins" in text
    assert ("Ana" in text, "First page" in text, "Next page" in text) == (False, True, False)


def test_a_result_shows_whatever_evidence_there_is(event, read):
    sheets = [
        ANA | {"claimed": {"total": 75}},
        BEN,
        {"player": "Cy", "counts": {"red": 4, "green": 5, "blue": 5}},
        {"player": "Di", "total": 42},
    ]
    result = event.post("/results", TABLE | {"sheets": sheets}).json
    text = read(f"{home(event)}/results/{result['id']}")
    assert result["warnings"][0]["message"] in text
    assert "Penalties −10 Total 70" in text
    assert "Red 4 crosses 10 points" in text
    assert "Di Sheet 4 42 Only the total was handed in" in text


def test_a_ruling_stays_visible_with_the_cell_that_it_accepts(event, public):
    sheets = [ANA, with_rows(BEN, yellow=[12, 2])]
    result = event.post("/results", TABLE | {"sheets": sheets, "ruling": {"reason": "Agreed"}}).json
    page = public.get(f"{home(event)}/results/{result['id']}").text
    assert "Agreed" in page
    assert result["violations"][0]["message"] in page
    assert re.findall(r'flagged">(\d+)', page) == ["12"]
    assert 'aria-label="Yellow crosses: 2, 12 and the lock"' in page


def test_a_result_on_an_unknown_pad_says_so_and_a_void_one_is_gone(organizer, read):
    event = Event(organizer, layout="other")
    result = event.play(1, 1, Ana=300, Ben=20)
    assert "Not checked Another pad" in read(f"{home(event)}/results/{result['id']}")
    assert "Another pad · 1 game" in read(f"/players/{event.ids()['Ana']}")
    event.void(result)
    read(f"{home(event)}/results/{result['id']}", expect=404)


def test_hidden_standings_show_seating_and_progress_but_no_score_or_order(organizer, read):
    event = Event(organizer, standings_hidden=True)
    ana, _ = event.enter("Ana", "Ben")
    ((first, second),) = event.seat(1)
    result = event.play(1, 1, **{second: 187, first: 143})
    pages = ["", "/rounds/1", "/projector", "/projector?show=standings"]
    for address in [home(event) + page for page in pages] + ["/", f"/players/{ana}"]:
        assert not re.search("187|143", read(address))
    assert f"Result in {first} Seat 1 {second} Seat 2" in read(f"{home(event)}/rounds/1")
    wall = read(f"{home(event)}/projector")
    assert "Ana Table 1 Ben Table 1 Round 1 1 of 1 table in" in wall
    assert "hidden" in read(f"{home(event)}/results/{result['id']}", expect=403)


def test_a_private_tournament_has_no_page_even_for_its_organizers_key(organizer, read):
    event = Event(organizer, visibility="private")
    result = event.play(1, 1, Ana=60, Ben=50)
    for page in ("", "/rounds/1", "/projector", f"/results/{result['id']}"):
        organizer.get(home(event) + page, expect=404)
    read(f"/players/{event.ids()['Ana']}", expect=404)
    assert "Spring Open" not in read("/")


def test_a_players_page_has_the_rating_the_best_sheet_and_a_record(event, public, read):
    event.post("/results", TABLE)
    event.play(2, 1, Ana=40, Ben=40)
    event.post("/close")
    ana, ben = event.ids()["Ana"], event.ids()["Ben"]
    rating = f"{public.get(f'/v1/players/{ana}').json['rating']['value']:,}"
    assert f"from 1,000 to {rating} since " in public.get(f"/players/{ana}").text
    text = read(f"/players/{ana}?against={ben}")
    assert f"Rating {rating} Ranked 1st Wins 2 Ranked 1st Average score 55.0 Not ranked" in text
    assert "Penalties −10 Total 70" in text
    assert "In 2 games with Ben , Ana finished: Ahead 1 Level 1 Behind 0" in text
    assert "1 Spring Open" in read(f"/players/{ana}?show=events&against=")


def test_every_link_leads_somewhere_and_no_page_has_a_full_name(event, organizer, public, read):
    event.post("/results", TABLE)
    event.play(2, 1, Ana=40, Ben=50)
    event.post("/close")
    organizer.patch(f"/v1/players/{event.ids()['Ana']}", {"public_name": "A. L."})
    season = organizer.post("/v1/series", {"name": "League", "tournament_ids": [event.id]}).json
    assert "1 A. L. 25 for 1st in Spring Open" in read(f"/series/{season['id']}")
    waiting, seen = {"/"}, set()
    while waiting:
        seen.add(address := waiting.pop())
        with public.get(address, expect=200) as answer:
            if answer.mimetype == "text/html" and address not in ("/docs", "/desk"):
                assert not re.search(r"\bAna\b", answer.text), address
                assert "script-src 'self';" in answer.headers["Content-Security-Policy"]
                waiting |= links(answer.text) - seen
    assert {f"{event.url}/standings.csv", f"/v1/series/{season['id']}/standings.xlsx"} <= seen


def test_the_projector_turns_to_the_next_seating_and_names_the_missing_tables(organizer, read):
    event = Event(organizer, table_size=2)
    event.enter("Zoe", "Émile", "ana", "Ben")
    (one, other), second = event.seat(1)
    wall = f"{home(event)}/projector"
    assert re.search(r"ana Table \d Ben Table \d Émile Table \d Zoe", read(wall))
    event.play(1, 1, **{one: 60, other: 50})
    assert "1 of 2 tables in Waiting for table 2" in read(wall)
    assert "Find your table" not in read(wall)
    assert "Round 1 seating" in read(f"{wall}?show=seating")
    event.seat(2)
    assert "Find your table" not in read(wall)
    event.play(1, 2, **dict.fromkeys(second, 30))
    assert re.search(f"Round 2 seating .* Standings .* 1 {one} 60 .* Round 2 0 of 2", read(wall))
    assert "Find your table" not in read(f"{wall}?show=standings")


def test_a_page_is_sent_again_only_when_the_tournament_or_its_address_changed(event, public):
    wall = f"{home(event)}/projector"
    known = {"If-None-Match": public.get(wall).headers["ETag"]}
    public.get(wall, headers=known, expect=304)
    moved = public.get(wall, headers=known, base_url="http://127.0.0.1:8001", expect=200)
    assert f"QR code for http://127.0.0.1:8001{home(event)}" in moved.text
    event.enter("Ana")
    public.get(wall, headers=known, expect=200)


@pytest.mark.parametrize(
    ("address", "status", "code"),
    [
        ("/nowhere", 404, "not_found"),
        ("/players?cursor=x", 503, "database_unavailable"),
    ],
)
def test_a_browser_gets_an_error_page_and_a_program_a_problem(referee, address, status, code):
    page = referee.get(address, headers=BROWSER, expect=status)
    assert f"Error {status}" in page.text
    assert page.headers["X-Content-Type-Options"] == "nosniff"
    referee.get(address, headers={"Accept": "*/*"}, expect=code)
    referee.get(f"/v1{address}", headers=BROWSER, expect=code)


def test_a_bad_address_names_its_fault(event, read):
    assert "after_round: Must be" in read(f"{home(event)}?after_round=first", expect=422)
    assert "cursor: Must be" in read("/?cursor=x", expect=422)
    read(f"{home(event)}/rounds/0", expect=404)
    read("/leaderboards/luck", expect=404)


@pytest.mark.parametrize(
    ("value", "places", "shown"),
    [
        (Fraction(313, 4), 1, "78.3"),
        (78.25, 1, "78.3"),
        (2.675, 2, "2.68"),
        (Fraction(-313, 4), 1, "−78.3"),
        (Fraction(1999, 2), 0, "1,000"),
        (5, 2, "5.00"),
    ],
)
def test_halves_round_up(value, places, shown):
    assert figure(value, places) == shown


@pytest.mark.parametrize(
    ("address", "target"),
    [
        ("/tournaments", "/"),
        ("/tournaments/", "/"),
        ("/leaderboards", "/leaderboards/rating"),
        ("/leaderboards/", "/leaderboards/rating"),
    ],
)
def test_a_shortened_address_leads_to_its_list(referee, address, target):
    assert referee.get(address, expect=302).headers["Location"] == target


def test_standings_by_points_say_what_a_place_earns(organizer, event, read):
    league = Event(organizer, scoring="placement", place_points=[[6, 2.5, 0]])
    for each in (league, event):
        each.play(1, 1, Ana=60, Ben=50, Cy=40)
    assert "At a table of 3 1st: 6, 2nd: 2.5, 3rd: 0" in read(home(league))
    assert "At a table of 3, the places earn 6, 2.5 and 0." in read(f"{home(league)}/projector")
    assert "At a table of" not in read(home(event)) + read(f"{home(event)}/projector")


def test_a_shared_rank_keeps_its_sign_in_a_season_and_in_a_players_list(event, organizer, read):
    event.play(1, 1, Ana=60, Ben=60, Cy=40)
    event.post("/close")
    season = organizer.post("/v1/series", {"name": "League", "tournament_ids": [event.id]}).json
    text = read(f"/series/{season['id']}")
    assert "split the points" in text
    assert "Ana 22.5 for =1st in Spring Open" in text
    assert "Cy 16 for 3rd in Spring Open" in text
    assert "Wins =1 Spring Open" in read(f"/players/{event.ids()['Ana']}?show=events")
    assert "Wins 3 Spring Open" in read(f"/players/{event.ids()['Cy']}?show=events")


def test_the_wall_shows_each_stage_under_its_own_heading(event, read):
    event.play(1, 1, Ana=70, Ben=69, Cy=67)
    event.play(2, 1, Ana=70, Ben=69, Cy=67)
    event.post("/cuts", {"size": 2})
    wall = f"{home(event)}/projector?show=standings"
    assert "from round 3 Until its first result, these are the figures of the stage" in read(wall)
    event.play(3, 1, Ana=30, Ben=40)
    assert re.search(
        "Top 2, from round 3 These figures count only round 3.* 1 Ben 40 2 Ana 30"
        " Standings: Opening rounds These figures count only rounds 1 to 2.* 3 Cy 134",
        read(wall),
    )


def test_the_wall_and_a_round_tell_namesakes_apart_and_mark_the_absent(event, read):
    _, _, cy = event.enter("Ana", "Ben", "Cy")
    event.post("/entrants", {"name": "Ana", "namesake": True})
    event.seat(1)
    event.patch(f"/entrants/{cy}", {"sits_out": [1]})
    wall, round_ = read(f"{home(event)}/projector"), read(f"{home(event)}/rounds/1")
    assert "Ana #1 Table 1 Ana #4 Table 1 Ben Table 1 Cy Absent" in wall
    assert ("Ana #4 Seat" in round_, "Cy Absent" in round_) == (True, True)


def test_figures_that_decide_a_place_never_look_level():
    assert apart(Fraction(1, 3), Fraction(33334, 100000), 2) == ("0.33333", "0.33334")
    assert figure(Fraction(-1, 1000)) == "0.00"
    assert [wording.ordinal(n) for n in (2, 11, 23, 112)] == ["2nd", "11th", "23rd", "112th"]


@pytest.mark.parametrize("values", [[1000, 1000], [1000, 1256, 1074], [1000, -40, 2900]])
def test_a_chart_holds_every_point_between_a_few_round_lines(values):
    drawn = chart.of(values)
    assert all(0 <= point.y <= 100 for point in drawn.points)
    assert (drawn.grid[0].y, drawn.grid[-1].y) == (100, 0)
    assert len(drawn.grid) <= 6


def test_the_link_to_the_first_page_stays_on_its_own_list(event, public):
    event.play(1, 1, Ana=60, Ben=50)
    event.play(1, 2, Cy=60, Di=50)
    cursor = event.get("/standings?limit=1").json["next"]
    for address in (f"{home(event)}?limit=1", f"{home(event)}/rounds/1?limit=1"):
        assert f'href="{address}">First page' in public.get(f"{address}&cursor={cursor}").text
