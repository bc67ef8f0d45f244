// One season: its tournaments, its invitations and its standings.

import { figure, h } from "../../dom.js";
import { ask, attempt, count, dialog, field } from "../forms.js";
import { go, redraw } from "../routing.js";
import { about, actions, announce, badge, button, heading, hint, items } from "../widgets.js";
import { link, numeric, table } from "../widgets.js";
import { counted, day, moment } from "../words.js";
import { showLink } from "./links.js";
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
    titled(series.name, ["All seasons", "#/seasons"], !isPublic && badge("Private", "info")),
    actions(
      button("Change", await editor(client, series), "primary"),
      isPublic && h("a.button", { href: `/series/${id}`, target: "_blank" }, "Public page"),
      button("Delete", () => remove(client, path, series), "quiet"),
    ),
    tournamentList(client, path, series),
    invited,
    h("h2", "Standings"),
    standings.length
      ? ranking("Standings", "#Points", standings, ({ points }) => points)
      : hint("A tournament gives points once it is closed."),
  ];
}

function remove(client, path, { name }) {
  ask(`Delete ${name}?`, {
    about:
      "This cannot be undone. Its tournaments and their results stay. Organizers who have joined it would need new invitations.",
    submit: "Delete the season",
    tone: "danger",
    action: async () => {
      await client.send("DELETE", path);
      announce("The season is deleted.");
      go("#/seasons", { replace: true });
    },
  });
}

function ranking(label, heading, rows, figureOf) {
  const rank = ({ rank, tied }) => (rank === null ? "–" : `${tied ? "=" : ""}${rank}`);
  const row = (each) => [rank(each), h("bdi", each.player.name), numeric(figure(figureOf(each)))];
  return table(label, ["Rank", "Player", heading], rows.map(row));
}

function tournamentList(client, path, series) {
  const showStandings = async ({ id, name }) => {
    const rows = await client.items(`${path}/tournaments/${id}/standings`);
    const node = dialog(
      name,
      ranking("Final standings", "#Score", rows, (each) => each.total_score),
      actions(button("Close", () => node.close())),
    );
  };
  const takeOut = ({ id, name, guest_organizer: guest }) =>
    ask(`Take ${name} out?`, {
      about: `It gives no more points or places. Players who are in your final stay there. To come back, ${guest} needs a new invitation.`,
      submit: "Take it out",
      tone: "danger",
      action: () => client.send("DELETE", `/v1/tournaments/${id}/series/${series.id}`).then(redraw),
    });
  const row = (event) => {
    const { id, name, date, guest_organizer: guest } = event;
    const state = event.counted ? badge("Counts", "good") : badge("Not counted yet");
    const standings = attempt(() => showStandings(event));
    const ways = guest
      ? [
          event.counted && button("Standings", standings),
          button("Take out", () => takeOut(event), "quiet"),
        ]
      : [link("Open", `#/${id}`)];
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
    heading(counted(series.tournaments.length, "tournament")),
    series.tournaments.length
      ? items("Tournaments", series.tournaments.map(row))
      : hint("Add your own under Change, or invite other organizers."),
    hint("To send the best of each to a final, open the final and go to Season."),
  );
}

// It is drawn by itself, since drawing the whole screen would close the dialog with a new link.
function invitationList(client, path, series) {
  const list = h("div");
  const reload = async () => draw(await client.items(`${path}/invitations`));
  const invite = () =>
    ask("Invite an organizer", {
      about: "They need an account on this server, and join with a tournament of their own.",
      fields: field(
        "Tournaments that can join",
        count("uses", 1, { required: true }),
        "More than 1 lets you send one link to several organizers.",
      ),
      submit: "Make a link",
      action: async (body) => {
        const made = await client.send("POST", `${path}/invitations`, { body });
        showLink(client, {
          title: `Invitation to ${series.name}`,
          path: `/desk#invitation=${made.secret}`,
          expiry: made.expires_at,
          power: "Any organizer who has it can join.",
        });
        reload().catch(() => draw([made]));
      },
    });
  const row = ({ id, uses_left: left, created_at: made, expires_at: expiry }) => {
    const revoke = attempt(() => client.send("DELETE", `${path}/invitations/${id}`).then(reload));
    const text = [
      h("b", `For ${counted(left, "more tournament")}`),
      hint(`Made ${moment(made)}, works until ${moment(expiry)}`),
    ];
    return [text, about(`the invitation of ${moment(made)}`, button("Revoke", revoke, "danger"))];
  };
  const draw = (open) =>
    list.replaceChildren(open.length ? items("Invitations", open.map(row)) : hint("None is open."));
  const top = heading("Invitations", button("Invite", invite, "small"));
  return [h("section.card.stack", top, list), draw];
}
