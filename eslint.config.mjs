// ESLint's recommended rules for every JavaScript file, except those listed here.
// Run it with scripts/lint-js.

import { createRequire } from "node:module";

// scripts/lint-js installs the packages in this folder, where `import` would not look.
const require = createRequire(new URL(".venv/eslint/", import.meta.url));
const js = require("@eslint/js");
const globals = require("globals");

// These are exempt, and change only where behavior needs it. Add nothing to the list.
const SCRIPTS_OF_1_0_0 = [
  "api/qwixx/web/static/docs/start.js",
  "api/qwixx/web/static/js/api.js",
  "api/qwixx/web/static/js/check.js",
  "api/qwixx/web/static/js/dom.js",
  "api/qwixx/web/static/js/projector.js",
  "api/qwixx/web/static/js/sheet.js",
  "api/qwixx/web/static/js/staff/client.js",
  "api/qwixx/web/static/js/staff/desk/audit-words.js",
  "api/qwixx/web/static/js/staff/desk/by-hand.js",
  "api/qwixx/web/static/js/staff/desk/desk.js",
  "api/qwixx/web/static/js/staff/desk/entering.js",
  "api/qwixx/web/static/js/staff/desk/entrant.js",
  "api/qwixx/web/static/js/staff/desk/files.js",
  "api/qwixx/web/static/js/staff/desk/final.js",
  "api/qwixx/web/static/js/staff/desk/frame.js",
  "api/qwixx/web/static/js/staff/desk/home.js",
  "api/qwixx/web/static/js/staff/desk/importing.js",
  "api/qwixx/web/static/js/staff/desk/log.js",
  "api/qwixx/web/static/js/staff/desk/main.js",
  "api/qwixx/web/static/js/staff/desk/next-step.js",
  "api/qwixx/web/static/js/staff/desk/players.js",
  "api/qwixx/web/static/js/staff/desk/result.js",
  "api/qwixx/web/static/js/staff/desk/round.js",
  "api/qwixx/web/static/js/staff/desk/scorekeepers.js",
  "api/qwixx/web/static/js/staff/desk/seating.js",
  "api/qwixx/web/static/js/staff/desk/settings.js",
  "api/qwixx/web/static/js/staff/desk/slips.js",
  "api/qwixx/web/static/js/staff/desk/standings.js",
  "api/qwixx/web/static/js/staff/enter/main.js",
  "api/qwixx/web/static/js/staff/enter/offline.js",
  "api/qwixx/web/static/js/staff/enter/outbox-view.js",
  "api/qwixx/web/static/js/staff/enter/room.js",
  "api/qwixx/web/static/js/staff/enter/tables-view.js",
  "api/qwixx/web/static/js/staff/enter/typing.js",
  "api/qwixx/web/static/js/staff/enter/worker.js",
  "api/qwixx/web/static/js/staff/entry/body.js",
  "api/qwixx/web/static/js/staff/entry/draft.js",
  "api/qwixx/web/static/js/staff/entry/player-picker.js",
  "api/qwixx/web/static/js/staff/entry/seats.js",
  "api/qwixx/web/static/js/staff/entry/sheet-editor.js",
  "api/qwixx/web/static/js/staff/entry/table-form.js",
  "api/qwixx/web/static/js/staff/entry/verdict.js",
  "api/qwixx/web/static/js/staff/event.js",
  "api/qwixx/web/static/js/staff/forms.js",
  "api/qwixx/web/static/js/staff/keys.js",
  "api/qwixx/web/static/js/staff/live.js",
  "api/qwixx/web/static/js/staff/outbox.js",
  "api/qwixx/web/static/js/staff/results.js",
  "api/qwixx/web/static/js/staff/routing.js",
  "api/qwixx/web/static/js/staff/search.js",
  "api/qwixx/web/static/js/staff/sign-in.js",
  "api/qwixx/web/static/js/staff/storage.js",
  "api/qwixx/web/static/js/staff/widgets.js",
  "api/qwixx/web/static/js/staff/words.js",
];

export default [
  { ignores: [".venv/", "dist/", ...SCRIPTS_OF_1_0_0] },
  js.configs.recommended,
  { languageOptions: { sourceType: "module", globals: globals.browser } },
];
