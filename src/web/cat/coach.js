// The optional displays: who is winning, the winning cells, and the enclosure.

import { post } from "../api.js";
import { Latest, byId, notify } from "../dom.js";
import { plan, whoIsWinning, winningCells } from "./words.js";

/** @import { Schemas } from "../api.js" */
/** @import { Scene } from "./board.js" */

const SWITCHES = ["show-winner", "show-cells", "show-ring"].map((id) => byId(id, HTMLInputElement));

export class Coach {
  /** What to draw on the present position. @type {Pick<Scene, "winning" | "enclosure">} */
  marks = {};
  /** @type {Schemas["Session"] | null} */
  #session = null;
  /** Sent back with each position, so that the plan stays put while it holds. @type {Schemas["Cell"][]} */
  #ring = [];
  /** The version of the session that `marks` were worked out for. */
  #markedVersion = -1;

  /** @param {() => void} redraw @param {(error: unknown) => void} report */
  constructor(redraw, report) {
    this.redraw = redraw;
    this.requests = new Latest(byId("coach"), (error) => {
      if (!error) return;
      this.#forget();
      redraw();
      report(error);
    });
    SWITCHES.forEach((input) => input.addEventListener("change", () => this.#ask()));
  }

  /** @param {Schemas["Session"]} session */
  update(session) {
    if (session.id !== this.#session?.id || session.moves.length < this.#session.moves.length) this.#forget();
    this.#session = session;
    this.#markedVersion = -1;
    this.marks = { enclosure: this.#ring.length > 0 ? this.marks.enclosure : undefined };
    this.#ask();
  }

  /** The next wall of the ring on show, if it holds. @param {number} version @returns {Schemas["Cell"] | null} */
  plannedWall(version) {
    const { enclosure } = this.marks;
    return version === this.#markedVersion && enclosure?.holds ? enclosure.best_move : null;
  }

  #forget() {
    [this.marks, this.#ring] = [{}, []];
    ["winner", "cells", "ring"].forEach((id) => notify(id));
  }

  #ask() {
    if (!this.#session) return;
    const [winner, cells, ring] = SWITCHES.map((input) => input.checked);
    const { board, to_move, win_rule, status, version } = this.#session;
    const position = { board, to_move, win_rule };
    /** @returns {Promise<[Schemas["Analysis"] | undefined, Schemas["Enclosure"] | undefined]>} */
    const ask = () =>
      Promise.all([
        winner || cells ? post("/cat/analysis", position) : undefined,
        ring ? post("/cat/enclosure", { ...position, ring: this.#ring }) : undefined,
      ]);
    this.requests.run(ask, ([analysis, enclosure]) => {
      notify("winner", winner && analysis ? whoIsWinning(analysis) : null);
      notify("cells", cells && analysis && status === "playing" ? winningCells(analysis) : null);
      notify("ring", enclosure && plan(enclosure));
      this.#markedVersion = version;
      this.#ring = enclosure?.ring ?? [];
      this.marks = { winning: cells ? analysis?.winning_moves : [], enclosure };
      this.redraw();
    });
  }
}
