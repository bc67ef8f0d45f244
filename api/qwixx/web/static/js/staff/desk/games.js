// A ladder's games, a page at a time.

import { h } from "../../dom.js";
import { gettext, ngettext, pgettext } from "../../languages.js";
import { count, field, form } from "../forms.js";
import { gameFacts } from "../ladder.js";
import { badges, totalsLine } from "../results.js";
import { go } from "../routing.js";
import { about, actions, badge, empty, heading, hint, items, link } from "../widgets.js";
import { tableInSentence, tableName } from "../words.js";

const PAGE = 25;

export const games = (desk, cursor) => list(desk, "games", cursor);
export const voidGames = (desk, cursor) => list(desk, "void", cursor);

function list(desk, screen, cursor) {
  const isVoid = screen === "void";
  const title = isVoid ? gettext("Void games") : gettext("Games");
  const load = () => desk.get("/results", { void: isVoid, newest_first: true, limit: PAGE, cursor });
  const draw = (page) => [
    page.items.length
      ? h(
          ".card",
          items(
            title,
            page.items.map((game) => row(desk, game)),
          ),
        )
      : empty(
          isVoid
            ? gettext("No game is void.")
            : gettext("No games yet. Press Enter results to type the first."),
        ),
    actions(
      cursor && link(gettext("Newest games"), desk.href(screen)),
      page.next && link(gettext("Older games"), desk.href(`${screen}/${page.next}`)),
    ),
  ];
  const other = isVoid
    ? [gettext("All games"), desk.href("games")]
    : [gettext("Void games"), desk.href("void")];
  return [heading(title, link(...other, "small")), finder(desk), desk.live(draw, load)];
}

function row(desk, game) {
  const isDisputed = desk.disputes.some(({ result_id: id }) => id === game.id);
  const states = [
    isDisputed && badges({ status: "disputed" }),
    game.warnings.length > 0 &&
      badge(ngettext("%(num)s warning", "%(num)s warnings", game.warnings.length), "warn"),
    game.ruling && badge(gettext("Ruling")),
    game.version > 1 && !game.void && badge(gettext("Corrected")),
  ];
  const text = [
    h(".cluster", h("b", tableName(game)), states),
    totalsLine(game, desk.name),
    hint(gameFacts(desk.catalog, game)),
  ];
  const open = link(
    isDisputed
      ? pgettext("button: decide a dispute", "Settle")
      : pgettext("button: show a result or a tournament", "Open"),
    desk.href(`results/${game.id}`),
  );
  return [text, about(tableInSentence(game), open)];
}

function finder(desk) {
  const action = async ({ round }) => {
    const pages = await Promise.all([false, true].map((isVoid) => desk.get("/results", { round, void: isVoid })));
    const [game] = pages.flatMap((page) => page.items);
    if (!game) throw new Error(gettext("There is no game %(number)s.", { number: round }));
    go(desk.href(`results/${game.id}`));
  };
  const number = count("round", null, { required: true, inputmode: "numeric" });
  const node = form({
    fields: field(gettext("Game number"), number),
    submit: pgettext("button", "Find"),
    tone: "secondary",
    action,
  });
  node.className = "jump";
  return node;
}
