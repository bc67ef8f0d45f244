// The scorekeeper's way through one table: from picking it to handing it to the outbox.

import { h } from "../../dom.js";
import { Drafts, blankDraft, isUntouched, openSeats } from "../entry/draft.js";
import { TableForm } from "../entry/table-form.js";
import { currentRound } from "../event.js";
import { ask, hasKeyboard } from "../forms.js";
import { focusOn, go } from "../routing.js";
import { announce, button, heading, link, notice } from "../widgets.js";
import { tableName } from "../words.js";
import { UNSENT } from "./outbox-view.js";

const isBegun = (draft) => !draft.sheets.every(isUntouched);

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
    const players = this.#table(round, table)?.players ?? openSeats(this.#room.known.tournament);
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

  /** Puts the form for a draft into `stage`, and says whether there was such a draft. */
  show(id, stage, signal) {
    const { known } = this.#room;
    const draft = this.drafts.get(id);
    const round = known.details[draft?.round - 1];
    if (!round) return false;
    const table = this.#table(draft.round, draft.table);
    const form = new TableForm({
      draft,
      drafts: this.drafts,
      layout: known.layouts[round.layout],
      rules: round.rules,
      event: known,
      seated: table?.players,
      mayRule: known.holder.role !== "scorekeeper",
      buttons: button("Discard", () => this.#discard(id), "quiet"),
      onSave: (body, typed) => this.#save(body, typed),
    });
    const follow = () =>
      this.drafts.get(id) ? form.load(this.drafts.get(id)) : this.#leave(draft);
    this.drafts.watch(id, follow, signal);
    signal.addEventListener("abort", () => this.#release(draft.replaces));
    const title = heading(tableName(draft), link("All tables", `#/${draft.round}`, "small"));
    const again = "This table is in. What you type is compared with it, and replaces nothing.";
    stage.replaceChildren(
      h(".stack", title, table?.result_id && notice("info", again), form.element),
    );
    scrollTo(0, 0);
    if (hasKeyboard()) form.focus();
    else focusOn(title.firstChild);
    return true;
  }

  // An entry that was only looked at, or whose changes were discarded, goes on its way again.
  #release(id) {
    const entry = this.#outbox.entries().find((each) => each.id === id);
    if (!entry) return;
    const { replaces: _, ...typed } = this.drafts.get(entry.draft.id) ?? entry.draft;
    if (JSON.stringify(typed) !== JSON.stringify(entry.draft)) return;
    this.drafts.remove(entry.draft.id);
    if (entry.state === "held") this.#outbox.setState(id, "waiting");
  }

  #table(round, table) {
    return this.#room.known.details[round - 1].tables.find((each) => each.table === table);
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
    const about = draft.replaces && "The entry in the outbox stays as it was.";
    return ask("Discard what you typed?", { about, submit: "Discard", tone: "danger", action });
  }

  // Without a round in the address, the list follows the play.
  #leave({ round }) {
    const isCurrent = round === currentRound(this.#room.known.rounds);
    go(isCurrent ? "#/" : `#/${round}`, { replace: true });
  }
}
