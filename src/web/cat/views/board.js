// Draws the hex board and the cat, and takes moves from the mouse and the keyboard.

import { byId, html, isEnabled, setChildren, setEnabled, svg } from "../../dom.js";
import { t } from "../../language.js";
import { cellFromKey, cellKey, includesCell, isOnEdge, isSameCell } from "../model/cells.js";
import { moodOf } from "../model/scene.js";
import { boardSize, centreOf, translationTo } from "./geometry.js";
import { createMarks } from "./marks.js";

/** @import { Cell } from "../model/cells.js" */
/** @import { Scene } from "../model/scene.js" */

const HEXAGON_PATH = "M0-21 18.2-10.5V10.5L0 21-18.2 10.5V-10.5Z";

/** On a phone, a board with more cells along a side scrolls, because they would be too small to tap. */
const MAX_FITTED_CELLS = 11;

const CONFETTI_COUNT = 36;

/**
 * How far each arrow key moves the focus.
 * @type {Record<string, Cell | undefined>}
 */
const ARROW_KEYS = {
  ArrowLeft: { row: 0, col: -1 },
  ArrowRight: { row: 0, col: 1 },
  ArrowUp: { row: -1, col: 0 },
  ArrowDown: { row: 1, col: 0 },
};

/** @param {(cell: Cell) => void} onChoose Is called when the player chooses a playable cell. */
export function listenToBoard(onChoose) {
  const cells = byId("board-cells", SVGGElement);

  /** @param {Event} event */
  function choose({ target }) {
    if (target instanceof SVGPathElement && isEnabled(target)) onChoose(cellOf(target));
  }

  cells.addEventListener("click", choose);
  cells.addEventListener("keydown", (event) => {
    const offset = ARROW_KEYS[event.key];
    if (offset && event.target instanceof SVGPathElement) {
      event.preventDefault();
      const { row, col } = cellOf(event.target);
      shapeOf({ row: row + offset.row, col: col + offset.col })?.focus();
    } else if (event.key === "Enter" || event.key === " ") {
      event.preventDefault();
      choose(event);
    }
  });
  // The Tab key stops at only one cell: first the cat's, and later the cell that had the focus last.
  byId("frame").addEventListener("focusin", ({ target }) => {
    if (!(target instanceof SVGPathElement)) return;
    for (const shape of cellShapes()) shape.tabIndex = shape === target ? 0 : -1;
  });
}

/** Brings the table into view, and moves the keyboard's focus to the cat. */
export function focusBoard() {
  byId("modes").scrollIntoView({ block: "nearest" });
  const catsCell = cellShapes().find((shape) => shape.classList.contains("under-cat"));
  catsCell?.focus({ preventScroll: true });
}

/**
 * @param {Scene} scene
 * @param {boolean} showsWholeBoard
 */
export function drawBoard(scene, showsWholeBoard) {
  const { rows, cols } = scene;
  const frame = byId("frame");
  const wasWhole = frame.classList.contains("whole");
  byId("table").classList.toggle("large", Math.max(rows, cols) > MAX_FITTED_CELLS);
  frame.classList.toggle("whole", showsWholeBoard);

  const hasNewSize = setChildren(byId("board-cells", SVGGElement), { rows, cols }, () => createCells(scene));
  if (hasNewSize) {
    const { width, height } = boardSize(scene);
    byId("board", SVGSVGElement).setAttribute("viewBox", `0 0 ${width} ${height}`);
    frame.style.setProperty("--width", String(width));
    frame.style.setProperty("--height", String(height));
  }

  const hasNewScene = setChildren(byId("board-marks", SVGGElement), scene, createMarks);
  if (hasNewScene) {
    drawCells(scene);
    drawCat(scene);
    setChildren(byId("confetti"), scene.celebrates ?? false, createConfetti);
  }

  const place = `${rows} ${cols} ${cellKey(scene.cat)}`;
  if (frame.dataset.place !== place || wasWhole !== showsWholeBoard) scrollToCat(frame, scene);
  frame.dataset.place = place;
}

function cellShapes() {
  return [...byId("board-cells", SVGGElement).querySelectorAll("path")];
}

/** @param {Cell} cell */
function shapeOf(cell) {
  return cellShapes().find((shape) => shape.dataset.cell === cellKey(cell));
}

/** @param {SVGElement} shape */
function cellOf(shape) {
  return cellFromKey(shape.dataset.cell ?? "");
}

/** @param {Scene} scene */
function createCells(scene) {
  const groups = [];
  for (let row = 0; row < scene.rows; row++) {
    for (let col = 0; col < scene.cols; col++) {
      const cell = { row, col };
      const shape = svg("path", {
        class: isOnEdge(scene, cell) ? "cell exit" : "cell",
        d: HEXAGON_PATH,
        role: "button",
        tabindex: isSameCell(cell, scene.cat) ? 0 : -1,
        "data-cell": cellKey(cell),
      });
      groups.push(svg("g", { transform: translationTo(cell) }, shape));
    }
  }
  return groups;
}

/** @param {Scene} scene */
function drawCells(scene) {
  const { playable = [], last } = scene;
  const walls = new Set(scene.walls.map(cellKey));
  for (const shape of cellShapes()) {
    const cell = cellOf(shape);
    const isWall = walls.has(cellKey(cell));
    const hasCat = isSameCell(cell, scene.cat);
    const isPlayable = playable === "open" ? !isWall && !hasCat : includesCell(playable, cell);

    shape.classList.toggle("wall", isWall);
    shape.classList.toggle("under-cat", hasCat);
    shape.classList.toggle("newest", last !== undefined && isSameCell(cell, last));
    shape.classList.toggle("playable", isPlayable);
    setEnabled(shape, isPlayable);
    shape.setAttribute("aria-label", labelOf(scene, cell, isWall));
  }
}

/**
 * What a screen reader says for a cell: its place, its content and its marks.
 * @param {Scene} scene
 * @param {Cell} cell
 * @param {boolean} isWall
 */
function labelOf({ cat, best, wrong, winning = [], gaps = [], routes = [] }, cell, isWall) {
  const hasCat = isSameCell(cell, cat);
  let content = isWall ? t("wall") : t("open");
  if (hasCat) content = t("cat");

  const parts = [t("Row {}, column {}: {}", cell.row, cell.col, content)];
  if (best && isSameCell(cell, best)) parts.push(t("best move"));
  if (wrong && isSameCell(cell, wrong)) parts.push(t("wrong"));
  if (includesCell(winning, cell)) parts.push(t("winning"));
  if (includesCell(gaps, cell)) parts.push(t("gap in the ring"));
  if (!hasCat && routes.some((route) => includesCell(route, cell))) parts.push(t("on the cat's route"));
  return parts.join(", ");
}

/** @param {Scene} scene */
function drawCat(scene) {
  const kitten = byId("kitten", SVGGElement);
  const [x, y] = centreOf(scene.cat);
  kitten.style.transform = `translate(${x}px, ${y}px)`;
  kitten.dataset.mood = moodOf(scene);
  kitten.dataset.runs = scene.runsOff ? exitDirection(scene) : "";
}

/** @param {Scene} scene A scene whose cat stands on the edge. */
function exitDirection({ cat, cols }) {
  if (cat.col === 0) return "left";
  if (cat.col === cols - 1) return "right";
  return cat.row === 0 ? "up" : "down";
}

/** @param {boolean} celebrates */
function createConfetti(celebrates) {
  return Array.from({ length: celebrates ? CONFETTI_COUNT : 0 }, (_, index) => {
    const piece = html("i");
    piece.style.setProperty("--angle", `${(360 * index) / CONFETTI_COUNT}deg`);
    piece.style.setProperty("--reach", `${6 + 8 * Math.random()}rem`);
    return piece;
  });
}

/**
 * Puts the cat in the middle of a board that scrolls.
 * @param {HTMLElement} frame
 * @param {Scene} scene
 */
function scrollToCat(frame, scene) {
  const [x, y] = centreOf(scene.cat);
  const { width, height } = boardSize(scene);
  frame.scrollLeft = (frame.scrollWidth * x) / width - frame.clientWidth / 2;
  frame.scrollTop = (frame.scrollHeight * y) / height - frame.clientHeight / 2;
}
