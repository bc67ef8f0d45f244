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
  const isThere = ({ id }) => !seating.absent.some((absent) => absent.id === id);
  const seated = new Map(seating?.tables.map((each) => [each.table, each.players.filter(isThere)]));
  const tables = progress.tables.map((each) => ({ ...each, players: seated.get(each.table) }));
  return { ...progress, seating, tables };
}

/** Null for a pad that the referee does not model. */
export function readLayout(client, id) {
  return id === "other" ? null : client.get(`/v1/layouts/${id}`);
}

export const isUnfinished = (round) => round.tables_in < (round.tables_seated ?? 1);

/** The rounds from the last one that has results. A table missing before that holds up nothing. */
export function roundsAhead(rounds) {
  return rounds.slice(
    Math.max(
      rounds.findLastIndex((round) => round.tables_in),
      0,
    ),
  );
}

export function roundInPlay(rounds) {
  return roundsAhead(rounds).find((round) => round.tables_seated && isUnfinished(round));
}

/** The round whose sheets are most likely in the reader's hand. */
export const currentRound = (rounds) => (roundInPlay(rounds) ?? roundsAhead(rounds)[0]).round;

export function firstFreeTable(taken) {
  let table = 1;
  while (taken.includes(table)) table += 1;
  return table;
}
