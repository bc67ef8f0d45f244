// Keeps the projector page current, and turns the pages of its lists.

import { fill, h } from "./dom.js";
import { gettext, language, pgettext } from "./languages.js";

const REFRESH_MS = 5_000;
const TURN_MS = 10_000;
// The least room that an entry takes. A short list grows to fill the screen.
const ROW_EMS = 1.7;
const COLUMN_EMS = 19;
const MOST_ZOOM = 1.75;
const LEAST_NAME_EMS = 0.25;

const byId = (id) => document.getElementById(id);
let etag = null;
let heardAt = Date.now();
let pages = [];
let current = 0;
let turning = setInterval(turn, TURN_MS);

/** Unlike fetch, this request can hand over the server's page as a document. */
function load() {
  return new Promise((resolve) => {
    const request = new XMLHttpRequest();
    // The device's choice may change in another tab, and only a part of this page is replaced.
    const address = new URL(location.href);
    address.searchParams.set("lang", language);
    request.open("GET", address);
    request.responseType = "document";
    request.timeout = 2 * REFRESH_MS;
    if (etag) request.setRequestHeader("If-None-Match", etag);
    request.onloadend = () => resolve(request);
    request.send();
  });
}

async function refresh() {
  const answer = await load();
  setTimeout(refresh, REFRESH_MS);
  // A guest network's sign-in page also answers 200.
  const fresh = answer.status === 200 && answer.response?.querySelector(".wall");
  if (fresh) {
    etag = answer.getResponseHeader("ETag");
    swapIn(fresh);
  } else if (answer.status === 404) {
    etag = null;
    withdraw();
  } else if (answer.status !== 304) {
    return showAge();
  }
  heardAt = Date.now();
  byId("trouble").hidden = true;
  paginate();
}

function swapIn(wall) {
  for (const part of wall.querySelectorAll("[data-live]")) fill(byId(part.id), [...part.childNodes]);
}

function withdraw() {
  const advice = gettext("It comes back here by itself if its organizer makes it public again.");
  fill(byId("lists"), h(".empty", h("h2", gettext("This tournament is not public")), h("p", advice)));
  fill(byId("side"));
}

function showAge() {
  const seconds = Math.round((Date.now() - heardAt) / 1000);
  const [count, unit] = seconds < 90 ? [seconds, "second"] : [Math.round(seconds / 60), "minute"];
  const [heading, age] = byId("trouble").children;
  if (byId("trouble").hidden) fill(heading, gettext("No connection."));
  const ago = new Intl.RelativeTimeFormat(language).format(-count, unit);
  fill(age, gettext("Last updated %(some_time_ago)s.", { some_time_ago: ago }));
  byId("trouble").hidden = false;
  paginate();
}

/** Splits each list into pages of as many rows and columns as the screen has room for. */
function paginate() {
  const sections = [...document.querySelectorAll("#lists section")];
  byId("paging").hidden = false;
  pages = sections.flatMap((section) => {
    for (const other of sections) other.hidden = other !== section;
    return pagesOf(section);
  });
  byId("paging").hidden = pages.length < 2;
  show(current);
}

function pagesOf(section) {
  const list = section.lastElementChild;
  const items = [...list.children];
  if (items.length === 0) return [];
  list.style.removeProperty("--zoom");
  const em = parseFloat(getComputedStyle(list).fontSize);
  const down = Math.max(1, list.clientHeight / (ROW_EMS * em));
  const across = Math.max(1, list.clientWidth / (COLUMN_EMS * em));
  const zoomWith = (columns) =>
    Math.min(MOST_ZOOM, down / Math.ceil(items.length / columns), across / columns);
  let columns = 1;
  while (columns + 1 <= across && zoomWith(columns) < Math.max(1, zoomWith(columns + 1))) columns++;
  const count = Math.ceil(items.length / (Math.floor(down) * columns));
  // Pages of even length, so that the last is not a lone name.
  const rows = Math.ceil(items.length / (count * columns));
  const zoom = Math.min(MOST_ZOOM, down / rows, across / columns);
  for (const [name, value] of Object.entries({ rows, columns, zoom })) list.style.setProperty(`--${name}`, value);
  const size = rows * columns;
  return Array.from({ length: Math.ceil(items.length / size) }, (_, page) => ({
    section,
    items: new Set(items.slice(page * size, (page + 1) * size)),
  }));
}

function show(index) {
  if (pages.length === 0) return;
  current = index % pages.length;
  const { section, items } = pages[current];
  for (const each of document.querySelectorAll("#lists section")) each.hidden = each !== section;
  for (const item of section.lastElementChild.children) item.hidden = !items.has(item);
  for (const item of items) fitName(item);
  fill(byId("position"), gettext("Page %(page)s of %(pages)s", { page: current + 1, pages: pages.length }));
}

/** Shrinks a long name until all of it fits its row, on as many lines as that takes. */
function fitName(item) {
  const name = item.querySelector(".who");
  name.style.removeProperty("font-size");
  for (let size = 0.9; size > LEAST_NAME_EMS && name.offsetHeight > item.clientHeight; size -= 0.1) {
    name.style.fontSize = `${size}em`;
  }
}

function turn() {
  show(current + 1);
}

function setTurning(on) {
  clearInterval(turning);
  turning = on ? setInterval(turn, TURN_MS) : null;
  const label = on
    ? pgettext("button: stop turning the pages", "Pause")
    : pgettext("button: turn the pages again", "Resume");
  fill(byId("pause"), label);
}

/** A browser grants this only over HTTPS or on the server's own computer. */
function stayAwake() {
  navigator.wakeLock?.request().catch(() => {});
}

byId("pause").addEventListener("click", () => setTurning(!turning));
byId("next").addEventListener("click", () => {
  turn();
  setTurning(Boolean(turning));
});
addEventListener("resize", paginate);
document.addEventListener("visibilitychange", stayAwake);
document.body.classList.add("paged");
paginate();
stayAwake();
setTimeout(refresh, REFRESH_MS);
