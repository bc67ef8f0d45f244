// A field that finds an entrant by name or number, as an ARIA combobox.

import { fill, h } from "../../dom.js";
import { gettext } from "../../languages.js";
import { FIT, search } from "../search.js";
import { newId } from "../storage.js";
import { badge, hint } from "../widgets.js";
import { numbered } from "../words.js";

const MOST_SHOWN = 6;
const NONE = -1;

/**
 * It offers those `entrants` for whom `isFree` holds. `onChange` gets the player, or null while
 * there is none, and the text in the field. `player` is the one chosen so far.
 */
export function playerPicker({ label, text, player, entrants, isFree, allowsNew, onChange }) {
  const list = h("ul", { role: "listbox", id: `players-${newId()}`, "aria-label": label });
  const input = h("input", {
    role: "combobox",
    value: text,
    placeholder: gettext("Name or number"),
    autocomplete: "off",
    "aria-label": label,
    "aria-controls": list.id,
    "aria-autocomplete": "list",
    "data-part": "player",
  });
  const remark = h(".picker-remark", { role: "status" });
  let options = [];
  let active = NONE;
  let [chosen, told] = [player, text];

  function show(found, position = NONE) {
    [options, active] = [found, position];
    const option = (player, index) => {
      const state = { id: `${list.id}-${index}`, "aria-selected": String(index === active) };
      const name = player.id
        ? numbered(player)
        : gettext("Add “%(name)s” as a new player", { name: player.name });
      return h("li", { role: "option", ...state, onclick: () => choose(player) }, name);
    };
    fill(list, options.map(option));
    list.hidden = !options.length;
    input.setAttribute("aria-expanded", options.length > 0);
    if (options[active]) input.setAttribute("aria-activedescendant", `${list.id}-${active}`);
    else input.removeAttribute("aria-activedescendant");
  }

  const newMark = () => chosen && !chosen.id && badge(gettext("New player"), "warn");

  function settle(player) {
    const isSame = player === chosen && input.value === told;
    [chosen, told] = [player, input.value];
    fill(remark, newMark());
    if (!isSame) onChange(player && { id: player.id, name: player.name }, told);
  }

  function choose(player) {
    input.value = numbered(player);
    show([]);
    settle(player);
  }

  // Enter takes what is preselected unseen, so that must be the one entrant who can be meant.
  function suggest() {
    const name = input.value.trim();
    const found = name ? search(entrants, name) : [];
    const free = found.filter(({ entrant }) => isFree(entrant));
    const isKnown = found[0]?.fit === FIT.whole;
    const best = free.filter(({ fit }) => fit >= (isKnown ? FIT.whole : FIT.start));
    const shown = free.slice(0, MOST_SHOWN).map(({ entrant }) => entrant);
    const mayBeNew = allowsNew && /\p{L}/u.test(name) && !isKnown;
    show(mayBeNew ? [...shown, { name }] : shown, best.length === 1 ? 0 : NONE);
    settle(isKnown && best.length === 1 ? best[0].entrant : null);
    if (isKnown && !best.length)
      fill(remark, hint(gettext("This player has another of these sheets.")));
    else if (name && !options.length)
      fill(remark, hint(gettext("No entrant fits. Ask the organizer.")));
  }

  function steer(event) {
    if (!options.length) return;
    const before = (active === NONE ? 0 : active) + options.length - 1;
    const next = { ArrowDown: active + 1, ArrowUp: before }[event.key];
    if (next !== undefined) {
      event.preventDefault();
      show(options, next % options.length);
    } else if (event.key === "Escape") show([]);
    else if (["Enter", "Tab"].includes(event.key) && options[active]) choose(options[active]);
    else if (event.key === "Enter") {
      // The form must not move on, nor save.
      event.preventDefault();
      event.stopPropagation();
    }
  }

  input.addEventListener("input", suggest);
  input.addEventListener("focus", () => !chosen && input.value && suggest());
  input.addEventListener("keydown", steer);
  input.addEventListener("blur", () => {
    if (chosen) input.value = numbered(chosen);
    show([]);
  });
  // The field keeps the focus, or the list would close before the click arrives.
  list.addEventListener("mousedown", (event) => event.preventDefault());
  show([]);
  fill(remark, newMark());
  return h(".picker", input, list, remark);
}
