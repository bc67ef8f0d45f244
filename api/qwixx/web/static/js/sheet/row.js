// One row of a sheet: its cells with their marks and boxes, its lock and its points.

import { fill, h } from "../dom.js";
import { gettext, pgettext } from "../languages.js";
import { Cells, cell, cross, isCrossed, relabel } from "./cells.js";
import { isBox, rowLabel } from "./printing.js";

const DICE = {
  red: gettext("red die"),
  yellow: gettext("yellow die"),
  green: gettext("green die"),
  blue: gettext("blue die"),
};

export const drawMark = ({ shape, text }) =>
  h("span.cell-mark", { "data-shape": shape, "data-text": text });

function markLabel({ shape, label: mark }) {
  if (shape === "link_up") return gettext("%(mark)s (with the row above)", { mark });
  return shape === "link_down" ? gettext("%(mark)s (with the row below)", { mark }) : mark;
}

export class Row {
  cells = new Cells();
  /** The boxes under the cells, by the sheet's field that lists them. */
  boxes = new Map();
  points = h("span.row-points");
  #row;
  #isMixed;
  #lock;

  /** `row` and `marks` are as the layout has them. Without `tap` it is read-only. */
  constructor(row, marks, role, tap) {
    const { name, kind, neighbors, cells } = (this.#row = row);
    const label = rowLabel(name);
    this.#isMixed = cells.some(({ die }) => die && die !== name);
    const boxes = marks.filter((mark) => isBox(mark) && mark.row === name);
    const slots = cells.map(({ number, die }) => {
      const drawn = cell("", tap);
      if (this.#isMixed) drawn.dataset.color = die;
      this.cells.set(number, drawn);
      const own = boxes.filter((box) => box.number === number).map((box) => this.#drawBox(box, tap));
      return own.length ? h("span.boxed", drawn, own) : drawn;
    });
    const color = kind === "color" ? name : null;
    this.#lock = color && cell(gettext("%(row)s lock", { row: label }));
    this.#lock?.classList.add("lock");
    const pips = (color ? [color] : neighbors).map((each) => h("span.pip", { "data-color": each }));
    this.element = h(
      color ? ".sheet-row" : ".sheet-row.bonus",
      { role, "aria-label": gettext("%(row)s row", { row: label }), "data-row": name, "data-color": color },
      h("span.row-name", pips, h("span", color ? label : pgettext("row", "Bonus"))),
      h(".cells", slots, this.#lock),
      this.points,
    );
  }

  /** Writes each cell's number, with those of the sheet's `marks` that are on it. */
  print(marks) {
    const { name, cells } = this.#row;
    for (const { number, die } of cells) {
      const own = marks.filter((mark) => mark.row === name && mark.number === number && !isBox(mark));
      const drawn = fill(this.cells.get(number), this.#isMixed && h("span.pip"), number, own.map(drawMark));
      const facts = [`${rowLabel(name)} ${number}`, this.#isMixed && DICE[die], ...own.map(markLabel)];
      relabel(drawn, facts.filter(Boolean).join(", "));
    }
  }

  drawLock() {
    const locking = this.#row.cells.filter(({ locks }) => locks);
    if (this.#lock) cross(this.#lock, locking.some(({ number }) => isCrossed(this.cells.get(number))));
  }

  #drawBox({ row, number, name, label }, tap) {
    const box = cell(`${rowLabel(row)} ${number}, ${label}`, tap);
    box.classList.add("box");
    if (!this.boxes.has(name)) this.boxes.set(name, new Cells());
    this.boxes.get(name).set(number, box);
    return box;
  }
}
