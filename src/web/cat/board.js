// Draws the hex board, and takes moves from the mouse and the keyboard.

import { svg } from "../dom.js";
import { t } from "../language.js";
import { includesCell, isOnEdge } from "./cells.js";

/** @import { Schemas } from "../api.js" */
/** @typedef {Schemas["Cell"]} Cell */
/**
 * @typedef {object} Scene
 * @property {number} rows
 * @property {number} cols
 * @property {Cell} cat
 * @property {Cell[]} walls
 * @property {Cell} [last] the latest wall
 * @property {Cell[] | "open"} [playable]
 * @property {Cell[]} [winning]
 * @property {Cell | null} [best]
 * @property {Schemas["Enclosure"]} [enclosure]
 */

const CAT_PICTURE = new URL("../cat.svg", import.meta.url).href;

const [COL_STEP, ROW_STEP, LEFT, TOP] = [44, 38, 40, 42];
const HEXAGON = "M0-21 18.2-10.5V10.5L0 21-18.2 10.5V-10.5Z";
const STAR = "M0-14 4-5 13.3-4.3 6.3 2.1 8.2 11.3 0 6.6-8.2 11.3-6.3 2.1-13.3-4.3-4-5Z";
/** @type {Record<string, [number, number] | undefined>} */
const ARROWS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };

/** @param {Cell} cell @returns {[number, number]} */
const centre = ({ row, col }) => [LEFT + (col + (row % 2) / 2) * COL_STEP, TOP + row * ROW_STEP];
/** @param {Cell} cell @returns {string} */
const moved = (cell) => `translate(${centre(cell)})`;
const CONTENTS = { cat: t("cat"), wall: t("wall"), open: t("open") };

export class Board {
  /** @type {{ cell: Cell, shape: SVGPathElement }[][]} */
  #grid = [];
  #marks = svg("g", { class: "over", "aria-hidden": "true" });
  #cat = svg("image", {
    class: "over kitten",
    href: CAT_PICTURE,
    x: -21,
    y: -21,
    width: 42,
    height: 42,
    "aria-hidden": "true",
  });

  /** @param {SVGSVGElement} root @param {(cell: Cell) => void} play is called for a playable cell */
  constructor(root, play) {
    this.root = root;
    this.play = play;
  }

  /** @param {Scene} scene */
  show(scene) {
    const { rows, cols, cat, walls, playable = [], winning = [], enclosure } = scene;
    const [best, gaps] = [scene.best ? [scene.best] : [], enclosure?.gaps ?? []];
    if (this.#grid.length !== rows || this.#grid[0].length !== cols) this.#build(scene);
    for (const { cell, shape } of this.#grid.flat()) {
      const content = includesCell([cat], cell) ? "cat" : includesCell(walls, cell) ? "wall" : "open";
      const canPlay = playable === "open" ? content === "open" : includesCell(playable, cell);
      const notes = Object.entries({
        [t("best move")]: best,
        [t("winning")]: winning,
        [t("gap in the ring")]: gaps,
      }).filter(([, cells]) => includesCell(cells, cell));
      shape.classList.toggle("wall", content === "wall");
      shape.classList.toggle("playable", canPlay);
      shape.ariaDisabled = String(!canPlay);
      shape.ariaLabel = [
        t("Row {}, column {}: {}", cell.row, cell.col, CONTENTS[content]),
        ...notes.map(([note]) => note),
      ].join(", ");
    }
    /** @param {string} kind @param {number} r @param {Cell[]} cells */
    const dots = (kind, r, cells) =>
      cells.map((cell) => svg("circle", { class: `mark ${kind}`, r, transform: moved(cell) }));
    const points = enclosure?.ring.map(centre).join(" ");
    this.#marks.replaceChildren(
      ...(points ? [svg("polygon", { class: enclosure?.holds ? "loop" : "loop broken", points })] : []),
      ...dots("last", 3.5, scene.last ? [scene.last] : []),
      ...dots("step", 13, playable === "open" ? [] : playable.filter((cell) => !includesCell(best, cell))),
      ...dots("gap", 7, gaps),
      ...dots("winning", 5.5, winning),
      ...best.map((cell) => svg("path", { class: "mark best", d: STAR, transform: moved(cell) })),
    );
    this.#cat.style.translate = centre(cat)
      .map((length) => `${length}px`)
      .join(" ");
  }

  /** Puts the keyboard on a cell. @param {Cell} cell */
  focus({ row, col }) {
    this.#grid[row][col].shape.focus({ preventScroll: true });
  }

  /** @param {Scene} scene */
  #build({ rows, cols, cat }) {
    this.#grid = Array.from({ length: rows }, (_, row) =>
      Array.from({ length: cols }, (_, col) => {
        const cell = { row, col };
        // The board is one tab stop, which follows the focus.
        const tabindex = includesCell([cat], cell) ? 0 : -1;
        const shape = svg("path", {
          class: isOnEdge({ rows, cols }, cell) ? "cell exit" : "cell",
          d: HEXAGON,
          transform: moved(cell),
          role: "button",
          tabindex,
        });
        const choose = () => shape.classList.contains("playable") && this.play(cell);
        shape.addEventListener("click", (event) => event.detail > 1 || choose());
        shape.addEventListener("focus", () =>
          this.#grid.flat().forEach((other) => (other.shape.tabIndex = other.shape === shape ? 0 : -1)),
        );
        shape.addEventListener("keydown", (event) => {
          const arrow = ARROWS[event.key];
          if (arrow) this.#grid[row + arrow[0]]?.[col + arrow[1]]?.shape.focus();
          else if (event.key === "Enter" || event.key === " ") choose();
          else return;
          event.preventDefault();
        });
        return { cell, shape };
      }),
    );
    const numbers = svg(
      "g",
      { "aria-hidden": "true" },
      ...this.#grid.map((_, row) => svg("text", { x: 8, y: TOP + row * ROW_STEP + 4 }, String(row))),
      ...this.#grid[0].map((_, col) => svg("text", { x: LEFT + col * COL_STEP, y: 12 }, String(col))),
    );
    this.root.setAttribute(
      "viewBox",
      `0 0 ${LEFT + cols * COL_STEP + 2} ${TOP + (rows - 1) * ROW_STEP + 26}`,
    );
    this.root.replaceChildren(
      numbers,
      ...this.#grid.flat().map(({ shape }) => shape),
      this.#marks,
      this.#cat,
    );
  }
}
