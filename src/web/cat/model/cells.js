// The geometry of the hex board, as far as the page needs it.

/** @import { Schemas } from "../../api.js" */
/** @typedef {Schemas["Cell"]} Cell */
/** @typedef {{ rows: number, cols: number, cat: Cell, walls: Cell[] }} Position */
/** @typedef {Position & { last?: Cell }} ShownPosition A position, with the wall that was placed last. */

/**
 * A cell as a string, such as "3.5", for use in a set, a map or a link.
 * @param {Cell} cell
 */
export function cellKey({ row, col }) {
  return `${row}.${col}`;
}

/**
 * @param {Cell} one
 * @param {Cell} other
 */
export function isSameCell(one, other) {
  return one.row === other.row && one.col === other.col;
}

/**
 * @param {Cell[]} cells
 * @param {Cell} cell
 */
export function includesCell(cells, cell) {
  return cells.some((other) => isSameCell(other, cell));
}

/**
 * @param {{ rows: number, cols: number }} size
 * @param {Cell} cell
 */
export function isOnEdge({ rows, cols }, { row, col }) {
  return row === 0 || col === 0 || row === rows - 1 || col === cols - 1;
}

/**
 * The six cells around a cell. Around a cell on the edge, some of them are off the board.
 * @param {Cell} cell
 * @returns {Cell[]}
 */
export function neighbours({ row, col }) {
  // Odd rows are shifted half a cell to the right, which decides the columns touched above and below.
  const right = col + (row % 2);
  const left = right - 1;
  return [
    { row, col: col - 1 },
    { row, col: col + 1 },
    { row: row - 1, col: left },
    { row: row - 1, col: right },
    { row: row + 1, col: left },
    { row: row + 1, col: right },
  ];
}

/**
 * Whether a path of open cells leads from the cat to the edge.
 * @param {Position} position
 */
export function hasWayOut(position) {
  // Walls count as visited, so that the search never enters them.
  const visited = new Set(position.walls.map(cellKey));
  const queue = [position.cat];
  for (const cell of queue) {
    if (isOnEdge(position, cell)) return true;
    for (const next of neighbours(cell)) {
      if (visited.has(cellKey(next))) continue;
      visited.add(cellKey(next));
      queue.push(next);
    }
  }
  return false;
}

/**
 * @param {Position} start
 * @param {Schemas["Move"][]} moves
 * @returns {ShownPosition}
 */
export function positionAfter(start, moves) {
  const newWalls = moves.filter((move) => move.side === "catcher");
  const lastStep = moves.findLast((move) => move.side === "cat");
  return {
    rows: start.rows,
    cols: start.cols,
    cat: lastStep ?? start.cat,
    walls: [...start.walls, ...newWalls],
    last: newWalls.at(-1),
  };
}
