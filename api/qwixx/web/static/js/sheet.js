// A score sheet, drawn from GET /v1/layouts/{id}. It knows no rule: any cell can be crossed, and
// the score and the findings come from the referee.

import { figure, fill, h } from "./dom.js";

/** "Red" for red, and "Red-yellow" for red_yellow. */
export function rowLabel(name) {
  return name[0].toUpperCase() + name.slice(1).replace("_", "-");
}

/**
 * const sheet = new Sheet(layout, {label: "Ana's sheet", value, onchange});
 * parent.append(sheet.element);
 *
 * Without onchange it is read-only. `value` gets and sets the sheet as the API writes it.
 */
export class Sheet {
  #layout;
  #onchange;
  #rows = new Map();
  #penalties;
  #penaltyCount = 0;
  #lucky;
  #luckyNumbers = [];
  #total = h("b");

  constructor(layout, { label = "Score sheet", value = {}, onchange = null } = {}) {
    this.#layout = layout;
    this.#onchange = onchange;
    this.element = h(
      onchange ? ".sheet.tappable" : ".sheet",
      { role: "group", "aria-label": label, "data-cells": layout.rows[0].cells.length },
      layout.rows.map((row) => this.#drawRow(row)),
      h(".sheet-foot", this.#drawPenalties(), this.#drawLucky(), h(".sheet-total", "Total ", this.#total)),
    );
    if (onchange) rove(this.element);
    this.value = value;
    this.showScore(null);
  }

  get value() {
    const rows = [...this.#rows].map(([name, row]) => [name, crossedIn(row)]);
    const lucky = this.#luckyNumbers.filter(Boolean);
    return {
      rows: Object.fromEntries(rows),
      penalties: this.#penaltyCount,
      ...(lucky.length > 0 && { lucky_numbers: lucky }),
    };
  }

  set value({ rows = {}, penalties = 0, lucky_numbers: lucky = [] }) {
    for (const [name, row] of this.#rows) {
      for (const [number, cell] of row.cells) cross(cell, rows[name]?.includes(number) ?? false);
      drawLock(row);
    }
    this.#setPenalties(penalties ?? 0);
    this.#luckyNumbers = (lucky ?? []).slice(0, this.#layout.lucky_numbers);
    this.#lucky?.querySelectorAll("select, b").forEach((slot, index) => {
      slot[this.#onchange ? "value" : "textContent"] = this.#luckyNumbers[index] ?? "";
    });
  }

  focus() {
    this.element.querySelector("[tabindex='0']")?.focus();
  }

  /** Shows a score from a verdict. Null clears it. */
  showScore(score) {
    for (const [name, row] of this.#rows) fill(row.points, score?.rows?.[name]?.points);
    fill(this.#penalties.points, score?.penalty_points ? figure(score.penalty_points) : null);
    fill(this.#total, score ? figure(score.total) : "–");
  }

  /** Shades the cells that POST /v1/sheets/mark calls lost. Null clears that. */
  showLost(lost) {
    for (const [name, row] of this.#rows) {
      for (const [number, cell] of row.cells) cell.classList.toggle("lost", lost?.[name]?.includes(number) ?? false);
    }
  }

  /** Marks the findings that point into this sheet, which was sent at `at`, such as "/sheets/2". */
  showFindings(findings, at = "/sheet") {
    for (const element of [this.element, ...this.element.querySelectorAll(".flagged")]) {
      element.classList.remove("flagged");
      element.removeAttribute("title");
    }
    for (const { pointer, message, details } of findings) {
      if (pointer !== at && !pointer.startsWith(`${at}/`)) continue;
      flag(this.#find(pointer.slice(at.length), details?.number), message);
    }
  }

  /** Marks where each of this sheet's repairs would change it. */
  showRepairs(repairs) {
    for (const element of this.element.querySelectorAll(".suggested")) element.classList.remove("suggested");
    for (const { row: name, number } of repairs) {
      const row = this.#rows.get(name);
      const cell = number === null ? row?.lock : row?.cells.get(number);
      (cell ?? row?.element ?? this.#penalties.element).classList.add("suggested");
    }
  }

  // A stored sheet's numbers are sorted, so a finding's own number is surer than its index.
  #find(pointer, number) {
    const [, field, name, index] = pointer.split("/");
    if (field === "penalties") return this.#penalties.element;
    if (field === "lucky_numbers" && this.#lucky) return this.#lucky;
    const row = this.#rows.get(name);
    return row ? (row.cells.get(number ?? crossedIn(row)[index]) ?? row.element) : this.element;
  }

  #drawRow({ name, kind, neighbors, cells }) {
    const label = rowLabel(name);
    const mixed = cells.some((cell) => cell.die && cell.die !== name);
    const row = { cells: new Map(), locking: [], points: h("span.row-points") };
    for (const { number, die, locks } of cells) {
      const cell = this.#cell(`${label} ${number}${mixed ? `, ${die} die` : ""}`, () => {
        cross(cell, !isCrossed(cell));
        drawLock(row);
      });
      if (mixed) cell.dataset.color = die;
      row.cells.set(number, fill(cell, mixed && h("span.pip"), number));
      if (locks) row.locking.push(cell);
    }
    const color = kind === "color" ? name : null;
    row.lock = color && h("span.cell.lock", { role: "img", "data-label": `${label} lock` });
    const pips = (color ? [color] : neighbors).map((each) => h("span.pip", { "data-color": each }));
    row.element = h(
      color ? ".sheet-row" : ".sheet-row.bonus",
      { role: this.#role, "aria-label": `${label} row`, "data-row": name, "data-color": color },
      h("span.row-name", pips, h("span", color ? label : "Bonus")),
      h(".cells", [...row.cells.values()], row.lock),
      row.points,
    );
    this.#rows.set(name, row);
    return row.element;
  }

  #drawPenalties() {
    const boxes = Array.from({ length: this.#layout.penalties_to_end }, (_, index) =>
      this.#cell(`Penalty ${index + 1}`, () => {
        this.#setPenalties(this.#penaltyCount === index + 1 ? index : index + 1);
      }),
    );
    const points = h("span.row-points");
    const attributes = { role: this.#role, "aria-label": "Penalties" };
    const element = h(".penalties", attributes, h("span.row-name", "Penalties"), boxes, points);
    this.#penalties = { element, boxes, points };
    return element;
  }

  #setPenalties(count) {
    this.#penaltyCount = count;
    this.#penalties.boxes.forEach((box, index) => cross(box, index < count));
  }

  #drawLucky() {
    if (!this.#layout.lucky_numbers) return null;
    const numbers = this.#layout.rows[0].cells.map((cell) => cell.number);
    const slots = Array.from({ length: this.#layout.lucky_numbers }, (_, index) => {
      if (!this.#onchange) return h("b.die");
      const onchange = ({ target }) => {
        this.#luckyNumbers[index] = Number(target.value);
        this.#onchange(this.value);
      };
      const options = [h("option", { value: "" }, "–"), numbers.map((each) => h("option", each))];
      return h("select", { "aria-label": `Lucky number ${index + 1}`, onchange }, options);
    });
    this.#lucky = h(".lucky", h("span.row-name", "Lucky numbers"), slots);
    return this.#lucky;
  }

  #cell(label, tap) {
    if (!this.#onchange) return h("span.cell", { role: "img", "data-label": label });
    const onclick = () => {
      tap();
      this.#onchange(this.value);
    };
    return h("button.cell", { type: "button", tabindex: -1, "aria-label": label, onclick });
  }

  // A screen reader passes the arrow keys on inside a toolbar.
  get #role() {
    return this.#onchange ? "toolbar" : "group";
  }
}

function isCrossed(cell) {
  return cell.classList.contains("crossed");
}

function crossedIn(row) {
  return [...row.cells].filter(([, cell]) => isCrossed(cell)).map(([number]) => number);
}

function cross(cell, crossed) {
  cell.classList.toggle("crossed", crossed);
  if (cell.matches("button")) cell.setAttribute("aria-pressed", crossed);
  else cell.setAttribute("aria-label", cell.dataset.label + (crossed ? ", crossed" : ""));
}

function drawLock(row) {
  if (row.lock) cross(row.lock, row.locking.some(isCrossed));
}

function flag(element, message) {
  element.classList.add("flagged");
  element.title = `${element.title} ${message}`.trim();
}

/** Makes a sheet's cells one tab stop, with the arrow keys, Home and End to move inside it. */
function rove(sheet) {
  const lines = [...sheet.querySelectorAll("[role=toolbar]")].map((line) => [...line.querySelectorAll("button")]);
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
