// A score sheet, drawn from GET /v1/layouts/{id}. It knows no rule: any cell can be crossed, and
// the score and the findings come from the referee.

import { figure, fill, h } from "./dom.js";
import { gettext, pgettext } from "./languages.js";
import { Cells, cell, cross, isCrossed, rove } from "./sheet/cells.js";
import { kindsOf, marksOn, printing, rowLabel } from "./sheet/printing.js";
import { Row, drawMark } from "./sheet/row.js";
import { Setting } from "./sheet/setting.js";

export { rowLabel };

/**
 * const sheet = new Sheet(layout, {label: "Ana's sheet", value, onchange});
 * parent.append(sheet.element);
 *
 * Without onchange it is read-only. `value` gets and sets the sheet as the API writes it. A field
 * of the layout's own is undefined while it is empty.
 */
export class Sheet {
  #layout;
  #onchange;
  #rows;
  #strips;
  #settings;
  #lines;
  #penalties;
  #penaltyCount = 0;
  #legend = h("ul.plain.legend");
  #total = h("b");

  constructor(layout, { label = gettext("Score sheet"), value = {}, onchange = null } = {}) {
    this.#layout = layout;
    this.#onchange = onchange;
    const { marks, strips, settings, lines } = printing(layout);
    const byName = (all, draw) => new Map(all.map((each) => [each.name, draw(each)]));
    const elements = (parts) => [...parts.values()].map(({ element }) => element);
    const toggle = this.#tap((tapped) => cross(tapped, !isCrossed(tapped)));
    const choose = this.#tap(() => this.#print());
    this.#settings = byName(settings, (setting) => new Setting(layout, setting, choose));
    this.#rows = byName(layout.rows, (row) => new Row(row, marks, this.#role, toggle));
    this.#strips = byName(strips, (strip) => this.#drawStrip(strip, toggle));
    this.#lines = byName(lines, drawScoreLine);
    const total = h(".sheet-total", pgettext("score", "Total"), " ", this.#total);
    this.element = h(
      onchange ? ".sheet.tappable" : ".sheet",
      { role: "group", "aria-label": label, "data-cells": layout.rows[0].cells.length },
      [this.#settings, this.#rows, this.#strips].map(elements),
      this.#legend,
      h(".sheet-foot", this.#drawPenalties(), elements(this.#lines), total),
    );
    if (onchange) rove(this.element, this.#keyboardLines());
    this.value = value;
    this.showScore(null);
  }

  get value() {
    const value = { rows: {}, penalties: this.#penaltyCount };
    for (const [name, row] of this.#rows) {
      value.rows[name] = row.cells.crossed;
      for (const [field, { crossed }] of row.boxes) {
        value[field] = crossed.length ? { ...value[field], [name]: crossed } : value[field];
      }
    }
    for (const [name, { cells }] of this.#strips) value[name] = cells.crossed.length ? cells.crossed : undefined;
    for (const [name, setting] of this.#settings) value[name] = setting.value;
    return value;
  }

  set value(value) {
    for (const [name, row] of this.#rows) {
      row.cells.crossed = value.rows?.[name];
      for (const [field, boxes] of row.boxes) boxes.crossed = value[field]?.[name];
      row.drawLock();
    }
    for (const [name, { cells }] of this.#strips) cells.crossed = value[name];
    for (const [name, setting] of this.#settings) setting.value = value[name];
    this.#setPenalties(value.penalties ?? 0);
    this.#print();
  }

  focus() {
    this.element.querySelector("[tabindex='0']")?.focus();
  }

  /** Shows a score from a verdict. Null clears it. */
  showScore(score) {
    for (const [name, row] of this.#rows) fill(row.points, score?.rows?.[name]?.points);
    for (const [name, line] of this.#lines) fill(line.points, score?.extras?.[name] ?? "–");
    // Penalties that cost nothing show their 0.
    const penalties = this.#penaltyCount > 0 ? score?.penalty_points : null;
    fill(this.#penalties.points, penalties == null ? null : figure(penalties));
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
    if (this.#settings.has(field)) return this.#settings.get(field).element;
    const strip = this.#strips.get(field);
    if (strip) return strip.cells.get(strip.cells.crossed[name]) ?? strip.element;
    const row = this.#rows.get(name);
    if (!row) return this.#lines.get(name)?.element ?? this.element;
    const cells = row.boxes.get(field) ?? row.cells;
    return cells.get(number ?? cells.crossed[index]) ?? row.element;
  }

  /** Draws the marks of the chosen variant, and says what each kind stands for. */
  #print() {
    const marks = marksOn(this.#layout, this.value);
    for (const row of this.#rows.values()) row.print(marks);
    const entry = (mark) => h("li", h("span.sample", drawMark(mark)), mark.label);
    fill(this.#legend, kindsOf(marks).map(entry)).hidden = marks.length === 0;
  }

  #drawStrip({ label, cells: printed }, toggle) {
    const cells = new Cells();
    printed.forEach(({ text, color }, index) => {
      const name = `${label} ${index + 1}: ${text ?? rowLabel(color)}`;
      const drawn = cell(name, toggle, color && h("span.pip"), text ?? index + 1);
      if (color) drawn.dataset.color = color;
      cells.set(index + 1, drawn);
    });
    const content = [h("span.row-name", label), h(".cells", [...cells.values()])];
    return { cells, element: h(".sheet-row.strip", { role: this.#role, "aria-label": label }, content) };
  }

  #drawPenalties() {
    const boxes = Array.from({ length: this.#layout.penalties_to_end }, (_, index) =>
      cell(
        gettext("Penalty %(num)s", { num: index + 1 }),
        this.#tap(() => this.#setPenalties(this.#penaltyCount === index + 1 ? index : index + 1)),
      ),
    );
    const [label, points] = [gettext("Penalties"), h("span.row-points")];
    const attributes = { role: this.#role, "aria-label": label };
    const element = h(".penalties", attributes, h("span.row-name", label), boxes, points);
    this.#penalties = { element, boxes, points };
    return element;
  }

  #setPenalties(count) {
    this.#penaltyCount = count;
    this.#penalties.boxes.forEach((box, index) => cross(box, index < count));
  }

  /** Makes a handler that changes the sheet and says so. A read-only sheet has none. */
  #tap(change) {
    if (!this.#onchange) return null;
    return (tapped) => {
      change(tapped);
      for (const row of this.#rows.values()) row.drawLock();
      this.#onchange(this.value);
    };
  }

  #keyboardLines() {
    const rows = [...this.#rows.values()].flatMap((row) => [row.cells, ...row.boxes.values()]);
    const strips = [...this.#strips.values()].map((strip) => strip.cells);
    return [...rows, ...strips, this.#penalties.boxes].map((line) => [...line.values()]);
  }

  // A screen reader passes the arrow keys on inside a toolbar.
  get #role() {
    return this.#onchange ? "toolbar" : "group";
  }
}

function drawScoreLine({ label }) {
  const points = h("span.row-points");
  return { points, element: h(".score-line", h("span.row-name", label), " ", points) };
}

function flag(element, message) {
  element.classList.add("flagged");
  element.title = `${element.title} ${message}`.trim();
}
