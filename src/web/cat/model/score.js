// The summary of a finished game: its length, the board's par, and the help that the player used.
//
// Par is the fewest walls that can beat the opponent on that board.

import { get } from "../../api.js";
import { byId } from "../../dom.js";
import { counted, sentences, t } from "../../language.js";
import { LatestRequest } from "../../latest.js";

/** @import { Schemas } from "../../api.js" */
/** @import { Game } from "./game.js" */

/** @param {Schemas["Par"] | undefined} par */
export function parInWords(par) {
  if (!par) return "";
  const { at_least, at_most } = par;
  if (at_least === null) return t("This cat cannot be beaten on this board.");
  if (at_most === null) return t("Par is at least {}.", at_least);
  if (at_least === at_most) return t("Par is {}.", at_most);
  return t("Par is between {} and {}.", at_least, at_most);
}

/**
 * The length of a game that ended in a catch or an escape. It is in steps for a player of the cat, and in walls for
 * everyone else.
 * @param {Game} game
 */
function lengthInWords({ session, seat, hasEnding }) {
  if (hasEnding || session.status === "out_of_walls") return "";
  if (seat === "cat") {
    const steps = counted("{} steps", session.moves.length - session.walls_used);
    return session.winner === "cat" ? t("You got out in {}.", steps) : t("You lasted {}.", steps);
  }
  const walls = counted("{} walls", session.walls_used);
  return session.winner === "catcher" ? t("It took {}.", walls) : t("It got out after {}.", walls);
}

/**
 * The help that the player used. A spectator is told nothing.
 * @param {Game} game
 */
function helpInWords({ seat, ticket }) {
  if (!seat) return "";
  const hints = counted("{} hints", ticket.hints ?? 0);
  const undos = counted("{} undos", ticket.undos ?? 0);
  return sentences(t("You used {} and {}.", hints, undos), ticket.coached && t("The coach helped."));
}

export class Result {
  /**
   * The par of the finished game's board, once the server has sent it.
   * @type {Schemas["Par"] | undefined}
   */
  par;

  /** If the request for par fails, the summary simply leaves par out. */
  #requests = new LatestRequest(byId("lines"), () => {});

  /** @param {() => void} onPar Is called when `par` has been set. */
  constructor(onPar) {
    this.onPar = onPar;
  }

  /**
   * Asks for par if the game is over. Only a game against the server's cat has a par.
   * @param {Game} game
   */
  update({ session, isGone, hasEnding }) {
    this.par = undefined;
    this.#requests.cancel();
    if (!session.winner || session.play_as !== "catcher" || isGone) return;

    /** @returns {Promise<Schemas["Par"]>} */
    const request = () => get(`/cat/sessions/${session.id}/par?from=start`);
    this.#requests.run(request, (par) => {
      // The player's own win may be shorter than any that the search found in time.
      const hasTrapped = session.winner === "catcher" && !hasEnding;
      const beatsSearch = hasTrapped && session.walls_used < (par.at_most ?? Infinity);
      this.par = beatsSearch ? { ...par, at_most: session.walls_used } : par;
      this.onPar();
    });
  }

  /** @param {Game} game */
  inWords(game) {
    return sentences(lengthInWords(game), parInWords(this.par), helpInWords(game));
  }
}
