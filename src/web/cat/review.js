// Stepping through a finished game.

import { byId, counted, enable, html, onClick, write } from "../dom.js";
import { place } from "./words.js";

/** @import { Schemas } from "../api.js" */
/** @import { Scene } from "./board.js" */

/** @param {Schemas["Winner"]} winner @returns {string} */
const leader = (winner) => (winner === "unknown" ? "not settled" : `${winner} winning`);

export class Review {
  /** @type {{ record: Schemas["GameRecord"], review: Schemas["Review"] } | null} */
  #game = null;
  /** How many moves the board shows. */
  #shown = 0;

  /** @param {() => void} redraw */
  constructor(redraw) {
    this.redraw = redraw;
    onClick("review-back", () => this.#go(this.#shown - 1));
    onClick("review-next", () => this.#go(this.#shown + 1));
    onClick("review-close", () => {
      this.close();
      redraw();
      byId("start-review").focus();
    });
  }

  /** Opens at the last mistake, which decided the game. @param {Schemas["GameRecord"]} record @param {Schemas["Review"]} review */
  open(record, review) {
    this.#game = { record, review };
    const mistakes = review.moves.filter((move) => move.mistake).length;
    const start = review.winner_at_start === "unknown" ? "The start was not settled." : `The ${review.winner_at_start} could force a win at the start.`;
    write("review-summary", `${start} ${mistakes > 0 ? `${counted(mistakes, "move")} gave a win away.` : "No move gave a win away."}`);
    const items = review.moves.map((move, index) => {
      const name = `${index + 1}. ${move.side === "cat" ? "Step" : "Wall"} ${move.row}, ${move.col}`;
      const note = move.mistake ? "✗ mistake" : leader(move.winner_after);
      const button = html("button", move.mistake ? { class: "mistake" } : {}, html("span", {}, name), html("span", {}, note));
      button.addEventListener("click", () => this.#go(index + 1));
      return html("li", {}, button);
    });
    byId("review-moves").replaceChildren(...items);
    this.#reveal(true);
    this.#go(review.moves.findLastIndex((move) => move.mistake) + 1);
    byId("review-next").focus();
  }

  close() {
    this.#game = null;
    this.#reveal(false);
  }

  /** The board and the two lines above it, while the review is open. @returns {{ scene: Scene, lines: [string, string] } | null} */
  view() {
    if (!this.#game) return null;
    const { record, review } = this.#game;
    const played = review.moves.slice(0, this.#shown);
    const [move, walls] = [played.at(-1), played.filter((move) => move.side === "catcher")];
    const cat = played.findLast((move) => move.side === "cat") ?? record.cat;
    const scene = { rows: record.rows, cols: record.cols, cat, walls: [...record.walls, ...walls], last: walls.at(-1), best: move?.better };
    if (!move) return { scene, lines: [`The start: ${leader(review.winner_at_start)}`, ""] };
    const title = `Move ${played.length} of ${review.moves.length}: ${move.mistake ? "a mistake" : leader(move.winner_after)}`;
    const better = move.better ? ` The star, at ${place(move.better)}, kept the win.` : "";
    return { scene, lines: [title, `The ${move.side} played ${place(move)}.${better}`] };
  }

  /** @param {boolean} open */
  #reveal(open) {
    byId("review").hidden = byId("stepper").hidden = !open;
    byId("actions").hidden = byId("coach").hidden = open;
  }

  /** @param {number} shown */
  #go(shown) {
    const list = byId("review-moves");
    const buttons = [...list.querySelectorAll("button")];
    this.#shown = shown;
    buttons.forEach((button, index) => (button.ariaCurrent = index + 1 === shown ? "step" : null));
    list.scrollTop = (buttons[shown - 1]?.offsetTop ?? 0) - list.clientHeight / 2;
    enable("review-back", shown > 0);
    enable("review-next", shown < buttons.length);
    this.redraw();
  }
}
