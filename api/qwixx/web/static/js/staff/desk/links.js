// Links that carry a secret: showing a new one, and listing the keys behind them.

import { h } from "../../dom.js";
import { gettext, moment, pgettext } from "../../languages.js";
import { ask, dialog, field, input } from "../forms.js";
import { about, actions, badge, button, hint, items, notice } from "../widgets.js";
import { howToRun } from "./commands.js";

const ONLY_HERE = /^(localhost|.*\.localhost|127\..*|0\.0\.0\.0|\[::1\])$/;
const origin = () => document.getElementById("app").dataset.publicUrl || location.origin;

export function reach() {
  const { hostname } = new URL(origin());
  if (!ONLY_HERE.test(hostname)) return null;
  const remedy = [
    gettext("To let them in, first stop the server."),
    howToRun("serve", `--host 0.0.0.0 --port ${location.port || 80}`),
    gettext("Then reload this page."),
  ];
  return notice(
    "warn",
    h("strong", gettext("Phones cannot open a link to %(hostname)s.", { hostname })),
    " ",
    remedy,
  );
}

/** `power` says what the link's holder can do. */
export async function showLink(client, { title, path, expiry, power }) {
  const address = origin() + path;
  const shown = input("link", { value: address, readonly: true, onfocus: () => shown.select() });
  const code = h(".qr-holder");
  const node = dialog(
    title,
    hint(
      gettext("It is shown only this once, and works until %(expiry)s.", {
        expiry: moment(expiry),
      }),
      " ",
      power,
    ),
    reach(),
    code,
    field(gettext("Link"), shown),
    actions(button(pgettext("button", "Done"), () => node.close(), "primary")),
  );
  // In a body, because an address would end up in logs.
  const drawing = client.send("POST", "/desk/qr", { body: { text: address } });
  code.append(
    await drawing.then(qrCode, (problem) =>
      notice("bad", gettext("No QR code: %(problem)s", { problem: problem.message })),
    ),
  );
}

function qrCode({ svg }) {
  return h("img", { src: svg, alt: gettext("The link as a QR code"), width: 264, height: 264 });
}

/** The key whose id is `own` is this browser's, and is not offered for revoking. */
export function keyList(client, keys, { own, consequence, onRevoked }) {
  const row = ({ id, name, role, revoked_at: revoked, expires_at: expiry }) => {
    const isLive = !revoked && (!expiry || new Date(expiry) > new Date());
    const states = [
      isLive
        ? badge(pgettext("state of a link", "Works"), "good")
        : badge(
            revoked
              ? pgettext("state of a link", "Revoked")
              : pgettext("state of a link", "Expired"),
          ),
      role === "director" && badge(gettext("Director"), "info"),
      id === own && badge(pgettext("a link is the reader's own", "You"), "info"),
    ];
    const revoke = () =>
      ask(gettext("Revoke the link for %(name)s?", { name }), {
        about: consequence,
        submit: pgettext("button", "Revoke"),
        tone: "danger",
        action: () => client.send("DELETE", `/v1/keys/${id}`).then(onRevoked),
      });
    const until = isLive && expiry && hint(gettext("Until %(expiry)s", { expiry: moment(expiry) }));
    const text = [h(".cluster", h("b", name), states), until];
    return [
      text,
      isLive && id !== own && about(name, button(pgettext("button", "Revoke"), revoke, "danger")),
    ];
  };
  return items(gettext("Links"), keys.map(row));
}
