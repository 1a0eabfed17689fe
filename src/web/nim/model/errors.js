// Says in a player's words why a position, a move or a contest file was refused.

import { sentences, t, translatable } from "../../language.js";
import { Problem, hasCode, problemInWords } from "../../problem.js";
import { InputError, excerpt } from "./reading.js";

/** @import { Schemas } from "../../api.js" */
/** @import { Position } from "./games.js" */

/** @type {Record<Schemas["FileFault"], string>} */
const FILE_FAULTS = {
  not_text: translatable("This is not plain text. Save the file as UTF-8, and do not compress it."),
  not_a_number: translatable("Only whole numbers from 0 up belong here, with spaces between."),
  number_too_large: translatable("A number can be at most 10^18."),
  no_numbers: translatable("There are no numbers. Give the number of cases, and then the cases."),
  too_few_numbers: translatable(
    "The file ends too early. Add the missing numbers, or correct the number of cases or a case's size.",
  ),
  too_many_numbers: translatable(
    "The file goes on after its last case. Remove the rest, or correct the number of cases or a case's size.",
  ),
  too_many_cases: translatable("The first number must be the number of cases, and can be at most 1,000,000."),
  case_too_large: translatable("This case is too large to work out here."),
};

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
    return t("There is no rule “{}”. Choose one from the list of rules, as in “bash:3 7”.", rule);
  }
  if (hasCode(error, "limit_exceeded", "body_too_large")) {
    return t("That is too large to work out here. Try smaller numbers, or fewer.");
  }
  if (field === "edges" && item) return t("The edge {}-{} does not reach the ground.", ...item);
  if (field === "tokens" && index) return t("There is no node {}. Give it a line of its own.", item);
  if (field === "tokens") return t("With a cycle in reach there can be only one token.");
  if (field === "max_heaps") return t("A move must be allowed at least one heap.");
  return problemInWords(error);
}

/**
 * @param {unknown} error
 * @returns {string}
 */
export function fileErrorInWords(error) {
  if (!(error instanceof Problem)) return positionErrorInWords(error);

  const place = error.line ? t("Line {}:", error.line) : "";
  if (error.fault) return sentences(place, t(FILE_FAULTS[error.fault]));
  if (error.code !== "invalid_input") return sentences(place, positionErrorInWords(error));
  // An error in the file has a line. The only other input is the rule.
  return error.line
    ? sentences(place, t(FILE_FAULTS.not_a_number))
    : t("That is no rule. Give one such as bash:3.");
}
