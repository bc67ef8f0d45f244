// One tournament as the desk's screens use it: what is known of it, and how to change it.

import { gettext } from "../../languages.js";
import { nameIn, readEvent } from "../event.js";
import { directorship } from "../keys.js";
import { isLadder } from "../ladder.js";
import { region } from "../live.js";
import { namer, numbered } from "../words.js";

export class Desk {
  #regions = [];
  #turn = Promise.resolve();
  #onRefresh;

  /**
   * `catalog` lists the `layouts` and `rules`. `signal` aborts when the screen is left, and
   * `onRefresh` gets what went wrong, or null.
   */
  constructor({ client, id, catalog, signal, onRefresh }) {
    Object.assign(this, { client, id, catalog, signal });
    this.path = `/v1/tournaments/${id}`;
    this.director = directorship(id);
    this.#onRefresh = onRefresh;
  }

  /** Sets `tournament`, `entrants`, `rounds` the open `disputes` and the `cuts`. */
  async read() {
    const [event, disputes] = await Promise.all([
      readEvent(this.client, this.path),
      this.items("/disputes", { status: "open" }),
    ]);
    const cuts = event.rounds.some(({ stage }) => stage) ? await this.items("/cuts") : [];
    Object.assign(this, event, { disputes, cuts, name: namer(event.entrants) });
  }

  get isOpen() {
    return this.tournament.state === "open";
  }

  get isLadder() {
    return isLadder(this.tournament);
  }

  href = (screen) => `#/${this.id}/${screen}`;
  get = (path, query) => this.client.get(this.path + path, query);
  items = (path, query) => this.client.items(this.path + path, query);
  padName = (id) => nameIn(this.catalog.layouts, id);

  /** For a select. Numbers tell namesakes apart. */
  playerOptions(players = this.entrants) {
    const ids = new Set(players.map(({ id }) => id));
    const chosen = this.entrants.filter(({ id }) => ids.has(id));
    const options = chosen.map((entrant) => [entrant.id, numbered(entrant)]);
    return [
      ["", gettext("Choose…")],
      ...options.sort(([, one], [, other]) => one.localeCompare(other)),
    ];
  }

  /** Sends a change, and brings the screen up to date before resolving to the answer. */
  async change(method, path, body, options) {
    const answer = await this.client.send(method, this.path + path, { body, ...options });
    await this.refresh();
    return answer;
  }

  /**
   * A node that `draw` fills with what `load` fetches, now and whenever that changes. Fields do
   * not belong in it, but beside it or in a dialog, where no refresh disturbs them.
   */
  live(draw, load = () => null) {
    const [node, update] = region(({ loaded }) => draw(loaded));
    this.#regions.push(async () => {
      const { tournament, entrants, rounds, disputes, cuts } = this;
      update({ loaded: await load(), tournament, entrants, rounds, disputes, cuts });
    });
    return node;
  }

  draw() {
    return Promise.all(this.#regions.map((update) => update()));
  }

  /** Never fails. Refreshes take turns, so that an old answer cannot overwrite a newer one. */
  refresh() {
    const once = () => this.read().then(() => this.draw());
    this.#turn = this.#turn.then(once).then(() => this.#onRefresh(null), this.#onRefresh);
    return this.#turn;
  }
}
