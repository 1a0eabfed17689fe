// Numbers as people type them. They stay strings, which the server reads exactly.

import { t } from "../language.js";

/** Something that the player typed or chose cannot be used. Its message says why. */
export class InputError extends Error {}

const MAX_NUMBER = 10n ** 18n;
/** Such as 1,000 or 12,345,678. */
const GROUPED = /^\d{1,3}(,\d{3})+$/;

/** Full-width forms become plain ones, raised digits a power, and what cannot be seen a space. @param {string} text @returns {string} */
export const normalize = (text) =>
  text
    .replace(/[⁰¹²³⁴-⁹]+/g, "^$&")
    .normalize("NFKC")
    .replace(/、/g, ",")
    .replace(/[\u200b-\u200f\u2060]/g, " ");

/** @param {string} word @returns {string} */
function whole(word) {
  const [, digits, form, exponent] = word.match(/^(\d+)(?:([e^])(\d{1,2}))?$/i) ?? [];
  if (!digits) throw new InputError(t("“{}” is not a whole number from 0 up.", word.slice(0, 30)));
  if (/^0\d\d$/.test(word))
    throw new InputError(t("Is “{}” part of the number before it? Write each number without spaces.", word));
  const value =
    form === "^"
      ? BigInt(digits.slice(0, 20)) ** BigInt(exponent)
      : BigInt(digits) * 10n ** BigInt(exponent ?? 0);
  if (value > MAX_NUMBER) throw new InputError(t("A number can be at most 10^18."));
  return String(value);
}

/** Commas part numbers, except in a word such as 1,000, where what follows one could not be a number of its own. @param {string} text @returns {string[]} */
export function readNumbers(text) {
  const words = normalize(text)
    .split(/[\s;()[\]{}]+/)
    .map((word) => word.replace(/^,+|,+$/g, ""));
  return words.flatMap((word) => {
    if (!GROUPED.test(word)) return word.split(",").filter(Boolean).map(whole);
    const joined = word.replaceAll(",", "");
    if (word.includes(",0")) return whole(joined);
    throw new InputError(
      t("Is {} one number or several? Write {} or {}.", word, joined, word.replaceAll(",", " ")),
    );
  });
}

/** @param {string} text @returns {string | null} nothing for an empty field */
export function readOneNumber(text) {
  const [first = null, ...more] = readNumbers(text);
  if (more.length > 0) throw new InputError(t("Give one number, not several."));
  return first;
}

/** A line ends at a line end, a semicolon or a closing bracket. @param {string} text @returns {string[]} */
export const splitLines = (text) =>
  normalize(text)
    .split(/[\n;\]|]/)
    .filter((line) => /[^\s,[]/.test(line));

/** @param {string} line @returns {string[]} */
function row(line) {
  const ungrouped = line.replace(/\b\d{1,3}(,\d{3})+\b/g, "0");
  if (/\d\s+\d/.test(ungrouped) && /\d\s*,\s*\d/.test(ungrouped))
    throw new InputError(t("Is that one row or several? Put each row on a line of its own."));
  return readNumbers(line);
}

/** @param {string} text @returns {string[][]} */
export function readRows(text) {
  const all = splitLines(normalize(text).replace(/[)}]/g, "]")).map(row);
  const odd = all.findIndex(({ length }) => length !== all[0].length);
  if (odd >= 0)
    throw new InputError(t("Row {} is not as long as row 0. Give every row the same length.", odd));
  return all;
}
