// One round: its seating, and how far its tables have got.

import { h } from "../../dom.js";
import { firstFreeTable, readRound } from "../event.js";
import { ask, columns } from "../forms.js";
import { badges, differencesInWords, ownTotalsBadge } from "../results.js";
import {
  about,
  actions,
  badge,
  button,
  empty,
  heading,
  hint,
  items,
  link,
  notice,
  panel,
  tabs,
} from "../widgets.js";
import { METHODS, counted, known, tablesIn } from "../words.js";
import { seatRound, seatingActions, seatingNotices } from "./seating.js";
import { padFields } from "./settings.js";

const MOST_DIFFERENCES = 3;

export function round(desk, wanted) {
  const load = async () => {
    const [state, results, voided] = await Promise.all([
      readRound(desk.client, desk.path, wanted),
      desk.items("/results", { round: wanted }),
      desk.items("/results", { round: wanted, void: true }),
    ]);
    return { ...state, results, voided };
  };
  return desk.live(
    (state) => [roundTabs(desk, state), top(desk, state), body(desk, state), voids(desk, state)],
    load,
  );
}

function roundTabs(desk, state) {
  const tab = ({ round: number, stage }) => [
    stage ? `Round ${number}, final` : `Round ${number}`,
    desk.href(`rounds/${number}`),
    number === state.round,
  ];
  return desk.rounds.length > 1 && tabs("Rounds", desk.rounds.map(tab));
}

function top(desk, state) {
  const { seating } = state;
  const facts = [
    desk.padName(state.layout),
    `${state.rules} rules`,
    seating && `seated ${METHODS[seating.method].toLowerCase()}`,
    seating?.method === "random" && `seed ${seating.seed}`,
  ];
  const mayRepad = desk.isOpen && !state.tables_in;
  const ways = [
    seating && link("Print table slips", desk.href(`slips/${state.round}`), "small"),
    desk.isOpen && seating && seatingActions(desk, state),
    mayRepad && button("Change the pad", () => changePad(desk, state), "small"),
  ];
  return h(
    ".stack.tight",
    heading(`Round ${state.round}`, ways),
    hint(facts.filter(Boolean).join(" · ")),
  );
}

function changePad(desk, state) {
  ask(`Pad and rules for round ${state.round}`, {
    fields: columns(padFields(desk.catalog, state)),
    submit: "Save",
    action: (pad) => desk.change("PATCH", `/rounds/${state.round}`, pad),
  });
}

function body(desk, state) {
  const { round: number, seating, tables } = state;
  const next = firstFreeTable(tables.map(({ table }) => table));
  const enter = (label) => desk.isOpen && link(label, desk.href(`enter/${number}/${next}`));
  if (!tables.length && !(seating && desk.isOpen)) {
    if (!desk.isOpen) return empty("This round was not played. Reopen the tournament to play it.");
    const seat = button(`Seat round ${number}`, () => seatRound(desk, state), "primary");
    const text =
      "This round is not seated. Seat it, or let people sit where they like and just enter results.";
    return empty(text, seat, enter("Enter a result"));
  }
  return [
    progress(state),
    desk.isOpen && seating && seatingNotices(desk, state),
    h(
      "ul.plain.grid",
      { "aria-label": "Tables" },
      tables.map((table) => card(desk, state, table)),
    ),
    !seating && actions(enter("Enter another table")),
  ];
}

function progress(state) {
  const tally = (label, tone, fits) => {
    const found = state.tables.filter(fits).length;
    return found > 0 && badge(`${found} ${label}`, tone);
  };
  const is = (wanted) => (table) => table.status === wanted;
  const tallies = [
    tally("missing", "warn", is("missing")),
    tally("unconfirmed", "info", is("unconfirmed")),
    tally("disputed", "bad", is("disputed")),
    tally("with warnings", "warn", (table) => table.warnings.length),
    tally("without own totals", "", (table) => table.result_id && !table.totals_checked),
  ];
  const bar = { value: state.tables_in, max: state.tables_expected, "aria-label": "Tables in" };
  return h(
    ".stack.tight",
    h(".spread", h("b", tablesIn(state)), actions(tallies)),
    state.seating && h("progress", bar),
  );
}

function card(desk, state, table) {
  const result = state.results.find(({ id }) => id === table.result_id);
  const line = (player, seat) =>
    h("li.spread", h("bdi", desk.name(player)), result && h("b", known(result.scores[seat].total)));
  const way = table.result_id
    ? link(table.status === "disputed" ? "Settle" : "Open", desk.href(`results/${table.result_id}`))
    : desk.isOpen && link("Enter", desk.href(`enter/${state.round}/${table.table}`));
  return h(
    "li.card.stack.tight.table-state",
    h(".spread", h("h3", `Table ${table.table}`), badges(table)),
    h("ol.plain", (result?.players ?? table.players ?? []).map(line)),
    disagreement(desk, table),
    actions(way && about(`table ${table.table}`, way), table.result_id && ownTotalsBadge(table)),
  );
}

function disagreement(desk, table) {
  const disputes = desk.disputes.filter((dispute) => dispute.result_id === table.result_id);
  const said = disputes.flatMap(({ differences, round }) =>
    differencesInWords(differences, desk.name, desk.catalog.pads[desk.rounds[round - 1]?.layout]),
  );
  const more = said.length > MOST_DIFFERENCES && ` And ${said.length - MOST_DIFFERENCES} more.`;
  const lead = h("strong", "The versions differ. ");
  return said.length > 0 && notice("bad", lead, said.slice(0, MOST_DIFFERENCES).join(" "), more);
}

function voids(desk, { voided }) {
  const row = ({ id, table, players }) => [
    `Table ${table}: ${players.map(desk.name).join(", ")}`,
    about(`the void table ${table}`, link("Open", desk.href(`results/${id}`))),
  ];
  return (
    voided.length > 0 &&
    panel(counted(voided.length, "void result"), items("Void results", voided.map(row)))
  );
}
