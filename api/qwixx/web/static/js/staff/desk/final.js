// Cuts, and the roll-offs that settle a full tie.

import { h } from "../../dom.js";
import { ask, columns, count, field, given, input, reasonField, select } from "../forms.js";
import { go } from "../routing.js";
import { about, actions, button, empty, heading, hint, items, link, panel } from "../widgets.js";
import { cutName, listed } from "../words.js";
import { outlook } from "./entering.js";
import { padFields, tableSizeField } from "./settings.js";

export function final(desk) {
  const load = () =>
    Promise.all([desk.items("/standings", { results: false }), desk.items("/roll-offs")]);
  const draw = ([rows, rollOffs]) => {
    const { cuts } = desk;
    const cutting = (label, look) => desk.isOpen && button(label, () => cut(desk), look);
    const none =
      "A cut takes the best players into one or more further rounds. Without one, the standings decide.";
    return [
      heading("Final", cuts.length > 0 && cutting("Cut again", "small")),
      cuts.length
        ? cuts.map((each) => made(desk, each))
        : empty(none, cutting("Make a cut", "primary")),
      desk.isOpen && ties(desk, rows, rollOffs),
    ];
  };
  return desk.live(draw, load);
}

function made(desk, cut) {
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
  return panel(
    cutName(cut),
    outlook(desk, cut),
    h("ol.plain.grid.seeds", { "aria-label": "Seeds" }, cut.players.map(seed)),
    actions(
      link(`Go to round ${cut.first_round}`, desk.href(`rounds/${cut.first_round}`), "small"),
      desk.isOpen && button("Undo the cut", undo, "small danger"),
    ),
  );
}

function cut(desk) {
  const { tournament } = desk;
  const override = field("Reason to cut without them", input("override"));
  override.hidden = true;
  const action = async ({ override: reason, ...order }) => {
    try {
      const body = { ...given(order), ...(reason && { override: { reason } }) };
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
  const dialog = ask("Make a cut", {
    fields: [
      columns(
        field(
          "Players who go on",
          count("size", tournament.table_size, { min: 2, required: true }),
        ),
        field("Rounds to play", count("rounds", 1, { required: true })),
        field("After round", count("after_round", null, { placeholder: "the last" })),
        tableSizeField(tournament.table_size),
        padFields(desk.catalog, tournament),
      ),
      override,
    ],
    submit: "Cut",
    action,
  });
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

function rollOff(desk, players, why, afterwards) {
  const options = desk.playerOptions(players);
  const place = (_, index) =>
    field(
      index ? `Place ${index + 1}` : "Winner",
      select(`place_${index}`, options, "", { required: true }),
    );
  ask("Record a roll-off", {
    about: why ?? "Let them roll, and give the order.",
    fields: columns(players.map(place)),
    submit: "Record",
    action: async (order) => {
      await desk.change("POST", "/roll-offs", { player_ids: Object.values(order) });
      afterwards?.();
    },
  });
}
