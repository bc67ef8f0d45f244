"""The desk shows the server's metrics and reasons."""

import re

from playwright.sync_api import expect

from qwixx.competition import METRICS
from tests.support.events import Event
from tests.support.staff import open_desk, sees, tab


def test_the_desk_takes_its_metrics_and_reasons_from_the_server(page, club):
    event = Event(club, tie_breaks=["share"])
    event.play(1, 1, Ana=60, Ben=20)
    event.play(1, 2, Cy=60, Di=40)
    open_desk(page, event, "standings")
    sees(page, "Level on total score, behind on share: 0.30 to 0.38")
    sees(page, "0.3750")
    tab(page, "Settings")
    offered = page.get_by_label("Tie-break 1", exact=True).locator("option")
    expect(offered).to_have_text(["–", *(f"By {each.words}" for each in METRICS.values())])


def test_after_a_cut_each_stage_has_a_table_of_its_own(page, club):
    event = Event(club, rounds=2)
    for round_ in (1, 2):
        event.play(round_, 1, Ana=80, Ben=70, Cleo=67)
    event.post("/cuts", {"size": 2})
    event.play(3, 1, Ana=30, Ben=40)
    open_desk(page, event, "standings")
    ranking = page.get_by_role("group", name="Standings", exact=True).get_by_role("rowheader")
    expect(ranking).to_have_text(["Ben", "Ana", "Cleo"])
    final = page.get_by_role("group", name="Top 2, from round 3")
    expect(final.get_by_role("rowheader")).to_have_text(["Ben", "Ana"])
    expect(final.get_by_role("columnheader", name=re.compile(r"^R\d"))).to_have_text(["R3"])
    expect(page.get_by_role("group", name="Opening rounds")).to_contain_text("Cleo134")
    sees(page, "These figures count only rounds 1 to 2.")
