// The API's names and figures, as people say them.

import { figure } from "../dom.js";
import { day, listed, moment } from "../languages.js";

export { day, listed, moment };

export const METHODS = {
  "avoid-repeats": "Avoiding repeat meetings",
  random: "At random",
  standings: "By standing",
  "near-standings": "By standing, avoiding repeats",
  manual: "By hand",
  snake: "By seed",
};

// The API's fields whose names are not what the screens call them.
const FIELDS = {
  entries_closed: "entry list closed",
  expires_at: "last day",
  layout: "score pad",
  minimum_games: "games needed",
  place_points: "points for places",
  player_id: "player",
  player_ids: "players",
  scoring: "ranked by",
  sits_out: "sits out rounds",
  tie_breaks: "tie-breaks",
  withdrawn_after: "withdrawn after round",
};

export const fieldName = (name) => FIELDS[name] ?? spaced(name);
export const capitalized = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const spaced = (name) => name.replaceAll("_", " ");
export const counted = (count, one, many = `${one}s`) => `${count} ${count === 1 ? one : many}`;
export const known = (value) => (value === null ? "–" : figure(value));
export const cutName = (cut) => `Top ${cut.players.length}, from round ${cut.first_round}`;
export const author = (by) => by.key_name ?? by.account_name;

/** Only a ladder's game has a time of play, and it gets its number when it is stored. */
export function tableName({ round, table, played_at: time }) {
  if (time) return round ? gameName(round) : `The game of ${moment(time)}`;
  return `Round ${round}, ${table ? `table ${table}` : "a table without a number"}`;
}

export const gameName = (number) => `Game ${number}`;

/** Gives a function from a player, or an id, to a name. Namesakes get their numbers. */
export function namer(entrants) {
  const byId = new Map(entrants.map((entrant) => [entrant.id, entrant]));
  const bearers = new Map();
  const key = (name) => name.toLowerCase();
  for (const { name } of entrants) bearers.set(key(name), (bearers.get(key(name)) ?? 0) + 1);
  return (player) => {
    const entrant = byId.get(player?.id ?? player);
    if (!entrant) return player?.name ?? "a player who is not entered";
    return bearers.get(key(entrant.name)) > 1 ? numbered(entrant) : entrant.name;
  };
}

/** The entrants' categories in order, each once however it is capitalized. */
export function categoriesOf(entrants) {
  const all = entrants.map(({ category }) => category).filter(Boolean);
  const byKey = new Map(all.map((name) => [name.toLowerCase(), name]));
  return [...byKey.values()].sort((one, other) => one.localeCompare(other));
}

export const numbered = ({ name, number }) => (number ? `${name} #${number}` : name);

export function tablesIn({ tables_in: done, tables_expected: all }) {
  return all ? `${done} of ${counted(all, "table")} in` : `${counted(done, "table")} in`;
}
