import pytest

from tests.support.events import Event


@pytest.mark.parametrize("field", ["name", "public_name"])
def test_a_new_name_outdates_every_cached_view_of_the_player(
    organizer, rival, admin, public, field
):
    home, away = Event(organizer), Event(rival)
    (ana,) = home.enter("Ana")
    admin.patch(f"/v1/players/{ana}", {"shared": True})
    away.post("/entrants", {"player_id": ana})
    paths = []
    for event in (home, away):
        result = event.play(1, 1, Ana=70, Ben=38)
        page = event.url.removeprefix("/v1")
        paths += [f"{event.url}/standings", page, f"{page}/results/{result['id']}"]
    away.post("/close")
    cached = {path: {"If-None-Match": public.get(path).headers["ETag"]} for path in paths}
    for path in paths:
        public.get(path, headers=cached[path], expect=304)

    organizer.patch(f"/v1/players/{ana}", {field: "Zuzu"})

    for path in paths:
        assert "Zuzu" in public.get(path, headers=cached[path], expect=200).text
