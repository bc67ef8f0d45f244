// What differs from sheet to sheet before play, shown or chosen at the top of a sheet.

import { fill, h } from "../dom.js";
import { gettext, pgettext } from "../languages.js";
import { optionLabel } from "./printing.js";

/** A select for one of a setting's options, or none. */
export function settingSelect(layout, { options, how_many: isList }, attributes) {
  const option = (value) => h("option", { value, translate: "no" }, optionLabel(layout, value));
  const none = h("option", { value: "" }, isList ? "–" : pgettext("option", "Not chosen"));
  return h("select", attributes, none, options.map(option));
}

/** The option that a select's or a draft's text stands for, if the setting has it. */
export const optionFor = ({ options }, text) => options.find((each) => String(each) === String(text));

export class Setting {
  #setting;
  #slots;
  #chosen = [];

  /** Without `onchange` it is read-only. */
  constructor(layout, setting, onchange) {
    const { label, how_many: howMany } = (this.#setting = setting);
    this.#slots = Array.from({ length: howMany ?? 1 }, (_, index) => {
      if (!onchange) return h("b.die", { translate: "no" });
      const numbered = gettext("%(label)s, %(num)s of %(all)s", { label, num: index + 1, all: howMany });
      return settingSelect(layout, setting, {
        "aria-label": howMany ? numbered : label,
        onchange: ({ target }) => {
          this.#chosen[index] = optionFor(setting, target.value);
          onchange();
        },
      });
    });
    this.element = h(".setting", h("span.row-name", label), this.#slots);
  }

  /** As the API writes it, or undefined while nothing is chosen. */
  get value() {
    const chosen = this.#chosen.filter((each) => each !== undefined);
    return this.#setting.how_many && chosen.length ? chosen : chosen[0];
  }

  set value(given) {
    this.#chosen = this.#slots.map((slot, index) => {
      const option = optionFor(this.#setting, [given].flat()[index]);
      if (slot.matches("select")) slot.value = option ?? "";
      else fill(slot, option ?? "–");
      return option;
    });
  }
}
