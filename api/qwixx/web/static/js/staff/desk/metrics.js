// The metrics that can rank players, as the server lists them in the desk's page.

import { capitalized, known } from "../words.js";

/** Each metric's `words` and `decimals`, by name. */
export const METRICS = JSON.parse(document.getElementById("app").dataset.metrics);

export const metricLabel = (name) => capitalized(METRICS[name].words);

/** A row's figure for a metric. One that needs many decimals always shows them all. */
export function metricFigure(row, name) {
  const { decimals } = METRICS[name];
  return known(decimals > 2 ? (row[name]?.toFixed(decimals) ?? null) : row[name]);
}
