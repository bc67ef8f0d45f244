// Links that let a phone enter results, or a director run the tournament.

import { gettext } from "../../languages.js";
import { ask, field, form, input } from "../forms.js";
import { actions, button, empty, hint, panel } from "../widgets.js";
import { keyList, reach, showLink } from "./links.js";

export function scorekeepers(desk) {
  const help = desk.isLadder
    ? gettext(
        "Give each person their own link. Only one of them types each game, or it counts twice.",
      )
    : gettext("Give each person their own link: a table is confirmed when two links agree on it.");
  const fields = field(gettext("Scorekeeper’s name"), input("name", { required: true }), help);
  const action = async (body, node) => {
    const key = await desk.change("POST", "/keys", body);
    node.reset();
    await show(
      desk,
      key,
      `/tournaments/${desk.id}/enter`,
      gettext("Whoever has it can enter results."),
    );
  };
  return [
    desk.isOpen &&
      panel(
        gettext("Add a scorekeeper"),
        reach(),
        form({ fields, submit: gettext("Make a link"), action }),
      ),
    desk.live(
      (keys) => list(desk, keys),
      () => desk.items("/keys"),
    ),
    desk.isOpen && !desk.director && directors(desk),
  ];
}

function show(desk, { name, secret, expires_at: expiry }, page, power) {
  return showLink(desk.client, {
    title: gettext("Link for %(name)s", { name }),
    path: `${page}#key=${secret}`,
    expiry,
    power,
  });
}

function directors(desk) {
  const add = () =>
    ask(gettext("Add a director"), {
      fields: [
        field(
          gettext("Director’s name"),
          input("name", { required: true }),
          gettext("The log shows it."),
        ),
        field(
          gettext("Last day"),
          input("last_day", { type: "date" }),
          gettext("If empty, the link lasts through the tournament’s day and the next."),
        ),
      ],
      submit: gettext("Make a link"),
      action: async ({ name, last_day: last }) => {
        const expiry = last && { expires_at: new Date(`${last}T23:59:59`).toISOString() };
        const key = await desk.change("POST", "/keys", { name, role: "director", ...expiry });
        show(desk, key, "/desk", gettext("Whoever has it can run this tournament."));
      },
    });
  return panel(
    gettext("Directors"),
    hint(
      gettext(
        "A director runs this tournament at the desk as you do, and reaches nothing else of yours.",
      ),
    ),
    actions(button(gettext("Add a director"), add)),
  );
}

function list(desk, keys) {
  if (!keys.length)
    return empty(gettext("No links yet. Make one for each helper, or enter results yourself."));
  const options = {
    own: desk.director?.keyId,
    consequence: gettext(
      "What was entered with it stays. Results still in its outbox go out with a new link.",
    ),
    onRevoked: () => desk.refresh(),
  };
  return panel(gettext("Links"), keyList(desk.client, keys, options));
}
