// The organizer's tournaments.

import { h } from "../../dom.js";
import { day, gettext, ngettext, pgettext } from "../../languages.js";
import { ask, checkbox, field, given, input } from "../forms.js";
import { directorships, keyFor } from "../keys.js";
import { isLadder } from "../ladder.js";
import { go } from "../routing.js";
import { actions, announce, badge, button, empty, hint, link, notice, panel } from "../widgets.js";
import { FILE_PATIENCE_MS } from "./importing.js";
import { hasInvitation } from "./joining.js";
import { basicFields } from "./settings.js";

const NO_ARCHIVE = gettext(
  "This is not a whole archive, or it is from a later release. An archive’s name ends in " +
    ".json. To use a spreadsheet, create a tournament and import it under Files.",
);

// People play different numbers of games in a ladder, so a total would reward turning up.
const LADDER = { format: "ladder", scoring: "average-score" };
const ABOUT_LADDERS = gettext(
  "A ladder takes games as they happen, with no rounds. Its time zone is fixed once it has a game.",
);

export async function home(client, catalog, signOut) {
  const leave = button(gettext("Sign out"), signOut, "small");
  if (!keyFor()) return [h(".spread", h("h1", gettext("Organizer’s desk")), leave), directed()];
  const [{ account }, tournaments] = await Promise.all([
    client.get("/v1/me"),
    client.items("/v1/tournaments", { mine: true }),
  ]);
  const ways = [
    button(gettext("New tournament"), () => create(client, catalog), "primary"),
    button(gettext("New ladder"), () => create(client, catalog, LADDER)),
    button(gettext("Restore an archive"), () => restore(client)),
    link(pgettext("all of an organizer's players", "Roster"), "#/roster"),
    link(gettext("Seasons"), "#/seasons"),
    link(pgettext("those who can use the account", "People"), "#/people"),
    tournaments.some(isOnPageOf(account)) &&
      h("a.button", { href: `/organizers/${account.id}`, target: "_blank" }, gettext("Public page")),
  ];
  const top = [
    h(".spread", h("h1", gettext("Organizer’s desk")), actions(hint(account.name), leave)),
    hasInvitation() &&
      notice("info", h("a", { href: "#/join" }, gettext("An invitation is waiting"))),
    directed(),
  ];
  const discarded = h("p", h("a", { href: "#/discarded" }, gettext("Discarded tournaments")));
  if (!tournaments.length)
    return [top, empty(gettext("You have no tournament yet. Create the first."), ways), discarded];
  return [
    top,
    actions(ways),
    h("ul.plain.grid", { "aria-label": gettext("Tournaments") }, tournaments.map(card)),
    discarded,
  ];
}

// An admin's list has everybody's tournaments.
const isOnPageOf = (account) => (tournament) =>
  tournament.account_id === account.id && tournament.visibility === "public";

function directed() {
  const held = directorships();
  const row = ({ id, name }) => h("p", h("a", { href: `#/${id}` }, name));
  return held.length > 0 && panel(gettext("You direct"), held.map(row));
}

function card(tournament) {
  const { id, name, date, rounds, state, visibility } = tournament;
  const states = [
    state === "open"
      ? badge(pgettext("state of a tournament", "Open"), "good")
      : badge(pgettext("state of a tournament", "Closed")),
    isLadder(tournament) && badge(gettext("Ladder")),
    visibility === "private" && badge(pgettext("state of a tournament", "Private"), "info"),
  ];
  const facts = hint(
    day(date),
    rounds && [" · ", ngettext("%(num)s round", "%(num)s rounds", rounds)],
  );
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
  ask(isLadder(kind) ? gettext("New ladder") : gettext("New tournament"), {
    about: isLadder(kind)
      ? ABOUT_LADDERS
      : gettext("All of this can be changed later, under Settings."),
    fields: basicFields(defaults, catalog),
    submit: gettext("Create"),
    action: async (values) => {
      const body = { ...kind, ...given(values) };
      const { id } = await client.send("POST", "/v1/tournaments", { body });
      go(`#/${id}/players`);
    },
  });
}

function restore(client) {
  ask(gettext("Restore an archive"), {
    about: gettext(
      "An archive, downloaded under Files here or on another server, becomes a tournament.",
    ),
    fields: [
      field(gettext("Archive"), input("file", { type: "file", required: true })),
      checkbox("copy", gettext("Make a copy if the tournament is here in another state"), false),
    ],
    submit: pgettext("button", "Restore"),
    action: async ({ file, copy }) => {
      const body = new Blob([file], { type: "application/json" });
      const options = { body, query: { copy }, patience: FILE_PATIENCE_MS };
      const restoring = client.send("POST", "/v1/archives", options);
      const { stored, tournament } = await restoring.catch(refuseArchive);
      announce(
        stored
          ? gettext("The tournament is restored.")
          : gettext("This tournament was here already."),
      );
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
  const particulars = faults.map(({ pointer, detail }) =>
    gettext("At %(pointer)s in the file: %(detail)s", { pointer, detail }),
  );
  throw Object.assign(new Error(gettext("This archive is damaged. Download it again.")), {
    particulars,
  });
}
