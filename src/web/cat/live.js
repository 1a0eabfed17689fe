// Keeps up with a session that others may change.

import { routeUrl, get, hasCode } from "../api.js";
import { setWaiting } from "../connection.js";

/** @import { Schemas } from "../api.js" */

/** A stream that is silent for this many milliseconds has missed two heartbeats. */
const STALL_TIMEOUT_MS = 40_000;
const RECONNECT_DELAY_MS = 2000;

/**
 * @param {string} id
 * @param {(session: Schemas["Session"], overrules: boolean) => void} onSession `overrules` says that this is the
 *   server's state even if a later version has been seen, which happens when its store has lost moves
 * @param {() => void} onGone is called if the session expires or is deleted
 * @returns {{ reconnect: () => void, stop: () => void }}
 */
export function followSession(id, onSession, onGone) {
  /** @type {EventSource | undefined} */
  let source;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;
  let stopped = false;

  /** @param {number} delay */
  function connectIn(delay) {
    clearTimeout(timer);
    timer = setTimeout(() => {
      setWaiting(connect, true);
      connect();
    }, delay);
  }

  // Browsers allow six connections to a server, so a hidden tab gives up its own.
  function connect() {
    source?.close();
    clearTimeout(timer);
    if (stopped || document.hidden) return setWaiting(connect, false);
    connectIn(STALL_TIMEOUT_MS);
    /** @type {Schemas["Session"] | undefined} */
    let last;
    /** @param {Schemas["Session"]} session */
    const hear = (session) => {
      connectIn(STALL_TIMEOUT_MS);
      setWaiting(connect, false);
      onSession(session, !last || session.version <= last.version);
      last = session;
    };
    source = new EventSource(routeUrl(`/cat/sessions/${id}/events?heartbeats=true`));
    source.addEventListener("session", (event) => hear(JSON.parse(event.data)));
    source.addEventListener("heartbeat", () => last && hear(last));
    source.addEventListener("closed", (event) => JSON.parse(event.data).reason === "shutdown" || end());
    source.addEventListener("error", retry);
  }

  // The browser would give up on a stream that was refused, and does not say why it was.
  async function retry() {
    source?.close();
    setWaiting(connect, true);
    connectIn(RECONNECT_DELAY_MS);
    const error = await get(`/cat/sessions/${id}`).catch((error) => error);
    if (!stopped && hasCode(error, "session_not_found")) end();
  }

  function stop() {
    stopped = true;
    document.removeEventListener("visibilitychange", connect);
    connect();
  }

  function end() {
    stop();
    onGone();
  }

  document.addEventListener("visibilitychange", connect);
  connect();
  return { reconnect: connect, stop };
}
