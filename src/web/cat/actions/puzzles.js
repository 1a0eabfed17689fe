// Dealing a puzzle, judging each wall, and showing the solution.

import { post } from "../../api.js";
import { Problem } from "../../problem.js";
import { withFields } from "../../store.js";
import { isPuzzleKind, nextPuzzle, puzzleRequest } from "../model/puzzles.js";
import { solutionReplay } from "../model/replays.js";
import { withPuzzle, withPuzzleMark, withPuzzleWall } from "../model/state.js";
import { store } from "../store.js";
import { switchTo } from "./leaving.js";
import { run } from "./queue.js";
import { openViewer } from "./viewing.js";

/** @import { Schemas } from "../../api.js" */
/** @import { Cell } from "../model/cells.js" */
/** @import { PuzzleName } from "../model/puzzles.js" */

/** @param {PuzzleName} name */
export async function openPuzzle(name) {
  /** @type {Schemas["GameRecord"]} */
  const record = await post("/cat/deal", puzzleRequest(name));
  store.update(withPuzzle, { ...name, record });
}

/** Opens the puzzle that the player had got to, or the next one if that is done. */
export function openNext() {
  const { puzzles, lastPuzzle } = store.state.saved;
  switchTo(() => openPuzzle(nextPuzzle(puzzles, lastPuzzle)));
}

/** @param {string} kind */
export function openSeries(kind) {
  if (!isPuzzleKind(kind)) return;
  switchTo(() => openPuzzle(nextPuzzle(store.state.saved.puzzles, { kind, number: 1 })));
}

/**
 * The solver judges the wall, because only a puzzle's first wall is unique.
 * @param {Cell} wall
 */
export function tryWall(wall) {
  const { puzzle } = store.state;
  if (!puzzle) return;

  run(async () => {
    store.update(withFields, { puzzle: { ...puzzle, pendingWall: wall } });
    const moves = [...puzzle.record.moves, wall];
    /** @type {Schemas["Analysis"]} */
    const analysis = await post("/cat/analysis?fields=winner,best_move", { ...puzzle.record, moves });
    store.update(withPuzzleWall, wall, analysis);
  });
}

export function showSolution() {
  const { puzzle } = store.state;
  if (!puzzle) return;

  run(async () => {
    const start = { ...puzzle.record, moves: [] };
    const moves = puzzle.kind === "trap" ? await fastestTrap(start) : await onlyMove(start);
    if (moves.length === 0) throw new Problem({ code: "unsettled" });
    store.update(withPuzzleMark, "shown");
    openViewer(solutionReplay({ ...start, moves }), "nextPuzzle");
  });
}

/** @param {Schemas["GameRecord"]} start */
async function fastestTrap(start) {
  /** @type {Schemas["Analysis"]} */
  const { line, proved } = await post("/cat/analysis?fields=line", start);
  return proved && line ? line : [];
}

/**
 * @param {Schemas["GameRecord"]} start
 * @returns {Promise<Schemas["Move"][]>}
 */
async function onlyMove(start) {
  /** @type {Schemas["Analysis"]} */
  const { winning_moves = [] } = await post("/cat/analysis?fields=winning_moves", start);
  return winning_moves.map((wall) => ({ side: "catcher", ...wall }));
}
