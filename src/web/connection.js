// Whether the server can be reached, shown in one place for the whole page.

import { setText } from "./dom.js";
import { t } from "./language.js";

const RETRY_DELAY_MS = 2000;

/** The requests and streams that are waiting for the server. @type {Set<unknown>} */
const waiting = new Set();

/** Sends `back` when the last of them is through. */
export const connection = new EventTarget();

/** @param {unknown} who @param {boolean} isWaiting */
export function setWaiting(who, isWaiting) {
  if (isWaiting) waiting.add(who);
  else if (waiting.delete(who) && waiting.size === 0) connection.dispatchEvent(new Event("back"));
  setText("connection", waiting.size > 0 ? t("No connection. Trying again…") : "");
}

/** Shows `who` as waiting, and calls `retry` in a while unless it has stopped. @param {unknown} who @param {() => void} retry */
export function retryLater(who, retry) {
  setWaiting(who, true);
  setTimeout(() => waiting.has(who) && retry(), RETRY_DELAY_MS);
}
