// A table's result as it is being typed. Every field is kept as the text that was typed, for each
// way of entering it, so that neither a typo nor a change of mode or layout loses anything. A field
// that only some layouts have is added under the API's name once it is typed in.

import { gettext, pgettext } from "../../languages.js";
import * as storage from "../storage.js";

export const MODES = {
  tap: pgettext("way to type a sheet", "Tap"),
  rows: pgettext("way to type a sheet", "Numbers"),
  counts: pgettext("way to type a sheet", "Counts"),
  points: gettext("Points"),
  total: gettext("Totals"),
};

const EVIDENCE = ["rows", "counts", "points", "total"];

// Points are what the table slips ask for. Typed as counts, they could pass for a legal sheet.
export function preferredMode() {
  return storage.read("mode") ?? (matchMedia("(pointer: coarse)").matches ? "tap" : "points");
}

export const preferMode = (mode) => storage.write("mode", mode);

/** Which field of a sheet in the API a mode fills. */
export const evidenceOf = (sheet) => (sheet.mode === "tap" ? "rows" : sheet.mode);

/** The mode that the typist chose last for this table. A sheet that was begun in another keeps it. */
export const modeOf = (draft) => draft.mode ?? draft.sheets[0].mode;

/** Changes the mode of the table, and of each sheet that loses nothing by it. */
export function chooseMode(draft, mode) {
  draft.mode = mode;
  for (const sheet of draft.sheets) {
    const showsTheSame = evidenceOf(sheet) === evidenceOf({ mode });
    if (showsTheSame || !states(sheet, evidenceOf(sheet))) sheet.mode = mode;
  }
}

/** A pad that is not modelled takes only totals. Back on another, what was typed for that returns. */
export function fitModes(draft, layout) {
  if (!layout) {
    draft.modeWithPad ??= modeOf(draft);
    for (const each of [draft, ...draft.sheets]) each.mode = "total";
  } else if (draft.modeWithPad) {
    for (const sheet of draft.sheets.filter((each) => !states(each, "total"))) {
      sheet.mode = EVIDENCE.find((evidence) => states(sheet, evidence)) ?? sheet.mode;
    }
    chooseMode(draft, draft.modeWithPad);
    delete draft.modeWithPad;
  }
}

export function blankSheet(player = null, mode = preferredMode()) {
  const fields = { total: "", penalties: "", claimed: "" };
  return { player, mode, rows: {}, counts: {}, points: {}, ...fields };
}

export const openSeats = (tournament) => Array(tournament.table_size).fill(null);

/** A player is `{id, name}`, `{name}` for someone new, or null for an open seat. */
export function blankDraft(round, table, players) {
  const sheets = players.map((player) => blankSheet(player));
  return { id: storage.newId(), round, table, sheets, ended_early: false, ruling: "", reason: "" };
}

/** The draft of a ladder's game, as a second entry or a correction of the stored `result`. */
export function ofGame(draft, { round, layout, rules, played_at }) {
  return { ...draft, round, ladder: { layout, rules, played_at } };
}

/** The draft of a table or a game, to be sent as a report of a typo in the stored `result`. */
export function asReport(draft, result) {
  if (!draft.ladder) return { ...draft, isReport: true };
  const game = ofGame(draft, result);
  return { ...game, ladder: { ...game.ladder, result_id: result.id }, isReport: true };
}

/** A stored result, to be corrected. */
export function draftOf(result) {
  const draft = blankDraft(result.round, result.table, []);
  const ruling = result.ruling?.reason ?? "";
  const sheets = result.sheets.map((sheet) => typed(sheet, result.layout));
  return { ...draft, sheets, ruling, ended_early: result.ended_early, version: result.version };
}

function typed(stored, layout) {
  const { player_id: id, player: name, claimed, locks: _, ...fields } = stored;
  const evidence = EVIDENCE.find((name) => name in stored);
  const mode = evidence === "rows" && preferredMode() === "tap" ? "tap" : evidence;
  const texts = asTyped({ ...fields, claimed: claimed?.total });
  return { ...blankSheet({ id, name }, mode), ...texts, stored: { ...stored, layout } };
}

/** A number or a list as text. An object keeps its keys, and a tick stays true or false. */
function asTyped(value) {
  if (typeof value === "boolean") return value;
  if (value?.constructor !== Object) return [value ?? []].flat().join(" ");
  return Object.fromEntries(Object.entries(value).map(([key, each]) => [key, asTyped(each)]));
}

const filled = (...texts) => texts.some((text) => text.trim());

function states(sheet, evidence) {
  return evidence === "total" ? filled(sheet.total) : filled(...Object.values(sheet[evidence]));
}

/** Whether the sheet says anything in its present mode. */
export function isFilled(sheet) {
  if (states(sheet, evidenceOf(sheet))) return true;
  // Penalties alone make a sheet, unless they are left over from what was typed in another mode.
  const isLeftOver = EVIDENCE.some((evidence) => states(sheet, evidence));
  return sheet.mode !== "total" && !isLeftOver && filled(sheet.penalties);
}

export function isUntouched({ player: _player, search: _search, mode: _mode, stored: _stored, ...fields }) {
  const isBlank = (value) =>
    value?.constructor === Object ? Object.values(value).every(isBlank) : !String(value || "").trim();
  return isBlank(fields);
}

/** The unfinished entries in one folder of the browser's storage. */
export class Drafts {
  constructor(folder) {
    this.folder = `drafts/${folder}/`;
  }

  all = () => storage.readAll(this.folder);
  get = (id) => storage.read(this.folder + id);
  put = (draft) => storage.write(this.folder + draft.id, draft);
  remove = (id) => storage.remove(this.folder + id);

  /** Calls `listener` when another tab changes or removes this draft. */
  watch(id, listener, signal) {
    const name = this.folder + id;
    storage.watch(name, (changed) => changed === name && listener(), signal);
  }
}
