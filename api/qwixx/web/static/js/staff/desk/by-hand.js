// Seating a round by giving each player a table number.

import { h } from "../../dom.js";
import { gettext, ngettext, pgettext } from "../../languages.js";
import { readRound } from "../event.js";
import { count, field, form } from "../forms.js";
import { go } from "../routing.js";
import { hint, link, panel } from "../widgets.js";
import { numbered } from "../words.js";

export async function byHand(desk, number) {
  const state = await readRound(desk.client, desk.path, number);
  const finalists = desk.cuts.find((cut) => cut.stage === state.stage)?.players.map(({ id }) => id);
  const entrants = desk.entrants.filter(({ id }) => finalists?.includes(id) ?? true);
  const seats = (state.seating?.tables ?? []).flatMap(({ table, players }) =>
    players.map(({ id }) => [id, table]),
  );
  const seated = new Map(seats);
  const sizes = h("p", { role: "status" });
  const choice = ({ id, fixed_table: fixed, ...entrant }) =>
    field(
      fixed
        ? gettext("%(name)s (fixed at table %(table)s)", { name: numbered(entrant), table: fixed })
        : numbered(entrant),
      count(id, state.seating ? seated.get(id) : fixed),
    );
  const back = desk.href(`rounds/${number}`);
  const action = async (chosen) => {
    // In the present order, so that whoever has a table's first seat keeps it.
    const tables = tablesOf([...new Set([...seated.keys(), ...Object.keys(chosen)])], chosen);
    await desk.change("POST", `/rounds/${number}/seating`, {
      tables,
      replace: Boolean(state.seating),
    });
    go(back);
  };
  const node = form({
    fields: [h(".by-hand", entrants.map(choice)), sizes],
    submit: pgettext("button: seat the players", "Seat"),
    beside: [link(gettext("Cancel"), back)],
    action,
  });
  const showSizes = () => (sizes.textContent = sizesOf(node));
  node.addEventListener("input", showSizes);
  showSizes();
  const advice = gettext(
    "Give each player a table number. Leave it empty for those who are down as absent.",
  );
  return panel(gettext("Seat round %(round)s by hand", { round: number }), hint(advice), node);
}

function tablesOf(ids, chosen) {
  const numbers = [...new Set(ids.map((id) => chosen[id]).filter(Boolean))].sort((a, b) => a - b);
  const gap = numbers.findIndex((table, index) => table !== index + 1);
  if (gap >= 0 || !numbers.length)
    throw new Error(gettext("Nobody is at table %(table)s.", { table: Math.max(gap, 0) + 1 }));
  return numbers.map((table) => ids.filter((id) => chosen[id] === table));
}

function sizesOf(node) {
  const sizes = {};
  for (const { value } of node.querySelectorAll("input"))
    if (value) sizes[value] = (sizes[value] ?? 0) + 1;
  return Object.entries(sizes)
    .map(([table, size]) =>
      ngettext(
        "Table %(table)s has %(num)s player.",
        "Table %(table)s has %(num)s players.",
        size,
        { table },
      ),
    )
    .join(" ");
}
