// A tournament's settings.

import { h } from "../../dom.js";
import { gettext } from "../../languages.js";
import { checkbox, columns, count, field, form, input, select } from "../forms.js";
import { isLadder } from "../ladder.js";
import { announce, hint, panel } from "../widgets.js";
import {
  TABLE_SIZES,
  changedFrom,
  gameCountFields,
  gathered,
  pointFields,
  ranking,
  scoringField,
  tieBreakFields,
} from "./scoring.js";
import { discardPanel } from "./discarding.js";

export const VISIBILITIES = [
  ["public", gettext("Everyone")],
  ["private", gettext("Only you and your scorekeepers")],
];

export function tableSizeField(size) {
  return field(
    gettext("Table size"),
    select(
      "table_size",
      TABLE_SIZES.map((n) => [n, n]),
      size,
      { "data-number": true },
    ),
  );
}

export function padFields(catalog, { layout, rules }) {
  return [
    field(gettext("Score pad"), select("layout", catalog.layouts, layout)),
    field(
      gettext("Rules"),
      select("rules", catalog.rules, rules),
      gettext("Official puts the white dice first."),
    ),
  ];
}

export function basicFields(tournament, catalog) {
  return [
    field(gettext("Name"), input("name", { value: tournament.name, required: true })),
    columns(
      field(
        gettext("Date"),
        input("date", { type: "date", value: tournament.date, required: true }),
      ),
      field(
        gettext("Time zone"),
        input("time_zone", { value: tournament.time_zone, required: true }),
      ),
      !isLadder(tournament) &&
        field(
          gettext("Rounds"),
          count("rounds", tournament.rounds, { placeholder: gettext("No limit") }),
          gettext("Not counting a final."),
        ),
      tableSizeField(tournament.table_size),
      padFields(catalog, tournament),
      scoringField(tournament),
      field(gettext("Visible to"), select("visibility", VISIBILITIES, tournament.visibility)),
    ),
  ];
}

export function settings(desk) {
  let saved = desk.tournament;
  const fields = [
    panel(
      gettext("Settings"),
      basicFields(saved, desk.catalog),
      desk.isLadder
        ? hint(gettext("A game can have its own pad and rules. Played games keep theirs."))
        : hint(
            gettext(
              "A round can have its own pad and rules: see Rounds. Played rounds keep theirs.",
            ),
          ),
      h(
        "div",
        checkbox(
          "standings_hidden",
          gettext("Hide all scores from the public until closing"),
          saved.standings_hidden,
        ),
        checkbox(
          "entries_closed",
          gettext("Close the entry list: results cannot add new names"),
          saved.entries_closed,
        ),
      ),
    ),
    panel(
      gettext("Ranking"),
      desk.live(() => [
        ranking(desk.tournament),
        desk.cuts.length > 0 && hint(gettext("The rounds before a cut stay ranked as they were.")),
      ]),
      columns(gameCountFields(saved)),
      tieBreakFields(saved),
    ),
    panel(
      gettext("Points for places"),
      hint(gettext("First place first, as in 6 4 2 0. Empty is the usual.")),
      pointFields(saved),
    ),
  ];
  // Only what was changed here is sent, so that a cut made in another tab keeps its rounds.
  const action = async (values) => {
    const wanted = gathered(values);
    await desk.change("PATCH", "", changedFrom(saved, wanted));
    saved = wanted;
    announce(gettext("The settings are saved."));
  };
  const saving = form({ fields, submit: gettext("Save the settings"), action });
  return [saving, !desk.director && discardPanel(desk)];
}
