// The controls for a move in a game with piles of stones.
//
// Each pile has a field for the number of stones to take. A tap on a stone only fills that field, and the
// move is then played with a button.

import { html, setOptions } from "../../dom.js";
import { t } from "../../language.js";
import { InputError, readOneNumber } from "../model/reading.js";

/** @import { Chooser, Position } from "../model/games.js" */
/** @typedef {{ name: string, size: bigint }} Pile */
/**
 * A position as piles of stones, with its game's rule for a move.
 * @typedef {object} Layout
 * @property {Pile[]} piles
 * @property {(takes: bigint[], extra: string, firstFilledPile?: number) => Position} play Gives the position
 *   after a move, or throws an `InputError`. `takes` has a number for each pile, `extra` is the value of the
 *   extra control, and `firstFilledPile` is the first pile for which any number was typed, even 0.
 * @property {boolean} [allowsSeveralPiles] Whether one move may take from several piles.
 * @property {number} [columns] The number of columns, if the piles form a grid.
 * @property {ExtraControl} [extra]
 */
/**
 * One more thing that a move must say, such as its direction.
 * @typedef {object} ExtraControl
 * @property {string} label
 * @property {Record<string, string>} [choices] The options of a list. Without them, it is a number field.
 */

/** A larger pile has only its number field, and no stones to tap. */
const MAX_DRAWN_STONES = 30n;

const MAX_PILES = 100;

/**
 * @param {Layout} layout
 * @returns {Chooser}
 */
export function pileChooser({ piles, play, allowsSeveralPiles, columns, extra }) {
  if (piles.length > MAX_PILES) {
    return { parts: [html("p", {}, t("This position is too large to play by hand."))] };
  }

  const controls = piles.map((pile, index) => {
    const hasStones = !columns && pile.size <= MAX_DRAWN_STONES;
    return createPileControl(pile, hasStones, () => onPileChanged(index));
  });

  /** @param {number} changedIndex */
  function onPileChanged(changedIndex) {
    for (const [index, control] of controls.entries()) {
      if (!allowsSeveralPiles && index !== changedIndex) control.input.value = "";
      control.showMarkedStones();
    }
  }

  const list = html("div", { class: columns ? "piles grid" : "piles" });
  list.append(...controls.map(({ element }) => element));
  list.style.setProperty("--columns", String(columns));

  const parts = [];
  const extraInput = createExtraInput(extra?.choices);
  if (extra) parts.push(html("label", { class: "stack" }, html("span", {}, extra.label), extraInput));
  parts.push(list);

  function positionAfterMove() {
    const texts = controls.map(({ input }) => input.value);
    const takes = texts.map((text) => BigInt(readOneNumber(text) ?? 0));
    for (const [index, { name, size }] of piles.entries()) {
      if (takes[index] > size) throw new InputError(t("{} has only {}.", name, size));
    }

    const firstFilled = texts.findIndex((text) => text.trim() !== "");
    return play(takes, extraInput.value, firstFilled === -1 ? undefined : firstFilled);
  }
  return { parts, positionAfterMove };
}

/**
 * Creates one pile's name, its number field and its stones.
 * @param {Pile} pile
 * @param {boolean} hasStones
 * @param {() => void} onChange Is called when the number to take has been typed, or set by a tap.
 */
function createPileControl({ name, size }, hasStones, onChange) {
  const input = html("input", {
    inputmode: "numeric",
    placeholder: 0,
    "aria-label": t("{}: how many", name),
  });
  input.addEventListener("input", onChange);

  // Stones are taken from the right. So a tap on a stone marks that stone and all to the right of it.
  /** @type {{ button: HTMLButtonElement, take: number }[]} */
  const stones = [];
  const stoneCount = hasStones ? Number(size) : 0;
  for (let take = stoneCount; take > 0; take--) {
    const label = t("{}: mark {}", name, take);
    const button = html("button", { type: "button", class: "stone", tabindex: -1, "aria-label": label });
    button.addEventListener("click", () => {
      input.value = String(take);
      onChange();
    });
    stones.push({ button, take });
  }

  function showMarkedStones() {
    for (const { button, take } of stones) button.ariaPressed = String(take <= Number(input.value));
  }

  const heading = html("span", {}, `${name}: `, html("b", {}, String(size)));
  const stoneRow = html("div", { class: "stones" }, ...stones.map(({ button }) => button));
  const element = html("div", { class: "pile" }, heading, input, stoneRow);
  return { element, input, showMarkedStones };
}

/** @param {ExtraControl["choices"]} choices */
function createExtraInput(choices) {
  if (!choices) return html("input", { inputmode: "numeric", placeholder: 0 });
  const select = html("select");
  setOptions(select, choices);
  return select;
}
