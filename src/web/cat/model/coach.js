// The coach's three optional displays: who is winning, the winning cells, and the enclosure.
//
// The enclosure is a ring of walls that the catcher can build around the cat, with the wall to play next.

import { post } from "../../api.js";
import { byId, setText } from "../../dom.js";
import { t } from "../../language.js";
import { LatestRequest } from "../../latest.js";
import { load, save } from "../../storage.js";
import { enclosureInWords, errorInWords, whoIsWinning, winningCells } from "./words.js";

/** @import { Schemas } from "../../api.js" */
/** @import { Scene } from "../views/board.js" */
/** @import { Game } from "./game.js" */
/** @typedef {{ winner: boolean, cells: boolean, ring: boolean }} Displays Which displays are switched on. */

/** The id of each display's text. Its checkbox has the same id after `show-`. */
const DISPLAY_IDS = ["winner", "cells", "ring"];
const CHECKBOXES = DISPLAY_IDS.map((id) => byId(`show-${id}`, HTMLInputElement));

const tickedBoxes = () => CHECKBOXES.map((checkbox) => checkbox.checked);

export class Coach {
  /**
   * What the coach wants drawn on the present position.
   * @type {Pick<Scene, "winning" | "enclosure" | "best">}
   */
  marks = {};

  /** @type {Game | undefined} */
  #game;

  #requests = new LatestRequest(byId("coach"), (error) => setText("winner", errorInWords(error)));

  /** Resolves when the latest request has been answered, or has failed. */
  #lastRequest = Promise.resolve();

  /** @param {() => void} redraw */
  constructor(redraw) {
    this.redraw = redraw;
    const ticked = load("coach", [false, false, false]);
    for (const [index, checkbox] of CHECKBOXES.entries()) {
      checkbox.checked = ticked[index];
      checkbox.addEventListener("change", () => {
        save("coach", tickedBoxes());
        this.update(this.#game);
        redraw();
      });
    }
  }

  /**
   * Clears the displays, and asks the server about the game's present position.
   * @param {Game} [game]
   */
  update(game) {
    const [winner, cells, wantsRing] = tickedBoxes();
    // The server plans no ring for a game that limits the catcher's walls.
    const ring = wantsRing && !game?.session.max_walls;
    const mayCoach = game !== undefined && game.isPlaying && game.allowsHelp;

    // The old ring stays in view until the answer comes, because it seldom changes. Its gaps do change.
    const oldEnclosure = this.marks.enclosure;
    const keepsRing = mayCoach && ring && game === this.#game;
    this.marks = keepsRing && oldEnclosure ? { enclosure: { ...oldEnclosure, gaps: [] } } : {};

    this.#game = game;
    this.#requests.cancel();
    for (const id of DISPLAY_IDS) setText(id, "");

    if (game?.isPlaying && !game.allowsHelp) setText("winner", t("The coach sits out the daily board."));
    if (mayCoach && (winner || cells || ring)) this.#lastRequest = this.#ask(game, { winner, cells, ring });
  }

  /**
   * Waits for the coach's answer, and gives the wall that its ring needs next.
   * @returns {Promise<Schemas["Cell"] | null | undefined>} Nothing unless a ring is shown and holds the cat.
   */
  async plannedWall() {
    // The player may tick a checkbox during the wait. That starts a new request, which is waited for too.
    let awaited;
    do {
      awaited = this.#lastRequest;
      await awaited;
    } while (awaited !== this.#lastRequest);

    return this.marks.enclosure?.holds ? this.marks.best : null;
  }

  /**
   * @param {Game} game
   * @param {Displays} displays
   */
  #ask(game, displays) {
    const { board, to_move, win_rule, moves, max_walls, walls_used } = game.session;
    const position = { board, to_move, win_rule, max_walls: max_walls && max_walls - walls_used };

    // The request names the last ring, so that the server keeps to that plan for as long as it holds. Rings
    // that were drawn after moves which have since been undone are left out.
    const savedRings = Object.entries(game.ticket.rings ?? {});
    const earlierRings = savedRings.filter(([moveCount]) => Number(moveCount) <= moves.length);
    const lastRing = earlierRings.at(-1)?.[1];

    /** @returns {Promise<[Schemas["Analysis"] | undefined, Schemas["Enclosure"] | undefined]>} */
    const request = () =>
      Promise.all([
        displays.winner || displays.cells ? post("/cat/analysis", position) : undefined,
        displays.ring ? post("/cat/enclosure", { ...position, ring: lastRing }) : undefined,
      ]);

    return this.#requests.run(request, ([analysis, enclosure]) => {
      setText("winner", displays.winner && analysis ? whoIsWinning(analysis) : "");
      setText("cells", displays.cells && analysis ? winningCells(analysis) : "");
      setText("ring", enclosure ? enclosureInWords(enclosure, game.seat) : "");

      const rings = Object.fromEntries(earlierRings);
      const isNewRing = enclosure?.holds && JSON.stringify(enclosure.ring) !== JSON.stringify(lastRing);
      if (isNewRing) rings[moves.length] = enclosure.ring;
      game.updateTicket({ coached: true, rings });

      const winning = displays.cells ? analysis?.winning_moves : [];
      this.marks = { winning, enclosure, best: enclosure?.best_move };
      this.redraw();
    });
  }
}
