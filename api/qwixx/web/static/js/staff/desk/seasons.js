// The organizer's seasons, which the API calls series: listing, creating and changing them.

import { h } from "../../dom.js";
import { ask, checkbox, columns, count, field, input, select } from "../forms.js";
import { go, redraw } from "../routing.js";
import { actions, announce, badge, button, empty, hint } from "../widgets.js";
import { counted, day } from "../words.js";

const TIE_BREAKS = [
  ["none", "Share the rank"],
  ["best-results", "Best results decide"],
];
const VISIBILITIES = [
  ["public", "Everyone"],
  ["private", "Only you"],
];

export function titled(title, [back, href], ...beside) {
  const heading = h(".cluster", h("h1", title), beside);
  return h(".stack.tight", h("a.small", { href }, back), heading);
}

export async function seasons(client) {
  const own = await client.items("/v1/series", { mine: true });
  const top = titled("Seasons", ["All tournaments", "#/"]);
  const create = button("New season", await editor(client), "primary");
  if (!own.length) {
    const what = "A season gives points for the final ranks in several tournaments.";
    return [top, empty(`${what} Other organizers can join it with their qualifiers.`, create)];
  }
  return [top, actions(create), h("ul.plain.grid", { "aria-label": "Seasons" }, own.map(card))];
}

function card({ id, name, tournaments, visibility }) {
  return h(
    "li.card.stack.tight",
    h("h2", h("a", { href: `#/seasons/${id}` }, name)),
    hint(counted(tournaments.length, "tournament")),
    visibility === "private" && actions(badge("Private", "info")),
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
      announce("The season is saved.");
      redraw();
    } else {
      go(`#/seasons/${(await client.send("POST", "/v1/series", { body })).id}`);
    }
  };
  return () =>
    ask(season ? "Change the season" : "New season", {
      fields: [settingFields(season), tournamentChoices(own, season)],
      submit: season ? "Save" : "Create",
      action,
    });
}

function numbersIn(text) {
  const numbers = text.trim().split(/,?\s+/).map(Number);
  if (numbers.some(Number.isNaN)) {
    throw new Error("Points: give numbers with spaces between, as in 10 6 4.");
  }
  return numbers;
}

function settingFields({ name, points, best, tie_break: tieBreak, visibility } = {}) {
  const earned = { value: points?.join(" "), required: Boolean(points), placeholder: "The usual" };
  return [
    field("Name", input("name", { value: name, required: true })),
    field("Points", input("points", earned), "By final rank, as in 10 6 4."),
    columns(
      field("Count best", count("best", best, { placeholder: "All" }), "Results per player."),
      field("Visible to", select("visibility", VISIBILITIES, visibility)),
    ),
    field("Players with equal points", select("tie_break", TIE_BREAKS, tieBreak)),
  ];
}

function tournamentChoices(own, season) {
  if (!own.length) return null;
  const isIn = (id) => season?.tournaments.some((each) => each.id === id);
  const choice = ({ id, name, date }) => checkbox(id, `${name}, ${day(date)}`, isIn(id));
  return h("fieldset", h("legend", "Your tournaments in it"), own.map(choice));
}
