// The organizer's seasons, which the API calls series: listing, creating and changing them.

import { h } from "../../dom.js";
import { day, gettext, ngettext, pgettext } from "../../languages.js";
import { ask, checkbox, columns, count, field, input, select } from "../forms.js";
import { go, redraw } from "../routing.js";
import { actions, announce, badge, button, empty, hint } from "../widgets.js";
import { pointsIn } from "./scoring.js";

const TIE_BREAKS = [
  ["none", gettext("Share the rank")],
  ["best-results", gettext("Best results decide")],
];
const VISIBILITIES = [
  ["public", gettext("Everyone")],
  ["private", gettext("Only you")],
];

export function titled(title, [back, href], ...beside) {
  const heading = h(".cluster", h("h1", title), beside);
  return h(".stack.tight", h("a.small", { href }, back), heading);
}

export async function seasons(client) {
  const own = await client.items("/v1/series", { mine: true });
  const top = titled(gettext("Seasons"), [gettext("All tournaments"), "#/"]);
  const create = button(gettext("New season"), await editor(client), "primary");
  if (!own.length) {
    const what = gettext(
      "A season gives points for the final ranks in several tournaments. Other organizers can " +
        "join it with their qualifiers.",
    );
    return [top, empty(what, create)];
  }
  return [
    top,
    actions(create),
    h("ul.plain.grid", { "aria-label": gettext("Seasons") }, own.map(card)),
  ];
}

function card({ id, name, tournaments, visibility }) {
  return h(
    "li.card.stack.tight",
    h("h2", h("a", { href: `#/seasons/${id}` }, name)),
    hint(ngettext("%(num)s tournament", "%(num)s tournaments", tournaments.length)),
    visibility === "private" &&
      actions(badge(pgettext("state of a tournament", "Private"), "info")),
  );
}

/** Resolves to a function that opens the form for this season, or for a new one. */
export async function editor(client, season) {
  const [{ account }, listed] = await Promise.all([
    client.get("/v1/me"),
    client.items("/v1/tournaments", { mine: true }),
  ]);
  // An admin's list has everybody's.
  const own = listed.filter((each) => each.account_id === (season?.account_id ?? account.id));
  const action = async ({ name, points, best, tie_break, visibility, ...ticked }) => {
    const tournament_ids = Object.keys(ticked).filter((id) => ticked[id]);
    const body = { name, best, tie_break, visibility, tournament_ids };
    if (points) body.points = numbersIn(points);
    if (season) {
      await client.send("PATCH", `/v1/series/${season.id}`, { body });
      announce(gettext("The season is saved."));
      redraw();
    } else {
      go(`#/seasons/${(await client.send("POST", "/v1/series", { body })).id}`);
    }
  };
  return () =>
    ask(season ? gettext("Change the season") : gettext("New season"), {
      fields: [settingFields(season), tournamentChoices(own, season)],
      submit: season ? gettext("Save") : gettext("Create"),
      action,
    });
}

function numbersIn(text) {
  const numbers = pointsIn(text);
  if (numbers.some(Number.isNaN)) {
    throw new Error(gettext("Points: give numbers with spaces between, as in 10 6 4."));
  }
  return numbers;
}

function settingFields({ name, points, best, tie_break: tieBreak, visibility } = {}) {
  const earned = {
    value: points?.join(" "),
    required: Boolean(points),
    placeholder: pgettext("in an empty field", "The usual"),
  };
  return [
    field(gettext("Name"), input("name", { value: name, required: true })),
    field(gettext("Points"), input("points", earned), gettext("By final rank, as in 10 6 4.")),
    columns(
      field(
        gettext("Count best"),
        count("best", best, { placeholder: pgettext("in an empty field", "All") }),
        gettext("Results per player."),
      ),
      field(gettext("Visible to"), select("visibility", VISIBILITIES, visibility)),
    ),
    field(gettext("Players with equal points"), select("tie_break", TIE_BREAKS, tieBreak)),
  ];
}

function tournamentChoices(own, season) {
  if (!own.length) return null;
  const isIn = (id) => season?.tournaments.some((each) => each.id === id);
  const choice = ({ id, name, date }) => checkbox(id, `${name}, ${day(date)}`, isIn(id));
  return h("fieldset", h("legend", gettext("Your tournaments in it")), own.map(choice));
}
