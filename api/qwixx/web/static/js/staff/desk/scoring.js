// The fields that say how players are ranked, for a tournament and for the stage after a cut.

import { checkbox, columns, count, field, input, select } from "../forms.js";
import { hint } from "../widgets.js";
import { counted, listed } from "../words.js";
import { METRICS, metricLabel } from "./metrics.js";

export const TABLE_SIZES = [2, 3, 4, 5];
const SCORINGS = [
  ["total-score", "Total score"],
  ["placement", "Points for places"],
  ["average-score", "Average score"],
  ["wins", "Wins"],
];
// Any metric but the leading one can break a tie.
const TIE_BREAKS = Object.keys(METRICS)
  .slice(1)
  .map((_, index) => `tie_break_${index + 1}`);

export const scoringField = ({ scoring }) => field("Ranked by", select("scoring", SCORINGS, scoring));

export function gameCountFields({ minimum_games: least, best_games: best }) {
  return [
    field(
      "Games needed",
      count("minimum_games", least, { placeholder: "None" }),
      "With fewer, a player ranks behind the others.",
    ),
    field(
      "Best games",
      count("best_games", best, { placeholder: "All" }),
      "Only so many count for each player.",
    ),
  ];
}

/** Says how a tournament, or the stage of a cut, is ranked. */
export function ranking({ metrics: [leading, ...others], minimum_games: least, best_games: best }) {
  const label = (metric) => METRICS[metric].words;
  const then = others.length ? `, then by ${listed(others.map(label))}, in that order` : "";
  return hint(
    `Players are ranked by ${label(leading)}${then}.`,
    best && ` Each player’s best ${best === 1 ? "game counts" : `${best} games count`}.`,
    least && ` Those with fewer than ${counted(least, "game")} rank behind the others.`,
  );
}

/** The values that differ from those that were `saved`. */
export function changedFrom(saved, values) {
  const differs = ([name, value]) => JSON.stringify(value) !== JSON.stringify(saved[name]);
  return Object.fromEntries(Object.entries(values).filter(differs));
}

export function tieBreakFields({ tie_breaks: own }) {
  const options = [["", "–"], ...Object.keys(METRICS).map((name) => [name, metricLabel(name)])];
  const choice = (name, index) =>
    field(`Tie-break ${index + 1}`, select(name, options, own?.[index]));
  const choices = columns(TIE_BREAKS.map(choice));
  const onchange = ({ target }) => (choices.hidden = !target.checked);
  choices.hidden = !own;
  return [checkbox("own_tie_breaks", "Use my own tie-breaks", Boolean(own), { onchange }), choices];
}

export function pointFields({ place_points: own }) {
  const points = (size) => own?.find((list) => list.length === size)?.join(" ");
  return columns(
    TABLE_SIZES.map((size) =>
      field(`At a table of ${size}`, input(`points_${size}`, { value: points(size) })),
    ),
  );
}

/** A form's values, with those of the tie-breaks and the points as the API takes them. */
export function gathered({ own_tie_breaks: isOwn, ...values }) {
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
