// Builds elements. Nothing here parses HTML, so a name can only ever be text.

import { decimalMark } from "./languages.js";

/**
 * h("button.button.primary", {type: "button", onclick: save}, "Save")
 *
 * The attributes may be left out. A function listens to its event. Null and false leave an
 * attribute out, except that aria-* attributes spell out "false". Children are nodes, text, or
 * lists of them.
 */
export function h(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag || "div");
  const attributes = children[0]?.constructor === Object ? children.shift() : {};
  for (const [name, value] of Object.entries(attributes)) set(element, name, value);
  element.classList.add(...classes);
  fill(element, children);
  // After the children, because a select can only take the value of an option that it has.
  if (attributes.value != null && ["select", "textarea"].includes(tag)) {
    element.value = attributes.value;
  }
  return element;
}

/** Replaces an element's children. Null, undefined and false are left out. */
export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((c) => c != null && c !== false));
  return element;
}

/** A number with a true minus sign, and the language's decimal mark. */
export function figure(number) {
  return String(number).replace("-", "−").replace(".", decimalMark);
}

function set(element, name, value) {
  if (name.startsWith("on")) {
    if (value) element.addEventListener(name.slice(2), value);
  } else if (value != null && name.startsWith("aria-")) {
    element.setAttribute(name, value);
  } else if (value != null && value !== false) {
    element.setAttribute(name, value === true ? "" : value);
  }
}
