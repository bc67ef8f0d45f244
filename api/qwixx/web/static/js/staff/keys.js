// The keys that this browser holds: one for the desk, and one for each tournament that it keeps
// score for or directs.

import * as storage from "./storage.js";

const slot = (tournamentId) => `keys/${tournamentId ?? "desk"}`;

export const keyFor = (tournamentId) => storage.read(slot(tournamentId));
export const keepKey = (secret, tournamentId) => storage.write(slot(tournamentId), secret);
export const forgetKey = (tournamentId) => storage.remove(slot(tournamentId));
export const watchKeys = (listener) => storage.watch("keys/", listener);

// A director may be an organizer too, so their key must not take the place of the desk's.
const DIRECTED = "keys/directed/";

/** Each has its tournament's `id` and `name`, and the key's `keyId` and `secret`. */
export const directorships = () => storage.readAll(DIRECTED);
export const directorship = (tournamentId) => storage.read(DIRECTED + tournamentId);
export const keepDirectorship = (held) => storage.write(DIRECTED + held.id, held);
export const forgetDirectorship = (tournamentId) => storage.remove(DIRECTED + tournamentId);

/** The key with which the desk works in this tournament, or outside any. */
export const deskKey = (tournamentId) => directorship(tournamentId)?.secret ?? keyFor();

/** Takes a secret out of the address, so that no bookmark, screenshot or shared link has it. */
export function takeFromAddress(name) {
  const secret = new URLSearchParams(location.hash.slice(1)).get(name);
  if (secret !== null) history.replaceState(null, "", location.pathname + location.search);
  return secret;
}

/** People paste whole links as well as keys. */
export function secretIn(pasted, name) {
  const [, fragment] = pasted.trim().split("#");
  return fragment ? new URLSearchParams(fragment).get(name) : null;
}
