// Discarding a tournament, finding it again, and recovering it.

import { h } from "../../dom.js";
import { ask, attempt, reasonField } from "../forms.js";
import { go } from "../routing.js";
import { about, actions, announce, button, empty, hint, items, panel } from "../widgets.js";
import { counted, day, moment } from "../words.js";
import { titled } from "./seasons.js";

const EFFECT =
  "It leaves all lists, leaderboards, ratings and seasons, and its links stop working.";
const BACK = ["All tournaments", "#/"];

export function discardPanel(desk) {
  const discard = () =>
    ask(`Discard ${desk.tournament.name}?`, {
      about: `${EFFECT} You can recover it from the end of your list of tournaments.`,
      fields: reasonField("For the log, as in: Only a trial."),
      submit: "Discard",
      tone: "danger",
      action: async (query) => {
        await desk.client.send("DELETE", desk.path, { query });
        announce(`${desk.tournament.name} is discarded.`);
        go("#/");
      },
    });
  return panel(
    "Discard",
    hint("For a trial or a duplicate. Nothing is deleted, and you can recover it."),
    actions(button("Discard the tournament", discard)),
  );
}

export async function discardedList(client) {
  const found = await client.items("/v1/tournaments", { mine: true, discarded: true });
  const top = titled("Discarded", BACK);
  if (!found.length) {
    return [top, empty("Nothing is discarded. A tournament is discarded under its Settings.")];
  }
  // A duplicate has the name and date of its twin, so say when each was made.
  const row = (tournament) => [
    [
      h("bdi", tournament.name),
      hint(day(tournament.date)),
      hint(`Created ${moment(tournament.created_at)}`),
    ],
    about(tournament.name, recoverButton(client, tournament)),
  ];
  return [top, panel(counted(found.length, "tournament"), items("Discarded", found.map(row)))];
}

/** Stands in for every screen of a tournament that is discarded. */
export function discardedScreen({ client, tournament }) {
  const state = "This tournament is discarded. Nobody else can see it, and it takes no changes.";
  return [titled(tournament.name, BACK), empty(state, recoverButton(client, tournament, "primary"))];
}

function recoverButton(client, { id, name }, look) {
  const recover = async () => {
    await client.send("POST", `/v1/tournaments/${id}/recover`);
    announce(`${name} is recovered.`);
    go(`#/${id}`);
  };
  return button("Recover", attempt(recover), look);
}
