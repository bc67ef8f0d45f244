// Importing a file or a pasted list: first a preview, which stores nothing, and then the import.

import { h } from "../../dom.js";
import { ask, field, given, input, select } from "../forms.js";
import { announce, badge, hint, notice, table } from "../widgets.js";
import { capitalized, counted, known, listed, spaced, tableName } from "../words.js";

export const FILE_PATIENCE_MS = 180_000;
const MOST_SHOWN = 200;
const CELLS = [
  ["", "Work it out"],
  ["numbers", "Crossed numbers"],
  ["counts", "Counts of crosses"],
  ["points", "Points"],
];

export function pasteEntrants(desk) {
  ask("Paste a list", {
    fields: field(
      "Names",
      h("textarea", { name: "names", rows: 10, required: true }),
      "One to a line.",
    ),
    submit: "Preview",
    action: ({ names }) =>
      preview(desk, new Blob([names ?? ""], { type: "text/csv" }), { kind: "entrants" }),
  });
}

/** Without a `kind`, the server tells from the file. */
export function importFile(desk, kind = null) {
  ask(kind ? "Upload an entry list" : "Import a file", {
    about: `${kind ? "CSV or Excel" : "CSV, Excel or a BG Stats export"}. You see a preview first.`,
    fields: [
      field("File", input("file", { type: "file", required: true })),
      !kind && field("The color columns hold", select("cells", CELLS)),
    ],
    submit: "Preview",
    // A copy, so that what is imported is what was previewed even if the file changes.
    action: async ({ file, cells = null }) =>
      preview(desk, new Blob([await file.arrayBuffer()]), given({ kind, cells })),
  });
}

async function preview(desk, body, query) {
  const send = async (more) => {
    const options = { body, query: { ...query, ...more }, patience: FILE_PATIENCE_MS };
    try {
      return await desk.client.send("POST", `${desk.path}/imports`, options);
    } catch (problem) {
      if (!problem.problems) throw problem;
      const particulars = problem.problems.map(placed);
      throw Object.assign(new Error("Nothing was imported."), { particulars });
    }
  };
  const report = await send({ dry_run: true });
  const isNew = report.new_tables + report.new_entrants > 0;
  ask("Preview", {
    fields: description(report),
    submit: isNew ? "Import" : "Close",
    action: async () => {
      if (!isNew) return;
      const done = await send();
      await desk.refresh();
      announce(`Imported ${additions(done)}.`);
    },
  });
}

function placed({ worksheet, row, column, pointer, message }) {
  const place = [worksheet, row && `row ${row}`, column && `column ${column}`, pointer].filter(
    Boolean,
  );
  return place.length ? `${capitalized(place.join(", "))}: ${message}` : message;
}

function additions({ new_tables: tables, new_entrants: entrants }) {
  const parts = [tables && counted(tables, "table"), entrants && counted(entrants, "player")];
  return listed(parts.filter(Boolean)) || "nothing new";
}

function description(report) {
  const { tables, entrants, new_players: newNames, skipped_worksheets: skipped } = report;
  const leftOut = Object.entries(report.left_out).map(
    ([why, plays]) => `${plays} (${spaced(why)})`,
  );
  const all = tables.length ? tables : entrants;
  return [
    notice("info", h("strong", `This adds ${additions(report)}.`), " Nothing is stored yet."),
    report.cells && hint(`The color columns were read as ${report.cells}.`),
    tables.length > 0 &&
      newNames.length > 0 &&
      notice("warn", `New names, to check for slips: ${listed(newNames)}.`),
    skipped.length > 0 && notice("warn", `Worksheets that were skipped: ${listed(skipped)}.`),
    leftOut.length > 0 && notice("warn", `Plays that cannot be ranked: ${listed(leftOut)}.`),
    report.warnings.length > 0 &&
      notice(
        "warn",
        h(
          "ul",
          report.warnings.map((each) => h("li", placed(each))),
        ),
      ),
    tables.length
      ? table(
          "Tables in the file",
          ["Table", "Totals", "State"],
          tables.slice(0, MOST_SHOWN).map(tableRow),
        )
      : table(
          "Players in the file",
          ["Player", "Number", "State"],
          entrants.slice(0, MOST_SHOWN).map(entrantRow),
        ),
    all.length > MOST_SHOWN && hint(`These are the first ${MOST_SHOWN} of ${all.length}.`),
  ];
}

const novelty = ({ is_new: isNew }) => (isNew ? badge("New", "good") : badge("Already in"));

function tableRow(imported) {
  const totals = imported.players.map(({ name, total }) => `${name} ${known(total)}`);
  return [
    tableName(imported),
    totals.join(", "),
    [novelty(imported), imported.ruled && badge("Ruling")],
  ];
}

const entrantRow = (entrant) => [entrant.name, entrant.number, novelty(entrant)];
