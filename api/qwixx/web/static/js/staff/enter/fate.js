// What has become of an entry since the server answered for it. This follows from the rounds'
// progress, which a scorekeeper may read even while the scores are hidden.

/** The stored result that an entry was answered with: its own, or the one that it contradicts. */
export const storedFor = (entry) => entry.result ?? entry.problem.current;

/**
 * The `state` is "saved", "confirmed", "disputed", "dismissed", "corrected" or "voided". The
 * `table` is where the result is now, with its `round`.
 */
export function fateOf(entry, known) {
  const stored = storedFor(entry);
  // What was read before the answer came knows nothing of this entry.
  // Release 1.0.0 noted neither time for a conflict.
  if ((known.readAt ?? 0) < (entry.answered ?? entry.queued)) {
    const state = entry.problem ? "disputed" : stored.confirmed ? "confirmed" : "saved";
    return { state, table: null };
  }
  for (const { round, tables } of known.details) {
    const table = tables.find(({ result_id }) => result_id === stored.id);
    if (table) return { state: stateAt(table, entry), table: { ...table, round, played_at: stored.played_at } };
  }
  return { state: "voided", table: null };
}

function stateAt(table, entry) {
  if (table.version > storedFor(entry).version) return "corrected";
  if (entry.problem) {
    return table.disputes.some(({ id }) => id === entry.problem.dispute_id)
      ? "disputed"
      : "dismissed";
  }
  return table.status === "unconfirmed" ? "saved" : table.status;
}
