// Showing a stored result, and two accounts of one table side by side.

import { h } from "../dom.js";
import { gettext, ngettext, pgettext } from "../languages.js";
import { boxLabel, labelOf, printing, rowLabel } from "../sheet/printing.js";
import { badge, notice, numeric, table } from "./widgets.js";
import { known } from "./words.js";

const STATES = {
  missing: [pgettext("said of a result", "Missing"), "warn"],
  unconfirmed: [pgettext("said of a result", "Unconfirmed"), "info"],
  confirmed: [pgettext("said of a result", "Confirmed"), "good"],
  disputed: [pgettext("said of a result", "Disputed"), "bad"],
};
const PARTS = {
  total: pgettext("score", "Total"),
  penalties: gettext("Penalties"),
  free_penalties: gettext("Free penalties"),
};

/** For one table of a round's progress. */
export function badges({ status, warnings = [], ruled }) {
  const [label, tone] = STATES[status] ?? [status, ""];
  const warned =
    warnings.length > 0 &&
    badge(ngettext("%(num)s warning", "%(num)s warnings", warnings.length), "warn");
  return h("span.cluster", badge(label, tone), warned, ruled && badge(gettext("Ruling")));
}

/** For a result, or a table that has one. A table's warnings are only their codes. */
export function ownTotalsBadge({ totals_checked: isChecked, warnings }) {
  const codes = warnings.map((warning) => warning.code ?? warning);
  if (codes.includes("claimed_score_mismatch")) return badge(gettext("Own total differs"), "warn");
  return isChecked
    ? badge(gettext("Own totals checked"), "good")
    : badge(gettext("Own totals not checked"));
}

export const totalsLine = (result, name) => h("p", totalsOf(result, name));

/** Each player and their total, as the children of an element. */
export function totalsOf(result, name) {
  const total = (player, seat) => [
    seat > 0 && " · ",
    h("bdi", name(player)),
    ` ${known(result.scores[seat].total)}`,
  ];
  return result.players.map(total);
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
  const headings = [
    pgettext("first, second and so on at a table", "Place"),
    pgettext("score", "Total"),
    ...colors.map(rowLabel),
    ...lines.map(({ label }) => label),
    gettext("Penalties"),
  ];
  return table(gettext("Scores"), [gettext("Player"), ...headings.map((text) => `#${text}`)], rows);
}

/** A finding's message, with the player's name in place of the sheet's number. */
export function findingText({ message, sheet_message: onSheet, details }, names) {
  const name = names[details?.sheet];
  return name && onSheet ? `${name}: ${onSheet}` : message;
}

export function remarks(result, name) {
  const names = result.players.map(name);
  const said = (tone) => (finding) => notice(tone, findingText(finding, names));
  return [
    result.ended_early && notice("", gettext("The game was stopped before its end.")),
    result.ruling &&
      notice(
        "warn",
        h("strong", pgettext("before its reason", "Ruling:")),
        " ",
        result.ruling.reason,
      ),
    result.violations.map(said("bad")),
    result.warnings.map(said("warn")),
  ];
}

export const NUMBER_TAKEN = gettext(
  "Other players have this table number, so this game does not count yet. Give it a free number.",
);

/** Where nobody is seated, two typists easily give one table number to two games. */
export function isAnotherGame({ differences }) {
  const players = differences.find(({ subject }) => subject === "players");
  return Boolean(players) && !players.posted.some((id) => players.stored.includes(id));
}

/** A sentence for each of the server's `differences`, with the stored value first. */
export function differencesInWords(differences, name, layout) {
  return differences.map(({ subject, player_id: player, row, stored, posted }) => {
    if (subject === "players") return gettext("Who played.");
    if (subject === "ended_early") return gettext("Whether the game was stopped early.");
    if (subject === "game") return gettext("The order of the moves.");
    const side = subject === "crosses" ? crosses : shown;
    const values = { player: name(player), stored: side(stored), posted: side(posted) };
    if (subject === "total") return gettext("%(player)s, total: %(stored)s or %(posted)s.", values);
    const part = partLabel(layout, { subject, row });
    return gettext("%(player)s, %(part)s: %(stored)s or %(posted)s.", { ...values, part });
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
    const title = name({ id, name: sheet.player ?? gettext("Someone new") });
    const stated = sheets.map((each) => each ?? {});
    return group(title, [!sheets.every(Boolean) && presence(sheets), sheetLines(stated, own, layout)]);
  });
  const whole = differences.filter(({ subject }) => ["ended_early", "game"].includes(subject));
  const headings = [
    pgettext("column: what a player’s sheet says", "Sheet"),
    stored.title,
    posted.title,
  ];
  return h(
    "table",
    { class: "comparison", "aria-label": gettext("The two versions") },
    h(
      "thead",
      h(
        "tr",
        headings.map((text) => h("th", { scope: "col" }, text)),
      ),
    ),
    bodies,
    whole.length > 0 && group(gettext("The game"), whole.map(gameLine)),
  );
}

function group(title, lines) {
  const heading = h("tr", h("th", { colspan: 3, scope: "rowgroup" }, title));
  return h("tbody", heading, lines);
}

function line(label, values, differs) {
  const flag = differs && h("span.flag", pgettext("said of a line in two versions", "differs"));
  const cells = values.map((value) => h("td", value));
  const heading = h("th", { scope: "row" }, label, " ", flag);
  return h("tr", { class: differs ? "differs" : null }, heading, cells);
}

const mark = (text) => h("mark", text);

function presence(sheets) {
  return line(
    gettext("At the table"),
    sheets.map((sheet) => mark(shown(Boolean(sheet)))),
    true,
  );
}

function gameLine({ subject, stored, posted }) {
  if (subject === "game")
    return line(
      pgettext("a game’s recorded moves", "Log"),
      [gettext("one order of moves"), gettext("another order of moves")],
      true,
    );
  return line(
    gettext("Stopped early"),
    [stored, posted].map((early) => mark(shown(early))),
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
    const label = partLabel(layout, { subject, row });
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

/** The label of the part of a sheet that a difference is about. */
export function partLabel(layout, { subject, row }) {
  if (PARTS[subject]) return PARTS[subject];
  if (["row", "crosses"].includes(subject)) return gettext("%(row)s row", { row: rowLabel(row) });
  if (subject === "extras") return labelOf(layout, row) ?? row;
  const label = labelOf(layout, subject) ?? subject;
  return row ? boxLabel(label, row) : label;
}

const crosses = (number) => ngettext("%(num)s cross", "%(num)s crosses", number);

function shown(value) {
  if (Array.isArray(value)) return value.join(" ") || pgettext("no crosses", "none");
  if (typeof value === "boolean") return value ? gettext("yes") : gettext("no");
  return typeof value === "string" ? value : known(value);
}

function stating(sheet, row) {
  if (row in (sheet.counts ?? {})) return crosses(sheet.counts[row]);
  if (row in (sheet.points ?? {}))
    return ngettext("%(num)s point", "%(num)s points", sheet.points[row]);
  return shown(sheet.rows?.[row] ?? null);
}

function marked({ subject, stored, posted }) {
  const side = (own, other) => {
    if (!Array.isArray(own)) return mark(subject === "crosses" ? crosses(own) : shown(own));
    return own.length
      ? own.map((n) => [other.includes(n) ? n : mark(n), " "])
      : mark(pgettext("no crosses", "none"));
  };
  return [side(stored, posted), side(posted, stored)];
}
