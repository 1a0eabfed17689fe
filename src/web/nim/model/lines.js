// The moves of the two games that are played on a graph: tokens on a graph, and Hackenbush.

import { moveInWords } from "./words.js";

/** @import { Position } from "./games.js" */
/**
 * An arrow of a graph, or an edge in Hackenbush.
 * @typedef {object} Line
 * @property {number[]} ends Its two nodes.
 * @property {{ name: string, play: () => Position }} [move] The move along it, if one can be made now.
 */

/**
 * @param {Position} position
 * @returns {Line[]}
 */
export function graphLines(position) {
  const { moves, tokens } = /** @type {{ moves: number[][], tokens: number[] }} */ (position);
  const lines = [];
  for (const [from, targets] of moves.entries()) {
    const token = targets.length > 0 ? tokens.indexOf(from) : -1;
    for (const to of new Set(targets)) {
      const play = () => ({ moves, tokens: tokens.map((node, index) => (index === token ? to : node)) });
      const move = token === -1 ? undefined : { name: moveInWords({ token, to }, position), play };
      lines.push({ ends: [from, to], move });
    }
  }
  return lines;
}

/**
 * @param {Position} position
 * @returns {Line[]}
 */
export function hackenbushLines(position) {
  const { edges, ground } = /** @type {{ edges: number[][], ground: number[] }} */ (position);

  /**
   * Removes an edge, and every edge that then no longer reaches the ground.
   * @param {number} cutIndex
   */
  function cut(cutIndex) {
    const uncut = edges.filter((_, index) => index !== cutIndex);
    const standingNodes = new Set(layersAboveGround(ground, uncut).flat());
    return { edges: uncut.filter(([end]) => standingNodes.has(end)), ground };
  }

  return edges.map((ends, edge) => ({
    ends,
    move: { name: moveInWords({ edge }, position), play: () => cut(edge) },
  }));
}

/**
 * Sorts the nodes that reach the ground into layers, by their distance from it.
 * @param {number[]} ground
 * @param {number[][]} edges
 * @returns {number[][]}
 */
export function layersAboveGround(ground, edges) {
  /** @type {Map<number, number[]>} */
  const neighbours = new Map(edges.flat().map((node) => [node, []]));
  for (const [one, other] of edges) {
    neighbours.get(one)?.push(other);
    neighbours.get(other)?.push(one);
  }

  const visited = new Set(ground);
  const layers = [[...visited]];
  // The loop also runs over the layers that it adds.
  for (const layer of layers) {
    const reached = new Set(layer.flatMap((node) => neighbours.get(node) ?? []));
    const nextLayer = [...reached].filter((node) => !visited.has(node));
    for (const node of nextLayer) visited.add(node);
    if (nextLayer.length > 0) layers.push(nextLayer);
  }
  return layers;
}

/**
 * The nodes of a graph that have an arrow or a token, in order. The others only fill gaps in the numbering.
 * @param {Line[]} lines
 * @param {number[]} tokens
 */
export function nodesInUse(lines, tokens) {
  const nodes = new Set([...lines.flatMap(({ ends }) => ends), ...tokens]);
  return [...nodes].sort((one, other) => one - other);
}
