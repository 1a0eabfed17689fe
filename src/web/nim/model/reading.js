// Reads numbers as people type them, such as "1,000", "10^18" or "1e9".
//
// The results are strings of digits, because a JavaScript number cannot hold 10^18 exactly. The server
// accepts numbers as strings.

import { t } from "../../language.js";

/** Says why something that the player typed or chose cannot be used. Its message is shown as it is. */
export class InputError extends Error {}

/** The largest number that the API accepts. */
export const MAX_NUMBER = 10n ** 18n;

/** A base with this many digits is above `MAX_NUMBER` already, so further digits need not be read. */
const MAX_BASE_DIGITS = 20;

const MAX_EXCERPT_LENGTH = 30;

/** A number with commas between its thousands, such as 1,000 or 12,345,678. */
const GROUPED_NUMBER = /^\d{1,3}(,\d{3})+$/;

const SUPERSCRIPT_DIGITS = /[⁰¹²³⁴-⁹]+/g;
const INVISIBLE_CHARACTERS = /[\u200b-\u200f\u2060]/g;

/**
 * The start of a text, short enough to quote in a message.
 * @param {string} text
 */
export function excerpt(text) {
  return text.slice(0, MAX_EXCERPT_LENGTH);
}

/**
 * Turns what other keyboards and pasted text bring into plain characters: "10²" becomes "10^2", full-width
 * digits and Chinese commas become ASCII, and invisible characters become spaces.
 * @param {string} text
 */
export function normalize(text) {
  return text
    .replace(SUPERSCRIPT_DIGITS, (digits) => `^${digits}`)
    .normalize("NFKC")
    .replaceAll("、", ",")
    .replace(INVISIBLE_CHARACTERS, " ");
}

/**
 * Reads one whole number, such as "12", "2^10" or "1e9".
 * @param {string} word
 * @returns {string}
 */
function readWholeNumber(word) {
  const match = word.match(/^(\d+)(?:([e^])(\d{1,2}))?$/i);
  if (!match) throw new InputError(t("“{}” is not a whole number from 0 up.", excerpt(word)));

  // Three digits that start with 0 are most likely the end of a number such as "1 000".
  if (/^0\d\d$/.test(word)) {
    throw new InputError(t("Is “{}” part of the number before it? Write each number without spaces.", word));
  }

  const [, digits, operator, exponent = "0"] = match;
  const value =
    operator === "^"
      ? BigInt(digits.slice(0, MAX_BASE_DIGITS)) ** BigInt(exponent)
      : BigInt(digits) * 10n ** BigInt(exponent);
  if (value > MAX_NUMBER) throw new InputError(t("A number can be at most 10^18."));
  return String(value);
}

/**
 * Reads a word that may hold commas. "3,4" is two numbers. "1,000" is one, because "000" is no number of its
 * own. "100,200" could be either, so it is refused.
 * @param {string} word
 * @returns {string[]}
 */
function readWord(word) {
  if (!GROUPED_NUMBER.test(word)) {
    const parts = word.split(",").filter((part) => part !== "");
    return parts.map(readWholeNumber);
  }

  const asOneNumber = word.replaceAll(",", "");
  if (word.includes(",0")) return [readWholeNumber(asOneNumber)];
  const asSeveralNumbers = word.replaceAll(",", " ");
  throw new InputError(
    t("Is {} one number or several? Write {} or {}.", word, asOneNumber, asSeveralNumbers),
  );
}

/**
 * Reads numbers that are separated by spaces, commas, semicolons or brackets.
 * @param {string} text
 * @returns {string[]}
 */
export function readNumbers(text) {
  const words = normalize(text).split(/[\s;()[\]{}]+/);
  const withoutOuterCommas = words.map((word) => word.replace(/^,+|,+$/g, ""));
  return withoutOuterCommas.flatMap(readWord);
}

/**
 * @param {string} text
 * @returns {string | null} `null` if the text holds no number.
 */
export function readOneNumber(text) {
  const numbers = readNumbers(text);
  if (numbers.length > 1) throw new InputError(t("Give one number, not several."));
  return numbers[0] ?? null;
}

/**
 * Splits a text at line breaks, semicolons, bars and closing square brackets. Lines that hold nothing but
 * spaces, commas and opening square brackets are dropped.
 * @param {string} text
 */
export function splitLines(text) {
  const lines = normalize(text).split(/[\r\n;\]|]/);
  return lines.filter((line) => /[^\s,[]/.test(line));
}

/** @param {string} line */
function readRow(line) {
  // A line with both kinds of separator, such as "1 2, 3 0", may be meant as several rows. The commas inside
  // a number such as 1,000 are not separators, so such numbers are replaced before looking.
  const withoutGroupedNumbers = line.replace(/\b\d{1,3}(,\d{3})+\b/g, "0");
  const separatesWithSpaces = /\d\s+\d/.test(withoutGroupedNumbers);
  const separatesWithCommas = /\d\s*,\s*\d/.test(withoutGroupedNumbers);
  if (separatesWithSpaces && separatesWithCommas) {
    throw new InputError(t("Is that one row or several? Put each row on a line of its own."));
  }
  return readNumbers(line);
}

/**
 * Reads a grid of numbers. Any kind of closing bracket ends a row, so "(1,2),(3,4)" has two rows.
 * @param {string} text
 * @returns {string[][]}
 */
export function readRows(text) {
  const withSquareBrackets = normalize(text).replace(/[)}]/g, "]");
  const rows = splitLines(withSquareBrackets).map(readRow);
  for (const [index, row] of rows.entries()) {
    if (row.length !== rows[0].length) {
      throw new InputError(t("Row {} is not as long as row 0. Give every row the same length.", index));
    }
  }
  return rows;
}
