// Finds entrants without the server, which may be out of reach.

const PLAIN = {
  ø: "o",
  ł: "l",
  đ: "d",
  ð: "d",
  ħ: "h",
  ı: "i",
  æ: "ae",
  œ: "oe",
  þ: "th",
  ß: "ss",
};

function plain(text) {
  const letters = text.toLowerCase().normalize("NFKD").replace(/\p{M}/gu, "");
  return Array.from(letters, (letter) => PLAIN[letter] ?? letter).join("");
}

/** How well an entrant fits what was typed, from worst to best. */
export const FIT = { none: 0, inside: 1, start: 2, whole: 3 };

const wordsOf = (text) => plain(text).split(/[\s#]+/).filter(Boolean);

/** By number, or by parts of the name in any case and without accents. */
function fitOf({ name, number }, text) {
  const [typed, own, digits] = [wordsOf(text), wordsOf(name), String(number)];
  const wholes = [own, [digits], [...own, digits]].map((words) => words.join(" "));
  if (wholes.includes(typed.join(" "))) return FIT.whole;
  const parts = [...own, ...own.flatMap((word) => word.split(/\p{P}/u))];
  const each = (isIn) => typed.every((word) => word === digits || parts.some(isIn(word)));
  if (each((word) => (part) => part.startsWith(word))) return FIT.start;
  return each((word) => (part) => part.includes(word)) ? FIT.inside : FIT.none;
}

/** Each `entrant` that fits at all, with their `fit`. The best lead. */
export function search(entrants, text) {
  return entrants
    .map((entrant) => ({ entrant, fit: fitOf(entrant, text) }))
    .filter(({ fit }) => fit > FIT.none)
    .sort((one, other) => other.fit - one.fit);
}
