// Reads and writes the arrows of a graph and the edges of Hackenbush, in the many ways that people type them.

import { t } from "../../language.js";
import { InputError, excerpt, normalize, readNumbers, splitLines } from "./reading.js";

/** @typedef {{ from: number, targets: number[] }} Fan A node, and the nodes that it is joined to. */

const MAX_NODES = 100_000;

/** Such as `->`, `-`, `>` or `→`. */
const ARROW = /[-–—=]+>?|>|→/g;

/** A pair in round or curly brackets, such as `(0,1)` or `{0 1}`. */
const BRACKETED_PAIR = /[({]\s*(\d+)(?:\s*,\s*|\s+)(\d+)\s*[)}]/g;

/**
 * Reads a list of nodes. A comma separates nodes, except in a number such as 1,000.
 * @param {string} text
 * @returns {number[]}
 */
export function readNodes(text) {
  const nodes = readNumbers(normalize(text).replace(/,(?!0\d\d)/g, " ")).map(Number);
  if (nodes.some((node) => node >= MAX_NODES))
    throw new InputError(t("Number the nodes below {}.", MAX_NODES));
  return nodes;
}

/** @param {string} line */
function unclearArrows(line) {
  const question = t(
    "What does “{}” mean? Write “0: 1 2” for the arrows from 0, or “0->1, 1->2”.",
    excerpt(line.trim()),
  );
  return new InputError(question);
}

/** @param {string} line */
function unclearEdges(line) {
  return new InputError(
    t("What does “{}” mean? Give each edge as its two nodes, as in “0-1 1-2”.", excerpt(line.trim())),
  );
}

/**
 * @param {string} text
 * @returns {number[][]} For each node, the nodes that its arrows lead to.
 */
export function readArrows(text) {
  // [[1, 2], [2, 3]] may be a list of arrows, or the API's list of each node's targets.
  if (text.includes("[") && !text.includes(":")) throw unclearArrows(text);

  const fans = readFans(text, readArrowsLine);
  const nodeCount = fans.reduce(
    (count, { from, targets }) => Math.max(count, from + 1, highest(targets) + 1),
    0,
  );
  /** @type {number[][]} */
  const targetsByNode = Array.from({ length: nodeCount }, () => []);
  for (const { from, targets } of fans) targetsByNode[from].push(...targets);
  return targetsByNode;
}

/**
 * @param {string} text
 * @returns {number[][]} The two nodes of each edge.
 */
export function readEdges(text) {
  const fans = readFans(text, readEdgesLine);
  return fans.flatMap(({ from, targets }) => targets.map((to) => [from, to]));
}

/** @param {number[]} nodes */
function highest(nodes) {
  return nodes.reduce((most, node) => Math.max(most, node), -1);
}

/**
 * @param {string} text
 * @param {(line: string) => Fan[]} readLine
 */
function readFans(text, readLine) {
  const lines = splitLines(text);
  if (startsWithCounts(lines)) {
    const question = t(
      "Is “{}” the numbers of nodes and lines? Then delete it. If not, write a colon after its first node.",
      lines[0].trim(),
    );
    throw new InputError(question);
  }
  return lines.flatMap(readLine);
}

/**
 * Whether the lines look like a contest's input, which starts with the number of nodes and that of pairs,
 * and perhaps one more number.
 * @param {string[]} lines
 */
function startsWithCounts(lines) {
  const [first, ...others] = lines;
  const areBarePairs = others.every((line) => /^\s*\d+\s+\d+\s*$/.test(line));
  if (others.length < 2 || !areBarePairs || !/^\s*\d+(\s+\d+){1,2}\s*$/.test(first)) return false;
  const [nodeCount, pairCount] = readNodes(first);
  return pairCount === others.length && nodeCount >= highest(others.flatMap(readNodes));
}

/**
 * @param {string} line
 * @returns {Fan[]}
 */
function readArrowsLine(line) {
  const fans = readMarkedLine(line, unclearArrows) ?? readGroupedPairs(line, unclearArrows);
  if (fans) return fans;

  // "0 1 2" is a node and its targets. "0 1 2 3" could also be two arrows, and "0 1 1" a row of a matrix.
  const nodes = readNodes(line);
  const [from, ...targets] = nodes;
  const couldBeMore = nodes.length % 2 === 0 || new Set(nodes).size < nodes.length;
  if (targets.length > 1 && couldBeMore) throw unclearArrows(line);
  return from === undefined ? [] : [{ from, targets }];
}

/**
 * @param {string} line
 * @returns {Fan[]}
 */
function readEdgesLine(line) {
  const marked = readMarkedLine(line, unclearEdges);
  // "0: 1 2" is two edges from node 0. In "0-1 2 3", the 2 and the 3 may or may not make an edge.
  const isClear = line.includes(":") || marked?.every(({ targets }) => targets.length === 1);
  if (marked && !isClear) throw unclearEdges(line);

  const fans = marked ?? readGroupedPairs(line, unclearEdges);
  if (fans) return fans;
  const nodes = readNodes(line);
  if (nodes.length % 2 === 1) throw unclearEdges(line);
  return nodes.flatMap((from, index) => (index % 2 === 0 ? [{ from, targets: [nodes[index + 1]] }] : []));
}

/**
 * Reads a line in which a colon or an arrow follows each node that lines leave, such as "0: 1 2, 1: 2",
 * "0->1, 1->2" or the chain "0-1-2".
 * @param {string} line
 * @param {(line: string) => InputError} unclear
 * @returns {Fan[] | undefined} Nothing if the line has neither.
 */
function readMarkedLine(line, unclear) {
  const hasColon = line.includes(":");
  const hasArrow = line.search(ARROW) !== -1;
  if (hasColon && hasArrow) throw unclear(line);
  if (!hasColon && !hasArrow) return undefined;

  const [first, ...segments] = line.split(hasColon ? ":" : ARROW).map(readNodes);
  if (first.length !== 1) throw unclear(line);

  const fans = [];
  let [from] = first;
  for (const [index, nodes] of segments.entries()) {
    const isLast = index === segments.length - 1;
    // A lone node between two arrows is part of a chain. Between two colons, it could be either.
    const isChain = !isLast && nodes.length === 1;
    if ((isChain && hasColon) || (!isLast && nodes.length === 0)) throw unclear(line);
    fans.push({ from, targets: isLast || isChain ? nodes : nodes.slice(0, -1) });
    from = nodes[nodes.length - 1];
  }
  return fans;
}

/**
 * Reads a line whose punctuation groups its numbers, such as "(0,1),(1,2)", "0 1, 1 2" or "0,1 1,2".
 * @param {string} line
 * @param {(line: string) => InputError} unclear
 * @returns {Fan[] | undefined} Nothing if the numbers are not grouped.
 */
function readGroupedPairs(line, unclear) {
  const bracketed = [...line.matchAll(BRACKETED_PAIR)].map(([, from, to]) => readNodes(`${from} ${to}`));
  const hasBrackets = /[({].*\d|\d.*[)}]/.test(line);
  const hasLooseNumbers = /\d/.test(line.replace(BRACKETED_PAIR, ""));
  if (hasBrackets && hasLooseNumbers) throw unclear(line);
  if (hasBrackets) return bracketed.map(([from, to]) => ({ from, targets: [to] }));

  const hasBothSeparators = /\d\s+\d/.test(line) && /\d\s*,(?!0\d\d)\s*\d/.test(line);
  if (!hasBothSeparators) return undefined;
  for (const separator of [/,(?!0\d\d)/, /\s+/]) {
    const groups = line.split(separator).map(readNodes);
    const filled = groups.filter((nodes) => nodes.length > 0);
    if (filled.every((nodes) => nodes.length === 2))
      return filled.map(([from, to]) => ({ from, targets: [to] }));
  }
  throw unclear(line);
}

/** @param {number[][]} targetsByNode */
export function writeArrows(targetsByNode) {
  const lines = [];
  for (const [node, targets] of targetsByNode.entries()) {
    // The last node gets a line even if it has no arrows, so that the graph keeps its number of nodes.
    const isLastNode = node === targetsByNode.length - 1;
    if (targets.length > 0 || isLastNode) lines.push([`${node}:`, ...targets].join(" "));
  }
  return lines.join("\n");
}

/** @param {number[][]} edges */
export function writeEdges(edges) {
  return edges.map((edge) => edge.join("-")).join(" ");
}
