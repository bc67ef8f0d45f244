// Links that let a phone enter results, or a director run the tournament.

import { ask, field, form, input } from "../forms.js";
import { actions, button, empty, hint, panel } from "../widgets.js";
import { keyList, reach, showLink } from "./links.js";

export function scorekeepers(desk) {
  const help = desk.isLadder
    ? "Give each person their own link. Only one of them types each game, or it counts twice."
    : "Give each person their own link: a table is confirmed when two links agree on it.";
  const fields = field("Scorekeeper’s name", input("name", { required: true }), help);
  const action = async (body, node) => {
    const key = await desk.change("POST", "/keys", body);
    node.reset();
    await show(desk, key, `/tournaments/${desk.id}/enter`, "can enter results");
  };
  return [
    desk.isOpen &&
      panel("Add a scorekeeper", reach(), form({ fields, submit: "Make a link", action })),
    desk.live(
      (keys) => list(desk, keys),
      () => desk.items("/keys"),
    ),
    desk.isOpen && !desk.director && directors(desk),
  ];
}

function show(desk, { name, secret, expires_at: expiry }, page, power) {
  return showLink(desk.client, {
    title: `Link for ${name}`,
    path: `${page}#key=${secret}`,
    expiry,
    power: `Whoever has it ${power}.`,
  });
}

function directors(desk) {
  const add = () =>
    ask("Add a director", {
      fields: [
        field("Director’s name", input("name", { required: true }), "The log shows it."),
        field("Last day", input("last_day", { type: "date" }), "If empty, the link lasts through the tournament’s day and the next."),
      ],
      submit: "Make a link",
      action: async ({ name, last_day: last }) => {
        const expiry = last && { expires_at: new Date(`${last}T23:59:59`).toISOString() };
        const key = await desk.change("POST", "/keys", { name, role: "director", ...expiry });
        show(desk, key, "/desk", "can run this tournament");
      },
    });
  return panel(
    "Directors",
    hint("A director runs this tournament at the desk as you do, and reaches nothing else of yours."),
    actions(button("Add a director", add)),
  );
}

function list(desk, keys) {
  if (!keys.length)
    return empty("No links yet. Make one for each helper, or enter results yourself.");
  const options = {
    own: desk.director?.keyId,
    consequence:
      "What was entered with it stays. Results still in its outbox go out with a new link.",
    onRevoked: () => desk.refresh(),
  };
  return panel("Links", keyList(desk.client, keys, options));
}
