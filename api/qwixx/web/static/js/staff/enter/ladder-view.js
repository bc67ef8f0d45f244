// A ladder's start screen: the next game, and those that were begun and not saved.

import { h } from "../../dom.js";
import { gettext, pgettext } from "../../languages.js";
import { badge, button, hint, notice, panel } from "../widgets.js";
import { listed } from "../words.js";

const playersOf = (draft) => draft.sheets.map(({ player }) => player).filter(Boolean);

/** Who played the game that was last saved on this device, sent or not. */
export function lastPlayers(outbox) {
  const last = outbox.entries().findLast(({ draft }) => !draft.isReport);
  return last ? playersOf(last.draft) : null;
}

/** `onStart` gets the players, or null for open seats. */
export function ladderView({ tournament, last, drafts, name, onStart }) {
  const again = last && [
    button(gettext("Same players again"), () => onStart(last), "primary"),
    hint(listed(last.map(name))),
  ];
  const other = last ? [gettext("Other players"), ""] : [gettext("Enter a game"), "primary"];
  const begun = (draft) =>
    h(
      "li",
      h(
        "a.spread",
        { href: `#/typing/${draft.id}` },
        listed(playersOf(draft).map(name)) || gettext("A game without names"),
        badge(pgettext("state of a table that is being typed", "Begun"), "info"),
      ),
    );
  return [
    tournament.state === "closed" &&
      notice("warn", gettext("The ladder is closed, and takes no games.")),
    panel(
      gettext("Next game"),
      again,
      button(other[0], () => onStart(null), other[1]),
    ),
    drafts.length > 0 && panel(gettext("Not saved yet"), h("ul.plain.entries", drafts.map(begun))),
  ];
}
