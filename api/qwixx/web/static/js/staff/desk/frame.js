// What surrounds each of a tournament's screens: its name, the next step and the tabs.

import { Problem } from "../../api.js";
import { h } from "../../dom.js";
import { gettext, pgettext } from "../../languages.js";
import { currentRound } from "../event.js";
import { actions, badge, link, tabs } from "../widgets.js";
import { byHand } from "./by-hand.js";
import { correcting, entering, outlook } from "./entering.js";
import { files } from "./files.js";
import { final } from "./final.js";
import { games, voidGames } from "./games.js";
import { log } from "./log.js";
import { nextStep } from "./next-step.js";
import { players } from "./players.js";
import { qualifiers } from "./qualifiers.js";
import { result } from "./result.js";
import { round } from "./round.js";
import { scorekeepers } from "./scorekeepers.js";
import { settings } from "./settings.js";
import { slips } from "./slips.js";
import { standings } from "./standings.js";

const TABS = {
  players: [gettext("Players"), players],
  rounds: [gettext("Rounds"), round],
  games: [gettext("Games"), games],
  standings: [gettext("Standings"), standings],
  final: [pgettext("the rounds after a cut", "Final"), final],
  scorekeepers: [gettext("Scorekeepers"), scorekeepers],
  season: [gettext("Season"), qualifiers],
  files: [gettext("Files"), files],
  settings: [gettext("Settings"), settings],
  log: [pgettext("list of changes", "Log"), log],
};
const UNDER_ROUNDS = { results: result, enter: entering, correct: correcting, seat: byHand, slips };
const UNDER_GAMES = { results: result, correct: correcting, void: voidGames };

/** The tab that lists the results, the screens `under` it, and the tabs that make no sense. */
function screensOf({ isLadder }) {
  return isLadder
    ? { main: "games", under: UNDER_GAMES, unused: ["rounds", "final"] }
    : { main: "rounds", under: UNDER_ROUNDS, unused: ["games"] };
}

export async function frame(desk, name = firstScreen(desk), ...parts) {
  const { main, under, unused } = screensOf(desk);
  // Seasons reach beyond the tournament, and so are not a director's business.
  if (desk.director) unused.push("season");
  const shown = Object.entries(TABS).filter(([id]) => !unused.includes(id));
  const isTab = shown.some(([id]) => id === name);
  if (!isTab && !Object.hasOwn(under, name)) {
    throw new Problem({ status: 404, detail: gettext("The desk has no such screen.") });
  }
  if (name === "rounds") parts[0] ??= currentRound(desk.rounds);
  const here = [name, ...parts].join("/");
  const tab = ([id, [label]]) => [label, desk.href(id), id === (isTab ? name : main)];
  const top = [
    desk.live(() => title(desk)),
    desk.live(() => guide(desk, here)),
    name !== "final" && desk.live(() => overturnedCuts(desk)),
    tabs(gettext("Tournament"), shown.map(tab)),
  ];
  const content = await (isTab ? TABS[name][1] : under[name])(desk, ...parts);
  return [h(".stack.no-print", top), h(".stack.screen", content)];
}

function firstScreen({ isOpen, isLadder, rounds }) {
  if (!isOpen) return "standings";
  if (isLadder) return "games";
  return rounds.some((each) => each.tables_seated || each.tables_in) ? "rounds" : "players";
}

function title({ id, tournament, isOpen, director }) {
  const isPrivate = tournament.visibility === "private";
  const outside = (label, path) =>
    h("a.button.small", { href: `/tournaments/${id}${path}`, target: "_blank" }, label);
  const states = [
    director && badge(gettext("You direct it"), "info"),
    !isOpen && badge(pgettext("state of a tournament", "Closed")),
    isPrivate && badge(pgettext("state of a tournament", "Private"), "info"),
    tournament.standings_hidden && badge(gettext("Standings hidden"), "info"),
    tournament.excluded && badge(gettext("Kept off the leaderboards by an admin"), "warn"),
  ];
  return h(
    ".spread",
    h(
      ".stack.tight",
      h("a.small", { href: "#/" }, gettext("All tournaments")),
      h(".cluster", h("h1", tournament.name), states),
    ),
    actions(
      isOpen && outside(gettext("Enter results"), "/enter"),
      !isPrivate && [
        outside(gettext("Public page"), ""),
        outside(gettext("Projector"), "/projector"),
      ],
    ),
  );
}

// A late result may come from any phone, so its warning cannot wait for a request of the desk's.
function overturnedCuts(desk) {
  const way = () => h("a", { href: desk.href("final") }, gettext("Go to the final"));
  return desk.isOpen && desk.cuts.map((cut) => outlook(desk, cut, way()));
}

function guide(desk, here) {
  const step = nextStep(desk);
  if (!step) return null;
  const { sentence, ways } = step;
  const way = ([label, screen], position) =>
    screen !== here && link(label, desk.href(screen), position ? "small" : "small primary");
  const attributes = { role: "note", "aria-label": gettext("Next step") };
  return h(
    ".notice.info.spread",
    attributes,
    h("p", h("strong", pgettext("before the organizer’s next step", "Next:")), " ", sentence),
    actions(ways.map(way)),
  );
}
