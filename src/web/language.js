// The page's two languages, English and Simplified Chinese.
//
// Every text is written in English, and is the key of its translation in the folder `chinese/`.

import { CAT_TEXTS } from "./chinese/cat.js";
import { NIM_TEXTS } from "./chinese/nim.js";
import { PAGE_TEXTS } from "./chinese/page.js";

/** @typedef {"en" | "zh-Hans"} Language */

/** @type {Record<string, string | undefined>} */
const CHINESE = { ...PAGE_TEXTS, ...CAT_TEXTS, ...NIM_TEXTS };

/** @type {Language} */
let language = "en";

/** @param {Language} chosen */
export function setLanguage(chosen) {
  language = chosen;
}

/**
 * Translates a text into the reader's language, and fills its blanks. Each `{}` takes the next value. A blank
 * such as `{1}` takes the value with that index, which lets a translation change their order.
 * @param {string} english
 * @param {(string | number | bigint)[]} values
 * @returns {string}
 */
export function t(english, ...values) {
  const translation = language === "en" ? undefined : CHINESE[english];
  const template = translation || english;

  let nextIndex = 0;
  return template.replace(/\{(\d?)\}/g, (_, index) => {
    if (index !== "") return String(values[index]);
    const value = values[nextIndex];
    nextIndex++;
    return String(value);
  });
}

/**
 * Marks a text in a constant, which is passed through `t` only when it is shown. The test of the translations
 * finds the text by this mark.
 * @param {string} english
 */
export function translatable(english) {
  return english;
}

/**
 * A count with its noun, such as "1 wall" or "2 walls".
 * @param {string} plural A text such as "{} walls". Its singular must be the same without the last "s".
 * @param {number | bigint} count
 */
export function counted(plural, count) {
  const isSingular = language === "en" && String(count) === "1";
  return t(isSingular ? plural.replace(/s$/, "") : plural, count);
}

/**
 * Joins sentences as the reader's language does. Falsy parts are left out, so a part may be written as
 * `condition && text`.
 * @param {(string | false | null | undefined)[]} parts
 */
export function sentences(...parts) {
  return parts.filter(Boolean).join(language === "en" ? " " : "");
}

/** @param {string} date Such as "2026-12-25". */
export function dateInWords(date) {
  return new Date(date).toLocaleDateString(language, { month: "long", day: "numeric", timeZone: "UTC" });
}
