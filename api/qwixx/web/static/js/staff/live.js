// Keeping a screen up to date without getting in anyone's way.

import { fill, h } from "../dom.js";

const FOCUSABLE = "a, button, summary, [tabindex]";
const REFRESH_SECONDS = 4;

/** Stands for the run of `poll` that is under way, if any. Its reads may share one check. */
export let currentPoll = null;

/** Returns a node and a function that draws data in it, unless the data are as they were. */
export function region(draw) {
  const node = h(".stack.region");
  let drawn;
  const update = (data) => {
    const state = JSON.stringify(data);
    if (state === drawn) return;
    drawn = state;
    keepingFocus(node, () => fill(node, draw(data)));
  };
  return [node, update];
}

function keepingFocus(node, redraw) {
  const nameOf = (control) => control.getAttribute("aria-label") ?? control.textContent;
  const focused = node.contains(document.activeElement) && nameOf(document.activeElement);
  redraw();
  if (!focused) return;
  const same = [...node.querySelectorAll(FOCUSABLE)].find((each) => nameOf(each) === focused);
  same?.focus({ preventScroll: true });
}

/** Calls `refresh` every few seconds while the page is in view, and at once when it comes back. */
export function poll(refresh) {
  const run = async () => {
    if (currentPoll || document.hidden) return;
    currentPoll = Symbol("poll");
    await refresh().finally(() => (currentPoll = null));
  };
  setInterval(run, REFRESH_SECONDS * 1000);
  addEventListener("online", run);
  document.addEventListener("visibilitychange", run);
}
