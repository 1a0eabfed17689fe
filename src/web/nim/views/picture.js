// Draws the list of moves and the picture for a game on a graph. A tap near a line chooses its move.

import { html, setValue, svg } from "../../dom.js";
import { t } from "../../language.js";
import { NODE_RADIUS } from "../model/curves.js";
import { graphDrawing, hackenbushDrawing, nearestLine } from "../model/drawing.js";
import { GAMES, positionOf } from "../model/games.js";
import { linesOf, startTexts } from "../model/state.js";

/** @import { Point } from "../model/curves.js" */
/** @import { Drawing } from "../model/drawing.js" */
/** @import { Line } from "../model/lines.js" */
/** @import { Choice, State } from "../model/state.js" */

/** A node with more tokens shows only how many it has. */
const MAX_NUMBERED_TOKENS = 3;

/**
 * What each picture shows, which is kept because a large layout takes a while.
 * @type {WeakMap<Element, Drawing>}
 */
const drawings = new WeakMap();

/**
 * @param {State} state
 * @returns {Drawing | undefined}
 */
function drawingOf(state) {
  const { name, judged } = state;
  if (!judged) return undefined;
  if (name === "graph") return graphDrawing(linesOf(state) ?? [], judged.position.tokens);
  return hackenbushDrawing(judged.position, positionOf(GAMES[name], startTexts(state)));
}

/**
 * @param {State} state
 * @returns {HTMLElement[]}
 */
export function createPicture(state) {
  const lines = linesOf(state) ?? [];
  const select = html("select", { name: "line" }, html("option", { value: "" }, t("Choose…")));
  for (const [index, { move }] of lines.entries()) {
    if (move) select.append(html("option", { value: index }, move.name));
  }

  const list = html("label", { class: "field" }, t("Move"), select);
  const drawing = drawingOf(state);
  if (!drawing) return [list];
  const picture = createDrawing(drawing, lines);
  drawings.set(picture, drawing);
  return [list, html("div", { class: "sheet", tabindex: 0 }, picture)];
}

/**
 * @param {HTMLElement} pieces
 * @param {Choice} choice
 */
export function drawChosenLine(pieces, { line }) {
  const select = pieces.querySelector('select[name="line"]');
  if (select instanceof HTMLSelectElement) setValue(select, line);
  for (const [index, shape] of [...pieces.querySelectorAll(".line")].entries()) {
    shape.classList.toggle("chosen", String(index) === line);
  }
}

/**
 * @param {MouseEvent} event
 * @returns {number | undefined} The index of the line that a click means, if it was on the picture.
 */
export function tappedLine({ target, clientX, clientY }) {
  const picture = target instanceof Element ? target.closest(".drawing") : null;
  const drawing = picture ? drawings.get(picture) : undefined;
  if (!picture || !drawing) return undefined;
  const { left, top } = picture.getBoundingClientRect();
  return nearestLine(drawing, [drawing.bounds.x + clientX - left, drawing.bounds.y + clientY - top]);
}

/**
 * @param {Drawing} drawing
 * @param {Line[]} lines
 */
function createDrawing({ nodes, curves, bounds, groundY }, lines) {
  const { x, y, width, height } = bounds;
  const size = { width, height, viewBox: `${x} ${y} ${width} ${height}` };
  const picture = svg("svg", {
    ...size,
    class: "drawing",
    role: "img",
    "aria-label": t("The position as a picture"),
  });

  const isGraph = groundY === undefined;
  if (isGraph) picture.append(createArrowhead());
  else picture.append(svg("rect", { class: "ground", x, y: groundY, width, height }));

  for (const [index, curve] of curves.entries()) {
    const shape = svg("polyline", {
      class: lines[index].move ? "line playable" : "line",
      points: curve.join(" "),
    });
    if (isGraph) shape.setAttribute("marker-end", "url(#head)");
    picture.append(shape);
  }
  if (!isGraph) picture.append(...curves.map(createEdgeNumber));
  picture.append(...nodes.map(createNode));
  return picture;
}

/**
 * @param {Point[]} curve
 * @param {number} index
 */
function createEdgeNumber(curve, index) {
  const [x, y] = curve[Math.floor(curve.length / 2)];
  return svg("text", { class: "number", x, y: y + 4 }, `#${index}`);
}

/** @param {Drawing["nodes"][number]} node */
function createNode({ node, centre, tokens }) {
  const shape = svg("g", {
    class: tokens.length > 0 ? "node token" : "node",
    transform: `translate(${centre})`,
  });
  shape.append(svg("circle", { r: NODE_RADIUS }), svg("text", { y: 4 }, String(node)));
  if (tokens.length === 0) return shape;

  const numbers = tokens.length > MAX_NUMBERED_TOKENS ? `×${tokens.length}` : `#${tokens.join(",")}`;
  shape.append(svg("text", { class: "number", x: NODE_RADIUS + 8, y: -NODE_RADIUS }, numbers));
  return shape;
}

function createArrowhead() {
  return svg(
    "marker",
    { id: "head", viewBox: "0 0 8 8", refX: 6, refY: 4, markerWidth: 4, markerHeight: 4, orient: "auto" },
    svg("path", { d: "M0 0 8 4 0 8Z" }),
  );
}
