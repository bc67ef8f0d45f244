"""The desk shows the server's metrics and reasons."""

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
    expect(offered).to_have_text(["–", *(each.words.capitalize() for each in METRICS.values())])
