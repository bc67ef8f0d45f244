// A game for players who share one screen. It rolls dice and draws sheets, and leaves every
// question of the rules to the referee.

const byId = (id) => document.getElementById(id);
const setup = byId("setup");

// A log lists each seat's settings. Most have the same name there as on a sheet.
const IN_A_LOG = { variant: "variants" };
const SIGNS = { frame: "▣", link_up: "▲", link_down: "▼" };

// The whole game, as JSON, so that the tab keeps it over a reload.
let game = JSON.parse(sessionStorage.getItem("game"));

// Talking to the referee

async function call(server, path, body, headers = {}) {
  const request = body && {
    method: "POST",
    headers: { "Content-Type": "application/json", ...headers },
    body: JSON.stringify(body),
  };
  const response = await fetch(new URL(`/v1/${path}`, server), request);
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.detail);
  if (answer.valid === false) throw new Error(answer.violations[0].message);
  return answer;
}

function judge(path, step) {
  const { layout, rules, sheets, active, turn } = game;
  const table = { layout: layout.id, rules, sheets, active, dice: turn.dice };
  return call(game.server, path, { ...table, ...step });
}

// Playing

async function listChoices() {
  for (const [field, path] of [["layout", "layouts"], ["rules", "rules"]]) {
    const { items } = await call(setup.server.value, path);
    setup[field].replaceChildren(...items.map(({ id, name }) => new Option(name, id)));
  }
}

async function start() {
  const server = setup.server.value;
  const layout = await call(server, `layouts/${setup.layout.value}`);
  const players = setup.players.value.split("\n").map((name) => name.trim()).filter(Boolean);
  const log = { players, turns: [] };
  for (const setting of layout.settings) {
    log[IN_A_LOG[setting.name] ?? setting.name] = players.map(() => deal(setting));
  }
  const rules = setup.rules.value;
  const { sheets } = await call(server, "games/replay", { layout: layout.id, rules, game: log });
  const id = crypto.getRandomValues(new Uint32Array(4)).join("-");
  game = { id, server, layout, rules, log, sheets, active: 0 };
  await roll();
}

function deal({ options, how_many: howMany }) {
  const left = [...options];
  const draw = () => left.splice(Math.floor(Math.random() * left.length), 1)[0];
  return howMany ? Array.from({ length: howMany }, draw) : draw();
}

async function roll() {
  const dice = { white: [] };
  for (const color of game.layout.dice) {
    const face = 1 + Math.floor(Math.random() * game.layout.die_faces);
    dice[color] = color === "white" ? [...dice.white, face] : face;
  }
  game.turn = { dice };
  await askOptions();
}

/** Finds what is open after the actions so far, and finishes the turn if nothing is. */
async function askOptions() {
  const { white, color } = game.turn;
  game.options = await judge("turns/options", { white, color });
  begin(white ? "color" : "white");
  if (white && game.options.color_options.length === 0) await finishTurn();
}

function begin(step) {
  game.step = step;
  game.picks = game.sheets.map(() => null);
}

async function finishStep() {
  const { turn, picks, active } = game;
  if (game.step === "white") {
    turn.white = picks.map(asCross);
  } else {
    turn.color = asCross(picks[active]);
    turn.color_first = Boolean(turn.color && !turn.white);
  }
  await (game.step === "color" && turn.white ? finishTurn() : askOptions());
}

function asCross(option) {
  return option && { row: option.row, number: option.number, swap: option.swap, forced_row: option.forced_row };
}

async function finishTurn() {
  const { dice, white, color, color_first } = game.turn;
  const moves = white.map((cross) => ({ white: cross }));
  Object.assign(moves[game.active], { color, color_first });
  const verdict = await judge("turns/validate", { moves });
  game.log.turns.push({ dice, moves });
  game.sheets = verdict.sheets;
  game.active = verdict.next_active;
  if (verdict.game_over) game.end = verdict;
  else await roll();
}

async function postToLadder({ ladder, key }) {
  const result = { layout: game.layout.id, rules: game.rules, game: game.log };
  // With the game's id, a second click or a retry stores nothing twice.
  const headers = { Authorization: `Bearer ${key.value.trim()}`, "Idempotency-Key": game.id };
  const home = `tournaments/${encodeURIComponent(ladder.value.trim())}`;
  const { id } = await call(game.server, `${home}/results`, result, headers);
  game.posted = new URL(`/${home}/results/${id}`, game.server).href;
}

// Drawing

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function draw() {
  setup.hidden = Boolean(game);
  byId("table").hidden = !game;
  if (!game) return;
  const { end, options, step, turn } = game;
  const focused = document.activeElement.id;
  byId("dice").replaceChildren(...(end ? [] : Object.entries(turn.dice).flatMap(drawDice)));
  byId("prompt").textContent = prompt();
  byId("done").hidden = Boolean(end);
  byId("color-first").hidden = Boolean(end) || step !== "white" || !options.color_options.length;
  byId("post").hidden = !end;
  Object.assign(byId("posted"), { href: game.posted, hidden: !game.posted, text: "See the result" });
  byId("sheets").replaceChildren(...game.log.players.map(drawSheet));
  byId(focused)?.focus();
}

function prompt() {
  const { end, log, options, picks, active, step, turn } = game;
  if (end) return `The winner: ${log.players.filter((_, seat) => end.places[seat] === 1).join(" and ")}.`;
  const roller = log.players[active];
  if (step === "white") return `${roller} rolled. Everyone may pick a marked cell.`;
  const warning = turn.white && options.penalty && !picks[active] ? " Passing costs a penalty." : "";
  return `${roller} may pick a marked cell for the color action.${warning}`;
}

function drawDice([color, faces]) {
  if (game.options.locked.includes(color)) return [];
  return [faces].flat().map((face) => element("b", { title: color, style: `--color: ${color}` }, face));
}

function optionsOf(seat) {
  if (game.end) return [];
  if (game.step === "white") return game.options.white_options[seat];
  return seat === game.active ? game.options.color_options : [];
}

function drawSheet(name, seat) {
  const { sheets, scores } = game.end ?? game.options;
  const [sheet, score, { layout }] = [sheets[seat], scores[seat], game];
  const facts = [
    `total ${score.total}`,
    `penalties ${sheet.penalties}`,
    ...layout.score_lines.map((line) => `${line.label}: ${score.extras[line.name]}`),
    ...layout.settings.map((setting) => `${setting.label}: ${[sheet[setting.name]].flat().join(" and ")}`),
  ];
  const rows = layout.rows.map((row) => {
    const cells = row.cells.map((cell) => drawCell(seat, sheet, row.name, cell));
    return element("div", { className: "row" }, ...cells);
  });
  const strips = layout.strips.map((strip) => drawStrip(strip, sheet[strip.name] ?? []));
  const pick = element("p", { className: "pick" }, describe(!game.end && game.picks[seat], seat));
  return element("section", {}, element("h2", {}, `${name}: ${facts.join(", ")}`), ...rows, ...strips, pick);
}

function drawStrip({ label, cells }, used) {
  const field = ({ text, color }, index) => element(used.includes(index + 1) ? "s" : "b", {}, text ?? color);
  return element("p", { className: "strip" }, `${label}:`, ...cells.map(field));
}

/** Says what a pick brings with it. */
function describe(pick, seat) {
  if (!pick) return "";
  const forced = pick.forced.map(({ row, number }) => `${row} ${number}`).join(", ");
  const sentences = [
    pick.swap && `This uses swap field ${pick.swap}.`,
    forced && `This also crosses ${forced}.`,
    optionsAt(seat, pick).length > 1 && "Tap the cell again for another way.",
  ];
  return sentences.filter(Boolean).join(" ");
}

function optionsAt(seat, { row, number }) {
  return optionsOf(seat).filter((option) => option.row === row && option.number === number);
}

function drawCell(seat, sheet, row, { number, die }) {
  const options = optionsAt(seat, { row, number });
  // A pick that was kept over a reload is a copy of its option.
  const picked = options.findIndex((option) => JSON.stringify(option) === JSON.stringify(game.picks[seat]));
  const crossed = sheet.rows[row].includes(number);
  const marks = game.layout.cell_marks
    .filter((mark) => mark.row === row && mark.number === number && [null, sheet.variant].includes(mark.variant))
    .filter((mark) => mark.shape !== "box" || sheet[mark.name]?.[row]?.includes(number));
  const properties = {
    id: `${seat}-${row}-${number}`,
    className: crossed ? "crossed" : "",
    style: `--color: ${die ?? "gray"}`,
    disabled: options.length === 0,
    title: marks.map((mark) => mark.label).join(", "),
    ariaLabel: `${row} ${number}${crossed ? ", crossed" : ""}`,
    ariaPressed: picked >= 0,
    onclick: act(() => (game.picks[seat] = options[picked + 1] ?? null)),
  };
  const signs = marks.map((mark) => element("small", {}, mark.text ?? SIGNS[mark.shape] ?? "✕"));
  return element("button", properties, number, ...signs);
}

// Wiring

/** Makes an event handler that runs one action at a time, and takes it back if it fails. */
function act(action) {
  return async (event) => {
    event?.preventDefault();
    if (document.body.ariaBusy) return;
    document.body.ariaBusy = true;
    const before = structuredClone(game);
    try {
      await action();
      byId("trouble").textContent = "";
    } catch (error) {
      game = before;
      const isUnreachable = error instanceof TypeError;
      byId("trouble").textContent = isUnreachable ? "The referee cannot be reached at this address." : error.message;
    }
    sessionStorage.setItem("game", JSON.stringify(game));
    draw();
    document.body.ariaBusy = null;
  };
}

setup.server.value = new URLSearchParams(location.search).get("server") ?? setup.server.value;
setup.server.onchange = act(listChoices);
setup.onsubmit = act(start);
byId("done").onclick = act(finishStep);
byId("color-first").onclick = act(() => begin("color"));
byId("post").onsubmit = act(() => postToLadder(byId("post")));
byId("quit").onclick = act(async () => {
  if (!game.posted && !confirm("Give up this game? It has not been posted.")) return;
  game = null;
  await listChoices();
});
act(() => game ?? listChoices())();
