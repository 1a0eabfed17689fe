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
 * @param {string} key A cell as `cellKey` writes it.
 * @returns {Cell}
 */
export function cellFromKey(key) {
  const [row, col] = key.split(".").map(Number);
  return { row, col };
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
 * The cells that the cat can step to.
 * @param {Position} position
 */
export function openSteps(position) {
  if (isOnEdge(position, position.cat)) return [];
  return neighbours(position.cat).filter((cell) => !includesCell(position.walls, cell));
}

/**
 * A shortest path of open cells from the cat to the edge, both included.
 * @param {Position} position
 * @returns {Cell[] | undefined} Nothing if the cat is shut in.
 */
export function wayOut(position) {
  // Walls count as visited, so that the search never enters them.
  const visited = new Set([...position.walls, position.cat].map(cellKey));
  const paths = [[position.cat]];
  // The loop also runs over the paths that it adds.
  for (const path of paths) {
    const cell = path[path.length - 1];
    if (isOnEdge(position, cell)) return path;
    for (const next of neighbours(cell)) {
      if (visited.has(cellKey(next))) continue;
      visited.add(cellKey(next));
      paths.push([...path, next]);
    }
  }
  return undefined;
}

/**
 * The fewest steps from the cat to the edge, which is `Infinity` if it is shut in.
 * @param {Position} position
 */
export function stepsToEdge(position) {
  const path = wayOut(position);
  return path ? path.length - 1 : Infinity;
}

/**
 * The cells of one side's moves, in order. They lack the field `side`, which the API refuses in a cell.
 * @param {Schemas["Move"][]} moves
 * @param {Schemas["Side"]} side
 * @returns {Cell[]}
 */
export function cellsPlayedBy(moves, side) {
  return moves.filter((move) => move.side === side).map(({ row, col }) => ({ row, col }));
}

/**
 * @param {Position} start
 * @param {Schemas["Move"][]} moves
 * @returns {ShownPosition}
 */
export function positionAfter(start, moves) {
  const newWalls = cellsPlayedBy(moves, "catcher");
  const steps = cellsPlayedBy(moves, "cat");
  return {
    rows: start.rows,
    cols: start.cols,
    cat: steps.at(-1) ?? start.cat,
    walls: [...start.walls, ...newWalls],
    last: newWalls.at(-1),
  };
}

/**
 * @param {Position} position
 * @param {Cell} wall
 * @returns {ShownPosition}
 */
export function withWall(position, wall) {
  return { ...position, walls: [...position.walls, wall], last: wall };
}
