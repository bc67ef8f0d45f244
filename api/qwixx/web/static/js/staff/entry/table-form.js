// The form for one table's result. Each keystroke goes to the browser's storage, and the referee
// gives a verdict as the typist goes.

import { fill, h } from "../../dom.js";
import { gettext, pgettext } from "../../languages.js";
import { askFor } from "../../sheet/printing.js";
import { checkbox, columns, count, field, input } from "../forms.js";
import { actions, button, hint, notice } from "../widgets.js";
import { awaitedSetting, bodyOf, gapsIn, missingOwnTotals, readSheets, standIn } from "./body.js";
import { MODES, chooseMode, fitModes, isFilled, modeOf, preferMode } from "./draft.js";
import { Seats } from "./seats.js";
import { SheetEditor } from "./sheet-editor.js";
import { canBeDrawn } from "./tapped.js";
import {
  PAD_CHANGED,
  adjudicate,
  adviceOn,
  findingsOf,
  isAboutOneSheet,
  reasonsFor,
  refusal,
  summary,
} from "./verdict.js";

const PAUSE_MS = 300;
const CONTROLS = "input, select, [tabindex='0']";
const HELP = {
  tap: gettext("Tap what is crossed on the paper. A lock follows its row’s last number."),
  rows: gettext("Type each row’s crossed numbers, with spaces or commas between. Enter moves on."),
  counts: gettext("Type how many crosses score in each color, the lock included. Enter moves on."),
  points: gettext("Type each color’s points, and how many penalties. Enter moves on."),
  total: gettext("Type each player’s total, after penalties. Enter moves on."),
};

export class TableForm {
  #options;
  #draft;
  #seats;
  #editors = [];
  #timer;
  #asked = null;
  #shown = null;
  #saving = false;
  #modes = h(".tabs.modes", { role: "radiogroup", "aria-label": gettext("How to enter the sheets") });
  #sheets = h(".stack");
  #help = hint();
  #verdict = h(".verdict", { role: "status" });
  #trouble = h(".trouble", { role: "alert" });
  #ruling;
  #waiver;
  #save;

  /**
   * Options: the `draft` and its `drafts`; the round's `layout` (or null) and `rules`; the `event`
   * and the `seated` players, if any; `mayRule`; `isCorrection`; `hidesPlace`, to leave out the
   * fields for the round and table; `onMove`, for when those change; `saveLabel`; further
   * `buttons`; and `onSave`, which gets the body for the API and the draft.
   */
  constructor(options) {
    this.#options = options;
    this.element = h("form.stack.table-form", {
      onkeydown: (event) => this.#moveOn(event),
      onsubmit: (event) => {
        event.preventDefault();
        this.#submit();
      },
    });
    this.load(options.draft);
  }

  load(draft) {
    const { isCorrection, saveLabel, buttons } = this.#options;
    this.#draft = draft;
    const help = gettext(
      "Accepts the table as it is. Everyone can read the reason, unless an entrant has a public " +
        "name: then the public sees only that there is a ruling.",
    );
    this.#ruling = field(gettext("Ruling"), this.#bound(input("ruling"), "ruling"), help);
    this.#ruling.hidden = !draft.ruling;
    const label = saveLabel ?? (isCorrection ? gettext("Save the correction") : gettext("Save"));
    this.#save = h("button.button.primary", label);
    const early = checkbox(
      "early",
      gettext("The game was stopped before its end"),
      draft.ended_early,
    );
    this.#bound(early.control, "ended_early", "checked");
    this.#waiver = checkbox("waiver", gettext("Save without own totals"));
    this.#bound(this.#waiver.control, "withoutOwnTotals", "checked");
    const reason = this.#bound(input("reason", { required: true }), "reason");
    const why = isCorrection && field(gettext("Reason for the correction"), reason);
    const end = [early, this.#waiver, this.#verdict, this.#ruling, why, this.#trouble];
    const top = [this.#place(), this.#modes, this.#help];
    fill(this.element, top, this.#sheets, end, actions(this.#save, buttons));
    this.#drawTable();
  }

  get draft() {
    return this.#draft;
  }

  /** Takes another `layout`, other `rules` or other `seated` players, and keeps what was typed. */
  follow({ layout, rules, seated }) {
    const gist = (of) => JSON.stringify([of.layout?.id, of.rules, of.seated?.map(({ id }) => id)]);
    if (gist({ layout, rules, seated }) === gist(this.#options)) return;
    this.#options = { ...this.#options, layout, rules, seated };
    this.#drawTable();
  }

  #drawTable() {
    const { layout, event, seated } = this.#options;
    fitModes(this.#draft, layout);
    this.#seats = new Seats(this.#draft, seated, event, {
      onChange: () => this.#changed(),
      onRearrange: (seat) => this.#rearranged(seat),
    });
    this.#drawModes();
    this.#drawSheets();
    this.#shown = null;
    this.#check();
  }

  /** Goes to the first field that is still empty. */
  focus() {
    const first = this.#editors[this.#draft.sheets.findIndex((sheet) => !isFilled(sheet))];
    (first ?? this.#editors[0]).element.querySelector(CONTROLS).focus();
  }

  #bound(control, name, property = "value") {
    control[property] = this.#draft[name];
    control.addEventListener("input", () => {
      // While a number field is empty, the draft keeps the last number, and the browser blocks Save.
      if (Number.isNaN(control[property])) return;
      this.#draft[name] = control[property];
      this.#changed();
    });
    return control;
  }

  // An unseated table has no number of its own, and a correction may move a result.
  #place() {
    const { seated, isCorrection, hidesPlace, onMove } = this.#options;
    if (hidesPlace || (seated && !isCorrection)) return null;
    const number = (name) => {
      const control = this.#bound(count(name, 1, { required: true }), name, "valueAsNumber");
      control.addEventListener("input", onMove);
      return control;
    };
    return columns(
      isCorrection && field(pgettext("of a tournament", "Round"), number("round")),
      field(pgettext("where a game is played", "Table"), number("table")),
    );
  }

  #drawModes() {
    const option = ([mode, label]) => {
      const onchange = () => {
        preferMode(mode);
        chooseMode(this.#draft, mode);
        this.#drawSheets();
        this.#changed();
      };
      const checked = modeOf(this.#draft) === mode;
      return h("label", h("input", { type: "radio", name: "mode", checked, onchange }), label);
    };
    fill(this.#modes, Object.entries(MODES).map(option));
    this.#modes.hidden = !this.#options.layout;
  }

  #drawSheets() {
    const { layout } = this.#options;
    const onChange = () => this.#changed();
    for (const sheet of this.#draft.sheets) {
      if (sheet.mode !== "tap" || canBeDrawn(sheet, layout)) continue;
      this.#draft.mode = modeOf(this.#draft);
      sheet.mode = "rows";
    }
    this.#editors = this.#draft.sheets.map((sheet, seat) => {
      const note = this.#otherMode(sheet, seat);
      return new SheetEditor({ sheet, seat, layout, note, onChange, ...this.#seats.at(seat) });
    });
    fill(this.#help, HELP[modeOf(this.#draft)]);
    this.#offerWaiver();
    const editors = h(
      ".sheet-editors",
      this.#editors.map((editor) => editor.element),
    );
    fill(this.#sheets, this.#seats.warning(), editors, this.#seats.controls());
  }

  /** For a sheet that kept its mode when the table's was changed. */
  #otherMode(sheet, seat) {
    const mode = modeOf(this.#draft);
    if (sheet.mode === mode) return null;
    const follow = () => {
      sheet.mode = mode;
      this.#rearranged(seat);
    };
    const isStuck = mode === "tap" && !canBeDrawn(sheet, this.#options.layout);
    const why = isStuck && [" ", gettext("Something typed here has no place on the drawn sheet.")];
    const kept = hint(gettext("Kept as %(way_to_type)s.", { way_to_type: MODES[sheet.mode] }), why);
    const label = gettext("Use %(way_to_type)s instead", { way_to_type: MODES[mode] });
    return h(".spread", kept, button(label, follow, "small"));
  }

  // A correction is made with the paper in hand, of a result that may never have had own totals.
  #ownTotalsToAskFor() {
    return this.#options.isCorrection ? [] : missingOwnTotals(this.#draft);
  }

  #offerWaiver() {
    this.#waiver.hidden = !this.#ownTotalsToAskFor().length;
  }

  #rearranged(seat) {
    this.#drawSheets();
    this.#changed();
    this.#editors[seat].element.querySelector(CONTROLS).focus();
  }

  #changed() {
    this.#options.drafts.put(this.#draft);
    this.#shown = null;
    this.#offerWaiver();
    this.#verdict.classList.add("stale");
    fill(this.#trouble);
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#check(), PAUSE_MS);
  }

  /** Enter goes to the next field, as on a number pad, and from the last one to Save. */
  #moveOn(event) {
    if (event.key !== "Enter" || !event.target.matches("input, select")) return;
    event.preventDefault();
    const stops = [...this.element.querySelectorAll("input:not([type=checkbox]), select"), this.#save];
    const isAhead = (stop) =>
      event.target.compareDocumentPosition(stop) & Node.DOCUMENT_POSITION_FOLLOWING;
    const next = stops.find((stop) => isAhead(stop) && stop.type !== "radio" && stop.offsetParent);
    next.focus();
    next.select?.();
  }

  /** Shows the verdict on the draft as it stands, and resolves to it: null if there is none. */
  async #check() {
    clearTimeout(this.#timer);
    const { layout, rules } = this.#options;
    const { sheets, slips } = readSheets(this.#draft, layout);
    if (slips.length || !layout || !this.#draft.sheets.some(isFilled)) {
      this.#asked = null;
      return this.#show(slips.length ? refusal(slips) : null);
    }
    const ready = sheets.map((each, seat) =>
      this.#isJudged(this.#draft.sheets[seat]) ? each : standIn(layout),
    );
    const body = { layout: layout.id, rules, sheets: ready, ended_early: this.#draft.ended_early };
    const question = JSON.stringify(body);
    if (this.#asked?.question !== question) this.#asked = { question, answer: adjudicate(body) };
    const asked = this.#asked;
    const verdict = await asked.answer;
    return asked === this.#asked ? this.#show(verdict) : verdict;
  }

  #isJudged(sheet) {
    return isFilled(sheet) && !awaitedSetting(sheet, this.#options.layout);
  }

  /** Asks for what a sheet that is begun still needs before it can be judged. */
  #requests(seat) {
    const sheet = this.#draft.sheets[seat];
    const setting = isFilled(sheet) && awaitedSetting(sheet, this.#options.layout);
    return setting ? [{ pointer: `/sheets/${seat}`, message: askFor(setting), tone: "info" }] : [];
  }

  #show(verdict) {
    const { sheets, ruling } = this.#draft;
    const isWhole = sheets.every((sheet) => this.#isJudged(sheet));
    const findings = findingsOf(verdict).filter(isAboutOneSheet);
    const repairs = isWhole ? verdict?.repairs : [];
    this.#editors.forEach((editor, seat) => {
      if (this.#isJudged(sheets[seat])) editor.show(verdict?.scores[seat], findings, repairs);
      else editor.show(null, this.#requests(seat));
    });
    const canBeRuled = isWhole && verdict?.valid === false && Boolean(verdict.places);
    this.#ruling.hidden = !ruling && !(canBeRuled && this.#options.mayRule);
    this.#verdict.classList.remove("stale");
    fill(
      this.#verdict,
      isWhole ? this.#say(verdict) : hint(gettext("The verdict follows the last sheet.")),
    );
    this.#shown = verdict;
    return verdict;
  }

  #say(verdict) {
    const { layout, mayRule } = this.#options;
    if (verdict) return summary(verdict, this.#seats.names(), adviceOn(verdict, mayRule));
    if (!layout)
      return notice("", gettext("The referee does not know this pad, and checks nothing."));
    const later = gettext(
      "The referee is out of reach, and will judge this table when it is sent.",
    );
    return notice("info", h("strong", gettext("Not checked.")), " ", later);
  }

  async #submit() {
    if (this.#saving) return;
    this.#saving = true;
    fill(this.#trouble);
    try {
      if (!(await this.#isReady())) return;
      const { layout, rules, onSave } = this.#options;
      await onSave(bodyOf(this.#draft, layout, rules), this.#draft);
    } catch (problem) {
      fill(this.#trouble, notice("bad", reasonsFor(problem, this.#seats.names()).join(" ")));
    } finally {
      this.#saving = false;
    }
  }

  async #isReady() {
    const gaps = gapsIn(this.#draft, this.#options.layout);
    if (gaps.length) return this.#stop(gaps);
    const [typed, seen] = [JSON.stringify(this.#draft), this.#shown];
    const { layout, rules } = this.#options;
    const verdict = await this.#check();
    if (typed !== JSON.stringify(this.#draft) || !this.element.isConnected) return false;
    if (layout?.id !== this.#options.layout?.id || rules !== this.#options.rules) {
      return this.#stop([], PAD_CHANGED);
    }
    if (verdict?.valid === false && !(verdict.places && this.#draft.ruling.trim())) {
      return this.#stop([]);
    }
    const unchecked = this.#draft.withoutOwnTotals ? [] : this.#ownTotalsToAskFor();
    if (unchecked.length) {
      const why = gettext("Not saved yet. Type each own total, or tick “Save without own totals”.");
      return this.#stop(unchecked, why);
    }
    // A quick typist reaches Save before the verdict does, and must still get to see a warning.
    if (verdict?.warnings.length && verdict !== seen) {
      fill(
        this.#trouble,
        notice("warn", gettext("Not saved yet. Read the warning, then save again.")),
      );
      return false;
    }
    return true;
  }

  #stop(gaps, why = gettext("Not saved, for the reason given above.")) {
    clearTimeout(this.#timer);
    // A verdict that is still on its way would wipe what is said here.
    this.#asked = null;
    const findings = findingsOf(refusal(gaps));
    for (const editor of gaps.length ? this.#editors : []) editor.show(null, findings);
    fill(this.#trouble, notice("bad", why));
    const marked = this.#sheets.querySelector(".findings .bad")?.closest(".sheet-editor");
    const atFault = marked?.querySelector("[aria-invalid=true], button.flagged, .setting.flagged select");
    (atFault ?? marked?.querySelector(CONTROLS))?.focus();
    atFault?.select?.();
    return false;
  }
}
