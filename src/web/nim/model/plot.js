// What the plot of a rule's values shows.

import { sentences, t } from "../../language.js";

/** @import { Schemas } from "../../api.js" */
/**
 * @typedef {object} Plot
 * @property {number[]} values The value of heap 0, of heap 1, and so on.
 * @property {{ start: number, length: number }[]} bands Each repetition of the period that is in the plot.
 * @property {string} caption
 */

export const MAX_PLOTTED_HEAPS = 200;

const MIN_PLOTTED_HEAPS = 40;

/** How many heaps are plotted if no period fits. */
const USUAL_PLOTTED_HEAPS = 100;

/**
 * @param {Schemas["HeapValues"]} reply The values from heap 0 on.
 * @returns {Plot} It shows the period twice if that fits.
 */
export function plotOf(reply) {
  const allValues = reply.values.map(Number);
  const key = t("A dot under the line is a heap of value 0, which is lost by itself under normal play.");
  if (!reply.period) {
    const caption = sentences(t("No period is proved for these values."), key);
    return { values: allValues.slice(0, USUAL_PLOTTED_HEAPS), bands: [], caption };
  }

  const start = Number(reply.period.start);
  const length = Number(reply.period.length);
  const period = t("From size {} on, the values repeat with a period of {}.", start, length);
  if (start + length > allValues.length) {
    const caption = sentences(period, t("That is beyond this plot."), key);
    return { values: allValues.slice(0, USUAL_PLOTTED_HEAPS), bands: [], caption };
  }

  const values = allValues.slice(0, Math.max(start + 2 * length, MIN_PLOTTED_HEAPS));
  const bands = [];
  for (let from = start; from < values.length; from += length) {
    bands.push({ start: from, length: Math.min(length, values.length - from) });
  }
  return { values, bands, caption: sentences(period, t("Each shaded band is one period."), key) };
}
