// Says in a player's words why a position, a move or a contest file was refused.

import { Problem, hasCode } from "../../api.js";
import { sentences, t } from "../../language.js";
import { InputError, excerpt } from "./reading.js";

/** @import { Position } from "./games.js" */

/**
 * An error that is neither an `InputError` nor a `Problem` is a bug in the page, and is thrown again.
 * @param {unknown} error
 * @param {Position} [position] The position that was sent, from which the message may quote.
 * @returns {string}
 */
export function positionErrorInWords(error, position) {
  if (error instanceof InputError) return error.message;
  if (!(error instanceof Problem)) throw error;

  // The server points at the part that it refused, as in "/heaps/2/rule".
  const [, field, index, property] = error.pointer?.split("/") ?? [];
  const item = position?.[field]?.[index];

  if (property === "rule" && hasCode(error, "invalid_input")) {
    const rule = excerpt(String(item?.rule));
    return t("There is no rule “{}”. Write one of those above, as in “bash:3 7”.", rule);
  }
  if (hasCode(error, "limit_exceeded", "body_too_large")) {
    return t("That is too large to work out here. Try smaller numbers, or fewer.");
  }
  if (field === "edges" && item) return t("The edge {}-{} does not reach the ground.", ...item);
  if (field === "tokens" && index) return t("There is no node {}. Give it a line of its own.", item);
  if (field === "tokens") return t("With a cycle in reach there can be only one token.");
  if (field === "max_heaps") return t("A move must be allowed at least one heap.");
  return t("That did not work. Try it again.");
}

/**
 * @param {unknown} error
 * @returns {string}
 */
export function fileErrorInWords(error) {
  if (!(error instanceof Problem)) return positionErrorInWords(error);

  const place = error.line ? t("Line {}:", error.line) : "";
  if (error.code !== "invalid_input") return sentences(place, positionErrorInWords(error));
  // An error in the file has a line. The only other input is the rule.
  if (!error.line) return t("That is no rule. Give one such as bash:3.");

  const explanation = withoutApiAdvice(error.message) || t("Only whole numbers belong here.");
  return sentences(place, explanation);
}

/**
 * Removes the server's sentences about how to call the API, which are of no use to a player.
 * @param {string} message
 */
function withoutApiAdvice(message) {
  const allSentences = message.split(/(?<=\.) /);
  return allSentences.filter((sentence) => !/`|curl|route/.test(sentence)).join(" ");
}
