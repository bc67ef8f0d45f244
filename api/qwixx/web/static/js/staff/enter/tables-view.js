// A round's tables, for the scorekeeper to pick one.

import { h } from "../../dom.js";
import { gettext, pgettext } from "../../languages.js";
import { currentRound, firstFreeTable } from "../event.js";
import { badges } from "../results.js";
import { badge, button, empty, heading, hint, link, notice, tabs } from "../widgets.js";
import { tablesIn } from "../words.js";
import { UNSENT } from "./outbox-view.js";
import { disputeText } from "./table-news.js";

const roundName = (round) => gettext("Round %(round)s", { round });

export function roundHeading({ rounds, tournament }, round) {
  const now = currentRound(rounds);
  const tab = (each) => [roundName(each.round), `#/${each.round}`, each.round === round.round];
  const onward = link(gettext("Go to round %(round)s", { round: now }), `#/${now}`, "small");
  const movedOn = gettext("Play has moved on to round %(round)s.", { round: now });
  return [
    tournament.state === "closed" &&
      notice("warn", gettext("The tournament is closed, and takes no results.")),
    rounds.length > 1 && tabs(gettext("Rounds"), rounds.map(tab)),
    now > round.round && notice("info", h(".spread", movedOn, onward)),
    heading(roundName(round.round), badge(tablesIn(round))),
  ];
}

/**
 * The server's tables, overlaid with what this device knows better: its `drafts`, and the
 * `entries` of its outbox. `onOpen` gets a table's number. `between` goes after those to do.
 */
export function tablesView({ round, drafts, entries, name, layout, onOpen, between }) {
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
      some.map((table) => card(table, name, layout, onOpen)),
    );
  const next = firstFreeTable([...tables.keys()]);
  const start = button(
    gettext("Enter table %(table)s", { table: next }),
    () => onOpen(next),
    "primary",
  );
  return [
    toDo.length > 0 && cards(toDo),
    !round.seating &&
      empty(gettext("This round is not seated, so you choose each table’s players."), start),
    round.seating &&
      !toDo.length &&
      notice("good", gettext("Every table of this round has been typed.")),
    between,
    done.length > 0 && [
      h("h3", gettext("Already typed")),
      hint(gettext("To confirm a table that someone else entered, type it again from the paper.")),
      cards(done),
    ],
  ];
}

function card(table, name, layout, onOpen) {
  const state = table.unsent ? badge(...UNSENT[table.unsent]) : badges(table);
  const known = table.players ?? (table.result_id ? table.player_ids : table.typed);
  const players = known?.map((player, seat) => [seat > 0 && ", ", h("bdi", name(player))]);
  const top = h(
    "span.spread",
    h("b", gettext("Table %(table)s", { table: table.table })),
    " ",
    table.isBegun
      ? badge(pgettext("state of a table that is being typed", "Begun"), "info")
      : state,
  );
  const attributes = { type: "button", onclick: () => onOpen(table.table) };
  const dispute =
    table.disputes?.length > 0 && h("span.hint", disputeText(table.disputes, name, layout));
  const content = [top, " ", h("span.muted", players), " ", dispute];
  return h("li", h("button.card.table-choice", attributes, content));
}
