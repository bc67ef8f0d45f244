// Files in and out.

import { h } from "../../dom.js";
import { decimalMark } from "../../languages.js";
import { roundToPlay } from "../event.js";
import { attempt } from "../forms.js";
import { about, actions, button, hint, items, panel } from "../widgets.js";
import { categoriesOf } from "../words.js";
import { FILE_PATIENCE_MS, importFile } from "./importing.js";

// Where numbers have a decimal comma, Excel expects semicolons between cells.
const delimiter = decimalMark === "," ? "semicolon" : null;

export function files(desk) {
  const fetching = (label, what, path, query) =>
    about(
      what,
      button(
        label,
        attempt(() => download(desk, path, query)),
      ),
    );
  const row = (title, text, ...buttons) => [[h("b", title), hint(text)], ...buttons];
  const spreadsheet = (title, text, name, query) =>
    row(
      title,
      text,
      fetching("Excel", title, `/${name}.xlsx`, query),
      fetching("CSV", title, `/${name}.csv`, { ...query, delimiter }),
    );
  const { round } = roundToPlay(desk.rounds) ?? desk.rounds.at(-1) ?? {};
  const blank = round ? `A blank file for round ${round}` : "A blank file";
  const reuse = desk.isLadder
    ? "Its games can be imported into another ladder."
    : "Its games can be imported again, but only the archive keeps cuts and adjustments.";
  const downloads = [
    spreadsheet("Standings", "As they are now, with full names.", "standings"),
    ...categoriesOf(desk.entrants).map((category) =>
      spreadsheet(`Standings: ${category}`, "With ranks of their own.", "standings", { category }),
    ),
    spreadsheet("Results", `A row for each player and game. ${reuse}`, "results"),
    spreadsheet("Template", `${blank}, to fill in and import.`, "template", { round }),
    row(
      "Archive",
      "The whole tournament, to keep or to restore elsewhere.",
      fetching("Download", "the archive", "/archive"),
    ),
  ];
  const explanation =
    "Results or entrants from a spreadsheet, or plays from BG Stats. A file with any problem stores nothing.";
  return [
    desk.isOpen &&
      panel(
        "Import",
        hint(explanation),
        actions(button("Import a file", () => importFile(desk), "primary")),
      ),
    panel("Download", items("Downloads", downloads)),
  ];
}

// A plain link could not carry the key.
async function download(desk, path, query) {
  const options = { query, patience: FILE_PATIENCE_MS };
  const { data, headers } = await desk.client.request("GET", desk.path + path, options);
  const file =
    data instanceof Blob ? data : new Blob([JSON.stringify(data)], { type: "application/json" });
  const [, name] = /filename\*=UTF-8''([^;]+)/.exec(headers.get("Content-Disposition")) ?? [];
  const href = URL.createObjectURL(file);
  h("a", { href, download: decodeURIComponent(name ?? path.slice(1)) }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
