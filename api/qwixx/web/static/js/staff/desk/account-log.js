// The log of changes to the organizer's players and account.

import { fill, h } from "../../dom.js";
import { attempt } from "../forms.js";
import { actions, button, empty, hint, panel } from "../widgets.js";
import { author, capitalized, listed, moment, spaced } from "../words.js";

const CHANGED = { shared: "sharing", granted_to: "sharing" };

const SENTENCES = {
  player_changed: ({ player_id: id, fields }, name) => {
    const what = new Set(fields.map((each) => CHANGED[each] ?? spaced(each)));
    return `Changed the ${listed([...what])} of ${name(id)}`;
  },
  players_merged: ({ player_id: id, into }, name) => `Merged ${name(id)} into ${name(into)}`,
  player_erased: () => "Erased a player",
  account_created: () => "Created the account",
  key_created: () => "Made a key",
  key_revoked: () => "Revoked a key",
  series_created: () => "Created a season",
  series_changed: () => "Changed a season",
  series_deleted: () => "Deleted a season",
};

export async function accountLog(client) {
  const [list, further] = [h("ol.plain.entries"), h("div")];
  const extend = async (cursor) => {
    const { items, next } = await client.get("/v1/me/audit", cursor && { cursor });
    list.append(...items.map(line));
    const older = attempt(() => extend(next));
    fill(further, next && actions(button("Show older entries", older)));
  };
  await extend();
  if (!list.children.length) return empty("Nothing was changed yet.");
  const scope = hint("Changes to your players and your account. Players have their latest names.");
  return panel("Log", scope, list, further);
}

function line({ action, details, players, by, created_at: time }) {
  const name = (id) => players.find((each) => each.id === id)?.name ?? "another organizer’s player";
  const sentence = SENTENCES[action]?.(details, name) ?? capitalized(spaced(action));
  return h("li", h("p", `${sentence}.`), hint(`${author(by)} · ${moment(time)}`));
}
