// The little geometry that the page needs.

/** @import { Schemas } from "../api.js" */
/** @typedef {Schemas["Cell"]} Cell */
/** @typedef {{ rows: number, cols: number, cat: Cell, walls: Cell[] }} Position */

/** @param {Cell} cell @returns {string} */
export const cellKey = ({ row, col }) => `${row}.${col}`;

/** @param {Cell[]} cells @param {Cell} cell @returns {boolean} */
export const includesCell = (cells, cell) =>
  cells.some(({ row, col }) => row === cell.row && col === cell.col);

/** @param {{ rows: number, cols: number }} size @param {Cell} cell @returns {boolean} */
export const isOnEdge = ({ rows, cols }, { row, col }) =>
  row === 0 || col === 0 || row === rows - 1 || col === cols - 1;

/** @param {Cell} cell @returns {Cell[]} */
export function neighbours({ row, col }) {
  const slanted = [-1, 1].flatMap((down) =>
    [-1, 0].map((right) => ({ row: row + down, col: col + (row % 2) + right })),
  );
  return [{ row, col: col - 1 }, { row, col: col + 1 }, ...slanted];
}

/** @param {Position} position @returns {boolean} */
export function hasWayOut(position) {
  const [seen, reached] = [new Set(position.walls.map(cellKey)), [position.cat]];
  for (const cell of reached) {
    if (isOnEdge(position, cell)) return true;
    reached.push(...neighbours(cell).filter((next) => !seen.has(cellKey(next)) && seen.add(cellKey(next))));
  }
  return false;
}

/** The position after some moves. @param {Position} start @param {Schemas["Move"][]} moves @returns {Position & { last?: Cell }} */
export function positionAfter({ rows, cols, cat, walls }, moves) {
  const placed = moves.filter((move) => move.side === "catcher");
  return {
    rows,
    cols,
    cat: moves.findLast((move) => move.side === "cat") ?? cat,
    walls: [...walls, ...placed],
    last: placed.at(-1),
  };
}
