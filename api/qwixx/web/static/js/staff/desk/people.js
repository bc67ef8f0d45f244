// Who can use the account: its keys, and links that sign another person in.

import { h } from "../../dom.js";
import { gettext, pgettext } from "../../languages.js";
import { field, form, input } from "../forms.js";
import { redraw } from "../routing.js";
import { hint, panel } from "../widgets.js";
import { keyList, showLink } from "./links.js";
import { titled } from "./seasons.js";

export async function people(client) {
  const [{ key }, keys] = await Promise.all([client.get("/v1/me"), client.items("/v1/keys")]);
  const action = async (body, node) => {
    const made = await client.send("POST", "/v1/sign-in-links", { body });
    node.reset();
    await showLink(client, {
      title: gettext("Link for %(name)s", { name: body.name }),
      path: `/desk#token=${made.secret}`,
      expiry: made.expires_at,
      power: gettext("The first to open it can do all that you can."),
    });
  };
  const fields = field(
    gettext("Person’s name"),
    input("name", { required: true }),
    gettext("The log shows it."),
  );
  const reach = hint(
    gettext(
      "They get your whole account. For one tournament only, make them its director under " +
        "<b>Scorekeepers</b>.",
      { b: (text) => h("b", text) },
    ),
  );
  const consequence = gettext("Whoever uses it is signed out. What they did stays.");
  return [
    titled(pgettext("those who can use the account", "People"), [gettext("All tournaments"), "#/"]),
    panel(
      gettext("Sign somebody in"),
      reach,
      form({ fields, submit: gettext("Make a link"), action }),
    ),
    panel(
      gettext("Signed in"),
      keyList(client, keys, { own: key.id, consequence, onRevoked: redraw }),
    ),
  ];
}
