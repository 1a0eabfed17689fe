// Calls to the service, with retries.

/** @typedef {import("nimcat-api").components["schemas"]} Schemas */

/** An error whose message is fit to show. */
export class Problem extends Error {
  /** @param {string} code @param {string} detail @param {number} [line] */
  constructor(code, detail, line) {
    super(line ? `Line ${line}: ${detail}` : detail);
    this.code = code;
  }
}

/** Milliseconds to wait before each retry. */
const PAUSES = [300, 1000, 2000];
/** The errors that may be gone at the next attempt. */
const PASSING = ["busy", "store_unavailable", "rate_limited", "body_timeout", "gateway"];
/** A request that hangs for this long is tried again. */
const PATIENCE = 20_000;

/**
 * Sends a request, and again while the network fails or the server is busy. Changes to a session carry a key,
 * which makes that safe.
 * @param {string} path
 * @param {RequestInit} request
 * @returns {Promise<string>} the reply's body
 */
export async function send(path, request = {}) {
  for (let attempt = 0; ; attempt++) {
    try {
      return await sendOnce(path, request);
    } catch (error) {
      const passing = !(error instanceof Problem) || PASSING.includes(error.code);
      if (!passing || attempt === PAUSES.length) {
        throw error instanceof Problem ? error : new Problem("offline", "The server cannot be reached. Try again.");
      }
      await new Promise((resolve) => setTimeout(resolve, PAUSES[attempt]));
    }
  }
}

/** @param {string} path @param {RequestInit} request @returns {Promise<string>} */
async function sendOnce(path, request) {
  const signal = request.body instanceof Blob ? null : AbortSignal.timeout(PATIENCE);
  const reply = await fetch(path, { ...request, signal });
  if (reply.ok) return reply.text();
  if (reply.headers.get("content-type") !== "application/problem+json") {
    throw new Problem("gateway", `The server answered with status ${reply.status}. Try again.`);
  }
  /** @type {Schemas["Problem"]} */
  const problem = await reply.json();
  throw new Problem(problem.code, problem.detail, problem.line);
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
 * @returns {Promise<T>}
 */
export function change(session, action, body = {}) {
  // `crypto.randomUUID` is missing on pages served over plain HTTP.
  const key = crypto.getRandomValues(new Uint32Array(4)).join("-");
  return post(`/cat/sessions/${session.id}/${action}`, body, { "Idempotency-Key": key, "If-Match": `"${session.version}"` });
}
