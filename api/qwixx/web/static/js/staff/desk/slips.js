// A slip of paper for each table, to find seats by and to bring the scores back on.

import { h } from "../../dom.js";
import { gettext, pgettext } from "../../languages.js";
import { printing, rowLabel } from "../../sheet/printing.js";
import { readLayout, readRound } from "../event.js";
import { button, empty, heading, link } from "../widgets.js";
import { RULES, playerName } from "../words.js";

export function slips(desk, number) {
  const load = async () => {
    const state = await readRound(desk.client, desk.path, number);
    return { state, layout: await readLayout(desk.client, state.layout) };
  };
  const back = () => link(gettext("Back to the round"), desk.href(`rounds/${number}`));
  const draw = ({ state, layout }) => {
    if (!state.seating)
      return empty(gettext("Slips need a seating. Seat the round first."), back());
    const top = heading(
      gettext("Table slips for round %(round)s", { round: number }),
      button(pgettext("button", "Print"), () => print(), "primary"),
      back(),
    );
    return [
      h(".no-print", top),
      h(
        ".slips",
        state.tables.map((table) => slip(desk, state, layout, table)),
      ),
    ];
  };
  return desk.live(draw, load);
}

function slip(desk, state, layout, { table, players }) {
  const colors = layout?.rows.filter(({ kind }) => kind === "color") ?? [];
  const color = ({ name }) => [h("span.pip", { "data-color": name }), " ", rowLabel(name)];
  const lines = printing(layout).lines.map(({ label }) => label);
  const penalties = [
    layout && gettext("Penalties"),
    layout?.free_penalties && gettext("Free penalties"),
  ].filter(Boolean);
  const columns = [
    ...colors.map(color),
    ...lines,
    ...penalties,
    pgettext("score", "Total"),
    pgettext("column that a player signs", "Initials"),
  ];
  const row = ({ id, name }) => {
    const number = desk.entrants.find((entrant) => entrant.id === id)?.number;
    const who = h(
      "th",
      { scope: "row" },
      h("bdi", playerName(name)),
      " ",
      h("span.muted", `#${number}`),
    );
    return h(
      "tr",
      who,
      columns.map(() => h("td")),
    );
  };
  const head = h(
    "tr",
    [gettext("Player"), ...columns].map((label) => h("th", { scope: "col" }, label)),
  );
  const facts = `${desk.tournament.name} · ${desk.padName(state.layout)} · ${RULES[state.rules]}`;
  return h(
    "section.slip",
    h(
      ".spread",
      h(
        "h3",
        gettext("Table %(table)s", { table }),
        h("span.muted", " · ", gettext("Round %(round)s", { round: state.round })),
      ),
      h("p.small", facts),
    ),
    h(
      ".slip-grid",
      { tabindex: 0, role: "group", "aria-label": gettext("Table %(table)s", { table }) },
      h(lines.length > 1 ? "table.crowded" : "table", h("thead", head), h("tbody", players.map(row))),
    ),
    h(
      ".spread.small",
      h(
        "p",
        layout
          ? gettext("Write each color’s points, and how many penalties.")
          : gettext("Write each player’s total."),
        lines.length > 0 && [" ", gettext("The further score lines take points too.")],
        layout?.free_penalties && [" ", gettext("Tick “Free penalties” if they cost nothing.")],
      ),
      h("p", h("span.box"), gettext("Stopped before its end")),
    ),
  );
}
