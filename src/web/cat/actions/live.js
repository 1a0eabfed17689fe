// Follows a session by its stream of events, and by polling for as long as the stream brings nothing.

import { get, routeUrl } from "../../api.js";
import { setWaiting } from "../../connection.js";
import { hasCode } from "../../problem.js";

/** @import { Session } from "../model/game.js" */
/**
 * @typedef {object} Follower
 * @property {() => string | undefined} shownEtag The `etag` of the state that the page shows.
 * @property {(session: Session, isAuthoritative: boolean) => void} onSession `isAuthoritative` says that
 *   this is the server's present state even if a later version has been seen, which happens when its store
 *   has lost moves.
 * @property {() => void} onGone Is called if the session expires or is deleted.
 * @property {(error: unknown) => void} onRefused Is called if a poll is refused for any other reason.
 */

/** The server sends a heartbeat every 15 seconds, so a stream that is silent for this long has missed two. */
const STALL_TIMEOUT_MS = 40_000;

/** How long to poll before a stream that broke or was refused is tried again. */
const RECONNECT_DELAY_MS = 10_000;

const POLL_INTERVAL_MS = 1500;

/**
 * @param {string} id
 * @param {Follower} follower
 * @returns {{ reconnect: () => void, stop: () => void }}
 */
export function followSession(id, { shownEtag, onSession, onGone, onRefused }) {
  /** Identifies this session to `setWaiting`. */
  const waiter = Symbol("session");
  /** @type {EventSource | undefined} */
  let source;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let reconnectTimer;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let pollTimer;
  let isStopped = false;

  /** @param {number} delayMs */
  function reconnectIn(delayMs) {
    clearTimeout(reconnectTimer);
    reconnectTimer = setTimeout(connect, delayMs);
  }

  function disconnect() {
    source?.close();
    clearTimeout(reconnectTimer);
  }

  function connect() {
    disconnect();
    // Browsers allow only six connections to a server, so a hidden tab does without its stream.
    if (isStopped || document.hidden) {
      stopPolling();
      return;
    }

    const etagAtStart = shownEtag();
    /** @type {Session | undefined} */
    let lastSession;

    /** @param {Session} session */
    function receive(session) {
      reconnectIn(STALL_TIMEOUT_MS);
      stopPolling();
      // An event that merely raises the version may have been overtaken by the reply to a later move.
      const isAuthoritative = lastSession
        ? session.version <= lastSession.version
        : shownEtag() === etagAtStart;
      lastSession = session;
      onSession(session, isAuthoritative);
    }

    reconnectIn(STALL_TIMEOUT_MS);
    // A proxy that buffers replies lets the stream open, but holds its events back.
    startPolling(POLL_INTERVAL_MS);
    source = new EventSource(routeUrl(`/cat/sessions/${id}/events?heartbeats=true`));
    source.addEventListener("session", (event) => receive(JSON.parse(event.data)));
    source.addEventListener("heartbeat", () => {
      if (lastSession) receive(lastSession);
    });
    // A stream that ends or is refused does not say why. The poll finds out whether the session is gone.
    source.addEventListener("error", () => {
      disconnect();
      reconnectIn(RECONNECT_DELAY_MS);
      startPolling(0);
    });
  }

  /**
   * Starts polling, unless that is under way.
   * @param {number} delayMs
   */
  function startPolling(delayMs) {
    if (pollTimer === undefined) pollTimer = setTimeout(poll, delayMs);
  }

  function stopPolling() {
    clearTimeout(pollTimer);
    pollTimer = undefined;
    setWaiting(waiter, false);
  }

  async function poll() {
    const ownTimer = pollTimer;
    const etagAtStart = shownEtag();
    const [outcome] = await Promise.allSettled([get(`/cat/sessions/${id}`)]);
    const wasStopped = pollTimer !== ownTimer;
    if (wasStopped) return;

    pollTimer = setTimeout(poll, POLL_INTERVAL_MS);
    const isOffline = outcome.status === "rejected" && hasCode(outcome.reason, "offline");
    setWaiting(waiter, isOffline);
    if (outcome.status === "fulfilled") {
      onSession(/** @type {Session} */ (outcome.value), shownEtag() === etagAtStart);
    } else if (hasCode(outcome.reason, "session_not_found")) {
      stop();
      onGone();
    } else if (!isOffline) {
      onRefused(outcome.reason);
    }
  }

  function stop() {
    isStopped = true;
    document.removeEventListener("visibilitychange", connect);
    disconnect();
    stopPolling();
  }

  document.addEventListener("visibilitychange", connect);
  connect();
  return { reconnect: connect, stop };
}
