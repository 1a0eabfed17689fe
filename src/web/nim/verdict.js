// A verdict in words: the reasoning, the xor in binary, and the winning moves.

import { post } from "../api.js";
import { html } from "../dom.js";
import { t } from "../language.js";

/** @import { Schemas } from "../api.js" */
/** @import { Position } from "./games.js" */
/** @typedef {Record<string, any>} Move */
/**
 * A verdict on any game, with its counts as strings.
 * @typedef {Omit<Schemas["GraphVerdict"], "game" | "best_move" | "winning_moves" | "after"> &
 *   { game: string, best_move: Move | null, winning_moves: Move[], after: Position | null }} Verdict
 */
/** @typedef {[name: string, size: bigint]} Term */

/** A table with more terms than this would not help anyone. */
const MAX_TERMS = 24;

/** @param {string} game @param {Position} position @returns {Promise<Verdict>} */
export const judgePosition = (game, position) => post(`/nim/${game}?numbers=string&after=true`, position);

/** @param {Verdict} verdict @returns {string} */
export const outcomeInWords = ({ winner }) =>
  ({ first: t("The player to move wins"), second: t("The player to move loses"), draw: t("It is a draw") })[
    winner
  ];

/** @param {string} name @param {(string | number)[]} counts @returns {Term} */
const term = (name, counts) => [
  name,
  counts.reduce((/** @type {bigint} */ total, count) => total + BigInt(count), 0n),
];

/** The counts whose xor decides the game, if there are any. @param {Verdict} verdict @param {Position} position @returns {Term[]} */
function termsOf({ game, values }, position) {
  const { heaps, steps, rows } = /** @type {{ heaps: string[], steps: string[], rows: string[][] }} */ (
    position
  );
  switch (game) {
    case "classic":
    case "misere":
      // In misère Nim it decides only while two heaps hold several stones.
      if (game === "misere" && heaps.filter((size) => BigInt(size) > 1n).length < 2) return [];
      return heaps.map((size, heap) => term(t("Heap {}", heap), [size]));
    case "matrix":
      return rows.map((cells, row) => term(t("Row {}", row), cells));
    case "staircase":
      return steps.map((size, step) => term(t("Step {}", step), [size])).filter((_, step) => step % 2 === 1);
    case "calendar":
      return rows.flatMap((cells, row) =>
        cells
          .map((size, col) => term(`(${row}, ${col})`, [size]))
          .filter((_, col) => (rows.length + cells.length + row + col) % 2 === 1),
      );
    default:
      return (values ?? []).map((value, index) =>
        term(game === "graph" ? t("Value of token {}", index) : t("Value of heap {}", index), [value]),
      );
  }
}

/** @param {Move} move @param {Position} position the one that it is made in @returns {string} */
export function moveInWords(move, position) {
  /** @param {Schemas["GridCell"] | number} at */
  const place = (at) => (typeof at === "number" ? t("step {}", at) : `(${at.row}, ${at.col})`);
  /** @param {string} take @param {number} heap */
  const fromHeap = (take, heap) => t("{} from heap {}", take, heap);
  if ("edge" in move) return t("Cut {}-{}", ...position.edges[move.edge]);
  if ("token" in move) return t("From node {} to node {}", position.tokens[move.token], move.to);
  if ("count" in move) return t("Push {} from {} to {}", move.count, place(move.from), place(move.to));
  if ("cells" in move)
    return t(
      "Take {}",
      move.cells
        .map((/** @type {Schemas["CellTake"]} */ { col, take }) =>
          t("{} from {}", take, place({ row: move.row, col })),
        )
        .join(t(" and ")),
    );
  if ("leave" in move)
    return move.leave.length > 0
      ? t("Leave {} in place of heap {}", move.leave.join(t(" and ")), move.heap)
      : t("Take all of heap {}", move.heap);
  if ("heap" in move) return t("Take {}", fromHeap(move.take, move.heap));
  return t(
    "Take {}",
    Array.isArray(move.take)
      ? move.take.flatMap((take, heap) => (take === "0" ? [] : fromHeap(take, heap))).join(t(" and "))
      : move.take,
  );
}

/** Each row's bits shrink to fit the card, so that none is hidden. @param {Term[]} terms @param {bigint} sum @returns {HTMLElement} */
function xorTable(terms, sum) {
  const width = Math.max(...terms.map(([, size]) => size.toString(2).length));
  /** @param {Term} term */
  const row = ([name, size]) => {
    const bits = [...size.toString(2).padStart(width, "0")].map((bit) =>
      bit === "1" ? html("b", {}, bit) : bit,
    );
    return html(
      "div",
      { class: "term" },
      html("span", {}, name),
      html("span", { class: "size" }, String(size)),
      html("span", { class: "bits" }, ...bits),
    );
  };
  const table = html("div", { class: "xor" }, ...terms.map(row), row([t("Xor"), sum]));
  table.style.setProperty("--bits", String(width));
  table.classList.toggle("long", width > 16);
  return table;
}

/** The contents of the verdict's card. @param {Verdict} verdict @param {Position} position @returns {HTMLElement[]} */
export function verdictParts(verdict, position) {
  const { nim_sum, explanation, winning_moves, complete } = verdict;
  /** @type {HTMLElement[]} */
  const parts = [html("h3", {}, t("Why")), html("p", { lang: "en" }, explanation)];
  const terms = nim_sum === null ? [] : termsOf(verdict, position);
  if (terms.length > 0 && terms.length <= MAX_TERMS)
    parts.push(html("h3", {}, t("The xor in binary")), xorTable(terms, BigInt(nim_sum ?? 0)));
  if (winning_moves.length > 0) {
    const list = html(
      "ul",
      { tabindex: 0 },
      ...winning_moves.map((move) => html("li", {}, moveInWords(move, position))),
    );
    parts.push(html("h3", {}, complete ? t("Winning moves") : t("Some winning moves")), list);
  }
  return parts;
}
