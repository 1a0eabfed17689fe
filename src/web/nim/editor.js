// The fields of one game, as text and as a position.

import { byId, html } from "../dom.js";

/** @import { Game, Position } from "./games.js" */
/** @typedef {Record<string, string>} Texts What stands in each field. */

const ROWS = { list: 2, lines: 3 };

/** @param {Game} game @returns {Texts} */
export const exampleTexts = ({ fields }) =>
  Object.fromEntries(Object.entries(fields).map(([name, field]) => [name, field.example]));

/** @param {Game} game @param {Texts} texts @returns {Position} */
export const positionOf = ({ fields }, texts) =>
  Object.fromEntries(Object.entries(fields).map(([name, field]) => [name, field.read(texts[name] ?? "")]));

/** @param {Game} game @param {Position} position @returns {Texts} */
export const textsOf = ({ fields }, position) =>
  Object.fromEntries(Object.entries(fields).map(([name, field]) => [name, field.write(position[name])]));

export class Editor {
  /** @type {Map<string, HTMLInputElement | HTMLTextAreaElement>} */
  #inputs = new Map();

  /** @param {Game} game @param {(name: string, text: string) => void} onEdit */
  constructor(game, onEdit) {
    const labelled = Object.entries(game.fields).map(([name, { label, form }]) => {
      const input =
        form === "switch"
          ? html("input", { type: "checkbox" })
          : html("textarea", { rows: form ? ROWS[form] : 1, spellcheck: "false", autocapitalize: "off" });
      input.addEventListener("input", () =>
        onEdit(name, input instanceof HTMLInputElement ? (input.checked ? "yes" : "") : input.value),
      );
      this.#inputs.set(name, input);
      return form === "switch"
        ? html("label", { class: "check" }, input, label)
        : html("label", { class: "stack" }, html("span", {}, label), input);
    });
    byId("editor").replaceChildren(...labelled);
  }

  /** @param {Texts} texts */
  show(texts) {
    for (const [name, input] of this.#inputs) {
      if (input instanceof HTMLInputElement) input.checked = !!texts[name];
      else if (input.value !== texts[name]) input.value = texts[name] ?? "";
    }
  }
}
