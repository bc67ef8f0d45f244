// The scorekeeper's way through one table: from picking it to handing it to the outbox.

import { h } from "../../dom.js";
import { gettext, pgettext } from "../../languages.js";
import { Drafts, asReport, blankDraft, isUntouched, openSeats } from "../entry/draft.js";
import { TableForm } from "../entry/table-form.js";
import { ask, hasKeyboard } from "../forms.js";
import { gameSetting } from "../ladder.js";
import { focusOn, go, redraw, route } from "../routing.js";
import { newId } from "../storage.js";
import { announce, button, heading, link, notice } from "../widgets.js";
import { gameName, tableInSentence, tableName } from "../words.js";
import { storedFor } from "./fate.js";
import { askWhereTo } from "./moving.js";
import { UNSENT } from "./outbox-view.js";

const CONFIRMING = gettext(
  "This table is in. What you type is compared with it, and replaces nothing.",
);
const REPORTING = gettext(
  "Mend the typo, and send it. The organizer sees both versions and decides, so keep the paper.",
);
const WRONG_TABLE = gettext(
  "If the round or table was wrong, tell the organizer, who can move the result.",
);
const WRONG_GAME = gettext(
  "If the pad or the time was wrong, tell the organizer, who can correct that.",
);

const isBegun = (draft) => !draft.sheets.every(isUntouched);

const contentOf = ({ round, table, ladder, sheets, ended_early, ruling }) =>
  JSON.stringify([round, table, ladder, sheets, ended_early, ruling]);

const placeOf = ({ round, table, ladder }) => JSON.stringify([round, table, ladder]);
const startScreen = ({ round, ladder }) => (ladder ? "#/" : `#/${round}`);

/** A ladder's game that is entered again gets another number. */
function anew(draft) {
  if (!draft.ladder) return draft;
  return { ...draft, round: undefined, ladder: { ...draft.ladder, result_id: undefined } };
}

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
    const { players: seated, result_id: resultId } = this.#room.table({ round, table }) ?? {};
    // The result that a report was begun for may have been voided since.
    if (begun?.isReport && !resultId) this.drafts.put({ ...begun, isReport: false });
    if (begun) return go(`#/typing/${begun.id}`);
    if (unsent) return this.edit(unsent);
    const players = seated ?? openSeats(this.#room.known.tournament);
    const blank = blankDraft(round, table, players);
    // Another tab may have the blank one open.
    const draft = { ...blank, id: drafts[0]?.id ?? blank.id };
    this.drafts.put(draft);
    return go(`#/typing/${draft.id}`);
  }

  /** Starts a ladder's next game, with these players or with open seats. */
  startGame(players) {
    const { tournament } = this.#room.known;
    const blank = blankDraft(undefined, undefined, players ?? openSeats(tournament));
    const unused = this.drafts.all().find((each) => !isBegun(each) && !each.replaces);
    const ladder = { layout: tournament.layout, rules: tournament.rules };
    const isRematch = Boolean(players?.every(Boolean));
    const draft = { ...blank, id: unused?.id ?? blank.id, ladder, isRematch };
    this.drafts.put(draft);
    go(`#/typing/${draft.id}`);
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
    const typed = { ...entry.draft, id: newId(), reopens: entry.id, isReport: false };
    const copy = state === "voided" ? anew(typed) : asReport(typed, storedFor(entry));
    // It starts from what the receipt shows, and takes the place of an abandoned attempt.
    const draft = { ...copy, id: this.drafts.all().find(isIt)?.id ?? copy.id };
    this.drafts.put(draft);
    go(`#/typing/${draft.id}`);
  }

  /** Puts the form for a draft into `stage`, below `news`. Says whether there was such a draft. */
  show(id, stage, news, signal) {
    const { known } = this.#room;
    const draft = this.drafts.get(id);
    const playedOn = draft?.ladder ?? known.details[draft?.round - 1];
    if (!playedOn) return false;
    const table = draft.ladder ? null : this.#room.table(draft);
    const form = new TableForm({
      draft,
      drafts: this.drafts,
      layout: this.#room.layouts[playedOn.layout],
      rules: playedOn.rules,
      event: known,
      seated: table?.players,
      mayRule: known.holder.role !== "scorekeeper",
      hidesPlace: true,
      saveLabel: draft.isReport ? gettext("Send to the organizer") : gettext("Save"),
      buttons: button(pgettext("button", "Discard"), () => this.#discard(id), "quiet"),
      onSave: (body, typed) => this.#save(body, typed),
    });
    const follow = () => {
      const changed = this.drafts.get(id);
      if (!changed) this.#leave(draft);
      else if (placeOf(changed) === placeOf(draft)) form.load(changed);
      else redraw();
    };
    this.drafts.watch(id, follow, signal);
    signal.addEventListener("abort", () => {
      if (route()[1] !== id) this.#release(draft);
    });
    const [title, setting] = draft.ladder ? this.#gameTop(draft) : this.#tableTop(draft);
    const reporting = `${REPORTING} ${draft.ladder ? WRONG_GAME : WRONG_TABLE}`;
    const purpose = draft.isReport ? reporting : table?.result_id && CONFIRMING;
    const top = [title, setting, news, purpose && notice("info", purpose)];
    stage.replaceChildren(h(".stack", top, form.element));
    scrollTo(0, 0);
    if (hasKeyboard()) form.focus();
    else focusOn(title.firstChild);
    return true;
  }

  #tableTop(draft) {
    const move =
      !draft.isReport &&
      button(
        pgettext("button: to another round or table", "Move"),
        () => this.#move(draft.id),
        "small",
      );
    return [
      heading(tableName(draft), move, link(gettext("All tables"), startScreen(draft), "small")),
    ];
  }

  #gameTop(draft) {
    const back = link(pgettext("button", "Back"), startScreen(draft), "small");
    if (draft.isReport) return [heading(gameName(draft.round), back)];
    const change = (ladder) => {
      this.drafts.put({ ...this.drafts.get(draft.id), ladder });
      redraw();
    };
    const setting = gameSetting(this.#room.known.catalog, draft.ladder, change);
    return [
      heading(draft.replaces ? gettext("Edit the game") : gettext("New game"), back),
      setting,
    ];
  }

  // An entry that was only looked at, or whose changes were discarded, goes on its way again.
  // Nor does a look at a receipt leave a draft behind.
  #release({ id, replaces, reopens, isReport }) {
    const entry = this.#outbox.entries().find((each) => each.id === (replaces ?? reopens));
    if (!entry) return;
    const opened = replaces || !isReport ? entry.draft : asReport(entry.draft, storedFor(entry));
    if (contentOf(this.drafts.get(id) ?? opened) !== contentOf(opened)) return;
    this.drafts.remove(id);
    if (entry.state === "held") this.#outbox.setState(entry.id, "waiting");
  }

  #move(id) {
    askWhereTo(this.drafts.get(id), this.#room.known.rounds, (place) => {
      this.drafts.put({ ...this.drafts.get(id), ...place });
      redraw();
      announce(
        gettext("Moved to %(table)s. It is not saved yet.", { table: tableInSentence(place) }),
      );
    });
  }

  // Into the outbox first: a crash in between then leaves two copies, and never none.
  #save(body, { replaces, ...draft }) {
    // A game was played when it was typed, however late it is sent.
    if (draft.ladder) body.played_at = draft.ladder.played_at ??= new Date().toISOString();
    this.#outbox.add(body, draft, replaces);
    this.drafts.remove(draft.id);
    announce(gettext("%(table)s is in the outbox.", { table: tableName(body) }));
    this.#leave(draft);
  }

  #discard(id) {
    const draft = this.drafts.get(id);
    const action = () => {
      this.drafts.remove(id);
      this.#leave(draft);
    };
    if (!isBegun(draft)) return action();
    const about =
      (draft.replaces || draft.reopens) && gettext("What you saved before stays as it was.");
    return ask(gettext("Discard what you typed?"), {
      about,
      submit: pgettext("button", "Discard"),
      tone: "danger",
      action,
    });
  }

  #leave(draft) {
    go(startScreen(draft), { replace: true });
  }
}
