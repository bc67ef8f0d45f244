// Showing a stored result, and two accounts of one table side by side.

import { h } from "../dom.js";
import { gettext } from "../languages.js";
import { boxLabel, labelOf, printing, rowLabel } from "../sheet/printing.js";
import { badge, notice, numeric, table } from "./widgets.js";
import { capitalized, counted, known, spaced } from "./words.js";

const STATES = {
  missing: ["Missing", "warn"],
  unconfirmed: ["Unconfirmed", "info"],
  confirmed: ["Confirmed", "good"],
  disputed: ["Disputed", "bad"],
};

/** For one table of a round's progress. */
export function badges({ status, warnings = [], ruled }) {
  const [label, tone] = STATES[status] ?? [capitalized(status), ""];
  const warned = warnings.length > 0 && badge(counted(warnings.length, "warning"), "warn");
  return h("span.cluster", badge(label, tone), warned, ruled && badge("Ruling"));
}

/** For a result, or a table that has one. A table's warnings are only their codes. */
export function ownTotalsBadge({ totals_checked: isChecked, warnings }) {
  const codes = warnings.map((warning) => warning.code ?? warning);
  if (codes.includes("claimed_score_mismatch")) return badge("Own total differs", "warn");
  return isChecked ? badge("Own totals checked", "good") : badge("Own totals not checked");
}

export function totalsLine(result, name) {
  const total = (player, seat) => [
    seat > 0 && " · ",
    h("bdi", name(player)),
    ` ${known(result.scores[seat].total)}`,
  ];
  return h("p", result.players.map(total));
}

export function scoreTable(result, name, layout) {
  const lines = result.scores.some((score) => score.extras) ? printing(layout).lines : [];
  const colors = Object.keys(result.scores.find((score) => score.rows)?.rows ?? {});
  const rows = result.players.map((player, seat) => {
    const { rows: parts, extras, penalty_points: penalties, total } = result.scores[seat];
    const points = colors.map((color) => parts?.[color].points ?? null);
    const further = lines.map((line) => extras?.[line.name] ?? null);
    const figures = [result.places[seat], total, ...points, ...further, penalties];
    return [name(player), ...figures.map((each) => numeric(known(each)))];
  });
  const headings = ["Place", "Total", ...colors.map(rowLabel), ...lines.map(({ label }) => label), "Penalties"];
  return table("Scores", ["Player", ...headings.map((text) => `#${text}`)], rows);
}

/** A finding's message, with the player's name in place of the sheet's number. */
export function findingText({ message, details }, names) {
  const name = names[details?.sheet];
  return name ? message.replace(`Sheet ${details.sheet + 1}: `, () => `${name}: `) : message;
}

export function remarks(result, name) {
  const names = result.players.map(name);
  const said = (tone) => (finding) => notice(tone, findingText(finding, names));
  return [
    result.ended_early && notice("", "The game was stopped before its end."),
    result.ruling && notice("warn", h("strong", "Ruling: "), result.ruling.reason),
    result.violations.map(said("bad")),
    result.warnings.map(said("warn")),
  ];
}

export const NUMBER_TAKEN =
  "Other players have this table number, so this game does not count yet. Give it a free number.";

/** Where nobody is seated, two typists easily give one table number to two games. */
export function isAnotherGame({ differences }) {
  const players = differences.find(({ subject }) => subject === "players");
  return Boolean(players) && !players.posted.some((id) => players.stored.includes(id));
}

/** A sentence for each of the server's `differences`, with the stored value first. */
export function differencesInWords(differences, name, layout) {
  return differences.map(({ subject, player_id: player, row, stored, posted }) => {
    if (subject === "players") return "Who played.";
    if (subject === "ended_early") return "Whether the game was stopped early.";
    if (subject === "game") return "The order of the moves.";
    const plain = row ? `${rowLabel(row).toLowerCase()} ${subject}` : spaced(subject);
    const part = printedLabel(layout, { subject, row }) ?? plain;
    return `${name(player)}, ${part}: ${shown(stored)} or ${shown(posted)}.`;
  });
}

/** Each side has a `title`, `sheets` and `ended_early`. The `differences` are the server's. */
export function comparison(stored, posted, differences, name, layout) {
  const sides = [stored, posted];
  // A dispute keeps neither an id nor a name for someone new.
  const whose = (sheet) => sheet.player_id ?? sheet.player ?? sheet;
  const players = new Map(sides.flatMap((side) => side.sheets.map((s) => [whose(s), s])));
  const bodies = [...players].map(([id, sheet]) => {
    const sheets = sides.map((side) => side.sheets.find((each) => whose(each) === id));
    const own = differences.filter((each) => each.player_id === id);
    const title = name({ id, name: sheet.player ?? "Someone new" });
    const stated = sheets.map((each) => each ?? {});
    return group(title, [!sheets.every(Boolean) && presence(sheets), sheetLines(stated, own, layout)]);
  });
  const whole = differences.filter(({ subject }) => ["ended_early", "game"].includes(subject));
  const headings = ["Sheet", stored.title, posted.title];
  return h(
    "table",
    { class: "comparison", "aria-label": "The two versions" },
    h(
      "thead",
      h(
        "tr",
        headings.map((text) => h("th", { scope: "col" }, text)),
      ),
    ),
    bodies,
    whole.length > 0 && group("The game", whole.map(gameLine)),
  );
}

function group(title, lines) {
  const heading = h("tr", h("th", { colspan: 3, scope: "rowgroup" }, title));
  return h("tbody", heading, lines);
}

function line(label, values, differs) {
  const flag = differs && h("span.flag", "differs");
  const cells = values.map((value) => h("td", value));
  const heading = h("th", { scope: "row" }, label, " ", flag);
  return h("tr", { class: differs ? "differs" : null }, heading, cells);
}

const mark = (text) => h("mark", text);

function presence(sheets) {
  return line(
    "At the table",
    sheets.map((sheet) => mark(sheet ? "yes" : "no")),
    true,
  );
}

function gameLine({ subject, stored, posted }) {
  if (subject === "game") return line("Log", ["one order of moves", "another"], true);
  return line(
    "Stopped early",
    [stored, posted].map((early) => mark(early ? "yes" : "no")),
    true,
  );
}

function sheetLines(sheets, differences, layout) {
  const rowsOf = (sheet) => Object.keys(sheet.rows ?? sheet.counts ?? sheet.points ?? {});
  const rows = [...new Set(sheets.flatMap(rowsOf))].map((row) => {
    const difference = differences.find((each) => each.row === row && ["row", "crosses"].includes(each.subject));
    const values = difference ? marked(difference) : sheets.map((sheet) => stating(sheet, row));
    return line(rowLabel(row), values, Boolean(difference));
  });
  const fields = fieldsOf(layout).map(({ subject, row = null }) => {
    const difference = differences.find((each) => each.subject === subject && each.row === row);
    const given = sheets.map((sheet) => (row ? sheet[subject]?.[row] : sheet[subject]) ?? null);
    if (!difference && given.every((value) => String(value ?? "") === "")) return null;
    const label = printedLabel(layout, { subject, row }) ?? capitalized(subject);
    return line(label, difference ? marked(difference) : given.map(shown), Boolean(difference));
  });
  return [rows, fields];
}

/** What a sheet may state besides its rows, each named as a difference names it. */
function fieldsOf(layout) {
  const { settings, strips, boxes, lines } = printing(layout);
  return [
    ...boxes.flatMap(({ name }) => layout.rows.map((row) => ({ subject: name, row: row.name }))),
    ...[...strips, ...settings].map(({ name }) => ({ subject: name })),
    ...lines.map(({ name }) => ({ subject: "extras", row: name })),
    ...["penalties", "free_penalties", "total"].map((subject) => ({ subject })),
  ];
}

/** The label of a part that only some layouts have, or undefined for any other. */
function printedLabel(layout, { subject, row }) {
  if (subject === "free_penalties") return gettext("Free penalties");
  if (subject === "extras") return labelOf(layout, row);
  const label = labelOf(layout, subject);
  return label && row ? boxLabel(label, row) : label;
}

const crosses = (number) => counted(number, "cross", "crosses");

function shown(value) {
  if (Array.isArray(value)) return value.join(" ") || "none";
  if (typeof value === "boolean") return value ? gettext("yes") : gettext("no");
  return typeof value === "string" ? value : known(value);
}

function stating(sheet, row) {
  if (row in (sheet.counts ?? {})) return crosses(sheet.counts[row]);
  if (row in (sheet.points ?? {})) return counted(sheet.points[row], "point");
  return shown(sheet.rows?.[row] ?? null);
}

function marked({ subject, stored, posted }) {
  const side = (own, other) => {
    if (!Array.isArray(own)) return mark(subject === "crosses" ? crosses(own) : shown(own));
    return own.length ? own.map((n) => [other.includes(n) ? n : mark(n), " "]) : mark("none");
  };
  return [side(stored, posted), side(posted, stored)];
}
