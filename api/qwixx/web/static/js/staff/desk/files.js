// Files in and out.

import { h } from "../../dom.js";
import { decimalMark, gettext, pgettext } from "../../languages.js";
import { roundToPlay } from "../event.js";
import { attempt } from "../forms.js";
import { about, actions, button, hint, items, panel, spoken } from "../widgets.js";
import { categoriesOf } from "../words.js";
import { FILE_PATIENCE_MS, importFile } from "./importing.js";

// Where numbers have a decimal comma, Excel expects semicolons between cells.
const delimiter = decimalMark === "," ? "semicolon" : null;

export function files(desk) {
  const fetching = (label, path, query) =>
    button(
      label,
      attempt(() => download(desk, path, query)),
    );
  const row = (title, text, ...buttons) => [[h("b", title), hint(text)], ...buttons];
  const spreadsheet = (title, text, name, query) =>
    row(
      title,
      text,
      about(title, fetching("Excel", `/${name}.xlsx`, query)),
      about(title, fetching("CSV", `/${name}.csv`, { ...query, delimiter })),
    );
  const { round } = roundToPlay(desk.rounds) ?? desk.rounds.at(-1) ?? {};
  const blank = round
    ? gettext("A blank file for round %(round)s, to fill in and import.", { round })
    : gettext("A blank file, to fill in and import.");
  const contents = desk.isLadder
    ? gettext("A row for each player and game. Its games can be imported into another ladder.")
    : gettext(
        "A row for each player and game. Its games can be imported again, but only the archive " +
          "keeps cuts and adjustments.",
      );
  const downloads = [
    spreadsheet(gettext("Standings"), gettext("As they are now, with full names."), "standings"),
    ...categoriesOf(desk.entrants).map((category) =>
      spreadsheet(
        gettext("Standings: %(category)s", { category }),
        gettext("With ranks of their own."),
        "standings",
        {
          category,
        },
      ),
    ),
    spreadsheet(gettext("Results"), contents, "results"),
    spreadsheet(pgettext("blank spreadsheet", "Template"), blank, "template", { round }),
    row(
      gettext("Archive"),
      gettext("The whole tournament, to keep or to restore elsewhere."),
      spoken(gettext("Download the archive"), fetching(pgettext("button", "Download"), "/archive")),
    ),
  ];
  const explanation = gettext(
    "Results or entrants from a spreadsheet, or plays from BG Stats. A file with any problem " +
      "stores nothing.",
  );
  return [
    desk.isOpen &&
      panel(
        pgettext("heading", "Import"),
        hint(explanation),
        actions(button(gettext("Import a file"), () => importFile(desk), "primary")),
      ),
    panel(pgettext("heading", "Download"), items(gettext("Downloads"), downloads)),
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
