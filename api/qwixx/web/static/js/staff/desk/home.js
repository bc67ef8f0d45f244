// The organizer's tournaments.

import { h } from "../../dom.js";
import { ask, checkbox, field, given, input } from "../forms.js";
import { directorships, keyFor } from "../keys.js";
import { isLadder } from "../ladder.js";
import { go } from "../routing.js";
import { actions, announce, badge, button, empty, hint, link, notice, panel } from "../widgets.js";
import { counted, day } from "../words.js";
import { FILE_PATIENCE_MS } from "./importing.js";
import { hasInvitation } from "./joining.js";
import { basicFields } from "./settings.js";

const NO_ARCHIVE =
  "This is not a whole archive, or it is from a later release. An archive’s name ends in .json. To use a spreadsheet, create a tournament and import it under Files.";

// People play different numbers of games in a ladder, so a total would reward turning up.
const LADDER = { format: "ladder", scoring: "average-score" };
const ABOUT_LADDERS =
  "A ladder takes games as they happen, with no rounds. Its time zone is fixed once it has a game.";

export async function home(client, catalog, signOut) {
  const leave = button("Sign out", signOut, "small");
  if (!keyFor()) return [h(".spread", h("h1", "Organizer’s desk"), leave), directed()];
  const [{ account }, tournaments] = await Promise.all([
    client.get("/v1/me"),
    client.items("/v1/tournaments", { mine: true }),
  ]);
  const ways = [
    button("New tournament", () => create(client, catalog), "primary"),
    button("New ladder", () => create(client, catalog, LADDER)),
    button("Restore an archive", () => restore(client)),
    link("Roster", "#/roster"),
    link("Seasons", "#/seasons"),
    link("People", "#/people"),
  ];
  const top = [
    h(".spread", h("h1", "Organizer’s desk"), actions(hint(account.name), leave)),
    hasInvitation() && notice("info", h("a", { href: "#/join" }, "An invitation is waiting")),
    directed(),
  ];
  const discarded = h("p", h("a", { href: "#/discarded" }, "Discarded tournaments"));
  if (!tournaments.length)
    return [top, empty("You have no tournament yet. Create the first.", ways), discarded];
  return [
    top,
    actions(ways),
    h("ul.plain.grid", { "aria-label": "Tournaments" }, tournaments.map(card)),
    discarded,
  ];
}

function directed() {
  const held = directorships();
  const row = ({ id, name }) => h("p", h("a", { href: `#/${id}` }, name));
  return held.length > 0 && panel("You direct", held.map(row));
}

function card(tournament) {
  const { id, name, date, rounds, state, visibility } = tournament;
  const states = [
    state === "open" ? badge("Open", "good") : badge("Closed"),
    isLadder(tournament) && badge("Ladder"),
    visibility === "private" && badge("Private", "info"),
  ];
  const facts = hint(day(date), rounds && ` · ${counted(rounds, "round")}`);
  return h(
    "li.card.stack.tight",
    h("h2", h("a", { href: `#/${id}` }, name)),
    facts,
    actions(states),
  );
}

function create(client, catalog, kind = {}) {
  const today = new Date(Date.now() - new Date().getTimezoneOffset() * 60_000);
  const defaults = {
    date: today.toISOString().slice(0, 10),
    time_zone: Intl.DateTimeFormat().resolvedOptions().timeZone,
    table_size: 4,
    ...kind,
  };
  ask(isLadder(kind) ? "New ladder" : "New tournament", {
    about: isLadder(kind) ? ABOUT_LADDERS : "All of this can be changed later, under Settings.",
    fields: basicFields(defaults, catalog),
    submit: "Create",
    action: async (values) => {
      const body = { ...kind, ...given(values) };
      const { id } = await client.send("POST", "/v1/tournaments", { body });
      go(`#/${id}/players`);
    },
  });
}

function restore(client) {
  ask("Restore an archive", {
    about: "An archive, downloaded under Files here or on another server, becomes a tournament.",
    fields: [
      field("Archive", input("file", { type: "file", required: true })),
      checkbox("copy", "Make a copy if the tournament is here in another state", false),
    ],
    submit: "Restore",
    action: async ({ file, copy }) => {
      const body = new Blob([file], { type: "application/json" });
      const options = { body, query: { copy }, patience: FILE_PATIENCE_MS };
      const restoring = client.send("POST", "/v1/archives", options);
      const { stored, tournament } = await restoring.catch(refuseArchive);
      announce(stored ? "The tournament is restored." : "This tournament was here already.");
      go(`#/${tournament.id}`);
    },
  });
}

// No form has the fields that a refusal of an archive points at.
function refuseArchive(problem) {
  const faults = problem.errors ?? [];
  if (problem.code === "unparsable" || faults.some(({ pointer }) => /^(\/format)?$/.test(pointer))) {
    throw new Error(NO_ARCHIVE);
  }
  if (!faults.length) throw problem;
  const particulars = faults.map(({ pointer, detail }) => `At ${pointer} in the file: ${detail}`);
  throw Object.assign(new Error("This archive is damaged. Download it again."), { particulars });
}
