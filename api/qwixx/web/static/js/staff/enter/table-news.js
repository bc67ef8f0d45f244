// A stored table's disputes and warnings, in words. They give no figure: the scores may be hidden,
// and whoever confirms a table must type from the paper.

import { gettext, pgettext } from "../../languages.js";
import { partLabel } from "../results.js";
import { notice } from "../widgets.js";
import { listed } from "../words.js";

const WHOLE_TABLE = {
  players: pgettext("what two versions differ in", "who played"),
  ended_early: pgettext("what two versions differ in", "whether the game was stopped"),
  game: pgettext("what two versions differ in", "the order of the moves"),
};
const WARNINGS = {
  claimed_score_mismatch: gettext(
    "A player’s own total differs from the referee’s score, which counts.",
  ),
  not_official: gettext("The game would have gone differently under the official rules."),
  not_checked: gettext("The referee does not know this pad, and checked nothing."),
};
const OTHER_WARNING = gettext(
  "The referee has a warning about this table, which the organizer can read.",
);

function pointOf({ subject, player_id, row }, name, layout) {
  if (WHOLE_TABLE[subject]) return WHOLE_TABLE[subject];
  const player = name(player_id);
  if (subject === "total")
    return pgettext("what two versions differ in", "%(player)s’s total", { player });
  if (subject === "penalties")
    return pgettext("what two versions differ in", "%(player)s’s penalties", { player });
  const part = partLabel(layout, { subject, row });
  return pgettext("what two versions differ in", "%(player)s’s “%(part)s”", { player, part });
}

export function disputeText(disputes, name, layout) {
  const point = (difference) => pointOf(difference, name, layout);
  const points = new Set(disputes.flatMap(({ differences }) => differences.map(point)));
  const next = gettext("The organizer settles it from the paper, and the first counts until then.");
  return [gettext("The versions differ in %(parts)s.", { parts: listed([...points]) }), next].join(
    " ",
  );
}

/** For a table of a round's progress. An offline copy that release 1.0.0 saved has no disputes. */
export function tableNews({ disputes = [], warnings }, name, layout) {
  const said = new Set(warnings.map((code) => WARNINGS[code] ?? OTHER_WARNING));
  return [
    disputes.length > 0 && notice("bad", disputeText(disputes, name, layout)),
    [...said].map((text) => notice("warn", text)),
  ];
}
