// The outbox, as the scorekeeper sees it.

import { h } from "../../dom.js";
import { ask } from "../forms.js";
import { NUMBER_TAKEN, comparison, findingText, isAnotherGame, totalsLine } from "../results.js";
import { about, actions, badge, button, hint, notice, panel } from "../widgets.js";
import { listed, tableName } from "../words.js";

export const UNSENT = {
  waiting: ["Waiting", "info"],
  held: ["Held back", "warn"],
  refused: ["Refused", "bad"],
  conflict: ["Conflict", "bad"],
};

/** `onEdit` gets an entry. */
export function outboxView(outbox, name, onEdit) {
  const entries = outbox.entries(...Object.keys(UNSENT));
  if (!entries.length) return null;
  const item = (entry) => {
    const top = h(".spread", h("h3", tableName(entry.body)), badge(...UNSENT[entry.state]));
    const choices = ways(outbox, entry, onEdit).map((way) => about(tableName(entry.body), way));
    return h("li.stack.tight", top, explanation(entry, name), actions(choices));
  };
  return panel("Outbox", h("ul.plain.entries", { "aria-label": "Outbox" }, entries.map(item)));
}

function explanation({ state, body, draft, problem }, name) {
  const names = draft.sheets.map((sheet) => name(sheet.player));
  if (state === "conflict") {
    if (isAnotherGame(problem)) return [hint(listed(names)), notice("bad", NUMBER_TAKEN)];
    const sheets = body.sheets.map((sheet, seat) => ({ ...sheet, player: names[seat] }));
    const stored = { ...problem.current, title: "Stored" };
    const both = comparison(stored, { sheets, title: "Yours" }, problem.differences, name);
    return [notice("bad", problem.detail), both];
  }
  const reasons = problem?.violations?.map((each) => findingText(each, names)) ?? [problem?.detail];
  return [
    hint(listed(names)),
    state === "held" && hint("It is not sent until you save or discard your changes."),
    state === "refused" && reasons.map((reason) => notice("bad", reason)),
  ];
}

function ways(outbox, entry, onEdit) {
  const edit = button("Edit", () => onEdit(entry));
  const drop = () => outbox.discard(entry.id);
  const discard = () =>
    ask(`Discard ${tableName(entry.body).toLowerCase()}?`, {
      about: "It is deleted from this device. Keep the paper sheets.",
      submit: "Discard",
      tone: "danger",
      action: drop,
    });
  if (["waiting", "held"].includes(entry.state)) return [edit];
  if (entry.state === "conflict" && !isAnotherGame(entry.problem)) {
    return [button("Leave it to the organizer", drop), edit];
  }
  const again = button("Send again", () => outbox.setState(entry.id, "waiting"));
  return [edit, ...(entry.state === "refused" ? [again] : []), button("Discard", discard, "quiet")];
}

/** The last few results that the server took from this device. */
export function receipts(outbox, name) {
  const sent = outbox.entries("sent").reverse();
  if (!sent.length) return null;
  const item = ({ result }) => {
    const state = badge(result.confirmed ? "Confirmed" : "Saved", "good");
    const names = result.players.map(name);
    const warnings = result.warnings.map((warning) => hint(findingText(warning, names)));
    return h(
      "li",
      h(".spread", h("h3", tableName(result)), state),
      totalsLine(result, name),
      warnings,
    );
  };
  return panel("Sent", h("ul.plain.entries", { "aria-label": "Sent" }, sent.map(item)));
}
