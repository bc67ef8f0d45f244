// The API, called with whichever key the browser holds at that moment.

import * as api from "../api.js";
import { newId } from "./storage.js";

/** Whether the referee itself has answered, so that sending the same again is pointless. */
export function isVerdict(problem) {
  return problem instanceof api.Problem && !problem.passing && problem.code !== "unexplained";
}

/** The sign-in page of a hall's Wi-Fi answers 200 to everything. */
export function strangeAnswer() {
  const detail = "Something other than the referee answered. Check the Wi-Fi.";
  return new api.Problem({ status: 0, code: "offline", detail });
}

export class Client {
  #currentKey;
  // Pressing a button again after a lost answer must not do its work twice.
  #unanswered = new Map();

  constructor(currentKey) {
    this.#currentKey = currentKey;
  }

  get = (path, query) => this.send("GET", path, { query });
  items = (path, query) => api.items(path, { key: this.#currentKey(), query });

  /** Resolves to the JSON of the answer. The options are those of `api.request`. */
  async send(method, path, options = {}) {
    const { data } = await this.request(method, path, options);
    if (data instanceof Blob) throw strangeAnswer();
    return data;
  }

  async request(method, path, options = {}) {
    const signature = JSON.stringify([path, options]);
    const replayable = method === "POST" && !(options.body instanceof Blob);
    if (replayable && !this.#unanswered.has(signature)) this.#unanswered.set(signature, newId());
    const replay = replayable && { "Idempotency-Key": this.#unanswered.get(signature) };
    const headers = { ...replay, ...options.headers };
    try {
      const answer = await api.request(method, path, {
        ...options,
        headers,
        key: this.#currentKey(),
      });
      this.#unanswered.delete(signature);
      return answer;
    } catch (problem) {
      if (isVerdict(problem)) this.#unanswered.delete(signature);
      throw problem;
    }
  }
}
