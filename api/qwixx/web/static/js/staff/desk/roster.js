// The organizer's players, whatever tournaments they are in: finding one, and the log of changes.

import { fill, h } from "../../dom.js";
import { gettext, pgettext } from "../../languages.js";
import { attempt } from "../forms.js";
import { about, actions, badge, button, empty, hint, items, panel, tabs } from "../widgets.js";
import { accountLog } from "./account-log.js";
import { appearances } from "./namesakes.js";
import { changePlayer } from "./roster-changes.js";
import { searchField } from "./roster-search.js";
import { titled } from "./seasons.js";

/** The address is #/roster, #/roster/find/TEXT or #/roster/log. */
export async function roster(client, screen, encoded = "") {
  const isLog = screen === "log";
  const top = [
    titled(pgettext("all of an organizer's players", "Roster"), [gettext("All tournaments"), "#/"]),
    tabs(pgettext("all of an organizer's players", "Roster"), [
      [gettext("Players"), "#/roster", !isLog],
      [pgettext("list of changes", "Log"), "#/roster/log", isLog],
    ]),
  ];
  const text = new URLSearchParams(`text=${encoded}`).get("text");
  return [top, await (isLog ? accountLog(client) : finder(client, text))];
}

async function finder(client, text) {
  const { account } = await client.get("/v1/me");
  const mayChange = (player) => account.role === "admin" || player.account_id === account.id;
  const list = h(".stack");
  const row = (player) => [
    [
      h(
        ".cluster",
        h("bdi", player.name),
        !mayChange(player) && badge(pgettext("a player that is", "Another organizer’s")),
      ),
      player.public_name &&
        hint(gettext("In public: %(name)s", { name: h("bdi", player.public_name) })),
      hint(appearances(player)),
    ],
    mayChange(player) &&
      about(
        player.name,
        button(pgettext("button", "Change"), () =>
          changePlayer({ client, mayChange, refresh }, player),
        ),
      ),
  ];
  const search = searchField(client, gettext("Find a player"), text, (found, more, typed) => {
    if (list.isConnected) remember(typed);
    const none = typed
      ? gettext("Nobody has such a name.")
      : gettext("Whoever you enter in a tournament is here.");
    fill(
      list,
      found.length
        ? panel(gettext("Players"), items(gettext("Players"), found.map(row)))
        : empty(none),
      more && actions(button(gettext("Show more"), attempt(more))),
    );
  });
  const refresh = search.refresh;
  await refresh();
  return [search.node, list];
}

// In the address, so that a reload and Back find the same players.
function remember(text) {
  const href = text ? `#/roster/find/${encodeURIComponent(text)}` : "#/roster";
  if (/^#\/roster(\/find\/|$)/.test(location.hash)) history.replaceState(null, "", href);
}
