// Draws the piles of a game with stones.
//
// Each pile has a field for the number of stones to take. A tap on a stone only fills that field, and the
// move is then played with a button.

import { html, setFlag, setValue } from "../../dom.js";
import { t } from "../../language.js";

/** @import { ExtraControl, Layout, Pile } from "../model/moves.js" */
/** @import { Choice } from "../model/state.js" */

/** A larger pile has only its number field, and no stones to tap. */
const MAX_DRAWN_STONES = 30n;

/**
 * @param {Layout} layout
 * @returns {HTMLElement[]}
 */
export function createPiles({ piles, columns, extra }) {
  const elements = piles.map((pile, index) => createPile(pile, index, !columns));
  const parts = extra ? [createExtraControl(extra)] : [];
  if (!columns) return [...parts, html("div", { class: "piles" }, ...elements)];

  const rows = [];
  for (let start = 0; start < elements.length; start += columns) {
    rows.push(html("div", { class: "pile-row" }, ...elements.slice(start, start + columns)));
  }
  return [...parts, html("div", { class: "piles" }, ...rows)];
}

/**
 * Shows the move that the player has marked.
 * @param {HTMLElement} pieces
 * @param {Choice} choice
 */
export function drawTakes(pieces, { takes, extra }) {
  for (const input of pieces.querySelectorAll("input")) {
    setValue(input, input.dataset.pile ? (takes[Number(input.dataset.pile)] ?? "") : extra);
  }
  for (const stone of pieces.querySelectorAll("button")) {
    setFlag(stone, "aria-pressed", Number(stone.value) <= Number(takes[Number(stone.dataset.pile)]));
  }
}

/**
 * @param {Pile} pile
 * @param {number} index
 * @param {boolean} mayHaveStones
 */
function createPile({ name, size }, index, mayHaveStones) {
  const label = t("{}: how many", name);
  const input = html("input", {
    inputmode: "numeric",
    placeholder: 0,
    "data-pile": index,
    "aria-label": label,
  });

  const stones = [];
  const stoneCount = mayHaveStones && size <= MAX_DRAWN_STONES ? Number(size) : 0;
  for (let place = stoneCount; place > 0; place--) {
    const attributes = { type: "button", class: "stone", tabindex: -1, value: place, "data-pile": index };
    stones.push(
      html("button", { ...attributes, "data-repeats": "", "aria-label": t("{}: mark {}", name, place) }),
    );
  }

  const heading = html("span", {}, html("span", {}, `${name}: `), html("b", {}, String(size)));
  return html("div", { class: "pile" }, heading, input, html("div", { class: "stones" }, ...stones));
}

/** @param {ExtraControl} control */
function createExtraControl({ label, choices }) {
  const options = Object.entries(choices ?? {}).map(([value, text]) => html("option", { value }, text));
  const field = choices
    ? html("select", { name: "extra" }, ...options)
    : html("input", { name: "extra", inputmode: "numeric", placeholder: 0 });
  return html("label", { class: "stack" }, html("span", {}, label), field);
}
