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

/** By number, or by parts of the name in any case and without accents. Exact matches lead. */
export function search(entrants, text) {
  const wanted = plain(text).replace("#", " ").trim();
  const words = wanted.split(/\s+/);
  const fits = ({ name, number }) =>
    words.every((word) => word === String(number) || plain(name).includes(word));
  const isExact = ({ name, number }) => wanted === String(number) || wanted === plain(name);
  return entrants.filter(fits).sort((one, other) => isExact(other) - isExact(one));
}
