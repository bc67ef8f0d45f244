// One season: its tournaments, its invitations and its standings.

import { figure, h } from "../../dom.js";
import { day, gettext, moment, ngettext, pgettext } from "../../languages.js";
import { ask, attempt, count, dialog, field } from "../forms.js";
import { go, redraw } from "../routing.js";
import { about, actions, announce, badge, button, heading, hint, items } from "../widgets.js";
import { link, numeric, spoken, table } from "../widgets.js";
import { playerName } from "../words.js";
import { showLink } from "./links.js";
import { METRICS, metricFigure } from "./metrics.js";
import { editor, titled } from "./seasons.js";

export async function season(client, id) {
  const path = `/v1/series/${id}`;
  const [series, invitations, standings] = await Promise.all([
    client.get(path),
    client.items(`${path}/invitations`),
    client.items(`${path}/standings`),
  ]);
  const isPublic = series.visibility === "public";
  const [invited, drawInvitations] = invitationList(client, path, series);
  drawInvitations(invitations);
  return [
    titled(
      series.name,
      [gettext("All seasons"), "#/seasons"],
      !isPublic && badge(pgettext("state of a tournament", "Private"), "info"),
    ),
    actions(
      button(pgettext("button", "Change"), await editor(client, series), "primary"),
      isPublic &&
        h("a.button", { href: `/series/${id}`, target: "_blank" }, gettext("Public page")),
      button(gettext("Delete"), () => remove(client, path, series), "quiet"),
    ),
    tournamentList(client, path, series),
    invited,
    h("h2", gettext("Standings")),
    standings.length
      ? ranking(gettext("Standings"), gettext("Points"), standings, ({ points }) => figure(points))
      : hint(gettext("A tournament gives points once it is closed.")),
  ];
}

function remove(client, path, { name }) {
  ask(gettext("Delete %(name)s?", { name }), {
    about: gettext(
      "This cannot be undone. Its tournaments and their results stay. Organizers who have " +
        "joined it would need new invitations.",
    ),
    submit: gettext("Delete the season"),
    tone: "danger",
    action: async () => {
      await client.send("DELETE", path);
      announce(gettext("The season is deleted."));
      go("#/seasons", { replace: true });
    },
  });
}

function ranking(label, heading, rows, figureOf) {
  const rank = ({ rank, tied }) => (rank === null ? "–" : `${tied ? "=" : ""}${rank}`);
  const row = (each) => [
    rank(each),
    h("bdi", playerName(each.player.name)),
    numeric(figureOf(each)),
  ];
  return table(label, [gettext("Rank"), gettext("Player"), `#${heading}`], rows.map(row));
}

function tournamentList(client, path, series) {
  // This screen does not refresh itself, and a guest can leave at any time.
  const unlessGone = async (event, act) => {
    const { tournaments } = await client.get(path);
    if (tournaments.some(({ id }) => id === event.id)) return act(event);
    announce(gettext("%(name)s is no longer in this season.", { name: event.name }));
    redraw();
  };
  const showStandings = async ({ id, name }) => {
    const rows = await client.items(`${path}/tournaments/${id}/standings`, { results: false });
    const metric = rows[0]?.metrics[0] ?? "total_score";
    const figureOf = (each) => metricFigure(each, metric);
    const node = dialog(
      name,
      ranking(gettext("Final standings"), METRICS[metric].heading, rows, figureOf),
      actions(button(pgettext("button: shut a dialog", "Close"), () => node.close())),
    );
  };
  const takeOut = ({ id, name, guest_organizer: guest }) =>
    ask(gettext("Take %(name)s out?", { name }), {
      about: gettext(
        "It gives no more points or places. Players who are in your final stay there. To come " +
          "back, %(organizer)s needs a new invitation.",
        { organizer: guest },
      ),
      submit: gettext("Take it out"),
      tone: "danger",
      action: () => client.send("DELETE", `/v1/tournaments/${id}/series/${series.id}`).then(redraw),
    });
  const row = (event) => {
    const { id, name, date, guest_organizer: guest } = event;
    const state = event.counted
      ? badge(pgettext("state of a tournament in a season", "Counts"), "good")
      : badge(gettext("Not counted yet"));
    const standings = attempt(() => unlessGone(event, showStandings));
    const askToTakeOut = attempt(() => unlessGone(event, takeOut));
    const ways = guest
      ? [
          event.counted && button(gettext("Standings"), standings),
          button(gettext("Take out"), askToTakeOut, "quiet"),
        ]
      : [link(pgettext("button: show a result or a tournament", "Open"), `#/${id}`)];
    return [
      h(
        ".stack.tight",
        h(".cluster", h("b", name), state),
        hint(day(date), guest && ` · ${guest}`),
        actions(ways.filter(Boolean).map((way) => about(name, way))),
      ),
    ];
  };
  return h(
    "section.card.stack",
    heading(ngettext("%(num)s tournament", "%(num)s tournaments", series.tournaments.length)),
    series.tournaments.length
      ? items(gettext("Tournaments"), series.tournaments.map(row))
      : hint(gettext("Add your own under Change, or invite other organizers.")),
    hint(gettext("To send the best of each to a final, open the final and go to Season.")),
  );
}

// It is drawn by itself, since drawing the whole screen would close the dialog with a new link.
function invitationList(client, path, series) {
  const list = h("div");
  const reload = async () => draw(await client.items(`${path}/invitations`));
  const invite = () =>
    ask(gettext("Invite an organizer"), {
      about: gettext(
        "They need an account on this server, and join with a tournament of their own.",
      ),
      fields: field(
        gettext("Tournaments that can join"),
        count("uses", 1, { required: true }),
        gettext("More than 1 lets you send one link to several organizers."),
      ),
      submit: gettext("Make a link"),
      action: async (body) => {
        const made = await client.send("POST", `${path}/invitations`, { body });
        showLink(client, {
          title: gettext("Invitation to %(name)s", { name: series.name }),
          path: `/desk#invitation=${made.secret}`,
          expiry: made.expires_at,
          power: gettext("Any organizer who has it can join."),
        });
        reload().catch(() => draw([made]));
      },
    });
  const row = ({ id, uses_left: left, created_at: made, expires_at: expiry }) => {
    const revoke = attempt(() => client.send("DELETE", `${path}/invitations/${id}`).then(reload));
    const text = [
      h("b", ngettext("For %(num)s more tournament", "For %(num)s more tournaments", left)),
      hint(
        gettext("Made %(made)s, works until %(expiry)s", {
          made: moment(made),
          expiry: moment(expiry),
        }),
      ),
    ];
    return [
      text,
      spoken(
        gettext("Revoke the invitation of %(made)s", { made: moment(made) }),
        button(pgettext("button", "Revoke"), revoke, "danger"),
      ),
    ];
  };
  const draw = (open) =>
    list.replaceChildren(
      open.length
        ? items(gettext("Invitations"), open.map(row))
        : hint(gettext("No invitation is open.")),
    );
  const top = heading(
    gettext("Invitations"),
    button(pgettext("button", "Invite"), invite, "small"),
  );
  return [h("section.card.stack", top, list), draw];
}
