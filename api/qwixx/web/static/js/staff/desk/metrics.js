// The metrics that can rank players, as the server lists them in the desk's page.

import { known } from "../words.js";

/** Each metric's `words`, `heading` and `decimals`, by name. */
export const METRICS = JSON.parse(document.getElementById("app").dataset.metrics);

/** A row's figure for a metric. It has up to two decimals, or always all of many that it needs. */
export function metricFigure(row, name) {
  const { decimals } = METRICS[name];
  if (row[name] === null) return known(null);
  return known(decimals > 2 ? row[name].toFixed(decimals) : Number(row[name].toFixed(2)));
}
