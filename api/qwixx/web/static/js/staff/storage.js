// What the pages keep in the browser. Each value has its own name, so that two tabs never rewrite
// one list over each other's changes.

const PREFIX = "qwixx/";
// What the browser refused to store lasts here until the page closes.
const unsaved = new Map();

function attempt(use, otherwise) {
  try {
    return use(localStorage);
  } catch {
    return otherwise;
  }
}

export function read(name) {
  if (unsaved.has(name)) return JSON.parse(unsaved.get(name));
  return attempt((store) => JSON.parse(store.getItem(PREFIX + name)), null);
}

export function write(name, value) {
  const text = JSON.stringify(value);
  const stored = attempt((store) => store.setItem(PREFIX + name, text) ?? true, false);
  if (stored) unsaved.delete(name);
  else unsaved.set(name, text);
}

export function remove(name) {
  unsaved.delete(name);
  attempt((store) => store.removeItem(PREFIX + name));
}

function namesIn(folder) {
  const stored = attempt(Object.keys, [])
    .filter((name) => name.startsWith(PREFIX))
    .map((name) => name.slice(PREFIX.length));
  return [...new Set([...stored, ...unsaved.keys()])].filter((name) => name.startsWith(folder));
}

export function readAll(folder) {
  return namesIn(folder).map(read).filter(Boolean);
}

/** Whether everything written so far will outlast the page. */
export function isReliable() {
  return unsaved.size === 0;
}

/** When another tab changes a value whose name starts with `folder`, `listener` gets the name. */
export function watch(folder, listener, signal) {
  const hear = (event) =>
    event.key?.startsWith(PREFIX + folder) && listener(event.key.slice(PREFIX.length));
  addEventListener("storage", hear, { signal });
}

/** Unlike crypto.randomUUID, this also works over plain http. */
export function newId() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
