// The receipts for what this device has sent, each as the server has it now.

import { h } from "../../dom.js";
import { gettext, pgettext } from "../../languages.js";
import { gameFacts } from "../ladder.js";
import { findingText, totalsOf } from "../results.js";
import { about, actions, badge, button, hint, notice, panel } from "../widgets.js";
import { tableInSentence, tableName } from "../words.js";
import { fateOf, storedFor } from "./fate.js";
import { disputeText } from "./table-news.js";

const RECENT = 5;
const LOOKS = {
  saved: [pgettext("said of a result", "Saved"), "good"],
  confirmed: [pgettext("said of a result", "Confirmed"), "good"],
  disputed: [pgettext("said of a result", "Disputed"), "bad"],
  dismissed: [gettext("Dispute closed"), "info"],
  corrected: [pgettext("said of a result", "Corrected"), "info"],
  voided: [pgettext("said of a result", "Voided"), "warn"],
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
export function receiptsView(title, receipts, name, room, onReopen) {
  if (!receipts.length) return null;
  const items = receipts.map((receipt) => item(receipt, name, room, onReopen));
  return panel(title, h("ul.plain.entries", { "aria-label": title }, items));
}

/** The receipts are far down the page, and this cannot wait until someone looks there. */
export function cutWarning({ entry, state }) {
  if (!warningsOf(entry, state).some(({ code }) => code === "cut_changed")) return null;
  const lead = h("strong", gettext("%(table)s affects the cut.", { table: tableName(entry.body) }));
  return notice(
    "warn",
    lead,
    " ",
    gettext("With it, others would have gone through. Tell the organizer now."),
  );
}

/** For a receipt whose entry reached the server although one of `entries` moved it elsewhere. */
export function lateMoveWarning({ entry, state }, entries) {
  const place = tableName(entry.body);
  const movedIt = ({ body, predecessors }) =>
    predecessors?.includes(entry.id) && tableName(body) !== place;
  if (isOutdated(state) || !entries.some(movedIt)) return null;
  const lead = h(
    "strong",
    gettext("%(table)s was already stored when you moved it.", { table: place }),
  );
  return notice("warn", lead, " ", gettext("It still counts there. Tell the organizer now."));
}

const isOutdated = (state) => ["corrected", "voided"].includes(state);
const warningsOf = (entry, state) => (isOutdated(state) ? [] : storedFor(entry).warnings);

function item(receipt, name, { layouts, known }, onReopen) {
  const { entry, state } = receipt;
  const stored = storedFor(entry);
  const names = stored.players.map(name);
  const label = {
    voided: gettext("Enter again"),
    disputed: entry.problem && gettext("Change my version"),
  }[state];
  const reopen = button(label || gettext("Report a typo"), () => onReopen(receipt));
  return h(
    "li.stack.tight",
    h(".spread", h("h3", tableName(stored)), badge(...LOOKS[state])),
    h("p", totalsIn(receipt, name)),
    entry.draft.ladder && !isOutdated(state) && hint(gameFacts(known.catalog, stored)),
    explanation(receipt, name, layouts),
    warningsOf(entry, state).map((warning) => notice("warn", findingText(warning, names))),
    // What this device typed is no starting point once the organizer has changed it.
    state !== "corrected" && actions(about(tableName(stored), reopen)),
  );
}

function totalsIn({ entry, state }, name) {
  const totals = totalsOf(storedFor(entry), name);
  if (isOutdated(state))
    return pgettext("a result before it was changed", "Was: %(totals)s", { totals });
  return entry.problem ? gettext("Stored: %(totals)s", { totals }) : totals;
}

function explanation({ entry, state, table }, name, layouts) {
  const stored = storedFor(entry);
  if (state === "disputed") {
    return hint(disputeText(table?.disputes ?? [entry.problem], name, layouts[stored.layout]));
  }
  if (state === "dismissed")
    return hint(gettext("The stored result stands, and your version does not count."));
  if (state === "voided")
    return hint(gettext("The organizer has voided this result. It counts for nothing."));
  if (state === "corrected") {
    const corrected = gettext("The organizer has corrected this result.");
    if (tableName(table) === tableName(stored)) return hint(corrected);
    const moved = gettext("It is now %(table_or_game)s.", {
      table_or_game: tableInSentence(table),
    });
    return hint(corrected, " ", moved);
  }
  return (
    entry.draft.isReport &&
    hint(gettext("What you sent agrees with the stored result, which stands."))
  );
}
