// The API's names and figures, as people say them.

import { figure } from "../dom.js";
import { gettext, listed, moment, ngettext, pgettext } from "../languages.js";

export { listed };

export const METHODS = {
  "avoid-repeats": gettext("Avoiding repeat meetings"),
  random: gettext("At random"),
  standings: gettext("By standing"),
  "near-standings": gettext("By standing, avoiding repeats"),
  manual: gettext("By hand"),
  snake: gettext("By seed"),
};

export const RULES = { relaxed: gettext("Relaxed rules"), official: gettext("Official rules") };

// What the screens call the API's fields, in a refusal or in the log.
const FIELDS = {
  best_games: gettext("Best games"),
  category: gettext("Category"),
  date: gettext("Date"),
  disqualified: pgettext("state of a player", "Disqualified"),
  entries_closed: gettext("Entry list closed"),
  excluded: gettext("Kept off the leaderboards by an admin"),
  expires_at: gettext("Last day"),
  first_round: gettext("First round"),
  fixed_table: gettext("Fixed table"),
  layout: gettext("Score pad"),
  minimum_games: gettext("Games needed"),
  name: gettext("Name"),
  number: pgettext("a player's start number", "Number"),
  pairs: gettext("Pairs kept apart"),
  place_points: gettext("Points for places"),
  played_at: gettext("Time of play"),
  player_id: gettext("Player"),
  player_ids: gettext("Players"),
  reason: gettext("Reason"),
  round: pgettext("of a tournament", "Round"),
  rounds: gettext("Rounds"),
  rules: gettext("Rules"),
  scoring: gettext("Ranked by"),
  sheets: gettext("Sheets"),
  sits_out: gettext("Sits out rounds"),
  standings_hidden: gettext("Standings hidden"),
  table: pgettext("where a game is played", "Table"),
  table_size: gettext("Table size"),
  tables: gettext("Tables"),
  tie_breaks: gettext("Tie-breaks"),
  ties: gettext("A full tie is settled by"),
  time_zone: gettext("Time zone"),
  tournament_ids: gettext("Tournaments"),
  visibility: gettext("Visible to"),
  withdrawn_after: gettext("Withdrawn after round"),
};

export const fieldName = (name) => FIELDS[name] ?? name;
export const known = (value) => (value === null ? "–" : figure(value));
export const cutName = (cut) =>
  gettext("Top %(size)s, from round %(round)s", {
    size: cut.players.length,
    round: cut.first_round,
  });
export const author = (by) => by.key_name ?? by.account_name;

/** Only a ladder's game has a time of play, and it gets its number when it is stored. */
export function tableName({ round, table, played_at: time }) {
  if (time && round) return gameName(round);
  if (time) return gettext("The game of %(time)s", { time: moment(time) });
  if (!table) return gettext("Round %(round)s, a table without a number", { round });
  return gettext("Round %(round)s, table %(table)s", { round, table });
}

/** What `tableName` says, for the middle of a sentence. */
export function tableInSentence({ round, table, played_at: time }) {
  if (time && round) return gameInSentence(round);
  if (time) return pgettext("inside a sentence", "the game of %(time)s", { time: moment(time) });
  if (!table)
    return pgettext("inside a sentence", "round %(round)s, a table without a number", { round });
  return pgettext("inside a sentence", "round %(round)s, table %(table)s", { round, table });
}

export const gameName = (number) => gettext("Game %(number)s", { number });
export const gameInSentence = (number) =>
  pgettext("inside a sentence", "game %(number)s", { number });

/** Names in the order in which they finished. */
export const inOrder = (names) =>
  names.reduce((earlier, next) => gettext("%(earlier)s, then %(next)s", { earlier, next }));

/** The name that stands for an erased player is stored in English. */
export const ERASED = "Erased player";
export const playerName = (name) => (name === ERASED ? gettext("Erased player") : name);

/** Gives a function from a player, or an id, to a name. Namesakes get their numbers. */
export function namer(entrants) {
  const byId = new Map(entrants.map((entrant) => [entrant.id, entrant]));
  const bearers = new Map();
  const key = (name) => name.toLowerCase();
  for (const { name } of entrants) bearers.set(key(name), (bearers.get(key(name)) ?? 0) + 1);
  return (player) => {
    const entrant = byId.get(player?.id ?? player);
    if (!entrant) return playerName(player?.name) ?? gettext("a player who is no longer entered");
    return bearers.get(key(entrant.name)) > 1 ? numbered(entrant) : playerName(entrant.name);
  };
}

/** The entrants' categories in order, each once however it is capitalized. */
export function categoriesOf(entrants) {
  const all = entrants.map(({ category }) => category).filter(Boolean);
  const byKey = new Map(all.map((name) => [name.toLowerCase(), name]));
  return [...byKey.values()].sort((one, other) => one.localeCompare(other));
}

export const numbered = ({ name, number }) =>
  number ? `${playerName(name)} #${number}` : playerName(name);

export function tablesIn({ tables_in: done, tables_expected: all }) {
  if (!all) return ngettext("%(num)s table in", "%(num)s tables in", done);
  return ngettext("%(done)s of %(num)s table in", "%(done)s of %(num)s tables in", all, { done });
}
