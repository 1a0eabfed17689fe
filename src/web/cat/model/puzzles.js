// The two series of puzzles, and the player's progress through them.
//
// A puzzle's number is its seed, so a number names the same puzzle for everyone. A puzzle needs no session.

import { t } from "../../language.js";

/** @import { Schemas } from "../../api.js" */
/** @typedef {"trap" | "only-move"} PuzzleKind */
/** @typedef {{ kind: PuzzleKind, number: number }} PuzzleName */
/**
 * @typedef {object} Attempt
 * @property {Schemas["GameRecord"]} record The puzzle, with the right moves that have been played so far.
 * @property {Schemas["Cell"]} [pendingWall] A wall that is being judged.
 * @property {Miss} [miss] The last wall, if it was wrong. It is not part of the record.
 * @property {boolean} [isSolved]
 */
/** @typedef {PuzzleName & Attempt} Puzzle */
/** @typedef {{ wall: Schemas["Cell"], reply: Schemas["Cell"] | null }} Miss */
/**
 * `missed` means that a wrong wall was played, and that the puzzle is still open. `shown` means that the
 * player asked for the solution.
 * @typedef {"missed" | "first_try" | "solved" | "shown"} Mark
 */
/** @typedef {Record<PuzzleKind, Record<number, Mark | undefined>>} Progress */

/** @type {Progress} */
export const NO_PROGRESS = { trap: {}, "only-move": {} };

/** @type {PuzzleKind[]} */
export const PUZZLE_KINDS = ["trap", "only-move"];

/**
 * The stages of each series, with the number at which each starts. Changing one would change the puzzles that
 * people have sent each other.
 * @type {Record<PuzzleKind, { from: number, size: number, depth?: number, wall_count?: number }[]>}
 */
const STAGES = {
  trap: [
    { from: 1, size: 7, depth: 2 },
    { from: 3, size: 7, depth: 3 },
    { from: 11, size: 9, depth: 4 },
    { from: 21, size: 9, depth: 5 },
    { from: 36, size: 11, depth: 6 },
    { from: 51, size: 11, depth: 7 },
    { from: 71, size: 11, depth: 8 },
  ],
  "only-move": [
    { from: 1, size: 5, wall_count: 7 },
    { from: 4, size: 7, wall_count: 14 },
    { from: 11, size: 7, wall_count: 10 },
    { from: 21, size: 7, wall_count: 7 },
    { from: 36, size: 9, wall_count: 10 },
    { from: 51, size: 9, wall_count: 7 },
    { from: 71, size: 11, wall_count: 5 },
  ],
};

/**
 * @param {string} word
 * @returns {word is PuzzleKind}
 */
export function isPuzzleKind(word) {
  return Object.hasOwn(STAGES, word);
}

/** @param {PuzzleName} puzzle */
function stageOf({ kind, number }) {
  const reached = STAGES[kind].filter(({ from }) => from <= number);
  return reached[reached.length - 1];
}

/**
 * The request body that deals a puzzle.
 * @param {PuzzleName} puzzle
 */
export function puzzleRequest(puzzle) {
  const { size, depth, wall_count } = stageOf(puzzle);
  const deal = puzzle.kind === "trap" ? "trap" : "only_move";
  return { deal, seed: puzzle.number, rows: size, cols: size, depth, wall_count };
}

/** @param {PuzzleName} puzzle */
export function puzzleTitle(puzzle) {
  const { depth } = stageOf(puzzle);
  return depth ? t("Trap the cat in {}", depth) : t("Find the only move");
}

/** @param {Mark | undefined} mark */
export function isDone(mark) {
  return mark !== undefined && mark !== "missed";
}

/**
 * The first puzzle that is still to be done, from a given one on.
 * @param {Progress} progress
 * @param {PuzzleName} from
 * @returns {PuzzleName}
 */
export function nextPuzzle(progress, from) {
  let { number } = from;
  while (isDone(progress[from.kind][number])) number++;
  return { kind: from.kind, number };
}

/**
 * @param {Progress} progress
 * @param {PuzzleKind} kind
 */
export function progressInWords(progress, kind) {
  const marks = Object.values(progress[kind]);
  const atFirstTry = marks.filter((mark) => mark === "first_try").length;
  const later = marks.filter((mark) => mark === "solved").length;
  return t("{} solved, {} at the first try", atFirstTry + later, atFirstTry);
}

/**
 * Records what has happened in a puzzle. Playing a puzzle that is done does not change its mark.
 * @param {Progress} progress
 * @param {PuzzleName} puzzle
 * @param {"missed" | "solved" | "shown"} event
 * @returns {Progress}
 */
export function withMark(progress, { kind, number }, event) {
  const oldMark = progress[kind][number];
  if (isDone(oldMark)) return progress;
  const mark = event === "solved" && !oldMark ? "first_try" : event;
  return { ...progress, [kind]: { ...progress[kind], [number]: mark } };
}

/**
 * The puzzle after a wall that the server has judged.
 * @param {Puzzle} puzzle
 * @param {Schemas["Cell"]} wall
 * @param {boolean} isRight Whether the catcher still wins.
 * @param {Schemas["Cell"] | null} reply The cat's best step, or `null` if the game is over.
 * @returns {Puzzle}
 */
export function afterWall({ kind, number, record }, wall, isRight, reply) {
  if (!isRight) return { kind, number, record, miss: { wall, reply } };

  /** @type {Schemas["Move"][]} */
  const moves = [...record.moves, { side: "catcher", ...wall }];
  const goesOn = kind === "trap" && reply !== null;
  if (goesOn) moves.push({ side: "cat", ...reply });
  return { kind, number, record: { ...record, moves }, isSolved: !goesOn };
}
