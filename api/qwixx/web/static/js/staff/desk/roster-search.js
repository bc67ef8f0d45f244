// A field that searches the roster as one types.

import { fill, h } from "../../dom.js";
import { field, given } from "../forms.js";
import { notice } from "../widgets.js";

const TYPING_PAUSE_MS = 200;

/**
 * `draw` gets the players found, a function that shows more if there are more, and the text.
 * Returns the field as `node`, and `refresh`, which reads what is shown again and never fails.
 */
export function searchField(client, label, text, draw) {
  const control = h("input", { type: "search", value: text, autocomplete: "off" });
  const trouble = h(".trouble", { role: "alert" });
  let [pages, latest, pause] = [1, null, null];

  async function read(q) {
    const found = [await client.get("/v1/roster", given({ q }))];
    while (found.length < pages && found.at(-1).next) {
      found.push(await client.get("/v1/roster", given({ q, cursor: found.at(-1).next })));
    }
    return found;
  }

  async function refresh() {
    const typed = control.value.trim();
    const reading = (latest = read(typed || null));
    try {
      const found = await reading;
      // A slow answer must not replace that to a later search.
      if (reading !== latest) return;
      fill(trouble);
      const players = found.flatMap((page) => page.items);
      draw(players, found.at(-1).next && showMore, typed);
    } catch (problem) {
      const why = problem.errors?.[0].detail ?? problem.message;
      if (reading === latest) fill(trouble, notice("bad", why));
    }
  }

  function showMore() {
    pages += 1;
    return refresh();
  }

  control.addEventListener("input", () => {
    pages = 1;
    clearTimeout(pause);
    pause = setTimeout(refresh, TYPING_PAUSE_MS);
  });
  // In a dialog, Enter would submit the form around it.
  control.addEventListener("keydown", (event) => event.key === "Enter" && event.preventDefault());
  return { node: h(".stack.tight", field(label, control), trouble), refresh };
}
