// The log of changes to the organizer's players and account.

import { fill, h } from "../../dom.js";
import { gettext, moment, pgettext } from "../../languages.js";
import { attempt } from "../forms.js";
import { actions, button, empty, hint, panel } from "../widgets.js";
import { author, playerName } from "../words.js";

const sharing = (name) => gettext("Changed the sharing of %(name)s.", { name });
const CHANGED = {
  name: (name) => gettext("Changed the name of %(name)s.", { name }),
  public_name: (name) => gettext("Changed the public name of %(name)s.", { name }),
  shared: sharing,
  granted_to: sharing,
};

const SENTENCES = {
  player_changed: ({ player_id: id, fields }, name) =>
    [...new Set(fields.map((each) => CHANGED[each]?.(name(id)) ?? each))].join(" "),
  players_merged: ({ player_id: id, into }, name) =>
    gettext("Merged %(name)s into %(other)s.", { name: name(id), other: name(into) }),
  player_erased: () => gettext("Erased a player."),
  account_created: () => gettext("Created the account."),
  key_created: () => gettext("Made a key."),
  key_revoked: () => gettext("Revoked a key."),
  sign_in_link_created: () => gettext("Made a sign-in link."),
  series_created: () => gettext("Created a season."),
  series_changed: () => gettext("Changed a season."),
  series_deleted: () => gettext("Deleted a season."),
  invitation_created: () => gettext("Made an invitation to a season."),
  invitation_revoked: () => gettext("Revoked an invitation to a season."),
};

export async function accountLog(client) {
  const [list, further] = [h("ol.plain.entries"), h("div")];
  const extend = async (cursor) => {
    const { items, next } = await client.get("/v1/me/audit", cursor && { cursor });
    list.append(...items.map(line));
    const older = attempt(() => extend(next));
    fill(further, next && actions(button(gettext("Show older entries"), older)));
  };
  await extend();
  if (!list.children.length) return empty(gettext("Nothing was changed yet."));
  const scope = hint(
    gettext("Changes to your players and your account. Players have their latest names."),
  );
  return panel(pgettext("list of changes", "Log"), scope, list, further);
}

function line({ action, details, players, by, created_at: time }) {
  const name = (id) =>
    playerName(players.find((each) => each.id === id)?.name) ??
    gettext("another organizer’s player");
  const sentence = SENTENCES[action]?.(details, name) ?? action;
  return h("li", h("p", sentence), hint(`${author(by)} · ${moment(time)}`));
}
