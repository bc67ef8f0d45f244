// A sentence for each entry of the audit log.

import { figure } from "../../dom.js";
import { day, gettext, listed, ngettext, pgettext } from "../../languages.js";
import { nameIn } from "../event.js";
import { METHODS, fieldName, gameInSentence, inOrder, tableInSentence } from "../words.js";
import { TIES } from "./cutting.js";
import { METRICS } from "./metrics.js";
import { SCORINGS } from "./scoring.js";
import { VISIBILITIES } from "./settings.js";

/** A setting's value, as its field shows it. */
function value(setting, given, { catalog }) {
  if (given === null) return pgettext("a setting’s value", "not set");
  if (given === true) return gettext("yes");
  if (given === false) return gettext("no");
  if (typeof given === "number") return figure(given);
  if (Array.isArray(given)) {
    const part = (each) =>
      Array.isArray(each) ? each.map(figure).join("-") : (METRICS[each]?.words ?? each);
    return given.map(part).join(", ") || pgettext("a setting’s value", "none");
  }
  if (setting === "date") return day(given);
  const options = {
    layout: catalog.layouts,
    rules: catalog.rules,
    scoring: SCORINGS,
    ties: TIES,
    visibility: VISIBILITIES,
  };
  return nameIn(options[setting] ?? [], given);
}

function changes({ before, after }, desk) {
  const change = (name) =>
    gettext("%(setting)s: from %(before)s to %(after)s.", {
      setting: fieldName(name),
      before: value(name, before[name], desk),
      after: value(name, after[name], desk),
    });
  return Object.keys(after).map(change);
}

function roundChanged({ round, ...pad }, desk) {
  const usual = pgettext("a setting’s value", "as usual");
  const setting = ([name, id]) => `${fieldName(name)}: ${id ? value(name, id, desk) : usual}.`;
  return [gettext("Changed round %(round)s.", { round }), Object.entries(pad).map(setting)];
}

function keptApart({ pairs }, { name }) {
  if (!pairs.length) return gettext("Set that nobody is kept apart.");
  const named = pairs.map((pair) => listed(pair.map(name)));
  return gettext("Set who is kept apart: %(pairs)s.", { pairs: named.join("; ") });
}

function imported({ kind }) {
  if (kind === "bgstats") return gettext("Imported a file of BG Stats plays.");
  return kind === "entrants"
    ? gettext("Imported a file of entrants.")
    : gettext("Imported a file of results.");
}

const where = (d, { isLadder }) => ({
  table_or_game: isLadder ? gameInSentence(d.round) : tableInSentence(d),
});

// Each gets the entry's details and the desk, and gives a sentence or a list of them.
const SENTENCES = {
  tournament_created: () => gettext("Created the tournament."),
  tournament_changed: (d, desk) => [gettext("Changed the settings."), changes(d, desk)],
  tournament_restored: () => gettext("Restored the tournament from an archive."),
  tournament_closed: () => gettext("Closed the tournament."),
  tournament_reopened: () => gettext("Reopened the tournament."),
  tournament_discarded: () => gettext("Discarded the tournament."),
  tournament_recovered: () => gettext("Recovered the tournament."),
  entrant_added: ({ player_id: id, first_round: round }, { name }) =>
    round > 1
      ? gettext("Entered %(player)s, from round %(round)s.", { player: name(id), round })
      : gettext("Entered %(player)s.", { player: name(id) }),
  entrant_changed: (d, desk) => [
    gettext("Changed the entry of %(player)s.", { player: desk.name(d.player_id) }),
    changes(d, desk),
  ],
  entrant_removed: () => gettext("Took a player off the entry list."),
  players_merged: ({ into }, { name }) =>
    gettext("Merged another player into %(player)s.", { player: name(into) }),
  keep_apart_changed: keptApart,
  round_changed: roundChanged,
  round_seated: ({ rounds, method }) =>
    ngettext(
      "Seated round %(rounds)s. Method: %(method)s.",
      "Seated rounds %(rounds)s. Method: %(method)s.",
      rounds.length,
      { rounds: listed(rounds), method: METHODS[method] },
    ),
  round_unseated: (d) => gettext("Removed the seating of round %(round)s.", { round: d.round }),
  players_swapped: ({ player_ids: ids, round }, { name }) =>
    gettext("Swapped %(players)s in round %(round)s.", { players: listed(ids.map(name)), round }),
  result_posted: (d, desk) =>
    d.ruled
      ? gettext("Entered %(table_or_game)s, with a ruling.", where(d, desk))
      : gettext("Entered %(table_or_game)s.", where(d, desk)),
  result_confirmed: (d, desk) => gettext("Confirmed %(table_or_game)s.", where(d, desk)),
  result_disputed: (d, desk) =>
    gettext("Entered a different result for %(table_or_game)s.", where(d, desk)),
  result_corrected: (d, desk) =>
    d.ruled
      ? gettext("Corrected %(table_or_game)s, with a ruling.", where(d, desk))
      : gettext("Corrected %(table_or_game)s.", where(d, desk)),
  result_voided: (d, desk) => gettext("Voided %(table_or_game)s.", where(d, desk)),
  dispute_withdrawn: (d, desk) =>
    gettext(
      "Withdrew a dispute of %(table_or_game)s, agreeing with the stored result.",
      where(d, desk),
    ),
  dispute_dismissed: () => gettext("Dismissed a dispute."),
  adjustment_added: (d, { name }) =>
    gettext("Adjusted %(player)s by %(amount)s.", {
      player: name(d.player_id),
      amount: figure(d.amount),
    }),
  adjustment_removed: () => gettext("Took back an adjustment."),
  roll_off_recorded: (d, { name }) =>
    gettext("Recorded a roll-off: %(order)s.", { order: inOrder(d.player_ids.map(name)) }),
  roll_off_removed: () => gettext("Took back a roll-off."),
  cut_made: (d, { name }) =>
    gettext("Cut to %(players)s, from round %(round)s.", {
      players: listed(d.player_ids.map(name)),
      round: d.first_round,
    }),
  stage_changed: (d, desk) => [
    gettext("Changed how the stage after cut %(cut)s is ranked.", { cut: d.stage }),
    changes(d, desk),
  ],
  player_substituted: ({ player_ids: [out, alternate] }, { name }) =>
    gettext("Let %(alternate)s play in place of %(player)s.", {
      alternate: name(alternate),
      player: name(out),
    }),
  cut_undone: () => gettext("Undid a cut."),
  file_imported: imported,
  text_erased: () => gettext("Replaced an erased player’s name in this tournament’s text."),
  key_created: (d) =>
    d.role === "director"
      ? gettext("Made a director’s link.")
      : gettext("Made a scorekeeper’s link."),
  key_revoked: () => gettext("Revoked a link."),
  series_joined: () => gettext("Joined a season by invitation."),
  series_left: () => gettext("Took the tournament out of a season."),
  qualifiers_entered: ({ added, top }) =>
    ngettext(
      "Entered %(num)s player from the top %(top)s of each qualifier.",
      "Entered %(num)s players from the top %(top)s of each qualifier.",
      added,
      { top },
    ),
};

/** The server may know more actions than this page. Those are shown by their codes. */
export function inWords({ action, details }, desk) {
  return [SENTENCES[action]?.(details, desk) ?? action].flat(2).join(" ");
}
