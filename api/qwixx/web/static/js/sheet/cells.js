// The things on a sheet that can be crossed, and the keys that move between them.

import { h } from "../dom.js";
import { gettext } from "../languages.js";

/** A button if there is a `tap`, which gets the cell. Otherwise a picture. */
export function cell(label, tap, ...content) {
  const attributes = { type: "button", tabindex: -1, onclick: () => tap(made) };
  const made = tap ? h("button.cell", attributes, content) : h("span.cell", { role: "img" }, content);
  relabel(made, label);
  return made;
}

export const isCrossed = (element) => element.classList.contains("crossed");

export function cross(element, crossed) {
  element.classList.toggle("crossed", crossed);
  relabel(element, element.dataset.label);
}

export function relabel(element, label) {
  const isButton = element.matches("button");
  const saysCrossed = isCrossed(element) && !isButton;
  element.dataset.label = label;
  element.setAttribute("aria-label", saysCrossed ? gettext("%(cell)s, crossed", { cell: label }) : label);
  if (isButton) element.setAttribute("aria-pressed", isCrossed(element));
}

/** Cells by their numbers, from left to right. */
export class Cells extends Map {
  get crossed() {
    return [...this.keys()].filter((number) => isCrossed(this.get(number)));
  }

  set crossed(numbers) {
    for (const [number, each] of this) cross(each, numbers?.includes(number) ?? false);
  }
}

/** Makes `lines` of buttons one tab stop, with the arrow keys, Home and End to move among them. */
export function rove(sheet, lines) {
  let stop = lines[0][0];
  stop.tabIndex = 0;
  sheet.addEventListener("focusin", ({ target }) => {
    if (!target.matches("button")) return;
    stop.tabIndex = -1;
    stop = target;
    stop.tabIndex = 0;
  });
  sheet.addEventListener("keydown", (event) => {
    const y = lines.findIndex((line) => line.includes(event.target));
    if (y < 0 || event.altKey || event.ctrlKey || event.metaKey) return;
    const x = lines[y].indexOf(event.target);
    const to = {
      ArrowLeft: [y, x - 1],
      ArrowRight: [y, x + 1],
      ArrowUp: [y - 1, x],
      ArrowDown: [y + 1, x],
      Home: [y, 0],
      End: [y, Infinity],
    }[event.key];
    if (!to) return;
    event.preventDefault();
    nearest(nearest(lines, to[0]), to[1]).focus();
  });
}

function nearest(list, index) {
  return list[Math.max(0, Math.min(index, list.length - 1))];
}
