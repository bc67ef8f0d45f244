// Telling people of one name apart, and asking which of them is meant.

import { h } from "../../dom.js";
import { day, gettext, ngettext, number, pgettext } from "../../languages.js";
import { ask } from "../forms.js";
import { newId } from "../storage.js";
import { hint } from "../widgets.js";

/** The answer that means none of the known players, as the API's imports spell it. */
export const SOMEONE_NEW = "new";

export function appearances({ last_event: event, games }) {
  if (!event) return gettext("In no tournament");
  // Two who come to the same evenings differ only in their numbers.
  const tournament = `${event.name} (#${event.number})`;
  return ngettext(
    "%(num)s game. Last at %(tournament)s, %(date)s",
    "%(num)s games. Last at %(tournament)s, %(date)s",
    games,
    { num: number(games), tournament, date: day(event.date) },
  );
}

/** Radio buttons for the field `name`. `options` are `[value, label, particulars]`. */
export function choices(legend, name, options, chosen) {
  const option = ([value, label, particulars]) =>
    h(
      "label.choice",
      h("input", { type: "radio", name, value, required: true, checked: value === chosen }),
      h("span", h("bdi", label), particulars && [h("br"), h("span.hint", particulars)]),
    );
  const title = h("p", { id: `choices-${newId()}` }, h("strong", legend));
  const attributes = { role: "radiogroup", "aria-labelledby": title.id };
  return h(".stack", attributes, title, options.map(option));
}

export const playerOption = (player) => [player.id, player.name, appearances(player)];

export function candidateChoices(legend, name, candidates, chosen) {
  const options = [
    ...candidates.map(playerOption),
    [SOMEONE_NEW, gettext("Someone new of this name")],
  ];
  return choices(legend, name, options, chosen);
}

/**
 * Puts an import's `questions`, and resolves to the answers by question, or to null if the dialog
 * is cancelled. `place` words a note about a row.
 */
export function whoIsMeant(questions, place) {
  const group = ({ id, name, candidates, ...row }) =>
    candidateChoices(place({ ...row, message: name }), id, candidates);
  return new Promise((resolve) => {
    const action = (answers) => {
      const known = Object.values(answers).filter((answer) => answer !== SOMEONE_NEW);
      if (new Set(known).size < known.length) {
        throw new Error(gettext("One player is chosen twice. Each row is another person."));
      }
      resolve(answers);
    };
    const fields = [
      hint(gettext("You have players of these names already.")),
      questions.map(group),
    ];
    const dialog = ask(gettext("Who is meant?"), {
      fields,
      submit: pgettext("button", "Continue"),
      action,
    });
    dialog.addEventListener("close", () => resolve(null));
  });
}
