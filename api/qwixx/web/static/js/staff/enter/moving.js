// Moving an entry that was begun under the wrong round or table.

import { gettext, ngettext, pgettext } from "../../languages.js";
import { ask, columns, count, field, select } from "../forms.js";

/** Throws if the round is seated, and has no table of this number. */
export function checkTable({ round, tables_seated }, table) {
  if (table > (tables_seated ?? Infinity)) {
    throw new Error(
      ngettext(
        "Round %(round)s has %(num)s table.",
        "Round %(round)s has %(num)s tables.",
        tables_seated,
        { round },
      ),
    );
  }
}

/** `onMove` gets the `round` and `table` that the typist chose. */
export function askWhereTo(draft, rounds, onMove) {
  const options = rounds.map(({ round }) => [round, gettext("Round %(round)s", { round })]);
  ask(gettext("Move to another round or table"), {
    about: gettext("Everything that you typed goes along."),
    fields: columns(
      field(
        pgettext("of a tournament", "Round"),
        select("round", options, draft.round, { "data-number": true }),
      ),
      field(
        pgettext("where a game is played", "Table"),
        count("table", draft.table, { required: true, inputmode: "numeric" }),
      ),
    ),
    submit: pgettext("button: to another round or table", "Move"),
    action: ({ round, table }) => {
      checkTable(rounds[round - 1], table);
      if (round !== draft.round || table !== draft.table) onMove({ round, table });
    },
  });
}
