// The cat game's replies, in plain words.

import { counted } from "../dom.js";

/** @import { Schemas } from "../api.js" */

/** @param {Schemas["Cell"]} cell @returns {string} */
export const place = ({ row, col }) => `row ${row}, column ${col}`;

/**
 * The headline and the line below it.
 * @param {Schemas["Session"]} session
 * @param {Schemas["PlayAs"]} seat the side that this page plays
 * @returns {[string, string]}
 */
export function standing({ status, winner, to_move, moves, cat }, seat) {
  if (status !== "playing") {
    const outcome = seat === "both" ? "" : winner === seat ? " You win!" : " You lose.";
    const walls = counted(moves.filter((move) => move.side === "catcher").length, "wall");
    return [`The cat ${status === "escaped" ? "got away" : "is caught"}.${outcome}`, `The game took ${walls}. Review it to see where it turned.`];
  }
  const task = to_move === "cat" ? "Step to a neighbour, and reach the edge." : "Wall a cell, and keep the cat from the edge.";
  const detail = moves.length > 1 ? `The cat is at ${place(cat)}.` : task;
  if (seat === "both") return [`The ${to_move}'s turn`, detail];
  return to_move === seat ? [seat === "cat" ? "Your step" : "Your wall", detail] : [`Waiting for the ${to_move}…`, "It is your friend's turn."];
}

/** @param {Schemas["Analysis"]} analysis @returns {string} */
export function whoIsWinning({ winner, escape_in, tolerance }) {
  if (winner === "unknown") return "Not settled in time.";
  if (winner === "cat") return escape_in ? `The cat: it can force its way out in ${counted(escape_in, "step")}.` : "The cat.";
  return tolerance ? `The catcher, with ${counted(tolerance, "move")} to spare.` : "The catcher.";
}

/** @param {Schemas["Analysis"]} analysis @returns {string} */
export function winningCells({ winning_moves, unknown_moves }) {
  const unsettled = unknown_moves.length > 0 ? ` ${unknown_moves.length} were not settled in time.` : "";
  if (winning_moves.length > 0) return `${counted(winning_moves.length, "winning move")}, marked ●.${unsettled}`;
  return unsettled ? "Not settled in time." : "No move wins.";
}

/** @param {Schemas["Enclosure"]} enclosure @returns {string} */
export function plan({ ring, gaps, holds, ring_only }) {
  if (ring.length === 0) return "The cat is out.";
  if (holds === null) return "Not settled in time.";
  if (!holds) return "No ring holds. The dashed one is the best try.";
  if (gaps.length === 0) return "The ring is closed. Now box the cat in.";
  const count = `The ring holds, with ${counted(gaps.length, "gap")} marked ○.`;
  return `${count} ${ring_only ? "Walls on it are enough." : "It may need walls inside too."}`;
}
