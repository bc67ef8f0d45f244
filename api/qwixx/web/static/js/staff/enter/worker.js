// A service worker that keeps one tournament's entry page and its files. It never touches the API.

const PATIENCE_MS = 4000;
const CACHE = registration.scope;

addEventListener("install", () => skipWaiting());
addEventListener("activate", (event) => event.waitUntil(clients.claim()));

// The page sends the addresses that it was made from.
addEventListener("message", (event) => event.waitUntil(keep(event.data)));

addEventListener("fetch", (event) => {
  const { pathname, search } = new URL(event.request.url);
  if (event.request.mode === "navigate") event.respondWith(freshOrKept(pathname + search));
  else if (pathname.startsWith("/static/")) event.respondWith(keptOrFresh(pathname));
});

async function keep(addresses) {
  const cache = await caches.open(CACHE);
  const wanted = new Set(addresses.map((address) => new URL(address, location).href));
  await cache.addAll(wanted);
  for (const old of await cache.keys()) if (!wanted.has(old.url)) await cache.delete(old);
}

// Not by the request itself: its address may have a key in its fragment.
async function freshOrKept(path) {
  // Safari 15 has no AbortSignal.timeout.
  const waiting = new AbortController();
  setTimeout(() => waiting.abort(), PATIENCE_MS);
  const options = { cache: "no-cache", signal: waiting.signal };
  const fresh = await fetch(path, options).catch(() => Response.error());
  return fresh.ok ? fresh : ((await kept(path)) ?? fresh);
}

async function keptOrFresh(path) {
  return (await kept(path)) ?? fetch(path);
}

// There is one copy of the page, in the language that it was last shown in.
function kept(path) {
  return caches.match(path, { cacheName: CACHE, ignoreSearch: true, ignoreVary: true });
}
