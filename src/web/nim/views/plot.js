// Draws the cards about the rules of a sum: the plot of one rule's values, and the list of all rules.

import { byId, html, setChildren, setFlag, setOptions, setText, svg } from "../../dom.js";
import { t } from "../../language.js";
import { plotOf } from "../model/plot.js";
import { plottedRule, rulesInUse } from "../model/state.js";

/** @import { Plot } from "../model/plot.js" */
/** @import { State } from "../model/state.js" */

/** The height of the highest bar. A heap is one unit wide, and the picture is stretched to fit its card. */
const HEIGHT = 100;

/** The room under the line, for the dots. */
const FOOT = 10;

/** @param {State} state */
export function drawRules(state) {
  const rule = plottedRule(state);
  const answer = state.ruleValues?.rule === rule ? state.ruleValues : undefined;
  byId("rule-list").hidden = state.name !== "sum";
  byId("values").hidden = !rule;
  setFlag(byId("values"), "aria-busy", rule !== undefined && !answer);

  /** @type {[string, string][]} */
  const options = rulesInUse(state).map((name) => [name, name]);
  setOptions(byId("plot-rule", HTMLSelectElement), options, rule ?? "");

  const plot = answer?.reply && plotOf(answer.reply);
  setChildren(byId("plot"), plot, () => (plot ? createPlot(plot) : []));
  setText("plot-caption", plot?.caption ?? answer?.failure ?? "");
}

/** @param {Plot} plot */
function createPlot({ values, bands }) {
  const highest = Math.max(1, ...values);
  const picture = svg("svg", {
    viewBox: `0 0 ${values.length} ${HEIGHT + FOOT}`,
    preserveAspectRatio: "none",
    role: "img",
    "aria-label": t("The values of the heaps from 0 up: {}", values.join(" ")),
  });

  for (const [index, { start, length }] of bands.entries()) {
    const shade = index % 2 === 0 ? "band" : "band alternate";
    picture.append(svg("rect", { class: shade, x: start, width: length, height: HEIGHT + FOOT }));
  }
  for (const [heap, value] of values.entries()) {
    const height = (HEIGHT * value) / highest;
    const shape =
      value > 0 ? { class: "bar", y: HEIGHT - height, height } : { class: "zero", y: HEIGHT + 3, height: 4 };
    const tip = svg("title", {}, t("A heap of {} has the value {}", heap, value));
    picture.append(svg("rect", { ...shape, x: heap + 0.1, width: 0.8 }, tip));
  }
  picture.append(svg("rect", { class: "axis", y: HEIGHT, width: values.length, height: 0.8 }));

  const ends = [html("span", {}, t("Size {}", 0)), html("span", {}, t("Size {}", values.length - 1))];
  return [html("p", {}, t("Highest value: {}", Math.max(...values))), picture, html("p", {}, ...ends)];
}
