// Draws the hex board, and takes moves from the mouse and the keyboard.

import { isRepeatedClick, svg } from "../../dom.js";
import { t } from "../../language.js";
import { includesCell, isOnEdge, isSameCell } from "../model/cells.js";

/** @import { Schemas } from "../../api.js" */
/** @typedef {Schemas["Cell"]} Cell */
/**
 * Everything that the board shows at one moment.
 * @typedef {object} Scene
 * @property {number} rows
 * @property {number} cols
 * @property {Cell} cat
 * @property {Cell[]} walls
 * @property {Cell} [last] The wall that was placed last.
 * @property {Cell[] | "open"} [playable] The cells that the player may choose. "open" means every open cell.
 * @property {Cell[]} [winning] The cells that get a green dot.
 * @property {Cell | null} [best] The cell that gets the star.
 * @property {Schemas["Enclosure"]} [enclosure] The ring of walls that the coach plans.
 */

// These lengths are in the units of the board's `viewBox`.
const COL_SPACING = 44;
const ROW_SPACING = 38;
const FIRST_CELL_X = 40;
const FIRST_CELL_Y = 42;
const CAT_SIZE = 42;
const DOT_RADII = { last: 3.5, step: 13, gap: 7, winning: 5.5 };

const HEXAGON_PATH = "M0-21 18.2-10.5V10.5L0 21-18.2 10.5V-10.5Z";
const STAR_PATH = "M0-14 4-5 13.3-4.3 6.3 2.1 8.2 11.3 0 6.6-8.2 11.3-6.3 2.1-13.3-4.3-4-5Z";
const CAT_PICTURE_URL = new URL("../../cat.svg", import.meta.url).href;

/**
 * How far each arrow key moves the focus.
 * @type {Record<string, { rows: number, cols: number } | undefined>}
 */
const ARROW_KEYS = {
  ArrowLeft: { rows: 0, cols: -1 },
  ArrowRight: { rows: 0, cols: 1 },
  ArrowUp: { rows: -1, cols: 0 },
  ArrowDown: { rows: 1, cols: 0 },
};

const CONTENT_LABELS = { cat: t("cat"), wall: t("wall"), open: t("open") };

export class Board {
  /** @type {{ cell: Cell, shape: SVGPathElement }[][]} */
  #grid = [];
  #marks = svg("g", { class: "over", "aria-hidden": "true" });
  #cat = svg("image", {
    class: "over kitten",
    href: CAT_PICTURE_URL,
    x: -CAT_SIZE / 2,
    y: -CAT_SIZE / 2,
    width: CAT_SIZE,
    height: CAT_SIZE,
    "aria-hidden": "true",
  });

  /**
   * @param {SVGSVGElement} root
   * @param {(cell: Cell) => void} onChoose Is called when the player chooses a playable cell.
   */
  constructor(root, onChoose) {
    this.root = root;
    this.onChoose = onChoose;
  }

  /** @param {Scene} scene */
  show(scene) {
    const hasSameSize = this.#grid.length === scene.rows && this.#grid[0].length === scene.cols;
    if (!hasSameSize) this.#build(scene);

    const playable = scene.playable ?? [];
    for (const { cell, shape } of this.#grid.flat()) {
      const content = contentOf(scene, cell);
      const isPlayable = playable === "open" ? content === "open" : includesCell(playable, cell);
      shape.classList.toggle("wall", content === "wall");
      shape.classList.toggle("playable", isPlayable);
      shape.ariaDisabled = String(!isPlayable);
      shape.ariaLabel = labelOf(scene, cell, content);
    }

    this.#marks.replaceChildren(...drawMarks(scene));
    const [x, y] = centreOf(scene.cat);
    this.#cat.style.translate = `${x}px ${y}px`;
  }

  /**
   * Moves the keyboard's focus to a cell.
   * @param {Cell} cell
   */
  focus({ row, col }) {
    this.#grid[row][col].shape.focus({ preventScroll: true });
  }

  /**
   * Creates the cells for a board of a new size.
   * @param {Scene} scene
   */
  #build(scene) {
    this.#grid = [];
    for (let row = 0; row < scene.rows; row++) {
      this.#grid.push([]);
      for (let col = 0; col < scene.cols; col++) {
        const cell = { row, col };
        this.#grid[row].push({ cell, shape: this.#createShape(scene, cell) });
      }
    }

    const width = FIRST_CELL_X + scene.cols * COL_SPACING + 2;
    const height = FIRST_CELL_Y + (scene.rows - 1) * ROW_SPACING + 26;
    const shapes = this.#grid.flat().map(({ shape }) => shape);
    this.root.setAttribute("viewBox", `0 0 ${width} ${height}`);
    this.root.replaceChildren(drawCoordinates(scene), ...shapes, this.#marks, this.#cat);
  }

  /**
   * @param {Scene} scene
   * @param {Cell} cell
   */
  #createShape(scene, cell) {
    const shape = svg("path", {
      class: isOnEdge(scene, cell) ? "cell exit" : "cell",
      d: HEXAGON_PATH,
      transform: translationTo(cell),
      role: "button",
      // The Tab key stops at only one cell: first the cat's, and later the cell that had the focus last.
      tabindex: isSameCell(cell, scene.cat) ? 0 : -1,
    });
    const choose = () => {
      if (shape.classList.contains("playable")) this.onChoose(cell);
    };

    shape.addEventListener("click", (event) => {
      if (!isRepeatedClick(event)) choose();
    });
    shape.addEventListener("focus", () => {
      for (const other of this.#grid.flat()) other.shape.tabIndex = other.shape === shape ? 0 : -1;
    });
    shape.addEventListener("keydown", (event) => {
      const offset = ARROW_KEYS[event.key];
      if (offset) {
        event.preventDefault();
        const target = this.#grid[cell.row + offset.rows]?.[cell.col + offset.cols];
        if (target) target.shape.focus();
      } else if (event.key === "Enter" || event.key === " ") {
        event.preventDefault();
        choose();
      }
    });
    return shape;
  }
}

/**
 * Where a cell is drawn. Odd rows are shifted half a cell to the right.
 * @param {Cell} cell
 * @returns {[x: number, y: number]}
 */
function centreOf({ row, col }) {
  const shift = (row % 2) / 2;
  return [FIRST_CELL_X + (col + shift) * COL_SPACING, FIRST_CELL_Y + row * ROW_SPACING];
}

/**
 * The SVG `transform` that puts a shape on a cell.
 * @param {Cell} cell
 */
function translationTo(cell) {
  const [x, y] = centreOf(cell);
  return `translate(${x},${y})`;
}

/**
 * @param {Scene} scene
 * @param {Cell} cell
 */
function contentOf(scene, cell) {
  if (isSameCell(cell, scene.cat)) return "cat";
  return includesCell(scene.walls, cell) ? "wall" : "open";
}

/**
 * What a screen reader says for a cell: its place, its content and its marks.
 * @param {Scene} scene
 * @param {Cell} cell
 * @param {"cat" | "wall" | "open"} content
 */
function labelOf({ best, winning = [], enclosure }, cell, content) {
  const parts = [t("Row {}, column {}: {}", cell.row, cell.col, CONTENT_LABELS[content])];
  if (best && isSameCell(cell, best)) parts.push(t("best move"));
  if (includesCell(winning, cell)) parts.push(t("winning"));
  if (enclosure && includesCell(enclosure.gaps, cell)) parts.push(t("gap in the ring"));
  return parts.join(", ");
}

/**
 * The ring, the dots and the star, in the order in which they are painted.
 * @param {Scene} scene
 * @returns {SVGElement[]}
 */
function drawMarks({ last, playable = [], winning = [], best, enclosure }) {
  const marks = [];
  if (enclosure && enclosure.ring.length > 0) {
    const points = enclosure.ring.map(centreOf).join(" ");
    marks.push(svg("polygon", { class: enclosure.holds ? "loop" : "loop broken", points }));
  }

  if (last) marks.push(drawDot("last", last));
  if (playable !== "open") {
    for (const cell of playable) {
      const hasStar = best && isSameCell(cell, best);
      if (!hasStar) marks.push(drawDot("step", cell));
    }
  }
  for (const cell of enclosure?.gaps ?? []) marks.push(drawDot("gap", cell));
  for (const cell of winning) marks.push(drawDot("winning", cell));

  if (best) marks.push(svg("path", { class: "mark best", d: STAR_PATH, transform: translationTo(best) }));
  return marks;
}

/**
 * @param {keyof typeof DOT_RADII} kind
 * @param {Cell} cell
 */
function drawDot(kind, cell) {
  return svg("circle", { class: `mark ${kind}`, r: DOT_RADII[kind], transform: translationTo(cell) });
}

/**
 * The numbers of the rows, down the left side, and of the columns, along the top.
 * @param {Scene} scene
 */
function drawCoordinates({ rows, cols }) {
  const group = svg("g", { "aria-hidden": "true" });
  for (let row = 0; row < rows; row++) {
    group.append(svg("text", { x: 8, y: FIRST_CELL_Y + row * ROW_SPACING + 4 }, String(row)));
  }
  for (let col = 0; col < cols; col++) {
    group.append(svg("text", { x: FIRST_CELL_X + col * COL_SPACING, y: 12 }, String(col)));
  }
  return group;
}
