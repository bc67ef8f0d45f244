// Entering and correcting a table at the desk, with a ruling if it needs one.

import { h } from "../../dom.js";
import { gettext, listed, pgettext } from "../../languages.js";
import { Drafts, blankDraft, draftOf, isUntouched, ofGame, openSeats } from "../entry/draft.js";
import { TableForm } from "../entry/table-form.js";
import { isForAnotherPad } from "../entry/verdict.js";
import { readRound } from "../event.js";
import { dialog, explain } from "../forms.js";
import { gameSetting } from "../ladder.js";
import { NUMBER_TAKEN, isAnotherGame, totalsLine } from "../results.js";
import { go, redraw } from "../routing.js";
import { actions, announce, button, hint, link, notice } from "../widgets.js";
import { RULES, tableInSentence, tableName } from "../words.js";

const draftsOf = (desk) => new Drafts(`desk-${desk.id}`);
// The result whose kept correction the next screen is to go on with.
let resumed = null;

export async function entering(desk, round, table) {
  const state = await readRound(desk.client, desk.path, round);
  const seated = state.tables.find((each) => each.table === Number(table))?.players;
  const id = `${round}-${table}`;
  const kept = draftsOf(desk).get(id);
  const blank = {
    ...blankDraft(state.round, Number(table), seated ?? openSeats(desk.tournament)),
    id,
  };
  const draft = kept && !kept.sheets.every(isUntouched) ? kept : blank;
  const back = desk.href(`rounds/${round}`);
  const send = async (body) => {
    try {
      const result = await desk.change("POST", "/results", body);
      go(back, { replace: true });
      announce(gettext("%(table)s is saved.", { table: tableName(result) }));
      warnOfCut(desk, result);
    } catch (problem) {
      if (problem.code !== "result_conflict") throw problem;
      if (isAnotherGame(problem)) throw new Error(NUMBER_TAKEN);
      // What was typed is now a dispute, which that screen shows beside the stored result.
      go(desk.href(`results/${problem.current.id}`), { replace: true });
    }
  };
  return [
    // Where nobody is seated, the table's number is a field of the form.
    h(
      "h2",
      seated ? tableName(draft) : gettext("A table of round %(round)s", { round: state.round }),
    ),
    draft === kept &&
      notice("info", gettext("This is what you typed earlier. It is not saved yet.")),
    formFor(desk, state, { draft, back, send }),
  ];
}

/** Starts from the stored result. A correction that was left unsaved is only offered. */
export async function correcting(desk, id) {
  const kept = draftsOf(desk).get(id);
  const isResumed = resumed === id && Boolean(kept);
  resumed = null;
  const result = await desk.get(`/results/${id}`);
  const fresh = desk.isLadder ? ofGame(draftOf(result), result) : draftOf(result);
  const draft = { ...(isResumed ? kept : fresh), id, version: result.version };
  const resume = () => {
    resumed = id;
    redraw();
  };
  const back = desk.href(`results/${id}`);
  const send = async (body, { reason }) => {
    try {
      await correct(desk, result, { ...body, reason }, back);
    } catch (problem) {
      if (problem.code === "stale_version") resume();
      throw problem;
    }
  };
  const changeGame = (ladder) => {
    draftsOf(desk).put({ ...draft, ladder });
    resume();
  };
  const state = draft.ladder ?? (await readRound(desk.client, desk.path, result.round));
  const changed = gettext(
    "This result has changed since you began. Saving replaces what it says now:",
  );
  const takeUp = () => {
    draftsOf(desk).put(kept);
    resume();
  };
  return [
    h("h2", gettext("Correct %(table_or_game)s", { table_or_game: tableInSentence(result) })),
    draft.ladder && gameSetting(desk.catalog, draft.ladder, changeGame),
    kept && !isResumed && unsavedCorrection(takeUp),
    isResumed && notice("info", gettext("This form has your unsaved changes.")),
    isResumed &&
      kept.version !== result.version &&
      notice("warn", changed, totalsLine(result, desk.name)),
    result.game &&
      notice("info", gettext("A correction replaces the game’s log with these final sheets.")),
    formFor(desk, state, { draft, back, send, isCorrection: true, onOtherGame: resume }),
  ];
}

function unsavedCorrection(takeUp) {
  const text = gettext(
    "You left a correction of this result unsaved. It is not in the form below.",
  );
  return notice(
    "info",
    h(".spread", h("p", text), button(gettext("Bring it back"), takeUp, "small")),
  );
}

/** What a form takes from the `state` of its round, or of its ladder's game. */
function playedOn(desk, state, draft) {
  const seated = state.tables?.find(({ table }) => table === draft.table)?.players;
  return { layout: desk.catalog.pads[state.layout] ?? null, rules: state.rules, seated };
}

/** Keeps a form on the pad, rules and seating of the round that it names, and says which they are. */
function roundFollowedBy(desk, form) {
  const load = async () => {
    try {
      const state = await readRound(desk.client, desk.path, form.draft.round);
      form.follow(playedOn(desk, state, form.draft));
      return { facts: `${desk.padName(state.layout)} · ${RULES[state.rules]}` };
    } catch (problem) {
      if (problem.status !== 404) throw problem;
      return { missing: problem.message };
    }
  };
  return desk.live(({ facts, missing }) => (missing ? notice("bad", missing) : hint(facts)), load);
}

/**
 * `send` stores the body, and goes to the next screen. `onOtherGame` is called when another tab
 * changes the pad, rules or time of a ladder's game.
 */
function formFor(desk, state, { back, send, onOtherGame, ...options }) {
  const [drafts, { id }] = [draftsOf(desk), options.draft];
  const discard = () => {
    drafts.remove(id);
    go(back, { replace: true });
  };
  const form = new TableForm({
    ...options,
    drafts,
    ...playedOn(desk, state, options.draft),
    event: desk,
    mayRule: true,
    hidesPlace: desk.isLadder,
    onMove: () => desk.refresh(),
    buttons: [
      link(gettext("Finish later"), back),
      button(pgettext("button", "Discard"), discard, "quiet"),
    ],
    onSave: async (body, draft) => {
      await send(body, draft).catch(async (problem) => {
        if (!isForAnotherPad(problem)) throw new Error(explain(problem, form.element));
        await desk.refresh();
        throw problem;
      });
      drafts.remove(id);
    },
  });
  const followOtherTab = () => {
    const changed = drafts.get(id);
    if (!changed) return go(back);
    if (JSON.stringify(changed.ladder) !== JSON.stringify(form.draft.ladder)) return onOtherGame();
    const isMoved = changed.round !== form.draft.round || changed.table !== form.draft.table;
    form.load(changed);
    if (isMoved) desk.refresh();
  };
  drafts.watch(id, followOtherTab, desk.signal);
  return [!desk.isLadder && roundFollowedBy(desk, form), form.element];
}

export const basedOn = (result) => ({ headers: { "If-Match": `"${result.version}"` } });

export async function correct(desk, result, body, next) {
  const corrected = await desk.change("PUT", `/results/${result.id}`, body, basedOn(result));
  if (next) go(next, { replace: true });
  announce(gettext("%(table)s is corrected.", { table: tableName(corrected) }));
  warnOfCut(desk, corrected);
}

export function warnOfCut(desk, { warnings }) {
  const warning = warnings.find(({ code }) => code === "cut_changed");
  if (!warning) return;
  const ways = actions(
    link(gettext("See the cut"), desk.href("final"), "primary"),
    button(pgettext("button: shut a dialog", "Close"), () => node.close()),
  );
  const node = dialog(
    gettext("This affects the cut"),
    h("p", warning.message),
    outlook(desk, warning.details),
    ways,
  );
}

/** How today's results would change a cut, or null if they would not. */
export function outlook(desk, cut, ...more) {
  const parts = {
    now_in: (names) => gettext("Would now be in: %(names)s.", { names }),
    now_out: (names) => gettext("Would now be out: %(names)s.", { names }),
    now_tied: (names) => gettext("Would now need a roll-off: %(names)s.", { names }),
  };
  const said = Object.entries(parts).filter(([name]) => cut[name].length);
  const sentence = ([name, say]) => [say(listed(cut[name].map(desk.name))), " "];
  const lead = h("strong", gettext("Results have changed since the cut."));
  return said.length ? notice("warn", lead, " ", said.map(sentence), more) : null;
}
