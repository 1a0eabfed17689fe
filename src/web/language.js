// English and Simplified Chinese. Every text is written in English, and `chinese.js` has it as a key.

import { CHINESE } from "./chinese.js";
import { byId } from "./dom.js";
import { load, save } from "./storage.js";

const preferred = navigator.languages.find((tag) => /^(en|zh)\b/.test(tag)) ?? "en";
const isChinese = load("language", preferred).startsWith("zh");

/**
 * A text in the reader's language. Each `{}` takes the next value, and `{1}` the one with that index.
 * @param {string} english @param {(string | number | bigint)[]} values
 * @returns {string}
 */
export function t(english, ...values) {
  let next = 0;
  return ((isChinese && CHINESE[english]) || english).replace(/\{(\d?)\}/g, (_, index) =>
    String(values[index || next++]),
  );
}

/** "1 wall" or "2 walls", from the plural. @param {string} plural @param {number | bigint} count @returns {string} */
export const counted = (plural, count) =>
  !isChinese && String(count) === "1" ? `1 ${plural.slice(3, -1)}` : t(plural, count);

/** Joins those that are not empty. @param {(string | false | null | undefined)[]} parts @returns {string} */
export const sentences = (...parts) => parts.filter(Boolean).join(isChinese ? "" : " ");

function translatePage() {
  document.documentElement.lang = "zh-Hans";
  for (const element of document.body.querySelectorAll("*")) {
    if (element.ariaLabel) element.ariaLabel = t(element.ariaLabel);
    for (const node of element.childNodes) {
      if (!(node instanceof Text)) continue;
      // A long text is wrapped over several lines of `index.html`.
      const english = node.data.trim().replace(/\s+/g, " ");
      if (english) node.data = t(english);
    }
  }
}

if (isChinese) translatePage();
Object.assign(
  byId("language"),
  isChinese ? { textContent: "English", lang: "en" } : { textContent: "中文", lang: "zh-Hans" },
);
// Every game and every text that was typed survives a reload.
byId("language").addEventListener("click", () => {
  save("language", isChinese ? "en" : "zh");
  location.reload();
});
