// One table's result: its disputes, its sheets and its history.

import { h } from "../../dom.js";
import { gettext, moment, pgettext } from "../../languages.js";
import { Sheet } from "../../sheet.js";
import { readLayout } from "../event.js";
import { ask, reasonField } from "../forms.js";
import { gameFacts } from "../ladder.js";
import {
  comparison,
  isAnotherGame,
  ownTotalsBadge,
  remarks,
  scoreTable,
  totalsLine,
} from "../results.js";
import { actions, badge, button, heading, hint, link, notice, panel } from "../widgets.js";
import { author, tableInSentence, tableName } from "../words.js";
import { basedOn, correct, warnOfCut } from "./entering.js";

export function result(desk, id) {
  const load = async () => {
    const versions = await desk.items(`/results/${id}/versions`);
    return { versions, layout: await readLayout(desk.client, versions.at(-1).layout) };
  };
  const draw = ({ versions, layout }) => {
    const current = versions.at(-1);
    const disputes = desk.disputes.filter((dispute) => dispute.result_id === id);
    return [
      top(desk, current),
      desk.isLadder && hint(gameFacts(desk.catalog, current)),
      current.void &&
        notice(
          "warn",
          gettext("This result is void, and counts for nothing. Correcting it brings it back."),
        ),
      disputes.map((dispute) => disputed(desk, current, dispute, layout)),
      scoreTable(current, desk.name, layout),
      actions(ownTotalsBadge(current)),
      remarks(current, desk.name),
      drawn(desk, current, layout),
      panel(
        pgettext("a result's versions", "History"),
        h("ol.plain.entries", versions.map((version) => past(desk, version)).reverse()),
      ),
    ];
  };
  return desk.live(draw, load);
}

function top(desk, current) {
  const askToVoid = () =>
    ask(gettext("Void %(table_or_game)s?", { table_or_game: tableInSentence(current) }), {
      about: desk.isLadder
        ? gettext("It stops counting. Its history stays.")
        : gettext("It stops counting, and the table can be entered again. Its history stays."),
      fields: reasonField(),
      submit: pgettext("button: make a result count for nothing", "Void"),
      tone: "danger",
      action: async (query) => {
        const options = { query, ...basedOn(current) };
        warnOfCut(desk, await desk.change("DELETE", `/results/${current.id}`, undefined, options));
      },
    });
  return heading(
    tableName(current),
    desk.isLadder
      ? link(gettext("All games"), desk.href("games"), "small")
      : link(gettext("Back to the round"), desk.href(`rounds/${current.round}`), "small"),
    desk.isOpen && link(pgettext("button", "Correct"), desk.href(`correct/${current.id}`), "small"),
    desk.isOpen &&
      !current.void &&
      button(
        pgettext("button: make a result count for nothing", "Void"),
        askToVoid,
        "small danger",
      ),
  );
}

function disputed(desk, current, dispute, layout) {
  const settle = (label, action) =>
    button(label, () =>
      ask(label, {
        fields: reasonField(),
        submit: pgettext("button: decide a dispute", "Settle"),
        action,
      }),
    );
  const keep = (body) => desk.change("POST", `/disputes/${dispute.id}/dismiss`, body);
  const take = ({ reason }) => correct(desk, current, { ...asBody(current, dispute), reason });
  const stored = {
    ...current,
    title: gettext("First, from %(author)s", { author: author(current.by) }),
  };
  const posted = {
    ...dispute,
    title: gettext("Second, from %(author)s", { author: author(dispute.by) }),
  };
  const isWhole = dispute.sheets.every((sheet) => sheet.player_id);
  const advice =
    !desk.isLadder && isAnotherGame(dispute)
      ? gettext(
          "No player is in both, so these are probably two games. Keep the first once the " +
            "second is entered under another table number.",
        )
      : gettext(
          "The first one counts until you decide. Compare with the paper; if neither is right, " +
            "use Correct.",
        );
  return panel(
    gettext("Two versions"),
    hint(advice),
    comparison(stored, posted, dispute.differences, desk.name, layout),
    desk.isOpen &&
      actions(
        settle(gettext("Keep the first"), keep),
        isWhole && settle(gettext("Use the second"), take),
      ),
  );
}

function asBody({ round, table }, { sheets, game, ended_early }) {
  const byId = ({ player: _name, players: _names, ...rest }) => rest;
  const evidence = game ? { game: byId(game) } : { sheets: sheets.map(byId) };
  return { round, table, ended_early, ...evidence };
}

function drawn(desk, current, layout) {
  const figure = (value, seat) => {
    if (!value.rows) return null;
    const name = desk.name(current.players[seat]);
    const sheet = new Sheet(layout, { label: gettext("Sheet of %(name)s", { name }), value });
    sheet.showScore(current.scores[seat]);
    sheet.showFindings(current.violations, `/sheets/${seat}`);
    return h(".card.stack.tight", h("h3", name), sheet.element);
  };
  return current.sheets.some((sheet) => sheet.rows) && h(".grid.drawn", current.sheets.map(figure));
}

function whoMade({ void: isVoid, version, by }) {
  const values = { author: author(by) };
  if (isVoid) return gettext("Voided by %(author)s", values);
  return version > 1
    ? gettext("Corrected by %(author)s", values)
    : gettext("Entered by %(author)s", values);
}

function past(desk, version) {
  const states = [
    version.confirmed && badge(gettext("Confirmed"), "good"),
    version.ruling && badge(gettext("Ruling")),
  ];
  return h(
    "li",
    h(".cluster", h("h3", whoMade(version)), states),
    !version.void && totalsLine(version, desk.name),
    !version.void && desk.isLadder && hint(gameFacts(desk.catalog, version)),
    hint(
      gettext("Version %(version)s", version),
      ` · ${moment(version.created_at)}`,
      version.reason && ` · ${version.reason}`,
    ),
  );
}
