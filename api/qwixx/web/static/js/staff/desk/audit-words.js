// A sentence for each entry of the audit log.

import { figure } from "../../dom.js";
import { METHODS, capitalized, fieldName, gameName, listed, spaced, tableName } from "../words.js";

function value(given) {
  if (typeof given === "boolean") return given ? "yes" : "no";
  if (!Array.isArray(given)) return given === null ? "not set" : spaced(String(given));
  const parts = given.map((part) => (Array.isArray(part) ? part.join("-") : value(part)));
  return parts.join(", ") || "none";
}

function changes({ before, after }) {
  const change = (name) =>
    `${fieldName(name)} from ${value(before[name])} to ${value(after[name])}`;
  return Object.keys(after).map(change).join("; ");
}

const place = (d, isLadder) => (isLadder ? gameName(d.round) : tableName(d)).toLowerCase();
const ruled = (details) => (details.ruled ? ", with a ruling" : "");

const SENTENCES = {
  tournament_created: () => "Created the tournament",
  tournament_changed: (d) => `Changed ${changes(d)}`,
  tournament_restored: () => "Restored the tournament from an archive",
  tournament_closed: () => "Closed the tournament",
  tournament_reopened: () => "Reopened the tournament",
  tournament_discarded: () => "Discarded the tournament",
  tournament_recovered: () => "Recovered the tournament",
  entrant_added: (d, name) =>
    `Entered ${name(d.player_id)}${d.first_round > 1 ? `, from round ${d.first_round}` : ""}`,
  entrant_changed: (d, name) => `Changed the entry of ${name(d.player_id)}: ${changes(d)}`,
  entrant_removed: () => "Took a player off the entry list",
  keep_apart_changed: (d, name) =>
    `Set who is kept apart: ${d.pairs.map((pair) => listed(pair.map(name))).join("; ") || "nobody"}`,
  round_changed: ({ round, ...pad }) =>
    `Set round ${round} to ${listed(Object.entries(pad).map(([what, id]) => `${fieldName(what)} ${id ?? "as usual"}`))}`,
  round_seated: (d) => `Seated round ${listed(d.rounds)} ${METHODS[d.method].toLowerCase()}`,
  round_unseated: (d) => `Removed the seating of round ${d.round}`,
  players_swapped: (d, name) => `Swapped ${listed(d.player_ids.map(name))} in round ${d.round}`,
  result_posted: (d, _, where) => `Entered ${where}${ruled(d)}`,
  result_confirmed: (d, _, where) => `Confirmed ${where}`,
  result_disputed: (d, _, where) => `Entered a different result for ${where}`,
  result_corrected: (d, _, where) => `Corrected ${where}${ruled(d)}`,
  result_voided: (d, _, where) => `Voided ${where}`,
  dispute_withdrawn: (d, _, where) => `Withdrew a dispute of ${where}, agreeing with the stored result`,
  dispute_dismissed: () => "Dismissed a dispute",
  adjustment_added: (d, name) => `Adjusted ${name(d.player_id)} by ${figure(d.amount)}`,
  adjustment_removed: () => "Took back an adjustment",
  roll_off_recorded: (d, name) => `Recorded a roll-off: ${d.player_ids.map(name).join(", then ")}`,
  roll_off_removed: () => "Took back a roll-off",
  cut_made: (d, name) => `Cut to ${listed(d.player_ids.map(name))}, from round ${d.first_round}`,
  stage_changed: (d) => `Changed the stage after cut ${d.stage}: ${changes(d) || "its own ranking"}`,
  player_substituted: ({ player_ids: [out, alternate] }, name) =>
    `Let ${name(alternate)} play in place of ${name(out)}`,
  cut_undone: () => "Undid a cut",
  file_imported: (d) => `Imported a file of ${d.kind === "bgstats" ? "BG Stats plays" : d.kind}`,
  text_erased: () => "Replaced an erased player’s name in this tournament’s text",
  key_created: (d) => `Made a ${d.role}’s link`,
  key_revoked: () => "Revoked a link",
  series_joined: () => "Joined a season by invitation",
  series_left: () => "Took the tournament out of a season",
  qualifiers_entered: (d) => `Entered ${d.added} from the top ${d.top} of each qualifier`,
};

/** The server may know more actions than this page. Their names read well enough. */
export function inWords({ action, details }, name, isLadder) {
  const sentence = SENTENCES[action]?.(details, name, place(details, isLadder));
  return `${sentence ?? capitalized(spaced(action))}.`;
}
