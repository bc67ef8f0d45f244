// Check a sheet: every change goes to the referee, and its latest answer is shown.

import { get, post } from "./api.js";
import { figure, fill, h } from "./dom.js";
import { Sheet } from "./sheet.js";

const form = document.querySelector("form");
const verdict = document.getElementById("verdict");
let sheet = null;
let drawnLayout = null;
let latest = 0;
const KEPT = "qwixx.check";
const kept = recall();

async function check() {
  const asked = ++latest;
  const { layout, rules } = Object.fromEntries(new FormData(form));
  describeChoices();
  verdict.setAttribute("aria-busy", true);
  try {
    if (layout !== drawnLayout) {
      const pad = await get(`/v1/layouts/${layout}`);
      if (asked !== latest) return;
      draw(pad);
    }
    keep();
    const [answer, { lost }] = await Promise.all([
      post("/v1/sheets/score", { layout, rules, sheet: { ...sheet.value, ...claim() } }),
      post("/v1/sheets/mark", { layout, rules, sheet: sheet.value }),
    ]);
    if (asked !== latest) return;
    showVerdict(answer);
    sheet.showLost(lost);
  } catch (problem) {
    if (asked === latest) showProblem(problem);
  }
}

/** The crosses stay, as far as the new pad has their cells. */
function draw(pad) {
  sheet = new Sheet(pad, { value: sheet?.value ?? kept.sheet, onchange: check });
  drawnLayout = pad.id;
  fill(document.getElementById("sheet"), sheet.element);
}

function describeChoices() {
  const chosen = [...form.querySelectorAll("[data-about]:checked")];
  fill(document.getElementById("about"), chosen.map((choice) => choice.dataset.about).join(" "));
}

/** The tab keeps the sheet over a reload, unless the browser refuses storage. */
function keep() {
  const { layout, rules, claimed } = Object.fromEntries(new FormData(form));
  try {
    sessionStorage.setItem(KEPT, JSON.stringify({ fields: { layout, rules, claimed }, sheet: sheet.value }));
  } catch {}
}

function recall() {
  try {
    return JSON.parse(sessionStorage.getItem(KEPT)) ?? {};
  } catch {
    return {};
  }
}

function claim() {
  const { claimed } = form.elements;
  const text = claimed.value.normalize("NFKC").trim().replace(/^[−–-] */, "-");
  const isNumber = /^[-+]?\d{1,3}$/.test(text);
  claimed.setAttribute("aria-invalid", !isNumber && text !== "");
  return isNumber ? { claimed: { total: Number(text) } } : {};
}

function showVerdict({ valid, score, violations, warnings }) {
  sheet.showScore(score);
  sheet.showFindings(violations);
  const unread = form.elements.claimed.getAttribute("aria-invalid") === "true";
  const message = "The total on the paper was not compared. Type it as a whole number, such as 78 or -5.";
  const findings = [...violations, ...warnings, ...(unread ? [{ message }] : [])];
  const [kind, heading] = !valid
    ? ["bad", "Against the rules"]
    : findings.length > 0
      ? ["warn", "Legal, but look again"]
      : ["good", "A legal sheet"];
  say(
    kind,
    h(".spread", h("strong", heading), score && h("b", `Total ${figure(score.total)}`)),
    findings.length > 0 && h("ul", findings.map((finding) => h("li", finding.message))),
  );
}

function showProblem(problem) {
  sheet?.showScore(null);
  sheet?.showLost(null);
  sheet?.showFindings([]);
  const retry = problem.passing && h("button.button.small", { type: "button", onclick: check }, "Try again");
  const cause = problem.errors?.[0].detail ?? problem.message;
  say("warn", h(".spread", h("p", h("strong", "Not checked. "), cause), retry));
}

function say(kind, ...content) {
  fill(verdict, h(`.notice.${kind}`, content)).removeAttribute("aria-busy");
}

form.addEventListener("input", ({ target }) => target.name && check());
form.addEventListener("submit", (event) => event.preventDefault());
form.elements.clear.addEventListener("click", () => {
  if (sheet) sheet.value = {};
  form.elements.claimed.value = "";
  check();
});
addEventListener("online", check);
for (const [name, value] of Object.entries(kept.fields ?? {})) form.elements[name].value = value;
check();
