// What a ladder's game has in place of a round and a table, on both pages: its pad, its rules and
// its time of play. A draft keeps them in `ladder`, under the API's names.

import { h } from "../dom.js";
import { gettext, moment, pgettext } from "../languages.js";
import { nameIn } from "./event.js";
import { ask, columns, field, input, select } from "./forms.js";
import { button, spoken } from "./widgets.js";
import { RULES } from "./words.js";

export const isLadder = (tournament) => tournament.format === "ladder";

export function gameFacts(catalog, { layout, rules, played_at: time }) {
  const when = time
    ? gettext("played %(time)s", { time: moment(time) })
    : gettext("played just now");
  return `${nameIn(catalog.layouts, layout)} · ${RULES[rules]} · ${when}`;
}

/** Shows a game's pad, rules and time. `onChange` gets all three once the typist changes any. */
export function gameSetting(catalog, game, onChange) {
  const change = button(pgettext("button", "Change"), () => askForSetting(catalog, game, onChange));
  const label = gettext("Change the pad, rules or time");
  return h(".spread", h("p.muted", gameFacts(catalog, game)), spoken(label, change));
}

/** As a datetime-local field takes it: by this device's clock, and to the minute. */
function onTheClock(timestamp) {
  const time = new Date(timestamp);
  return new Date(time - time.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
}

function askForSetting(catalog, game, onChange) {
  const shown = onTheClock(game.played_at ?? Date.now());
  const time = input("time", { type: "datetime-local", value: shown, required: true });
  ask(gettext("Pad, rules and time of play"), {
    fields: [
      columns(
        field(gettext("Score pad"), select("layout", catalog.layouts, game.layout)),
        field(gettext("Rules"), select("rules", catalog.rules, game.rules)),
      ),
      field(
        gettext("Time of play"),
        time,
        gettext("By this device’s clock. Ratings follow the order of play."),
      ),
    ],
    submit: gettext("Use these"),
    action: ({ layout, rules, time: chosen }) => {
      const isMoved = chosen !== shown;
      if (isMoved && !(new Date(chosen) <= Date.now())) {
        throw new Error(gettext("The time of play must not be in the future."));
      }
      const played = isMoved ? new Date(chosen).toISOString() : game.played_at;
      onChange({ layout, rules, played_at: played });
    },
  });
}
