// The slides for stepping through a game: the review of the player's own game, or the par game.
//
// Par is the fewest walls that can beat the opponent on a board, and the par game is a win with that many.

import { post } from "../../api.js";
import { counted, sentences, t } from "../../language.js";
import { positionAfter } from "./cells.js";
import { isSide } from "./sides.js";
import { cellInWords, sideInWords } from "./words.js";

/** @import { Schemas } from "../../api.js" */
/** @import { Seat } from "./sides.js" */
/** @import { Slide } from "./viewer.js" */
/** @typedef {Schemas["GameRecord"]} GameRecord */
/** @typedef {Partial<Slide> & Pick<Slide, "lines">} Commentary A slide's text, and any other part of it. */
/**
 * @typedef {object} Replay
 * @property {GameRecord} record
 * @property {boolean[]} mistakes Whether each move is marked as a mistake.
 * @property {(moveCount: number) => Commentary} commentAfter
 */

/**
 * The slide that shows a game after its first `moveCount` moves.
 * @param {Replay} replay
 * @param {number} moveCount
 * @returns {Slide}
 */
function slideAfter(replay, moveCount) {
  const { record, mistakes } = replay;
  const moveButtons = record.moves.map((move, index) => {
    const number = index + 1;
    const isMistake = mistakes[index];
    return {
      name: isMistake ? `${number} ✗` : `${number}`,
      title: sentences(`${number}.`, moveInWords(move), isMistake && t("A mistake.")),
      isMistake,
      isShown: number === moveCount,
      open: () => slideAfter(replay, number),
    };
  });

  return {
    scene: positionAfter(record, record.moves.slice(0, moveCount)),
    back: moveCount > 0 ? () => slideAfter(replay, moveCount - 1) : undefined,
    next: moveCount < record.moves.length ? () => slideAfter(replay, moveCount + 1) : undefined,
    moves: moveButtons,
    ...replay.commentAfter(moveCount),
  };
}

/** @param {Schemas["Move"]} move */
function moveInWords(move) {
  const cell = cellInWords(move);
  return move.side === "cat" ? t("A step to {}.", cell) : t("A wall at {}.", cell);
}

/** @param {Schemas["Winner"]} winner */
function winnerInWords(winner) {
  return winner === "unknown" ? t("not settled") : t("{} is winning", sideInWords(winner));
}

/**
 * A record with only its first `moveCount` moves.
 * @param {GameRecord} record
 * @param {number} moveCount
 * @returns {GameRecord}
 */
function recordUpTo(record, moveCount) {
  return { ...record, moves: record.moves.slice(0, moveCount) };
}

/**
 * Reviews a finished game. A player of one side is shown only their own mistakes.
 * @param {GameRecord} record
 * @param {Seat} seat
 * @returns {Promise<Slide>} The slide of the last mistake, which decided the game, or else of the start.
 */
export async function review(record, seat) {
  /** @type {Schemas["Review"]} */
  const { moves, winner_at_start } = await post("/cat/review", record);

  const playsOneSide = isSide(seat);
  const mistakes = moves.map((move) => Boolean(move.mistake) && (!playsOneSide || move.side === seat));
  const mistakeCount = counted("{} mistakes", mistakes.filter(Boolean).length);
  const summary = playsOneSide ? t("You made {}.", mistakeCount) : t("The game had {}.", mistakeCount);

  /**
   * @param {number} moveCount
   * @returns {Commentary}
   */
  function commentAfter(moveCount) {
    if (moveCount === 0) {
      return {
        lines: [t("The start: {}", winnerInWords(winner_at_start)), summary],
        branch: { record: recordUpTo(record, 0) },
      };
    }

    const move = moves[moveCount - 1];
    if (!mistakes[moveCount - 1]) {
      const heading = t("Move {}: {}", moveCount, winnerInWords(move.winner_after));
      const isLastMove = moveCount === moves.length;
      return {
        lines: [heading, sentences(moveInWords(move), summary)],
        branch: isLastMove ? undefined : { record: recordUpTo(record, moveCount) },
      };
    }

    // The better move is marked with a star. "Play from here" goes back to before the mistake.
    const star = move.better;
    const position = positionAfter(record, record.moves.slice(0, moveCount));
    const advice = sentences(moveInWords(move), star && t("The star would have kept the win."), summary);
    return {
      lines: [t("Move {}: a mistake", moveCount), advice],
      scene: { ...position, best: star, playable: star ? [star] : [] },
      branch: { record: recordUpTo(record, moveCount - 1), star },
    };
  }

  return slideAfter({ record, mistakes, commentAfter }, mistakes.lastIndexOf(true) + 1);
}

/**
 * Builds the par game. Par lists only the walls, so the server is asked for each of the cat's steps.
 * @param {GameRecord} playedGame
 * @param {Schemas["Cell"][]} walls
 * @returns {Promise<Slide>} The slide of the start.
 */
export async function parGame(playedGame, walls) {
  // Par ignores a limit on the walls, so the par game may be longer than the limit allows.
  const record = { ...recordUpTo(playedGame, 0), max_walls: undefined };
  for (const wall of walls) {
    const isCatsTurn = record.moves.length > 0 || record.to_move === "cat";
    if (isCatsTurn) {
      /** @type {{ move: Schemas["Cell"] }} */
      const { move } = await post("/cat/move", { ...record, strategy: record.opponent });
      record.moves.push({ side: "cat", ...move });
    }
    record.moves.push({ side: "catcher", ...wall });
  }

  const heading = t("The par game: {}", counted("{} walls", walls.length));

  /**
   * @param {number} moveCount
   * @returns {Commentary}
   */
  function commentAfter(moveCount) {
    if (moveCount === 0) return { lines: [heading, t("Step through it with Next.")] };
    return { lines: [heading, moveInWords(record.moves[moveCount - 1])] };
  }

  const mistakes = record.moves.map(() => false);
  return slideAfter({ record, mistakes, commentAfter }, 0);
}
