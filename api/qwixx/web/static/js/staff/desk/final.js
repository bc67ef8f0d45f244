// Cuts, and the roll-offs that settle a full tie.

import { h } from "../../dom.js";
import { ask, reasonField } from "../forms.js";
import { about, actions, button, empty, heading, hint, items, link, panel } from "../widgets.js";
import { cutName, listed } from "../words.js";
import { CUT_METHODS, changeStage, makeCut, rollOff, substitute } from "./cutting.js";
import { outlook } from "./entering.js";
import { ranking } from "./scoring.js";

export function final(desk) {
  const load = () =>
    Promise.all([desk.items("/standings", { results: false }), desk.items("/roll-offs")]);
  const draw = ([rows, rollOffs]) => {
    const { cuts } = desk;
    const cutting = (label, look) => desk.isOpen && button(label, () => makeCut(desk, rows), look);
    const none =
      "A cut takes the best players into one or more further rounds. Without one, the standings decide.";
    return [
      heading("Final", cuts.length > 0 && cutting("Cut again", "small")),
      cuts.length
        ? cuts.map((each) => made(desk, each, rows))
        : empty(none, cutting("Make a cut", "primary")),
      desk.isOpen && ties(desk, rows, rollOffs),
    ];
  };
  return desk.live(draw, load);
}

function made(desk, cut, rows) {
  const undo = () =>
    ask("Undo the cut?", {
      about: "Its rounds and their seating are removed. They must have no results.",
      fields: reasonField(),
      submit: "Undo",
      tone: "danger",
      action: (query) => desk.change("DELETE", `/cuts/${cut.stage}`, undefined, { query }),
    });
  const seed = (player, index) =>
    h("li.cluster", h("span.die", index + 1), h("bdi", desk.name(player)));
  const replacement = (each) => hint(`${desk.name(each.in)} plays in place of ${desk.name(each.out)}.`);
  const isChangeable = desk.isOpen && cut.stage === desk.cuts.length;
  return panel(
    cutName(cut),
    cut.method !== "standings" && hint(`${CUT_METHODS[cut.method][0]}.`),
    outlook(desk, cut),
    h("ol.plain.grid.seeds", { "aria-label": "Seeds" }, cut.players.map(seed)),
    cut.substitutions.map(replacement),
    ranking(cut),
    cut.ties === "roll-off" && hint("A full tie in this stage is rolled off."),
    actions(
      link(`Go to round ${cut.first_round}`, desk.href(`rounds/${cut.first_round}`), "small"),
      isChangeable && button("Let an alternate in", () => substitute(desk, cut, rows), "small"),
      isChangeable && button("Change the ranking", () => changeStage(desk, cut), "small"),
      desk.isOpen && button("Undo the cut", undo, "small danger"),
    ),
  );
}

function ties(desk, rows, recorded) {
  const level = rows.filter((row) => row.games && row.tied);
  const tie = (rank) => {
    const players = level.filter((row) => row.rank === rank).map((row) => row.player);
    const record = button("Record a roll-off", () => rollOff(desk, players));
    return [`Rank ${rank}: ${listed(players.map(desk.name))}`, about(`for rank ${rank}`, record)];
  };
  const settled = ({ number, player_ids: order }) => {
    const takeBack = () =>
      ask("Take back the roll-off", {
        fields: reasonField(),
        submit: "Take back",
        action: (query) => desk.change("DELETE", `/roll-offs/${number}`, undefined, { query }),
      });
    const text = `Roll-off: ${order.map(desk.name).join(", then ")}`;
    return [text, about(`roll-off ${number}`, button("Take back", takeBack))];
  };
  const lines = [...[...new Set(level.map((row) => row.rank))].map(tie), ...recorded.map(settled)];
  const advice =
    "Players who are level on everything can share a rank, unless a cut falls between them.";
  return lines.length > 0 && panel("Ties", hint(advice), items("Ties", lines));
}
