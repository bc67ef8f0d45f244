// Check a sheet: every change goes to the referee, and its latest answer is shown.

import { get, post } from "./api.js";
import { figure, fill, h } from "./dom.js";
import { gettext, pgettext } from "./languages.js";
import { Sheet } from "./sheet.js";
import { askFor, missingSetting } from "./sheet/printing.js";

const form = document.querySelector("form");
const verdict = document.getElementById("verdict");
let sheet = null;
let drawnLayout = null;
let latest = 0;
const KEPT = "qwixx.check";
const kept = recall();
// The sheet as it was last changed, so that a look at another pad loses none of it.
let tapped = kept.sheet ?? {};

async function check() {
  const asked = ++latest;
  const { layout, rules } = Object.fromEntries(new FormData(form));
  describeChoices();
  verdict.setAttribute("aria-busy", true);
  try {
    if (layout !== drawnLayout?.id) {
      const pad = await get(`/v1/layouts/${layout}`);
      if (asked !== latest) return;
      draw(pad);
    }
    keep();
    const missing = missingSetting(drawnLayout, sheet.value);
    if (missing) return showNoScore("info", h("p", askFor(missing)));
    const [answer, lost] = await Promise.all([
      post("/v1/sheets/score", { layout, rules, sheet: { ...sheet.value, ...claim() } }),
      lostCells({ layout, rules, sheet: sheet.value }),
    ]);
    if (asked !== latest) return;
    showVerdict(answer);
    sheet.showLost(lost);
  } catch (problem) {
    if (asked === latest) showProblem(problem);
  }
}

/** Play may need more of a sheet than its score does. Such a sheet is scored, and not shaded. */
async function lostCells(body) {
  try {
    return (await post("/v1/sheets/mark", body)).lost;
  } catch (problem) {
    if (problem.status === 422) return null;
    throw problem;
  }
}

/** The crosses stay, as far as the new pad has their cells. */
function draw(pad) {
  const onchange = (value) => {
    tapped = value;
    check();
  };
  sheet = new Sheet(pad, { value: tapped, onchange });
  drawnLayout = pad;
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
    sessionStorage.setItem(KEPT, JSON.stringify({ fields: { layout, rules, claimed }, sheet: tapped }));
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
  const message = gettext("The total on the paper was not compared. Type it as a whole number, such as 78 or -5.");
  const findings = [...violations, ...warnings, ...(unread ? [{ message }] : [])];
  const [kind, heading] = !valid
    ? ["bad", gettext("Against the rules")]
    : findings.length > 0
      ? ["warn", gettext("Legal, but look again")]
      : ["good", gettext("A legal sheet")];
  say(
    kind,
    h(".spread", h("strong", heading), score && h("b", gettext("Total %(total)s", { total: figure(score.total) }))),
    findings.length > 0 && h("ul", findings.map((finding) => h("li", finding.message))),
  );
}

function showProblem(problem) {
  const again = pgettext("button", "Try again");
  const retry = problem.passing && h("button.button.small", { type: "button", onclick: check }, again);
  const cause = problem.errors?.[0].detail ?? problem.message;
  showNoScore("warn", h(".spread", h("p", h("strong", gettext("Not checked."), " "), cause), retry));
}

function showNoScore(kind, content) {
  sheet?.showScore(null);
  sheet?.showLost(null);
  sheet?.showFindings([]);
  say(kind, content);
}

function say(kind, ...content) {
  fill(verdict, h(`.notice.${kind}`, content)).removeAttribute("aria-busy");
}

form.addEventListener("input", ({ target }) => target.name && check());
form.addEventListener("submit", (event) => event.preventDefault());
form.elements.clear.addEventListener("click", () => {
  tapped = {};
  if (sheet) sheet.value = {};
  form.elements.claimed.value = "";
  check();
});
addEventListener("online", check);
for (const [name, value] of Object.entries(kept.fields ?? {})) form.elements[name].value = value;
check();
