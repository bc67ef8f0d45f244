// Changing one entrant: their name and number, and when they play.

import { h } from "../../dom.js";
import { gettext, pgettext } from "../../languages.js";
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
    if (rounds.some(Number.isNaN))
      throw new Error(gettext("Sits out: give round numbers, as in 2, 3."));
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
    ask(gettext("Remove %(name)s?", { name: numbered(entrant) }), {
      about: gettext(
        "This is for someone entered by mistake. Whoever has played is withdrawn instead.",
      ),
      submit: gettext("Remove"),
      tone: "danger",
      action: () => desk.change("DELETE", path).then(() => dialog.close()),
    });
  const dialog = ask(numbered(entrant), {
    about: [
      gettext("None of this changes what opponents earned."),
      mayRename
        ? gettext("Names change in all your tournaments.")
        : gettext("Only the player’s organizer can change their names."),
    ].join(" "),
    fields: fields(desk, entrant, mayRename && nameFields(entrant, publicName)),
    submit: gettext("Save"),
    beside: [button(gettext("Remove"), remove, "quiet")],
    action,
  });
}

// Another organizer's player may be out of sight, once their qualifier has left the season.
function unknown(problem) {
  if (problem.status !== 404) throw problem;
}

function nameFields({ name }, publicName) {
  return [
    field(gettext("Name"), input("name", { value: name, required: true })),
    field(
      gettext("Public name"),
      input("public_name", {
        value: publicName,
        placeholder: pgettext("in an empty field", "The same"),
      }),
    ),
  ];
}

function fields(desk, entrant, names) {
  const leaving = [
    ["", gettext("No")],
    [0, desk.isLadder ? gettext("Yes: takes no more games") : gettext("Before playing")],
    ...desk.rounds.map(({ round }) => [round, gettext("After round %(round)s", { round })]),
  ];
  const withdrawn = select("withdrawn_after", leaving, entrant.withdrawn_after, {
    "data-number": true,
  });
  return [
    columns(
      names,
      field(
        pgettext("a player's start number", "Number"),
        count("number", entrant.number, { required: true }),
      ),
      !desk.isLadder && [
        field(
          gettext("First round"),
          count("first_round", entrant.first_round, { required: true }),
        ),
        field(
          gettext("Sits out rounds"),
          input("sits_out", {
            value: entrant.sits_out.join(", "),
            placeholder: pgettext("in an empty field", "None"),
          }),
        ),
      ],
      field(pgettext("state of a player", "Withdrawn"), withdrawn),
      categoryField(desk, entrant.category),
      !desk.isLadder &&
        field(
          gettext("Fixed table"),
          count("fixed_table", entrant.fixed_table, {
            placeholder: pgettext("in an empty field", "None"),
          }),
        ),
    ),
    checkbox(
      "disqualified",
      gettext("Disqualified: loses their rank"),
      entrant.status === "disqualified",
    ),
    field(
      gettext("Reason"),
      input("reason"),
      gettext("For the log. A disqualification needs one."),
    ),
  ];
}

/** Offers the categories that are in use, and takes any other. */
export function categoryField(desk, value) {
  const id = `categories-${newId()}`;
  const options = categoriesOf(desk.entrants).map((name) => h("option", { value: name }));
  const node = field(
    gettext("Category"),
    input("category", { value, list: id, placeholder: pgettext("in an empty field", "None") }),
  );
  node.append(h("datalist", { id }, options));
  return node;
}
