// A verdict is the server's answer about a position. This asks for it, and shows its reasoning, the xor in
// binary and the winning moves.

import { post } from "../../api.js";
import { html } from "../../dom.js";
import { t } from "../../language.js";

/** @import { Schemas } from "../../api.js" */
/** @import { Position } from "../model/games.js" */
/** @typedef {Record<string, any>} Move A move in any game. Each game has fields of its own. */
/**
 * A verdict on any game, with its counts as strings.
 * @typedef {Omit<Schemas["GraphVerdict"], "game" | "best_move" | "winning_moves" | "after"> &
 *   { game: string, best_move: Move | null, winning_moves: Move[], after: Position | null }} Verdict
 */
/** @typedef {{ name: string, size: bigint }} Term One of the numbers whose xor decides the game. */

/** The table of the xor is left out if it has more terms than this, because it would not help anyone. */
const MAX_TERMS = 24;

/** Longer binary numbers do not fit beside their names, and get lines of their own. */
const MAX_INLINE_BITS = 16;

/**
 * @param {string} game
 * @param {Position} position
 * @returns {Promise<Verdict>}
 */
export function judgePosition(game, position) {
  return post(`/nim/${game}?numbers=string&after=true`, position);
}

/** @param {Verdict} verdict */
export function outcomeInWords({ winner }) {
  if (winner === "first") return t("The player to move wins");
  if (winner === "second") return t("The player to move loses");
  return t("It is a draw");
}

/**
 * The numbers whose xor decides the game. There are none if no xor does.
 * @param {Verdict} verdict
 * @param {Position} position
 * @returns {Term[]}
 */
function termsOf({ game, values }, position) {
  switch (game) {
    case "classic":
      return heapTerms(position.heaps);
    case "misere":
      return misereTerms(position.heaps);
    case "matrix":
      return matrixTerms(position.rows);
    case "staircase":
      return staircaseTerms(position.steps);
    case "calendar":
      return calendarTerms(position.rows);
    default:
      return (values ?? []).map((value, index) => {
        const name = game === "graph" ? t("Value of token {}", index) : t("Value of heap {}", index);
        return { name, size: BigInt(value) };
      });
  }
}

/** @param {string[]} heaps */
function heapTerms(heaps) {
  return heaps.map((size, heap) => ({ name: t("Heap {}", heap), size: BigInt(size) }));
}

/**
 * In misère Nim, the xor decides only while at least two heaps hold more than one stone.
 * @param {string[]} heaps
 */
function misereTerms(heaps) {
  const largeHeaps = heaps.filter((size) => BigInt(size) > 1n);
  return largeHeaps.length >= 2 ? heapTerms(heaps) : [];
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

/** @param {Schemas["GridCell"] | number} place A cell of a grid, or a step of a staircase. */
function placeInWords(place) {
  return typeof place === "number" ? t("step {}", place) : `(${place.row}, ${place.col})`;
}

/**
 * Describes a move in any game. Its fields show which game it belongs to.
 * @param {Move} move
 * @param {Position} position The position in which the move is made.
 * @returns {string}
 */
export function moveInWords(move, position) {
  // Hackenbush.
  if ("edge" in move) return t("Cut {}-{}", ...position.edges[move.edge]);

  // Tokens on a graph.
  if ("token" in move) return t("From node {} to node {}", position.tokens[move.token], move.to);

  // Staircase Nim and calendar Nim.
  if ("count" in move) {
    return t("Push {} from {} to {}", move.count, placeInWords(move.from), placeInWords(move.to));
  }

  // Matrix Nim.
  if ("cells" in move) {
    /** @type {Schemas["CellTake"][]} */
    const cells = move.cells;
    const takes = cells.map(({ col, take }) => t("{} from {}", take, placeInWords({ row: move.row, col })));
    return t("Take {}", takes.join(t(" and ")));
  }

  // A sum of heap games, in which a move may split its heap.
  if ("leave" in move) {
    if (move.leave.length === 0) return t("Take all of heap {}", move.heap);
    return t("Leave {} in place of heap {}", move.leave.join(t(" and ")), move.heap);
  }

  // The games in which a move takes from one of several heaps.
  if ("heap" in move) return t("Take {}", t("{} from heap {}", move.take, move.heap));

  // The games in which a move may take from several heaps at once.
  if (Array.isArray(move.take)) {
    const takes = [];
    for (const [heap, take] of move.take.entries()) {
      if (take !== "0") takes.push(t("{} from heap {}", take, heap));
    }
    return t("Take {}", takes.join(t(" and ")));
  }

  // Fibonacci Nim, which has only one heap.
  return t("Take {}", move.take);
}

/**
 * @param {Term} term
 * @param {number} bitCount
 */
function xorRow({ name, size }, bitCount) {
  const bits = [...size.toString(2).padStart(bitCount, "0")];
  const bitsWithBoldOnes = bits.map((bit) => (bit === "1" ? html("b", {}, bit) : bit));
  return html(
    "div",
    { class: "term" },
    html("span", {}, name),
    html("span", { class: "size" }, String(size)),
    html("span", { class: "bits" }, ...bitsWithBoldOnes),
  );
}

/**
 * @param {Term[]} terms
 * @param {bigint} xor
 */
function xorTable(terms, xor) {
  const bitCount = Math.max(...terms.map(({ size }) => size.toString(2).length));
  const rows = [...terms, { name: t("Xor"), size: xor }].map((term) => xorRow(term, bitCount));

  const table = html("div", { class: "xor" }, ...rows);
  // The style sheet uses `--bits` to shrink the digits until they all fit in the card.
  table.style.setProperty("--bits", String(bitCount));
  table.classList.toggle("long", bitCount > MAX_INLINE_BITS);
  return table;
}

/**
 * The contents of the verdict's card.
 * @param {Verdict} verdict
 * @param {Position} position
 * @returns {HTMLElement[]}
 */
export function verdictParts(verdict, position) {
  const { nim_sum, explanation, winning_moves, complete } = verdict;
  // The server's explanation is always in English.
  /** @type {HTMLElement[]} */
  const parts = [html("h3", {}, t("Why")), html("p", { lang: "en" }, explanation)];

  const terms = nim_sum === null ? [] : termsOf(verdict, position);
  if (terms.length > 0 && terms.length <= MAX_TERMS) {
    parts.push(html("h3", {}, t("The xor in binary")));
    parts.push(xorTable(terms, BigInt(nim_sum ?? 0)));
  }

  if (winning_moves.length > 0) {
    const items = winning_moves.map((move) => html("li", {}, moveInWords(move, position)));
    parts.push(html("h3", {}, complete ? t("Winning moves") : t("Some winning moves")));
    parts.push(html("ul", { tabindex: 0 }, ...items));
  }
  return parts;
}
