// The kinds of field in which positions are typed. Each reads its text into a value for the API, and writes
// such a value back as text.

import { t } from "../../language.js";
import {
  InputError,
  excerpt,
  normalize,
  readNumbers,
  readOneNumber,
  readRows,
  splitLines,
} from "./reading.js";

/**
 * @typedef {object} Field
 * @property {string} label
 * @property {string} example The text that the field starts with.
 * @property {"number" | "list" | "lines" | "checkbox"} kind Decides which control the editor shows.
 * @property {(text: string) => unknown} read Throws an `InputError` if the text cannot be read.
 * @property {(value: any) => string} write
 * @property {boolean} [isSetByMoves] Whether each move sets this field, so that its value no longer applies
 *   once the player edits the position.
 */
/** @typedef {{ rule: string, size: string }} RuledHeap A heap with a rule of its own, in a sum of games. */

const MAX_NODES = 100_000;

/** The text that stands for a ticked checkbox. An unticked one is the empty text. */
export const CHECKED_TEXT = "yes";

/**
 * A field for any number of numbers.
 * @param {string} label
 * @param {string} example
 * @returns {Field}
 */
export function listField(label, example) {
  return { label, example, kind: "list", read: readNumbers, write: (numbers) => numbers.join(" ") };
}

/**
 * A field for exactly two heaps.
 * @param {string} label
 * @param {string} example
 * @returns {Field}
 */
export function pairField(label, example) {
  return { ...listField(label, example), read: readPair };
}

/**
 * A field for a list of a graph's nodes.
 * @param {string} label
 * @param {string} example
 * @returns {Field}
 */
export function nodesField(label, example) {
  return { ...listField(label, example), read: readNodes };
}

/**
 * @param {string} label
 * @param {string} example
 * @returns {Field}
 */
export function optionalNumberField(label, example) {
  return { label, example, kind: "number", read: readOneNumber, write: (number) => String(number ?? "") };
}

/**
 * @param {string} label
 * @param {string} example
 * @returns {Field}
 */
export function numberField(label, example) {
  return { ...optionalNumberField(label, example), read: readRequiredNumber };
}

/**
 * A field for rows of numbers that are all equally long.
 * @param {string} example
 * @returns {Field}
 */
export function gridField(example) {
  return { label: t("Rows, one per line"), example, kind: "lines", read: readRows, write: writeRows };
}

/**
 * @param {string} label
 * @returns {Field}
 */
export function checkboxField(label) {
  return {
    label,
    example: "",
    kind: "checkbox",
    read: (text) => text !== "",
    write: (isChecked) => (isChecked ? CHECKED_TEXT : ""),
  };
}

/** @type {Field} */
export const RULED_HEAPS_FIELD = {
  label: t("Heaps, one per line: a rule, then a size"),
  example: "kayles 10\nbash:3 7",
  kind: "lines",
  read: readRuledHeaps,
  write: writeRuledHeaps,
};

/** @type {Field} */
export const ARROWS_FIELD = {
  label: t("Arrows: a node on each line, then where it leads"),
  example: "0: 1 2\n2: 3",
  kind: "lines",
  read: readArrows,
  write: writeArrows,
};

/** @type {Field} */
export const EDGES_FIELD = {
  label: t("Edges, such as 0-1"),
  example: "0-1 1-2 1-3 2-3 0-4",
  kind: "lines",
  read: readEdges,
  write: writeEdges,
};

/** @param {string} text */
function readRequiredNumber(text) {
  const number = readOneNumber(text);
  if (number === null) throw new InputError(t("Give a number."));
  return number;
}

/** @param {string} text */
function readPair(text) {
  const heaps = readNumbers(text);
  if (heaps.length !== 2) throw new InputError(t("This game has exactly two heaps."));
  return heaps;
}

/** @param {string} text */
function readNodes(text) {
  const nodes = readNumbers(text).map(Number);
  if (nodes.some((node) => node >= MAX_NODES))
    throw new InputError(t("Number the nodes below {}.", MAX_NODES));
  return nodes;
}

/** @param {string[][]} rows */
function writeRows(rows) {
  return rows.map((row) => row.join(" ")).join("\n");
}

/**
 * @param {string} text
 * @returns {RuledHeap[]}
 */
function readRuledHeaps(text) {
  const lines = normalize(text).split(/[\n;]/);
  const filledLines = lines.map((line) => line.trim()).filter((line) => line !== "");
  return filledLines.flatMap(readRuledHeapsLine);
}

/**
 * Reads a rule and one or more sizes, such as "bash:3 7 10".
 * @param {string} line
 * @returns {RuledHeap[]}
 */
function readRuledHeapsLine(line) {
  // Spaces around a colon or a dash are dropped. The rule then ends at the first space that does not follow a
  // comma, so "subtraction: 1, 3, 4 7" is one heap of 7.
  const compactLine = line.replace(/\s*([:-])\s*/g, "$1");
  const [, ruleText, sizesText] = compactLine.match(/^((?:\S*,\s+)*\S*)(.*)$/) ?? [];
  const sizes = readNumbers(sizesText);

  const lacksRule = /^\d+$/.test(ruleText);
  // In "subtraction:1 3 4 7", nothing says where the set ends and the sizes start.
  const isAmbiguous = sizes.length > 1 && /^subtraction/i.test(ruleText);
  if (sizes.length === 0 || lacksRule || isAmbiguous) {
    throw new InputError(
      t("Write “{}” as a rule and then a size, such as “subtraction:1,3,4 7”.", excerpt(line)),
    );
  }

  const rule = ruleText.replace(/\s/g, "").toLowerCase();
  return sizes.map((size) => ({ rule, size }));
}

/** @param {RuledHeap[]} heaps */
function writeRuledHeaps(heaps) {
  return heaps.map(({ rule, size }) => `${rule} ${size}`).join("\n");
}

function badArrowsError() {
  return new InputError(t("Start each line with the node that its arrows leave, such as “0: 1 2”."));
}

/**
 * @param {string} text
 * @returns {number[][]} For each node, the nodes that its arrows lead to.
 */
function readArrows(text) {
  // The API's own form, such as [[1, 2], []], does not name the nodes that the arrows leave.
  if (text.includes("[")) throw badArrowsError();
  const lines = splitLines(text).map(readArrowsLine);

  const nodeCount = lines.flat().reduce((count, node) => Math.max(count, node + 1), 0);
  /** @type {number[][]} */
  const targetsByNode = Array.from({ length: nodeCount }, () => []);
  for (const [from, ...targets] of lines) {
    if (from !== undefined) targetsByNode[from].push(...targets);
  }
  return targetsByNode;
}

/**
 * Reads a line such as "0: 1 2", "0 -> 1 2" or "0 1 2".
 * @param {string} line
 * @returns {number[]} The node that the arrows leave, followed by the nodes that they lead to.
 */
function readArrowsLine(line) {
  const parts = line.split(/:|-+>?|>|→/);
  if (parts.length > 2) throw badArrowsError();
  if (parts.length === 2 && readNumbers(parts[0]).length !== 1) throw badArrowsError();
  return readNodes(parts.join(" "));
}

/** @param {number[][]} targetsByNode */
function writeArrows(targetsByNode) {
  const lines = [];
  for (const [node, targets] of targetsByNode.entries()) {
    // The last node gets a line even if it has no arrows, so that the graph keeps its number of nodes.
    const isLastNode = node === targetsByNode.length - 1;
    if (targets.length > 0 || isLastNode) lines.push([`${node}:`, ...targets].join(" "));
  }
  return lines.join("\n");
}

/**
 * @param {string} text
 * @returns {number[][]} The two nodes of each edge.
 */
function readEdges(text) {
  const edges = [];
  for (const line of splitLines(text)) {
    const ends = readNodes(line.replace(/[-–—]/g, " "));
    // A chain such as "0-1-2-3" would be misread as the two edges 0-1 and 2-3.
    const hasChain = /\d\s*[-–—]\s*\d+\s*[-–—]/.test(line);
    if (ends.length % 2 === 1 || hasChain) {
      throw new InputError(t("Give each edge as its two nodes, such as “0-1 1-2”."));
    }
    for (let index = 0; index < ends.length; index += 2) edges.push([ends[index], ends[index + 1]]);
  }
  return edges;
}

/** @param {number[][]} edges */
function writeEdges(edges) {
  return edges.map((edge) => edge.join("-")).join(" ");
}
