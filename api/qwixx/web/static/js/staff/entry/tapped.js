// Carries a draft's sheet, which is all text, to a drawn sheet and back.

import { printing } from "../../sheet/printing.js";
import { wordsIn } from "./body.js";

const mapValues = (object, change) =>
  Object.fromEntries(Object.entries(object ?? {}).map(([key, value]) => [key, change(value)]));

const numbersIn = (text) => wordsIn(text).map(Number);
const textOf = (value) => [value ?? []].flat().join(" ");

/** The value for a drawn sheet. */
export function toDraw(sheet, layout) {
  const { settings, strips, boxes } = printing(layout);
  const value = { rows: mapValues(sheet.rows, numbersIn), penalties: Number(sheet.penalties) };
  for (const { name } of settings) value[name] = wordsIn(sheet[name]);
  for (const { name } of strips) value[name] = numbersIn(sheet[name]);
  for (const { name } of boxes) value[name] = mapValues(sheet[name], numbersIn);
  return value;
}

/** Writes a drawn sheet's value into the draft's. */
export function takeTapped(sheet, layout, tapped) {
  const { settings, strips, boxes } = printing(layout);
  Object.assign(sheet.rows, mapValues(tapped.rows, textOf));
  sheet.penalties = String(tapped.penalties || "");
  for (const { name } of [...settings, ...strips]) sheet[name] = textOf(tapped[name]);
  for (const { name } of boxes) sheet[name] = mapValues(tapped[name], textOf);
}

/** Whether a drawing has a place for all that was typed. If not, it would hide what gets saved. */
export function canBeDrawn(sheet, layout) {
  const { settings, strips, boxes, marks } = printing(layout);
  const fits = (text, places) => {
    const numbers = numbersIn(text);
    return places.filter((place) => numbers.includes(place)).length === numbers.length;
  };
  const rowFits = ({ name: row, cells }) =>
    fits(sheet.rows[row], cells.map(({ number }) => number)) &&
    boxes.every(({ name }) => {
      const own = marks.filter((mark) => mark.name === name && mark.row === row);
      return fits(sheet[name]?.[row], own.map(({ number }) => number));
    });
  const settingFits = ({ name, options, how_many: howMany }) => {
    const numbers = numbersIn(sheet[name]);
    return !howMany || (numbers.length <= howMany && numbers.every((each) => options.includes(each)));
  };
  const penalties = Number(sheet.penalties);
  return (
    layout.rows.every(rowFits) &&
    strips.every(({ name, cells }) => fits(sheet[name], cells.map((_, index) => index + 1))) &&
    settings.every(settingFits) &&
    Number.isInteger(penalties) &&
    penalties >= 0 &&
    penalties <= layout.penalties_to_end
  );
}
