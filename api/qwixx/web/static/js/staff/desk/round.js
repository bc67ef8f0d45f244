// One round: its seating, and how far its tables have got.

import { h } from "../../dom.js";
import { gettext, ngettext, pgettext } from "../../languages.js";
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
  spoken,
  tabs,
} from "../widgets.js";
import { METHODS, RULES, known, tablesIn } from "../words.js";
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
    stage
      ? gettext("Round %(round)s, final", { round: number })
      : gettext("Round %(round)s", { round: number }),
    desk.href(`rounds/${number}`),
    number === state.round,
  ];
  return desk.rounds.length > 1 && tabs(gettext("Rounds"), desk.rounds.map(tab));
}

function top(desk, state) {
  const { seating } = state;
  const facts = [
    desk.padName(state.layout),
    RULES[state.rules],
    seating && gettext("Seating: %(method)s", { method: METHODS[seating.method] }),
    seating?.method === "random" &&
      pgettext("number that fixes a random draw", "Seed %(seed)s", { seed: seating.seed }),
  ];
  const mayRepad = desk.isOpen && !state.tables_in;
  const ways = [
    seating && link(gettext("Print table slips"), desk.href(`slips/${state.round}`), "small"),
    desk.isOpen && seating && seatingActions(desk, state),
    mayRepad && button(gettext("Change the pad"), () => changePad(desk, state), "small"),
  ];
  return h(
    ".stack.tight",
    heading(gettext("Round %(round)s", { round: state.round }), ways),
    hint(facts.filter(Boolean).join(" · ")),
  );
}

function changePad(desk, state) {
  ask(gettext("Pad and rules for round %(round)s", { round: state.round }), {
    fields: columns(padFields(desk.catalog, state)),
    submit: gettext("Save"),
    action: (pad) => desk.change("PATCH", `/rounds/${state.round}`, pad),
  });
}

function body(desk, state) {
  const { round: number, seating, tables } = state;
  const next = firstFreeTable(tables.map(({ table }) => table));
  const enter = (label) => desk.isOpen && link(label, desk.href(`enter/${number}/${next}`));
  if (!tables.length && !(seating && desk.isOpen)) {
    if (!desk.isOpen)
      return empty(gettext("This round was not played. Reopen the tournament to play it."));
    const seat = button(
      gettext("Seat round %(round)s", { round: number }),
      () => seatRound(desk, state),
      "primary",
    );
    const text = gettext(
      "This round is not seated. Seat it, or let people sit where they like and just enter " +
        "results.",
    );
    return empty(text, seat, enter(gettext("Enter a result")));
  }
  return [
    progress(state),
    desk.isOpen && seating && seatingNotices(desk, state),
    h(
      "ul.plain.grid",
      { "aria-label": gettext("Tables") },
      tables.map((table) => card(desk, state, table)),
    ),
    !seating && actions(enter(gettext("Enter another table"))),
  ];
}

function progress(state) {
  const tally = (label, tone, fits) => {
    const found = state.tables.filter(fits).length;
    return found > 0 && badge(label(found), tone);
  };
  const is = (wanted) => (table) => table.status === wanted;
  const tallies = [
    tally(
      (tables) => ngettext("%(num)s missing", "%(num)s missing", tables),
      "warn",
      is("missing"),
    ),
    tally(
      (tables) => ngettext("%(num)s unconfirmed", "%(num)s unconfirmed", tables),
      "info",
      is("unconfirmed"),
    ),
    tally(
      (tables) => ngettext("%(num)s disputed", "%(num)s disputed", tables),
      "bad",
      is("disputed"),
    ),
    tally(
      (tables) => ngettext("%(num)s with warnings", "%(num)s with warnings", tables),
      "warn",
      (table) => table.warnings.length,
    ),
    tally(
      (tables) => ngettext("%(num)s without own totals", "%(num)s without own totals", tables),
      "",
      (table) => table.result_id && !table.totals_checked,
    ),
  ];
  const bar = {
    value: state.tables_in,
    max: state.tables_expected,
    "aria-label": gettext("Tables in"),
  };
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
    ? link(
        table.status === "disputed"
          ? pgettext("button: decide a dispute", "Settle")
          : pgettext("button: show a result or a tournament", "Open"),
        desk.href(`results/${table.result_id}`),
      )
    : desk.isOpen &&
      link(
        pgettext("button: type a table’s result", "Enter"),
        desk.href(`enter/${state.round}/${table.table}`),
      );
  return h(
    "li.card.stack.tight.table-state",
    h(".spread", h("h3", gettext("Table %(table)s", { table: table.table })), badges(table)),
    h("ol.plain", (result?.players ?? table.players ?? []).map(line)),
    disagreement(desk, table),
    actions(
      way && about(pgettext("inside a sentence", "table %(table)s", table), way),
      table.result_id && ownTotalsBadge(table),
    ),
  );
}

function disagreement(desk, table) {
  const disputes = desk.disputes.filter((dispute) => dispute.result_id === table.result_id);
  const said = disputes.flatMap(({ differences, round }) =>
    differencesInWords(differences, desk.name, desk.catalog.pads[desk.rounds[round - 1]?.layout]),
  );
  const unsaid = said.length - MOST_DIFFERENCES;
  const more = unsaid > 0 && [
    " ",
    ngettext("And %(num)s more difference.", "And %(num)s more differences.", unsaid),
  ];
  const lead = h("strong", gettext("The versions differ."), " ");
  return said.length > 0 && notice("bad", lead, said.slice(0, MOST_DIFFERENCES).join(" "), more);
}

function voids(desk, { voided }) {
  const row = ({ id, table, players }) => [
    [gettext("Table %(table)s", { table }), players.map(desk.name).join(", ")].join(": "),
    spoken(
      gettext("Open the void table %(table)s", { table }),
      link(pgettext("button: show a result or a tournament", "Open"), desk.href(`results/${id}`)),
    ),
  ];
  return (
    voided.length > 0 &&
    panel(
      ngettext("%(num)s void result", "%(num)s void results", voided.length),
      items(gettext("Void results"), voided.map(row)),
    )
  );
}
