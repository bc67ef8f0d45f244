// The fields that say how players are ranked, for a tournament and for the stage after a cut.

import { gettext, listed, ngettext, pgettext } from "../../languages.js";
import { checkbox, columns, count, field, input, select } from "../forms.js";
import { hint } from "../widgets.js";
import { METRICS } from "./metrics.js";

export const TABLE_SIZES = [2, 3, 4, 5];
export const SCORINGS = [
  ["total-score", gettext("Total score")],
  ["placement", gettext("Points for places")],
  ["average-score", gettext("Average score")],
  ["wins", gettext("Wins")],
];
// Any metric but the leading one can break a tie.
const TIE_BREAKS = Object.keys(METRICS)
  .slice(1)
  .map((_, index) => `tie_break_${index + 1}`);

export const scoringField = ({ scoring }) =>
  field(gettext("Ranked by"), select("scoring", SCORINGS, scoring));

export function gameCountFields({ minimum_games: least, best_games: best }) {
  return [
    field(
      gettext("Games needed"),
      count("minimum_games", least, { placeholder: pgettext("in an empty field", "None") }),
      gettext("With fewer, a player ranks behind the others."),
    ),
    field(
      gettext("Best games"),
      count("best_games", best, { placeholder: pgettext("in an empty field", "All") }),
      gettext("Only so many count for each player."),
    ),
  ];
}

/** Says how a tournament, or the stage of a cut, is ranked. */
export function ranking({ metrics: [leading, ...others], minimum_games: least, best_games: best }) {
  const words = (metric) => METRICS[metric].words;
  const order = { metric: words(leading), tie_breaks: listed(others.map(words)) };
  const sentences = [
    others.length
      ? gettext("Players are ranked by %(metric)s, then by %(tie_breaks)s, in that order.", order)
      : gettext("Players are ranked by %(metric)s.", order),
    best &&
      ngettext("Each player’s best game counts.", "Each player’s best %(num)s games count.", best),
    least &&
      ngettext(
        "Those with fewer than %(num)s game rank behind the others.",
        "Those with fewer than %(num)s games rank behind the others.",
        least,
      ),
  ];
  return hint(sentences.filter(Boolean).join(" "));
}

/** The values that differ from those that were `saved`. */
export function changedFrom(saved, values) {
  const differs = ([name, value]) => JSON.stringify(value) !== JSON.stringify(saved[name]);
  return Object.fromEntries(Object.entries(values).filter(differs));
}

export function tieBreakFields({ tie_breaks: own }) {
  const option = ([name, { words }]) => [
    name,
    pgettext("how a tie is broken", "By %(metric)s", { metric: words }),
  ];
  const options = [["", "–"], ...Object.entries(METRICS).map(option)];
  const choice = (name, index) =>
    field(
      gettext("Tie-break %(number)s", { number: index + 1 }),
      select(name, options, own?.[index]),
    );
  const choices = columns(TIE_BREAKS.map(choice));
  const onchange = ({ target }) => (choices.hidden = !target.checked);
  choices.hidden = !own;
  return [
    checkbox("own_tie_breaks", gettext("Use my own tie-breaks"), Boolean(own), { onchange }),
    choices,
  ];
}

export function pointFields({ place_points: own }) {
  const points = (size) => own?.find((list) => list.length === size)?.join(" ");
  return columns(
    TABLE_SIZES.map((size) =>
      field(
        gettext("At a table of %(size)s", { size }),
        input(`points_${size}`, { value: points(size) }),
      ),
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

/** Reads points with spaces between, and a decimal point or comma. Any other word is NaN. */
export function pointsIn(text) {
  return text.trim().split(/,?\s+/).map((word) => Number(word.replace(",", ".")));
}

function pointsFor(size, text) {
  const points = text && pointsIn(text);
  if (points && (points.length !== size || points.some(Number.isNaN))) {
    throw new Error(
      gettext("A table of %(size)s needs %(size)s numbers, with spaces between.", { size }),
    );
  }
  return points;
}
