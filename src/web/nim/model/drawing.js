// Lays out a graph with its tokens, or a Hackenbush position, and finds the line that a tap means.
//
// All lengths are in CSS pixels. A drawing is never shrunk, so that its numbers stay readable.

import { createCurves, distance } from "./curves.js";
import { layersAboveGround, nodesInUse } from "./lines.js";

/** @import { Point } from "./curves.js" */
/** @import { Position } from "./games.js" */
/** @import { Line } from "./lines.js" */
/**
 * @typedef {object} Drawing
 * @property {{ node: number, centre: Point, tokens: number[] }[]} nodes `tokens` has the tokens' numbers.
 * @property {Point[][]} curves For each line, points along it that lie close together.
 * @property {{ x: number, y: number, width: number, height: number }} bounds
 * @property {number} [groundY] Only Hackenbush has a ground.
 */

/** A position with more lines or more nodes than this gets no picture, because it would be a tangle. */
const MAX_DRAWN = 80;

const NODE_SPACING = 64;
const LAYER_SPACING = 66;
const MARGIN = 30;

/** A tap that is further than this from every line means none of them. */
const MAX_TAP_DISTANCE = 24;

/**
 * Draws only the nodes that have an arrow or a token.
 * @param {Line[]} lines
 * @param {number[]} tokens
 * @returns {Drawing | undefined}
 */
export function graphDrawing(lines, tokens) {
  const arrows = lines.map(({ ends }) => ends);
  const nodes = nodesInUse(lines, tokens);
  if (lines.length > MAX_DRAWN || nodes.length > MAX_DRAWN || nodes.length === 0) return undefined;

  const centres = placeNodes(layersAlongArrows(nodes, arrows));
  const drawnNodes = [...centres].map(([node, centre]) => {
    return { node, centre, tokens: [...tokens.keys()].filter((token) => tokens[token] === node) };
  });
  return drawingOf(drawnNodes, createCurves(arrows, centres));
}

/**
 * @param {Position} position
 * @param {Position} start The position that the game started with. It decides where the nodes stand, so that
 *   none moves when an edge is cut.
 * @returns {Drawing | undefined}
 */
export function hackenbushDrawing(position, start) {
  const { edges, ground } = /** @type {{ edges: number[][], ground: number[] }} */ (position);
  const standing = new Set([...edges.flat(), ...ground]);
  if (edges.length > MAX_DRAWN || standing.size > MAX_DRAWN || standing.size === 0) return undefined;

  const layoutEdges = start.edges.length > MAX_DRAWN ? edges : start.edges;
  const layers = layersAboveGround(ground, layoutEdges).reverse();
  const centres = placeNodes(layers);
  const nodes = [...centres].map(([node, centre]) => ({ node, centre, tokens: [] }));

  const { curves, bounds } = drawingOf(nodes, createCurves(edges, centres));
  const standingNodes = nodes.filter(({ node }) => standing.has(node));
  return { nodes: standingNodes, curves, bounds, groundY: (layers.length - 1) * LAYER_SPACING };
}

/**
 * The index of the line that passes closest to a point. Lines may cross and run side by side, so the area
 * that takes a tap cannot be a fixed band around each.
 * @param {Drawing} drawing
 * @param {Point} point
 * @returns {number | undefined}
 */
export function nearestLine({ curves }, point) {
  const distances = curves.map((curve) => Math.min(...curve.map((other) => distance(other, point))));
  const least = Math.min(...distances);
  return least <= MAX_TAP_DISTANCE ? distances.indexOf(least) : undefined;
}

/**
 * Sorts nodes into layers so that every arrow points down, except one that closes a cycle.
 * @param {number[]} nodes
 * @param {number[][]} arrows
 * @returns {number[][]}
 */
function layersAlongArrows(nodes, arrows) {
  const order = orderAlongArrows(nodes, arrows);
  /** @type {Map<number, number>} */
  const depths = new Map();
  /** @type {number[][]} */
  const layers = [];
  for (const node of order) {
    const sources = arrows.filter(([, to]) => to === node).map(([from]) => from);
    const depth = 1 + Math.max(-1, ...sources.map((source) => depths.get(source) ?? -1));
    depths.set(node, depth);
    layers[depth] = [...(layers[depth] ?? []), node];
  }
  return layers.map((layer) => layer.sort((one, other) => one - other));
}

/**
 * Lists each node before those that its arrows lead to, as far as cycles allow.
 * @param {number[]} nodes
 * @param {number[][]} arrows
 */
function orderAlongArrows(nodes, arrows) {
  const visited = new Set();
  /** @type {number[]} */
  const order = [];

  /** @param {number} node */
  function visit(node) {
    if (visited.has(node)) return;
    visited.add(node);
    for (const [from, to] of arrows) {
      if (from === node) visit(to);
    }
    order.unshift(node);
  }
  for (const node of nodes) visit(node);
  return order;
}

/**
 * @param {number[][]} layers From the top down. Each is centred on x = 0.
 * @returns {Map<number, Point>} The centre of each node.
 */
function placeNodes(layers) {
  const centres = new Map();
  for (const [depth, layer] of layers.entries()) {
    for (const [index, node] of layer.entries()) {
      centres.set(node, [(index - (layer.length - 1) / 2) * NODE_SPACING, depth * LAYER_SPACING]);
    }
  }
  return centres;
}

/**
 * @param {Drawing["nodes"]} nodes
 * @param {Point[][]} curves
 * @returns {Drawing}
 */
function drawingOf(nodes, curves) {
  const points = [...nodes.map(({ centre }) => centre), ...curves.flat()];
  const halfWidth = points.reduce((most, [x]) => Math.max(most, Math.abs(x)), NODE_SPACING) + MARGIN;
  const top = points.reduce((least, [, y]) => Math.min(least, y), 0) - MARGIN;
  const bottom = points.reduce((most, [, y]) => Math.max(most, y), 0) + MARGIN;
  return { nodes, curves, bounds: { x: -halfWidth, y: top, width: 2 * halfWidth, height: bottom - top } };
}
