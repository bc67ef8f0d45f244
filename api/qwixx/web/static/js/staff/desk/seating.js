// Seating a round, changing that, and what is wrong with a seating.

import { h } from "../../dom.js";
import { gettext, listed, ngettext, pgettext } from "../../languages.js";
import { awaitsTables } from "../event.js";
import { STAY_OPEN, ask, columns, count, field, given, select } from "../forms.js";
import { go } from "../routing.js";
import { button, link, notice } from "../widgets.js";
import { METHODS } from "../words.js";
import { twoPlayers } from "./players.js";
import { tableSizeField } from "./settings.js";
import { goOnDespite, warningsBefore } from "./unfinished.js";

const SEATING_PATIENCE_MS = 60_000;
const EXPLANATIONS = {
  "avoid-repeats": gettext("Plans the remaining rounds together, and keeps your pairs apart."),
  random: gettext("A plain draw. The same seed gives the same draw."),
  standings: gettext("The leaders play each other."),
  "near-standings": gettext(
    "Like by standing, but a player may move a table or two to meet new people.",
  ),
  manual: gettext("You give each player a table, on the next screen."),
};

const pathOf = ({ round }) => `/rounds/${round}/seating`;

export function seatRound(desk, state) {
  const method = select(
    "method",
    Object.keys(EXPLANATIONS).map((id) => [id, METHODS[id]]),
  );
  const methodField = field(
    pgettext("way of seating", "Method"),
    method,
    EXPLANATIONS[method.value],
  );
  const size = tableSizeField(desk.tournament.table_size);
  const seed = field(
    pgettext("number that fixes a random draw", "Seed"),
    count("seed", null, { min: 0, placeholder: pgettext("in an empty field", "optional") }),
    gettext("Any new number asks for a new draw."),
  );
  const offer = (part, isUsed) => (part.hidden = part.querySelector("[name]").disabled = !isUsed);
  const adapt = () => {
    methodField.lastChild.textContent = EXPLANATIONS[method.value];
    offer(size, method.value !== "manual");
    offer(
      seed,
      method.value === "random" || (method.value === "avoid-repeats" && Boolean(state.seating)),
    );
  };
  method.addEventListener("change", adapt);
  adapt();
  ask(gettext("Seat round %(round)s", { round: state.round }), {
    about: state.seating && gettext("This may move players. Print the slips again afterwards."),
    fields: [methodField, columns(size, seed)],
    submit: pgettext("button: seat the players", "Seat"),
    action: async (order) => {
      if (order.method === "manual") return go(desk.href(`seat/${state.round}`));
      const isByStanding = ["standings", "near-standings"].includes(order.method);
      const warnings = isByStanding ? await warningsBefore(desk, "seating", state.round) : [];
      if (!(await goOnDespite(warnings, gettext("Seat anyway")))) return STAY_OPEN;
      const body = { ...given(order), replace: Boolean(state.seating) };
      return desk.change("POST", pathOf(state), body, { patience: SEATING_PATIENCE_MS });
    },
  });
}

// Once results are in, only the tables that are still playing can be rearranged, by hand.
function seatAgain(desk, state, look) {
  if (state.tables_in) return link(gettext("Seat by hand"), desk.href(`seat/${state.round}`), look);
  return button(gettext("Seat again"), () => seatRound(desk, state), look);
}

export function seatingActions(desk, state) {
  const playing = state.tables.filter(({ status }) => status === "missing");
  const swap = () =>
    ask(gettext("Swap two players"), {
      fields: twoPlayers(desk.playerOptions(playing.flatMap((table) => table.players ?? []))),
      submit: pgettext("button", "Swap"),
      action: ({ one, other }) =>
        desk.change("POST", `${pathOf(state)}/swaps`, { player_ids: [one, other] }),
    });
  const unseat = () =>
    ask(gettext("Remove the seating of round %(round)s?", { round: state.round }), {
      submit: gettext("Remove"),
      tone: "danger",
      action: () => desk.change("DELETE", pathOf(state)),
    });
  return [
    playing.length > 0 && [
      button(gettext("Swap players"), swap, "small"),
      seatAgain(desk, state, "small"),
    ],
    !state.tables_in && button(pgettext("button: remove the seating", "Unseat"), unseat, "small"),
  ];
}

export function seatingNotices(desk, state) {
  const { unseated, absent, repeats, not_kept_apart: together } = state.seating;
  const displaced = state.seating.not_at_fixed_table;
  const names = (players) => listed(players.map(desk.name));
  const meetings = (lead, found) =>
    found.length > 0 &&
    notice(
      "warn",
      h("strong", lead),
      " ",
      found.map(({ players, table }) => [
        gettext("%(names)s at table %(table)s.", { names: names(players), table }),
        " ",
      ]),
    );
  const changes = [
    unseated.length > 0 && [" ", gettext("Without a seat: %(names)s.", { names: names(unseated) })],
    absent.length > 0 && [
      " ",
      gettext("Seated, but not playing: %(names)s.", { names: names(absent) }),
    ],
  ].filter(Boolean);
  const remedy = (awaitsTables(state) || !state.tables_in) && seatAgain(desk, state, "small primary");
  return [
    changes.length > 0 &&
      notice(
        "warn",
        h(".spread", h("p", h("strong", gettext("The field has changed.")), changes), remedy),
      ),
    meetings(
      ngettext("%(num)s pair has met before:", "%(num)s pairs have met before:", repeats.length),
      repeats,
    ),
    meetings(gettext("Not kept apart:"), together),
    displaced.length > 0 &&
      notice(
        "warn",
        gettext("<b>Not at their fixed table:</b> %(names)s.", {
          names: names(displaced),
          b: (text) => h("strong", text),
        }),
      ),
  ];
}
