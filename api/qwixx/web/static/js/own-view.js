// Remembers which player this phone belongs to, so that the wall's QR code leads to their own view.

import { read, remove, write } from "./staff/storage.js";

const address = new URL(location.href);
const query = address.searchParams;
const key = `player${address.pathname}`;
const remembered = read(key);
const shown = document.getElementById("own")?.dataset.player;

if (query.has("name")) {
  if (shown) {
    write(key, shown);
    // An address without the name can be passed on, and will not change whom another phone knows.
    const language = query.has("lang") ? `&lang=${document.documentElement.lang}` : "";
    history.replaceState(null, "", `?player=${shown}${language}`);
  }
} else if (query.has("player")) {
  if (!shown && query.get("player") === remembered) remove(key);
} else if (remembered) {
  query.set("player", remembered);
  location.replace(address);
}

document.getElementById("not-me")?.addEventListener("click", () => {
  if (read(key) === shown) remove(key);
});
