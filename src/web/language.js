// The page's two languages, English and Simplified Chinese.
//
// Every text is written in English, and is the key of its translation in `chinese.js`. Importing this module
// translates `index.html` and sets up the button that switches the language.

import { CHINESE } from "./chinese.js";
import { byId } from "./dom.js";
import { load, save } from "./storage.js";

const browserLanguage = navigator.languages.find((tag) => /^(en|zh)\b/.test(tag)) ?? "en";
const isChinese = load("language", browserLanguage).startsWith("zh");

/**
 * Translates a text into the reader's language, and fills its blanks. Each `{}` takes the next value. A blank
 * such as `{1}` takes the value with that index, which lets a translation change their order.
 * @param {string} english
 * @param {(string | number | bigint)[]} values
 * @returns {string}
 */
export function t(english, ...values) {
  const translation = isChinese ? CHINESE[english] : undefined;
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
 * A count with its noun, such as "1 wall" or "2 walls".
 * @param {string} plural A text such as "{} walls". Its singular must be the same without the last "s".
 * @param {number | bigint} count
 */
export function counted(plural, count) {
  const isSingular = !isChinese && String(count) === "1";
  return t(isSingular ? plural.replace(/s$/, "") : plural, count);
}

/**
 * Joins sentences as the reader's language does. Falsy parts are left out, so a part may be written as
 * `condition && text`.
 * @param {(string | false | null | undefined)[]} parts
 */
export function sentences(...parts) {
  return parts.filter(Boolean).join(isChinese ? "" : " ");
}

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

/** The button names the other language, in that language. */
function setUpLanguageButton() {
  const button = byId("language");
  button.textContent = isChinese ? "English" : "中文";
  button.lang = isChinese ? "en" : "zh-Hans";
  button.addEventListener("click", () => {
    save("language", isChinese ? "en" : "zh");
    // Nothing is lost by this, because every game and every typed text survives a reload.
    location.reload();
  });
}

if (isChinese) translatePage();
setUpLanguageButton();
