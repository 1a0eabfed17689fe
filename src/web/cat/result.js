// What a finished game came to: its length against par, and the help that it took.

import { get } from "../api.js";
import { byId } from "../dom.js";
import { counted, sentences, t } from "../language.js";
import { LatestRequest } from "../latest.js";

/** @import { Schemas } from "../api.js" */
/** @import { Game } from "./game.js" */

/** @param {Schemas["Par"] | undefined} par @returns {string} */
export function parInWords(par) {
  if (!par) return "";
  const { at_least, at_most } = par;
  if (at_least === null) return t("This cat cannot be beaten on this board.");
  if (at_most === null) return t("Par is at least {}.", at_least);
  return at_least === at_most ? t("Par is {}.", at_most) : t("Par is between {} and {}.", at_least, at_most);
}

export class Result {
  /** Of the finished game, once it has come. @type {Schemas["Par"] | undefined} */
  par;
  #requests = new LatestRequest(byId("lines"), () => {});

  /** @param {() => void} onPar */
  constructor(onPar) {
    this.onPar = onPar;
  }

  /** Par is about catching the server's cat, so other games have none. @param {Game} game */
  update({ session, isGone }) {
    this.par = undefined;
    this.#requests.cancel();
    if (!session.winner || session.play_as !== "catcher" || isGone) return;
    this.#requests.run(
      () => get(`/cat/sessions/${session.id}/par?from=start`),
      (/** @type {Schemas["Par"]} */ par) => {
        // The player's own win may be shorter than any that the search found in time.
        const own = session.winner === "catcher" ? session.walls_used : Infinity;
        this.par = own < (par.at_most ?? Infinity) ? { ...par, at_most: own } : par;
        this.onPar();
      },
    );
  }

  /** @param {Game} game @returns {string} */
  inWords({ session: { moves, walls_used, winner }, seat, ticket: { hints = 0, undos = 0, coached } }) {
    const [steps, walls] = [counted("{} steps", moves.length - walls_used), counted("{} walls", walls_used)];
    const asCat = winner === "cat" ? t("You got out in {}.", steps) : t("You lasted {}.", steps);
    const length =
      seat === "cat"
        ? asCat
        : winner === "catcher"
          ? t("It took {}.", walls)
          : t("It got out after {}.", walls);
    const help = t("You used {} and {}.", counted("{} hints", hints), counted("{} undos", undos));
    return sentences(length, parInWords(this.par), seat && help, seat && coached && t("The coach helped."));
  }
}
