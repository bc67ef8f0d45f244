// The organizer's desk: signing in, and which screen to show.

import { get, items, post } from "../../api.js";
import { fill, h } from "../../dom.js";
import { Client } from "../client.js";
import { ask, hasKeyboard } from "../forms.js";
import { forgetKey, keepKey, keyFor, secretIn, takeFromAddress, watchKeys } from "../keys.js";
import { poll, region } from "../live.js";
import { focusOn, go, onRoute, redraw, route } from "../routing.js";
import { checked, keyForm } from "../sign-in.js";
import { actions, button, hint, link, notice, panel } from "../widgets.js";
import { howToRun } from "./commands.js";
import { Desk } from "./desk.js";
import { frame } from "./frame.js";
import { home } from "./home.js";

const app = document.getElementById("app");
const client = new Client(keyFor);
const stage = h(".stack.loose");
const [status, updateStatus] = region(drawStatus);
let catalog = null;
let refresh = null;
let isLockedOut = false;

async function show(signal) {
  const token = takeFromAddress("token");
  [refresh, stage.inert] = [null, true];
  let content;
  try {
    if (token) await trade(token);
    content = keyFor() ? await screen(signal) : signInScreen();
  } catch (problem) {
    content = problem.status === 401 ? signInScreen(problem) : failure(problem);
  }
  if (signal.aborted) return;
  report(null);
  fill(stage, content);
  stage.inert = false;
  document.title = `${stage.querySelector("h1").textContent} · Organizer’s desk`;
  scrollTo(0, 0);
  focusOn(stage.querySelector(".screen h2") ?? stage.querySelector("h1"));
  if (hasKeyboard()) stage.querySelector(".table-form [data-part]")?.focus();
}

async function screen(signal) {
  catalog ??= await readCatalog();
  const [id, ...rest] = route();
  if (!id) return home(client, catalog, signOut);
  const onRefresh = (problem) => signal.aborted || report(problem);
  const desk = new Desk({ client, id, catalog, signal, onRefresh });
  await desk.read();
  const content = await frame(desk, ...rest);
  await desk.draw();
  if (!signal.aborted) refresh = () => desk.refresh();
  return content;
}

async function readCatalog() {
  const options = async (path) => (await items(path)).map(({ id, name }) => [id, name]);
  const [layouts, rules] = await Promise.all([options("/v1/layouts"), options("/v1/rules")]);
  return { layouts: [...layouts, ["other", "Another pad (totals only)"]], rules };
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
  const key = token ? await keyFrom(token) : checked(pasted);
  if ((await get("/v1/me", { key })).key.role === "scorekeeper") {
    throw new Error("This is a scorekeeper’s key. It enters results, but does not open the desk.");
  }
  keepKey(key);
}

function signInScreen(problem) {
  const advice = [
    "Open the link that the server printed at its first start, or paste a key. For a new link, ",
    howToRun("keys link", `--url ${location.origin}`),
  ];
  const form = keyForm((pasted) => usePasted(pasted).then(redraw));
  const why = problem && notice("bad", problem.message);
  return [h("h1", "Organizer’s desk"), h(".narrow", panel("Sign in", why, hint(advice), form))];
}

function signOut() {
  ask("Sign out?", {
    about: "This browser forgets its key. To come back you need a key, or a new sign-in link.",
    submit: "Sign out",
    action: () => {
      forgetKey();
      go("#/");
    },
  });
}

function failure(problem) {
  // A fault of the page itself must reach the console.
  if (problem.status === undefined) reportError(problem);
  const ways = actions(button("Try again", redraw, "primary"), link("All tournaments", "#/"));
  return [h("h1", "This cannot be shown"), notice("bad", problem.message), ways];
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
  if (!trouble.isLockedOut) return notice("warn", lead, " What you see may be out of date.");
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
watchKeys(() => (refresh && keyFor() ? refresh() : redraw()));
onRoute(show);
poll(async () => isLockedOut || refresh?.());
