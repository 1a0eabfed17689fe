// A request that failed, and what to tell the player about it.

import { t } from "./language.js";

/** @import { Schemas } from "./api.js" */

/**
 * A request that failed. Its message comes from the API, and is written for programmers, not for players.
 *
 * The page adds three codes to the API's: `from_proxy` for an error that did not come from the API, `offline`
 * for a request whose every attempt failed, and `unsettled` for a search that ran out of time.
 */
export class Problem extends Error {
  /** @param {Partial<Omit<Schemas["Problem"], "code">> & { code: string }} problem */
  constructor({ code, status, detail, pointer, line, fault }) {
    super(detail);
    this.code = code;
    this.status = status;
    this.pointer = pointer;
    this.line = line;
    this.fault = fault;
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

export function noAnswerMessage() {
  return t("That got no answer. Try it again.");
}

/**
 * Describes a problem that any request can meet.
 * @param {Problem} problem
 */
export function problemInWords({ code, status = 0 }) {
  if (code === "offline") return noAnswerMessage();
  if (status === 413) return t("That is larger than this server accepts.");
  if (code === "from_proxy") return t("The server refused that, with error {}.", status);
  return t("That did not work. Try it again.");
}
