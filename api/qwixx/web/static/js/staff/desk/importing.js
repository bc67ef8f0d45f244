// Importing a file or a pasted list: first a preview, which stores nothing, and then the import.

import { h } from "../../dom.js";
import { day, gettext, listed, ngettext, number, pgettext } from "../../languages.js";
import { STAY_OPEN, agreed, ask, columns, count, field, given, input, select } from "../forms.js";
import { announce, badge, hint, notice, table } from "../widgets.js";
import { fieldName, gameName, known, tableName } from "../words.js";
import { whoIsMeant } from "./namesakes.js";

export const FILE_PATIENCE_MS = 180_000;
const MOST_SHOWN = 200;
const CELLS = [
  ["", gettext("Work it out")],
  ["numbers", gettext("Crossed numbers")],
  ["counts", gettext("Counts of crosses")],
  ["points", gettext("Points")],
];
const CELLS_READ = {
  numbers: gettext("The color columns were read as numbers."),
  counts: gettext("The color columns were read as counts."),
  points: gettext("The color columns were read as points."),
};
const DATE_ORDERS = [
  ["", gettext("Choose…")],
  ["day-first", gettext("Day first")],
  ["month-first", gettext("Month first")],
];
const ENCODINGS = [
  ["", gettext("Work it out")],
  ["utf-8", "UTF-8"],
  ["cp1252", gettext("Windows, Western European")],
  ["mac-roman", gettext("Mac Roman")],
  ["cp850", gettext("MS-DOS, Western European")],
  ["cp1250", gettext("Windows, Central European")],
  ["cp1257", gettext("Windows, Baltic")],
  ["cp1254", gettext("Windows, Turkish")],
  ["cp1251", gettext("Windows, Cyrillic")],
];

/** It suggests the round after the last one that has results, if there is such a round. */
export function firstRoundField({ rounds, tournament, isLadder }) {
  if (isLadder) return null;
  const played = rounds.findLast((round) => round.tables_in)?.round ?? 0;
  const next = Math.min(played + 1, tournament.rounds ?? Infinity);
  return field(gettext("First round"), count("first_round", next, { required: true }));
}

export function pasteEntrants(desk) {
  ask(gettext("Paste a list"), {
    fields: [
      field(
        gettext("Names"),
        h("textarea", { name: "names", rows: 8, required: true }),
        gettext("One to a line. To give a public name, write Ana Kjær = Ana K."),
      ),
      columns(firstRoundField(desk)),
    ],
    submit: pgettext("button", "Preview"),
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
    row ? gettext("Line %(line)s: %(message)s", { line: row - added, message }) : message;

/** Without a `kind`, the server tells from the file. */
export function importFile(desk, kind = null) {
  ask(kind ? gettext("Upload an entry list") : gettext("Import a file"), {
    about: kind
      ? gettext("CSV or Excel. You see a preview first.")
      : gettext("CSV, Excel or a BG Stats export. You see a preview first."),
    fields: [
      field(gettext("File"), input("file", { type: "file", required: true })),
      kind
        ? columns(firstRoundField(desk))
        : field(gettext("The color columns hold"), select("cells", CELLS)),
      field(
        pgettext("of a text file", "Encoding"),
        select("encoding", ENCODINGS),
        gettext("Choose one if names come out garbled."),
      ),
      !kind && hint(gettext("An entry list can also be uploaded under Players.")),
    ],
    submit: pgettext("button", "Preview"),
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
      throw Object.assign(new Error(gettext("Nothing was imported.")), facts);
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
  const isDone = await agreed(pgettext("heading", "Preview"), {
    fields: description(desk, report, query, place),
    submit: isNew ? pgettext("button", "Import") : pgettext("button: shut a dialog", "Close"),
    action: async () => {
      if (!isNew) return;
      const done = await send();
      await desk.refresh();
      const added = additions(desk, done);
      announce(
        added
          ? gettext("Imported %(tables_and_players)s.", { tables_and_players: added })
          : gettext("Imported nothing new."),
      );
    },
  });
  // Whoever saw a typo in the preview goes back to what they pasted.
  return isDone ? undefined : STAY_OPEN;
}

const isUnclearDate = ({ code }) => code === "ambiguous_date";

/** Resolves to the option `date_order`, or to null if the question is cancelled. */
async function dateOrder(doubt) {
  let chosen = null;
  await agreed(gettext("Day or month first?"), {
    about: doubt,
    fields: field(
      gettext("Dates are written"),
      select("date_order", DATE_ORDERS, "", { required: true }),
    ),
    submit: pgettext("button", "Preview"),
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
  return agreed(gettext("Different people of the same name?"), {
    about: gettext("Each namesake gets a number. If it is one person, cancel and mend the list."),
    fields: h(
      "ul",
      repeats.map((each) => h("li", each)),
    ),
    submit: gettext("Add them as namesakes"),
  });
}

function placed({ worksheet, row, column, pointer, message }) {
  const place = [worksheet, cellName(row, column), pointer].filter(Boolean);
  return place.length ? `${place.join(", ")}: ${message}` : message;
}

function cellName(row, column) {
  if (row && column)
    return pgettext("in a spreadsheet", "Row %(row)s, column %(column)s", { row, column });
  if (row) return pgettext("in a spreadsheet", "Row %(row)s", { row });
  return column && pgettext("in a spreadsheet", "Column %(column)s", { column });
}

/** Such as "3 tables and 1 player". It is empty if nothing is new. */
function additions(desk, { new_tables: tables, new_entrants: entrants }) {
  const results = desk.isLadder
    ? ngettext("%(num)s game", "%(num)s games", tables, { num: number(tables) })
    : ngettext("%(num)s table", "%(num)s tables", tables, { num: number(tables) });
  const players = ngettext("%(num)s player", "%(num)s players", entrants, {
    num: number(entrants),
  });
  return listed([tables && results, entrants && players].filter(Boolean));
}

function encodingName(encoding) {
  const name = encoding.replace(/-sig$/, "");
  return new Map(ENCODINGS).get(name) ?? name.toUpperCase();
}

function columnName({ heading, worksheet, column }) {
  const place = [worksheet, pgettext("inside a sentence", "column %(column)s", { column })];
  const name = heading ?? pgettext("in place of a column’s name", "no heading");
  return `${name} (${place.filter(Boolean).join(", ")})`;
}

function description(desk, report, { first_round: first }, place) {
  const { tables, entrants, new_players: newNames, skipped_worksheets: skipped } = report;
  // The warnings name these plays, each with its reason.
  const leftOut = Object.values(report.left_out).reduce((sum, plays) => sum + plays, 0);
  const added = additions(desk, report);
  const effect = added
    ? gettext("This adds %(tables_and_players)s.", { tables_and_players: added })
    : gettext("This adds nothing new.");
  const ignored = report.ignored_columns.map(columnName);
  const isFile = place === placed;
  const all = tables.length ? tables : entrants;
  return [
    notice("info", h("strong", effect), " ", gettext("Nothing is stored yet.")),
    first > 1 &&
      report.new_entrants > 0 &&
      hint(gettext("New players start in round %(round)s.", { round: first })),
    report.kind === "entrants" &&
      report.known_entrants > 0 &&
      hint(
        gettext(
          "Someone else with the name of a player who is already in? Add them under Players.",
        ),
      ),
    report.cells && hint(CELLS_READ[report.cells]),
    isFile &&
      report.encoding &&
      hint(
        gettext("The text was read as %(encoding)s.", { encoding: encodingName(report.encoding) }),
      ),
    tables.length > 0 &&
      newNames.length > 0 &&
      notice(
        "warn",
        gettext("New names, to check for typos: %(names)s.", { names: listed(newNames) }),
      ),
    ignored.length > 0 &&
      notice(
        "warn",
        gettext("Columns that were left out: %(columns)s.", { columns: listed(ignored) }),
      ),
    skipped.length > 0 &&
      notice(
        "warn",
        gettext("Worksheets that were skipped: %(worksheets)s.", { worksheets: listed(skipped) }),
      ),
    leftOut > 0 &&
      notice(
        "warn",
        ngettext("%(num)s play cannot be ranked.", "%(num)s plays cannot be ranked.", leftOut, {
          num: number(leftOut),
        }),
      ),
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
          desk.isLadder ? gettext("Games in the file") : gettext("Tables in the file"),
          [
            desk.isLadder ? gettext("Game") : fieldName("table"),
            gettext("Totals"),
            pgettext("column: new or already in", "State"),
          ],
          tables.slice(0, MOST_SHOWN).map((each) => tableRow(desk, each)),
        )
      : table(
          gettext("Players in the file"),
          [
            gettext("Player"),
            pgettext("a player's start number", "Number"),
            pgettext("column: new or already in", "State"),
          ],
          entrants.slice(0, MOST_SHOWN).map(entrantRow),
        ),
    all.length > MOST_SHOWN &&
      hint(
        gettext("These are the first %(shown)s of %(all)s.", {
          shown: MOST_SHOWN,
          all: number(all.length),
        }),
      ),
  ];
}

const novelty = ({ is_new: isNew }) =>
  isNew
    ? badge(pgettext("state of an imported row or a qualifier", "New"), "good")
    : badge(pgettext("state of an imported row or a qualifier", "Already in"));

function tableRow(desk, imported) {
  const totals = imported.players.map(({ name, total }) => `${name} ${known(total)}`);
  return [
    desk.isLadder
      ? [gameName(imported.round), hint(`${day(imported.date)}, ${desk.padName(imported.layout)}`)]
      : tableName(imported),
    totals.join(", "),
    [novelty(imported), imported.ruled && badge(gettext("Ruling"))],
  ];
}

function entrantRow(entrant) {
  const shown =
    entrant.public_name && hint(gettext("In public: %(name)s", { name: entrant.public_name }));
  return [[entrant.name, shown], entrant.number, novelty(entrant)];
}
