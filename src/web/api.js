// Calls to the service, with retries.

import { setWaiting } from "./connection.js";

/** @typedef {import("nimcat-api").components["schemas"]} Schemas */

/** A request that failed. Its message is the API's own, which is written for programmers. */
export class Problem extends Error {
  /** @param {{ code: string, detail?: string, pointer?: string, line?: number }} problem */
  constructor({ code, detail, pointer, line }) {
    super(detail);
    this.code = code;
    this.pointer = pointer;
    this.line = line;
  }
}

/** @param {unknown} error @param {string[]} codes @returns {boolean} */
export const hasCode = (error, ...codes) => error instanceof Problem && codes.includes(error.code);

/** Milliseconds to wait before each retry. */
const RETRY_DELAYS_MS = [300, 1000, 2000];
/** The errors that may be gone at the next attempt. */
const RETRYABLE_CODES = ["busy", "store_unavailable", "rate_limited", "body_timeout", "internal", "gateway"];
/** A request that hangs for this long is tried again. */
const TIMEOUT_MS = 20_000;
/** The player is told of one that takes this long. */
const SLOW_REQUEST_MS = 6000;

/** A route's address. It is relative, since a proxy may serve all this under a prefix. @param {string} path @returns {string} */
export const routeUrl = (path) => `.${path}`;

/**
 * Sends a request, and again while the network fails or the server is busy. Changes to a session carry a key,
 * which makes that safe. If it never gets through, the code is `offline`.
 * @param {string} path
 * @param {RequestInit} request
 * @returns {Promise<string>} the reply's body
 */
export async function send(path, request = {}) {
  const timer = isUpload(request) ? undefined : setTimeout(() => setWaiting(request, true), SLOW_REQUEST_MS);
  try {
    return await sendWithRetries(path, request);
  } finally {
    clearTimeout(timer);
    setWaiting(request, false);
  }
}

/** A file may take any time. @param {RequestInit} request @returns {boolean} */
const isUpload = (request) => request.body instanceof Blob;

/** @param {string} path @param {RequestInit} request @returns {Promise<string>} */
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

/** @param {string} path @param {RequestInit} request @returns {Promise<string>} */
async function sendOnce(path, request) {
  const signal = isUpload(request) ? null : AbortSignal.timeout(TIMEOUT_MS);
  const reply = await fetch(routeUrl(path), { ...request, signal });
  if (reply.ok) return reply.text();
  const isProblem = reply.headers.get("content-type") === "application/problem+json";
  throw new Problem(isProblem ? await reply.json() : { code: "gateway" });
}

/** @template T @param {string} path @returns {Promise<T>} */
export async function get(path) {
  return JSON.parse(await send(path));
}

/** @template T @param {string} path @param {unknown} body @param {Record<string, string>} [headers] @returns {Promise<T>} */
export async function post(path, body, headers) {
  return JSON.parse(await send(path, { method: "POST", body: JSON.stringify(body), headers }));
}

/**
 * Changes a session exactly once, and only if nobody else has changed it meanwhile.
 * @template T
 * @param {Schemas["Session"]} session
 * @param {"walls" | "steps" | "undo" | "restart"} action
 * @param {object} body
 * @param {string} [key]
 * @returns {Promise<T>}
 */
export function changeSession(session, action, body, key) {
  // `crypto.randomUUID` is missing on pages served over plain HTTP.
  const once = crypto.getRandomValues(new Uint32Array(4)).join("-");
  // `Authorization` is left to the browser, which needs it behind a proxy that asks for a password.
  const headers = {
    "Idempotency-Key": once,
    "If-Match": `"${session.etag}"`,
    ...(key && { "Session-Key": key }),
  };
  return post(`/cat/sessions/${session.id}/${action}`, body, headers);
}
