// The rules of the games with stones, as far as the page needs them to check and play the player's move.
//
// Each game has a function that gives the `Layout` of a position. Throughout, `takes` holds the number of
// stones that the player has marked in each pile, and sizes are strings, as they are in the API.

import { t } from "../../language.js";
import { InputError, MAX_NUMBER, readOneNumber } from "./reading.js";
import { ruleAllows } from "./rules.js";

/** @import { RuledHeap } from "./fields.js" */
/** @import { Position } from "./games.js" */
/** @import { Choice } from "./state.js" */
/** @typedef {{ name: string, size: bigint }} Pile */
/**
 * A position as piles of stones, with its game's rule for a move.
 * @typedef {object} Layout
 * @property {Pile[]} piles
 * @property {(takes: bigint[], extra: string, firstFilledPile?: number) => Position} play Gives the position
 *   after a move, or throws an `InputError`. `takes` has a number for each pile, `extra` is the value of the
 *   extra control, and `firstFilledPile` is the first pile for which any number was typed, even 0.
 * @property {boolean} [allowsSeveralPiles] Whether one move may take from several piles.
 * @property {number} [columns] The number of columns, if the piles form a grid.
 * @property {ExtraControl} [extra]
 */
/**
 * One more thing that a move must say, such as its direction.
 * @typedef {object} ExtraControl
 * @property {string} label
 * @property {Record<string, string>} [choices] The options of a list. Without them, it is a number field.
 */

/** A position with more piles cannot be played by hand. */
export const MAX_PILES = 100;

/**
 * Plays the move that the player has marked, and throws an `InputError` if it is not allowed.
 * @param {Layout} layout
 * @param {Choice} choice
 * @returns {Position}
 */
export function positionAfterTakes({ piles, play }, choice) {
  const texts = piles.map((_, index) => choice.takes[index] ?? "");
  const takes = texts.map((text) => BigInt(readOneNumber(text) ?? 0));
  for (const [index, { name, size }] of piles.entries()) {
    ensure(takes[index] <= size, t("{} has only {}.", name, size));
  }

  const firstFilled = texts.findIndex((text) => text.trim() !== "");
  return play(takes, choice.extra, firstFilled === -1 ? undefined : firstFilled);
}

/**
 * Refuses the move with `message` unless `condition` holds.
 * @param {boolean} condition
 * @param {string} message
 */
function ensure(condition, message) {
  if (!condition) throw new InputError(message);
}

/**
 * The indices of the piles in which stones are marked. The move is refused if there are none.
 * @param {bigint[]} takes
 */
function markedPiles(takes) {
  const indices = [...takes.keys()].filter((index) => takes[index] > 0n);
  ensure(indices.length > 0, t("Mark some stones first."));
  return indices;
}

/**
 * The sizes after the marked stones have been taken away.
 * @param {string[]} sizes
 * @param {bigint[]} takes
 */
function afterTaking(sizes, takes) {
  return sizes.map((size, index) => String(BigInt(size) - takes[index]));
}

/**
 * The sizes after `count` stones have been pushed from one pile to another.
 * @param {string[]} sizes
 * @param {bigint} count
 * @param {number} from
 * @param {number} to
 */
function afterPushing(sizes, count, from, to) {
  const newSizes = sizes.map(BigInt);
  newSizes[from] -= count;
  newSizes[to] += count;
  return newSizes.map(String);
}

/**
 * @param {string[]} sizes
 * @returns {Pile[]}
 */
function heapPiles(sizes) {
  return sizes.map((size, heap) => ({ name: t("Heap {}", heap), size: BigInt(size) }));
}

/**
 * One pile for each cell of a grid, row by row.
 * @param {string[][]} rows
 * @returns {Pile[]}
 */
function cellPiles(rows) {
  return rows.flatMap((sizes, row) =>
    sizes.map((size, col) => ({ name: `(${row}, ${col})`, size: BigInt(size) })),
  );
}

/**
 * Cuts a list of cells back into the rows of a grid.
 * @param {string[]} cells
 * @param {number} columns
 */
function intoRows(cells, columns) {
  const rows = [];
  for (let start = 0; start < cells.length; start += columns) rows.push(cells.slice(start, start + columns));
  return rows;
}

/**
 * The layout of a game in which a move takes stones from `position.heaps`.
 * @param {Position} position
 * @param {(marked: number[], takes: bigint[]) => void} [checkMove] Refuses a move that the game forbids.
 * @returns {Layout}
 */
function heapLayout(position, checkMove) {
  return {
    piles: heapPiles(position.heaps),
    play(takes) {
      const marked = markedPiles(takes);
      if (checkMove) checkMove(marked, takes);
      return { ...position, heaps: afterTaking(position.heaps, takes) };
    },
  };
}

/**
 * @param {Position} position
 * @returns {Layout}
 */
export function classic(position) {
  return heapLayout(position);
}

/**
 * @param {Position} position
 * @returns {Layout}
 */
export function wythoff(position) {
  const layout = heapLayout(position, (marked, takes) => {
    ensure(
      marked.length === 1 || takes[0] === takes[1],
      t("Take from one heap, or the same number from both."),
    );
  });
  return { ...layout, allowsSeveralPiles: true };
}

/**
 * @param {Position} position
 * @returns {Layout}
 */
export function moore(position) {
  const { max_heaps } = position;
  const layout = heapLayout(position, (marked) => {
    ensure(marked.length <= Number(max_heaps), t("Take from at most {} of the heaps.", max_heaps));
  });
  return { ...layout, allowsSeveralPiles: true };
}

/**
 * @param {Position} position
 * @returns {Layout}
 */
export function euclid(position) {
  return heapLayout(position, ([heap], takes) => {
    const otherSize = BigInt(position.heaps[1 - heap]);
    const isMultiple = otherSize > 0n && takes[heap] % otherSize === 0n;
    ensure(isMultiple, t("Take a multiple of the smaller heap from the larger one."));
  });
}

/**
 * @param {Position} position
 * @returns {Layout}
 */
export function fibonacci({ heap, max_take }) {
  const size = BigInt(heap);
  // The first move has no `max_take`, and may take all but one stone.
  const maxTake = BigInt(max_take ?? size - 1n);
  return {
    piles: heapPiles([heap]),
    play(takes) {
      const [pile] = markedPiles(takes);
      const take = takes[pile];
      ensure(take <= maxTake, t("Take at most {}.", maxTake));

      // Twice the take may be too large for the API. A limit of all that is left then means the same.
      const left = size - take;
      const nextMaxTake = 2n * take < MAX_NUMBER ? 2n * take : left;
      return { heap: String(left), max_take: String(nextMaxTake) };
    },
  };
}

/**
 * @param {Position} position
 * @returns {Layout}
 */
export function staircase(position) {
  /** @type {string[]} */
  const steps = position.steps;
  return {
    piles: steps.map((size, step) => ({ name: t("Step {}", step), size: BigInt(size) })),
    play(takes) {
      const [from] = markedPiles(takes);
      ensure(from > 0, t("Stones on step 0 stay there."));
      return { steps: afterPushing(steps, takes[from], from, from - 1) };
    },
  };
}

/**
 * @param {Position} position
 * @returns {Layout}
 */
export function matrix({ rows }) {
  const columns = rows[0]?.length;
  return {
    piles: cellPiles(rows),
    columns,
    allowsSeveralPiles: true,
    play(takes) {
      const markedRows = new Set(markedPiles(takes).map((cell) => Math.floor(cell / columns)));
      ensure(markedRows.size === 1, t("Take from one row only."));
      return { rows: intoRows(afterTaking(rows.flat(), takes), columns) };
    },
  };
}

/**
 * @param {Position} position
 * @returns {Layout}
 */
export function calendar({ rows }) {
  const columns = rows[0]?.length;
  return {
    piles: cellPiles(rows),
    columns,
    extra: { label: t("Direction"), choices: { right: t("To the right"), down: t("Down") } },
    play(takes, direction) {
      const [from] = markedPiles(takes);
      const isInLastRow = from + columns >= takes.length;
      const isInLastColumn = from % columns === columns - 1;
      const goesDown = direction === "down";
      ensure(goesDown ? !isInLastRow : !isInLastColumn, t("There is no cell that way."));

      const to = goesDown ? from + columns : from + 1;
      return { rows: intoRows(afterPushing(rows.flat(), takes[from], from, to), columns) };
    },
  };
}

/**
 * @param {Position} position
 * @returns {Layout}
 */
export function sum(position) {
  /** @type {RuledHeap[]} */
  const heaps = position.heaps;
  return {
    piles: heaps.map(({ rule, size }, heap) => ({
      name: `${t("Heap {}", heap)} (${rule})`,
      size: BigInt(size),
    })),
    extra: {
      label: t("To split a heap, also say how many stones to put aside. To take none, type 0 for that heap."),
    },
    play(takes, asideText, firstFilledPile) {
      // A split may take no stones. Its heap is then known only by the 0 that was typed for it.
      const aside = BigInt(readOneNumber(asideText) ?? 0);
      const isSplit = aside > 0n && firstFilledPile !== undefined;
      const index = isSplit ? firstFilledPile : markedPiles(takes)[0];

      const { rule } = heaps[index];
      const size = BigInt(heaps[index].size);
      const take = takes[index];
      const rest = size - take - aside;
      const parts = [aside, rest].filter((part) => part > 0n);
      ensure(
        rest >= 0n && ruleAllows(rule, size, take, parts),
        t("The rule {} does not allow that move.", rule),
      );

      const newHeaps = parts.map((part) => ({ rule, size: String(part) }));
      return { ...position, heaps: [...heaps.slice(0, index), ...newHeaps, ...heaps.slice(index + 1)] };
    },
  };
}
