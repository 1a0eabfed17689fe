// Follows a session's stream of events, and reconnects when the stream breaks or stalls.

import { get, hasCode, routeUrl } from "../../api.js";
import { setWaiting } from "../../connection.js";

/** @import { Schemas } from "../../api.js" */

/** The server sends a heartbeat every 15 seconds, so a stream that is silent for this long has missed two. */
const STALL_TIMEOUT_MS = 40_000;

const RECONNECT_DELAY_MS = 2000;

/**
 * @param {string} id
 * @param {(session: Schemas["Session"], isAuthoritative: boolean) => void} onSession Is called with each
 *   state, and with the last state again at each heartbeat. `isAuthoritative` says that this is the server's
 *   present state even if a later version has been seen, which happens when its store has lost moves.
 * @param {() => void} onGone Is called if the session expires or is deleted.
 * @returns {{ reconnect: () => void, stop: () => void }}
 */
export function followSession(id, onSession, onGone) {
  /** Identifies this stream to `setWaiting`. */
  const waiter = Symbol("stream");
  /** @type {EventSource | undefined} */
  let source;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let reconnectTimer;
  /**
   * The last state that came over the present connection.
   * @type {Schemas["Session"] | undefined}
   */
  let lastSession;
  let isStopped = false;

  /**
   * Replaces any reconnection that was planned before.
   * @param {number} delayMs
   */
  function reconnectIn(delayMs) {
    clearTimeout(reconnectTimer);
    reconnectTimer = setTimeout(() => {
      setWaiting(waiter, true);
      connect();
    }, delayMs);
  }

  function disconnect() {
    if (source) source.close();
    clearTimeout(reconnectTimer);
  }

  function connect() {
    disconnect();
    // Browsers allow only six connections to a server, so a hidden tab does without its stream.
    if (isStopped || document.hidden) {
      setWaiting(waiter, false);
      return;
    }

    lastSession = undefined;
    reconnectIn(STALL_TIMEOUT_MS);
    source = new EventSource(routeUrl(`/cat/sessions/${id}/events?heartbeats=true`));
    source.addEventListener("session", (event) => receive(JSON.parse(event.data)));
    source.addEventListener("heartbeat", () => {
      if (lastSession) receive(lastSession);
    });
    source.addEventListener("closed", (event) => {
      // A session outlives a server that shuts down. The `error` that follows leads to a reconnection.
      const { reason } = JSON.parse(event.data);
      if (reason !== "shutdown") endAsGone();
    });
    source.addEventListener("error", onError);
  }

  /** @param {Schemas["Session"]} session */
  function receive(session) {
    reconnectIn(STALL_TIMEOUT_MS);
    setWaiting(waiter, false);

    // An event that merely raises the version may have been overtaken by the reply to a later move.
    const isAuthoritative = !lastSession || session.version <= lastSession.version;
    lastSession = session;
    onSession(session, isAuthoritative);
  }

  /**
   * An `EventSource` gives up for good when it is refused, and does not say why it was. So this reconnects by
   * itself, and asks with a plain request whether the session is gone.
   */
  async function onError() {
    disconnect();
    setWaiting(waiter, true);
    reconnectIn(RECONNECT_DELAY_MS);
    try {
      await get(`/cat/sessions/${id}`);
    } catch (error) {
      if (!isStopped && hasCode(error, "session_not_found")) endAsGone();
    }
  }

  function stop() {
    isStopped = true;
    document.removeEventListener("visibilitychange", connect);
    disconnect();
    setWaiting(waiter, false);
  }

  function endAsGone() {
    stop();
    onGone();
  }

  document.addEventListener("visibilitychange", connect);
  connect();
  return { reconnect: connect, stop };
}
