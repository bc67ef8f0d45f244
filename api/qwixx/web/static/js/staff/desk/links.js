// Links that carry a secret: showing a new one, and listing the keys behind them.

import { h } from "../../dom.js";
import { ask, dialog, field, input } from "../forms.js";
import { about, actions, badge, button, hint, items, notice } from "../widgets.js";
import { moment } from "../words.js";
import { howToRun } from "./commands.js";

const ONLY_HERE = /^(localhost|.*\.localhost|127\..*|0\.0\.0\.0|\[::1\])$/;
const origin = () => document.getElementById("app").dataset.publicUrl || location.origin;

export function reach() {
  const { hostname } = new URL(origin());
  if (!ONLY_HERE.test(hostname)) return null;
  const remedy = [
    "To let them in, stop the server and ",
    howToRun("serve", `--host 0.0.0.0 --port ${location.port || 80}`),
    "Then reload this page.",
  ];
  return notice("warn", h("strong", `Phones cannot open a link to ${hostname}.`), " ", remedy);
}

/** `power` says what the link's holder can do. */
export async function showLink(client, { title, path, expiry, power }) {
  const address = origin() + path;
  const shown = input("link", { value: address, readonly: true, onfocus: () => shown.select() });
  const code = h(".qr-holder");
  const node = dialog(
    title,
    hint(`It is shown only this once, and works until ${moment(expiry)}. ${power}`),
    reach(),
    code,
    field("Link", shown),
    actions(button("Done", () => node.close(), "primary")),
  );
  // In a body, because an address would end up in logs.
  const drawing = client.send("POST", "/desk/qr", { body: { text: address } });
  code.append(
    await drawing.then(qrCode, (problem) => notice("bad", `No QR code: ${problem.message}`)),
  );
}

function qrCode({ svg }) {
  return h("img", { src: svg, alt: "The link as a QR code", width: 264, height: 264 });
}

/** The key whose id is `own` is this browser's, and is not offered for revoking. */
export function keyList(client, keys, { own, consequence, onRevoked }) {
  const row = ({ id, name, role, revoked_at: revoked, expires_at: expiry }) => {
    const isLive = !revoked && (!expiry || new Date(expiry) > new Date());
    const states = [
      isLive ? badge("Works", "good") : badge(revoked ? "Revoked" : "Expired"),
      role === "director" && badge("Director", "info"),
      id === own && badge("You", "info"),
    ];
    const revoke = () =>
      ask(`Revoke the link for ${name}?`, {
        about: consequence,
        submit: "Revoke",
        tone: "danger",
        action: () => client.send("DELETE", `/v1/keys/${id}`).then(onRevoked),
      });
    const until = isLive && expiry && hint(`Until ${moment(expiry)}`);
    const text = [h(".cluster", h("b", name), states), until];
    return [text, isLive && id !== own && about(name, button("Revoke", revoke, "danger"))];
  };
  return items("Links", keys.map(row));
}
