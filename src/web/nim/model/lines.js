// The controls for the two games that are played on a graph: tokens on a graph, and Hackenbush.
//
// The player chooses a move from a list, or by tapping its line in a picture, which `picture.js` draws.

import { html, setOptions } from "../../dom.js";
import { t } from "../../language.js";
import { drawPicture } from "../views/picture.js";
import { InputError } from "./reading.js";

/** @import { Chooser, Position } from "./games.js" */
/**
 * An arrow of a graph, or an edge in Hackenbush.
 * @typedef {object} Line
 * @property {number[]} ends Its two nodes.
 * @property {{ name: string, play: () => Position }} [move] The move along it, if one can be made now.
 */

/** A position with more lines or more nodes than this gets no picture, because it would be a tangle. */
const MAX_DRAWN = 80;

/**
 * Sorts the nodes that can be reached from `roots` into layers, by their distance from the nearest root.
 * @param {number[]} roots
 * @param {number[][]} arrows Pairs of nodes: from and to.
 * @returns {number[][]}
 */
function layersFrom(roots, arrows) {
  /** @type {Map<number, number[]>} */
  const targetsByNode = new Map();
  for (const [from, to] of arrows) {
    const targets = targetsByNode.get(from) ?? [];
    targets.push(to);
    targetsByNode.set(from, targets);
  }

  const visited = new Set(roots);
  const layers = [[...visited]];
  // The loop also runs over the layers that it adds.
  for (const layer of layers) {
    const nextLayer = [];
    for (const target of layer.flatMap((node) => targetsByNode.get(node) ?? [])) {
      if (visited.has(target)) continue;
      visited.add(target);
      nextLayer.push(target);
    }
    if (nextLayer.length > 0) layers.push(nextLayer);
  }
  return layers;
}

/**
 * The nodes in the top layer of a graph's picture: those that no arrow leads to, and one node for each cycle
 * that they do not reach. The tokens play no part in this, so the picture stays the same while they move.
 * @param {number[]} nodes
 * @param {number[][]} arrows
 */
function rootsOf(nodes, arrows) {
  const targets = new Set(arrows.map(([, to]) => to));
  const roots = nodes.filter((node) => !targets.has(node));

  // A larger graph gets no picture, so the search for cycles need not look any further.
  for (const node of nodes.slice(0, MAX_DRAWN)) {
    const reached = layersFrom(roots, arrows.slice(0, MAX_DRAWN)).flat();
    if (!reached.includes(node)) roots.push(node);
  }
  return roots;
}

/**
 * @param {Position} position
 * @returns {Chooser}
 */
export function graphChooser(position) {
  const { moves, tokens } = /** @type {{ moves: number[][], tokens: number[] }} */ (position);

  const arrows = [];
  for (const [from, targets] of moves.entries()) {
    for (const to of new Set(targets)) arrows.push([from, to]);
  }

  const lines = arrows.map(([from, to]) => {
    const tokenIndex = tokens.indexOf(from);
    if (tokenIndex === -1) return { ends: [from, to] };
    const play = () => ({ moves, tokens: tokens.with(tokenIndex, to) });
    return { ends: [from, to], move: { name: t("From node {} to node {}", from, to), play } };
  });

  const roots = rootsOf([...moves.keys()], arrows);
  return lineChooser(lines, layersFrom(roots, arrows), tokens);
}

/**
 * Sorts the nodes of a Hackenbush position into layers, from the ground up.
 * @param {number[]} ground
 * @param {number[][]} edges
 */
function layersAboveGround(ground, edges) {
  const arrows = [];
  for (const [one, other] of edges) arrows.push([one, other], [other, one]);
  return layersFrom(ground, arrows);
}

/** The last Hackenbush position that was laid out. `parts` names its ground and each of its edges. */
let lastLayout = { parts: new Set([""]), layers: [[0]] };

/**
 * The layers of a Hackenbush picture, from the top down. If the position differs from the last one only in
 * that edges have been cut, the last layout is used again, so that no node moves during a game.
 * @param {number[]} ground
 * @param {number[][]} edges
 */
function hackenbushLayers(ground, edges) {
  const parts = [`ground ${ground}`, ...edges.map(String)];
  const fitsLastLayout = parts.every((part) => lastLayout.parts.has(part));
  if (!fitsLastLayout) {
    lastLayout = { parts: new Set(parts), layers: layersAboveGround(ground, edges).toReversed() };
  }
  return lastLayout.layers;
}

/**
 * @param {Position} position
 * @returns {Chooser}
 */
export function hackenbushChooser(position) {
  const { edges, ground } = /** @type {{ edges: number[][], ground: number[] }} */ (position);

  /**
   * Removes an edge, and every edge that then no longer reaches the ground.
   * @param {number} index
   */
  function cut(index) {
    const uncut = edges.toSpliced(index, 1);
    const standingNodes = new Set(layersAboveGround(ground, uncut).flat());
    return { edges: uncut.filter(([end]) => standingNodes.has(end)), ground };
  }

  const lines = edges.map((ends, index) => {
    return { ends, move: { name: t("Cut {}-{}", ends[0], ends[1]), play: () => cut(index) } };
  });
  return lineChooser(lines, hackenbushLayers(ground, edges));
}

/**
 * The list of moves, and the picture if the position is small enough for one.
 * @param {Line[]} lines
 * @param {number[][]} layers The nodes, from the top down.
 * @param {number[]} [tokens] The node of each token on a graph. Hackenbush has none.
 * @returns {Chooser}
 */
function lineChooser(lines, layers, tokens) {
  // The value of each option is the index of its line.
  /** @type {Record<string, string>} */
  const moveNames = {};
  for (const [index, { move }] of lines.entries()) {
    if (move) moveNames[index] = move.name;
  }
  const select = html("select");
  setOptions(select, moveNames);
  select.prepend(html("option", { value: "" }, t("Choose…")));
  select.value = "";

  /** @type {Element[]} */
  const parts = [html("label", { class: "field" }, t("Move"), select)];
  const isSmall = lines.length <= MAX_DRAWN && layers.flat().length <= MAX_DRAWN;
  if (isSmall) parts.push(drawPicture(lines, layers, select, tokens));

  function positionAfterMove() {
    const move = select.value === "" ? undefined : lines[Number(select.value)].move;
    if (!move) throw new InputError(t("Choose a move first."));
    return move.play();
  }
  return { parts, positionAfterMove };
}
