// Games to step through: the review of the player's own game, the par game, and a puzzle's solution.

import { counted, sentences, t } from "../../language.js";
import { cellsPlayedBy, positionAfter } from "./cells.js";
import { isSide } from "./sides.js";
import { cellInWords, sideInWords } from "./words.js";

/** @import { Schemas } from "../../api.js" */
/** @import { GameRecord } from "./game.js" */
/** @import { Seat } from "./sides.js" */
/** @import { Slide } from "./viewer.js" */
/**
 * @typedef {object} Replay
 * @property {"replay"} kind
 * @property {GameRecord} record
 * @property {number} moveCount How many of the record's moves are shown.
 * @property {string} title
 * @property {string} summary
 * @property {boolean[]} mistakes Whether each move is marked as a mistake.
 * @property {Schemas["Review"]} [review]
 */
/**
 * The start of a new game that branches off from a reviewed game.
 * @typedef {object} Branch
 * @property {GameRecord} record
 * @property {Schemas["Cell"] | null} [star] The move that should have been played there.
 */

/**
 * Reviews a finished game. A player of one side is shown only their own mistakes.
 * @param {GameRecord} record
 * @param {Schemas["Review"]} review
 * @param {Seat} seat
 * @returns {Replay} It stands at the last mistake, which decided the game, or else at the start.
 */
export function reviewReplay(record, review, seat) {
  const playsOneSide = isSide(seat);
  const mistakes = review.moves.map((move) => Boolean(move.mistake) && (!playsOneSide || move.side === seat));
  const mistakeCount = counted("{} mistakes", mistakes.filter(Boolean).length);
  const summary = playsOneSide ? t("You made {}.", mistakeCount) : t("The game had {}.", mistakeCount);
  const moveCount = mistakes.lastIndexOf(true) + 1;
  return { kind: "replay", record, review, mistakes, moveCount, title: t("Review"), summary };
}

/**
 * @param {GameRecord} record The shortest win that is known.
 * @param {boolean} isOwnGame
 * @returns {Replay}
 */
export function parReplay(record, isOwnGame) {
  const wallCount = cellsPlayedBy(record.moves, "catcher").length;
  const title = t("The par game: {}", counted("{} walls", wallCount));
  const summary = isOwnGame ? t("This is your own game. No shorter win was found.") : "";
  return { kind: "replay", record, mistakes: [], moveCount: 0, title, summary };
}

/**
 * @param {GameRecord} record
 * @returns {Replay} It stands after the first wall, which is the key to the puzzle.
 */
export function solutionReplay(record) {
  const summary = record.max_walls
    ? t("No other first wall traps the cat as soon.")
    : t("After any other wall, the cat could get out.");
  return { kind: "replay", record, mistakes: [], moveCount: 1, title: t("The solution"), summary };
}

/**
 * Each side's moves are counted by themselves, so the third wall is "Wall 3".
 * @param {GameRecord} record
 * @param {number} index
 */
function moveNumber({ moves }, index) {
  return moves.slice(0, index + 1).filter(({ side }) => side === moves[index].side).length;
}

/**
 * @param {GameRecord} record
 * @param {number} index
 */
function moveName(record, index) {
  const number = moveNumber(record, index);
  return record.moves[index].side === "cat" ? t("The cat's step {}", number) : t("Wall {}", number);
}

/**
 * The buttons that jump to each move.
 * @param {Replay} replay
 */
export function moveButtons({ record, mistakes }) {
  return record.moves.map((move, index) => {
    const isMistake = mistakes[index] ?? false;
    const place = t("{}, at {}.", moveName(record, index), cellInWords(move));
    const label = sentences(place, isMistake && t("A mistake."));
    return { number: moveNumber(record, index), side: move.side, isMistake, label };
  });
}

/**
 * Where "Play from here" starts. After a mistake, it goes back to before that move.
 * @param {Replay} replay
 * @returns {Branch | undefined}
 */
export function branchOf({ record, review, mistakes, moveCount }) {
  if (!review) return undefined;
  if (mistakes[moveCount - 1]) {
    const moves = record.moves.slice(0, moveCount - 1);
    return { record: { ...record, moves }, star: review.moves[moveCount - 1].better };
  }
  const isAtEnd = moveCount > 0 && moveCount === record.moves.length;
  return isAtEnd ? undefined : { record: { ...record, moves: record.moves.slice(0, moveCount) } };
}

/** @param {Schemas["Winner"]} winner */
function winnerInWords(winner) {
  return winner === "unknown" ? t("not settled") : t("{} is winning", sideInWords(winner));
}

/**
 * @param {Replay} replay
 * @returns {Slide}
 */
export function replaySlide(replay) {
  const { record, review, mistakes, moveCount, title, summary } = replay;
  const scene = positionAfter(record, record.moves.slice(0, moveCount));
  if (moveCount === 0) {
    const headline = review ? t("The start: {}", winnerInWords(review.winner_at_start)) : title;
    return { scene, headline, advice: sentences(summary, t("Step through it with Next.")) };
  }

  const index = moveCount - 1;
  const name = moveName(record, index);
  const spoken = cellInWords(record.moves[index]);
  if (!review) return { scene, headline: title, advice: sentences(t("{}.", name), summary), spoken };

  const { winner_after, better } = review.moves[index];
  if (!mistakes[index]) {
    return { scene, headline: t("{}: {}", name, winnerInWords(winner_after)), advice: summary, spoken };
  }
  return {
    scene: { ...scene, best: better, playable: better ? [better] : [] },
    headline: t("{}: a mistake", name),
    advice: sentences(
      better && t("The star would have kept the win. Tap it to play on from there."),
      summary,
    ),
    spoken,
  };
}
