// A round's tables, for the scorekeeper to pick one.

import { h } from "../../dom.js";
import { currentRound, firstFreeTable } from "../event.js";
import { badges } from "../results.js";
import { badge, button, empty, heading, hint, link, notice, tabs } from "../widgets.js";
import { tablesIn } from "../words.js";
import { UNSENT } from "./outbox-view.js";
import { disputeText } from "./table-news.js";

export function roundHeading({ rounds, tournament }, round) {
  const now = currentRound(rounds);
  const tab = (each) => [`Round ${each.round}`, `#/${each.round}`, each.round === round.round];
  const onward = link(`Go to round ${now}`, `#/${now}`, "small");
  return [
    tournament.state === "closed" &&
      notice("warn", "The tournament is closed, and takes no results."),
    rounds.length > 1 && tabs("Rounds", rounds.map(tab)),
    now > round.round && notice("info", h(".spread", `Play has moved on to round ${now}.`, onward)),
    heading(`Round ${round.round}`, badge(tablesIn(round))),
  ];
}

/**
 * The server's tables, overlaid with what this device knows better: its `drafts`, and the
 * `entries` of its outbox. `onOpen` gets a table's number. `between` goes after those to do.
 */
export function tablesView({ round, drafts, entries, name, onOpen, between }) {
  const tables = new Map(round.tables.map((each) => [each.table, { ...each }]));
  const note = ({ round: number, table }, facts) => {
    if (number !== round.round) return;
    tables.set(table, { table, status: "missing", ...tables.get(table), ...facts });
  };
  const typed = (draft) => draft.sheets.map(({ player }) => player).filter(Boolean);
  for (const { body, state, draft } of entries) note(body, { unsent: state, typed: typed(draft) });
  for (const draft of drafts) note(draft, { isBegun: true, typed: typed(draft) });

  const isDone = (table) =>
    !table.isBegun && (table.status !== "missing" || table.unsent === "waiting");
  const all = [...tables.values()].sort((one, other) => one.table - other.table);
  const [toDo, done] = [all.filter((table) => !isDone(table)), all.filter(isDone)];
  const cards = (some) =>
    h(
      "ul.plain.grid.tables",
      some.map((table) => card(table, name, onOpen)),
    );
  const next = firstFreeTable([...tables.keys()]);
  const start = button(`Enter table ${next}`, () => onOpen(next), "primary");
  return [
    toDo.length > 0 && cards(toDo),
    !round.seating && empty("This round is not seated, so you choose each table’s players.", start),
    round.seating && !toDo.length && notice("good", "Every table of this round has been typed."),
    between,
    done.length > 0 && [
      h("h3", "Already typed"),
      hint("To confirm a table that someone else entered, type it again from the paper."),
      cards(done),
    ],
  ];
}

function card(table, name, onOpen) {
  const state = table.unsent ? badge(...UNSENT[table.unsent]) : badges(table);
  const known = table.players ?? (table.result_id ? table.player_ids : table.typed);
  const players = known?.map((player, seat) => [seat > 0 && ", ", h("bdi", name(player))]);
  const top = h(
    "span.spread",
    h("b", `Table ${table.table}`),
    " ",
    table.isBegun ? badge("Begun", "info") : state,
  );
  const attributes = { type: "button", onclick: () => onOpen(table.table) };
  const dispute = table.disputes?.length > 0 && h("span.hint", disputeText(table.disputes, name));
  const content = [top, " ", h("span.muted", players), " ", dispute];
  return h("li", h("button.card.table-choice", attributes, content));
}
