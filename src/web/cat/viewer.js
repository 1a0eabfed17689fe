// Looking at something other than the game on its board: a review, the par game, or a proof.

import { byId, setEnabled, html, onClick, onSingleClick } from "../dom.js";

/** @import { Schemas } from "../api.js" */
/** @import { Scene } from "./board.js" */
/**
 * One picture, and what the player can do from it.
 * @typedef {object} Slide
 * @property {Scene} scene
 * @property {[string, string]} lines
 * @property {() => Slide} [back]
 * @property {() => Slide} [next]
 * @property {(cell: Schemas["Cell"]) => Slide} [choose] for a playable cell
 * @property {Branch} [branch] the game that "Play from here" starts
 * @property {{ name: string, title: string, isMistake?: boolean, isShown: boolean, open: () => Slide }[]} [moves]
 */
/** @typedef {{ record: Schemas["GameRecord"], star?: Schemas["Cell"] | null }} Branch */

export class Viewer {
  /** @type {Slide | undefined} */
  slide;
  #opener = "";

  /** @param {() => void} redraw @param {(branch: Branch) => void} playFrom */
  constructor(redraw, playFrom) {
    this.redraw = redraw;
    onClick("viewer-back", () => this.show(this.slide?.back?.()));
    onClick("viewer-next", () => this.show(this.slide?.next?.()));
    onSingleClick("viewer-play", () => this.slide?.branch && playFrom(this.slide.branch));
    onSingleClick("viewer-close", () => this.close());
    addEventListener(
      "keydown",
      (event) => event.key === "Escape" && !document.querySelector("dialog[open]") && this.close(),
    );
  }

  /** @param {Slide} slide @param {string} opener the button that gets the focus back */
  open(slide, opener) {
    this.#opener = opener;
    this.show(slide);
    byId("viewer-next").focus({ preventScroll: true });
  }

  close() {
    if (!this.slide) return;
    this.show(undefined);
    byId(this.#opener).focus({ preventScroll: true });
  }

  /** @param {Slide} [slide] */
  show(slide) {
    this.slide = slide;
    byId("actions").hidden = !!slide;
    byId("viewer").hidden = !slide;
    setEnabled("viewer-back", !!slide?.back);
    setEnabled("viewer-next", !!slide?.next);
    setEnabled("viewer-play", !!slide?.branch);
    this.#list(slide?.moves ?? []);
    this.redraw();
  }

  /** The moves, as a strip that scrolls by itself. @param {NonNullable<Slide["moves"]>} moves */
  #list(moves) {
    const strip = byId("viewer-moves");
    const hadFocus = strip.contains(document.activeElement);
    const buttons = moves.map(({ name, title, isMistake, isShown, open }) => {
      const button = html(
        "button",
        { class: isMistake ? "mistake" : "", "aria-label": title, "aria-current": String(isShown) },
        name,
      );
      button.addEventListener("click", () => this.show(open()));
      return button;
    });
    const scrolled = strip.scrollLeft;
    strip.replaceChildren(...buttons);
    const shown = buttons[moves.findIndex((move) => move.isShown)];
    strip.scrollLeft = hadFocus ? scrolled : (shown?.offsetLeft ?? 0) - strip.clientWidth / 2;
    if (hadFocus) shown?.focus({ preventScroll: true });
  }
}
