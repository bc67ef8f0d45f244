// Links that let a phone enter results.

import { h } from "../../dom.js";
import { ask, dialog, field, form, input } from "../forms.js";
import { about, actions, badge, button, empty, hint, items, notice, panel } from "../widgets.js";
import { moment } from "../words.js";
import { howToRun } from "./commands.js";

const ONLY_HERE = /^(localhost|.*\.localhost|127\..*|0\.0\.0\.0|\[::1\])$/;
const origin = () => document.getElementById("app").dataset.publicUrl || location.origin;

export function scorekeepers(desk) {
  const help = "Give each person their own link: a table is confirmed when two links agree on it.";
  const fields = field("Scorekeeper’s name", input("name", { required: true }), help);
  const action = async (body, node) => {
    const { name, secret, expires_at: expiry } = await desk.change("POST", "/keys", body);
    node.reset();
    await show(desk, name, `${origin()}/tournaments/${desk.id}/enter#key=${secret}`, expiry);
  };
  return [
    desk.isOpen &&
      panel("Add a scorekeeper", reach(), form({ fields, submit: "Make a link", action })),
    desk.live(
      (keys) => list(desk, keys),
      () => desk.items("/keys"),
    ),
  ];
}

function reach() {
  const { hostname } = new URL(origin());
  if (!ONLY_HERE.test(hostname)) return null;
  const remedy = [
    "To let them in, stop the server and ",
    howToRun("serve", `--host 0.0.0.0 --port ${location.port || 80}`),
    "Then reload this page.",
  ];
  return notice("warn", h("strong", `Phones cannot open a link to ${hostname}.`), " ", remedy);
}

async function show(desk, name, address, expiry) {
  const shown = input("link", { value: address, readonly: true, onfocus: () => shown.select() });
  const code = h(".qr-holder");
  const node = dialog(
    `Link for ${name}`,
    hint(
      `It is shown only this once, and works until ${moment(expiry)}. Whoever has it can enter results.`,
    ),
    reach(),
    code,
    field("Link", shown),
    actions(button("Done", () => node.close(), "primary")),
  );
  // In a body, because an address would end up in logs.
  const drawing = desk.client.send("POST", "/desk/qr", { body: { text: address } });
  code.append(
    await drawing.then(qrCode, (problem) => notice("bad", `No QR code: ${problem.message}`)),
  );
}

function qrCode({ svg }) {
  return h("img", { src: svg, alt: "The link as a QR code", width: 264, height: 264 });
}

function list(desk, keys) {
  if (!keys.length)
    return empty("No links yet. Make one for each helper, or enter results yourself under Rounds.");
  const row = ({ id, name, revoked_at: revoked, expires_at: expiry }) => {
    const isLive = !revoked && new Date(expiry) > new Date();
    const state = isLive ? badge("Works", "good") : badge(revoked ? "Revoked" : "Expired");
    const revoke = () =>
      ask(`Revoke the link for ${name}?`, {
        about:
          "What was entered with it stays. Results still in its outbox go out with a new link.",
        submit: "Revoke",
        tone: "danger",
        action: () => desk.client.send("DELETE", `/v1/keys/${id}`).then(() => desk.refresh()),
      });
    const text = [h(".cluster", h("b", name), state), isLive && hint(`Until ${moment(expiry)}`)];
    return [text, isLive && about(name, button("Revoke", revoke, "danger"))];
  };
  return panel("Links", items("Links", keys.map(row)));
}
