// The standings, adjustments to them, and closing the tournament.

import { h } from "../../dom.js";
import { gettext, pgettext } from "../../languages.js";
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
import { categoriesOf, cutName, known } from "../words.js";
import { METRICS, metricFigure } from "./metrics.js";
import { ranking } from "./scoring.js";
import { warningNotices, warningsBefore } from "./unfinished.js";

const UNPLAYED = {
  pending: "…",
  absent: pgettext("in place of a score", "absent"),
  eliminated: pgettext("in place of a score", "out"),
};
const STATUSES = {
  withdrawn: pgettext("state of a player", "Withdrawn"),
  disqualified: pgettext("state of a player", "Disqualified"),
};

export function standings(desk, afterRound) {
  // A column for each of a club's hundreds of rounds would be slow, and too wide to read.
  const results = !desk.isLadder && desk.rounds.length <= 20;
  const categories = categoriesOf(desk.entrants).map((name) => [name, name]);
  const onchange = () => desk.refresh();
  const category = select("category", [["", gettext("Everyone")], ...categories], "", { onchange });
  const load = () =>
    desk.items("/standings", { after_round: afterRound, results, category: category.value || null });
  const draw = (rows) => [
    rows.some((row) => row.games) || afterRound
      ? [asOf(desk, afterRound), stages(desk, rows)]
      : empty(
          gettext("The standings begin with the first result."),
          !desk.isLadder && link(gettext("Go to the rounds"), desk.href("rounds"), "primary"),
        ),
  ];
  return [
    h(
      ".stack",
      desk.live(() => heading(gettext("Standings"), closing(desk))),
      categories.length > 0 && columns(field(gettext("Category"), category)),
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
    gettext("After round %(round)s", { round }),
    desk.href(`standings/${round}`),
    String(round) === afterRound,
  ];
  return (
    earlier.length > 0 &&
    tabs(gettext("Standings as of"), [
      [pgettext("standings as of", "Now"), desk.href("standings"), !afterRound],
      ...earlier.map(tab),
    ])
  );
}

// After a cut, a row's figures cover only its last stage, so each stage has a table of its own.
function stages(desk, rows) {
  const opening = desk.cuts[0]?.scoring_before ?? desk.tournament;
  if (!rows.some(({ stage }) => stage)) {
    return [rankTable(desk, gettext("Standings"), rows, () => true), ranking(opening)];
  }
  const reached = [...new Set(rows.map(({ stage }) => stage))].sort((one, other) => other - one);
  const tables = reached.map((stage) => {
    const rounds = desk.rounds.filter((each) => each.stage === stage).map(({ round }) => round);
    const cut = desk.cuts.find((each) => each.stage === stage);
    const title = cut ? cutName(cut) : gettext("Opening rounds");
    const span =
      rounds.length > 1
        ? gettext("These figures count only rounds %(first)s to %(last)s.", {
            first: rounds[0],
            last: rounds.at(-1),
          })
        : gettext("These figures count only round %(round)s.", { round: rounds[0] });
    const own = rows.filter((row) => row.stage === stage);
    return [
      h(".stack.tight", h("h3", title), hint(span)),
      rankTable(desk, title, own, ({ round }) => rounds.includes(round)),
      ranking(cut ?? opening),
    ];
  });
  return h(".stack", { role: "group", "aria-label": gettext("Standings") }, tables);
}

function rankTable(desk, title, rows, counts) {
  const { metrics } = rows[0] ?? desk.tournament;
  const rounds = rows[0]?.results.filter(counts).map(({ round }) => round) ?? [];
  // In a ladder, people play different numbers of games, and no columns for rounds show that.
  const withGames = ([leading, ...rest], games) => [leading, ...(desk.isLadder ? [games] : []), ...rest];
  const figuresOf = (row) => withGames(metrics.map((metric) => metricFigure(row, metric)), known(row.games));
  const line = (row) => [
    h("td", row.rank === null ? "–" : `${row.tied ? "=" : ""}${row.rank}`),
    h("th", { scope: "row" }, h("bdi", desk.name(row.player)), states(row)),
    ...figuresOf(row).map((each) => numeric(each)),
    ...row.results.filter(counts).map((result) => numeric(game(result, row))),
    h("td.muted.why", row.reason),
  ];
  const figures = [
    ...withGames(metrics.map((metric) => METRICS[metric].heading), gettext("Games")),
    ...rounds.map((round) => pgettext("short for a round", "R%(round)s", { round })),
  ];
  return table(
    title,
    [
      gettext("Rank"),
      gettext("Player"),
      ...figures.map((text) => `#${text}`),
      pgettext("column: the reason for a rank", "Why"),
    ],
    rows.map(line),
  );
}

function game({ round, status, score }, { dropped_rounds: dropped }) {
  if (UNPLAYED[status]) return h("span.muted", UNPLAYED[status]);
  return dropped.includes(round)
    ? h("s.muted", { title: gettext("Does not count") }, known(score))
    : known(score);
}

const signed = (amount) => (amount > 0 ? `+${known(amount)}` : known(amount));

function states({ status, adjustment, category }) {
  return [
    category && [" ", badge(category)],
    status !== "active" && [" ", badge(STATUSES[status], "warn")],
    adjustment !== 0 && [
      " ",
      badge(gettext("%(amount)s adjusted", { amount: signed(adjustment) })),
    ],
  ];
}

function closing(desk) {
  const reopen = () =>
    ask(gettext("Reopen the tournament"), {
      fields: reasonField(),
      submit: pgettext("button", "Reopen"),
      action: (body) => desk.change("POST", "/reopen", body),
    });
  if (!desk.isOpen) return button(pgettext("button", "Reopen"), reopen, "small");
  const close = async () => {
    const warnings = await warningsBefore(desk, "closing");
    ask(gettext("Close the tournament?"), {
      about: gettext(
        "Its results become final, and hidden standings are shown. Check first that no " +
          "scorekeeper’s outbox holds a result. You can reopen it, with a reason.",
      ),
      fields: warningNotices(warnings),
      submit: pgettext("button: close the tournament", "Close it"),
      action: () => desk.change("POST", "/close"),
    });
  };
  return button(gettext("Close the tournament"), attempt(close), "small");
}

function adjustments(desk, all) {
  if (!desk.entrants.length || !(desk.isOpen || all.length)) return null;
  const row = ({ id, player_id: player, amount, reason, round }) => {
    const what = `${desk.name(player)} ${signed(amount)}`;
    const takeBack = () =>
      ask(gettext("Take back %(adjustment)s", { adjustment: what }), {
        fields: reasonField(),
        submit: gettext("Take back"),
        action: (query) => desk.change("DELETE", `/adjustments/${id}`, undefined, { query }),
      });
    const text = [
      h("b", what),
      hint(reason, round && [" · ", gettext("From round %(round)s", { round })]),
    ];
    return [text, desk.isOpen && about(what, button(gettext("Take back"), takeBack))];
  };
  const column = METRICS[(desk.cuts.at(-1) ?? desk.tournament).metrics[0]].heading;
  return h(
    "section.card.stack",
    heading(
      gettext("Adjustments"),
      desk.isOpen && button(gettext("Adjust a player"), () => adjust(desk), "small"),
    ),
    hint(
      gettext(
        "Add to a player’s figure under “%(column)s”, or take from it, without touching any " +
          "result.",
        { column },
      ),
    ),
    all.length > 0 && items(gettext("Adjustments"), all.map(row)),
  );
}

function adjust(desk) {
  ask(gettext("Adjust a player"), {
    fields: [
      field(gettext("Player"), select("player_id", desk.playerOptions(), "", { required: true })),
      columns(
        field(
          gettext("Amount"),
          input("amount", { type: "number", step: "any", required: true }),
          gettext("Negative for a deduction."),
        ),
        !desk.isLadder &&
          field(
            gettext("From round"),
            count("round", null, { placeholder: pgettext("in an empty field", "optional") }),
          ),
      ),
      reasonField(),
    ],
    submit: pgettext("button", "Adjust"),
    action: (values) => desk.change("POST", "/adjustments", given(values)),
  });
}
