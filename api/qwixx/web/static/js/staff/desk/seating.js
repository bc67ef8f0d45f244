// Seating a round, changing that, and what is wrong with a seating.

import { h } from "../../dom.js";
import { awaitsTables } from "../event.js";
import { STAY_OPEN, ask, columns, count, field, given, select } from "../forms.js";
import { go } from "../routing.js";
import { button, link, notice } from "../widgets.js";
import { METHODS, counted, listed } from "../words.js";
import { twoPlayers } from "./players.js";
import { tableSizeField } from "./settings.js";
import { goOnDespite, warningsBefore } from "./unfinished.js";

const SEATING_PATIENCE_MS = 60_000;
const EXPLANATIONS = {
  "avoid-repeats": "Plans the remaining rounds together, and keeps your pairs apart.",
  random: "A plain draw. The same seed gives the same draw.",
  standings: "The leaders play each other.",
  "near-standings": "Like by standing, but a player may move a table or two to meet new people.",
  manual: "You give each player a table, on the next screen.",
};

const pathOf = ({ round }) => `/rounds/${round}/seating`;

export function seatRound(desk, state) {
  const method = select(
    "method",
    Object.keys(EXPLANATIONS).map((id) => [id, METHODS[id]]),
  );
  const methodField = field("Method", method, EXPLANATIONS[method.value]);
  const size = tableSizeField(desk.tournament.table_size);
  const seed = field(
    "Seed",
    count("seed", null, { min: 0, placeholder: "optional" }),
    "Any new number asks for a new draw.",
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
  ask(`Seat round ${state.round}`, {
    about: state.seating && "This may move players. Print the slips again afterwards.",
    fields: [methodField, columns(size, seed)],
    submit: "Seat",
    action: async (order) => {
      if (order.method === "manual") return go(desk.href(`seat/${state.round}`));
      const isByStanding = ["standings", "near-standings"].includes(order.method);
      const warnings = isByStanding ? await warningsBefore(desk, "seating", state.round) : [];
      if (!(await goOnDespite(warnings, "Seat anyway"))) return STAY_OPEN;
      const body = { ...given(order), replace: Boolean(state.seating) };
      return desk.change("POST", pathOf(state), body, { patience: SEATING_PATIENCE_MS });
    },
  });
}

// Once results are in, only the tables that are still playing can be rearranged, by hand.
function seatAgain(desk, state, look) {
  if (state.tables_in) return link("Seat by hand", desk.href(`seat/${state.round}`), look);
  return button("Seat again", () => seatRound(desk, state), look);
}

export function seatingActions(desk, state) {
  const playing = state.tables.filter(({ status }) => status === "missing");
  const swap = () =>
    ask("Swap two players", {
      fields: twoPlayers(desk.playerOptions(playing.flatMap((table) => table.players ?? []))),
      submit: "Swap",
      action: ({ one, other }) =>
        desk.change("POST", `${pathOf(state)}/swaps`, { player_ids: [one, other] }),
    });
  const unseat = () =>
    ask(`Remove the seating of round ${state.round}?`, {
      submit: "Remove",
      tone: "danger",
      action: () => desk.change("DELETE", pathOf(state)),
    });
  return [
    playing.length > 0 && [button("Swap players", swap, "small"), seatAgain(desk, state, "small")],
    !state.tables_in && button("Unseat", unseat, "small"),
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
      found.map((pair) => `${names(pair.players)} at table ${pair.table}. `),
    );
  const changes = [
    unseated.length > 0 && ` Without a seat: ${names(unseated)}.`,
    absent.length > 0 && ` Seated, but not playing: ${names(absent)}.`,
  ].filter(Boolean);
  const remedy = (awaitsTables(state) || !state.tables_in) && seatAgain(desk, state, "small primary");
  return [
    changes.length > 0 &&
      notice("warn", h(".spread", h("p", h("strong", "The field has changed."), changes), remedy)),
    meetings(`${counted(repeats.length, "pair has", "pairs have")} met before:`, repeats),
    meetings("Not kept apart:", together),
    displaced.length > 0 &&
      notice("warn", h("strong", "Not at their fixed table:"), ` ${names(displaced)}.`),
  ];
}
