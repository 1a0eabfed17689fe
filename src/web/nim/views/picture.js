// Draws a graph with its tokens, or a Hackenbush position, as an SVG picture whose lines can be tapped.

import { svg } from "../../dom.js";
import { t } from "../../language.js";

/** @import { Line } from "../model/lines.js" */
/** @typedef {[x: number, y: number]} Point */

// These lengths are in the units of the picture's `viewBox`.
const NODE_SPACING = 70;
const LAYER_SPACING = 70;
const TOP_LAYER_Y = 49;
const NODE_RADIUS = 15;
const MIN_WIDTH = 3 * NODE_SPACING;

/**
 * @param {Line[]} lines
 * @param {number[][]} layers The nodes, from the top down. In Hackenbush, the last layer is on the ground.
 * @param {HTMLSelectElement} select The list of moves, whose values are indices of `lines`.
 * @param {number[]} [tokens] The node of each token on a graph. Without it, Hackenbush is drawn.
 * @returns {Element}
 */
export function drawPicture(lines, layers, select, tokens) {
  const isGraph = tokens !== undefined;
  const width = Math.max(MIN_WIDTH, ...layers.map((layer) => NODE_SPACING * (layer.length + 1)));
  const height = LAYER_SPACING * layers.length + NODE_RADIUS;
  const points = placeNodes(layers, width);

  const lineShapes = drawLines(lines, points, isGraph);
  connectToList(lines, lineShapes, select);

  // A Hackenbush layout outlives its cuts, so it may hold nodes that have fallen. Those are not drawn.
  const bottomLayer = layers[layers.length - 1];
  const standingNodes = new Set([...lines.flatMap(({ ends }) => ends), ...bottomLayer]);
  const nodeShapes = [];
  for (const [node, point] of points) {
    if (!isGraph && !standingNodes.has(node)) continue;
    const tokenCount = isGraph ? tokens.filter((token) => token === node).length : 0;
    nodeShapes.push(drawNode(node, point, tokenCount));
  }

  const picture = svg("svg", {
    class: "drawing",
    viewBox: `0 0 ${width} ${height}`,
    role: "img",
    "aria-label": t("The position as a picture"),
  });
  if (isGraph) {
    picture.append(defineArrowhead());
  } else {
    const y = layerY(layers.length - 1);
    picture.append(svg("rect", { class: "ground", y, width, height: LAYER_SPACING }));
  }
  picture.append(...lineShapes, ...nodeShapes);
  return picture;
}

/** @param {number} layerIndex */
function layerY(layerIndex) {
  return TOP_LAYER_Y + LAYER_SPACING * layerIndex;
}

/**
 * Spreads the nodes of each layer evenly over the picture's width.
 * @param {number[][]} layers
 * @param {number} width
 * @returns {Map<number, Point>} The centre of each node.
 */
function placeNodes(layers, width) {
  const points = new Map();
  for (const [layerIndex, layer] of layers.entries()) {
    for (const [index, node] of layer.entries()) {
      const x = (width * (index + 1)) / (layer.length + 1);
      points.set(node, [x, layerY(layerIndex)]);
    }
  }
  return points;
}

/**
 * @param {Line[]} lines
 * @param {Map<number, Point>} points
 * @param {boolean} areArrows
 */
function drawLines(lines, points, areArrows) {
  const shapes = [];
  /** @type {Map<string, number>} */
  const lineCountByEnds = new Map();
  for (const { ends, move } of lines) {
    const sortedEnds = ends.toSorted();
    const parallelCount = lineCountByEnds.get(String(sortedEnds)) ?? 0;
    lineCountByEnds.set(String(sortedEnds), parallelCount + 1);

    // An edge has no direction. Its ends are sorted, so that parallel edges all bend to the same side.
    const [fromNode, toNode] = areArrows ? ends : sortedEnds;
    const path = linePath(points.get(fromNode) ?? [0, 0], points.get(toNode) ?? [0, 0], parallelCount);

    const tapArea = svg("path", { d: path, class: "reach" });
    const stroke = svg("path", { d: path });
    if (areArrows) stroke.setAttribute("marker-end", "url(#head)");
    shapes.push(svg("g", { class: move ? "line playable" : "line" }, tapArea, stroke));
  }
  return shapes;
}

/**
 * Makes a tap on a line select its move in the list, and highlights the line of the selected move.
 * @param {Line[]} lines
 * @param {SVGElement[]} shapes
 * @param {HTMLSelectElement} select
 */
function connectToList(lines, shapes, select) {
  function highlightSelected() {
    for (const [index, shape] of shapes.entries()) {
      shape.classList.toggle("chosen", String(index) === select.value);
    }
  }

  select.addEventListener("change", highlightSelected);
  for (const [index, shape] of shapes.entries()) {
    if (!lines[index].move) continue;
    shape.addEventListener("click", () => {
      select.value = String(index);
      highlightSelected();
    });
  }
}

/**
 * @param {number} node
 * @param {Point} centre
 * @param {number} tokenCount
 */
function drawNode(node, [x, y], tokenCount) {
  const shape = svg("g", {
    class: tokenCount > 0 ? "node token" : "node",
    transform: `translate(${x} ${y})`,
  });
  shape.append(svg("circle", { r: NODE_RADIUS }));
  shape.append(svg("text", { y: 4 }, String(node)));
  if (tokenCount > 1) shape.append(svg("text", { class: "count", x: 24, y: -12 }, `×${tokenCount}`));
  return shape;
}

function defineArrowhead() {
  return svg(
    "marker",
    { id: "head", viewBox: "0 0 8 8", refX: 7, refY: 4, markerWidth: 4, markerHeight: 4, orient: "auto" },
    svg("path", { d: "M0 0 8 4 0 8Z" }),
  );
}

/**
 * The SVG path of a line, from the rim of one node to the rim of the other.
 * @param {Point} from
 * @param {Point} to
 * @param {number} parallelCount How many lines have already been drawn between these two nodes.
 */
function linePath(from, to, parallelCount) {
  const dx = to[0] - from[0];
  const dy = to[1] - from[1];
  const length = Math.hypot(dx, dy);
  if (length === 0) return loopPath(from, parallelCount);

  // A line between neighbouring layers is straight. Any other line could run through a node, so it bends.
  // Each further line between the same two nodes bends more than the one before.
  const joinsNeighbouringLayers = Math.abs(dy) === LAYER_SPACING;
  const baseBend = joinsNeighbouringLayers ? 0 : 20 + length / 4;
  const bend = baseBend + 30 * parallelCount;

  // The curve's control point lies at a right angle from the middle of the line, at the distance `bend`.
  const middleX = (from[0] + to[0]) / 2;
  const middleY = (from[1] + to[1]) / 2;
  /** @type {Point} */
  const control = [middleX + (bend * dy) / length, middleY - (bend * dx) / length];
  return `M${rimPoint(from, control)}Q${control} ${rimPoint(to, control)}`;
}

/**
 * The SVG path of a line from a node to itself, which is a loop above the node.
 * @param {Point} centre
 * @param {number} parallelCount How many loops this node has already. Each is larger than the one before.
 */
function loopPath([x, y], parallelCount) {
  const growth = 8 * parallelCount;
  return `M${x - 8} ${y - 13}c${-22 - growth} ${-36 - growth} ${38 + growth} ${-36 - growth} 16 0`;
}

/**
 * The point on a node's rim that faces `target`.
 * @param {Point} centre
 * @param {Point} target
 * @returns {Point}
 */
function rimPoint([x, y], [targetX, targetY]) {
  const scale = NODE_RADIUS / Math.hypot(targetX - x, targetY - y);
  return [x + (targetX - x) * scale, y + (targetY - y) * scale];
}
