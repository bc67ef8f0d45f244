// Changing one entrant: their name and number, and when they play.

import { h } from "../../dom.js";
import { wordsIn } from "../entry/body.js";
import { ask, checkbox, columns, count, field, given, input, select } from "../forms.js";
import { button } from "../widgets.js";
import { newId } from "../storage.js";
import { categoriesOf, numbered } from "../words.js";
import { offerMerge } from "./roster-changes.js";

export async function changeEntrant(desk, entrant) {
  const path = `/entrants/${entrant.id}`;
  // A player's names reach beyond the tournament, so a director cannot change them.
  const player = desk.director ? null : await desk.client.get(`/v1/players/${entrant.id}`).catch(unknown);
  const publicName = player?.public_name ?? null;
  const mayRename = Boolean(player?.account_id);
  const action = async ({ name, public_name, sits_out, reason, ...entry }) => {
    const rounds = wordsIn(sits_out ?? "").map(Number);
    if (rounds.some(Number.isNaN)) throw new Error("Sits out: give round numbers, as in 2, 3.");
    // Only a player's own organizer may send their names.
    const isRenamed = mayRename && (name !== entrant.name || public_name !== publicName);
    const names = isRenamed && { name, public_name };
    const body = { ...names, ...entry, sits_out: rounds, ...given({ reason }) };
    await desk.client.send("PATCH", `/desk/tournaments/${desk.id}${path}`, { body });
    await desk.refresh();
    if (!isRenamed) return;
    const mayChange = (other) => other.account_id === player.account_id;
    await offerMerge({ client: desk.client, mayChange, refresh: () => desk.refresh() }, player, name);
  };
  const remove = () =>
    ask(`Remove ${numbered(entrant)}?`, {
      about: "This is for someone entered by mistake. Whoever has played is withdrawn instead.",
      submit: "Remove",
      tone: "danger",
      action: () => desk.change("DELETE", path).then(() => dialog.close()),
    });
  const dialog = ask(numbered(entrant), {
    about: `None of this changes what opponents earned. ${mayRename ? "Names change in all your tournaments." : "Only the player’s organizer can change their names."}`,
    fields: fields(desk, entrant, mayRename && nameFields(entrant, publicName)),
    submit: "Save",
    beside: [button("Remove", remove, "quiet")],
    action,
  });
}

// Another organizer's player may be out of sight, once their qualifier has left the season.
function unknown(problem) {
  if (problem.status !== 404) throw problem;
}

function nameFields({ name }, publicName) {
  return [
    field("Name", input("name", { value: name, required: true })),
    field("Public name", input("public_name", { value: publicName, placeholder: "The same" })),
  ];
}

function fields(desk, entrant, names) {
  const leaving = [
    ["", "No"],
    [0, desk.isLadder ? "Yes: takes no more games" : "Before playing"],
    ...desk.rounds.map(({ round }) => [round, `After round ${round}`]),
  ];
  const withdrawn = select("withdrawn_after", leaving, entrant.withdrawn_after, {
    "data-number": true,
  });
  return [
    columns(
      names,
      field("Number", count("number", entrant.number, { required: true })),
      !desk.isLadder && [
        field("First round", count("first_round", entrant.first_round, { required: true })),
        field(
          "Sits out rounds",
          input("sits_out", { value: entrant.sits_out.join(", "), placeholder: "None" }),
        ),
      ],
      field("Withdrawn", withdrawn),
      categoryField(desk, entrant.category),
      !desk.isLadder &&
        field("Fixed table", count("fixed_table", entrant.fixed_table, { placeholder: "None" })),
    ),
    checkbox("disqualified", "Disqualified: loses their rank", entrant.status === "disqualified"),
    field("Reason", input("reason"), "For the log. A disqualification needs one."),
  ];
}

/** Offers the categories that are in use, and takes any other. */
export function categoryField(desk, value) {
  const id = `categories-${newId()}`;
  const options = categoriesOf(desk.entrants).map((name) => h("option", { value: name }));
  const node = field("Category", input("category", { value, list: id, placeholder: "None" }));
  node.append(h("datalist", { id }, options));
  return node;
}
