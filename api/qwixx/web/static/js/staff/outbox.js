// Results wait here until the server has answered for them. An entry's id is its Idempotency-Key,
// so it counts once however often, and from however many tabs, it is sent.
//
// An entry's state is "waiting", "held" (by its typist), "refused", "conflict" or "sent".

import { isVerdict, strangeAnswer } from "./client.js";
import * as storage from "./storage.js";

const RECEIPTS = 5;
const RETRY_MS = 3000;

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

  /** `draft` is what was typed, kept so that the entry can be edited. */
  add(body, draft) {
    this.#put({ id: storage.newId(), queued: Date.now(), state: "waiting", body, draft });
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

  async #send({ id, body }) {
    try {
      const headers = { "Idempotency-Key": id };
      const result = await this.#client.send("POST", this.#path, { body, headers });
      if (!result?.scores) throw strangeAnswer();
      this.setState(id, "sent", { result, problem: null, answered: Date.now() });
      this.dispatchEvent(new CustomEvent("sent", { detail: result }));
      const receipts = this.entries("sent").sort((one, other) => other.answered - one.answered);
      for (const old of receipts.slice(RECEIPTS)) this.discard(old.id);
    } catch (problem) {
      if (!isVerdict(problem) || problem.status === 401) throw problem;
      const state = problem.code === "result_conflict" ? "conflict" : "refused";
      this.setState(id, state, { problem: { ...problem } });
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
