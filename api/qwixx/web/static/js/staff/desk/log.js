// The audit log.

import { h } from "../../dom.js";
import { gettext, moment, pgettext } from "../../languages.js";
import { attempt } from "../forms.js";
import { actions, button, hint, panel } from "../widgets.js";
import { author } from "../words.js";
import { inWords } from "./audit-words.js";

export function log(desk) {
  let pages = 1;
  const load = async () => {
    const read = [await desk.get("/audit")];
    while (read.length < pages && read.at(-1).next)
      read.push(await desk.get("/audit", { cursor: read.at(-1).next }));
    return { entries: read.flatMap((page) => page.items), hasMore: Boolean(read.at(-1).next) };
  };
  const older = attempt(() => {
    pages += 1;
    return desk.refresh();
  });
  const line = (entry) => {
    const sentence = inWords(entry, desk);
    const result = entry.details.result_id;
    return h(
      "li",
      h("p", result ? h("a", { href: desk.href(`results/${result}`) }, sentence) : sentence),
      hint(
        `${author(entry.by)} · ${moment(entry.created_at)}`,
        entry.reason && [" · ", gettext("Reason: %(reason)s", { reason: entry.reason })],
      ),
    );
  };
  const draw = ({ entries, hasMore }) =>
    panel(
      pgettext("list of changes", "Log"),
      h("ol.plain.entries", entries.map(line)),
      hasMore && actions(button(gettext("Show older entries"), older)),
    );
  return desk.live(draw, load);
}
