// Edits a position of any game, in the shape of that game's example body.

import { byId, html } from "../dom.js";

/** @typedef {Record<string, unknown>} Position */

/** Numbers stay strings, which the server reads exactly. @param {string} text @returns {string[]} */
const numbers = (text) => text.split(/[\s,;，[\]]+/).filter(Boolean);

/** The last word is the size, because a rule may hold spaces. @param {string} line */
function ruledHeap(line) {
  const words = line.trim().split(/\s+/);
  return words.length === 1 ? { rule: words[0] } : { rule: words.slice(0, -1).join(" "), size: words.at(-1) };
}

/**
 * How a field is typed in.
 * @typedef {{ fits: (value: unknown) => boolean, help: string, write: (value: any) => string, read: (text: string) => unknown }} Shape
 * @type {Shape[]}
 */
const SHAPES = [
  { fits: (value) => typeof value !== "object", help: "", write: String, read: (text) => text.trim() || null },
  {
    fits: (value) => Array.isArray(value) && Array.isArray(value[0]),
    help: ", one a line",
    write: (/** @type {unknown[][]} */ rows) => rows.map((row) => row.join(" ")).join("\n"),
    read: (text) => text.split("\n").map(numbers).filter((row) => row.length > 0),
  },
  { fits: (value) => Array.isArray(value) && typeof value[0] !== "object", help: ", with spaces between", write: (list) => list.join(" "), read: numbers },
  {
    fits: (value) => Array.isArray(value) && "rule" in value[0],
    help: ", one a line: a rule, then a size",
    write: (/** @type {{ rule: string, size: string }[]} */ heaps) => heaps.map(({ rule, size }) => `${rule} ${size}`).join("\n"),
    read: (text) => text.split("\n").filter((line) => line.trim()).map(ruledHeap),
  },
  { fits: () => true, help: ", as JSON", write: (value) => JSON.stringify(value), read: (text) => JSON.parse(text) },
];

export class Editor {
  /** @param {Position} example @param {() => void} onEdit */
  constructor(example, onEdit) {
    this.fields = Object.entries(example).map(([name, value]) => {
      const shape = SHAPES.find((shape) => shape.fits(value)) ?? SHAPES[0];
      const input = html("textarea", { rows: shape.write(value).includes("\n") ? 4 : 1, spellcheck: "false" });
      input.addEventListener("input", onEdit);
      return { name, shape, input };
    });
    const labelled = this.fields.map(({ name, shape, input }) => {
      const title = name[0].toUpperCase() + name.slice(1).replaceAll("_", " ") + shape.help;
      return html("label", { class: "stack" }, html("span", {}, title), input);
    });
    byId("editor").replaceChildren(...labelled);
    this.write(example);
  }

  /** @returns {Position} */
  read() {
    return Object.fromEntries(this.fields.map(({ name, shape, input }) => [name, shape.read(input.value)]));
  }

  /** @param {Position} position */
  write(position) {
    for (const { name, shape, input } of this.fields) input.value = shape.write(position[name]);
  }
}
