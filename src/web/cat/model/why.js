// The button "Why?" shows why one side wins. The player makes the loser's moves, and each gets its answer.
//
// - If the catcher wins, the walk builds a ring that is proved to hold. Each wall shows the threat it stops.
// - If the cat wins, the walk follows the proof of its escape.

import { counted, sentences, t } from "../../language.js";
import { includesCell, isSameCell, openSteps, wayOut, withWall } from "./cells.js";
import { escapeSteps, firstLemma, longestEscape, needsCell, routeThrough, threatsOf } from "./lemmas.js";
import { cellInWords } from "./words.js";

/** @import { Schemas } from "../../api.js" */
/** @import { Cell, Position, ShownPosition } from "./cells.js" */
/** @import { Lemma } from "./lemmas.js" */
/** @import { Slide } from "./viewer.js" */
/**
 * A position in which the cat is to move, and the wall that led to it.
 * @typedef {object} RingTurn
 * @property {ShownPosition} position
 * @property {Cell[]} ring
 * @property {Cell[]} gaps
 * @property {Cell[] | "none" | "unknown"} threat The way out that the cat would have had without the wall.
 * @property {number} [skipped] How many turns without a threat were played on the way here.
 */
/**
 * A position in which the catcher is to move.
 * @typedef {object} EscapeTurn
 * @property {ShownPosition} position
 * @property {number | null} lemma The index of the lemma that holds now, or `null` once the cat is out.
 * @property {Cell} [from] The cell that the cat has just left.
 */
/**
 * In both kinds of walk, `turns` are those shown so far, and `isFromStart` says that the walk went back to
 * the start of a finished game.
 * @typedef {{ kind: "ring", isFromStart: boolean, turns: RingTurn[] }} RingWalk
 * @typedef {{ kind: "escape", isFromStart: boolean, turns: EscapeTurn[], lemmas: Lemma[] }} EscapeWalk
 */

/**
 * @template Turn
 * @param {{ turns: Turn[] }} walk
 */
export function shownTurn({ turns }) {
  return turns[turns.length - 1];
}

/**
 * @param {Position} position
 * @param {Schemas["Enclosure"]} enclosure Its `best_move` is played. It has none if the cat is to move.
 * @param {Schemas["Proof"] | "none" | "unknown"} escape How the cat would get out if the catcher passed.
 * @returns {RingTurn}
 */
export function ringTurn(position, { ring, gaps, best_move }, escape) {
  if (!best_move) return { position, ring, gaps, threat: "unknown" };
  return {
    position: withWall(position, best_move),
    ring,
    gaps: gaps.filter((gap) => !isSameCell(gap, best_move)),
    threat: typeof escape === "string" ? escape : routeThrough(escape, best_move),
  };
}

/** @param {RingTurn} turn */
function wallInWords({ position, ring, threat }) {
  if (!position.last) return "";
  const isOnRing = includesCell(ring, position.last);
  if (threat === "none" && isOnRing) return t("The cat has no threat, so the catcher closes a gap.");
  if (typeof threat === "string") return t("This wall keeps the ring safe.");
  if (isOnRing) return t("The new wall stops a breakout along the red line.");
  return t("The new wall, off the ring, stops a breakout along the red line.");
}

/**
 * @param {RingWalk} walk
 * @returns {Slide}
 */
export function ringSlide(walk) {
  const turn = shownTurn(walk);
  const { position, ring, gaps, threat, skipped = 0 } = turn;
  const headline = walk.isFromStart ? t("From the start, the catcher wins") : t("Why the catcher wins");
  const opening = openingInWords(walk);
  const spoken = position.last && t("The catcher walls {}.", cellInWords(position.last));
  const scene = { ...position, ring, routes: typeof threat === "string" ? [] : [threat] };
  const skip = skipped > 0 && t("Skipped: {} with no threat.", counted("{} turns", skipped));
  if (!wayOut(position)) {
    return { scene, headline, advice: sentences(opening, skip, t("Every way out is shut.")), spoken };
  }

  const gapsLeft = t("{} to go.", counted("{} gaps", gaps.length));
  const isFirst = walk.turns.length === 1;
  const plan = isFirst && t("The catcher can close the blue ring in time.");
  const wall = (!isFirst || scene.routes.length > 0) && wallInWords(turn);
  const prompt = isFirst && t("Try a step for the cat.");
  const advice = sentences(opening, plan, skip, wall, gapsLeft, prompt);
  return { scene: { ...scene, gaps, playable: openSteps(position) }, headline, advice, spoken };
}

/** @param {RingWalk | EscapeWalk} walk */
function openingInWords({ isFromStart, turns }) {
  return isFromStart && turns.length === 1 ? t("Back at the first move.") : "";
}

/**
 * @param {Schemas["Proof"]} proof A proof that the cat wins. If the cat is to move, that step is played.
 * @param {boolean} isFromStart
 * @returns {EscapeWalk}
 */
export function escapeWalk(proof, isFromStart) {
  const { rows, cols, cat, walls } = proof.position;
  const position = { rows, cols, walls, cat: proof.move ?? cat };
  const turns = [{ position, lemma: firstLemma(proof), from: proof.move ? cat : undefined }];
  return { kind: "escape", isFromStart, lemmas: proof.lemmas, turns };
}

/**
 * Answers a wall with the cat's step.
 * @param {EscapeWalk} walk
 * @param {Cell} [chosenWall] Without it, the wall blocks the cat's first threat.
 * @returns {EscapeWalk}
 */
export function withEscapeStep(walk, chosenWall) {
  const { position, lemma } = shownTurn(walk);
  const threats = threatsOf(walk.lemmas, lemma);
  const wall = chosenWall ?? threats[0].step;

  // The proof guarantees that some threat does not need the cell that has been walled.
  const [{ step, then }] = threats.filter((threat) => !needsCell(walk.lemmas, threat, wall));
  const turn = { position: { ...withWall(position, wall), cat: step }, lemma: then, from: position.cat };
  return { ...walk, turns: [...walk.turns, turn] };
}

/**
 * @param {EscapeWalk} walk
 * @returns {Slide}
 */
export function escapeSlide(walk) {
  const { position, lemma, from } = shownTurn(walk);
  const headline = walk.isFromStart ? t("From the start, the cat wins") : t("Why the cat wins");
  const spoken = t("The cat is at {}.", cellInWords(position.cat));
  const scene = { ...position, pawPrints: from ? [from] : [] };
  const firstStep =
    from && walk.turns.length === 1 && t("The cat has made its winning step, from the paw print.");
  const opening = sentences(openingInWords(walk), firstStep);
  if (lemma === null) return { scene, headline, advice: sentences(opening, t("It is out.")), spoken };

  const steps = counted("{} steps", longestEscape(walk.lemmas, lemma));
  const advice = sentences(
    opening,
    t("Try any wall. None cuts all the red routes. At most {} to go.", steps),
  );
  const routes = escapeSteps(walk.lemmas, lemma);
  return { scene: { ...scene, playable: "open", routes }, headline, advice, spoken };
}
