// Surviving a reload while the server is out of reach.
//
// Over https and on the server's own computer, a service worker keeps the page. Plain http allows
// none. There the browser's cache can open the page, but a reload insists on the server, so the
// most that can be done is to ask first. iOS never asks, so the page also says not to reload.

const WORKER = "/tournaments/enter-worker.js";

export const survivesReload = () => Boolean(navigator.serviceWorker?.controller);

export function prepareForOutage(isCutOff) {
  addEventListener("beforeunload", (event) => {
    if (isCutOff() && !survivesReload()) event.preventDefault();
  });
  // The page works without the worker, as it must in a private window.
  if (navigator.serviceWorker) keepPage().catch(() => {});
}

async function keepPage() {
  const policy = self.trustedTypes?.createPolicy("worker", { createScriptURL: () => WORKER });
  const address = policy?.createScriptURL("") ?? WORKER;
  await navigator.serviceWorker.register(address, { scope: location.pathname });
  const { active } = await navigator.serviceWorker.ready;
  const loaded = performance.getEntriesByType("resource").map(({ name }) => name);
  const page = location.pathname + location.search;
  active.postMessage([page, ...loaded.filter((url) => url.includes("/static/"))]);
}
