// Moving an entry that was begun under the wrong round or table.

import { ask, columns, count, field, select } from "../forms.js";
import { counted } from "../words.js";

/** Throws if the round is seated, and has no table of this number. */
export function checkTable({ round, tables_seated }, table) {
  if (table > (tables_seated ?? Infinity)) {
    throw new Error(`Round ${round} has ${counted(tables_seated, "table")}.`);
  }
}

/** `onMove` gets the `round` and `table` that the typist chose. */
export function askWhereTo(draft, rounds, onMove) {
  const options = rounds.map(({ round }) => [round, `Round ${round}`]);
  ask("Move to another round or table", {
    about: "Everything that you typed goes along.",
    fields: columns(
      field("Round", select("round", options, draft.round, { "data-number": true })),
      field("Table", count("table", draft.table, { required: true, inputmode: "numeric" })),
    ),
    submit: "Move",
    action: ({ round, table }) => {
      checkTable(rounds[round - 1], table);
      if (round !== draft.round || table !== draft.table) onMove({ round, table });
    },
  });
}
