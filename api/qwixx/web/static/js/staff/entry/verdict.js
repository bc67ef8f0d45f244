// Asking the referee about a table that is being typed, and saying what came of it.

import { post } from "../../api.js";
import { h } from "../../dom.js";
import { gettext, ngettext, pgettext } from "../../languages.js";
import { isVerdict } from "../client.js";
import { findingText } from "../results.js";
import { notice } from "../widgets.js";
import { known } from "../words.js";

// Longer than this, and a typist on bad Wi-Fi is better off saving unchecked.
const PATIENCE_MS = 3000;
const UNFINISHED = gettext(
  "Look on the paper for a lock or penalty that is missing here. " +
    "If there is none, tick “The game was stopped before its end”.",
);
const LOOK_FIRST = gettext("One change would make it legal. Look here first:");
const NAMESAKES = gettext(
  "Several players have one of these names. " +
    "Ask the organizer to enter the right one, and then pick them from the list.",
);

/** Resolves to a verdict, or to null if the referee is out of reach. */
export async function adjudicate(body) {
  try {
    const verdict = await post("/v1/tables/adjudicate", body, { patience: PATIENCE_MS });
    return verdict.violations ? verdict : null;
  } catch (problem) {
    if (!isVerdict(problem)) return null;
    const flaws = problem.errors ?? [{ pointer: "", detail: problem.message }];
    return refusal(flaws.map(({ pointer, detail }) => ({ pointer, message: detail })));
  }
}

/** A verdict on what cannot be judged at all. */
export const refusal = (violations) => ({ valid: false, violations, warnings: [], scores: [] });

export function findingsOf(verdict) {
  const toned = (findings, tone) => (findings ?? []).map((finding) => ({ ...finding, tone }));
  return [...toned(verdict?.violations, "bad"), ...toned(verdict?.warnings, "warn")];
}

// no_legal_game points at a sheet too, but may only mean that another is not typed yet.
export function isAboutOneSheet({ pointer, code }) {
  return /^\/sheets\/\d/.test(pointer) && code !== "no_legal_game";
}

export const isUnfinished = ({ violations = [] }) =>
  violations.length > 0 && violations.every(({ code }) => code === "game_not_finished");

/** What to do about a verdict that is against the rules. */
export function adviceOn(verdict, mayRule) {
  if (!verdict.places) return "";
  if (isUnfinished(verdict)) return UNFINISHED;
  return mayRule
    ? gettext("Compare with the paper. If it really says this, give a ruling below.")
    : gettext(
        "Compare with the paper. If it really says this, take it to the organizer, who can rule on it.",
      );
}

/** Why the server refused a table, in sentences that name players and none of the API's fields. */
export function reasonsFor(problem, names) {
  const whose = (pointer) => names[/^\/sheets\/(\d)/.exec(pointer)?.[1]];
  if (problem.violations?.length) {
    const reasons = problem.violations.map((each) => findingText(each, names));
    return [...reasons, ...repairsInWords(problem, names)];
  }
  if (isForAnotherPad(problem)) return [PAD_CHANGED];
  if (problem.errors) {
    return problem.errors.map(({ pointer, detail }) =>
      whose(pointer) ? `${whose(pointer)}: ${detail}` : detail,
    );
  }
  if (problem.code === "ambiguous_player") return [NAMESAKES];
  return [problem.detail ?? problem.message];
}

export const PAD_CHANGED = gettext(
  "This round now has another pad or other rules. Check the sheets before you save them.",
);

export const isForAnotherPad = ({ errors }) =>
  errors?.some(({ pointer }) => ["/layout", "/rules"].includes(pointer));

function repairsInWords({ repairs = [] }, names) {
  return repairs.map((repair) => findingText({ ...repair, details: repair }, names));
}

/** For a table whose sheets are all filled in. `advice` is what to do about an illegal one. */
export function summary(verdict, names, advice) {
  const said = findingsOf(verdict).map((finding) => h("li", findingText(finding, names)));
  const list = said.length > 0 && h("ul", said);
  if (!verdict.valid) {
    const isIllegal = verdict.scores.length > 0;
    const lead = h(
      "strong",
      isIllegal ? gettext("Against the rules.") : gettext("Not ready to save."),
    );
    const guesses = repairsInWords(verdict, names).map((text) => h("li", text));
    const repairs = guesses.length > 0 && [h("p", LOOK_FIRST), h("ul.repairs", guesses)];
    return notice("bad", lead, list, repairs, isIllegal && h("p", advice));
  }
  const seats = [...names.keys()].sort((one, other) => verdict.places[one] - verdict.places[other]);
  const place = (seat) => [
    h("span.muted", `${verdict.places[seat]}. `),
    h("bdi", names[seat]),
    " ",
    h("b", known(verdict.scores[seat].total)),
  ];
  const lead = said.length
    ? ngettext("Legal, with %(num)s warning.", "Legal, with %(num)s warnings.", said.length)
    : pgettext("verdict on a table", "Legal.");
  const places = h(
    "p.places",
    seats.map((seat) => [h("span", place(seat)), " "]),
  );
  return notice(said.length ? "warn" : "good", h("strong", lead), places, list);
}
