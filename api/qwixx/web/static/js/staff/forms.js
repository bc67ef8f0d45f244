// Fields, forms and dialogs. A form that fails keeps what was typed, and shows the server's
// sentence beside the field at fault or above its own button.

import { Problem } from "../api.js";
import { fill, h } from "../dom.js";
import { gettext, pgettext } from "../languages.js";
import { newId } from "./storage.js";
import { actions, button, hint, notice } from "./widgets.js";
import { fieldName } from "./words.js";

// The API's lists whose items people know by number.
const NUMBERED = {
  sheets: (sheet) => gettext("Sheet %(sheet)s", { sheet }),
  tables: (table) => gettext("Table %(table)s", { table }),
};

/** A phone's keyboard must not jump up unasked. */
export const hasKeyboard = () => matchMedia("(pointer: fine)").matches;

export function field(label, control, help) {
  control.id ||= `field-${newId()}`;
  const note = help && h("p.hint", { id: `${control.id}-help` }, help);
  if (note) control.setAttribute("aria-describedby", note.id);
  return h(".field", h("label", { for: control.id }, label), control, note);
}

export function input(name, attributes = {}) {
  return h("input", { name, autocomplete: "off", ...attributes });
}

export function count(name, value, attributes = {}) {
  return input(name, { type: "number", min: 1, value, ...attributes });
}

/** `options` are pairs of a value and its label. */
export function select(name, options, chosen, attributes = {}) {
  const option = ([value, label]) =>
    h("option", { value, selected: String(value) === String(chosen) }, label);
  return h("select", { name, ...attributes }, options.map(option));
}

export function checkbox(name, label, checked, attributes = {}) {
  const box = h("input", { type: "checkbox", name, checked, ...attributes });
  return h("label.choice", box, h("span", label));
}

export const columns = (...fields) => h(".columns", fields);
export const reasonField = (help) =>
  field(gettext("Reason"), input("reason", { required: true }), help);

/** By name. An empty field is null, a number field a number, and a checkbox a boolean. */
function valuesOf(node) {
  const value = (control) => {
    if (control.type === "checkbox") return control.checked;
    if (control.type === "radio") return node.elements.namedItem(control.name).value || null;
    if (control.type === "file") return control.files[0] ?? null;
    if (!control.value.trim()) return null;
    return control.matches("[type=number], [data-number]") ? Number(control.value) : control.value;
  };
  const named = [...node.elements].filter((control) => control.name && !control.disabled);
  return Object.fromEntries(named.map((control) => [control.name, value(control)]));
}

/** Leaves out what was not filled in, so that the server's defaults apply. */
export function given(values) {
  return Object.fromEntries(Object.entries(values).filter(([, value]) => value !== null));
}

/** `action` gets the values and the form. `beside` are further buttons. */
export function form({ fields, submit, action, beside = [], tone = "primary" }) {
  const trouble = h(".trouble", { role: "alert" });
  const go = h(`button.button.${tone}`, submit);
  const node = h("form.stack", fields, trouble, actions(go, ...beside));
  node.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (node.hasAttribute("aria-busy")) return;
    node.setAttribute("aria-busy", true);
    trouble.replaceChildren();
    for (const control of node.elements) control.removeAttribute("aria-invalid");
    try {
      checkFilled(node);
      await action(valuesOf(node), node);
    } catch (problem) {
      showProblem(node, trouble, problem);
    } finally {
      node.removeAttribute("aria-busy");
    }
  });
  return node;
}

// A browser lets spaces pass for an answer.
function checkFilled(node) {
  const errors = [...node.querySelectorAll(":required:enabled")]
    .filter((control) => !control.value.trim())
    .map(({ name }) => ({ parameter: name, detail: gettext("Must not be blank.") }));
  if (errors.length) throw new Problem({ errors });
}

/** A refusal in the words of the form `node`, whose fields at fault are marked. */
export function explain(problem, node) {
  const sentence = ({ pointer, parameter, detail }) => {
    const [name, position] = parameter ? [parameter] : pointer.split("/").slice(1);
    if (!name) return detail;
    const control = node.elements.namedItem(name);
    if (control?.labels?.length) {
      control.setAttribute("aria-invalid", true);
      return `${control.labels[0].textContent}: ${detail}`;
    }
    const item = position && NUMBERED[name];
    return `${item ? item(Number(position) + 1) : fieldName(name)}: ${detail}`;
  };
  return problem.errors?.map(sentence).join(" ") ?? problem.message;
}

function showProblem(node, trouble, problem) {
  const list =
    problem.particulars &&
    h(
      "ul",
      problem.particulars.map((each) => h("li", each)),
    );
  fill(trouble, notice("bad", explain(problem, node), list));
  trouble.scrollIntoView({ block: "nearest" });
}

export function dialog(title, ...content) {
  const heading = h("h2", { id: `title-${newId()}` }, title);
  const node = h("dialog", { "aria-labelledby": heading.id }, h(".stack", heading, content));
  node.addEventListener("close", () => node.remove());
  document.body.append(node);
  node.showModal();
  return node;
}

export const STAY_OPEN = Symbol();

/** A form in a dialog, which closes once its action has worked, unless that gives STAY_OPEN. */
export function ask(title, { about, fields = [], action, beside = [], ...options }) {
  const cancel = button(gettext("Cancel"), () => node.close());
  const act = async (...what) => {
    if ((await action(...what)) !== STAY_OPEN) node.close();
  };
  const asked = form({ ...options, fields, action: act, beside: [cancel, ...beside] });
  const node = dialog(title, about && hint(about), asked);
  return node;
}

/** Asks, and resolves to whether the form was submitted and not cancelled. */
export function agreed(title, { action, ...options }) {
  return new Promise((resolve) => {
    const agree = async (values) => {
      await action?.(values);
      resolve(true);
    };
    ask(title, { ...options, action: agree }).addEventListener("close", () => resolve(false));
  });
}

/** For a button that needs no form. A failure is shown in a dialog, where it cannot be missed. */
export function attempt(action) {
  let busy = false;
  return async () => {
    if (busy) return;
    busy = true;
    try {
      await action();
    } catch (problem) {
      const close = button(pgettext("button: shut a dialog", "Close"), () => node.close());
      const node = dialog(
        gettext("That did not work"),
        notice("bad", problem.message),
        actions(close),
      );
    } finally {
      busy = false;
    }
  };
}
