// Calls to the service, with retries.

import { setWaiting } from "./connection.js";

/** @typedef {import("nimcat-api").components["schemas"]} Schemas */

/** How long to wait before each retry. A request fails once these are used up. */
const RETRY_DELAYS_MS = [300, 1000, 2000];

/** The errors that may be gone at the next attempt. */
const RETRYABLE_CODES = ["busy", "store_unavailable", "rate_limited", "body_timeout", "internal", "gateway"];

/** An attempt that hangs for this long is given up and retried. */
const TIMEOUT_MS = 20_000;

/** When a request has taken this long, the page says that it is waiting for the server. */
const SLOW_REQUEST_MS = 6000;

/**
 * A request that failed. Its message comes from the API, and is written for programmers, not for players.
 *
 * The page adds two codes to the API's: `gateway` for an error that came from a proxy, and `offline` for a
 * request whose every attempt failed.
 */
export class Problem extends Error {
  /** @param {{ code: string, detail?: string, pointer?: string, line?: number }} problem */
  constructor({ code, detail, pointer, line }) {
    super(detail);
    this.code = code;
    this.pointer = pointer;
    this.line = line;
  }
}

/**
 * Whether `error` is a `Problem` with one of these codes.
 * @param {unknown} error
 * @param {string[]} codes
 * @returns {boolean}
 */
export function hasCode(error, ...codes) {
  return error instanceof Problem && codes.includes(error.code);
}

/**
 * The URL of a route. It is relative, because a proxy may serve the page and the API under a prefix.
 * @param {string} path
 */
export function routeUrl(path) {
  return `.${path}`;
}

/**
 * Sends a request, and retries it while the network fails or the server is busy. Retries are safe, because
 * `changeSession` sends an idempotency key.
 * @param {string} path
 * @param {RequestInit} request
 * @returns {Promise<string>} The reply's body.
 */
export async function send(path, request = {}) {
  let slowTimer;
  if (!isUpload(request)) slowTimer = setTimeout(() => setWaiting(request, true), SLOW_REQUEST_MS);

  try {
    return await sendWithRetries(path, request);
  } finally {
    clearTimeout(slowTimer);
    setWaiting(request, false);
  }
}

/**
 * Whether the request sends a file. That may take any time, so it has no timeout and never counts as slow.
 * @param {RequestInit} request
 */
function isUpload(request) {
  return request.body instanceof Blob;
}

/**
 * @param {string} path
 * @param {RequestInit} request
 * @returns {Promise<string>}
 */
async function sendWithRetries(path, request) {
  for (let attempt = 0; ; attempt++) {
    try {
      return await sendOnce(path, request);
    } catch (error) {
      if (error instanceof Problem && !RETRYABLE_CODES.includes(error.code)) throw error;
      if (attempt === RETRY_DELAYS_MS.length) throw new Problem({ code: "offline" });
      await new Promise((resolve) => setTimeout(resolve, RETRY_DELAYS_MS[attempt]));
    }
  }
}

/**
 * @param {string} path
 * @param {RequestInit} request
 * @returns {Promise<string>}
 */
async function sendOnce(path, request) {
  const signal = isUpload(request) ? null : AbortSignal.timeout(TIMEOUT_MS);
  const reply = await fetch(routeUrl(path), { ...request, signal });
  if (reply.ok) return reply.text();

  const isFromApi = reply.headers.get("content-type") === "application/problem+json";
  if (!isFromApi) throw new Problem({ code: "gateway" });
  throw new Problem(await reply.json());
}

/**
 * @template T
 * @param {string} path
 * @returns {Promise<T>}
 */
export async function get(path) {
  return JSON.parse(await send(path));
}

/**
 * @template T
 * @param {string} path
 * @param {unknown} body
 * @param {Record<string, string>} [headers]
 * @returns {Promise<T>}
 */
export async function post(path, body, headers) {
  const reply = await send(path, { method: "POST", body: JSON.stringify(body), headers });
  return JSON.parse(reply);
}

/**
 * Changes a session exactly once, and only if nobody else has changed it meanwhile.
 * @template T
 * @param {Schemas["Session"]} session
 * @param {"walls" | "steps" | "undo" | "restart"} action
 * @param {object} body
 * @param {string} [key] The key that allows the change, if the session has keys.
 * @returns {Promise<T>}
 */
export function changeSession(session, action, body, key) {
  // `crypto.randomUUID` is missing on pages served over plain HTTP.
  const idempotencyKey = crypto.getRandomValues(new Uint32Array(4)).join("-");

  /** @type {Record<string, string>} */
  const headers = { "Idempotency-Key": idempotencyKey, "If-Match": `"${session.etag}"` };
  // The key does not go in `Authorization`, which the browser needs behind a proxy that asks for a password.
  if (key) headers["Session-Key"] = key;

  return post(`/cat/sessions/${session.id}/${action}`, body, headers);
}
