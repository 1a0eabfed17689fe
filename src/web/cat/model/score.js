// How well a finished game against the server's cat went, and the text that shares it.
//
// Par is the fewest walls that can beat the opponent on that board.

import { counted, sentences, t } from "../../language.js";
import { positionAfter, stepsToEdge } from "./cells.js";
import { hasEnding } from "./game.js";

/** @import { Schemas } from "../../api.js" */
/** @import { Game } from "./game.js" */
/** @typedef {Pick<Schemas["Par"], "at_least" | "at_most">} ParBounds */
/** @typedef {"shut" | "far" | "near" | "brink"} Danger How close the cat was to getting out. */
/**
 * @typedef {object} Score
 * @property {boolean} won
 * @property {number} walls How many walls the player placed.
 * @property {Danger[]} trail How the game stood after each wall and the cat's reply.
 * @property {ParBounds} [par]
 */

export const MAX_STARS = 3;

/** A win with up to this many times par's walls gets two stars. */
const TWO_STAR_FACTOR = 1.5;

/** @type {Record<Danger, string>} */
const SQUARES = { shut: "🟩", far: "🟨", near: "🟧", brink: "🟥" };

const SQUARES_PER_LINE = 10;

/**
 * @param {Game} game
 * @returns {Score | undefined} Nothing unless a catcher has finished a game against the server.
 */
export function scoreOf(game) {
  const { winner, play_as, walls_used } = game.session;
  if (!winner || play_as !== "catcher") return undefined;
  const par = game.par ? parBounds(game, game.par) : undefined;
  return { won: winner === "catcher", walls: walls_used, trail: trailOf(game), par };
}

/** @param {Game} game */
export function awaitsPar({ score, par, isGone }) {
  return score !== undefined && par === undefined && !isGone;
}

/**
 * Whether the player's own win is shorter than any that the server found in time.
 * @param {Game} game
 */
export function beatsSearch(game) {
  const { winner, walls_used } = game.session;
  if (!game.par || winner !== "catcher" || hasEnding(game)) return false;
  return walls_used < (game.par.at_most ?? Infinity);
}

/**
 * @param {Game} game
 * @param {Schemas["Par"]} par
 * @returns {ParBounds}
 */
function parBounds(game, { at_least, at_most }) {
  if (!beatsSearch(game)) return { at_least, at_most };
  const { walls_used } = game.session;
  return { at_least: Math.min(at_least ?? walls_used, walls_used), at_most: walls_used };
}

/**
 * @param {Game} game
 * @returns {Danger[]}
 */
function trailOf({ start, session: { moves } }) {
  /** @type {Danger[]} */
  const trail = [];
  for (const [index, move] of moves.entries()) {
    if (move.side !== "catcher") continue;
    const afterReply = positionAfter(start, moves.slice(0, index + 2));
    trail.push(dangerAt(stepsToEdge(afterReply)));
  }
  return trail;
}

/**
 * @param {number} steps The cat's distance from the edge.
 * @returns {Danger}
 */
function dangerAt(steps) {
  if (steps === Infinity) return "shut";
  if (steps >= 3) return "far";
  return steps === 2 ? "near" : "brink";
}

/**
 * Rates a win against the shortest win that is known.
 * @param {Score} score
 * @returns {number} 0 for a loss, and while par is not known.
 */
export function starsOf({ won, walls, par }) {
  if (!won || !par?.at_most) return 0;
  if (walls <= par.at_most) return MAX_STARS;
  return walls <= par.at_most * TWO_STAR_FACTOR ? 2 : 1;
}

/** @param {Score} score */
export function parInWords({ won, par }) {
  if (!par) return "";
  const { at_least, at_most } = par;
  if (at_least === null) return t("This cat cannot be beaten on this board.");
  if (at_most === null) return t("Par is at least {}.", at_least);
  // After a loss in fewer walls, the word "par" would sound like praise.
  if (!won) return t("It can be caught with {}.", counted("{} walls", at_most));
  if (at_least === at_most) return t("Par is {}.", at_most);
  return t("Par is between {} and {}.", at_least, at_most);
}

/** @param {Score} score */
export function scoreInWords(score) {
  const outcome = score.won ? t("Caught with {}.", counted("{} walls", score.walls)) : t("The cat got away.");
  return sentences(outcome, parInWords(score));
}

/**
 * A result to paste into a chat. It shows how the game went, but not where any wall stood.
 * @param {Score} score
 * @param {{ title: string, remark?: string, link: string }} details
 */
export function scoreToShare(score, { title, remark, link }) {
  const heading = `${title} ${"⭐".repeat(starsOf(score))}`.trim();
  const symbols = [...score.trail.map((danger) => SQUARES[danger]), score.won ? "😾" : "🐈💨"];
  const lines = [];
  for (let start = 0; start < symbols.length; start += SQUARES_PER_LINE) {
    lines.push(symbols.slice(start, start + SQUARES_PER_LINE).join(""));
  }
  return [heading, ...lines, sentences(scoreInWords(score), remark), link].join("\n");
}
