// The outbox, as the scorekeeper sees it.

import { h } from "../../dom.js";
import { gettext, pgettext } from "../../languages.js";
import { isUnfinished, reasonsFor } from "../entry/verdict.js";
import { ask } from "../forms.js";
import { NUMBER_TAKEN, comparison, isAnotherGame } from "../results.js";
import { about, actions, badge, button, hint, notice, panel } from "../widgets.js";
import { listed, tableInSentence, tableName } from "../words.js";

export const UNSENT = {
  waiting: [pgettext("said of a result", "Waiting"), "info"],
  held: [pgettext("said of a result", "Held back"), "warn"],
  refused: [pgettext("said of a result", "Refused"), "bad"],
  conflict: [pgettext("said of a result", "Conflict"), "bad"],
};

const MISPLACED = ["not_as_seated", "not_in_round", "already_played"];
const MOVE = gettext("If it belongs to another round or table, press Edit and then Move.");

/** `layouts` are by id. `onEdit` gets an entry. */
export function outboxView(outbox, name, layouts, onEdit) {
  const entries = outbox.entries(...Object.keys(UNSENT));
  if (!entries.length) return null;
  const item = (entry) => {
    const top = h(".spread", h("h3", tableName(entry.body)), badge(...UNSENT[entry.state]));
    const choices = ways(outbox, entry, onEdit).map((way) => about(tableName(entry.body), way));
    return h("li.stack.tight", top, explanation(entry, name, layouts), actions(choices));
  };
  const title = pgettext("heading: results that are not sent yet", "Outbox");
  return panel(title, h("ul.plain.entries", { "aria-label": title }, entries.map(item)));
}

function explanation({ state, body, draft, problem }, name, layouts) {
  const names = draft.sheets.map((sheet) => name(sheet.player));
  if (state === "conflict") {
    if (isAnotherGame(problem)) return [hint(listed(names)), notice("bad", NUMBER_TAKEN), hint(MOVE)];
    const sheets = body.sheets.map((sheet, seat) => ({ ...sheet, player: names[seat] }));
    const stored = {
      ...problem.current,
      title: pgettext("column: one of two versions of a result", "Stored"),
    };
    const yours = { sheets, title: pgettext("column: one of two versions of a result", "Yours") };
    const both = comparison(stored, yours, problem.differences, name, layouts[stored.layout]);
    const advice = gettext(
      "This table has a different result. If the typo is yours, press Edit and mend it. " +
        "Otherwise the organizer, who has both versions, settles it.",
    );
    return [notice("bad", advice), both];
  }
  return [
    hint(listed(names)),
    state === "held" && hint(gettext("It is not sent until you save or discard your changes.")),
    state === "refused" && [
      reasonsFor(problem, names).map((reason) => notice("bad", reason)),
      isUnfinished(problem) &&
        hint(gettext("If the game was stopped, press Edit and tick the box.")),
      MISPLACED.includes(problem.code) && hint(MOVE),
    ],
  ];
}

function ways(outbox, entry, onEdit) {
  const edit = button(pgettext("button", "Edit"), () => onEdit(entry));
  const discardLabel = pgettext("button", "Discard");
  const drop = () => outbox.discard(entry.id);
  const discard = () =>
    ask(gettext("Discard %(table_or_game)s?", { table_or_game: tableInSentence(entry.body) }), {
      about: gettext("It is deleted from this device. Keep the paper sheets."),
      submit: discardLabel,
      tone: "danger",
      action: drop,
    });
  if (["waiting", "held"].includes(entry.state)) return [edit];
  if (entry.state === "conflict" && !isAnotherGame(entry.problem)) {
    const leave = () => outbox.setState(entry.id, "reported");
    return [button(gettext("Leave it to the organizer"), leave), edit];
  }
  const again = button(gettext("Send again"), () => outbox.setState(entry.id, "waiting"));
  return [
    edit,
    ...(entry.state === "refused" ? [again] : []),
    button(discardLabel, discard, "quiet"),
  ];
}
