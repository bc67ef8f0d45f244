// Results wait here until the server has answered for them. An entry's id is its Idempotency-Key,
// so it counts once however often, and from however many tabs, it is sent.
//
// An entry's state is "waiting", "held" (by its typist), "refused" or "conflict" while it is in the
// outbox. Then it is a receipt: "sent", or "reported" if it was left to the organizer as a dispute.

import { isVerdict, strangeAnswer } from "./client.js";
import { isAnotherGame } from "./results.js";
import * as storage from "./storage.js";

const RECEIPTS = 100;
const RETRY_MS = 3000;

function stateAfter(problem, draft) {
  if (problem.code !== "result_conflict") return "refused";
  // Whoever reports their own typo expects the conflict, and has nothing more to do. A ladder's
  // game conflicts only with an earlier version of itself.
  return draft.ladder || (draft.isReport && !isAnotherGame(problem)) ? "reported" : "conflict";
}

/** Those who were new when the draft was typed are entrants once its result is stored. */
function withIds(draft, { players }) {
  const entered = (player) =>
    player.id ? player : (players.find(({ name }) => name === player.name) ?? player);
  return { ...draft, sheets: draft.sheets.map((each) => ({ ...each, player: entered(each.player) })) };
}

export class Outbox extends EventTarget {
  /** Why the waiting entries could not go out at the last try, or null. */
  obstacle = null;
  #client;
  #folder;
  #path;
  #timer;
  #sending = false;

  constructor(client, tournamentId) {
    super();
    this.#client = client;
    this.#folder = `outbox/${tournamentId}/`;
    this.#path = `/v1/tournaments/${tournamentId}/results`;
    storage.watch(this.#folder, () => this.#changed());
    addEventListener("online", () => this.flush());
    document.addEventListener("visibilitychange", () => this.flush());
  }

  /** Those in any of these states, or all; oldest first. */
  entries(...states) {
    return storage
      .readAll(this.#folder)
      .filter((entry) => !states.length || states.includes(entry.state))
      .sort((one, other) => one.queued - other.queued);
  }

  /** The latest first. */
  receipts() {
    const when = (entry) => entry.answered ?? entry.queued;
    return this.entries("sent", "reported").sort((one, other) => when(other) - when(one));
  }

  /** `draft` is what was typed, kept so that the entry can be edited. It may replace another. */
  add(body, draft, replacedId) {
    const entry = { id: storage.newId(), queued: Date.now(), state: "waiting", body, draft };
    const old = replacedId && storage.read(this.#folder + replacedId);
    // A game may arrive with its answer lost, and then be edited or be sent with another link. A
    // ladder has no table number to notice that by.
    if (draft.ladder && !draft.isReport) {
      entry.body = { ...body, client_id: old?.body.client_id ?? entry.id };
    }
    if (old) entry.predecessors = [old.id, ...(old.predecessors ?? [])];
    this.#put(entry);
    // One that was stored while it was being edited keeps its receipt.
    if (old && old.state !== "sent") this.discard(old.id);
  }

  setState(id, state, facts = {}) {
    // Another tab may have discarded it while this one waited for an answer.
    const entry = storage.read(this.#folder + id);
    if (entry) this.#put({ ...entry, ...facts, state });
  }

  discard(id) {
    storage.remove(this.#folder + id);
    this.#changed();
  }

  /** Sends what is waiting, in order, and keeps trying for as long as that fails. */
  async flush() {
    if (this.#sending) return;
    clearTimeout(this.#timer);
    this.#sending = true;
    try {
      this.obstacle = await this.#sendWaiting();
    } finally {
      this.#sending = false;
    }
    // Only a new key helps after a 401, and failed sign-ins are rationed.
    if (this.obstacle && this.obstacle.status !== 401) {
      this.#timer = setTimeout(() => this.flush(), RETRY_MS);
    }
    this.dispatchEvent(new Event("change"));
  }

  async #sendWaiting() {
    const tried = new Set();
    let obstacle = null;
    let entry;
    while ((entry = this.entries("waiting").find(({ id }) => !tried.has(id)))) {
      tried.add(entry.id);
      try {
        await this.#send(entry);
      } catch (problem) {
        // An entry that makes the server fail must not hold up those behind it.
        if (problem.status !== 500) return problem;
        obstacle = problem;
      }
    }
    return obstacle;
  }

  async #post(body, key) {
    const headers = { "Idempotency-Key": key };
    const result = await this.#client.send("POST", this.#path, { body, headers });
    if (!result?.scores) throw strangeAnswer();
    return result;
  }

  async #send(entry) {
    const { id, body, draft } = entry;
    try {
      const result = await this.#post(body, id);
      const facts = { result, draft: withIds(draft, result), problem: null, answered: Date.now() };
      // What is stored gets a receipt, even if an edit has replaced the entry meanwhile.
      this.#put({ ...entry, ...facts, state: "sent" });
      this.dispatchEvent(new CustomEvent("sent", { detail: result }));
      for (const old of this.receipts().slice(RECEIPTS)) this.discard(old.id);
    } catch (problem) {
      if (!isVerdict(problem) || problem.status === 401) throw problem;
      const state = stateAfter(problem, draft);
      this.setState(id, state, { problem: { ...problem }, answered: Date.now() });
      if (state === "reported") {
        this.dispatchEvent(new CustomEvent("reported", { detail: problem.current }));
      }
    }
    this.dispatchEvent(new Event("answer"));
  }

  #put(entry) {
    storage.write(this.#folder + entry.id, entry);
    this.#changed();
  }

  #changed() {
    this.dispatchEvent(new Event("change"));
    if (this.entries("waiting").length) this.flush();
  }
}
