// The keys that this browser holds: one for the desk, and one for each tournament that it keeps
// score for.

import * as storage from "./storage.js";

const slot = (tournamentId) => `keys/${tournamentId ?? "desk"}`;

export const keyFor = (tournamentId) => storage.read(slot(tournamentId));
export const keepKey = (secret, tournamentId) => storage.write(slot(tournamentId), secret);
export const forgetKey = (tournamentId) => storage.remove(slot(tournamentId));
export const watchKeys = (listener) => storage.watch("keys/", listener);

/** Takes a secret out of the address, so that no bookmark, screenshot or shared link has it. */
export function takeFromAddress(name) {
  const secret = new URLSearchParams(location.hash.slice(1)).get(name);
  if (secret !== null) history.replaceState(null, "", location.pathname);
  return secret;
}

/** People paste whole links as well as keys. */
export function secretIn(pasted, name) {
  const [, fragment] = pasted.trim().split("#");
  return fragment ? new URLSearchParams(fragment).get(name) : null;
}
