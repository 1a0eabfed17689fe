// The fields that positions are typed in: how each reads its text, and writes it back.

import { t } from "../language.js";
import { InputError, splitLines, readNumbers, readOneNumber, normalize, readRows } from "./reading.js";

/**
 * @typedef {object} Field
 * @property {string} label
 * @property {string} example
 * @property {(text: string) => unknown} read
 * @property {(value: any) => string} write
 * @property {"list" | "lines" | "switch"} [form]
 * @property {boolean} [followsMoves] a move sets it, so it is stale once the position is edited
 */

const MAX_NODES = 100_000;

/** @param {string} label @param {string} example @returns {Field} */
export const listField = (label, example) => ({
  label,
  example,
  form: "list",
  read: readNumbers,
  write: (counts) => counts.join(" "),
});

/** @param {string} label @param {string} example @returns {Field} */
export const pairField = (label, example) => ({ ...listField(label, example), read: readPair });

/** @param {string} label @param {string} example @returns {Field} */
export const optionalNumberField = (label, example) => ({
  label,
  example,
  read: readOneNumber,
  write: (count) => String(count ?? ""),
});

/** @param {string} label @param {string} example @returns {Field} */
export const numberField = (label, example) => ({
  ...optionalNumberField(label, example),
  read: (text) => readOneNumber(text) ?? refuse(t("Give a number.")),
});

/** @param {string} example @returns {Field} */
export const gridField = (example) => ({
  label: t("Rows, one a line"),
  example,
  form: "lines",
  read: readRows,
  write: (/** @type {string[][]} */ all) => all.map((row) => row.join(" ")).join("\n"),
});

/** @param {string} label @returns {Field} */
export const checkboxField = (label) => ({
  label,
  example: "",
  form: "switch",
  read: Boolean,
  write: (isOn) => (isOn ? "yes" : ""),
});

/** @type {Field} */
export const RULED_HEAPS_FIELD = {
  label: t("Heaps, one a line: a rule, then a size"),
  example: "kayles 10\nbash:3 7",
  form: "lines",
  read: (text) =>
    normalize(text)
      .split(/[\n;]/)
      .filter((line) => line.trim())
      .flatMap(ruledHeaps),
  write: (/** @type {{ rule: string, size: string }[]} */ heaps) =>
    heaps.map(({ rule, size }) => `${rule} ${size}`).join("\n"),
};

/** @type {Field} */
export const ARROWS_FIELD = {
  label: t("Arrows: a node on each line, then where it leads"),
  example: "0: 1 2\n2: 3",
  form: "lines",
  read: readArrows,
  write: (/** @type {number[][]} */ moves) =>
    moves
      .flatMap((targets, node) =>
        targets.length > 0 || node === moves.length - 1 ? `${node}: ${targets.join(" ")}`.trim() : [],
      )
      .join("\n"),
};

/** @type {Field} */
export const EDGES_FIELD = {
  label: t("Edges, such as 0-1"),
  example: "0-1 1-2 1-3 2-3 0-4",
  form: "lines",
  read: readEdges,
  write: (/** @type {number[][]} */ edges) => edges.map((edge) => edge.join("-")).join(" "),
};

/** @param {string} label @param {string} example @returns {Field} */
export const nodesField = (label, example) => ({
  ...listField(label, example),
  read: (text) => readNumbers(text).map(node),
});

/** @param {string} message @returns {never} */
function refuse(message) {
  throw new InputError(message);
}

/** @param {string} digits @returns {number} */
const node = (digits) =>
  Number(digits) < MAX_NODES ? Number(digits) : refuse(t("Number the nodes below {}.", MAX_NODES));

/** @param {string} text @returns {string[]} */
function readPair(text) {
  const heaps = readNumbers(text);
  return heaps.length === 2 ? heaps : refuse(t("This game has exactly two heaps."));
}

/** @param {string} line @returns {{ rule: string, size: string }[]} */
function ruledHeaps(line) {
  const [, rule, rest] =
    line
      .trim()
      .replace(/\s*([:-])\s*/g, "$1")
      .match(/^((?:\S*,\s+)*\S*)(.*)$/) ?? [];
  const sizes = readNumbers(rest);
  // In a set that is written with spaces, nothing says where the sizes start.
  if (sizes.length === 0 || /^\d+$/.test(rule) || (sizes.length > 1 && /^subtraction/i.test(rule))) {
    refuse(
      t("Write “{}” as a rule and then a size, such as “subtraction:1,3,4 7”.", line.trim().slice(0, 30)),
    );
  }
  return sizes.map((size) => ({ rule: rule.replace(/\s/g, "").toLowerCase(), size }));
}

/** @param {string} text @returns {number[][]} */
function readArrows(text) {
  if (text.includes("[")) refuse(t("Start each line with the node that its arrows leave, such as “0: 1 2”."));
  const arrows = splitLines(text).map((line) => {
    const parts = line.split(/:|-+>?|>|→/);
    if (parts.length > 2 || (parts.length === 2 && readNumbers(parts[0]).length !== 1)) {
      refuse(t("Start each line with the node that its arrows leave, such as “0: 1 2”."));
    }
    return readNumbers(parts.join(" ")).map(node);
  });
  /** @type {number[][]} */
  const moves = Array.from(
    { length: arrows.flat().reduce((most, node) => Math.max(most, node + 1), 0) },
    () => [],
  );
  arrows.forEach(([from, ...targets]) => moves[from]?.push(...targets));
  return moves;
}

/** @param {string} text @returns {number[][]} */
function readEdges(text) {
  return splitLines(text).flatMap((line) => {
    const ends = readNumbers(line.replace(/[-–—]/g, " ")).map(node);
    if (ends.length % 2 === 1 || /\d\s*[-–—]\s*\d+\s*[-–—]/.test(line))
      refuse(t("Give each edge as its two nodes, such as “0-1 1-2”."));
    return ends.flatMap((end, index) => (index % 2 === 0 ? [[end, ends[index + 1]]] : []));
  });
}
