// Turns a draft into the body that the API takes. What cannot be read as a number is a slip, which
// has the shape of a finding so that it is shown in the same way.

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
        : `“${text}” is not a number.`;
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
    ? "Type how many penalties are crossed, such as 2, and not their points."
    : "Only a total can have a minus.";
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
  if (evidence === "rows" && layout.lucky_numbers && sheet.lucky_numbers.trim()) {
    read.lucky_numbers = numbers(sheet.lucky_numbers, "lucky_numbers");
  }
  if (evidence !== "total" && sheet.claimed.trim()) {
    read.claimed = { total: number(sheet.claimed, "claimed") };
  }
  return withUntyped(read, sheet.stored);
}

export function rowsToFill(layout, evidence) {
  return layout.rows.filter((row) => evidence === "rows" || row.kind === "color");
}

// The form has no fields for lock symbols or a player's sums by row. A correction keeps the sums,
// and the locks of the rows that it leaves alone.
function withUntyped(read, stored) {
  const { total: _, ...sums } = stored?.claimed ?? {};
  if (Object.keys(sums).length && !("total" in read)) read.claimed = { ...sums, ...read.claimed };
  if (stored?.locks && read.rows) {
    read.locks = stored.locks.filter((row) => String(read.rows[row]) === String(stored.rows[row]));
  }
  return read;
}

/** What must still be filled in before the draft can be saved. */
export function gapsIn(draft) {
  return draft.sheets.flatMap((sheet, seat) => {
    const gap = (path, message) => [{ pointer: `/sheets/${seat}/${path}`, message }];
    if (!sheet.player) return gap("player", "Choose from the list whose sheet this is.");
    if (isFilled(sheet)) return [];
    return gap(evidenceOf(sheet), "This sheet is still empty.");
  });
}

/** The sheets that could be checked against their player's own total, if it were typed. */
export function missingOwnTotals(draft) {
  const message = "Type the total that the player wrote. It shows up a mistake in copying.";
  return draft.sheets.flatMap(({ mode, claimed }, seat) =>
    mode === "total" || claimed.trim() ? [] : [{ pointer: `/sheets/${seat}/claimed`, message }],
  );
}

export function bodyOf(draft, layout) {
  const sheets = readSheets(draft, layout).sheets.map((sheet, seat) => {
    const { id, name } = draft.sheets[seat].player;
    return { ...(id ? { player_id: id } : { player: name }), ...sheet };
  });
  const { round, table, ended_early } = draft;
  const ruling = draft.ruling.trim() && { ruling: { reason: draft.ruling } };
  return { round, table, ...draft.ladder, sheets, ended_early, ...ruling };
}
