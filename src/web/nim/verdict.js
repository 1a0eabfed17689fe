// Shows a verdict: the winner, the reasoning, the xor in binary, and the winning moves.

import { post } from "../api.js";
import { html } from "../dom.js";

/** @import { Schemas } from "../api.js" */
/** @import { Position } from "./editor.js" */
/** @typedef {Record<string, any>} Move */
/**
 * A verdict on any game, with its counts as strings.
 * @typedef {Omit<Schemas["ClassicVerdict"], "game" | "best_move" | "winning_moves" | "after"> &
 *   { game: string, best_move: Move | null, winning_moves: Move[], after: Position | null, values?: string[] }} Verdict
 */

/** A table with more terms than this would not help anyone. */
const MOST_TERMS = 24;

/** @param {string} count @returns {bigint} */
export const exact = (count) => BigInt(count.normalize("NFKC").replace(/\D/g, ""));

/** @typedef {[name: string, size: bigint]} Term */

/** @param {string} name @param {string[]} counts @returns {Term} */
const term = (name, counts) => [name, counts.reduce((total, count) => total + exact(count), 0n)];

/** The counts that make up a game's xor. @param {string} game @param {Position} position @returns {Term[]} */
function termsOf(game, position) {
  const { heaps, steps, rows } = /** @type {{ heaps: string[], steps: string[], rows: string[][] }} */ (position);
  switch (game) {
    case "classic":
    case "misere":
      return heaps.map((size, heap) => term(`Heap ${heap}`, [size]));
    case "matrix":
      return rows.map((cells, row) => term(`Row ${row}`, cells));
    case "staircase":
      return steps.map((size, step) => term(`Step ${step}`, [size])).filter((_, step) => step % 2 === 1);
    case "calendar":
      return rows.flatMap((cells, row) =>
        cells.map((size, col) => term(`Cell (${row}, ${col})`, [size])).filter((_, col) => (rows.length + cells.length + row + col) % 2 === 1),
      );
    default:
      return [];
  }
}

/** @param {string} route @param {Position} position @returns {Promise<Verdict>} */
export const judgePosition = (route, position) => post(`${route}?numbers=string&after=true`, position);

/** @param {Move} move @returns {string} */
export function describe(move) {
  /** @param {Schemas["GridCell"] | number} at */
  const place = (at) => (typeof at === "number" ? `step ${at}` : `(${at.row}, ${at.col})`);
  if ("count" in move) return `Push ${move.count} from ${place(move.from)} to ${place(move.to)}`;
  if ("cells" in move) {
    const parts = move.cells.map((/** @type {Schemas["CellTake"]} */ { col, take }) => `${take} from column ${col}`);
    return `Take ${move.take} from row ${move.row}: ${parts.join(", ")}`;
  }
  if ("heap" in move && "take" in move) return `Take ${move.take} from heap ${move.heap}`;
  if ("leave" in move) return move.leave.length > 0 ? `Leave ${move.leave.join(" and ")} in place of heap ${move.heap}` : `Take all of heap ${move.heap}`;
  if (Array.isArray(move.take)) return `Take ${move.take.flatMap((take, heap) => (take === "0" ? [] : `${take} from heap ${heap}`)).join(" and ")}`;
  if ("take" in move) return `Take ${move.take}`;
  return Object.entries(move).map(([name, value]) => `${name}: ${value}`).join(", ");
}

/** @param {Term[]} terms @param {bigint} sum @returns {HTMLElement} */
function xorTable(terms, sum) {
  const width = Math.max(...terms.map(([, size]) => size.toString(2).length));
  /** @param {Term} term */
  const row = ([name, size]) => {
    const bits = [...size.toString(2).padStart(width, "0")].map((bit) => html("td", { class: bit === "1" ? "bit one" : "bit" }, bit));
    return html("tr", {}, html("th", { scope: "row" }, name), html("td", { class: "size" }, String(size)), ...bits);
  };
  const table = html("table", { class: "xor" }, html("tbody", {}, ...terms.map(row)), html("tfoot", {}, row(["Xor", sum])));
  return html("div", { class: "scroll", tabindex: 0, role: "group", "aria-label": "The xor in binary" }, table);
}

/** The contents of the verdict's card. @param {Verdict} verdict @param {Position} position @returns {HTMLElement[]} */
export function verdictParts({ game, winner, nim_sum, values, explanation, winning_moves, complete }, position) {
  /** @type {HTMLElement[]} */
  const parts = [html("h2", {}, `The player to move ${winner === "first" ? "wins" : "loses"}`), html("p", {}, explanation)];
  const terms = values?.map((value, heap) => term(`Value of heap ${heap}`, [value])) ?? termsOf(game, position);
  if (nim_sum !== null && terms.length > 0 && terms.length <= MOST_TERMS) {
    parts.push(html("h3", {}, "The xor in binary"), xorTable(terms, BigInt(nim_sum)));
  }
  if (winning_moves.length > 0) {
    const list = html("ul", { tabindex: 0 }, ...winning_moves.map((move) => html("li", {}, describe(move))));
    parts.push(html("h3", {}, complete ? "Winning moves" : "Some winning moves"), list);
  }
  return parts;
}
