// Why a position or a file was refused, in a player's words.

import { Problem } from "../api.js";
import { sentences, t } from "../language.js";
import { InputError } from "./reading.js";

/** @import { Position } from "./games.js" */

/** @param {unknown} error @param {Position} [position] @returns {string} */
export function positionErrorInWords(error, position) {
  if (error instanceof InputError) return error.message;
  if (!(error instanceof Problem)) throw error;
  const [, field, index, part] = error.pointer?.split("/") ?? [];
  const item = position?.[field]?.[index];
  if (part === "rule" && error.code === "invalid_input")
    return t(
      "There is no rule “{}”. Write one of those above, as in “bash:3 7”.",
      String(item?.rule).slice(0, 30),
    );
  if (["limit_exceeded", "body_too_large"].includes(error.code))
    return t("That is too large to work out here. Try smaller numbers, or fewer.");
  if (field === "edges" && item) return t("The edge {}-{} does not reach the ground.", ...item);
  if (field === "tokens")
    return index
      ? t("There is no node {}. Give it a line of its own.", item)
      : t("With a cycle in reach there can be only one token.");
  if (field === "max_heaps") return t("A move must be allowed at least one heap.");
  return t("That did not work. Try it again.");
}

/** The service's sentences about a file are kept, except those about how to send it. @param {unknown} error @returns {string} */
export function fileErrorInWords(error) {
  if (!(error instanceof Problem) || error.code !== "invalid_input")
    return sentences(lineOf(error), positionErrorInWords(error));
  if (!error.line) return t("That is no rule. Give one such as bash:3.");
  const kept = error.message.split(/(?<=\.) /).filter((sentence) => !/`|curl|route/.test(sentence));
  return sentences(lineOf(error), kept.join(" ") || t("Only whole numbers belong here."));
}

/** @param {unknown} error @returns {string} */
const lineOf = (error) => (error instanceof Problem && error.line ? t("Line {}:", error.line) : "");
