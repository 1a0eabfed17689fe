// Asks the server for the turns that show why the catcher wins.

import { post } from "../../api.js";
import { Problem } from "../../problem.js";
import { wayOut } from "../model/cells.js";
import { ringTurn, shownTurn } from "../model/why.js";

/** @import { Schemas } from "../../api.js" */
/** @import { Cell, Position } from "../model/cells.js" */
/** @import { RingTurn, RingWalk } from "../model/why.js" */

/**
 * @param {Position} position
 * @param {Schemas["Side"]} to_move
 */
function requestBody({ rows, cols, cat, walls }, to_move) {
  return { rows, cols, cat, walls, to_move };
}

/**
 * Plans a ring, and plays its next wall if the catcher is to move.
 * @param {Position} position
 * @param {Schemas["Side"]} toMove
 * @param {Cell[]} [ring] The ring to keep to.
 * @returns {Promise<RingTurn>}
 */
export async function planTurn(position, toMove, ring) {
  /** @type {Schemas["Enclosure"]} */
  const enclosure = await post("/cat/enclosure", { ...requestBody(position, toMove), ring });
  if (!enclosure.holds) throw new Problem({ code: "unsettled" });
  if (toMove === "cat") return ringTurn(position, { ...enclosure, best_move: null }, "unknown");
  return ringTurn(position, enclosure, await escapeAfterPass(position));
}

/**
 * How the cat would get out if the catcher placed no wall.
 * @param {Position} position
 * @returns {Promise<Schemas["Proof"] | "none" | "unknown">}
 */
async function escapeAfterPass(position) {
  const body = requestBody(position, "cat");
  /** @type {Schemas["CatVerdict"]} */
  const { winner } = await post("/cat/verdict", body);
  if (winner !== "cat") return winner === "catcher" ? "none" : "unknown";

  /** @type {Schemas["Proof"]} */
  const proof = await post("/cat/proof", body);
  return proof.proved ? proof : "unknown";
}

/**
 * @param {RingWalk} walk
 * @param {Cell} step
 */
export function turnAfterStep(walk, step) {
  return answerStep(shownTurn(walk), step);
}

/**
 * @param {RingTurn} turn
 * @param {Cell} cat
 */
function answerStep({ position: { rows, cols, walls }, ring }, cat) {
  return planTurn({ rows, cols, walls, cat }, "catcher", ring);
}

/**
 * Lets a sly cat play on until it makes a threat, or is shut in.
 * @param {RingWalk} walk
 * @returns {Promise<RingTurn>}
 */
export async function turnAtNextThreat(walk) {
  let turn = shownTurn(walk);
  for (let skipped = 0; ; skipped++) {
    /** @type {{ move: Cell }} */
    const { move } = await post("/cat/move", {
      ...requestBody(turn.position, "cat"),
      strategy: "two_distance",
    });
    turn = await answerStep(turn, move);
    if (turn.threat !== "none" || !wayOut(turn.position)) return { ...turn, skipped };
  }
}
