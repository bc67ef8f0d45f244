// A tournament's part in seasons: as the final of the organizer's own, or a qualifier of another's.

import { h } from "../../dom.js";
import { gettext, ngettext, pgettext } from "../../languages.js";
import { ask, checkbox, columns, count, field, form, select } from "../forms.js";
import { go } from "../routing.js";
import { about, actions, announce, badge, hint, items, link, notice, panel } from "../widgets.js";
import { playerName } from "../words.js";
import { memberships } from "./joining.js";

const STATUSES = {
  new: [pgettext("state of an imported row or a qualifier", "New"), "good"],
  entered: [gettext("Entered already")],
  qualified_elsewhere: [gettext("Qualified elsewhere: passes the place on"), "info"],
  unavailable: [gettext("Cannot be entered: passes the place on"), "warn"],
};

export async function qualifiers(desk) {
  const [joined, listed] = await Promise.all([
    memberships(desk),
    desk.client.items("/v1/series", { mine: true }),
  ]);
  const own = listed.filter((series) => series.account_id === desk.tournament.account_id);
  const entering = desk.isOpen && panel(gettext("Enter qualifiers"), order(desk, own));
  return own.length ? [ownSeasons(desk, own), entering, joined] : [joined, entering];
}

function ownSeasons(desk, seasons) {
  const row = ({ id, name, tournaments }) => [
    [
      h("b", name),
      hint(
        tournaments.some((each) => each.id === desk.id)
          ? gettext("This tournament is in it.")
          : gettext("To add this tournament, open the season and press Change."),
      ),
    ],
    about(name, link(pgettext("button: show a result or a tournament", "Open"), `#/seasons/${id}`)),
  ];
  const title = gettext("Your seasons");
  return panel(title, items(title, seasons.map(row)));
}

function order(desk, seasons) {
  const purpose = hint(
    gettext("If this is a final, enter the best of each tournament in your season."),
  );
  if (!seasons.length) return [purpose, actions(link(gettext("Create a season"), "#/seasons"))];
  const options = seasons.map(({ id, name }) => [id, name]);
  const fields = columns(
    field(gettext("Season"), select("series_id", options)),
    field(gettext("Places for each"), count("top", 2, { required: true })),
  );
  return [
    purpose,
    form({ fields, submit: pgettext("button", "Preview"), action: (body) => preview(desk, body) }),
  ];
}

async function preview(desk, body) {
  const send = (more, query) =>
    desk.client.send("POST", `${desk.path}/qualifiers`, { body: { ...body, ...more }, query });
  const { added, tournaments } = await send({}, { dry_run: true });
  const action = async (ticked) => {
    const done = await send({ player_ids: chosen(ticked, tournaments) });
    const open = done.tournaments.reduce((sum, each) => sum + each.places_tied, 0);
    const entered = ngettext(
      "%(num)s player is entered.",
      "%(num)s players are entered.",
      done.added,
    );
    const tied = ngettext("%(num)s place is still tied.", "%(num)s places are still tied.", open);
    announce(open ? `${entered} ${tied}` : entered);
    go(desk.href("players"));
  };
  ask(ngettext("%(num)s new player to enter", "%(num)s new players to enter", added), {
    about: gettext("Nothing is stored yet. You can repeat this later: it adds only who is new."),
    fields: tournaments.length
      ? tournaments.map(outcome)
      : hint(gettext("The season has no qualifiers.")),
    submit: pgettext("button: enter the qualified players", "Enter them"),
    action,
  });
}

// One player can be tied in two qualifiers, so a box is named after both.
const box = (qualifier, { player }) => `${qualifier.id} ${player.id}`;

function chosen(ticked, tournaments) {
  return tournaments.flatMap((qualifier) =>
    qualifier.players.filter((each) => ticked[box(qualifier, each)]).map(({ player }) => player.id),
  );
}

function outcome(qualifier) {
  const { name, players, places_tied: places } = qualifier;
  const tied = players.filter(({ status }) => status === "tied");
  const line = ({ rank, player, status }) =>
    h(
      ".cluster",
      h("span", `${rank}. `, h("bdi", playerName(player.name))),
      badge(...STATUSES[status]),
    );
  const choice = (each) => checkbox(box(qualifier, each), each.player.name, false);
  const tie = ngettext(
    "Tied for %(num)s place. Tick who goes on, or leave it for later.",
    "Tied for %(num)s places. Tick who goes on, or leave it for later.",
    places,
  );
  return h(
    "section.stack.tight",
    h("h3", name),
    !qualifier.counted &&
      hint(gettext("It sends nobody yet: it is open, or an admin has excluded it.")),
    qualifier.counted && !players.length && hint(gettext("Nobody has played in it.")),
    players.filter((each) => !tied.includes(each)).map(line),
    tied.length > 0 && notice("warn", h("p", tie), tied.map(choice)),
  );
}
