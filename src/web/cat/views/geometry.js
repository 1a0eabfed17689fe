// Where the cells are drawn, in the units of the board's `viewBox`.

/** @import { Cell } from "../model/cells.js" */

const COL_SPACING = 44;
const ROW_SPACING = 38;

/** The distance from the border of the picture to the centre of the first cell. */
const MARGIN = 26;

/**
 * Odd rows are shifted half a cell to the right.
 * @param {Cell} cell
 * @returns {[x: number, y: number]}
 */
export function centreOf({ row, col }) {
  const shift = (row % 2) / 2;
  return [MARGIN + (col + shift) * COL_SPACING, MARGIN + row * ROW_SPACING];
}

/**
 * The SVG `transform` that puts a shape on a cell.
 * @param {Cell} cell
 */
export function translationTo(cell) {
  return `translate(${centreOf(cell)})`;
}

/** @param {{ rows: number, cols: number }} size */
export function boardSize({ rows, cols }) {
  return { width: 2 * MARGIN + (cols - 0.5) * COL_SPACING, height: 2 * MARGIN + (rows - 1) * ROW_SPACING };
}
