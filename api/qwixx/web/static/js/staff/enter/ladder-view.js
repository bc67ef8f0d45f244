// A ladder's start screen: the next game, and those that were begun and not saved.

import { h } from "../../dom.js";
import { gettext, pgettext } from "../../languages.js";
import { badge, button, hint, notice, panel } from "../widgets.js";
import { ERASED, listed } from "../words.js";

const playersOf = (draft) => draft.sheets.map(({ player }) => player).filter(Boolean);

/**
 * Who played the game that was last saved on this device, sent or not. The seat of anyone whom the
 * organizer has since merged, erased, withdrawn or taken out as a typo is open, and so null.
 */
export function lastPlayers(outbox, { entrants, readAt }) {
  const last = outbox.entries().findLast(({ draft }) => !draft.isReport);
  if (!last) return [];
  // A list that was read before the game was stored lacks those who were new in it.
  if (readAt < (last.answered ?? last.queued)) return playersOf(last.draft);
  const playing = entrants.filter(({ name, status }) => name !== ERASED && status !== "withdrawn");
  const isThere = ({ id }) => !id || playing.some((entrant) => entrant.id === id);
  return playersOf(last.draft).map((player) => (isThere(player) ? player : null));
}

/** `onStart` gets the players, or null for open seats. */
export function ladderView({ tournament, last, drafts, name, onStart }) {
  const again = last.some(Boolean) && [
    button(gettext("Same players again"), () => onStart(last), "primary"),
    hint(listed(last.filter(Boolean).map(name))),
  ];
  const other = again ? [gettext("Other players"), ""] : [gettext("Enter a game"), "primary"];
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
