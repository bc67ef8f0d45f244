// What a scorekeeper's page knows of the tournament. The last good copy is kept in the browser,
// so that tables can still be entered when the server is out of reach.

import { Client } from "../client.js";
import { readCatalog, readEvent, readLayout, readRound } from "../event.js";
import { deskKey, keyFor } from "../keys.js";
import { isLadder } from "../ladder.js";
import * as storage from "../storage.js";

export class Room {
  /** Why the last refresh failed, or null. */
  trouble = null;
  #path;
  #slot;
  #keyRead = null;
  #turn = Promise.resolve();

  constructor(id) {
    this.id = id;
    this.client = new Client(() => this.key);
    this.#path = `/v1/tournaments/${id}`;
    this.#slot = `rooms/${id}`;
    /**
     * The `tournament`, its `entrants`, `rounds`, their `details` and `layouts`, the `holder`, and
     * `readAt`, the time at which reading them began. A ladder has a `catalog` and no rounds, and
     * its `details` are those of the games in view.
     */
    this.known = storage.read(this.#slot);
  }

  /** The organizer's own key serves too. */
  get key() {
    return keyFor(this.id) ?? deskKey(this.id);
  }

  /** The descriptions of the layouts that can be played here, by id. */
  get layouts() {
    return this.known.catalog?.pads ?? this.known.layouts;
  }

  get needsKey() {
    const isRefused =
      [401, 403, 404].includes(this.trouble?.status) && this.trouble.code !== "unexplained";
    return !this.key || (isRefused && this.key === this.trouble.key);
  }

  /** Reads the rounds that `inView()` lists again, and any other that has moved on. Never fails. */
  refresh(inView) {
    this.#turn = this.#turn.then(async () => {
      if (this.needsKey && this.trouble?.status !== 404) return;
      const { key } = this;
      try {
        this.known = await this.#read(inView(), key !== this.#keyRead);
        [this.trouble, this.#keyRead] = [null, key];
        storage.write(this.#slot, this.known);
      } catch (problem) {
        this.trouble = Object.assign(problem, { key });
      }
    });
    return this.#turn;
  }

  /** A table as its round's progress has it, if it does. */
  table({ round, table }) {
    return this.known.details[round - 1]?.tables.find((each) => each.table === table);
  }

  forget() {
    this.known = null;
    storage.remove(this.#slot);
  }

  async #read(inView, afresh) {
    const readAt = Date.now();
    const before = afresh ? null : this.known;
    const holder = before?.holder ?? (await this.client.get("/v1/me")).key;
    const event = await readEvent(this.client, this.#path);
    if (isLadder(event.tournament)) {
      const games = [...new Set(inView)].map((game) => readRound(this.client, this.#path, game));
      const details = await Promise.all(games);
      const catalog = before?.catalog ?? (await readCatalog(this.client));
      return { ...event, holder, details, catalog, readAt };
    }
    const details = await Promise.all(
      event.rounds.map((round, index) => {
        const isSame = JSON.stringify(round) === JSON.stringify(before?.rounds[index]);
        if (isSame && !inView.includes(round.round)) return before.details[index];
        const isBare = !round.tables_seated && !round.tables_in && round.round > 1;
        return isBare ? { ...round, tables: [] } : readRound(this.client, this.#path, round.round);
      }),
    );
    const layouts = { ...before?.layouts };
    for (const { layout } of details) layouts[layout] ??= await readLayout(this.client, layout);
    return { ...event, holder, details, layouts, readAt };
  }
}
