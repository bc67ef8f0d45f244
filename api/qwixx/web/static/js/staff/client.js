// The API, called with whichever key the browser holds at that moment.

import * as api from "../api.js";
import { gettext } from "../languages.js";
import { currentPoll } from "./live.js";
import { newId } from "./storage.js";

const TOURNAMENT = /^\/v1\/tournaments\/\w+/;

/** Whether the referee itself has answered, so that sending the same again is pointless. */
export function isVerdict(problem) {
  return problem instanceof api.Problem && !problem.passing && problem.code !== "unexplained";
}

/** The sign-in page of a hall's Wi-Fi answers 200 to everything. */
export function strangeAnswer() {
  const detail = gettext("Something other than the referee answered. Check the Wi-Fi.");
  return new api.Problem({ status: 0, code: "offline", detail });
}

export class Client {
  #currentKey;
  // Pressing a button again after a lost answer must not do its work twice.
  #unanswered = new Map();
  // What polls have read of a tournament since it got the ETag `tag`, as JSON text by request.
  #copy = null;
  // The current poll's question to the server whether that copy still holds.
  #check = null;

  constructor(currentKey) {
    this.#currentKey = currentKey;
  }

  get = (path, query) => this.#read([path, query], () => this.send("GET", path, { query }));
  items = (path, query) =>
    this.#read([path, query, "items"], () => api.items(path, { key: this.#currentKey(), query }));

  /**
   * A tournament's ETag changes with anything under it. So a poll asks for that alone and, while
   * it holds, repeats its earlier answers. Any other read goes to the server.
   */
  async #read(request, load) {
    const tournament = currentPoll && request[0].match(TOURNAMENT)?.[0];
    if (!tournament) return load();
    const occasion = [currentPoll, tournament, this.#currentKey()];
    if (!this.#check?.occasion.every((part, index) => part === occasion[index])) {
      this.#check = { occasion, answers: this.#currentAnswers(tournament) };
    }
    const [answers, name] = [await this.#check.answers, JSON.stringify(request)];
    if (!answers.has(name)) answers.set(name, JSON.stringify(await load()));
    return JSON.parse(answers.get(name));
  }

  async #currentAnswers(tournament) {
    const copy = this.#copy;
    const headers = copy?.tag && { "If-None-Match": copy.tag };
    const answer = await this.request("GET", tournament, { headers });
    if (answer.status === 304) return copy.answers;
    if (answer.data instanceof Blob) throw strangeAnswer();
    const answers = new Map([[JSON.stringify([tournament, null]), JSON.stringify(answer.data)]]);
    this.#copy = { tag: answer.headers.get("ETag"), answers };
    return answers;
  }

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
    } finally {
      // Whoever has made a change must read it back, even in the middle of a poll.
      if (method !== "GET") this.#check = null;
    }
  }
}
