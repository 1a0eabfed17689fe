// The cat game in a player's words.

import { Problem } from "../api.js";
import { counted, sentences, t } from "../language.js";
import { hasWayOut } from "./cells.js";

/** @import { Schemas } from "../api.js" */
/** @import { Game } from "./game.js" */

/** @param {Schemas["Cell"]} cell @returns {string} */
export const cellInWords = ({ row, col }) => t("row {}, column {}", row, col);

/** @param {Schemas["Side"]} side @returns {string} */
export const sideInWords = (side) => (side === "cat" ? t("the cat") : t("the catcher"));

/** @param {Schemas["WinRule"]} rule @returns {string} */
export const winRuleInWords = (rule) =>
  rule === "enclosed"
    ? t("The catcher wins as soon as the cat has no way out.")
    : t("The catcher wins when the cat has no open cell to step to.");

/** @param {Game} game @returns {string} */
export function headline({ session: { winner, to_move }, seat, isGone }) {
  if (isGone) return t("This game has expired");
  const isOneSide = seat === "cat" || seat === "catcher";
  if (winner)
    return sentences(
      winner === "cat" ? t("The cat got away.") : t("The cat is caught."),
      isOneSide && (winner === seat ? t("You win!") : t("You lose.")),
    );
  if (!isOneSide) return to_move === "cat" ? t("The cat's turn") : t("The catcher's turn");
  if (to_move !== seat) return t("Waiting for your friend…");
  return seat === "cat" ? t("Your step") : t("Your wall");
}

/** What to do next in a game that goes on. @param {Game} game @returns {string} */
export function instruction({ session, seat, hint, ticket }) {
  if (seat === null) return t("You are watching this game.");
  if (hint?.move)
    return sentences(t("Try the star, at {}.", cellInWords(hint.move)), prospects(hint, session.to_move));
  if ((seat === "both" ? session.to_move : seat) === "cat") {
    return hasWayOut(session)
      ? t("Step to a neighbour, and reach the green edge to win.")
      : t("You are shut in. Last as long as you can.");
  }
  if (!hasWayOut(session)) return t("The cat is shut in. To win, leave it no cell to step to.");
  const aim =
    session.win_rule === "enclosed"
      ? t("Wall a cell. Cut the cat off from the edge to win.")
      : t("Wall a cell. Keep the cat from the edge, and leave it no step.");
  return sentences(aim, ticket.day && t("Daily board: no hints, no undo."));
}

/** @param {Schemas["Hint"]} hint @param {Schemas["Side"] | null} mover @returns {string} */
function prospects({ winner }, mover) {
  if (winner === "unknown") return t("It was not settled who wins.");
  return winner === mover ? "" : t("This position is proved lost, so hope for a slip.");
}

/** @param {Game} game @returns {string} */
export function friendNews({ friendSays, note, isPlaying }) {
  if (friendSays === "left") return t("Your friend has left this game.");
  if (isPlaying) return "";
  if (friendSays === "rematch") return t("Your friend would like a rematch.");
  return note && note.says !== "left" ? t("The rematch starts when both of you are ready.") : "";
}

/** @param {Schemas["Analysis"]} analysis @returns {string} */
export function whoIsWinning({ winner, escape_in, tolerance }) {
  if (winner === "unknown") return t("Not settled in time.");
  if (winner === "cat")
    return escape_in
      ? t("The cat: it can force its way out in {}.", counted("{} steps", escape_in))
      : t("The cat.");
  return tolerance ? t("The catcher, with {} to spare.", counted("{} moves", tolerance)) : t("The catcher.");
}

/** @param {Schemas["Analysis"]} analysis @returns {string} */
export function winningCells({ winning_moves, unknown_moves }) {
  const unsettled = unknown_moves.length > 0 && t("{} were not settled in time.", unknown_moves.length);
  if (winning_moves.length > 0)
    return sentences(t("{}, marked ●.", counted("{} winning moves", winning_moves.length)), unsettled);
  return unsettled ? t("Not settled in time.") : t("No move wins: the position is lost.");
}

/** @param {Schemas["Enclosure"]} enclosure @param {Schemas["PlayAs"] | null} seat @returns {string} */
export function enclosureInWords({ gaps, holds, best_move }, seat) {
  if (holds === null) return t("Not settled in time.");
  if (!holds && seat !== "catcher") return t("No ring holds. The dashed one is the catcher's best try.");
  if (!holds) return t("The position is lost: no ring holds. The dashed one is the best try.");
  const ring =
    gaps.length === 0
      ? t("The ring is closed.")
      : t("The ring holds, with {} marked ○.", counted("{} gaps", gaps.length));
  return sentences(ring, best_move && t("Play the star next."));
}

export const noAnswerMessage = () => t("That got no answer. Try it again.");

/** Why something failed. @param {unknown} error @returns {string} */
export function errorInWords(error) {
  if (!(error instanceof Problem)) throw error;
  /** @type {Record<string, string | undefined>} */
  const reasons = {
    offline: noAnswerMessage(),
    no_such_deal: t("No such board turned up. Try again, or choose another difficulty."),
    too_many_sessions: t("The server is full. Try again in a minute."),
    session_not_found: t("This game has expired"),
    key_required: t("This link cannot play that game. Ask for a new invitation."),
    not_your_seat: t("This link cannot play that game. Ask for a new invitation."),
    limit_exceeded: t("That is too large to show."),
  };
  return reasons[error.code] ?? t("That did not work. Try it again.");
}
