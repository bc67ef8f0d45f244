// Text, numbers and dates in the page's language. The page has loaded the translations before any
// module runs (templates/parts/messages.html), so constants can be translated too.

export const language = document.documentElement.lang;

const { messages = {}, plural } = self.qwixxCatalog ?? {};
// The browser's own variant, such as de-CH or en-GB, writes dates as its owner is used to.
const regional = navigator.languages.find((tag) => tag.split("-")[0] === language) ?? language;
const SLOT = /%%|%\((\w+)\)s|<(\w+)>(.*?)<\/\2>/gs;

export const decimalMark = (0.5).toLocaleString(language).charAt(1);

/**
 * Translates a message, and fills its placeholders, such as %(name)s, from `values`.
 *
 * A value may be a node, or a list of nodes and text. And for a part such as <a>these words</a>,
 * the value `a` is a function that makes a node of the words. With any node in it the sentence
 * comes as a list of children for `h` or `fill`, and otherwise as a string. No HTML is parsed.
 */
export function gettext(message, values = {}) {
  return filled(formsOf(message)?.[0] ?? message, values);
}

/** Translates the form of a message that suits `count`, which fills %(num)s by default. */
export function ngettext(singular, many, count, values = {}) {
  const text = formsOf(singular)?.[plural(count)] ?? (count === 1 ? singular : many);
  return filled(text, { num: count, ...values });
}

/** Translates a message whose English has several meanings, in the one that `context` names. */
export function pgettext(context, message, values = {}) {
  return filled(formsOf(`${context}\x04${message}`)?.[0] ?? message, values);
}

/** Joins text or nodes into a list. `last` is "and" or "or". */
export function listed(items, last = "and") {
  const type = last === "or" ? "disjunction" : "conjunction";
  const format = new Intl.ListFormat(language, { type });
  const parts = format.formatToParts(items.map((_, index) => String(index)));
  return joined(parts.map((part) => (part.type === "element" ? items[part.value] : part.value)));
}

/** Writes a number, as in "1,234.5" or "1.234,5". The options are those of Intl.NumberFormat. */
export function number(value, options) {
  return value.toLocaleString(language, options);
}

/** Writes a place, as in "2nd" or "2.". */
export function ordinal(num) {
  const form = new Intl.PluralRules(language, { type: "ordinal" }).select(num);
  if (form === "one") return pgettext("ordinal", "%(num)sst", { num });
  if (form === "two") return pgettext("ordinal", "%(num)snd", { num });
  if (form === "few") return pgettext("ordinal", "%(num)srd", { num });
  return pgettext("ordinal", "%(num)sth", { num });
}

/** Writes out a date such as "2026-03-14". */
export function day(date) {
  return new Date(`${date}T12:00`).toLocaleDateString(regional, { dateStyle: "long" });
}

/** Writes a date and a time of day, in the device's zone. */
export function moment(timestamp) {
  return new Date(timestamp).toLocaleString(regional, { dateStyle: "medium", timeStyle: "short" });
}

function formsOf(key) {
  return Object.hasOwn(messages, key) ? messages[key] : null;
}

function filled(text, values) {
  const parts = [];
  let end = 0;
  for (const { 0: slot, 1: name, 2: tag, 3: inside, index } of text.matchAll(SLOT)) {
    parts.push(text.slice(end, index));
    end = index + slot.length;
    if (slot === "%%") parts.push("%");
    else if (values[name ?? tag] === undefined) console.error(`No value for ${slot} in: ${text}`);
    else parts.push(tag ? values[tag](filled(inside, values)) : values[name]);
  }
  return joined([...parts, text.slice(end)]);
}

function joined(parts) {
  const flat = parts.flat(Infinity).filter((part) => part != null && part !== false);
  return flat.some((part) => part instanceof Node) ? flat : flat.join("");
}
