// Uses the types that openapi-typescript generated. Needs QWIXX_URL and an organizer's KEY.

import createClient from "openapi-fetch";
import type { components, paths } from "./qwixx.js";

type Problem = components["schemas"]["Problem"];

const baseUrl = process.env.QWIXX_URL;
const anyone = createClient<paths>({ baseUrl });
const organizer = createClient<paths>({
  baseUrl,
  headers: { Authorization: `Bearer ${process.env.KEY}` },
});

async function accepted<T>(call: Promise<{ data?: T; error?: Problem }>): Promise<T> {
  const { data, error } = await call;
  if (data === undefined) throw new Error(`Refused: ${error?.detail}`);
  return data;
}

// A move against the rules is a verdict, not an error.
const verdict = await accepted(
  anyone.POST("/v1/moves/validate", {
    body: {
      sheet: { rows: { red: [2, 7] } },
      active: false,
      dice: { white: [4, 1] },
      move: { white: { row: "red", number: 5 } },
    },
  }),
);
console.log("move:", ...verdict.violations.map((violation) => violation.code));

const options = await accepted(
  anyone.POST("/v1/turns/options", {
    body: { sheets: [{ rows: { red: [7] } }, {}], active: 0, dice: { white: [4, 1] } },
  }),
);
console.log("white options:", ...(options.white_options ?? []).map((own) => own.length));

const cross = { row: "red", number: 4 };
const marked = await accepted(anyone.POST("/v1/sheets/mark", { body: { sheet: {}, cross } }));
console.log("lost:", ...(marked.lost?.red ?? []));

const event = await accepted(organizer.POST("/v1/tournaments", { body: { name: "Spring Open" } }));
const path = { tournament_id: event.id };

const post = (ana: number, ben: number) =>
  organizer.POST("/v1/tournaments/{tournament_id}/results", {
    params: { path, header: { "Idempotency-Key": crypto.randomUUID() } },
    body: {
      round: 1,
      table: 1,
      sheets: [
        { player: "Ana", total: ana },
        { player: "Ben", total: ben },
      ],
    },
  });
console.log("places:", ...(await accepted(post(70, 38))).places);

// A refusal is a value, and its code tells what else it holds.
const { error } = await post(71, 38);
if (error?.differences) console.log(`${error.code}: ${error.differences[0].pointer}`);

const report = await accepted(
  organizer.POST("/v1/tournaments/{tournament_id}/imports", {
    params: { path },
    body: "round,table,player,total\n2,1,Ana,40\n2,1,Ben,55\n",
    bodySerializer: (file) => file,
    headers: { "Content-Type": "text/csv" },
  }),
);
console.log("imported:", report.new_tables);

const params = { path };
const standings = await accepted(anyone.GET("/v1/tournaments/{tournament_id}/standings", { params }));
for (const row of standings.items) console.log(row.rank, row.player.name, row.total_score);

const csv = await accepted(
  anyone.GET("/v1/tournaments/{tournament_id}/standings.csv", { params, parseAs: "text" }),
);
const workbook = await accepted(
  anyone.GET("/v1/tournaments/{tournament_id}/standings.xlsx", { params, parseAs: "blob" }),
);
console.log("files:", csv.trim().split("\n").length, "lines,", await workbook.slice(0, 2).text());
