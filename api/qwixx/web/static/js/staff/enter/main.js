// The page on which scorekeepers enter results.

import { get } from "../../api.js";
import { fill, h } from "../../dom.js";
import { gettext, ngettext, pgettext } from "../../languages.js";
import { PAD_CHANGED } from "../entry/verdict.js";
import { currentRound } from "../event.js";
import { ask, count, field, form, hasKeyboard } from "../forms.js";
import { forgetKey, keepKey, keyFor, secretIn, takeFromAddress, watchKeys } from "../keys.js";
import { isLadder } from "../ladder.js";
import { poll, region } from "../live.js";
import { Outbox } from "../outbox.js";
import { isAnotherGame } from "../results.js";
import { go, onRoute, redraw, route } from "../routing.js";
import { checked, keyForm } from "../sign-in.js";
import * as storage from "../storage.js";
import { announce, button, hint, link, notice, panel } from "../widgets.js";
import { namer, tableName } from "../words.js";
import { fateOf, storedFor } from "./fate.js";
import { ladderView, lastPlayers } from "./ladder-view.js";
import { checkTable } from "./moving.js";
import { prepareForOutage, survivesReload } from "./offline.js";
import { UNSENT, outboxView } from "./outbox-view.js";
import { cutWarning, lateMoveWarning, receiptsOf, receiptsView, worthListing } from "./receipts.js";
import { Room } from "./room.js";
import { tableNews } from "./table-news.js";
import { roundHeading, tablesView } from "./tables-view.js";
import { Typing } from "./typing.js";

const SENT = pgettext("heading: results that were sent", "Sent");

const app = document.getElementById("app");
const room = new Room(app.dataset.tournament);
const outbox = new Outbox(room.client, room.id);
const typing = new Typing(room, outbox);
const [top, updateTop] = region(drawTop);
const [status, updateStatus] = region(drawStatus);
const [signIn, updateSignIn] = region(drawSignIn);
const stage = h(".stack");
let updateStage = () => {};

const unsent = () => outbox.entries(...Object.keys(UNSENT));
const stuck = () => unsent().filter(({ state }) => state !== "waiting");
const name = (player) => namer(room.known.entrants)(player);
const receipts = () => receiptsOf(outbox, room.known);
const reopen = (receipt) => typing.reopen(receipt);

function roundInView() {
  const rounds = room.known?.rounds;
  const [screen, id] = route();
  const chosen = screen === "typing" ? typing.drafts.get(id)?.round : screen;
  return rounds && (rounds[chosen - 1]?.round ?? currentRound(rounds));
}

/** The rounds of everything on the screen that must follow the server. */
function roundsToWatch() {
  // Which games a ladder's receipts are about is known before anything else is.
  const games = worthListing(receiptsOf(outbox, { details: [] }))
    .map(({ entry }) => storedFor(entry))
    .filter((stored) => stored.played_at);
  if (!room.known || isLadder(room.known.tournament)) return games.map(({ round }) => round);
  const listed = worthListing(receipts(), roundInView()).map(({ entry }) => entry);
  return [roundInView(), ...[...listed, ...stuck()].map(({ body }) => body.round)];
}

// A game that only clashed with another's table number is stored nowhere, and must stay in sight.
function fileSettledConflicts() {
  for (const entry of outbox.entries("conflict")) {
    const isSettled = fateOf(entry, room.known).state !== "disputed";
    if (isSettled && !isAnotherGame(entry.problem)) outbox.setState(entry.id, "reported");
  }
}

function update() {
  const { known, trouble, needsKey, key } = room;
  const waiting = outbox.entries("waiting").length;
  const obstacle = trouble ?? (waiting ? outbox.obstacle : null);
  updateTop({ name: known?.tournament.name, holder: key && { name: known?.holder.name } });
  updateSignIn(needsKey && { why: key && trouble.message });
  updateStatus({
    outage: !needsKey && obstacle?.message,
    waiting: needsKey || obstacle ? waiting : 0,
    stuck: stuck().length,
    isReliable: storage.isReliable(),
  });
  updateStage();
}

async function refresh() {
  const wasBlank = !room.known;
  await room.refresh(roundsToWatch);
  if (room.known) fileSettledConflicts();
  if (wasBlank && room.known) redraw();
  // The outbox stops at a 401, even if a new key came while that answer was on its way.
  if (!room.trouble && outbox.obstacle?.status === 401) outbox.flush();
  update();
}

function drawTop({ name, holder }) {
  document.title = [gettext("Enter results"), name ?? gettext("Qwixx referee")].join(" · ");
  const leave = keyFor(room.id)
    ? button(gettext("Sign out"), signOut, "small")
    : link(gettext("Back to the desk"), `/desk#/${room.id}`, "small");
  const title = h(
    "div",
    name && h("p.eyebrow", gettext("Enter results")),
    h("h1", name ?? gettext("Enter results")),
  );
  return h(".spread", title, holder && h(".cluster", hint(holder.name), leave));
}

function drawStatus({ outage, waiting, stuck, isReliable }) {
  const kept =
    waiting > 0 &&
    ngettext(
      "%(num)s result is waiting on this device.",
      "%(num)s results are waiting on this device.",
      waiting,
    );
  const keepTyping = survivesReload()
    ? gettext("Keep typing.")
    : gettext("Keep typing, and do not reload the page.");
  const carryOn = room.known ? keepTyping : gettext("Trying again.");
  return [
    (outage || kept) && notice("info", outage && [h("strong", outage), ` ${carryOn} `], kept),
    stuck > 0 &&
      notice(
        "bad",
        ngettext(
          "%(num)s result needs you in the outbox.",
          "%(num)s results need you in the outbox.",
          stuck,
        ),
      ),
    !isReliable &&
      notice("bad", gettext("This browser stores nothing. Keep the page open until all is sent.")),
  ];
}

function drawSignIn(needed) {
  if (!needed) return null;
  const advice = gettext(
    "Scan the organizer’s QR code, or paste the link here. Nothing you typed is lost.",
  );
  return panel(
    gettext("Sign in"),
    needed.why && notice("bad", needed.why),
    hint(advice),
    keyForm(useKey),
  );
}

async function useKey(pasted) {
  const key = checked(secretIn(pasted, "key") ?? pasted);
  await get(`/v1/tournaments/${room.id}/rounds/1/progress`, { key });
  keepKey(key, room.id);
  await keyChanged();
}

function keyChanged() {
  outbox.flush();
  return refresh();
}

function signOut() {
  ask(gettext("Sign out?"), {
    about: gettext(
      "To come back you need a link from the organizer. What is not sent waits until then.",
    ),
    submit: gettext("Sign out"),
    action: () => {
      forgetKey(room.id);
      for (const { id } of outbox.receipts()) outbox.discard(id);
      room.forget();
      go("#/");
    },
  });
}

function showTables() {
  // The address names the round from now on, so that only the typist ever changes it.
  history.replaceState(null, "", `#/${roundInView()}`);
  const open = (table) => typing.open(roundInView(), table);
  // Only trouble goes on top. What merely waits must not push the tables about under a thumb.
  const box = () => outboxView(outbox, name, room.layouts, (entry) => typing.edit(entry));
  const [above, updateAbove] = region(({ round, sent }) => [
    sent.map(cutWarning),
    sent.map((receipt) => lateMoveWarning(receipt, outbox.entries())),
    stuck().length > 0 && box(),
    roundHeading(room.known, round),
  ]);
  const [below, updateBelow] = region(({ round, drafts, sent }) => {
    const between = !stuck().length && box();
    const layout = room.layouts[round.layout];
    const tables = tablesView({
      round,
      drafts,
      entries: unsent(),
      name,
      layout,
      onOpen: open,
      between,
    });
    return [tables, receiptsView(SENT, sent, name, room, reopen)];
  });
  const number = count("table", null, { required: true, inputmode: "numeric" });
  const jump = form({
    fields: field(gettext("Table number"), number),
    submit: pgettext("button: show a result or a tournament", "Open"),
    tone: "secondary",
    action: jumpTo,
  });
  jump.className = "jump";
  updateStage = () => {
    const { tournament, entrants, rounds, details } = room.known;
    const round = details[roundInView() - 1];
    const data = {
      tournament,
      entrants,
      rounds,
      round,
      drafts: typing.begun(),
      unsent: unsent(),
      sent: worthListing(receipts(), round.round),
    };
    updateAbove(data);
    updateBelow(data);
  };
  fill(stage, above, jump, below);
  updateStage();
  scrollTo(0, 0);
  if (hasKeyboard()) number.focus({ preventScroll: true });
}

function showLadder() {
  const box = () => outboxView(outbox, name, room.layouts, (entry) => typing.edit(entry));
  const onStart = (players) => typing.startGame(players);
  const [node, updateNode] = region((data) => [
    stuck().length > 0 && box(),
    ladderView({ ...data, name, onStart }),
    !stuck().length && box(),
    receiptsView(SENT, data.sent, name, room, reopen),
  ]);
  updateStage = () => {
    const { tournament, entrants } = room.known;
    const last = lastPlayers(outbox, room.known);
    const [drafts, sent] = [typing.begun(), worthListing(receipts())];
    updateNode({ tournament, entrants, last, drafts, sent, unsent: unsent() });
  };
  fill(stage, node);
  updateStage();
  scrollTo(0, 0);
  if (hasKeyboard()) node.querySelector(".primary").focus({ preventScroll: true });
}

function jumpTo({ table }) {
  const round = room.known.details[roundInView() - 1];
  checkTable(round, table);
  typing.open(round.round, table);
}

/** Shows a draft's form under what is known of its table, and says whether there is such a draft. */
function showForm(id, signal) {
  const draft = typing.drafts.get(id);
  const [news, updateNews] = region(({ table, own }) => {
    if (draft.reopens || draft.replaces || !table?.result_id) return null;
    if (own) return receiptsView(gettext("Sent from here"), [own], name, room, reopen);
    return tableNews(table, name, room.layouts[room.known.details[draft.round - 1].layout]);
  });
  if (!typing.show(id, stage, news, signal)) return false;
  if (draft.ladder) return true;
  const playedOn = () => {
    const { layout, rules } = room.known?.details[draft.round - 1] ?? {};
    return `${layout} ${rules}`;
  };
  const shown = playedOn();
  updateStage = () => {
    if (playedOn() !== shown) {
      redraw();
      return announce(PAD_CHANGED);
    }
    const table = room.table(draft);
    const isCurrent = ({ table: now, state }) =>
      now?.result_id === table?.result_id && state !== "corrected";
    updateNews({ table, own: receipts().find(isCurrent) });
  };
  return true;
}

function show(signal) {
  const key = takeFromAddress("key");
  if (key) keepKey(key, room.id);
  const [screen, id] = route();
  updateStage = () => {};
  if (!room.known) fill(stage);
  else if (screen !== "typing" || !showForm(id, signal)) {
    (isLadder(room.known.tournament) ? showLadder : showTables)();
  }
  update();
  keyChanged();
}

status.setAttribute("role", "status");
status.classList.add("status");
fill(app, top, status, signIn, stage);
outbox.addEventListener("change", update);
outbox.addEventListener("sent", ({ detail }) => {
  if (detail.void) return; // it had arrived before, and its receipt says the rest
  const [table, warnings] = [tableName(detail), detail.warnings.length];
  announce(
    warnings
      ? ngettext(
          "%(table)s is saved, with %(num)s warning.",
          "%(table)s is saved, with %(num)s warnings.",
          warnings,
          { table },
        )
      : gettext("%(table)s is saved.", { table }),
  );
});
outbox.addEventListener("reported", ({ detail }) =>
  announce(gettext("%(table)s is reported to the organizer.", { table: tableName(detail) })),
);
outbox.addEventListener("answer", refresh);
storage.watch("drafts/", update);
watchKeys(keyChanged);
onRoute(show);
poll(refresh);
addEventListener("beforeunload", (event) => {
  if (!storage.isReliable() && unsent().length + typing.begun().length) event.preventDefault();
});
prepareForOutage(() => Boolean(room.trouble?.passing || !navigator.onLine));
