// A field that finds an entrant by name or number, as an ARIA combobox.

import { fill, h } from "../../dom.js";
import { search } from "../search.js";
import { newId } from "../storage.js";
import { numbered } from "../words.js";

const MOST_SHOWN = 6;

/** `onChange` gets the player, or null while there is none, and the text in the field. */
export function playerPicker({ label, text, candidates, allowsNew, onChange }) {
  const list = h("ul", { role: "listbox", id: `players-${newId()}`, "aria-label": label });
  const input = h("input", {
    role: "combobox",
    value: text,
    placeholder: "Name or number",
    autocomplete: "off",
    "aria-label": label,
    "aria-controls": list.id,
    "aria-autocomplete": "list",
    "data-part": "player",
  });
  let options = [];
  let active = 0;

  function show(found, position = 0) {
    [options, active] = [found, position];
    const option = (player, index) => {
      const state = { id: `${list.id}-${index}`, "aria-selected": String(index === active) };
      const name = player.id ? numbered(player) : `Add “${player.name}” as a new player`;
      return h("li", { role: "option", ...state, onclick: () => choose(player) }, name);
    };
    fill(list, options.map(option));
    list.hidden = !options.length;
    input.setAttribute("aria-expanded", options.length > 0);
    if (options.length) input.setAttribute("aria-activedescendant", `${list.id}-${active}`);
    else input.removeAttribute("aria-activedescendant");
  }

  function choose(player) {
    input.value = numbered(player);
    show([]);
    onChange({ id: player.id, name: player.name }, input.value);
  }

  function suggest() {
    const name = input.value.trim();
    const found = name ? search(candidates(), name).slice(0, MOST_SHOWN) : [];
    const isKnown = found.some((entrant) => entrant.name.toLowerCase() === name.toLowerCase());
    show(allowsNew && /\p{L}/u.test(name) && !isKnown ? [...found, { name }] : found);
    onChange(null, input.value);
  }

  function steer(event) {
    if (!options.length) return;
    const step = { ArrowDown: 1, ArrowUp: options.length - 1 }[event.key];
    if (step) {
      event.preventDefault();
      show(options, (active + step) % options.length);
    } else if (event.key === "Escape") show([]);
    else if (event.key === "Enter" || event.key === "Tab") choose(options[active]);
  }

  input.addEventListener("input", suggest);
  input.addEventListener("keydown", steer);
  input.addEventListener("blur", () => show([]));
  // The field keeps the focus, or the list would close before the click arrives.
  list.addEventListener("mousedown", (event) => event.preventDefault());
  show([]);
  return h(".picker", input, list);
}
