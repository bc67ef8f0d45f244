// The entry list, and who is kept apart.

import { h } from "../../dom.js";
import { gettext, listed, ngettext, pgettext } from "../../languages.js";
import { ask, attempt, columns, field, form, given, input, select } from "../forms.js";
import { about, announce, badge, button, empty, heading, hint, items, panel } from "../widgets.js";
import { numbered, playerName } from "../words.js";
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
    field(gettext("Name"), input("name", { required: true })),
    columns(
      field(
        gettext("Public name"),
        input("public_name", { placeholder: pgettext("in an empty field", "The same") }),
      ),
      categoryField(desk),
      firstRoundField(desk),
    ),
  ];
  const beside = [
    button(gettext("Paste a list"), () => pasteEntrants(desk)),
    button(gettext("Upload a file"), () => importFile(desk, "entrants")),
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
  return panel(gettext("Add players"), form({ fields, submit: gettext("Add"), beside, action }));
}

// The field is cleared before the list is read again, as the next name may be on its way.
async function add(desk, body, clear) {
  const entrant = await desk.client.send("POST", `${desk.path}/entrants`, { body });
  clear();
  announce(gettext("%(name)s is entered.", { name: numbered(entrant) }));
  desk.refresh();
}

function offerNamesake(desk, entrant, problem, clear) {
  ask(gettext("Someone else of the same name?"), {
    about: [problem.message, gettext("A namesake gets a number of their own.")].join(" "),
    submit: gettext("Add a namesake"),
    action: () => add(desk, { ...entrant, namesake: true }, clear),
  });
}

function offerCandidates(desk, { name, ...details }, { candidates }, clear) {
  const outside = candidates.filter((candidate) => !candidate.number);
  ask(gettext("Which %(name)s?", { name }), {
    about: ngettext(
      "%(num)s of your players has this name already.",
      "%(num)s of your players have this name already.",
      candidates.length,
    ),
    fields: candidateChoices(gettext("Player"), "player_id", outside),
    submit: gettext("Add"),
    action: ({ player_id }) =>
      add(desk, { ...details, ...(player_id !== SOMEONE_NEW ? { player_id } : { name, namesake: true }) }, clear),
  });
}

function entryList(desk) {
  const { entrants, tournament } = desk;
  if (!entrants.length)
    return empty(gettext("Nobody is entered yet. Add a name, paste a list or upload a file."));
  const row = (entrant) => [
    h(
      ".cluster.entrant",
      h("span.die", entrant.number),
      h(".cluster", h("bdi", playerName(entrant.name)), states(entrant)),
    ),
    desk.isOpen &&
      about(
        numbered(entrant),
        button(
          pgettext("button", "Change"),
          attempt(() => changeEntrant(desk, entrant)),
        ),
      ),
  ];
  const closed = tournament.entries_closed && badge(gettext("Entry list closed"), "info");
  return h(
    "section.card.stack",
    heading(ngettext("%(num)s player", "%(num)s players", entrants.length), closed),
    items(gettext("Players"), entrants.map(row)),
  );
}

function states({ status, first_round: first, sits_out: skipped, withdrawn_after: last, ...entry }) {
  return [
    entry.category && badge(entry.category),
    entry.fixed_table &&
      badge(gettext("Stays at table %(table)s", { table: entry.fixed_table }), "info"),
    first > 1 && badge(gettext("From round %(round)s", { round: first }), "info"),
    skipped.length > 0 &&
      badge(
        ngettext("Sits out round %(rounds)s", "Sits out rounds %(rounds)s", skipped.length, {
          rounds: listed(skipped),
        }),
        "warn",
      ),
    last !== null &&
      badge(
        last
          ? gettext("Left after round %(round)s", { round: last })
          : pgettext("state of a player", "Withdrawn"),
        "warn",
      ),
    status === "disqualified" && badge(pgettext("state of a player", "Disqualified"), "bad"),
  ];
}

function keptApart(desk, pairs) {
  if (desk.isLadder || desk.entrants.length < 2) return null;
  const save = (wanted) => desk.change("PUT", "/keep-apart", { pairs: wanted });
  const row = (pair) => {
    const names = listed(pair.map(desk.name));
    const remove = attempt(() => save(pairs.filter((other) => other !== pair)));
    return [names, desk.isOpen && about(names, button(gettext("Remove"), remove))];
  };
  const addPair = () =>
    ask(gettext("Keep two players apart"), {
      fields: twoPlayers(desk.playerOptions()),
      submit: gettext("Keep apart"),
      action: ({ one, other }) => save([...pairs, [one, other]]),
    });
  return h(
    "section.card.stack",
    heading(gettext("Kept apart"), desk.isOpen && button(gettext("Add a pair"), addPair, "small")),
    hint(
      gettext("Name pairs, such as partners, whom the usual seating should not put at one table."),
    ),
    pairs.length > 0 && items(gettext("Pairs kept apart"), pairs.map(row)),
  );
}

export function twoPlayers(options) {
  const choice = (label, name) => field(label, select(name, options, "", { required: true }));
  return columns(choice(gettext("One player"), "one"), choice(gettext("The other"), "other"));
}
