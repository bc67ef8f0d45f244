// The small parts that the staff's screens are made of.

import { h } from "../dom.js";
import { pgettext } from "../languages.js";

/** A `look` is any of "primary", "danger", "quiet" and "small". */
export function button(label, onclick, look = "") {
  return h("button.button", { type: "button", class: look, onclick }, label);
}

export const link = (label, href, look = "") => h("a.button", { href, class: look }, label);

/** For a control that every row of a list has: the row's `name` tells a screen reader which. */
export function about(name, control) {
  const values = { action: control.textContent, name };
  return spoken(
    pgettext("a button’s text, and whose it is", "%(action)s %(name)s", values),
    control,
  );
}

/** A small control, for which a screen reader says the longer `label`. */
export function spoken(label, control) {
  control.setAttribute("aria-label", label);
  control.classList.add("small");
  return control;
}

export const actions = (...buttons) => h(".cluster", buttons);
export const hint = (...text) => h("p.hint", text);
export const empty = (text, ...buttons) => h(".empty", h("p", text), actions(...buttons));

/** A `tone` is "good", "info", "warn" or "bad". It only underlines what the text says. */
export const badge = (text, tone = "") => h("span.badge", { class: tone }, text);
export const notice = (tone, ...content) => h(".notice", { class: tone }, content);

export function panel(title, ...content) {
  return h("section.card.stack", h("h2", title), content);
}

export function heading(title, ...beside) {
  return h(".spread", h("h2", title), actions(...beside));
}

/** `links` are `[label, href, isCurrent]`. */
export function tabs(label, links) {
  const tab = ([text, href, isCurrent]) =>
    h("a", { href, "aria-current": isCurrent ? "page" : null }, text);
  return h("nav.tabs", { "aria-label": label }, links.map(tab));
}

export const numeric = (value) => h("td.number", value);

/** A heading that starts with "#" is over figures. A row's first cell is its header. */
export function table(label, headings, rows) {
  const top = (text) =>
    h(text.startsWith("#") ? "th.number" : "th", { scope: "col" }, text.replace(/^#/, ""));
  const cell = (content, column) => {
    if (content?.matches?.("td, th")) return content;
    return column ? h("td", content) : h("th", { scope: "row" }, content);
  };
  const head = h("thead", h("tr", headings.map(top)));
  const body = h(
    "tbody",
    rows.map((row) => h("tr", row.map(cell))),
  );
  return h(
    ".card.flush",
    { tabindex: 0, role: "group", "aria-label": label },
    h("table", head, body),
  );
}

/** A list whose items have something to read on the left and something to press on the right. */
export function items(label, rows) {
  const item = ([text, ...buttons]) => h("li", h("div", text), actions(...buttons));
  return h("ul.plain.items", { "aria-label": label }, rows.map(item));
}

let fading;

/** Says that something worked, at the edge of the screen and to a screen reader. */
export function announce(text) {
  const toast = document.getElementById("toast");
  toast.textContent = text;
  clearTimeout(fading);
  fading = setTimeout(() => toast.replaceChildren(), 4000);
}
