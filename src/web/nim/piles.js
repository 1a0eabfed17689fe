// Choosing a move among piles of stones. A tap only marks stones, and the move is played with a button.

import { html, setOptions } from "../dom.js";
import { t } from "../language.js";
import { InputError, readOneNumber } from "./reading.js";

/** @import { Chooser, Position } from "./games.js" */
/** @typedef {{ name: string, size: bigint }} Pile */
/**
 * @typedef {object} Layout
 * @property {Pile[]} piles
 * @property {(takes: bigint[], extra: string, filled?: number) => Position} play gives the position after a move, or
 *   refuses it. `filled` is the first pile with any number, even 0
 * @property {boolean} [several] a move may take from several piles
 * @property {number} [columns] of a grid
 * @property {{ label: string, choices?: Record<string, string> }} [extra] one more thing to say about a move
 */

/** A larger pile gets only a number field. */
const MAX_DRAWN_STONES = 30n;
const MAX_PILES = 100;

/** @param {Layout} layout @returns {Chooser} */
export function pileChooser({ piles, play, several, columns, extra }) {
  if (piles.length > MAX_PILES)
    return { parts: [html("p", {}, t("This position is too large to play by hand."))] };
  const inputs = piles.map(({ name }) =>
    html("input", { inputmode: "numeric", placeholder: 0, "aria-label": t("{}: how many", name) }),
  );
  const stones = piles.map(({ name, size }, index) => {
    const count = size > MAX_DRAWN_STONES || columns ? 0 : Number(size);
    return Array.from({ length: count }, (_, before) => {
      const stone = html("button", {
        type: "button",
        class: "stone",
        tabindex: -1,
        "aria-label": t("{}: mark {}", name, count - before),
      });
      stone.addEventListener("click", () => {
        inputs[index].value = String(count - before);
        mark(index);
      });
      return stone;
    });
  });

  /** @param {number} changed */
  function mark(changed) {
    if (!several) inputs.forEach((input, index) => index !== changed && (input.value = ""));
    stones.forEach((row, index) =>
      row.forEach(
        (stone, before) => (stone.ariaPressed = String(row.length - before <= Number(inputs[index].value))),
      ),
    );
  }
  inputs.forEach((input, index) => input.addEventListener("input", () => mark(index)));

  const rows = piles.map(({ name, size }, index) =>
    html(
      "div",
      { class: "pile" },
      html("span", {}, `${name}: `, html("b", {}, String(size))),
      inputs[index],
      html("div", { class: "stones" }, ...stones[index]),
    ),
  );
  const list = html("div", { class: columns ? "piles grid" : "piles" }, ...rows);
  list.style.setProperty("--columns", String(columns));
  const more = extra?.choices ? html("select") : html("input", { inputmode: "numeric", placeholder: 0 });
  if (more instanceof HTMLSelectElement) setOptions(more, extra?.choices ?? {});

  function chosen() {
    const takes = inputs.map((input) => BigInt(readOneNumber(input.value) ?? 0));
    const over = piles.find(({ size }, index) => takes[index] > size);
    if (over) throw new InputError(t("{} has only {}.", over.name, over.size));
    const filled = inputs.findIndex((input) => input.value.trim());
    return play(takes, more.value, filled < 0 ? undefined : filled);
  }
  return {
    parts: [...(extra ? [html("label", { class: "stack" }, html("span", {}, extra.label), more)] : []), list],
    chosen,
  };
}
