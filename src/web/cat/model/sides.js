// The two sides of the game, and the seats from which a browser can play them.

/** @import { Schemas } from "../../api.js" */
/** @typedef {Schemas["PlayAs"] | null} Seat What a browser plays: one side, both, or `null` if it watches. */

/**
 * Whether `value` is "cat" or "catcher".
 * @param {string | null | undefined} value
 * @returns {value is Schemas["Side"]}
 */
export function isSide(value) {
  return value === "cat" || value === "catcher";
}

/**
 * @param {Schemas["Side"] | undefined} side
 * @returns {Schemas["Side"]}
 */
export function otherSide(side) {
  return side === "cat" ? "catcher" : "cat";
}
