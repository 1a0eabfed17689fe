// The sentences that tell the player how a game of Circle the Cat stands.

import { Problem } from "../../api.js";
import { counted, sentences, t } from "../../language.js";
import { hasWayOut } from "./cells.js";
import { isSide } from "./sides.js";

/** @import { Schemas } from "../../api.js" */
/** @import { Game } from "./game.js" */
/** @import { Seat } from "./sides.js" */

/** @param {Schemas["Cell"]} cell */
export function cellInWords({ row, col }) {
  return t("row {}, column {}", row, col);
}

/** @param {Schemas["Side"]} side */
export function sideInWords(side) {
  return side === "cat" ? t("the cat") : t("the catcher");
}

/** @param {Schemas["WinRule"]} rule */
export function winRuleInWords(rule) {
  if (rule === "enclosed") return t("The catcher wins as soon as the cat has no way out.");
  return t("The catcher wins when the cat has no open cell to step to.");
}

/** @param {Game["session"]} session A session that is over. */
function outcomeInWords({ status, winner }) {
  const catHasWon = winner === "cat";
  if (status === "resigned") return catHasWon ? t("The catcher resigned.") : t("The cat resigned.");
  if (status === "out_of_walls") return t("The catcher ran out of walls.");
  if (status === "timed_out")
    return catHasWon ? t("The catcher ran out of time.") : t("The cat ran out of time.");
  return catHasWon ? t("The cat got away.") : t("The cat is caught.");
}

/**
 * The heading above the board: whose turn it is, or how the game ended.
 * @param {Game} game
 */
export function headline(game) {
  const { seat } = game;
  const { winner, to_move } = game.session;
  if (game.isGone) return t("This game has expired");
  if (game.isPlaying && game.friendSays === "left") return t("Your friend has left");

  if (winner) {
    const outcome = outcomeInWords(game.session);
    if (!isSide(seat)) return outcome;
    return sentences(outcome, winner === seat ? t("You win!") : t("You lose."));
  }

  if (!isSide(seat)) return to_move === "cat" ? t("The cat's turn") : t("The catcher's turn");
  if (to_move !== seat) return t("Waiting for your friend…");
  return seat === "cat" ? t("Your step") : t("Your wall");
}

/**
 * What the player should do next, in a game that is not over.
 * @param {Game} game
 */
export function instruction({ session, seat, hint, ticket }) {
  if (seat === null) return t("You are watching this game.");
  if (hint?.move) {
    return sentences(t("Try the star, at {}.", cellInWords(hint.move)), hintCaveat(hint, session.to_move));
  }

  const side = seat === "both" ? session.to_move : seat;
  if (session.max_walls) {
    const wallsLeft = counted("{} walls", session.max_walls - session.walls_used);
    return side === "cat"
      ? t("Reach the green edge, or outlast {}.", wallsLeft)
      : t("Leave the cat no step. You have {} left.", wallsLeft);
  }
  if (side === "cat") {
    if (!hasWayOut(session)) return t("You are shut in. Last as long as you can.");
    return t("Step to a neighbour, and reach the green edge to win.");
  }

  if (!hasWayOut(session)) return t("The cat is shut in. To win, leave it no cell to step to.");
  const aim =
    session.win_rule === "enclosed"
      ? t("Wall a cell. Cut the cat off from the edge to win.")
      : t("Wall a cell. Keep the cat from the edge, and leave it no step.");
  return sentences(aim, ticket.day && t("Daily board: no hints, no undo."));
}

/**
 * A warning to go with a hint, unless its move is proved to win.
 * @param {Schemas["Hint"]} hint
 * @param {Schemas["Side"] | null} sideToMove
 */
function hintCaveat({ winner }, sideToMove) {
  if (winner === "unknown") return t("It was not settled who wins.");
  if (winner !== sideToMove) return t("This position is proved lost, so hope for a slip.");
  return "";
}

/**
 * What the last note between two friends means for this player.
 * @param {Game} game
 */
export function friendNews({ friendSays, note, isPlaying }) {
  if (friendSays === "left") return t("Your friend has left this game.");
  if (isPlaying) return "";
  if (friendSays === "rematch") return t("Your friend would like a rematch.");
  if (note && note.says !== "left") return t("The rematch starts when both of you are ready.");
  return "";
}

/** @param {Schemas["Analysis"]} analysis */
export function whoIsWinning({ winner, escape_in, tolerance }) {
  if (winner === "unknown") return t("Not settled in time.");
  if (winner === "cat") {
    if (!escape_in) return t("The cat.");
    return t("The cat: it can force its way out in {}.", counted("{} steps", escape_in));
  }
  if (!tolerance) return t("The catcher.");
  return t("The catcher, with {} to spare.", counted("{} moves", tolerance));
}

/** @param {Schemas["Analysis"]} analysis */
export function winningCells({ winning_moves = [], unknown_moves = [] }) {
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
 * @param {Schemas["Enclosure"]} enclosure
 * @param {Seat} seat
 */
export function enclosureInWords({ gaps, holds, best_move }, seat) {
  if (holds === null) return t("Not settled in time.");
  if (!holds) {
    if (seat === "catcher") return t("The position is lost: no ring holds. The dashed one is the best try.");
    return t("No ring holds. The dashed one is the catcher's best try.");
  }

  const ring =
    gaps.length === 0
      ? t("The ring is closed.")
      : t("The ring holds, with {} marked ○.", counted("{} gaps", gaps.length));
  return sentences(ring, best_move && t("Play the star next."));
}

export function noAnswerMessage() {
  return t("That got no answer. Try it again.");
}

/**
 * Why a request failed. Any other error is a bug in the page, and is thrown again.
 * @param {unknown} error
 */
export function errorInWords(error) {
  if (!(error instanceof Problem)) throw error;
  switch (error.code) {
    case "offline":
      return noAnswerMessage();
    case "no_such_deal":
      return t("No such board turned up. Try again, or choose another difficulty.");
    case "too_many_sessions":
      return t("The server is full. Try again in a minute.");
    case "session_not_found":
      return t("This game has expired");
    case "key_required":
    case "not_your_seat":
      return t("This link cannot play that game. Ask for a new invitation.");
    case "limit_exceeded":
      return t("That is too large to show.");
    default:
      return t("That did not work. Try it again.");
  }
}
