// Renaming, merging and erasing one of the roster's players.
//
// `roster` has the `client`, `mayChange(player)`, and `refresh()`, which draws the list again.

import { fill, h } from "../../dom.js";
import { gettext, pgettext } from "../../languages.js";
import { STAY_OPEN, agreed, ask, checkbox, dialog, field, input } from "../forms.js";
import { about, actions, announce, button, hint, items, notice } from "../widgets.js";
import { appearances, choices, playerOption } from "./namesakes.js";
import { searchField } from "./roster-search.js";

const TWO_PEOPLE = "two-people";
const MERGING = gettext(
  "For one person who was entered twice. Their games, standings and ratings become one " +
    "player’s. It cannot be undone.",
);
const ERASING = gettext(
  "Their names are removed, also from your reasons and rulings. Their games stay, under " +
    "“Erased player”.",
);
const LEAVE_TO_ADMIN = gettext(
  "If they have played for other organizers, leave this to an admin, who can clear their text too.",
);
const TEXT_REMAINS = gettext(
  "They also played for other organizers. What those wrote may still have the name.",
);
const NEAR_NAMES = gettext(
  "These names are near. Erase any that is the same person: this list is shown only now.",
);

const pathOf = ({ id }) => `/v1/players/${id}`;

export function changePlayer(roster, player) {
  const closingAfter = (act) => async () => {
    if (await act(roster, player)) node.close();
  };
  const node = ask(player.name, {
    about: [
      appearances(player),
      gettext("Names change in every tournament, closed ones too."),
    ].join(". "),
    fields: [
      field(gettext("Name"), input("name", { value: player.name, required: true })),
      field(
        gettext("Public name"),
        input("public_name", {
          value: player.public_name,
          placeholder: pgettext("in an empty field", "The same"),
        }),
        gettext("The only name that the public sees, as for a child."),
      ),
    ],
    submit: gettext("Save"),
    beside: [
      button(pgettext("button", "Merge"), closingAfter(pickAndMerge), "quiet"),
      button(pgettext("button", "Erase"), closingAfter(erase), "quiet"),
    ],
    action: async (names) => ((await save(roster, player, names)) ? undefined : STAY_OPEN),
  });
}

/** Resolves to false if the organizer thought better of it. */
async function save(roster, player, names) {
  const store = async () => {
    await roster.client.send("PATCH", pathOf(player), { body: names });
    await roster.refresh();
    announce(gettext("%(name)s is saved.", { name: names.name }));
  };
  const bearers = await othersNamed(roster, player, names.name);
  if (!bearers.length) return store().then(() => true);
  return askIfSame(player, names.name, bearers, async (into) => {
    if (!into) return store();
    const survivor = await merge(roster, player, into);
    // A public name that was typed along with the name must not be lost.
    if (names.public_name && names.public_name !== player.public_name) {
      const body = { public_name: names.public_name };
      await roster.client.send("PATCH", pathOf(survivor), { body });
      await roster.refresh();
    }
  });
}

/** For a player who has just been given `name` elsewhere, if another has it too. */
export async function offerMerge(roster, player, name) {
  const bearers = await othersNamed(roster, player, name);
  if (bearers.length) askIfSame(player, name, bearers, (into) => into && merge(roster, player, into));
}

/** `act` gets the id of the one of `bearers` who is the same person, or null. */
function askIfSame(player, name, bearers, act) {
  const options = [
    ...bearers.map((other) => [
      other.id,
      gettext("Yes, merge with %(name)s", { name: other.name }),
      appearances(other),
    ]),
    [TWO_PEOPLE, gettext("No, keep two people of one name")],
  ];
  return agreed(gettext("The same person?"), {
    about: gettext("You have a player named %(name)s already. A merge cannot be undone.", { name }),
    fields: choices(
      gettext("Is %(name)s the same person?", { name: player.name }),
      "into",
      options,
    ),
    submit: pgettext("button", "Continue"),
    action: ({ into }) => act(into === TWO_PEOPLE ? null : into),
  });
}

/** The players with whom a new name would be shared, and who could be merged with this one. */
async function othersNamed({ client, mayChange }, player, name) {
  if (name === player.name) return [];
  const named = await client.items("/v1/roster", { name });
  return named.filter((other) => other.id !== player.id && mayChange(other));
}

async function merge(roster, player, into) {
  const survivor = await roster.client.send("POST", `${pathOf(player)}/merge`, { body: { into } });
  await roster.refresh();
  announce(
    gettext("%(name)s is merged into %(other)s.", { name: player.name, other: survivor.name }),
  );
  return survivor;
}

function pickAndMerge(roster, player) {
  const list = h(".stack");
  const [firstName] = player.name.split(" ");
  const search = searchField(
    roster.client,
    gettext("Find the other entry"),
    firstName,
    (found, more) => {
      const others = found.filter((other) => other.id !== player.id && roster.mayChange(other));
      const chosen = list.querySelector(":checked")?.value;
      fill(
        list,
        others.length
          ? choices(
              gettext("Who remains, with their name"),
              "into",
              others.map(playerOption),
              chosen,
            )
          : hint(gettext("Nobody else has such a name.")),
        more && hint(gettext("There are more. Type more of the name.")),
      );
    },
  );
  search.refresh();
  return agreed(gettext("Merge %(name)s", { name: player.name }), {
    about: MERGING,
    fields: [search.node, list],
    submit: pgettext("button", "Merge"),
    tone: "danger",
    action: ({ into }) => {
      if (!into) throw new Error(gettext("Find the other entry, and choose it."));
      return merge(roster, player, into);
    },
  });
}

/** Resolves to whether the player was erased, and then shows where the name may still be. */
async function erase(roster, player) {
  let erasure;
  const isErased = await agreed(gettext("Erase %(name)s?", { name: player.name }), {
    about: "games" in player && appearances(player),
    fields: [
      h("p", ERASING),
      hint(LEAVE_TO_ADMIN),
      checkbox("understood", gettext("I know that this cannot be undone"), false, {
        required: true,
      }),
    ],
    submit: pgettext("button", "Erase"),
    tone: "danger",
    action: async () => {
      erasure = await roster.client.send("POST", `${pathOf(player)}/erase`);
      await roster.refresh();
    },
  });
  if (isErased) await showErasure(roster, erasure);
  return isErased;
}

// The server gives the near names only once, so they stay up until the organizer is done.
async function showErasure(roster, { similar_players: near, text_may_remain_elsewhere: remains }) {
  const row = (player) => {
    const onclick = async () => {
      if (await erase(roster, player))
        control.closest("li").replaceChildren(hint(gettext("Erased.")));
    };
    const control = about(player.name, button(pgettext("button", "Erase"), onclick));
    return [[h("bdi", player.name), "games" in player && hint(appearances(player))], control];
  };
  const similar = await Promise.all(near.map((player) => described(roster, player)));
  const close = button(pgettext("button", "Done"), () => node.close(), "primary");
  const node = dialog(
    gettext("The player is erased"),
    remains && notice("warn", TEXT_REMAINS),
    hint(gettext("Backups, and files that were downloaded earlier, still have the name.")),
    similar.length > 0 && [h("p", NEAR_NAMES), items(gettext("Near names"), similar.map(row))],
    actions(close),
  );
}

/** Adds the last event and games, if they can be read: the names alone must still be shown. */
async function described({ client }, player) {
  const named = await client.items("/v1/roster", { name: player.name }).catch(() => []);
  return named.find(({ id }) => id === player.id) ?? player;
}
