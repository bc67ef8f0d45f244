// One player's part of the form: a sheet to tap, or fields to type in.

import { fill, h } from "../../dom.js";
import { Sheet, rowLabel } from "../../sheet.js";
import { notice } from "../widgets.js";
import { known } from "../words.js";
import { rowsToFill, wordsIn } from "./body.js";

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
      own.filter(({ pointer }) => !pointer.includes("/claimed")),
      this.#at,
    );
    const total = score && !this.#drawn && ["Total ", h("b", known(score.total))];
    fill(this.#score, total || null);
    const unlabelled = (finding) => finding.message.replace(/^Sheet \d+: /, "");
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
    const own = (label, name, attributes) => this.#field(label, sheet, name, name, attributes);
    if (sheet.mode === "total") {
      // Typed in another mode, penalties are sent with the total, so they must stay in sight.
      const penalties = sheet.penalties && own("Penalties", "penalties");
      return h(".figures", this.#signed(own("Total", "total")), penalties);
    }
    const claimed = this.#signed(own("Own total", "claimed"));
    if (sheet.mode === "tap") return [this.#tappable(layout), h(".figures", claimed)];
    const isList = sheet.mode === "rows";
    const attributes = isList && { inputmode: "decimal" };
    const rows = rowsToFill(layout, sheet.mode).map(({ name, kind }) => {
      const label = [kind === "color" && h("span.pip", { "data-color": name }), rowLabel(name)];
      return this.#field(label, sheet[sheet.mode], name, `${sheet.mode}/${name}`, attributes);
    });
    const rest = [
      own("Penalties", "penalties"),
      isList && layout.lucky_numbers > 0 && own("Lucky numbers", "lucky_numbers", attributes),
      claimed,
    ];
    return isList ? [h(".lists", rows), h(".figures", rest)] : h(".figures", rows, rest);
  }

  #field(label, holder, name, part, attributes) {
    const input = h("input", {
      value: holder[name] ?? "",
      inputmode: "numeric",
      enterkeyhint: "next",
      autocomplete: "off",
      "data-part": part,
      ...attributes,
      oninput: () => {
        holder[name] = input.value;
        this.#onChange();
      },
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
    const attributes = { type: "button", tabindex: -1, "aria-label": "Change the sign", onclick };
    return h(".signed", field, h("button.button", attributes, "±"));
  }

  #tappable(layout) {
    const sheet = this.#sheet;
    const numbers = (text) => wordsIn(text).map(Number);
    const rows = Object.entries(sheet.rows).map(([row, text]) => [row, numbers(text)]);
    const value = {
      rows: Object.fromEntries(rows),
      penalties: Number(sheet.penalties) || 0,
      lucky_numbers: numbers(sheet.lucky_numbers),
    };
    const onchange = (tapped) => {
      for (const [row, crossed] of Object.entries(tapped.rows)) sheet.rows[row] = crossed.join(" ");
      sheet.penalties = String(tapped.penalties || "");
      sheet.lucky_numbers = tapped.lucky_numbers?.join(" ") ?? "";
      this.#onChange();
    };
    this.#drawn = new Sheet(layout, { value, onchange });
    return this.#drawn.element;
  }
}
