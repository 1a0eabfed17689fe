// Words that several parts of the tab share.

import { t } from "../../language.js";
import { Problem, problemInWords } from "../../problem.js";

/** @import { Schemas } from "../../api.js" */

/** @param {Schemas["Cell"]} cell */
export function cellInWords({ row, col }) {
  return t("row {}, column {}", row, col);
}

/** @param {Schemas["Side"]} side */
export function sideInWords(side) {
  return side === "cat" ? t("the cat") : t("the catcher");
}

/**
 * Why a request failed. Any other error is a bug in the page, and is thrown again.
 * @param {unknown} error
 */
export function errorInWords(error) {
  if (!(error instanceof Problem)) throw error;
  switch (error.code) {
    case "no_such_deal":
      return t("No such board turned up. Try again, or choose another level.");
    case "too_many_sessions":
      return t("The server is full. Try again in a minute.");
    case "session_not_found":
      return t("That game has expired.");
    case "game_over":
      return t("The game was already over.");
    case "key_required":
    case "not_your_seat":
      return t("This link cannot play that game. Ask for a new invitation.");
    case "limit_exceeded":
      return t("That is too large to show.");
    case "unsettled":
      return t("Not settled in time.");
    default:
      return problemInWords(error);
  }
}
