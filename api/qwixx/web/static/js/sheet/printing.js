// Reads what a layout prints besides its rows and penalties, from its description alone.

import { gettext, pgettext } from "../languages.js";

const ROWS = {
  red: pgettext("row", "Red"),
  yellow: pgettext("row", "Yellow"),
  green: pgettext("row", "Green"),
  blue: pgettext("row", "Blue"),
  red_yellow: pgettext("row", "Red-yellow"),
  green_blue: pgettext("row", "Green-blue"),
};

/** "Red" for red, and "Red-yellow" for red_yellow. */
export const rowLabel = (name) => ROWS[name] ?? name;

/**
 * A layout's `marks`, `strips`, `settings` and score `lines`, and its `boxes`: one mark for each
 * field that lists crossed boxes by row. A copy that release 1.0.0 kept for offline use has none.
 */
export function printing(layout) {
  const { cell_marks: marks = [], strips = [], settings = [], score_lines: lines = [] } = layout ?? {};
  return { marks, strips, settings, lines, boxes: kindsOf(marks.filter(isBox)) };
}

export const isBox = (mark) => mark.shape === "box";

/** One mark of each name. */
export function kindsOf(marks) {
  return marks.filter(({ name }, index) => marks.findIndex((each) => each.name === name) === index);
}

/** The marks on one sheet, which are those of all variants and those of its own. */
export function marksOn(layout, sheet) {
  const { marks, settings } = printing(layout);
  const chosen = settings.map(({ name }) => sheet[name]);
  return marks.filter(({ variant }) => !variant || chosen.includes(variant));
}

/** The setting that a sheet's crosses cannot be scored without, as it says which marks score. */
export function missingSetting(layout, sheet) {
  const { marks, settings, lines } = printing(layout);
  const scoring = marks.filter((mark) => lines.some(({ name }) => name === mark.name));
  return settings.find(
    ({ name, options }) =>
      !options.includes(sheet[name]) && scoring.some(({ variant }) => options.includes(variant)),
  );
}

export function askFor({ label }) {
  return gettext("Under “%(setting)s”, choose the one whose marked cells match the paper.", {
    setting: label,
  });
}

/** Names an option. The paper may not name its variant, so this adds its marks in the top row. */
export function optionLabel(layout, option) {
  const row = layout.rows[0].name;
  const marks = printing(layout).marks.filter((mark) => mark.variant === option && mark.row === row);
  const numbers = marks.map(({ number }) => number).join(", ");
  return numbers ? `${option} (${rowLabel(row)} ${numbers})` : String(option);
}

export const boxLabel = (label, row) => `${label} (${rowLabel(row)})`;

/** The label of a sheet's field or of a score line, if the layout has it. */
export function labelOf(layout, name) {
  const { settings, strips, boxes, lines } = printing(layout);
  return [...settings, ...strips, ...boxes, ...lines].find((each) => each.name === name)?.label;
}
