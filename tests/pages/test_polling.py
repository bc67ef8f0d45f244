"""A staff screen that has nothing new to show asks the server one conditional question."""

import pytest

from tests.support.events import Event
from tests.support.staff import open_desk, sees


def poll_once(page):
    """Run a poll to its end, and return the status of each request that it made."""
    return page.evaluate("""async () => {
        const address = performance.getEntriesByType("resource")
            .find(({name}) => name.endsWith("/live.js")).name;
        const live = await import(address);
        const idle = async () => {
            while (live.currentPoll) await new Promise((wake) => setTimeout(wake, 10));
        };
        await idle();
        const [realFetch, statuses] = [fetch, []];
        window.fetch = async (...request) => {
            const answer = await realFetch(...request);
            statuses.push(answer.status);
            return answer;
        };
        dispatchEvent(new Event("online"));
        await idle();
        window.fetch = realFetch;
        return statuses;
    }""")


@pytest.mark.parametrize("screen", ["/desk#/{id}", "/tournaments/{id}/enter"])
def test_an_unchanged_screen_costs_one_conditional_request(page, club, screen):
    event = Event(club)
    event.enter("Ana", "Ben")
    event.seat(1)
    open_desk(page, event)
    page.goto(screen.format(id=event.id))
    sees(page, "Spring Open")
    poll_once(page)
    assert poll_once(page) == [304]
    event.patch("", {"name": "Summer Open"})
    poll_once(page)
    sees(page, "Summer Open")
    assert poll_once(page) == [304]
