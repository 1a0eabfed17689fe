// The editor shows the fields in which a game's position is typed, and converts between texts and positions.

import { byId, html } from "../../dom.js";
import { CHECKED_TEXT } from "../model/fields.js";

/** @import { Field } from "../model/fields.js" */
/** @import { Game, Position } from "../model/games.js" */
/** @typedef {Record<string, string>} Texts The text in each field, by the field's name. */

/** The height of each kind of text field, in rows. */
const ROWS_BY_KIND = { number: 1, list: 2, lines: 3 };

/**
 * An object with one value for each of a game's fields.
 * @template T
 * @param {Game} game
 * @param {(field: Field, name: string) => T} valueOf
 * @returns {Record<string, T>}
 */
export function mapFields(game, valueOf) {
  const entries = Object.entries(game.fields).map(([name, field]) => [name, valueOf(field, name)]);
  return Object.fromEntries(entries);
}

/**
 * @param {Game} game
 * @returns {Texts}
 */
export function exampleTexts(game) {
  return mapFields(game, (field) => field.example);
}

/**
 * Reads a position, and throws an `InputError` if one of the texts cannot be read.
 * @param {Game} game
 * @param {Texts} texts
 * @returns {Position}
 */
export function positionOf(game, texts) {
  return mapFields(game, (field, name) => field.read(texts[name] ?? ""));
}

/**
 * @param {Game} game
 * @param {Position} position
 * @returns {Texts}
 */
export function textsOf(game, position) {
  return mapFields(game, (field, name) => field.write(position[name]));
}

export class Editor {
  /** @type {Map<string, HTMLInputElement | HTMLTextAreaElement>} */
  #inputs = new Map();

  /**
   * Replaces the fields on the page with those of `game`.
   * @param {Game} game
   * @param {(name: string, text: string) => void} onEdit
   */
  constructor(game, onEdit) {
    const labels = [];
    for (const [name, { label, kind }] of Object.entries(game.fields)) {
      if (kind === "checkbox") {
        const checkbox = html("input", { type: "checkbox" });
        checkbox.addEventListener("input", () => onEdit(name, checkbox.checked ? CHECKED_TEXT : ""));
        this.#inputs.set(name, checkbox);
        labels.push(html("label", { class: "check" }, checkbox, label));
      } else {
        const area = html("textarea", {
          rows: ROWS_BY_KIND[kind],
          spellcheck: "false",
          autocapitalize: "off",
        });
        area.addEventListener("input", () => onEdit(name, area.value));
        this.#inputs.set(name, area);
        labels.push(html("label", { class: "stack" }, html("span", {}, label), area));
      }
    }
    byId("editor").replaceChildren(...labels);
  }

  /** @param {Texts} texts */
  show(texts) {
    for (const [name, input] of this.#inputs) {
      if (input instanceof HTMLInputElement) {
        input.checked = Boolean(texts[name]);
      } else if (input.value !== texts[name]) {
        // A field that already has its text is left alone, since the player may be typing in it.
        input.value = texts[name] ?? "";
      }
    }
  }
}
