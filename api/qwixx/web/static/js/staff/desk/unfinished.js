// Asking first, when results are missing or disputed before seating, cutting or closing.

import { gettext } from "../../languages.js";
import { agreed } from "../forms.js";
import { notice } from "../widgets.js";

/** `before` is "seating", "cutting" or "closing". */
export async function warningsBefore(desk, before, round) {
  return (await desk.get("/warnings", { before, round })).warnings;
}

export const warningNotices = (warnings) => warnings.map(({ message }) => notice("warn", message));

/** Resolves to whether to go on, which needs no question if there are no warnings. */
export async function goOnDespite(warnings, submit) {
  if (!warnings.length) return true;
  return agreed(gettext("The standings may still change"), {
    fields: warningNotices(warnings),
    submit,
  });
}
