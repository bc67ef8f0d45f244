// What the organizer most likely has to do now.

import { gettext, ngettext } from "../../languages.js";
import { awaitsTables, roundToPlay } from "../event.js";
import { gameName, tableName, tablesIn } from "../words.js";

/** A sentence, and `[label, route]` for each way on, the likeliest first. Or null. */
export function nextStep({ tournament, isLadder, entrants, rounds, disputes }) {
  const step = (sentence, ...ways) => ({ sentence, ways });
  if (tournament.state === "closed") {
    return step(gettext("The tournament is closed, and its results are final."), [
      gettext("Download it"),
      "files",
    ]);
  }
  if (disputes.length) {
    const settle = [gettext("Settle it"), `results/${disputes[0].result_id}`];
    const name = isLadder ? gameName(disputes[0].round) : tableName(disputes[0]);
    return step(
      gettext("%(table_or_game)s was entered in two different ways.", { table_or_game: name }),
      settle,
    );
  }
  if (isLadder) return null;
  if (entrants.length < 2)
    return step(gettext("Start with the entry list."), [gettext("Add players"), "players"]);
  const open = roundToPlay(rounds);
  if (open?.tables_awaited.length) {
    const watch = [
      gettext("Follow round %(round)s", { round: open.round }),
      `rounds/${open.round}`,
    ];
    const help = open.round === 1 ? [[gettext("Add scorekeepers"), "scorekeepers"]] : [];
    return step(
      gettext("Round %(round)s is being played: %(tables_in)s.", {
        round: open.round,
        tables_in: tablesIn(open),
      }),
      watch,
      ...help,
    );
  }
  const endings = [
    [gettext("Cut to a final"), "final"],
    [gettext("Close the tournament"), "standings"],
  ];
  if (!open) {
    const ways = rounds.at(-1).stage ? endings.slice(1) : endings;
    const gap = rounds.find(awaitsTables);
    if (!gap) return step(gettext("The last round has been played."), ...ways);
    const look = [gettext("Go to round %(round)s", { round: gap.round }), `rounds/${gap.round}`];
    return step(
      gettext("Round %(round)s is not complete: %(tables_in)s.", {
        round: gap.round,
        tables_in: tablesIn(gap),
      }),
      look,
      ...ways,
    );
  }
  const seat = [gettext("Go to round %(round)s", { round: open.round }), `rounds/${open.round}`];
  if (open.round === 1)
    return step(
      ngettext(
        "Seat round 1, once everyone is entered. So far: %(num)s player.",
        "Seat round 1, once everyone is entered. So far: %(num)s players.",
        entrants.length,
      ),
      seat,
    );
  const more = tournament.rounds ? [] : endings;
  return step(gettext("Seat round %(round)s.", { round: open.round }), seat, ...more);
}
