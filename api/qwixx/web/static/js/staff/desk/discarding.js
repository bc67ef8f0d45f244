// Discarding a tournament, finding it again, and recovering it.

import { h } from "../../dom.js";
import { day, gettext, moment, ngettext, pgettext } from "../../languages.js";
import { ask, attempt, reasonField } from "../forms.js";
import { go } from "../routing.js";
import { about, actions, announce, button, empty, hint, items, panel } from "../widgets.js";
import { titled } from "./seasons.js";

const EFFECT = gettext(
  "It leaves all lists, leaderboards, ratings and seasons, and its links stop working. You can " +
    "recover it from the end of your list of tournaments.",
);
const BACK = [gettext("All tournaments"), "#/"];

export function discardPanel(desk) {
  const discard = () =>
    ask(gettext("Discard %(name)s?", { name: desk.tournament.name }), {
      about: EFFECT,
      fields: reasonField(gettext("For the log, as in: Only a trial.")),
      submit: pgettext("button", "Discard"),
      tone: "danger",
      action: async (query) => {
        await desk.client.send("DELETE", desk.path, { query });
        announce(gettext("%(name)s is discarded.", { name: desk.tournament.name }));
        go("#/");
      },
    });
  return panel(
    pgettext("button", "Discard"),
    hint(gettext("For a trial or a duplicate. Nothing is deleted, and you can recover it.")),
    actions(button(gettext("Discard the tournament"), discard)),
  );
}

export async function discardedList(client) {
  const found = await client.items("/v1/tournaments", { mine: true, discarded: true });
  const top = titled(pgettext("heading of a list of tournaments", "Discarded"), BACK);
  if (!found.length) {
    return [
      top,
      empty(gettext("Nothing is discarded. A tournament is discarded under its Settings.")),
    ];
  }
  // A duplicate has the name and date of its twin, so say when each was made.
  const row = (tournament) => [
    [
      h("bdi", tournament.name),
      hint(day(tournament.date)),
      hint(gettext("Created %(time)s", { time: moment(tournament.created_at) })),
    ],
    about(tournament.name, recoverButton(client, tournament)),
  ];
  return [
    top,
    panel(
      ngettext("%(num)s tournament", "%(num)s tournaments", found.length),
      items(pgettext("heading of a list of tournaments", "Discarded"), found.map(row)),
    ),
  ];
}

/** Stands in for every screen of a tournament that is discarded. */
export function discardedScreen({ client, tournament }) {
  const state = gettext(
    "This tournament is discarded. Nobody else can see it, and it takes no changes.",
  );
  return [
    titled(tournament.name, BACK),
    empty(state, recoverButton(client, tournament, "primary")),
  ];
}

function recoverButton(client, { id, name }, look) {
  const recover = async () => {
    await client.send("POST", `/v1/tournaments/${id}/recover`);
    announce(gettext("%(name)s is recovered.", { name }));
    go(`#/${id}`);
  };
  return button(pgettext("button", "Recover"), attempt(recover), look);
}
