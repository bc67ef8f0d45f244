// What both pages read about a tournament.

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
  const seated = new Map(seating?.tables.map(({ table, players }) => [table, players]));
  const tables = progress.tables.map((each) => ({ ...each, players: seated.get(each.table) }));
  return { ...progress, seating, tables };
}

/** Null for a pad that the referee does not model. */
export function readLayout(client, id) {
  return id === "other" ? null : client.get(`/v1/layouts/${id}`);
}

export const isUnfinished = (round) => round.tables_in < (round.tables_seated ?? 1);

/** The round whose sheets are most likely in the reader's hand. */
export function currentRound(rounds) {
  const playing = rounds.find((round) => round.tables_seated && isUnfinished(round));
  return (playing ?? rounds.findLast((round) => round.tables_in) ?? rounds[0]).round;
}

export function firstFreeTable(taken) {
  let table = 1;
  while (taken.includes(table)) table += 1;
  return table;
}
