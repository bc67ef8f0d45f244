// One player's part of the form: a sheet to tap, or fields to type in.

import { fill, h } from "../../dom.js";
import { gettext, pgettext } from "../../languages.js";
import { Sheet } from "../../sheet.js";
import { boxLabel, printing, rowLabel } from "../../sheet/printing.js";
import { optionFor, settingSelect } from "../../sheet/setting.js";
import { checkbox } from "../forms.js";
import { notice } from "../widgets.js";
import { known } from "../words.js";
import { isGiven, rowsToFill, rowsWithBoxes } from "./body.js";
import { takeTapped, toDraw } from "./tapped.js";

export class SheetEditor {
  #sheet;
  #at;
  #onChange;
  #drawn = null;
  #score = h("p.sheet-score");
  #findings = h(".stack.tight.findings");

  /** Changes `sheet` in place. `who` is a name, or controls to choose one. `note` follows it. */
  constructor({ sheet, seat, layout, label, who, note, onChange }) {
    this.#sheet = sheet;
    this.#at = `/sheets/${seat}`;
    this.#onChange = onChange;
    this.#findings.id = `findings-${seat}`;
    const top = h(".sheet-top", h("span.die", { "aria-hidden": true }, seat + 1), who, this.#score);
    const attributes = { role: "group", "aria-label": label, "data-mode": sheet.mode };
    this.element = h(
      ".card.stack.sheet-editor",
      attributes,
      top,
      note,
      this.#inputs(layout),
      this.#findings,
    );
  }

  /** `findings` are the whole table's, each with a `tone`, and so are the `repairs`. */
  show(score, findings, repairs = []) {
    const under = (part) => (each) => `${each.pointer}/`.startsWith(`${part}/`);
    const own = findings.filter(under(this.#at));
    const guesses = repairs.filter(under(this.#at));
    this.#drawn?.showRepairs(guesses);
    this.#drawn?.showScore(score);
    this.#drawn?.showFindings(
      own.filter(({ pointer, tone }) => tone !== "info" && !pointer.includes("/claimed")),
      this.#at,
    );
    const total =
      score &&
      !this.#drawn &&
      pgettext("score", "Total %(total)s", { total: h("b", known(score.total)) });
    fill(this.#score, total || null);
    const unlabelled = (finding) => finding.sheet_message ?? finding.message;
    fill(
      this.#findings,
      own.map((finding) => notice(finding.tone, unlabelled(finding))),
      guesses.map((repair) => notice("info", unlabelled(repair))),
    );
    for (const input of this.element.querySelectorAll("[data-part]")) {
      const isHere = under(`${this.#at}/${input.dataset.part}`);
      const [isAtFault, isSuggested] = [own.some(isHere), guesses.some(isHere)];
      input.setAttribute("aria-invalid", isAtFault);
      input.classList.toggle("suggested", isSuggested);
      if (isAtFault || isSuggested) input.setAttribute("aria-describedby", this.#findings.id);
      else input.removeAttribute("aria-describedby");
    }
  }

  #inputs(layout) {
    const sheet = this.#sheet;
    if (sheet.mode === "total") {
      // Typed in another mode, penalties are sent with the total, so they must stay in sight.
      const penalties = sheet.penalties && this.#field(gettext("Penalties"), "penalties");
      return [
        this.#settings(layout),
        h(".figures", this.#signed(this.#field(pgettext("score", "Total"), "total")), penalties),
      ];
    }
    const claimed = this.#signed(this.#field(gettext("Own total"), "claimed"));
    if (sheet.mode === "tap") return [this.#tappable(layout), h(".figures", claimed)];
    const isList = sheet.mode === "rows";
    const attributes = isList && { inputmode: "decimal" };
    const rows = rowsToFill(layout, sheet.mode).map(({ name, kind }) => {
      const label = [kind === "color" && h("span.pip", { "data-color": name }), rowLabel(name)];
      return this.#field(label, `${sheet.mode}/${name}`, attributes);
    });
    const penalties = this.#field(gettext("Penalties"), "penalties");
    const fields = isList
      ? [h(".lists", rows, this.#lists(layout, attributes)), h(".figures", penalties, claimed)]
      : [h(".figures", rows, this.#scoreLines(layout), penalties, claimed), this.#freePenalties(layout)];
    return [this.#settings(layout), fields];
  }

  /** Only crosses ask for them. But one that is given is sent in any mode, so it stays in sight. */
  #settings(layout) {
    const sheet = this.#sheet;
    const control = (setting) => {
      const { name, label } = setting;
      if (setting.how_many) return this.#field(label, name, { inputmode: "decimal" });
      const onchange = ({ target }) => this.#set(name, target.value);
      const value = optionFor(setting, sheet[name]) ?? "";
      const attributes = { value, "aria-label": label, "data-part": name, onchange };
      return h("label.field", h("span", label), settingSelect(layout, setting, attributes));
    };
    const shown = printing(layout).settings.filter((each) => sheet.mode === "rows" || isGiven(sheet, each));
    return shown.length > 0 && h(".lists", shown.map(control));
  }

  /** The fields for crossed boxes and strips. */
  #lists(layout, attributes) {
    const { boxes, strips } = printing(layout);
    const inRow = (box) => (row) => {
      const label = [h("span.pip", { "data-color": row.name }), boxLabel(box.label, row.name)];
      return this.#field(label, `${box.name}/${row.name}`, attributes);
    };
    const ofStrip = ({ name, label: strip, cells }) => {
      const label = gettext("%(strip)s: crossed fields, counted 1 to %(last)s", { strip, last: cells.length });
      return this.#field(label, name, attributes);
    };
    return [boxes.map((box) => rowsWithBoxes(layout, box.name).map(inRow(box))), strips.map(ofStrip)];
  }

  #scoreLines(layout) {
    return printing(layout).lines.map(({ name, label: line }) => {
      const label = this.#sheet.mode === "points" ? line : gettext("%(line)s (points)", { line });
      return this.#field(label, `extras/${name}`);
    });
  }

  #freePenalties(layout) {
    const name = "free_penalties";
    const attributes = { "data-part": name, onchange: ({ target }) => this.#set(name, target.checked) };
    return layout[name] && checkbox(name, gettext("Free penalties"), this.#sheet[name], attributes);
  }

  #set(name, value) {
    this.#sheet[name] = value;
    this.#onChange();
  }

  /** `part` is the path of its text in the sheet, such as "total" or "points/red". */
  #field(label, part, attributes) {
    const [name, key] = part.split("/");
    const input = h("input", {
      value: (key ? this.#sheet[name]?.[key] : this.#sheet[name]) ?? "",
      inputmode: "numeric",
      enterkeyhint: "next",
      autocomplete: "off",
      "data-part": part,
      ...attributes,
      oninput: () => this.#set(name, key ? { ...this.#sheet[name], [key]: input.value } : input.value),
    });
    return h("label.field", h("span", label), input);
  }

  // An iPhone's number pad has no minus.
  #signed(field) {
    const input = field.querySelector("input");
    const onclick = () => {
      input.value = /^[-−]/.test(input.value) ? input.value.slice(1) : `-${input.value}`;
      input.dispatchEvent(new Event("input"));
      input.focus();
    };
    const attributes = {
      type: "button",
      tabindex: -1,
      "aria-label": gettext("Change the sign"),
      onclick,
    };
    return h(".signed", field, h("button.button", attributes, "±"));
  }

  #tappable(layout) {
    const onchange = (tapped) => {
      takeTapped(this.#sheet, layout, tapped);
      this.#onChange();
    };
    this.#drawn = new Sheet(layout, { value: toDraw(this.#sheet, layout), onchange });
    return this.#drawn.element;
  }
}
