// What the organizer most likely has to do now.

import { awaitsTables, roundToPlay } from "../event.js";
import { counted, gameName, tableName, tablesIn } from "../words.js";

/** A sentence, and `[label, route]` for each way on, the likeliest first. Or null. */
export function nextStep({ tournament, isLadder, entrants, rounds, disputes }) {
  const step = (sentence, ...ways) => ({ sentence, ways });
  if (tournament.state === "closed") {
    return step("The tournament is closed, and its results are final.", ["Download it", "files"]);
  }
  if (disputes.length) {
    const settle = ["Settle it", `results/${disputes[0].result_id}`];
    const name = isLadder ? gameName(disputes[0].round) : tableName(disputes[0]);
    return step(`${name} was entered in two different ways.`, settle);
  }
  if (isLadder) return null;
  if (entrants.length < 2) return step("Start with the entry list.", ["Add players", "players"]);
  const open = roundToPlay(rounds);
  if (open?.tables_awaited.length) {
    const watch = [`Follow round ${open.round}`, `rounds/${open.round}`];
    const help = open.round === 1 ? [["Add scorekeepers", "scorekeepers"]] : [];
    return step(`Round ${open.round} is being played: ${tablesIn(open)}.`, watch, ...help);
  }
  const endings = [
    ["Cut to a final", "final"],
    ["Close the tournament", "standings"],
  ];
  if (!open) {
    const ways = rounds.at(-1).stage ? endings.slice(1) : endings;
    const gap = rounds.find(awaitsTables);
    if (!gap) return step("The last round has been played.", ...ways);
    const look = [`Go to round ${gap.round}`, `rounds/${gap.round}`];
    return step(`Round ${gap.round} still has only ${tablesIn(gap)}.`, look, ...ways);
  }
  const seat = [`Go to round ${open.round}`, `rounds/${open.round}`];
  if (open.round === 1)
    return step(
      `Seat round 1, once everyone is entered. So far: ${counted(entrants.length, "player")}.`,
      seat,
    );
  const more = tournament.rounds ? [] : endings;
  return step(`Seat round ${open.round}.`, seat, ...more);
}
