// What both pages read about a tournament.

import { gettext } from "../languages.js";

export async function readEvent(client, path) {
  const [tournament, entrants, rounds] = await Promise.all([
    client.get(path),
    client.items(`${path}/entrants`),
    client.items(`${path}/rounds`),
  ]);
  return { tournament, entrants, rounds };
}

/** A round's `seating`, or null, and its `tables`: their progress, with any seated `players`. */
export async function readRound(client, path, number) {
  const progress = await client.get(`${path}/rounds/${number}/progress`);
  const seating = progress.tables_seated && (await client.get(`${path}/rounds/${number}/seating`));
  const isThere = ({ id }) => !seating.absent.some((absent) => absent.id === id);
  const seated = new Map(seating?.tables.map((each) => [each.table, each.players.filter(isThere)]));
  const tables = progress.tables.map((each) => ({ ...each, players: seated.get(each.table) }));
  return { ...progress, seating, tables };
}

/** The `layouts` and `rules` as options for a select, and the modelled `pads` by id. */
export async function readCatalog(client) {
  const [layouts, rules] = await Promise.all(["/v1/layouts", "/v1/rules"].map((path) => client.items(path)));
  const options = (all) => all.map(({ id, name }) => [id, name]);
  return {
    layouts: [...options(layouts), ["other", gettext("Another pad (totals only)")]],
    rules: options(rules),
    pads: Object.fromEntries(layouts.map((layout) => [layout.id, layout])),
  };
}

/** The label that a select's `options` give to an id. */
export const nameIn = (options, id) => options.find(([known]) => known === id)?.[1] ?? id;

/** Null for a pad that the referee does not model. */
export function readLayout(client, id) {
  return id === "other" ? null : client.get(`/v1/layouts/${id}`);
}

/** The current round's number. An offline copy that release 1.0.0 saved marks none. */
export const currentRound = (rounds) => (rounds.find((round) => round.current) ?? rounds[0]).round;

export const awaitsTables = (round) => round.tables_awaited.length > 0;

/** The round that the next results belong to, if any: the one in play, or the next to seat. */
export const roundToPlay = (rounds) =>
  rounds.find((round) => round.current && awaitsTables(round)) ??
  rounds.find((round) => round.next_to_seat);

export function firstFreeTable(taken) {
  let table = 1;
  while (taken.includes(table)) table += 1;
  return table;
}
