// The form for a key, or for the link that carries one.

import { Problem } from "../api.js";
import { gettext } from "../languages.js";
import { field, form, input } from "./forms.js";

/** `action` gets what was pasted. */
export function keyForm(action) {
  const attributes = { type: "password", required: true, spellcheck: "false" };
  return form({
    fields: field(gettext("Key or link"), input("pasted", attributes)),
    submit: gettext("Sign in"),
    action: ({ pasted }) => action(pasted?.trim() ?? ""),
  });
}

/** A header cannot carry other characters, and the browser would call that a network failure. */
export function checked(secret) {
  if (/^[!-~]+$/.test(secret)) return secret;
  throw new Problem({ status: 401, detail: gettext("That is not a key. A key starts with qwx_.") });
}
