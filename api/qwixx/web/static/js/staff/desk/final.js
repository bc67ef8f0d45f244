// Cuts, and the roll-offs that settle a full tie.

import { h } from "../../dom.js";
import { gettext, listed, pgettext } from "../../languages.js";
import { ask, reasonField } from "../forms.js";
import { actions, button, empty, heading, hint, items, link, panel, spoken } from "../widgets.js";
import { cutName, inOrder } from "../words.js";
import { CUT_METHODS, changeStage, makeCut, rollOff, substitute } from "./cutting.js";
import { outlook } from "./entering.js";
import { ranking } from "./scoring.js";

export function final(desk) {
  const load = () =>
    Promise.all([desk.items("/standings", { results: false }), desk.items("/roll-offs")]);
  const draw = ([rows, rollOffs]) => {
    const { cuts } = desk;
    const cutting = (label, look) => desk.isOpen && button(label, () => makeCut(desk, rows), look);
    const none = gettext(
      "A cut takes the best players into one or more further rounds. Without one, the " +
        "standings decide.",
    );
    return [
      heading(
        pgettext("the rounds after a cut", "Final"),
        cuts.length > 0 && cutting(gettext("Cut again"), "small"),
      ),
      cuts.length
        ? cuts.map((each) => made(desk, each, rows))
        : empty(none, cutting(gettext("Make a cut"), "primary")),
      desk.isOpen && ties(desk, rows, rollOffs),
    ];
  };
  return desk.live(draw, load);
}

function made(desk, cut, rows) {
  const undo = () =>
    ask(gettext("Undo the cut?"), {
      about: gettext("Its rounds and their seating are removed. They must have no results."),
      fields: reasonField(),
      submit: pgettext("button", "Undo"),
      tone: "danger",
      action: (query) => desk.change("DELETE", `/cuts/${cut.stage}`, undefined, { query }),
    });
  const seed = (player, index) =>
    h("li.cluster", h("span.die", index + 1), h("bdi", desk.name(player)));
  const replacement = (each) =>
    hint(
      gettext("%(alternate)s plays in place of %(name)s.", {
        alternate: desk.name(each.in),
        name: desk.name(each.out),
      }),
    );
  const isChangeable = desk.isOpen && cut.stage === desk.cuts.length;
  return panel(
    cutName(cut),
    cut.method !== "standings" && hint(`${CUT_METHODS[cut.method][0]}.`),
    outlook(desk, cut),
    h(
      "ol.plain.grid.seeds",
      { "aria-label": pgettext("players in their seeded order", "Seeds") },
      cut.players.map(seed),
    ),
    cut.substitutions.map(replacement),
    ranking(cut),
    cut.ties === "roll-off" && hint(gettext("A full tie in this stage is rolled off.")),
    actions(
      link(
        gettext("Go to round %(round)s", { round: cut.first_round }),
        desk.href(`rounds/${cut.first_round}`),
        "small",
      ),
      isChangeable &&
        button(gettext("Let an alternate in"), () => substitute(desk, cut, rows), "small"),
      isChangeable && button(gettext("Change the ranking"), () => changeStage(desk, cut), "small"),
      desk.isOpen && button(gettext("Undo the cut"), undo, "small danger"),
    ),
  );
}

function ties(desk, rows, recorded) {
  const level = rows.filter((row) => row.games && row.tied);
  const tie = (rank) => {
    const players = level.filter((row) => row.rank === rank).map((row) => row.player);
    const record = button(gettext("Record a roll-off"), () => rollOff(desk, players));
    return [
      gettext("Rank %(rank)s: %(names)s", { rank, names: listed(players.map(desk.name)) }),
      spoken(gettext("Record a roll-off for rank %(rank)s", { rank }), record),
    ];
  };
  const settled = ({ number, player_ids: order }) => {
    const takeBack = () =>
      ask(gettext("Take back the roll-off"), {
        fields: reasonField(),
        submit: gettext("Take back"),
        action: (query) => desk.change("DELETE", `/roll-offs/${number}`, undefined, { query }),
      });
    const text = gettext("Roll-off: %(order)s", { order: inOrder(order.map(desk.name)) });
    return [
      text,
      spoken(
        gettext("Take back roll-off %(number)s", { number }),
        button(gettext("Take back"), takeBack),
      ),
    ];
  };
  const lines = [...[...new Set(level.map((row) => row.rank))].map(tie), ...recorded.map(settled)];
  const advice = gettext(
    "Players who are level on everything can share a rank, unless a cut falls between them.",
  );
  return (
    lines.length > 0 &&
    panel(
      pgettext("players who are level", "Ties"),
      hint(advice),
      items(pgettext("players who are level", "Ties"), lines),
    )
  );
}
