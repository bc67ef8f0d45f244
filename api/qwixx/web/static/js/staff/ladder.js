// What a ladder's game has in place of a round and a table, on both pages: its pad, its rules and
// its time of play. A draft keeps them in `ladder`, under the API's names.

import { h } from "../dom.js";
import { ask, columns, field, input, select } from "./forms.js";
import { about, button } from "./widgets.js";
import { moment } from "./words.js";

export const isLadder = (tournament) => tournament.format === "ladder";

const nameIn = (options, id) => options.find(([known]) => known === id)?.[1] ?? id;

export function gameFacts(catalog, { layout, rules, played_at: time }) {
  const when = time ? `played ${moment(time)}` : "played just now";
  return `${nameIn(catalog.layouts, layout)} · ${rules} rules · ${when}`;
}

/** Shows a game's pad, rules and time. `onChange` gets all three once the typist changes any. */
export function gameSetting(catalog, game, onChange) {
  const change = button("Change", () => askForSetting(catalog, game, onChange));
  return h(".spread", h("p.muted", gameFacts(catalog, game)), about("the pad, rules or time", change));
}

/** As a datetime-local field takes it: by this device's clock, and to the minute. */
function onTheClock(timestamp) {
  const time = new Date(timestamp);
  return new Date(time - time.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
}

function askForSetting(catalog, game, onChange) {
  const shown = onTheClock(game.played_at ?? Date.now());
  const time = input("time", { type: "datetime-local", value: shown, required: true });
  ask("Pad, rules and time of play", {
    fields: [
      columns(
        field("Score pad", select("layout", catalog.layouts, game.layout)),
        field("Rules", select("rules", catalog.rules, game.rules)),
      ),
      field("Time of play", time, "By this device’s clock. Ratings follow the order of play."),
    ],
    submit: "Use these",
    action: ({ layout, rules, time: chosen }) => {
      const isMoved = chosen !== shown;
      if (isMoved && !(new Date(chosen) <= Date.now())) {
        throw new Error("The time of play must not be in the future.");
      }
      const played = isMoved ? new Date(chosen).toISOString() : game.played_at;
      onChange({ layout, rules, played_at: played });
    },
  });
}
