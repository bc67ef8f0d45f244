// The scorekeeper's way through one table: from picking it to handing it to the outbox.

import { h } from "../../dom.js";
import { Drafts, blankDraft, isUntouched, openSeats } from "../entry/draft.js";
import { TableForm } from "../entry/table-form.js";
import { ask, hasKeyboard } from "../forms.js";
import { focusOn, go, redraw, route } from "../routing.js";
import { newId } from "../storage.js";
import { announce, button, heading, link, notice } from "../widgets.js";
import { tableName } from "../words.js";
import { askWhereTo } from "./moving.js";
import { UNSENT } from "./outbox-view.js";

const CONFIRMING = "This table is in. What you type is compared with it, and replaces nothing.";
const REPORTING =
  "Mend the typo, and send it. The organizer sees both versions and decides, so keep the paper. " +
  "If the round or table was wrong, tell the organizer, who can move the result.";

const isBegun = (draft) => !draft.sheets.every(isUntouched);

const contentOf = ({ round, table, sheets, ended_early, ruling }) =>
  JSON.stringify([round, table, sheets, ended_early, ruling]);

export class Typing {
  #room;
  #outbox;

  constructor(room, outbox) {
    this.#room = room;
    this.#outbox = outbox;
    this.drafts = new Drafts(room.id);
  }

  begun = () => this.drafts.all().filter(isBegun);

  /** Carries on with whatever this device has of the table, or else starts afresh. */
  open(round, table) {
    const isIt = (each) => each.round === round && each.table === table;
    const drafts = this.drafts.all().filter(isIt);
    const unsent = this.#outbox.entries(...Object.keys(UNSENT)).find(({ body }) => isIt(body));
    const begun = drafts.find(isBegun);
    if (begun) return go(`#/typing/${begun.id}`);
    if (unsent) return this.edit(unsent);
    const seated = this.#room.table({ round, table })?.players;
    const players = seated ?? openSeats(this.#room.known.tournament);
    const blank = blankDraft(round, table, players);
    // Another tab may have the blank one open.
    const draft = { ...blank, id: drafts[0]?.id ?? blank.id };
    this.drafts.put(draft);
    return go(`#/typing/${draft.id}`);
  }

  /** The entry stays in the outbox until its successor is saved. */
  edit({ id, state, draft }) {
    if (state === "waiting") this.#outbox.setState(id, "held");
    if (!this.drafts.get(draft.id)) this.drafts.put({ ...draft, replaces: id });
    go(`#/typing/${draft.id}`);
  }

  /** Opens a receipt's entry, to report a typo in it or, once it is void, to send it anew. */
  reopen({ entry, state }) {
    const isIt = (each) => each.reopens === entry.id;
    const isReport = state !== "voided";
    const copy = { ...entry.draft, id: newId(), reopens: entry.id, isReport };
    const draft = this.drafts.all().find(isIt) ?? copy;
    this.drafts.put(draft);
    go(`#/typing/${draft.id}`);
  }

  /** Puts the form for a draft into `stage`, below `news`. Says whether there was such a draft. */
  show(id, stage, news, signal) {
    const { known } = this.#room;
    const draft = this.drafts.get(id);
    const round = known.details[draft?.round - 1];
    if (!round) return false;
    const table = this.#room.table(draft);
    const form = new TableForm({
      draft,
      drafts: this.drafts,
      layout: known.layouts[round.layout],
      rules: round.rules,
      event: known,
      seated: table?.players,
      mayRule: known.holder.role !== "scorekeeper",
      hidesPlace: true,
      saveLabel: draft.isReport ? "Send to the organizer" : "Save",
      buttons: button("Discard", () => this.#discard(id), "quiet"),
      onSave: (body, typed) => this.#save(body, typed),
    });
    const follow = () => {
      const changed = this.drafts.get(id);
      if (!changed) this.#leave(draft);
      else if (tableName(changed) === tableName(draft)) form.load(changed);
      else redraw();
    };
    this.drafts.watch(id, follow, signal);
    signal.addEventListener("abort", () => {
      if (route()[1] !== id) this.#release(draft);
    });
    const title = heading(
      tableName(draft),
      !draft.isReport && button("Move", () => this.#move(id), "small"),
      link("All tables", `#/${draft.round}`, "small"),
    );
    const purpose = draft.isReport ? REPORTING : table?.result_id && CONFIRMING;
    stage.replaceChildren(h(".stack", title, news, purpose && notice("info", purpose), form.element));
    scrollTo(0, 0);
    if (hasKeyboard()) form.focus();
    else focusOn(title.firstChild);
    return true;
  }

  // An entry that was only looked at, or whose changes were discarded, goes on its way again.
  // Nor does a look at a receipt leave a draft behind.
  #release({ id, replaces, reopens }) {
    const entry = this.#outbox.entries().find((each) => each.id === (replaces ?? reopens));
    if (!entry || contentOf(this.drafts.get(id) ?? entry.draft) !== contentOf(entry.draft)) return;
    this.drafts.remove(id);
    if (entry.state === "held") this.#outbox.setState(entry.id, "waiting");
  }

  #move(id) {
    askWhereTo(this.drafts.get(id), this.#room.known.rounds, (place) => {
      this.drafts.put({ ...this.drafts.get(id), ...place });
      redraw();
      announce(`Moved to ${tableName(place).toLowerCase()}. It is not saved yet.`);
    });
  }

  // Into the outbox first: a crash in between then leaves two copies, and never none.
  #save(body, { replaces, ...draft }) {
    this.#outbox.add(body, draft);
    if (replaces) this.#outbox.discard(replaces);
    this.drafts.remove(draft.id);
    announce(`${tableName(body)} is in the outbox.`);
    this.#leave(draft);
  }

  #discard(id) {
    const draft = this.drafts.get(id);
    const action = () => {
      this.drafts.remove(id);
      this.#leave(draft);
    };
    if (!isBegun(draft)) return action();
    const about = (draft.replaces || draft.reopens) && "What you saved before stays as it was.";
    return ask("Discard what you typed?", { about, submit: "Discard", tone: "danger", action });
  }

  #leave({ round }) {
    go(`#/${round}`, { replace: true });
  }
}
