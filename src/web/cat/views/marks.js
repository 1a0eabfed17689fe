// Draws what lies on top of the cells: the ring, the cat's routes, the dots, the star and the cross.

import { svg } from "../../dom.js";
import { isSameCell } from "../model/cells.js";
import { centreOf, translationTo } from "./geometry.js";

/** @import { Cell } from "../model/cells.js" */
/** @import { Scene } from "../model/scene.js" */

const DOT_RADII = { last: 3.5, step: 13, gap: 7, winning: 5.5, threat: 6.5 };

const SHAPES = {
  best: "M0-14 4-5 13.3-4.3 6.3 2.1 8.2 11.3 0 6.6-8.2 11.3-6.3 2.1-13.3-4.3-4-5Z",
  wrong: "M-8-8 8 8M8-8-8 8",
  paw: "M-2.5 5H2.5M-1.5 2.5H1.5M-7-1V-2M-2.5-5.5V-6.5M2.5-5.5V-6.5M7-1V-2",
};

/**
 * @param {Scene} scene
 * @returns {SVGElement[]} The marks, in the order in which they are painted.
 */
export function createMarks(scene) {
  const { ring = [], routes = [], pawPrints = [], gaps = [], winning = [], last, best, wrong } = scene;
  /** @type {SVGElement[]} */
  const marks = pawPrints.map((cell) => createShape("paw", cell));
  if (ring.length > 0) {
    marks.push(
      svg("polygon", { class: scene.isRingBroken ? "loop broken" : "loop", points: pointsOf(ring) }),
    );
  }
  for (const route of routes) {
    marks.push(svg("polyline", { class: "route", points: pointsOf(route) }));
    marks.push(createDot("threat", route[route.length - 1]));
  }
  if (last) marks.push(createDot("last", last));

  const steps = scene.playable === "open" ? [] : (scene.playable ?? []);
  for (const cell of steps) {
    const hasStar = best && isSameCell(cell, best);
    if (!hasStar) marks.push(createDot("step", cell));
  }
  for (const cell of gaps) marks.push(createDot("gap", cell));
  for (const cell of winning) marks.push(createDot("winning", cell));
  if (best) marks.push(createShape("best", best));
  if (wrong) marks.push(createShape("wrong", wrong));
  return marks;
}

/** @param {Cell[]} cells */
function pointsOf(cells) {
  return cells.map(centreOf).join(" ");
}

/**
 * @param {keyof typeof DOT_RADII} kind
 * @param {Cell} cell
 */
function createDot(kind, cell) {
  return svg("circle", { class: `mark ${kind}`, r: DOT_RADII[kind], transform: translationTo(cell) });
}

/**
 * @param {keyof typeof SHAPES} kind
 * @param {Cell} cell
 */
function createShape(kind, cell) {
  return svg("path", { class: `mark ${kind}`, d: SHAPES[kind], transform: translationTo(cell) });
}
