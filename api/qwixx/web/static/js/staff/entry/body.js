// Turns a draft into the body that the API takes. What cannot be read as a number is a slip, which
// has the shape of a finding so that it is shown in the same way.

import { gettext } from "../../languages.js";
import { askFor, missingSetting, printing } from "../../sheet/printing.js";
import { optionFor } from "../../sheet/setting.js";
import { evidenceOf, isFilled } from "./draft.js";

const WHOLE_NUMBER = /^[-+]?\d{1,5}$/;

export const wordsIn = (text = "") => text.split(/[\s,.;]+/).filter(Boolean);

/** `layout` is null for a pad that is not modelled. `sheets` name no players. */
export function readSheets(draft, layout) {
  const slips = [];
  const sheets = draft.sheets.map((sheet, seat) => {
    const number = (text, path) => {
      const plain = text.trim().replace("−", "-");
      const message = WHOLE_NUMBER.test(plain)
        ? wrongSign(Number(plain), path)
        : gettext("“%(text)s” is not a number.", { text });
      if (!message) return Number(plain);
      slips.push({ pointer: `/sheets/${seat}/${path}`, message });
      return null;
    };
    return readSheet(sheet, layout, number);
  });
  return { sheets, slips };
}

function wrongSign(number, path) {
  if (number >= 0 || ["total", "claimed"].includes(path)) return null;
  return path === "penalties"
    ? gettext("Type how many penalties are crossed, such as 2, and not their points.")
    : gettext("Only a total can have a minus.");
}

function readSheet(sheet, layout, number) {
  const numbers = (text, path) => wordsIn(text).map((word) => number(word, path));
  const evidence = evidenceOf(sheet);
  const read = {};
  if (evidence === "total") {
    if (isFilled(sheet)) read.total = number(sheet.total, "total");
  } else {
    const figures = rowsToFill(layout, evidence).map(({ name }) => {
      const [text, path] = [sheet[evidence][name]?.trim(), `${evidence}/${name}`];
      return [name, evidence === "rows" ? numbers(text, path) : number(text || "0", path)];
    });
    read[evidence] = Object.fromEntries(figures);
  }
  if (sheet.penalties.trim()) read.penalties = number(sheet.penalties, "penalties");
  Object.assign(read, readPrinted(sheet, layout, number, numbers));
  if (evidence !== "total" && sheet.claimed.trim()) {
    read.claimed = { total: number(sheet.claimed, "claimed") };
  }
  return withUntyped(read, sheet.stored, layout);
}

/** Reads the fields that this layout adds in this mode. What was typed for another is left out. */
function readPrinted(sheet, layout, number, numbers) {
  const { settings, strips, boxes, lines } = printing(layout);
  const evidence = evidenceOf(sheet);
  const read = {};
  for (const setting of settings.filter((each) => isGiven(sheet, each))) {
    const { name } = setting;
    read[name] = setting.how_many ? numbers(sheet[name], name) : optionFor(setting, sheet[name]);
  }
  if (evidence === "rows") {
    for (const { name } of strips) if (wordsIn(sheet[name]).length) read[name] = numbers(sheet[name], name);
    for (const { name } of boxes) {
      const inRow = ({ name: row }) => [row, numbers(sheet[name]?.[row], `${name}/${row}`)];
      read[name] = Object.fromEntries(rowsWithBoxes(layout, name).map(inRow));
    }
  } else if (evidence !== "total") {
    const onLine = ({ name }) => [name, number(sheet.extras?.[name]?.trim() || "0", `extras/${name}`)];
    if (lines.length) read.extras = Object.fromEntries(lines.map(onLine));
    if (layout.free_penalties && sheet.free_penalties) read.free_penalties = true;
  }
  return read;
}

/** Whether the sheet gives this setting. Another layout's option under the same name does not. */
export function isGiven(sheet, setting) {
  const text = sheet[setting.name];
  return setting.how_many ? wordsIn(text).length > 0 : optionFor(setting, text) !== undefined;
}

/** The setting that this sheet's crosses are waiting for, if any. */
export const awaitedSetting = (sheet, layout) => evidenceOf(sheet) === "rows" && missingSetting(layout, sheet);

/** What the referee is asked about in place of a sheet that is not ready, so that it judges the rest. */
export function standIn(layout) {
  const setting = missingSetting(layout, {});
  return setting ? { [setting.name]: setting.options[0] } : {};
}

export function rowsWithBoxes(layout, field) {
  const { marks } = printing(layout);
  return layout.rows.filter((row) => marks.some((mark) => mark.name === field && mark.row === row.name));
}

export function rowsToFill(layout, evidence) {
  return layout.rows.filter((row) => evidence === "rows" || row.kind === "color");
}

// The form has no fields for lock symbols or a player's sums by row. A correction keeps the sums,
// and the locks of the rows that it leaves alone, unless it changes the pad.
function withUntyped(read, stored, layout) {
  if (!stored || !layout) return read;
  const parts = [...layout.rows, ...printing(layout).lines, { name: "penalty_points" }];
  const sums = Object.entries(stored.claimed ?? {}).filter(([part]) => parts.some(({ name }) => name === part));
  if (sums.length && !("total" in read)) read.claimed = { ...Object.fromEntries(sums), ...read.claimed };
  const stated = (sheet, row) => {
    const figures = [sheet.rows, sheet.counts, sheet.points].map((byRow) => byRow?.[row]);
    return JSON.stringify([...figures, sheet.total]);
  };
  if (stored.locks && stored.layout === layout.id) {
    read.locks = stored.locks.filter((row) => stated(read, row) === stated(stored, row));
  }
  return read;
}

/** What must still be filled in before the draft can be saved. */
export function gapsIn(draft, layout) {
  return draft.sheets.flatMap((sheet, seat) => {
    const gap = (path, message) => [{ pointer: `/sheets/${seat}/${path}`, message }];
    if (!sheet.player) return gap("player", gettext("Choose from the list whose sheet this is."));
    if (!isFilled(sheet)) return gap(evidenceOf(sheet), gettext("This sheet is still empty."));
    const setting = awaitedSetting(sheet, layout);
    return setting ? gap(setting.name, askFor(setting)) : [];
  });
}

/** The sheets that could be checked against their player's own total, if it were typed. */
export function missingOwnTotals(draft) {
  const message = gettext(
    "Type the total that the player wrote. It shows up a mistake in copying.",
  );
  return draft.sheets.flatMap(({ mode, claimed }, seat) =>
    mode === "total" || claimed.trim() ? [] : [{ pointer: `/sheets/${seat}/claimed`, message }],
  );
}

/** It names the pad and rules that the form showed, so that the server judges by those or refuses. */
export function bodyOf(draft, layout, rules) {
  const sheets = readSheets(draft, layout).sheets.map((sheet, seat) => {
    const { id, name } = draft.sheets[seat].player;
    return { ...(id ? { player_id: id } : { player: name }), ...sheet };
  });
  const { round, table, ended_early } = draft;
  const ruling = draft.ruling.trim() && { ruling: { reason: draft.ruling } };
  const playedOn = { layout: layout?.id ?? "other", rules };
  return { round, table, ...draft.ladder, ...playedOn, sheets, ended_early, ...ruling };
}
