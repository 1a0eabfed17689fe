// The optional displays: who is winning, the winning cells, and the enclosure with the wall to play next.

import { post } from "../api.js";
import { byId, setText } from "../dom.js";
import { t } from "../language.js";
import { LatestRequest } from "../latest.js";
import { load, save } from "../storage.js";
import { enclosureInWords, errorInWords, whoIsWinning, winningCells } from "./words.js";

/** @import { Schemas } from "../api.js" */
/** @import { Scene } from "./board.js" */
/** @import { Game } from "./game.js" */

const FINDINGS = ["winner", "cells", "ring"];
const SWITCHES = FINDINGS.map((name) => byId(`show-${name}`, HTMLInputElement));

export class Coach {
  /** What to draw on the present position. @type {Pick<Scene, "winning" | "enclosure" | "best">} */
  marks = {};
  /** @type {Game | undefined} */
  #game;
  #asking = Promise.resolve();
  #requests = new LatestRequest(byId("coach"), (error) => setText("winner", errorInWords(error)));

  /** @param {() => void} redraw */
  constructor(redraw) {
    this.redraw = redraw;
    const ticked = load("coach", [false, false, false]);
    for (const [index, input] of SWITCHES.entries()) {
      input.checked = ticked[index];
      input.addEventListener("change", () => {
        save(
          "coach",
          SWITCHES.map((input) => input.checked),
        );
        this.update(this.#game);
        redraw();
      });
    }
  }

  /** Drops all that was said of the last position, and asks about this one. @param {Game} [game] */
  update(game) {
    const [winner, cells, ring] = SWITCHES.map(
      (input) => input.checked && game?.isPlaying && game.allowsHelp,
    );
    // The ring itself stays in view meanwhile, since it seldom changes.
    const kept = ring && game === this.#game ? this.marks.enclosure : undefined;
    this.marks = { enclosure: kept && { ...kept, gaps: [] } };
    this.#game = game;
    this.#requests.cancel();
    FINDINGS.forEach((id) => setText(id, ""));
    if (game?.isPlaying && !game.allowsHelp) setText("winner", t("The coach sits out the daily board."));
    if (game && (winner || cells || ring)) this.#asking = this.#ask(game, !!winner, !!cells, !!ring);
  }

  /** The next wall of the ring, once that has come, if it is on show and holds. @returns {Promise<Schemas["Cell"] | null | undefined>} */
  async plannedWall() {
    // A box may be ticked, and so ask anew, while this waits.
    for (let awaited; awaited !== this.#asking;) await (awaited = this.#asking);
    return this.marks.enclosure?.holds ? this.marks.best : null;
  }

  /** @param {Game} game @param {boolean} winner @param {boolean} cells @param {boolean} ring */
  #ask(game, winner, cells, ring) {
    const { board, to_move, win_rule, moves } = game.session;
    const position = { board, to_move, win_rule };
    // The last ring from before this point goes back with the question, so that the plan stays put while it holds.
    const rings = Object.entries(game.ticket.rings ?? {}).filter(
      ([drawnAt]) => Number(drawnAt) <= moves.length,
    );
    const last = rings.at(-1)?.[1];
    /** @returns {Promise<[Schemas["Analysis"] | undefined, Schemas["Enclosure"] | undefined]>} */
    const ask = () =>
      Promise.all([
        winner || cells ? post("/cat/analysis", position) : undefined,
        ring ? post("/cat/enclosure", { ...position, ring: last }) : undefined,
      ]);
    return this.#requests.run(ask, ([analysis, enclosure]) => {
      setText("winner", winner && analysis ? whoIsWinning(analysis) : "");
      setText("cells", cells && analysis ? winningCells(analysis) : "");
      setText("ring", enclosure ? enclosureInWords(enclosure, game.seat) : "");
      const isNew = enclosure?.holds && JSON.stringify(enclosure.ring) !== JSON.stringify(last);
      game.updateTicket({
        coached: true,
        rings: { ...Object.fromEntries(rings), ...(isNew && { [moves.length]: enclosure.ring }) },
      });
      this.marks = { winning: cells ? analysis?.winning_moves : [], enclosure, best: enclosure?.best_move };
      this.redraw();
    });
  }
}
