// The receipts for what this device has sent, each as the server has it now.

import { h } from "../../dom.js";
import { findingText, totalsLine } from "../results.js";
import { about, actions, badge, button, hint, notice, panel } from "../widgets.js";
import { tableName } from "../words.js";
import { fateOf, storedFor } from "./fate.js";
import { disputeText } from "./table-news.js";

const RECENT = 5;
const LOOKS = {
  saved: ["Saved", "good"],
  confirmed: ["Confirmed", "good"],
  disputed: ["Disputed", "bad"],
  dismissed: ["Dispute closed", "info"],
  corrected: ["Corrected", "info"],
  voided: ["Voided", "warn"],
};

/** One for each stored result, the latest first: its `entry`, and the members of its fate. */
export function receiptsOf(outbox, known) {
  const byResult = new Map();
  for (const entry of outbox.receipts()) {
    const { id } = storedFor(entry);
    if (!byResult.has(id)) byResult.set(id, { entry, ...fateOf(entry, known) });
  }
  return [...byResult.values()];
}

/** The last few, and those of this round that carry a warning or a dispute. */
export function worthListing(receipts, round) {
  const needsALook = ({ entry, state }) =>
    round && entry.body.round === round && (state === "disputed" || warningsOf(entry, state).length > 0);
  return receipts.filter((receipt, age) => age < RECENT || needsALook(receipt));
}

/** `onReopen` gets a receipt whose entry is to be typed over. */
export function receiptsView(title, receipts, name, onReopen) {
  if (!receipts.length) return null;
  const items = receipts.map((receipt) => item(receipt, name, onReopen));
  return panel(title, h("ul.plain.entries", { "aria-label": title }, items));
}

/** The receipts are far down the page, and this cannot wait until someone looks there. */
export function cutWarning({ entry, state }) {
  if (!warningsOf(entry, state).some(({ code }) => code === "cut_changed")) return null;
  const lead = h("strong", `${tableName(entry.body)} affects the cut. `);
  return notice("warn", lead, "With it, others would have gone through. Tell the organizer now.");
}

/** For a receipt whose entry reached the server although one of `entries` moved it elsewhere. */
export function lateMoveWarning({ entry, state }, entries) {
  const place = tableName(entry.body);
  const movedIt = ({ body, predecessors }) =>
    predecessors?.includes(entry.id) && tableName(body) !== place;
  if (isOutdated(state) || !entries.some(movedIt)) return null;
  const lead = h("strong", `${place} was already stored when you moved it. `);
  return notice("warn", lead, "It still counts there. Tell the organizer now.");
}

const isOutdated = (state) => ["corrected", "voided"].includes(state);
const warningsOf = (entry, state) => (isOutdated(state) ? [] : storedFor(entry).warnings);

function item(receipt, name, onReopen) {
  const { entry, state } = receipt;
  const stored = storedFor(entry);
  const names = stored.players.map(name);
  const totals = totalsLine(stored, name);
  if (isOutdated(state)) totals.prepend("Was: ");
  else if (entry.problem) totals.prepend("Stored: ");
  const label = { voided: "Enter again", disputed: entry.problem && "Change my version" }[state];
  const reopen = button(label || "Report a typo", () => onReopen(receipt));
  return h(
    "li.stack.tight",
    h(".spread", h("h3", tableName(stored)), badge(...LOOKS[state])),
    totals,
    explanation(receipt, name),
    warningsOf(entry, state).map((warning) => notice("warn", findingText(warning, names))),
    // What this device typed is no starting point once the organizer has changed it.
    state !== "corrected" && actions(about(tableName(stored), reopen)),
  );
}

function explanation({ entry, state, table }, name) {
  const stored = storedFor(entry);
  if (state === "disputed") return hint(disputeText(table?.disputes ?? [entry.problem], name));
  if (state === "dismissed") return hint("The stored result stands, and your version does not count.");
  if (state === "voided") return hint("The organizer has voided this result. It counts for nothing.");
  if (state === "corrected") {
    const place = tableName(table);
    const moved = place === tableName(stored) ? "" : ` It is now ${place.toLowerCase()}.`;
    return hint(`The organizer has corrected this result.${moved}`);
  }
  return entry.draft.isReport && hint("What you sent agrees with the stored result, which stands.");
}
