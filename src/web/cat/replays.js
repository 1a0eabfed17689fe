// Stepping through a game: the player's own with its mistakes, or the par game.

import { post } from "../api.js";
import { counted, sentences, t } from "../language.js";
import { positionAfter } from "./cells.js";
import { sideInWords, cellInWords } from "./words.js";

/** @import { Schemas } from "../api.js" */
/** @import { Slide } from "./viewer.js" */
/** @typedef {Schemas["GameRecord"]} GameRecord */

/**
 * The slide after `shown` moves.
 * @param {GameRecord} record @param {number} shown
 * @param {(shown: number) => Partial<Slide> & Pick<Slide, "lines">} comment
 * @param {(index: number) => boolean} [isMistake]
 * @returns {Slide}
 */
function slideOf(record, shown, comment, isMistake = () => false) {
  /** @param {number} count */
  const at = (count) => () => slideOf(record, count, comment, isMistake);
  const moves = record.moves.map((move, index) => ({
    name: `${index + 1}${isMistake(index) ? " ✗" : ""}`,
    title: sentences(`${index + 1}.`, played(move), isMistake(index) && t("A mistake.")),
    isMistake: isMistake(index),
    isShown: index + 1 === shown,
    open: at(index + 1),
  }));
  const [back, next] = [
    shown > 0 ? at(shown - 1) : undefined,
    shown < moves.length ? at(shown + 1) : undefined,
  ];
  return { scene: positionAfter(record, record.moves.slice(0, shown)), back, next, moves, ...comment(shown) };
}

/** @param {Schemas["Move"]} move @returns {string} */
const played = (move) =>
  move.side === "cat" ? t("A step to {}.", cellInWords(move)) : t("A wall at {}.", cellInWords(move));

/** @param {Schemas["Winner"]} winner @returns {string} */
const leader = (winner) =>
  winner === "unknown" ? t("not settled") : t("{} is winning", sideInWords(winner));

/**
 * Opens at the player's last mistake, which decided the game.
 * @param {GameRecord} record
 * @param {Schemas["PlayAs"] | null} seat
 * @returns {Promise<Slide>}
 */
export async function review(record, seat) {
  /** @type {Schemas["Review"]} */
  const { moves, winner_at_start } = await post("/cat/review", record);
  const isOneSide = seat === "cat" || seat === "catcher";
  const mistakes = moves.map((move) => !!move.mistake && (!isOneSide || move.side === seat));
  const count = counted("{} mistakes", mistakes.filter(Boolean).length);
  const summary = isOneSide ? t("You made {}.", count) : t("The game had {}.", count);
  /** @param {number} count */
  const upTo = (count) => ({ ...record, moves: record.moves.slice(0, count) });
  /** @param {number} shown @returns {Partial<Slide> & Pick<Slide, "lines">} */
  const comment = (shown) => {
    const move = moves[shown - 1];
    if (!move)
      return { lines: [t("The start: {}", leader(winner_at_start)), summary], branch: { record: upTo(0) } };
    if (!mistakes[shown - 1]) {
      const branch = shown < moves.length ? { record: upTo(shown) } : undefined;
      return {
        lines: [t("Move {}: {}", shown, leader(move.winner_after)), sentences(played(move), summary)],
        branch,
      };
    }
    const { better: star } = move;
    return {
      lines: [
        t("Move {}: a mistake", shown),
        sentences(played(move), star && t("The star would have kept the win."), summary),
      ],
      scene: {
        ...positionAfter(record, record.moves.slice(0, shown)),
        best: star,
        playable: star ? [star] : [],
      },
      branch: { record: upTo(shown - 1), star },
    };
  };
  return slideOf(record, mistakes.lastIndexOf(true) + 1, comment, (index) => mistakes[index]);
}

/**
 * Par gives only the walls, so the cat is asked for each of its steps.
 * @param {GameRecord} game @param {Schemas["Cell"][]} walls
 * @returns {Promise<Slide>}
 */
export async function parGame(game, walls) {
  /** @type {GameRecord} */
  const record = { ...game, moves: [] };
  for (const wall of walls) {
    if (record.moves.length > 0 || record.to_move === "cat") {
      /** @type {{ move: Schemas["Cell"] }} */
      const { move } = await post("/cat/move", { ...record, strategy: record.opponent });
      record.moves.push({ side: "cat", ...move });
    }
    record.moves.push({ side: "catcher", ...wall });
  }
  const title = t("The par game: {}", counted("{} walls", walls.length));
  return slideOf(record, 0, (shown) => ({
    lines: [title, shown > 0 ? played(record.moves[shown - 1]) : t("Step through it with Next.")],
  }));
}
