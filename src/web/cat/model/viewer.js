// The viewer uses the board to step through something other than the game: a review, the par game or a proof.
//
// While it is open, its own buttons replace those of the game.

import { byId, html, onClick, onSingleClick, setEnabled } from "../../dom.js";

/** @import { Schemas } from "../../api.js" */
/** @import { Scene } from "../views/board.js" */
/**
 * One picture in the viewer, and where the player can go from it.
 * @typedef {object} Slide
 * @property {Scene} scene
 * @property {[headline: string, advice: string]} lines
 * @property {() => Slide} [back]
 * @property {() => Slide} [next]
 * @property {(cell: Schemas["Cell"]) => Slide} [choose] Gives the slide that a playable cell leads to.
 * @property {Branch} [branch] The game that "Play from here" starts.
 * @property {MoveButton[]} [moves]
 */
/**
 * A button that jumps to one move of a game.
 * @typedef {object} MoveButton
 * @property {string} name The text on the button.
 * @property {string} title What a screen reader says for it.
 * @property {boolean} isMistake
 * @property {boolean} isShown Whether this is the move that the slide shows.
 * @property {() => Slide} open
 */
/**
 * The start of a new game that branches off from a reviewed game.
 * @typedef {object} Branch
 * @property {Schemas["GameRecord"]} record
 * @property {Schemas["Cell"] | null} [star] The move that should have been played there.
 */

export class Viewer {
  /**
   * The slide on show. There is none while the viewer is closed.
   * @type {Slide | undefined}
   */
  slide;

  #openerId = "";

  /**
   * @param {() => void} redraw
   * @param {(branch: Branch) => void} playFrom
   */
  constructor(redraw, playFrom) {
    this.redraw = redraw;
    onClick("viewer-back", () => {
      if (this.slide?.back) this.show(this.slide.back());
    });
    onClick("viewer-next", () => {
      if (this.slide?.next) this.show(this.slide.next());
    });
    onSingleClick("viewer-play", () => {
      if (this.slide?.branch) playFrom(this.slide.branch);
    });
    onSingleClick("viewer-close", () => this.close());
    addEventListener("keydown", (event) => {
      // While a dialog is open, Escape closes only the dialog.
      if (event.key === "Escape" && !document.querySelector("dialog[open]")) this.close();
    });
  }

  /**
   * @param {Slide} slide
   * @param {string} openerId The button that gets the focus back when the viewer closes.
   */
  open(slide, openerId) {
    this.#openerId = openerId;
    this.show(slide);
    byId("viewer-next").focus({ preventScroll: true });
  }

  close() {
    if (!this.slide) return;
    this.show(undefined);
    byId(this.#openerId).focus({ preventScroll: true });
  }

  /** @param {Slide | undefined} slide */
  show(slide) {
    this.slide = slide;
    const isOpen = slide !== undefined;
    byId("actions").hidden = isOpen;
    byId("viewer").hidden = !isOpen;
    setEnabled("viewer-back", Boolean(slide?.back));
    setEnabled("viewer-next", Boolean(slide?.next));
    setEnabled("viewer-play", Boolean(slide?.branch));
    this.#showMoves(slide?.moves ?? []);
    this.redraw();
  }

  /**
   * Fills the strip of moves, and scrolls the shown move to its middle. If the player is using the strip
   * itself, it does not scroll, and the focus stays in it.
   * @param {MoveButton[]} moves
   */
  #showMoves(moves) {
    const strip = byId("viewer-moves");
    const hadFocus = strip.contains(document.activeElement);
    const oldScrollLeft = strip.scrollLeft;

    const buttons = moves.map((move) => this.#createButton(move));
    strip.replaceChildren(...buttons);

    const shownButton = buttons.find((_, index) => moves[index].isShown);
    if (hadFocus) {
      strip.scrollLeft = oldScrollLeft;
      if (shownButton) shownButton.focus({ preventScroll: true });
    } else {
      strip.scrollLeft = shownButton ? shownButton.offsetLeft - strip.clientWidth / 2 : 0;
    }
  }

  /** @param {MoveButton} move */
  #createButton(move) {
    const attributes = {
      class: move.isMistake ? "mistake" : "",
      "aria-label": move.title,
      "aria-current": String(move.isShown),
    };
    const button = html("button", attributes, move.name);
    button.addEventListener("click", () => this.show(move.open()));
    return button;
  }
}
