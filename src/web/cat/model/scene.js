// What the board shows: the position, the marks on it, and the cat's mood.

import {
  cellsPlayedBy,
  isOnEdge,
  isSameCell,
  openSteps,
  positionAfter,
  stepsToEdge,
  wayOut,
  withWall,
} from "./cells.js";
import { coachMarks, starOf } from "./coach.js";
import { isMyTurn, seatOf } from "./game.js";

/** @import { Cell, ShownPosition } from "./cells.js" */
/** @import { Displays } from "./coach.js" */
/** @import { Game } from "./game.js" */
/** @import { Puzzle } from "./puzzles.js" */
/** @typedef {"calm" | "smug" | "cross" | "worried" | "caught" | "free"} Mood */
/**
 * @typedef {object} Marks
 * @property {Cell[] | "open"} [playable] The cells that the player may choose. "open" means every open cell.
 * @property {Cell[]} [winning] The cells that get a green dot.
 * @property {Cell | null} [best] The cell that gets the star.
 * @property {Cell} [wrong] The cell that gets a cross.
 * @property {Cell[]} [ring]
 * @property {boolean} [isRingBroken] Whether the ring cannot hold the cat.
 * @property {Cell[]} [gaps] The cells of the ring that get a circle.
 * @property {Cell[][]} [routes] The ways that the cat threatens to take.
 * @property {Cell[]} [pawPrints] Cells that the cat has been on.
 * @property {boolean} [runsOff] Whether the cat has won, and leaves the board.
 * @property {boolean} [isCaught] Whether the game has ended in a catch, though the cat may have steps left.
 * @property {boolean} [celebrates] Whether the player has won.
 */
/** @typedef {ShownPosition & Marks} Scene */

/** The cat is smug when it is this close to the edge. */
const SMUG_STEPS = 2;

/**
 * @param {Scene} scene
 * @returns {Mood}
 */
export function moodOf(scene) {
  if (isOnEdge(scene, scene.cat)) return "free";
  if (scene.isCaught || openSteps(scene).length === 0) return "caught";

  const steps = stepsToEdge(scene);
  if (steps === Infinity) return "worried";
  const { last, walls } = scene;
  const earlierWalls = last ? walls.filter((wall) => !isSameCell(wall, last)) : walls;
  const wasBlocked = stepsToEdge({ ...scene, walls: earlierWalls }) < steps;
  if (wasBlocked) return "cross";
  return steps <= SMUG_STEPS ? "smug" : "calm";
}

/**
 * @param {Game} game
 * @param {Displays} displays
 * @returns {Scene}
 */
export function gameScene(game, displays) {
  const { session, start, ticket, pendingWall } = game;
  const position = positionAfter(start, session.moves);
  const marks = coachMarks(game, displays);
  if (pendingWall) return { ...withWall(position, pendingWall), ...marks };

  /** @type {Scene} */
  const scene = { ...position, ...marks, best: starOf(game, displays) };
  if (isMyTurn(game)) scene.playable = session.to_move === "cat" ? session.cat_steps : "open";

  // A newcomer sees where the cat is heading, and so what to do, without reading anything.
  const firstWayOut = ticket.level === 1 && session.moves.length === 0 ? wayOut(position) : undefined;
  if (firstWayOut) scene.routes = [firstWayOut];

  if (session.status === "escaped") {
    scene.pawPrints = [start.cat, ...cellsPlayedBy(session.moves, "cat")];
    scene.runsOff = true;
  }
  scene.isCaught = session.status === "enclosed";
  scene.celebrates = session.winner !== null && session.winner === seatOf(game);
  return scene;
}

/**
 * @param {Puzzle} puzzle
 * @returns {Scene}
 */
export function puzzleScene({ record, pendingWall, miss, isSolved }) {
  const position = positionAfter(record, record.moves);
  if (pendingWall) return withWall(position, pendingWall);
  if (isSolved) return { ...position, celebrates: true };

  const routes = miss?.reply ? [[position.cat, miss.reply]] : [];
  return { ...position, playable: "open", wrong: miss?.wall, routes };
}
