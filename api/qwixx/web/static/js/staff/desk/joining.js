// Joining another organizer's season with a tournament, and leaving it.

import { h } from "../../dom.js";
import { day, gettext, pgettext } from "../../languages.js";
import { agreed, ask, field, form, input, select } from "../forms.js";
import { secretIn } from "../keys.js";
import { go, redraw } from "../routing.js";
import * as storage from "../storage.js";
import { about, announce, button, empty, hint, items, link, panel } from "../widgets.js";
import { titled } from "./seasons.js";

// An invitation waits here while its reader signs in, or creates the tournament.
const WAITING = "invitation";

export const keepInvitation = (secret) => storage.write(WAITING, secret);
export const hasInvitation = () => storage.read(WAITING) !== null;

/** The screen that an invitation's link leads to. */
export async function invitation(client) {
  const top = titled(gettext("Join a season"), [gettext("All tournaments"), "#/"]);
  const secret = storage.read(WAITING);
  const home = link(gettext("All tournaments"), "#/");
  if (!secret) return [top, empty(gettext("No invitation is waiting. Open its link again."), home)];
  const decline = () => {
    storage.remove(WAITING);
    go("#/", { replace: true });
  };
  const beside = [button(pgettext("button", "Decline"), decline, "quiet")];
  const own = await client.items("/v1/tournaments", { mine: true });
  if (!own.length) {
    return [
      top,
      empty(gettext("Create your tournament first. The invitation waits."), home, beside),
    ];
  }
  const options = [
    ["", gettext("Choose…")],
    ...own.map((t) => [t.id, `${t.name}, ${day(t.date)}`]),
  ];
  const fields = field(
    gettext("Your tournament"),
    select("tournament", options, "", { required: true }),
    gettext("If it is not here yet, create it first. The invitation waits."),
  );
  const action = async ({ tournament }) => {
    if (await join(client, tournament, secret)) go(`#/${tournament}/season`, { replace: true });
  };
  return [
    top,
    panel(
      gettext("You are invited"),
      form({ fields, submit: pgettext("button", "Continue"), action, beside }),
    ),
  ];
}

/** Shows whose season it is and what joining gives them. Resolves to whether it was agreed. */
async function join(client, tournamentId, secret) {
  const send = (query) =>
    client.send("POST", `/v1/tournaments/${tournamentId}/series`, {
      body: { invitation: secret },
      query,
    });
  const { series_name: season, series_organizer: owner } = await send({ dry_run: true });
  const terms = [
    gettext(
      "%(organizer)s sees this tournament’s name and date and, once it is closed, its final " +
        "standings. That holds even if it is private.",
      { organizer: owner },
    ),
    gettext(
      "%(organizer)s can enter its best players, as many as they choose, in their own " +
        "tournaments. They then see those players’ full names.",
      { organizer: owner },
    ),
    gettext("The public still sees only the public name of anyone who has one."),
    gettext(
      "They cannot change your tournament or your players, and see nothing else of yours. You " +
        "can leave at any time.",
    ),
  ];
  return agreed(gettext("Join %(season)s?", { season }), {
    fields: terms.map((term) => h("p", term)),
    submit: gettext("Agree and join"),
    action: async () => {
      await send();
      if (storage.read(WAITING) === secret) storage.remove(WAITING);
      announce(gettext("The tournament is in %(season)s.", { season }));
    },
  });
}

export async function memberships(desk) {
  const joined = await desk.client.items("/v1/memberships", { tournament_id: desk.id });
  const row = ({ series_id: id, series_name: season, series_organizer: owner }) => {
    const leave = () =>
      ask(gettext("Leave %(season)s?", { season }), {
        about: gettext(
          "%(organizer)s can enter no more of your players. Those who are in a final stay " +
            "there. To come back, you need a new invitation.",
          { organizer: owner },
        ),
        submit: pgettext("button: leave a season", "Leave"),
        tone: "danger",
        action: () => desk.client.send("DELETE", `${desk.path}/series/${id}`).then(redraw),
      });
    return [
      [h("b", season), hint(gettext("Run by %(organizer)s", { organizer: owner }))],
      about(season, button(pgettext("button: leave a season", "Leave"), leave)),
    ];
  };
  const action = async ({ invitation: pasted }) => {
    if (await join(desk.client, desk.id, secretIn(pasted, "invitation") ?? pasted.trim())) redraw();
  };
  const help = gettext(
    "Paste the link that you were sent. You see what it means before you agree.",
  );
  const fields = field(gettext("Invitation"), input("invitation", { required: true }), help);
  return panel(
    gettext("Another organizer’s season"),
    joined.length > 0 && items(gettext("Seasons joined"), joined.map(row)),
    form({ fields, submit: pgettext("button", "Continue"), action }),
  );
}
