// The standings, adjustments to them, and closing the tournament.

import { h } from "../../dom.js";
import { ask, attempt, columns, count, field, given, input, reasonField, select } from "../forms.js";
import {
  about,
  badge,
  button,
  empty,
  heading,
  hint,
  items,
  link,
  numeric,
  table,
  tabs,
} from "../widgets.js";
import { capitalized, categoriesOf, cutName, known } from "../words.js";
import { METRICS, metricFigure, metricLabel } from "./metrics.js";
import { ranking } from "./scoring.js";
import { warningNotices, warningsBefore } from "./unfinished.js";

const UNPLAYED = { pending: "…", absent: "absent", eliminated: "out" };

export function standings(desk, afterRound) {
  // A column for each of a club's hundreds of rounds would be slow, and too wide to read.
  const results = !desk.isLadder && desk.rounds.length <= 20;
  const categories = categoriesOf(desk.entrants).map((name) => [name, name]);
  const onchange = () => desk.refresh();
  const category = select("category", [["", "Everyone"], ...categories], "", { onchange });
  const load = () =>
    desk.items("/standings", { after_round: afterRound, results, category: category.value || null });
  const draw = (rows) => [
    rows.some((row) => row.games) || afterRound
      ? [asOf(desk, afterRound), stages(desk, rows)]
      : empty(
          "The standings begin with the first result.",
          !desk.isLadder && link("Go to the rounds", desk.href("rounds"), "primary"),
        ),
  ];
  return [
    h(
      ".stack",
      desk.live(() => heading("Standings", closing(desk))),
      categories.length > 0 && columns(field("Category", category)),
      desk.live(draw, load),
    ),
    desk.live(
      (all) => adjustments(desk, all),
      () => desk.items("/adjustments"),
    ),
  ];
}

function asOf(desk, afterRound) {
  const earlier = desk.rounds.filter((round) => round.tables_in).slice(0, -1);
  const tab = ({ round }) => [
    `After round ${round}`,
    desk.href(`standings/${round}`),
    String(round) === afterRound,
  ];
  return (
    earlier.length > 0 &&
    tabs("Standings as of", [["Now", desk.href("standings"), !afterRound], ...earlier.map(tab)])
  );
}

// After a cut, a row's figures cover only its last stage, so each stage has a table of its own.
function stages(desk, rows) {
  const opening = desk.cuts[0]?.scoring_before ?? desk.tournament;
  if (!rows.some(({ stage }) => stage)) {
    return [rankTable(desk, "Standings", rows, () => true), ranking(opening)];
  }
  const reached = [...new Set(rows.map(({ stage }) => stage))].sort((one, other) => other - one);
  const tables = reached.map((stage) => {
    const rounds = desk.rounds.filter((each) => each.stage === stage).map(({ round }) => round);
    const cut = desk.cuts.find((each) => each.stage === stage);
    const title = cut ? cutName(cut) : "Opening rounds";
    const span =
      rounds.length > 1 ? `rounds ${rounds[0]} to ${rounds.at(-1)}` : `round ${rounds[0]}`;
    const own = rows.filter((row) => row.stage === stage);
    return [
      h(".stack.tight", h("h3", title), hint(`These figures count only ${span}.`)),
      rankTable(desk, title, own, ({ round }) => rounds.includes(round)),
      ranking(cut ?? opening),
    ];
  });
  return h(".stack", { role: "group", "aria-label": "Standings" }, tables);
}

function rankTable(desk, title, rows, counts) {
  const { metrics } = rows[0] ?? desk.tournament;
  const rounds = rows[0]?.results.filter(counts).map(({ round }) => round) ?? [];
  const line = (row) => [
    h("td", row.rank === null ? "–" : `${row.tied ? "=" : ""}${row.rank}`),
    h("th", { scope: "row" }, h("bdi", desk.name(row.player)), states(row)),
    ...metrics.map((metric) => numeric(metricFigure(row, metric))),
    ...row.results.filter(counts).map((result) => numeric(game(result, row))),
    h("td.muted.why", row.reason),
  ];
  const figures = [...metrics.map(metricLabel), ...rounds.map((round) => `R${round}`)];
  return table(
    title,
    ["Rank", "Player", ...figures.map((text) => `#${text}`), "Why"],
    rows.map(line),
  );
}

function game({ round, status, score }, { dropped_rounds: dropped }) {
  if (UNPLAYED[status]) return h("span.muted", UNPLAYED[status]);
  return dropped.includes(round) ? h("s.muted", { title: "Does not count" }, known(score)) : known(score);
}

const signed = (amount) => (amount > 0 ? `+${amount}` : known(amount));

function states({ status, adjustment, category }) {
  return [
    category && [" ", badge(category)],
    status !== "active" && [" ", badge(capitalized(status), "warn")],
    adjustment !== 0 && [" ", badge(`${signed(adjustment)} adjusted`)],
  ];
}

function closing(desk) {
  const reopen = () =>
    ask("Reopen the tournament", {
      fields: reasonField(),
      submit: "Reopen",
      action: (body) => desk.change("POST", "/reopen", body),
    });
  if (!desk.isOpen) return button("Reopen", reopen, "small");
  const close = async () => {
    const warnings = await warningsBefore(desk, "closing");
    ask("Close the tournament?", {
      about:
        "Its results become final, and hidden standings are shown. Check first that no scorekeeper’s outbox holds a result. You can reopen it, with a reason.",
      fields: warningNotices(warnings),
      submit: "Close it",
      action: () => desk.change("POST", "/close"),
    });
  };
  return button("Close the tournament", attempt(close), "small");
}

function adjustments(desk, all) {
  if (!desk.entrants.length || !(desk.isOpen || all.length)) return null;
  const row = ({ id, player_id: player, amount, reason, round }) => {
    const what = `${desk.name(player)} ${signed(amount)}`;
    const takeBack = () =>
      ask(`Take back ${what}`, {
        fields: reasonField(),
        submit: "Take back",
        action: (query) => desk.change("DELETE", `/adjustments/${id}`, undefined, { query }),
      });
    const text = [h("b", what), hint(reason, round && ` · from round ${round}`)];
    return [text, desk.isOpen && about(what, button("Take back", takeBack))];
  };
  const metric = METRICS[(desk.cuts.at(-1) ?? desk.tournament).metrics[0]].words;
  return h(
    "section.card.stack",
    heading("Adjustments", desk.isOpen && button("Adjust a player", () => adjust(desk), "small")),
    hint(`Add to a player’s ${metric}, or take from it, without touching any result.`),
    all.length > 0 && items("Adjustments", all.map(row)),
  );
}

function adjust(desk) {
  ask("Adjust a player", {
    fields: [
      field("Player", select("player_id", desk.playerOptions(), "", { required: true })),
      columns(
        field(
          "Amount",
          input("amount", { type: "number", step: "any", required: true }),
          "Negative for a deduction.",
        ),
        !desk.isLadder && field("From round", count("round", null, { placeholder: "optional" })),
      ),
      reasonField(),
    ],
    submit: "Adjust",
    action: (values) => desk.change("POST", "/adjustments", given(values)),
  });
}
