// Making a cut, setting how its stage is ranked, and letting an alternate in.

import { h } from "../../dom.js";
import { gettext, pgettext } from "../../languages.js";
import {
  STAY_OPEN,
  ask,
  checkbox,
  columns,
  count,
  field,
  given,
  input,
  reasonField,
  select,
} from "../forms.js";
import { go } from "../routing.js";
import { hint } from "../widgets.js";
import { numbered } from "../words.js";
import {
  changedFrom,
  gameCountFields,
  gathered,
  pointFields,
  scoringField,
  tieBreakFields,
} from "./scoring.js";
import { padFields, tableSizeField } from "./settings.js";
import { goOnDespite, warningsBefore } from "./unfinished.js";

export const CUT_METHODS = {
  standings: [gettext("The best in the standings"), gettext("The top of the standings goes on.")],
  "table-winners": [
    gettext("The table winners"),
    gettext("The last round’s winners go on. Any further places are filled by standing."),
  ],
  manual: [gettext("Chosen by hand"), gettext("Tick who goes on. They are seeded by standing.")],
};
export const TIES = [
  ["earlier-stage", gettext("The stage before")],
  ["roll-off", gettext("A roll-off")],
];
const PICK = "pick_";

function stageFields(stage) {
  const more = h(
    ".stack",
    columns(gameCountFields(stage)),
    tieBreakFields(stage),
    hint(gettext("Points for places: first place first, as in 6 4 2 0. Empty is the usual.")),
    pointFields(stage),
  );
  return [
    scoringField(stage),
    field(gettext("A full tie is settled by"), select("ties", TIES, stage.ties)),
    h("details", h("summary", gettext("More ranking options")), more),
  ];
}

/** The entrants of a stage who can still play, in the order of the standings' `rows`. */
function contenders(desk, rows, stage) {
  const byId = new Map(desk.entrants.map((entrant) => [entrant.id, entrant]));
  const able = rows.filter((row) => row.stage === stage && row.status === "active");
  return able.map(({ player }) => byId.get(player.id)).filter(Boolean);
}

export function makeCut(desk, rows) {
  const { tournament } = desk;
  const inherited = { ...tournament, minimum_games: null, best_games: null, ties: TIES[0][0] };
  const labels = Object.entries(CUT_METHODS).map(([id, [label]]) => [id, label]);
  const method = select("method", labels);
  const methodField = field(gettext("Who goes on"), method, CUT_METHODS.standings[1]);
  const size = count("size", tournament.table_size, {
    min: 2,
    placeholder: gettext("The winners"),
  });
  const sizeField = field(gettext("Players who go on"), size);
  const pick = (entrant) => checkbox(PICK + entrant.id, numbered(entrant), false);
  const picks = contenders(desk, rows, desk.cuts.length).map(pick);
  const byHand = h(".stack", h("div", picks), reasonField());
  const adapt = () => {
    const isByHand = method.value === "manual";
    methodField.lastChild.textContent = CUT_METHODS[method.value][1];
    sizeField.hidden = size.disabled = isByHand;
    size.required = method.value === "standings";
    size.value = size.required ? tournament.table_size : "";
    byHand.hidden = !isByHand;
    for (const control of byHand.querySelectorAll("input")) control.disabled = !isByHand;
  };
  method.addEventListener("change", adapt);
  adapt();
  const override = field(gettext("Reason to cut without them"), input("override"));
  override.hidden = true;
  const accepted = new Set();
  const action = async (values) => {
    const body = cutRequest(values, inherited);
    // Missing results refuse the cut, and that refusal asks for a reason.
    const isNews = ({ code, message }) => code !== "results_missing" && !accepted.has(message);
    const warnings = (await warningsBefore(desk, "cutting", body.after_round)).filter(isNews);
    if (!(await goOnDespite(warnings, gettext("Cut anyway")))) return STAY_OPEN;
    for (const { message } of warnings) accepted.add(message);
    try {
      const { first_round: first } = await desk.change("POST", "/cuts", body);
      go(desk.href(`rounds/${first}`));
    } catch (problem) {
      if (problem.code === "results_missing") override.hidden = false;
      if (problem.code === "roll_off_needed") {
        const cutAgain = () => dialog.querySelector("button:not([type])").click();
        rollOff(desk, problem.players, problem.message, cutAgain);
      }
      throw problem;
    }
  };
  const dialog = ask(gettext("Make a cut"), {
    fields: [
      methodField,
      byHand,
      columns(
        sizeField,
        field(gettext("Rounds to play"), count("rounds", 1, { required: true })),
        field(
          gettext("After round"),
          count("after_round", null, {
            placeholder: pgettext("in an empty field: the last round", "the last"),
          }),
        ),
        tableSizeField(tournament.table_size),
        padFields(desk.catalog, tournament),
      ),
      stageFields(inherited),
      override,
    ],
    submit: pgettext("button: make the cut to a final", "Cut"),
    action,
  });
}

/** Another scoring would bring its usual tie-breaks, so those on screen go with it. */
function stageChanges(before, values) {
  const changes = changedFrom(before, values);
  return "scoring" in changes ? { ...changes, tie_breaks: values.tie_breaks } : changes;
}

function cutRequest({ override, ...values }, inherited) {
  const isPick = ([name]) => name.startsWith(PICK);
  const entries = Object.entries(gathered(values));
  const picked = entries.filter(isPick).filter(([, isTicked]) => isTicked);
  const { scoring, place_points, tie_breaks, minimum_games, best_games, ...order } =
    Object.fromEntries(entries.filter((entry) => !isPick(entry)));
  const own = { scoring, place_points, tie_breaks, minimum_games, best_games };
  if (order.method === "manual" && picked.length < 2)
    throw new Error(gettext("Tick two players or more."));
  return {
    ...given(order),
    // A stage whose ranking is left alone goes on following the tournament's.
    ...stageChanges(inherited, own),
    ...(picked.length > 0 && { player_ids: picked.map(([name]) => name.slice(PICK.length)) }),
    ...(override && { override: { reason: override } }),
  };
}

export function changeStage(desk, cut) {
  ask(gettext("How this stage is ranked"), {
    about: gettext("The rounds before the cut stay ranked as they were."),
    fields: stageFields(cut),
    submit: gettext("Save"),
    action: (values) => desk.change("PATCH", `/cuts/${cut.stage}`, stageChanges(cut, gathered(values))),
  });
}

export function substitute(desk, cut, rows) {
  const waiting = contenders(desk, rows, cut.stage - 1);
  const alternates = waiting.map((entrant) => [entrant.id, numbered(entrant)]);
  ask(gettext("Let an alternate in"), {
    about: gettext("The alternate takes the seat of someone who has not played since the cut."),
    fields: [
      field(
        gettext("Who leaves"),
        select("out", desk.playerOptions(cut.players), "", { required: true }),
      ),
      field(
        pgettext("player who stands in", "Alternate"),
        select("in", alternates, "", { required: true }),
        gettext("Listed by standing."),
      ),
      reasonField(),
    ],
    submit: pgettext("button: let an alternate in", "Substitute"),
    action: (body) => desk.change("POST", `/cuts/${cut.stage}/substitutions`, body),
  });
}

export function rollOff(desk, players, why, afterwards) {
  const options = desk.playerOptions(players);
  const place = (_, index) =>
    field(
      index
        ? pgettext("in a roll-off", "Place %(number)s", { number: index + 1 })
        : gettext("Winner"),
      select(`place_${index}`, options, "", { required: true }),
    );
  ask(gettext("Record a roll-off"), {
    about: why ?? gettext("Let them roll, and give the order."),
    fields: columns(players.map(place)),
    submit: pgettext("button", "Record"),
    action: async (order) => {
      await desk.change("POST", "/roll-offs", { player_ids: Object.values(order) });
      afterwards?.();
    },
  });
}
