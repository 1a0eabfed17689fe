// Keeps up with a session that others may change.

import { Problem, get } from "../api.js";
import { byId } from "../dom.js";

/** @import { Schemas } from "../api.js" */

/**
 * @param {string} id
 * @param {(session: Schemas["Session"]) => void} onSession
 * @param {() => void} onGone is called if the session expires or is deleted
 * @returns {() => void} stops following
 */
export function follow(id, onSession, onGone) {
  /** @type {EventSource | undefined} */
  let source;
  let stopped = false;

  // Browsers allow six connections to a server, so a hidden tab gives up its own.
  function connect() {
    source?.close();
    byId("connection").hidden = true;
    if (stopped || document.hidden) return;
    const opened = (source = new EventSource(`/cat/sessions/${id}/events`));
    opened.addEventListener("session", (event) => {
      byId("connection").hidden = true;
      onSession(JSON.parse(event.data));
    });
    opened.addEventListener("closed", (event) => JSON.parse(event.data).reason === "shutdown" || onGone());
    opened.addEventListener("error", () => {
      byId("connection").hidden = false;
      // The browser retries a broken stream by itself, but not a refused one, and does not say why it was refused.
      if (opened.readyState === EventSource.CLOSED) findOutWhy();
    });
  }

  async function findOutWhy() {
    const error = await get(`/cat/sessions/${id}`).catch((error) => error);
    if (stopped) return;
    if (error instanceof Problem && error.code === "session_not_found") onGone();
    else setTimeout(() => stopped || connect(), 3000);
  }

  document.addEventListener("visibilitychange", connect);
  connect();
  return () => {
    stopped = true;
    document.removeEventListener("visibilitychange", connect);
    connect();
  };
}
