// The metrics that can rank players, as the server lists them in the desk's page.

import { known } from "../words.js";

/** Each metric's `words`, `heading` and `decimals`, by name. */
export const METRICS = JSON.parse(document.getElementById("app").dataset.metrics);

/** A row's figure for a metric. One that needs many decimals always shows them all. */
export function metricFigure(row, name) {
  const { decimals } = METRICS[name];
  return known(decimals > 2 ? (row[name]?.toFixed(decimals) ?? null) : row[name]);
}
