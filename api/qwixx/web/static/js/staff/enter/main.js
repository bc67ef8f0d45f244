// The page on which scorekeepers enter results.

import { get } from "../../api.js";
import { fill, h } from "../../dom.js";
import { currentRound } from "../event.js";
import { ask, count, field, form, hasKeyboard } from "../forms.js";
import { forgetKey, keepKey, keyFor, secretIn, takeFromAddress, watchKeys } from "../keys.js";
import { poll, region } from "../live.js";
import { Outbox } from "../outbox.js";
import { go, onRoute, redraw, route } from "../routing.js";
import { checked, keyForm } from "../sign-in.js";
import * as storage from "../storage.js";
import { announce, button, hint, link, notice, panel } from "../widgets.js";
import { counted, namer, tableName } from "../words.js";
import { prepareForOutage } from "./offline.js";
import { UNSENT, outboxView, receipts } from "./outbox-view.js";
import { Room } from "./room.js";
import { roundHeading, tablesView } from "./tables-view.js";
import { Typing } from "./typing.js";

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

function roundInView() {
  const rounds = room.known?.rounds;
  return rounds && (rounds[route()[0] - 1]?.round ?? currentRound(rounds));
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
  await room.refresh(roundInView());
  if (wasBlank && room.known) redraw();
  // The outbox stops at a 401, even if a new key came while that answer was on its way.
  if (!room.trouble && outbox.obstacle?.status === 401) outbox.flush();
  update();
}

function drawTop({ name, holder }) {
  document.title = `Enter results · ${name ?? "Qwixx referee"}`;
  const leave = keyFor(room.id)
    ? button("Sign out", signOut, "small")
    : link("Back to the desk", `/desk#/${room.id}`, "small");
  const title = h("div", name && h("p.eyebrow", "Enter results"), h("h1", name ?? "Enter results"));
  return h(".spread", title, holder && h(".cluster", hint(holder.name), leave));
}

function drawStatus({ outage, waiting, stuck, isReliable }) {
  const kept =
    waiting > 0 && `${counted(waiting, "result is", "results are")} waiting on this device.`;
  const carryOn = room.known ? "Keep typing." : "Trying again.";
  return [
    (outage || kept) && notice("info", outage && [h("strong", outage), ` ${carryOn} `], kept),
    stuck > 0 &&
      notice("bad", `${counted(stuck, "result needs", "results need")} you in the outbox.`),
    !isReliable &&
      notice("bad", "This browser stores nothing. Keep the page open until all is sent."),
  ];
}

function drawSignIn(needed) {
  if (!needed) return null;
  const advice = "Scan the organizer’s QR code, or paste the link here. Nothing you typed is lost.";
  return panel("Sign in", needed.why && notice("bad", needed.why), hint(advice), keyForm(useKey));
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
  ask("Sign out?", {
    about: "To come back you need a link from the organizer. What is not sent waits until then.",
    submit: "Sign out",
    action: () => {
      forgetKey(room.id);
      room.forget();
      for (const { id } of outbox.entries("sent")) outbox.discard(id);
      go("#/");
    },
  });
}

function showTables() {
  const open = (table) => typing.open(roundInView(), table);
  const name = (player) => namer(room.known.entrants)(player);
  // Only trouble goes on top. What merely waits must not push the tables about under a thumb.
  const box = () => outboxView(outbox, name, (entry) => typing.edit(entry));
  const [above, updateAbove] = region(({ round }) => [
    stuck().length > 0 && box(),
    roundHeading(room.known, round),
  ]);
  const [below, updateBelow] = region(({ round, drafts }) => {
    const between = !stuck().length && box();
    const tables = tablesView({ round, drafts, entries: unsent(), name, onOpen: open, between });
    return [tables, receipts(outbox, name)];
  });
  const number = count("table", null, { required: true, inputmode: "numeric" });
  const jump = form({
    fields: field("Table number", number),
    submit: "Open",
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
      all: outbox.entries(),
    };
    updateAbove(data);
    updateBelow(data);
  };
  fill(stage, above, jump, below);
  updateStage();
  scrollTo(0, 0);
  if (hasKeyboard()) number.focus({ preventScroll: true });
}

function jumpTo({ table }) {
  const round = room.known.details[roundInView() - 1];
  if (table > (round.tables_seated ?? Infinity)) {
    throw new Error(`Round ${round.round} has ${counted(round.tables_seated, "table")}.`);
  }
  typing.open(round.round, table);
}

function show(signal) {
  const key = takeFromAddress("key");
  if (key) keepKey(key, room.id);
  const [screen, id] = route();
  updateStage = () => {};
  if (!room.known) fill(stage);
  else if (screen !== "typing" || !typing.show(id, stage, signal)) showTables();
  update();
  keyChanged();
}

status.setAttribute("role", "status");
status.classList.add("status");
fill(app, top, status, signIn, stage);
outbox.addEventListener("change", update);
outbox.addEventListener("sent", ({ detail }) => announce(`${tableName(detail)} is saved.`));
outbox.addEventListener("answer", refresh);
storage.watch("drafts/", update);
watchKeys(keyChanged);
onRoute(show);
poll(refresh);
addEventListener("beforeunload", (event) => {
  if (!storage.isReliable() && unsent().length + typing.begun().length) event.preventDefault();
});
prepareForOutage(() => Boolean(room.trouble?.passing || !navigator.onLine));
