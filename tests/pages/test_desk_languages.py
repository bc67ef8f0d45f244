"""Every screen and dialog of the desk speaks the reader's language."""

import pytest
from playwright.sync_api import expect

from tests.support.events import Event, Ladder, totals
from tests.support.pseudo_language import PSEUDO, pseudo, untranslated
from tests.support.staff import dialog, fill_in, press, sees, upload

# What the test types, and names that are the same in every language.
OWN = ["Ana", "Ben", "Cy", "Di", "Eva", "Cup", "Pub", "Trial", "Kids", "Dora", "Typo", "Klub"]
OWN += ["A slip"]
UNIVERSAL = ["Excel", "CSV", "UTF-8", "ASCII"]

_SHOW = """(hash) => {
  history.pushState(null, "", hash);
  dispatchEvent(new Event("hashchange"));
}"""


class Tour:
    """Walks through the desk by the English names of things, and notes any English it meets."""

    def __init__(self, page, own):
        self.page, self.own, self.english = page, own, set()

    def read(self):
        self.english.update(untranslated(self.page, *self.own))

    def visit(self, screen, *buttons):
        """Read a screen, and the dialog behind each of these buttons."""
        self.page.evaluate(_SHOW, f"#/{screen}")
        expect(self.page.locator("[inert]")).to_have_count(0)
        expect(self.page.locator("h1")).not_to_have_text(pseudo("This cannot be shown"))
        self.read()
        for button in buttons:
            self.open(button)
            self.leave()

    def open(self, button, values=None):
        """Fill in the topmost dialog or else the screen, press a button, and read its dialog."""
        shown = self.page.locator("dialog")
        before = shown.count()
        within = shown.last if before else self.page
        fill_in(within, {pseudo(label): value for label, value in (values or {}).items()})
        name = pseudo(button) if isinstance(button, str) else f"{pseudo(button[0])} {button[1]}"
        within.get_by_role("button", name=name, exact=True).first.click()
        expect(shown).to_have_count(before + 1)
        self.page.evaluate("document.querySelector('dialog details')?.toggleAttribute('open')")
        self.read()

    def leave(self):
        self.page.evaluate("document.querySelectorAll('dialog').forEach((each) => each.close())")
        expect(self.page.locator("dialog")).to_have_count(0)


@pytest.fixture
def tour(new_page, club):
    me = club.get("/v1/me").json
    return Tour(
        new_page(locale=PSEUDO), [*OWN, *UNIVERSAL, me["account"]["name"], me["key"]["name"]]
    )


def test_a_tour_of_the_desk_meets_no_english(tour, club):
    tour.page.goto("/desk")
    fill_in(tour.page, {pseudo("Key or link"): "no key"})
    press(tour.page, pseudo("Sign in"))
    sees(tour.page, pseudo("That is not a key."))
    tour.read()
    fill_in(tour.page, {pseudo("Key or link"): club.key})
    press(tour.page, pseudo("Sign in"))
    sees(tour.page, pseudo("You have no tournament yet."))
    tour.read()

    cup = Event(club, name="Cup", rounds=2, tie_breaks=[])
    before_play(tour, cup)
    during_play(tour, cup)
    after_play(tour, cup)
    on_a_ladder(tour, Ladder(club, name="Pub"))
    between_tournaments(tour, club, cup)
    assert not tour.english, "\n".join(sorted(tour.english))


def before_play(tour, cup):
    ana, ben, *_, eva = cup.enter("Ana", "Ben", "Cy", "Di", "Eva")
    cup.patch(f"/entrants/{ana}", {"category": "Kids", "fixed_table": 1})
    cup.patch(f"/entrants/{eva}", {"sits_out": [2]})
    cup.organizer.put(f"{cup.url}/keep-apart", {"pairs": [[ana, ben]]})
    cup.patch("", {"visibility": "private", "entries_closed": True, "rules": "official"})
    cup.director("Dora")
    tour.visit(f"{cup.id}/players", "Paste a list", "Upload a file", "Add a pair")
    tour.open(("Change", "Ana #1"))
    tour.open("Remove")
    tour.leave()
    tour.open("Add", {"Name": "Ana"})
    tour.leave()
    tour.visit(f"{cup.id}/rounds/1", "Seat round 1", "Change the pad")
    tour.visit(f"{cup.id}/seat/1")
    tour.visit(f"{cup.id}/scorekeepers", "Add a director", ("Revoke", "Dora"))
    tour.open("Make a link", {"Scorekeeper’s name": "Eva"})
    tour.leave()
    tour.visit(f"{cup.id}/settings", "Discard the tournament")
    tour.visit(f"{cup.id}/files")
    tour.open("Import a file")
    tour.open("Preview", {"File": upload("Round,Table,Name,Total,Klub\n2,1,Cy,70,x\n2,1,Di,9,x")})
    tour.leave()


def during_play(tour, cup):
    ids = list(cup.ids().values())
    cup.post("/rounds/1/seating", {"tables": [ids[:2], ids[2:]]})
    tour.visit(f"{cup.id}/rounds/1", "Swap players", "Seat again", "Unseat")
    tour.visit(f"{cup.id}/slips/1")
    tour.visit(f"{cup.id}/enter/1/1")
    result = cup.play(1, 1, Ana=70, Ben=70)
    cup.scorekeeper("Dora").post(f"{cup.url}/results", totals(1, 1, Ana=70, Ben=38), expect=409)
    cup.void(cup.play(1, 2, Cy=50, Di=40, Eva=30))
    cup.post("/adjustments", {"player_id": ids[2], "amount": 1.5, "reason": "Typo", "round": 1})
    tour.visit(f"{cup.id}/rounds/1")
    tour.visit(f"{cup.id}/results/{result['id']}", "Void", "Keep the first")
    tour.visit(f"{cup.id}/correct/{result['id']}")
    tour.visit(f"{cup.id}/standings", "Adjust a player", "Close the tournament")
    tour.visit(f"{cup.id}/final", "Make a cut", "Record a roll-off for rank 1")


def after_play(tour, cup):
    ids = list(cup.ids().values())
    cup.post("/roll-offs", {"player_ids": ids[:2]})
    cup.play(1, 2, Cy=50, Di=40, Eva=30)
    cup.post("/cuts", {"size": 2, "after_round": 1, "override": {"reason": "Typo"}})
    changes = ["Let an alternate in", "Change the ranking", "Undo the cut", "Take back roll-off 1"]
    tour.visit(f"{cup.id}/final", *changes)
    cup.post("/close")
    tour.visit(f"{cup.id}/standings", "Reopen")
    tour.visit(f"{cup.id}/log")


def on_a_ladder(tour, pub):
    game = pub.play(Ana=70, Ben=38)
    for screen in ("games", "void", f"results/{game['id']}", "log"):
        tour.visit(f"{pub.id}/{screen}")
    tour.visit(f"{pub.id}/correct/{game['id']}", "Change the pad, rules or time")


def between_tournaments(tour, club, cup):
    trial = Event(club, name="Trial")
    season = club.post("/v1/series", {"name": "Cup", "tournament_ids": [cup.id]}).json
    invitation = club.post(f"/v1/series/{season['id']}/invitations", {}).json
    tour.visit(f"{trial.id}/season", "Preview")
    tour.visit("seasons", "New season")
    tour.visit(f"seasons/{season['id']}", "Change", "Delete", "Invite")
    tour.visit("people")
    tour.visit("roster")
    tour.open(("Change", "Ana"))
    tour.open("Merge")
    press(dialog(tour.page), pseudo("Cancel"))
    expect(tour.page.locator("dialog")).to_have_count(1)
    tour.open("Erase")
    tour.leave()
    tour.visit("roster/log")
    trial.delete("", query_string={"reason": "Typo"})
    tour.visit(trial.id)
    tour.visit("discarded")
    tour.visit("", "New tournament", "New ladder", "Restore an archive", "Sign out")
    tour.page.goto(f"/desk#invitation={invitation['secret']}")
    sees(tour.page, pseudo("You are invited"))
    tour.read()
    tour.page.goto(f"/desk#/{cup.id}/nowhere")
    sees(tour.page, pseudo("The desk has no such screen."))
    tour.read()
