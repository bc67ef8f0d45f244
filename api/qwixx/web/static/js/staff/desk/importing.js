// Importing a file or a pasted list: first a preview, which stores nothing, and then the import.

import { h } from "../../dom.js";
import { STAY_OPEN, agreed, ask, columns, count, field, given, input, select } from "../forms.js";
import { announce, badge, hint, notice, table } from "../widgets.js";
import { capitalized, counted, gameName, known, listed, spaced, tableName } from "../words.js";
import { whoIsMeant } from "./namesakes.js";

export const FILE_PATIENCE_MS = 180_000;
const MOST_SHOWN = 200;
const CELLS = [
  ["", "Work it out"],
  ["numbers", "Crossed numbers"],
  ["counts", "Counts of crosses"],
  ["points", "Points"],
];
const DATE_ORDERS = [
  ["", "Choose"],
  ["day-first", "Day first"],
  ["month-first", "Month first"],
];
const ENCODINGS = [
  ["", "Work it out"],
  ["utf-8", "UTF-8"],
  ["cp1252", "Windows, Western European"],
  ["mac-roman", "Mac Roman"],
  ["cp850", "MS-DOS, Western European"],
  ["cp1250", "Windows, Central European"],
  ["cp1257", "Windows, Baltic"],
  ["cp1254", "Windows, Turkish"],
  ["cp1251", "Windows, Cyrillic"],
];

/** It suggests the round after the last one that has results, if there is such a round. */
export function firstRoundField({ rounds, tournament, isLadder }) {
  if (isLadder) return null;
  const played = rounds.findLast((round) => round.tables_in)?.round ?? 0;
  const next = Math.min(played + 1, tournament.rounds ?? Infinity);
  return field("First round", count("first_round", next, { required: true }));
}

export function pasteEntrants(desk) {
  ask("Paste a list", {
    fields: [
      field(
        "Names",
        h("textarea", { name: "names", rows: 8, required: true }),
        "One to a line. To give a public name, write Ana Kjær = Ana K.",
      ),
      columns(firstRoundField(desk)),
    ],
    submit: "Preview",
    action: ({ names, first_round }) => {
      const [text, place] = names.includes("=") ? [inTwoColumns(names), line(1)] : [names, line(0)];
      const body = new Blob([text], { type: "text/csv" });
      return preview(desk, body, { kind: "entrants", encoding: "utf-8", first_round }, place);
    },
  });
}

function inTwoColumns(pasted) {
  const cell = (text) => `"${text.trim().replaceAll('"', '""')}"`;
  const row = (text) => {
    const [name, ...rest] = text.split("=");
    return `${cell(name)},${cell(rest.join("="))}`;
  };
  return ["Name,Public name", ...pasted.split("\n").map(row)].join("\n");
}

/** Words a note about pasted text, above which the desk has put `added` rows of its own. */
const line =
  (added) =>
  ({ row, message }) =>
    row ? `Line ${row - added}: ${message}` : message;

/** Without a `kind`, the server tells from the file. */
export function importFile(desk, kind = null) {
  ask(kind ? "Upload an entry list" : "Import a file", {
    about: `${kind ? "CSV or Excel" : "CSV, Excel or a BG Stats export"}. You see a preview first.`,
    fields: [
      field("File", input("file", { type: "file", required: true })),
      kind
        ? columns(firstRoundField(desk))
        : field("The color columns hold", select("cells", CELLS)),
      field("Encoding", select("encoding", ENCODINGS), "Choose one if names come out garbled."),
      !kind && hint("An entry list can also be uploaded under Players."),
    ],
    submit: "Preview",
    // A copy, so that what is imported is what was previewed even if the file changes.
    action: async ({ file, ...options }) =>
      preview(desk, new Blob([await file.arrayBuffer()]), given({ kind, ...options })),
  });
}

async function preview(desk, body, query, place = placed) {
  const send = async (more) => {
    const options = { body, query: { ...query, ...more }, patience: FILE_PATIENCE_MS };
    try {
      return await desk.client.send("POST", `${desk.path}/imports`, options);
    } catch (problem) {
      if (!problem.problems) throw problem;
      const particulars = problem.problems.map(place);
      const repeats = repeatsIn(problem).map(place);
      const unclearDate = problem.problems.filter(isUnclearDate).map(place)[0];
      const facts = { particulars, repeats, unclearDate, questions: problem.questions };
      throw Object.assign(new Error("Nothing was imported."), facts);
    }
  };
  // Resolves to the report once nothing is left to ask, or to null if a question is cancelled.
  const rehearse = async () => {
    const outcome = await send({ dry_run: true }).catch((refusal) => refusal);
    if (outcome.repeats?.length) {
      if (!(await areNamesakes(outcome.repeats))) throw outcome;
      query = { ...query, namesakes: true };
    } else if (outcome.unclearDate) {
      const order = await dateOrder(outcome.unclearDate);
      if (!order) return null;
      query = { ...query, ...order };
    } else if (outcome.questions?.length) {
      const answers = await whoIsMeant(outcome.questions, place);
      if (!answers) return null;
      const pairs = Object.entries(answers).map((pair) => pair.join(":"));
      query = { ...query, meant: [query.meant, ...pairs].filter(Boolean).join(",") };
    } else if (outcome instanceof Error) throw outcome;
    else return outcome;
    return rehearse();
  };
  const report = await rehearse();
  if (!report) return STAY_OPEN;
  const isNew = report.new_tables + report.new_entrants > 0;
  const isDone = await agreed("Preview", {
    fields: description(desk, report, query, place),
    submit: isNew ? "Import" : "Close",
    action: async () => {
      if (!isNew) return;
      const done = await send();
      await desk.refresh();
      announce(`Imported ${additions(desk, done)}.`);
    },
  });
  // Whoever saw a typo in the preview goes back to what they pasted.
  return isDone ? undefined : STAY_OPEN;
}

const isUnclearDate = ({ code }) => code === "ambiguous_date";

/** Resolves to the option `date_order`, or to null if the question is cancelled. */
async function dateOrder(doubt) {
  let chosen = null;
  await agreed("Day or month first?", {
    about: doubt,
    fields: field("Dates are written", select("date_order", DATE_ORDERS, "", { required: true })),
    submit: "Preview",
    action: (values) => (chosen = values),
  });
  return chosen;
}

/** The names that an entry list repeats, if nothing is wrong with it but who is meant. */
function repeatsIn({ kind, problems }) {
  const rest = problems.filter(({ code }) => code !== "ambiguous_player");
  return kind === "entrants" && rest.every(({ code }) => code === "duplicate_player") ? rest : [];
}

function areNamesakes(repeats) {
  return agreed("Different people of the same name?", {
    about: "Each namesake gets a number. If it is one person, cancel and mend the list.",
    fields: h(
      "ul",
      repeats.map((each) => h("li", each)),
    ),
    submit: "Add them as namesakes",
  });
}

function placed({ worksheet, row, column, pointer, message }) {
  const place = [worksheet, row && `row ${row}`, column && `column ${column}`, pointer].filter(
    Boolean,
  );
  return place.length ? `${capitalized(place.join(", "))}: ${message}` : message;
}

const unitOf = (desk) => (desk.isLadder ? "game" : "table");

function additions(desk, { new_tables: tables, new_entrants: entrants }) {
  const parts = [tables && counted(tables, unitOf(desk)), entrants && counted(entrants, "player")];
  return listed(parts.filter(Boolean)) || "nothing new";
}

function encodingName(encoding) {
  const name = encoding.replace(/-sig$/, "");
  return new Map(ENCODINGS).get(name) ?? name.toUpperCase();
}

function columnName({ heading, worksheet, column }) {
  const place = [worksheet, `column ${column}`].filter(Boolean).join(", ");
  return `${heading ?? "no heading"} (${place})`;
}

function description(desk, report, { first_round: first }, place) {
  const { tables, entrants, new_players: newNames, skipped_worksheets: skipped } = report;
  const leftOut = Object.entries(report.left_out).map(
    ([why, plays]) => `${plays} (${spaced(why)})`,
  );
  const ignored = report.ignored_columns.map(columnName);
  const isFile = place === placed;
  const all = tables.length ? tables : entrants;
  return [
    notice("info", h("strong", `This adds ${additions(desk, report)}.`), " Nothing is stored yet."),
    first > 1 && report.new_entrants > 0 && hint(`New players start in round ${first}.`),
    report.kind === "entrants" &&
      report.known_entrants > 0 &&
      hint("Someone else with the name of a player who is already in? Add them under Players."),
    report.cells && hint(`The color columns were read as ${report.cells}.`),
    isFile && report.encoding && hint(`The text was read as ${encodingName(report.encoding)}.`),
    tables.length > 0 &&
      newNames.length > 0 &&
      notice("warn", `New names, to check for typos: ${listed(newNames)}.`),
    ignored.length > 0 && notice("warn", `Columns that were left out: ${listed(ignored)}.`),
    skipped.length > 0 && notice("warn", `Worksheets that were skipped: ${listed(skipped)}.`),
    leftOut.length > 0 && notice("warn", `Plays that cannot be ranked: ${listed(leftOut)}.`),
    report.warnings.length > 0 &&
      notice(
        "warn",
        h(
          "ul",
          report.warnings.map((each) => h("li", place(each))),
        ),
      ),
    tables.length
      ? table(
          `${capitalized(unitOf(desk))}s in the file`,
          [capitalized(unitOf(desk)), "Totals", "State"],
          tables.slice(0, MOST_SHOWN).map((each) => tableRow(desk, each)),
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

function tableRow(desk, imported) {
  const totals = imported.players.map(({ name, total }) => `${name} ${known(total)}`);
  return [
    desk.isLadder
      ? [gameName(imported.round), hint(`${imported.date}, ${spaced(imported.layout)}`)]
      : tableName(imported),
    totals.join(", "),
    [novelty(imported), imported.ruled && badge("Ruling")],
  ];
}

function entrantRow(entrant) {
  const shown = entrant.public_name && hint(`In public: ${entrant.public_name}`);
  return [[entrant.name, shown], entrant.number, novelty(entrant)];
}
