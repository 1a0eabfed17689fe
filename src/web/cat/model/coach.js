// The coach's three optional displays: who is winning, the winning cells, and the enclosure.
//
// The enclosure is a ring of walls that the catcher can build around the cat, with the wall to play next.

import { counted, sentences, t } from "../../language.js";
import { includesCell } from "./cells.js";
import { allowsHelp, isPlaying, positionKey, seatOf } from "./game.js";

/** @import { Schemas } from "../../api.js" */
/** @import { Game } from "./game.js" */
/** @import { Scene } from "./scene.js" */
/** @import { Ticket } from "./tickets.js" */
/** @typedef {{ winner: boolean, cells: boolean, ring: boolean }} Displays Which displays are switched on. */
/**
 * @typedef {object} Advice
 * @property {string} question The `questionKey` that this answers.
 * @property {Schemas["Analysis"]} [analysis]
 * @property {Schemas["Enclosure"]} [enclosure]
 * @property {string} [failure] Why there is no answer.
 */

/** @param {Game} game */
function mayCoach(game) {
  return isPlaying(game) && allowsHelp(game);
}

/**
 * The server plans no ring for a game that limits the catcher's walls.
 * @param {Game} game
 * @param {Displays} displays
 */
function showsRing(game, displays) {
  return displays.ring && mayCoach(game) && !game.session.max_walls;
}

/**
 * A text that changes whenever the coach must be asked again.
 * @param {Game} game
 * @param {Displays} displays
 * @returns {string | undefined} Nothing if there is nothing to ask.
 */
export function questionKey(game, displays) {
  const wanted = [displays.winner, displays.cells, showsRing(game, displays)];
  if (!mayCoach(game) || !wanted.includes(true)) return undefined;
  return `${positionKey(game.session)}/${wanted}`;
}

/**
 * What to ask the server.
 * @param {Game} game
 * @param {Displays} displays
 */
export function coachRequests(game, displays) {
  const { board, to_move, win_rule, max_walls, walls_used } = game.session;
  const position = { board, to_move, win_rule, max_walls: max_walls && max_walls - walls_used };
  const wantsRing = showsRing(game, displays);

  const fields = [];
  if (displays.winner) fields.push("winner", "escape_in", "tolerance");
  if (displays.cells || wantsRing) fields.push("winning_moves");

  // The request names the last ring, so that the server keeps to that plan for as long as it holds.
  const enclosure = wantsRing ? { ...position, ring: lastRing(game) } : undefined;
  return { position, fields, enclosure };
}

/**
 * The rings drawn so far, without those that followed moves which have since been undone.
 * @param {Game} game
 */
function earlierRings({ ticket, session }) {
  const rings = Object.entries(ticket.rings ?? {});
  return rings.filter(([moveCount]) => Number(moveCount) <= session.moves.length);
}

/** @param {Game} game */
function lastRing(game) {
  return earlierRings(game).at(-1)?.[1];
}

/**
 * The rings to remember once the coach has planned `enclosure`.
 * @param {Game} game
 * @param {Schemas["Enclosure"] | undefined} enclosure
 * @returns {Ticket["rings"]}
 */
export function ringsWith(game, enclosure) {
  const rings = Object.fromEntries(earlierRings(game));
  const isNewRing = enclosure?.holds && JSON.stringify(enclosure.ring) !== JSON.stringify(lastRing(game));
  return isNewRing ? { ...rings, [game.session.moves.length]: enclosure.ring } : rings;
}

/**
 * @param {Game} game
 * @param {Displays} displays
 * @returns {Advice | undefined} Nothing unless it is about the present position.
 */
function presentAdvice(game, displays) {
  const { advice } = game;
  return advice && advice.question === questionKey(game, displays) ? advice : undefined;
}

/**
 * @param {Game} game
 * @param {Displays} displays
 */
export function isCoachThinking(game, displays) {
  return questionKey(game, displays) !== undefined && !presentAdvice(game, displays);
}

/**
 * The cell that gets the star. While a ring that holds is shown, that is the ring's next wall, so that the
 * hint and the coach never disagree.
 * @param {Game} game
 * @param {Displays} displays
 */
export function starOf(game, displays) {
  if (!showsRing(game, displays)) return game.hint?.move;
  const advice = presentAdvice(game, displays);
  if (!advice) return undefined;
  const { holds, best_move } = advice.enclosure ?? {};
  return holds ? best_move : (game.hint?.move ?? best_move);
}

/**
 * The gaps to circle. If the catcher is to move in a won position, those are only the gaps that keep the win.
 * @param {Game} game
 * @param {Advice} advice
 */
function markedGaps(game, { analysis, enclosure }) {
  if (!enclosure) return [];
  if (!enclosure.holds || game.session.to_move !== "catcher") return enclosure.gaps;
  return enclosure.gaps.filter((gap) => includesCell(analysis?.winning_moves ?? [], gap));
}

/**
 * What the coach draws on the board, apart from the star.
 * @param {Game} game
 * @param {Displays} displays
 * @returns {Partial<Scene>}
 */
export function coachMarks(game, displays) {
  const advice = presentAdvice(game, displays);
  // The last ring stays in view until the answer comes, because it seldom changes.
  const enclosure = showsRing(game, displays) ? game.advice?.enclosure : undefined;
  return {
    ring: enclosure?.ring,
    isRingBroken: enclosure && !enclosure.holds,
    gaps: advice ? markedGaps(game, advice) : [],
    winning: displays.cells ? advice?.analysis?.winning_moves : [],
  };
}

/**
 * What the coach says under each of its checkboxes.
 * @param {Game} game
 * @param {Displays} displays
 * @returns {Record<keyof Displays, string>}
 */
export function findings(game, displays) {
  const advice = presentAdvice(game, displays);
  const { analysis, enclosure, failure = "" } = advice ?? {};
  return {
    winner: displays.winner && analysis ? whoIsWinning(analysis) : failure,
    cells: displays.cells && analysis ? winningCells(analysis) : "",
    ring: advice && enclosure ? ringInWords(game, enclosure, markedGaps(game, advice).length) : "",
  };
}

/** @param {Schemas["Analysis"]} analysis */
function whoIsWinning({ winner, escape_in, tolerance }) {
  if (winner === "unknown") return t("Not settled in time.");
  if (winner === "cat") {
    if (!escape_in) return t("The cat.");
    return t("The cat: it can force its way out in {}.", counted("{} steps", escape_in));
  }
  if (!tolerance) return t("The catcher.");
  return t("The catcher, with {} to spare.", counted("{} moves", tolerance));
}

/** @param {Schemas["Analysis"]} analysis */
function winningCells({ winning_moves = [], unknown_moves = [] }) {
  const hasUnknownMoves = unknown_moves.length > 0;
  if (winning_moves.length === 0) {
    return hasUnknownMoves ? t("Not settled in time.") : t("No move wins: the position is lost.");
  }
  return sentences(
    t("{}, marked ●.", counted("{} winning moves", winning_moves.length)),
    hasUnknownMoves && t("{} were not settled in time.", unknown_moves.length),
  );
}

/**
 * @param {Game} game
 * @param {Schemas["Enclosure"]} enclosure
 * @param {number} markedCount How many of the gaps are circled.
 */
function ringInWords(game, { gaps, holds, ring_only, best_move }, markedCount) {
  if (holds === null) return t("Not settled in time.");
  if (!holds) {
    const isCatcher = seatOf(game) === "catcher";
    if (isCatcher) return t("The position is lost: no ring holds. The dashed one is the best try.");
    return t("No ring holds. The dashed one is the catcher's best try.");
  }

  const star = best_move && t("Play the star next.");
  if (gaps.length === 0) return sentences(t("The ring is closed."), star);

  let plan = t("The ring holds.");
  if (ring_only === true) plan = t("Walls on the ring are enough.");
  if (ring_only === false) plan = t("The ring holds only with walls inside it too.");

  const gapCount = counted("{} gaps", gaps.length);
  let count = t("It has {}, and only the {} marked ○ are proved to win now.", gapCount, markedCount);
  if (markedCount === 1) count = t("It has {}, and only the one marked ○ is proved to win now.", gapCount);
  if (markedCount === 0) count = t("It has {}, and none is proved to win now.", gapCount);
  if (markedCount === gaps.length) count = t("It has {}, marked ○.", gapCount);
  return sentences(plan, count, star);
}
