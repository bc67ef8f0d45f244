// A page's screens live in its fragment, as in #/rounds/2, so that Back and a reload work.

export const route = () =>
  location.hash.startsWith("#/") ? location.hash.slice(2).split("/") : [];

/** With `replace`, Back skips the screen that is being left. */
export function go(href, { replace = false } = {}) {
  history[replace ? "replaceState" : "pushState"](null, "", href);
  dispatchEvent(new Event("hashchange"));
}

/** Calls `show` now and at each change, with a signal that aborts when the screen is left. */
export function onRoute(show) {
  let screen;
  const change = () => {
    screen?.abort();
    screen = new AbortController();
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
    show(screen.signal);
  };
  addEventListener("hashchange", change);
  // The skip link would otherwise replace the route with #main.
  document.querySelector(".skip").addEventListener("click", (event) => {
    event.preventDefault();
    focusOn(document.querySelector("main"));
  });
  change();
}

export const redraw = () => go(location.href, { replace: true });

/** Moves the focus to something that is not a control, such as a new screen's heading. */
export function focusOn(element) {
  element.tabIndex = -1;
  element.focus({ preventScroll: true });
}
