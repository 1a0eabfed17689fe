// The kinds of field in which positions are typed. Each reads its text into a value for the API, and writes
// such a value back as text.

import { t, translatable } from "../../language.js";
import { readArrows, readEdges, readNodes, writeArrows, writeEdges } from "./graph-text.js";
import { InputError, excerpt, normalize, readNumbers, readOneNumber, readRows } from "./reading.js";

/**
 * @typedef {object} Field
 * @property {string} label In English.
 * @property {string} example The text that the field starts with.
 * @property {"number" | "list" | "lines" | "checkbox"} kind Decides which control the editor shows.
 * @property {(text: string) => unknown} read Throws an `InputError` if the text cannot be read.
 * @property {(value: any) => string} write
 * @property {boolean} [isSetByMoves] Whether each move sets this field, so that its value no longer applies
 *   once the player edits the position.
 */
/** @typedef {{ rule: string, size: string }} RuledHeap A heap with a rule of its own, in a sum of games. */

/** The text that stands for a ticked checkbox. An unticked one is the empty text. */
export const CHECKED_TEXT = "yes";

/** The ways in which a link may tick a checkbox, or leave it unticked. */
const YES = /^(yes|true|on|1)$/i;
const NO = /^(no|false|off|0|)$/i;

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
  return {
    label: translatable("Rows, one per line"),
    example,
    kind: "lines",
    read: readRows,
    write: writeRows,
  };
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
    read: readCheckbox,
    write: (isChecked) => (isChecked ? CHECKED_TEXT : ""),
  };
}

/** @type {Field} */
export const RULED_HEAPS_FIELD = {
  label: translatable("Heaps, one per line: a rule, then a size"),
  example: "kayles 10\nbash:3 7",
  kind: "lines",
  read: readRuledHeaps,
  write: writeRuledHeaps,
};

/** @type {Field} */
export const ARROWS_FIELD = {
  label: translatable("Arrows: a node on each line, then where it leads"),
  example: "0: 1 2\n2: 3",
  kind: "lines",
  read: readArrows,
  write: writeArrows,
};

/** @type {Field} */
export const EDGES_FIELD = {
  label: translatable("Edges, such as 0-1"),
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

/** @param {string} text A checkbox's text. */
export function isTicked(text) {
  return YES.test(text);
}

/** @param {string} text */
function readCheckbox(text) {
  if (YES.test(text) || NO.test(text)) return isTicked(text);
  throw new InputError(t("The link says “{}” for the checkbox. Is that yes or no?", excerpt(text)));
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
  const lines = normalize(text).split(/[\r\n;]/);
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
  const [, ruleText, sizesText] = compactLine.match(/^((?:\S*,\s+)*\S*)(.*)$/s) ?? [];
  const hasSecondRule = /[a-z]{2}/i.test(sizesText);
  if (hasSecondRule) throw new InputError(t("Put each rule on a line of its own, with its sizes after it."));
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
