// The numbers whose xor decides a game.

import { t } from "../../language.js";
import { placeInWords } from "./words.js";

/** @import { Schemas } from "../../api.js" */
/** @import { Position } from "./games.js" */
/** @typedef {Record<string, any>} Move A move in any game. Each game has fields of its own. */
/**
 * A verdict on any game, with its counts as strings.
 * @typedef {Omit<Schemas["GraphVerdict"], "game" | "best_move" | "winning_moves" | "after"> &
 *   Pick<Schemas["SumVerdict"], "misere_theory"> &
 *   { game: string, best_move: Move | null, winning_moves: Move[], after: Position | null }} Verdict
 */
/** @typedef {{ name: string, size: bigint }} Term */

/**
 * The terms of a game in which the position alone gives them.
 * @type {Record<string, ((position: Position) => Term[]) | undefined>}
 */
export const TERMS_OF_POSITION = {
  classic: ({ heaps }) => heapTerms(heaps),
  misere: ({ heaps }) => heapTerms(heaps),
  matrix: ({ rows }) => matrixTerms(rows),
  staircase: ({ steps }) => staircaseTerms(steps),
  calendar: ({ rows }) => calendarTerms(rows),
};

/**
 * @param {Verdict} verdict
 * @param {Position} position
 * @returns {Term[]} None in a game that has no such numbers.
 */
export function termsOf({ game, values = [] }, position) {
  const terms = TERMS_OF_POSITION[game]?.(position);
  return terms ?? values.map((value, index) => ({ name: valueName(game, index), size: BigInt(value) }));
}

/**
 * @param {string} game
 * @param {number} index
 */
function valueName(game, index) {
  if (game === "hackenbush") return t("A loop or a branch");
  return game === "graph" ? t("Value of token {}", index) : t("Value of heap {}", index);
}

/**
 * In misère Nim, the xor decides only while at least two heaps hold more than one stone.
 * @param {Term[]} terms
 */
export function hasTwoLargeTerms(terms) {
  return terms.filter(({ size }) => size > 1n).length >= 2;
}

/** @param {string[]} heaps */
function heapTerms(heaps) {
  return heaps.map((size, heap) => ({ name: t("Heap {}", heap), size: BigInt(size) }));
}

/**
 * Each row counts as one heap of all its stones.
 * @param {string[][]} rows
 */
function matrixTerms(rows) {
  return rows.map((sizes, row) => {
    const total = sizes.reduce((sum, size) => sum + BigInt(size), 0n);
    return { name: t("Row {}", row), size: total };
  });
}

/**
 * Only the odd steps count.
 * @param {string[]} steps
 */
function staircaseTerms(steps) {
  const terms = steps.map((size, step) => ({ name: t("Step {}", step), size: BigInt(size) }));
  return terms.filter((_, step) => step % 2 === 1);
}

/**
 * Only the cells that are an odd number of pushes from the bottom right corner count.
 * @param {string[][]} rows
 */
function calendarTerms(rows) {
  const terms = [];
  for (const [row, sizes] of rows.entries()) {
    for (const [col, size] of sizes.entries()) {
      const pushesDown = rows.length - 1 - row;
      const pushesRight = sizes.length - 1 - col;
      const isOdd = (pushesDown + pushesRight) % 2 === 1;
      if (isOdd) terms.push({ name: placeInWords({ row, col }), size: BigInt(size) });
    }
  }
  return terms;
}
