// Calls to the service, with retries.

import { setWaiting } from "./connection.js";
import { Problem } from "./problem.js";

/** @typedef {import("nimcat-api").components["schemas"]} Schemas */

/** How long to wait before each retry. A request fails once these are used up. */
const RETRY_DELAYS_MS = [300, 1000, 2000];

/** The statuses that may be gone at the next attempt, whether they come from the API or from a proxy. */
const RETRYABLE_STATUSES = [408, 429, 500, 502, 503, 504];

/** An attempt that hangs for this long is given up and retried. */
const TIMEOUT_MS = 20_000;

/** When a request has taken this long, the page says that it is waiting for the server. */
const SLOW_REQUEST_MS = 6000;

/**
 * The URL of a route. It is relative, because a proxy may serve the page and the API under a prefix.
 * @param {string} path
 */
export function routeUrl(path) {
  return `.${path}`;
}

/**
 * Sends a request, and retries it while the network fails or the server is busy. So a request that changes
 * something must be safe to repeat.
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
      if (isLasting(error)) throw error;
      if (attempt === RETRY_DELAYS_MS.length) throw new Problem({ code: "offline" });
      await new Promise((resolve) => setTimeout(resolve, RETRY_DELAYS_MS[attempt]));
    }
  }
}

/**
 * Whether another attempt would only fail in the same way.
 * @param {unknown} error
 */
function isLasting(error) {
  if (!(error instanceof Problem)) return false;
  // A full server answers 503, but it stays full for longer than a player would wait.
  return error.code === "too_many_sessions" || !RETRYABLE_STATUSES.includes(error.status ?? 0);
}

/**
 * @param {string} path
 * @param {RequestInit} request
 * @returns {Promise<string>}
 */
async function sendOnce(path, request) {
  const controller = new AbortController();
  const timer = isUpload(request) ? undefined : setTimeout(() => controller.abort(), TIMEOUT_MS);
  try {
    const reply = await fetch(routeUrl(path), { ...request, signal: controller.signal });
    if (reply.ok) return await reply.text();

    const isFromApi = reply.headers.get("content-type") === "application/problem+json";
    const problem = isFromApi ? await reply.json() : { code: "from_proxy" };
    throw new Problem({ ...problem, status: reply.status });
  } finally {
    clearTimeout(timer);
  }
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
