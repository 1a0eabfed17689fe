// The banner that says when the server cannot be reached. There is one for the whole page.

import { setText } from "./dom.js";
import { t } from "./language.js";

const RETRY_DELAY_MS = 2000;

/**
 * The requests and streams that are waiting for the server. The banner shows while there are any.
 * @type {Set<unknown>}
 */
const waiters = new Set();

/** Fires the event `back` when nothing is waiting for the server any more. */
export const connection = new EventTarget();

/**
 * @param {unknown} waiter Any value that identifies the request or stream.
 * @param {boolean} isWaiting
 */
export function setWaiting(waiter, isWaiting) {
  if (isWaiting) {
    waiters.add(waiter);
  } else if (waiters.has(waiter)) {
    waiters.delete(waiter);
    if (waiters.size === 0) connection.dispatchEvent(new Event("back"));
  }
  setText("connection", waiters.size > 0 ? t("No connection. Trying again…") : "");
}

/**
 * Marks `waiter` as waiting, and calls `retry` after a delay if it is still waiting then.
 * @param {unknown} waiter
 * @param {() => void} retry
 */
export function retryLater(waiter, retry) {
  setWaiting(waiter, true);
  setTimeout(() => {
    if (waiters.has(waiter)) retry();
  }, RETRY_DELAY_MS);
}
