// Whose sheets a draft has: those of the seating or, failing that, whoever the typist chooses.

import { h } from "../../dom.js";
import { gettext } from "../../languages.js";
import { actions, button, notice, spoken } from "../widgets.js";
import { listed, namer, numbered } from "../words.js";
import { blankSheet, isUntouched, modeOf } from "./draft.js";
import { playerPicker } from "./player-picker.js";

// How many sheets the API takes for one table.
const [FEWEST, MOST] = [2, 5];

const sheetName = (seat) => gettext("Sheet %(sheet)s", { sheet: seat + 1 });

export class Seats {
  #draft;
  #sheets;
  #seated;
  #event;
  #listeners;
  #isFixed;

  /** `onRearrange` gets the seat to go to after one was added or removed. */
  constructor(draft, seated, event, listeners) {
    this.#draft = draft;
    this.#sheets = draft.sheets;
    this.#seated = seated;
    this.#event = event;
    this.#listeners = listeners;
    const isAsSeated = seated && this.#sheets.every(({ player }) => this.#isSeated(player));
    this.#isFixed = Boolean(isAsSeated || draft.isRematch);
  }

  #isSeated(player) {
    return this.#seated.some(({ id }) => id === player?.id);
  }

  names() {
    const name = namer(this.#event.entrants);
    const marked = (player) =>
      player.id ? name(player) : gettext("%(name)s (new player)", { name: player.name });
    return this.#sheets.map(({ player }, seat) => (player ? marked(player) : sheetName(seat)));
  }

  /** The organizer may have swapped players since the typing began, or the draft was moved. */
  warning() {
    const isStranger = ({ player }) => player && !this.#isSeated(player);
    if (!this.#seated || !this.#sheets.some(isStranger)) return null;
    const now = listed(this.#seated.map(namer(this.#event.entrants)));
    const adopt = () => {
      this.#sheets.forEach((sheet, seat) => (sheet.player = this.#seated[seat]));
      this.#listeners.onRearrange(0);
    };
    const fits = this.#seated.length === this.#sheets.length;
    return notice(
      "warn",
      h(
        "p",
        gettext("This table is now seated as %(names)s. Check whose sheets these are.", {
          names: now,
        }),
      ),
      fits && button(gettext("Use these names, in this order"), adopt, "small"),
    );
  }

  /** The `label` of a seat's sheet, and `who` sits there. */
  at(seat) {
    const sheet = this.#sheets[seat];
    const { entrants, tournament } = this.#event;
    const entrant = entrants.find(({ id }) => id === sheet.player?.id) ?? sheet.player;
    if (this.#isFixed) {
      const number = entrant.number && h("span.muted", ` #${entrant.number}`);
      return { label: this.names()[seat], who: h("h3", h("bdi", entrant.name), number) };
    }
    const isFree = ({ id }) => !this.#sheets.some((s) => s !== sheet && s.player?.id === id);
    const picker = playerPicker({
      label: gettext("Player %(number)s", { number: seat + 1 }),
      text: entrant ? numbered(entrant) : (sheet.search ?? ""),
      player: entrant,
      entrants,
      isFree,
      allowsNew: !tournament.entries_closed && !this.#seated,
      onChange: (player, search) => {
        Object.assign(sheet, { player, search });
        this.#listeners.onChange();
      },
    });
    return { label: sheetName(seat), who: [picker, this.#remover(seat)] };
  }

  #remover(seat) {
    if (this.#sheets.length <= FEWEST) return null;
    const remove = () => {
      if (
        !isUntouched(this.#sheets[seat]) &&
        !confirm(gettext("Remove this sheet, and what is on it?"))
      )
        return;
      this.#sheets.splice(seat, 1);
      this.#listeners.onRearrange(Math.max(seat - 1, 0));
    };
    return spoken(
      gettext("Remove sheet %(sheet)s", { sheet: seat + 1 }),
      button(gettext("Remove"), remove, "quiet"),
    );
  }

  /** Someone may have dropped out or changed seats since this device last heard of the seating. */
  controls() {
    const unfix = () => {
      this.#isFixed = this.#draft.isRematch = false;
      this.#listeners.onRearrange(0);
    };
    const label = this.#draft.isRematch
      ? gettext("Change the players")
      : gettext("Other players sat here");
    if (this.#isFixed) return actions(button(label, unfix, "small"));
    if (this.#sheets.length >= MOST) return null;
    const add = () => {
      this.#sheets.push(blankSheet(null, modeOf(this.#draft)));
      this.#listeners.onRearrange(this.#sheets.length - 1);
    };
    return actions(button(gettext("Add a player"), add));
  }
}
