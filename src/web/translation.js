// Chooses the reader's language, translates `index.html`, and sets up the button that switches the language.

import { byId } from "./dom.js";
import { setLanguage, t } from "./language.js";
import { load, save } from "./storage.js";

export function setUpLanguage() {
  const browserLanguage = navigator.languages.find((tag) => /^(en|zh)\b/.test(tag)) ?? "en";
  const isChinese = load("language", browserLanguage).startsWith("zh");
  if (isChinese) {
    setLanguage("zh-Hans");
    document.documentElement.lang = "zh-Hans";
    translateMarkup();
  }

  // The button names the other language, in that language.
  const button = byId("language");
  button.textContent = isChinese ? "English" : "中文";
  button.lang = isChinese ? "en" : "zh-Hans";
  button.addEventListener("click", () => {
    save("language", isChinese ? "en" : "zh");
    // Every game and every typed text survives a reload.
    location.reload();
  });
}

function translateMarkup() {
  for (const element of document.body.querySelectorAll("*")) {
    const label = element.getAttribute("aria-label");
    if (label) element.setAttribute("aria-label", t(label));
    for (const node of element.childNodes) {
      if (!(node instanceof Text)) continue;
      // A long text is wrapped over several lines of `index.html`.
      const english = node.data.trim().replace(/\s+/g, " ");
      if (english) node.data = t(english);
    }
  }
}
