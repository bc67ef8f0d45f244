// The entry list, and who is kept apart.

import { h } from "../../dom.js";
import { ask, attempt, columns, field, form, given, input, select } from "../forms.js";
import { about, announce, badge, button, empty, heading, hint, items, panel } from "../widgets.js";
import { counted, listed, numbered } from "../words.js";
import { categoryField, changeEntrant } from "./entrant.js";
import { firstRoundField, importFile, pasteEntrants } from "./importing.js";
import { SOMEONE_NEW, candidateChoices } from "./namesakes.js";

export function players(desk) {
  const pairs = desk.live(
    ({ pairs }) => keptApart(desk, pairs),
    () => desk.get("/keep-apart"),
  );
  return [desk.isOpen && adding(desk), desk.live(() => entryList(desk)), pairs];
}

function adding(desk) {
  const fields = [
    field("Name", input("name", { required: true })),
    columns(
      field("Public name", input("public_name", { placeholder: "The same" })),
      categoryField(desk),
      firstRoundField(desk),
    ),
  ];
  const beside = [
    button("Paste a list", () => pasteEntrants(desk)),
    button("Upload a file", () => importFile(desk, "entrants")),
  ];
  const action = async (values, node) => {
    const entrant = given(values);
    const clear = () => {
      for (const name of ["name", "public_name", "category"]) node.elements[name].value = "";
    };
    try {
      await add(desk, entrant, clear);
    } catch (problem) {
      if (problem.code === "already_entered") offerNamesake(desk, entrant, problem, clear);
      else if (problem.candidates) offerCandidates(desk, entrant, problem, clear);
      else throw problem;
    }
  };
  return panel("Add players", form({ fields, submit: "Add", beside, action }));
}

// The field is cleared before the list is read again, as the next name may be on its way.
async function add(desk, body, clear) {
  const entrant = await desk.client.send("POST", `${desk.path}/entrants`, { body });
  clear();
  announce(`${numbered(entrant)} is entered.`);
  desk.refresh();
}

function offerNamesake(desk, entrant, problem, clear) {
  ask("Someone else of the same name?", {
    about: `${problem.message} A namesake gets a number of their own.`,
    submit: "Add a namesake",
    action: () => add(desk, { ...entrant, namesake: true }, clear),
  });
}

function offerCandidates(desk, { name, ...details }, { candidates }, clear) {
  const outside = candidates.filter((candidate) => !candidate.number);
  ask(`Which ${name}?`, {
    about: `${candidates.length} of your players have this name already.`,
    fields: candidateChoices("Player", "player_id", outside),
    submit: "Add",
    action: ({ player_id }) =>
      add(desk, { ...details, ...(player_id !== SOMEONE_NEW ? { player_id } : { name, namesake: true }) }, clear),
  });
}

function entryList(desk) {
  const { entrants, tournament } = desk;
  if (!entrants.length)
    return empty("Nobody is entered yet. Add a name, paste a list or upload a file.");
  const row = (entrant) => [
    h(
      ".cluster.entrant",
      h("span.die", entrant.number),
      h(".cluster", h("bdi", entrant.name), states(entrant)),
    ),
    desk.isOpen &&
      about(
        numbered(entrant),
        button(
          "Change",
          attempt(() => changeEntrant(desk, entrant)),
        ),
      ),
  ];
  const closed = tournament.entries_closed && badge("Entry list closed", "info");
  return h(
    "section.card.stack",
    heading(counted(entrants.length, "player"), closed),
    items("Players", entrants.map(row)),
  );
}

function states({ status, first_round: first, sits_out: skipped, withdrawn_after: last, ...entry }) {
  return [
    entry.category && badge(entry.category),
    entry.fixed_table && badge(`Stays at table ${entry.fixed_table}`, "info"),
    first > 1 && badge(`From round ${first}`, "info"),
    skipped.length > 0 && badge(`Sits out round ${skipped.join(", ")}`, "warn"),
    last !== null && badge(last ? `Left after round ${last}` : "Withdrawn", "warn"),
    status === "disqualified" && badge("Disqualified", "bad"),
  ];
}

function keptApart(desk, pairs) {
  if (desk.isLadder || desk.entrants.length < 2) return null;
  const save = (wanted) => desk.change("PUT", "/keep-apart", { pairs: wanted });
  const row = (pair) => {
    const names = listed(pair.map(desk.name));
    const remove = attempt(() => save(pairs.filter((other) => other !== pair)));
    return [names, desk.isOpen && about(names, button("Remove", remove))];
  };
  const addPair = () =>
    ask("Keep two players apart", {
      fields: twoPlayers(desk.playerOptions()),
      submit: "Keep apart",
      action: ({ one, other }) => save([...pairs, [one, other]]),
    });
  return h(
    "section.card.stack",
    heading("Kept apart", desk.isOpen && button("Add a pair", addPair, "small")),
    hint("Name pairs, such as partners, whom the usual seating should not put at one table."),
    pairs.length > 0 && items("Pairs kept apart", pairs.map(row)),
  );
}

export function twoPlayers(options) {
  const choice = (label, name) => field(label, select(name, options, "", { required: true }));
  return columns(choice("One player", "one"), choice("The other", "other"));
}
