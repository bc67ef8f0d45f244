// A stored table's disputes and warnings, in words. They give no figure: the scores may be hidden,
// and whoever confirms a table must type from the paper.

import { notice } from "../widgets.js";
import { listed, spaced } from "../words.js";

const WHOLE_TABLE = {
  players: "who played",
  ended_early: "whether the game was stopped",
  game: "the order of the moves",
};
const WARNINGS = {
  claimed_score_mismatch: "A player’s own total differs from the referee’s score, which counts.",
  not_official: "The game would have gone differently under the official rules.",
  not_checked: "The referee does not know this pad, and checked nothing.",
};

export function disputeText(disputes, name) {
  const point = ({ subject, player_id, row }) =>
    WHOLE_TABLE[subject] ?? `${name(player_id)}’s ${row ? `${spaced(row)} row` : spaced(subject)}`;
  const points = new Set(disputes.flatMap(({ differences }) => differences.map(point)));
  const next = "The organizer settles it from the paper, and the first counts until then.";
  return `The versions differ in ${listed([...points])}. ${next}`;
}

/** For a table of a round's progress. An offline copy that release 1.0.0 saved has no disputes. */
export function tableNews({ disputes = [], warnings }, name) {
  return [
    disputes.length > 0 && notice("bad", disputeText(disputes, name)),
    warnings.map((code) => notice("warn", WARNINGS[code] ?? spaced(code))),
  ];
}
