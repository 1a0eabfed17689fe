// Words for a move, for a verdict's outcome, and for how the game against nimcat stands.

import { sentences, t } from "../../language.js";

/** @import { Schemas } from "../../api.js" */
/** @import { Position } from "./games.js" */
/** @import { Snapshot } from "./state.js" */
/** @import { Move, Verdict } from "./terms.js" */

/** @param {Verdict} verdict */
export function outcomeInWords({ winner }) {
  if (winner === "first") return t("The player to move wins");
  if (winner === "second") return t("The player to move loses");
  return t("It is a draw");
}

/**
 * How the game against nimcat stands.
 * @param {Verdict} verdict
 * @param {Snapshot["reply"]} reply
 */
export function playStatus({ terminal, winner }, reply) {
  const lastMove = reply?.move ? t("nimcat's move: {}.", moveInWords(reply.move, reply.from)) : "";
  if (!terminal) return sentences(lastMove, t("Mark your move below, and then play it."));
  if (!reply) return t("No move is left.");

  // The verdict calls the side to move "first". That is the player, unless nimcat had no move left to make.
  const playersSide = reply.move ? "first" : "second";
  return sentences(lastMove, winner === playersSide ? t("You win!") : t("nimcat wins."));
}

/** @param {Schemas["GridCell"] | number} place A cell of a grid, or a step of a staircase. */
export function placeInWords(place) {
  return typeof place === "number" ? t("step {}", place) : `(${place.row}, ${place.col})`;
}

/**
 * Describes a move in any game. Its fields show which game it belongs to.
 * @param {Move} move
 * @param {Position} position The position in which the move is made.
 * @returns {string}
 */
export function moveInWords(move, position) {
  // Hackenbush.
  if ("edge" in move)
    return t("Cut edge {}, between nodes {} and {}", move.edge, ...position.edges[move.edge]);

  // Tokens on a graph.
  if ("token" in move) {
    return t("Move token {} from node {} to node {}", move.token, position.tokens[move.token], move.to);
  }

  // Staircase Nim and calendar Nim.
  if ("count" in move) {
    return t("Push {} from {} to {}", move.count, placeInWords(move.from), placeInWords(move.to));
  }

  // Matrix Nim.
  if ("cells" in move) {
    /** @type {Schemas["CellTake"][]} */
    const cells = move.cells;
    const takes = cells.map(({ col, take }) => t("{} from {}", take, placeInWords({ row: move.row, col })));
    return t("Take {}", takes.join(t(" and ")));
  }

  // A sum of heap games, in which a move may split its heap.
  if ("leave" in move) {
    if (move.leave.length === 0) return t("Take all of heap {}", move.heap);
    return t("Leave {} in place of heap {}", move.leave.join(t(" and ")), move.heap);
  }

  // The games in which a move takes from one of several heaps.
  if ("heap" in move) return t("Take {}", t("{} from heap {}", move.take, move.heap));

  // The games in which a move may take from several heaps at once.
  if (Array.isArray(move.take)) {
    const takes = [];
    for (const [heap, take] of move.take.entries()) {
      if (take !== "0") takes.push(t("{} from heap {}", take, heap));
    }
    return t("Take {}", takes.join(t(" and ")));
  }

  // Fibonacci Nim, which has only one heap.
  return t("Take {}", move.take);
}
