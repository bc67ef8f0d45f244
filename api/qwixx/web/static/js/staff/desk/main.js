// The organizer's desk: signing in, and which screen to show.

import { get, post } from "../../api.js";
import { fill, h } from "../../dom.js";
import { gettext } from "../../languages.js";
import { Client } from "../client.js";
import { readCatalog } from "../event.js";
import { ask, hasKeyboard } from "../forms.js";
import { forgetKey, keepKey, keyFor, secretIn, takeFromAddress, watchKeys } from "../keys.js";
import { deskKey, directorships, forgetDirectorship, keepDirectorship } from "../keys.js";
import { poll, region } from "../live.js";
import { focusOn, go, onRoute, redraw, route } from "../routing.js";
import { checked, keyForm } from "../sign-in.js";
import { actions, button, hint, link, notice, panel } from "../widgets.js";
import { howToRun } from "./commands.js";
import { Desk } from "./desk.js";
import { discardedList, discardedScreen } from "./discarding.js";
import { frame } from "./frame.js";
import { home } from "./home.js";
import { invitation, keepInvitation } from "./joining.js";
import { people } from "./people.js";
import { roster } from "./roster.js";
import { season } from "./season.js";
import { seasons } from "./seasons.js";

// The screens that belong to no tournament.
const OF_THE_ACCOUNT = {
  discarded: discardedList,
  join: invitation,
  people,
  roster,
  seasons: (client, id) => (id ? season(client, id) : seasons(client)),
};

const app = document.getElementById("app");
const currentKey = () => deskKey(route()[0]);
const client = new Client(currentKey);
const stage = h(".stack.loose");
const [status, updateStatus] = region(drawStatus);
let catalog = null;
let refresh = null;
let isLockedOut = false;

async function show(signal) {
  const [token, key, invited] = ["token", "key", "invitation"].map(takeFromAddress);
  if (invited) {
    keepInvitation(invited);
    showInAddress("#/join");
  }
  [refresh, stage.inert] = [null, true];
  let content;
  try {
    if (token) await trade(token);
    if (key) await useKey(checked(key));
    const isSignedIn = currentKey() || (!route()[0] && directorships().length);
    content = isSignedIn ? await screen(signal) : signInScreen();
  } catch (problem) {
    if (problem.status === 401 && !signal.aborted) forgetDirectorship(route()[0]);
    content = problem.status === 401 ? signInScreen(problem) : failure(problem);
  }
  if (signal.aborted) return;
  report(null);
  fill(stage, content);
  stage.inert = false;
  document.title = [stage.querySelector("h1").textContent, gettext("Organizer’s desk")].join(" · ");
  scrollTo(0, 0);
  focusOn(stage.querySelector(".screen h2") ?? stage.querySelector("h1"));
  if (hasKeyboard()) stage.querySelector(".table-form [data-part]")?.focus();
}

const showInAddress = (href) => history.replaceState(null, "", href);

async function screen(signal) {
  catalog ??= await readCatalog(client);
  const [id, ...rest] = route();
  if (!id) return home(client, catalog, signOut);
  if (Object.hasOwn(OF_THE_ACCOUNT, id)) return OF_THE_ACCOUNT[id](client, ...rest);
  const onRefresh = (problem) => signal.aborted || report(problem);
  const desk = new Desk({ client, id, catalog, signal, onRefresh });
  await desk.read();
  if (desk.tournament.discarded) return discardedScreen(desk);
  const content = await frame(desk, ...rest);
  await desk.draw();
  if (!signal.aborted) refresh = () => desk.refresh();
  return content;
}

const keyFrom = async (token) => (await post("/v1/sign-ins", { token, name: "Desk" })).secret;

async function trade(token) {
  try {
    keepKey(await keyFrom(token));
  } catch (problem) {
    // People open the link in the terminal again, to get back to the desk.
    if (problem.status !== 401 || !keyFor()) throw problem;
  }
}

async function usePasted(pasted) {
  const token = secretIn(pasted, "token");
  await useKey(token ? await keyFrom(token) : checked(secretIn(pasted, "key") ?? pasted));
}

async function useKey(key) {
  const held = (await get("/v1/me", { key })).key;
  if (held.role === "scorekeeper") {
    throw new Error(
      gettext("This is a scorekeeper’s key. It enters results, but does not open the desk."),
    );
  }
  if (held.role === "director") return direct(held, key);
  forgetDirectorship(route()[0]);
  keepKey(key);
}

async function direct({ id: keyId, tournament_id: id, account_id: organizer }, key) {
  // An organizer who tries the link must not end up with fewer rights.
  const own = keyFor() && (await get("/v1/me", { key: keyFor() }).catch(() => null));
  if (own?.account.id !== organizer) {
    const { name } = await get(`/v1/tournaments/${id}`, { key });
    keepDirectorship({ id, name, keyId, secret: key });
  }
  if (route()[0] === id) return;
  showInAddress(`#/${id}`);
  // Any screen that is up belongs to another tournament.
  if (refresh) redraw();
}

function signInScreen(problem) {
  const advice = [
    gettext(
      "Open the link that the server printed at its first start, or paste a key. You can also " +
        "make a new link.",
    ),
    howToRun("keys link", `--url ${location.origin}`),
  ];
  const form = keyForm((pasted) => usePasted(pasted).then(redraw));
  const why = problem && notice("bad", problem.message);
  return [
    h("h1", gettext("Organizer’s desk")),
    h(".narrow", panel(gettext("Sign in"), why, hint(advice), form)),
  ];
}

function signOut() {
  ask(gettext("Sign out?"), {
    about: gettext(
      "This browser forgets its key. To come back you need a key, or a new sign-in link.",
    ),
    submit: gettext("Sign out"),
    action: () => {
      forgetKey();
      for (const { id } of directorships()) forgetDirectorship(id);
      go("#/");
    },
  });
}

function failure(problem) {
  // A fault of the page itself must reach the console.
  if (problem.status === undefined) reportError(problem);
  const ways = actions(
    button(gettext("Try again"), redraw, "primary"),
    link(gettext("All tournaments"), "#/"),
  );
  return [h("h1", gettext("This cannot be shown")), notice("bad", problem.message), ways];
}

function report(problem) {
  if (problem && problem.status === undefined) reportError(problem);
  isLockedOut = problem?.status === 401;
  updateStatus(problem && { message: problem.message, isLockedOut });
}

// The screen stays as it is, so that nothing typed on it is lost.
function drawStatus(trouble) {
  if (!trouble) return null;
  const lead = h("strong", trouble.message);
  if (!trouble.isLockedOut)
    return notice("warn", lead, " ", gettext("What you see may be out of date."));
  return notice(
    "bad",
    h(
      ".stack",
      lead,
      keyForm((pasted) => usePasted(pasted).then(refresh)),
    ),
  );
}

status.setAttribute("role", "status");
status.classList.add("status");
fill(app, status, stage);
watchKeys(() => (refresh && currentKey() ? refresh() : redraw()));
onRoute(show);
poll(async () => isLockedOut || refresh?.());
