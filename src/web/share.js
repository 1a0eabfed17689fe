// The dialog that shows a link or a result, and copies it to the clipboard.

import { byId, setText, showDialog } from "./dom.js";
import { t } from "./language.js";

export function setUpSharing() {
  byId("copy").addEventListener("click", copy);
}

/**
 * A link to this page.
 * @param {string} hash Such as "#cat/daily".
 */
export function linkTo(hash) {
  return new URL(hash, location.href).href;
}

/**
 * Shows a text for the player to pass on, and copies it. WebKit lets a page copy only while it handles a
 * click, so call this from the click's own handler, before any `await`.
 * @param {string} text
 * @param {string} explanation
 */
export function share(text, explanation) {
  byId("link", HTMLTextAreaElement).value = text;
  setText("link-note", explanation);
  setText("copy-status", "");
  showDialog("share-dialog");
  copy();
}

async function copy() {
  const field = byId("link", HTMLTextAreaElement);
  try {
    await navigator.clipboard.writeText(field.value);
    setText("copy-status", t("Copied."));
  } catch {
    // A page that is served over plain HTTP has no clipboard.
    field.select();
    setText("copy-status", t("The browser did not allow copying. The text is selected for you to copy."));
  }
}
