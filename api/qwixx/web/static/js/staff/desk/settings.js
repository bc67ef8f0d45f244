// A tournament's settings.

import { h } from "../../dom.js";
import { checkbox, columns, count, field, form, input, select } from "../forms.js";
import { announce, hint, panel } from "../widgets.js";
import { listed } from "../words.js";
import { METRICS, metricLabel } from "./metrics.js";

const TABLE_SIZES = [2, 3, 4, 5];
const SCORINGS = [
  ["total-score", "Total score"],
  ["placement", "Points for places"],
];
const VISIBILITIES = [
  ["public", "Everyone"],
  ["private", "Only you and your scorekeepers"],
];
// Any metric but the leading one can break a tie.
const TIE_BREAKS = Object.keys(METRICS)
  .slice(1)
  .map((_, index) => `tie_break_${index + 1}`);

export function tableSizeField(size) {
  return field(
    "Table size",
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
    field("Score pad", select("layout", catalog.layouts, layout)),
    field("Rules", select("rules", catalog.rules, rules), "Official puts the white dice first."),
  ];
}

export function basicFields(tournament, catalog) {
  return [
    field("Name", input("name", { value: tournament.name, required: true })),
    columns(
      field("Date", input("date", { type: "date", value: tournament.date, required: true })),
      field("Time zone", input("time_zone", { value: tournament.time_zone, required: true })),
      field(
        "Rounds",
        count("rounds", tournament.rounds, { placeholder: "No limit" }),
        "Not counting a final.",
      ),
      tableSizeField(tournament.table_size),
      padFields(catalog, tournament),
      field("Ranked by", select("scoring", SCORINGS, tournament.scoring)),
      field("Visible to", select("visibility", VISIBILITIES, tournament.visibility)),
    ),
  ];
}

export function settings(desk) {
  let saved = desk.tournament;
  const fields = [
    panel(
      "Settings",
      basicFields(saved, desk.catalog),
      hint("A round can have its own pad and rules: see Rounds. Played rounds keep theirs."),
      h(
        "div",
        checkbox(
          "standings_hidden",
          "Hide all scores from the public until closing",
          saved.standings_hidden,
        ),
        checkbox(
          "entries_closed",
          "Close the entry list: results cannot add new names",
          saved.entries_closed,
        ),
      ),
    ),
    panel(
      "Tie-breaks",
      desk.live(() => ranking(desk.tournament)),
      tieBreakFields(saved),
    ),
    panel(
      "Points for places",
      hint("First place first, as in 6 4 2 0. Empty is the usual."),
      pointFields(saved),
    ),
  ];
  // Only what was changed here is sent, so that a cut made in another tab keeps its rounds.
  const action = async (values) => {
    const wanted = gathered(values);
    const differs = ([name, value]) => JSON.stringify(value) !== JSON.stringify(saved[name]);
    await desk.change("PATCH", "", Object.fromEntries(Object.entries(wanted).filter(differs)));
    saved = wanted;
    announce("The settings are saved.");
  };
  return form({ fields, submit: "Save the settings", action });
}

export function ranking({ metrics: [leading, ...others] }) {
  const label = (metric) => METRICS[metric].words;
  const then = others.length ? `, then by ${listed(others.map(label))}, in that order` : "";
  return hint(`Players are ranked by ${label(leading)}${then}.`);
}

function tieBreakFields({ tie_breaks: own }) {
  const options = [["", "–"], ...Object.keys(METRICS).map((name) => [name, metricLabel(name)])];
  const choice = (name, index) =>
    field(`Tie-break ${index + 1}`, select(name, options, own?.[index]));
  const choices = columns(TIE_BREAKS.map(choice));
  const onchange = ({ target }) => (choices.hidden = !target.checked);
  choices.hidden = !own;
  return [checkbox("own_tie_breaks", "Use my own tie-breaks", Boolean(own), { onchange }), choices];
}

function pointFields({ place_points: own }) {
  const points = (size) => own?.find((list) => list.length === size)?.join(" ");
  return columns(
    TABLE_SIZES.map((size) =>
      field(`At a table of ${size}`, input(`points_${size}`, { value: points(size) })),
    ),
  );
}

function gathered({ own_tie_breaks: isOwn, ...values }) {
  const take = (name) => {
    const value = values[name];
    delete values[name];
    return value;
  };
  const tieBreaks = TIE_BREAKS.map(take).filter(Boolean);
  const points = TABLE_SIZES.map((size) => pointsFor(size, take(`points_${size}`))).filter(Boolean);
  return {
    ...values,
    tie_breaks: isOwn ? tieBreaks : null,
    place_points: points.length ? points : null,
  };
}

function pointsFor(size, text) {
  const points = text?.trim().split(/,?\s+/).map(Number);
  if (points && (points.length !== size || points.some(Number.isNaN))) {
    throw new Error(`A table of ${size} needs ${size} numbers, with spaces between.`);
  }
  return points;
}
