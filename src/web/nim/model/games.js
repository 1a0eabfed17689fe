// The list of Nim games that the page offers, each with its rules, its fields and its moves.

import { sentences, t, translatable } from "../../language.js";
import {
  ARROWS_FIELD,
  EDGES_FIELD,
  RULED_HEAPS_FIELD,
  gridField,
  isTicked,
  listField,
  nodesField,
  optionalNumberField,
  pairField,
  numberField,
  checkboxField,
} from "./fields.js";
import { graphLines, hackenbushLines } from "./lines.js";
import * as moves from "./moves.js";

/** @import { Field } from "./fields.js" */
/** @import { Line } from "./lines.js" */
/** @import { Layout } from "./moves.js" */
/** @typedef {Record<string, any>} Position A position as the API takes it, with its counts as strings. */
/** @typedef {Record<string, string>} Texts The text in each field, by the field's name. */
/**
 * A game has either `layout` or `lines`.
 * @typedef {object} Game
 * @property {string} title In English.
 * @property {string} rules In English.
 * @property {Record<string, Field>} fields The parts of a position, by their names in the API.
 * @property {(position: Position) => Layout} [layout] For a game with piles of stones.
 * @property {(position: Position) => Line[]} [lines] For a game on a graph.
 */

const HEAPS_LABEL = translatable("Heaps, with spaces between");

/**
 * The games, by their names in the API.
 * @type {Record<string, Game>}
 */
export const GAMES = {
  classic: {
    title: translatable("Classic Nim"),
    rules: translatable("Take any number of stones from one heap. Whoever takes the last stone wins."),
    fields: { heaps: listField(HEAPS_LABEL, "3 4 5") },
    layout: moves.classic,
  },
  misere: {
    title: translatable("Misère Nim"),
    rules: translatable("Take any number of stones from one heap. Whoever takes the last stone loses."),
    fields: { heaps: listField(HEAPS_LABEL, "1 3 5 7") },
    layout: moves.classic,
  },
  matrix: {
    title: translatable("Matrix Nim"),
    rules: translatable("Take any stones from the cells of one row. Whoever takes the last stone wins."),
    fields: { rows: gridField("1 2\n3 1") },
    layout: moves.matrix,
  },
  calendar: {
    title: translatable("Calendar Nim"),
    rules: translatable(
      "Push stones from one cell to the next cell right or down. Whoever cannot move loses.",
    ),
    fields: { rows: gridField("1 2 1\n3 1 0") },
    layout: moves.calendar,
  },
  staircase: {
    title: translatable("Staircase Nim"),
    rules: translatable(
      "Push stones from one step to the step below. Step 0 is the floor. Whoever cannot move loses.",
    ),
    fields: { steps: listField(translatable("Steps, from the floor up"), "0 1 4 3") },
    layout: moves.staircase,
  },
  wythoff: {
    title: translatable("Wythoff's game"),
    rules: translatable(
      "Take any number from one of two heaps, or the same number from both. Whoever takes the last stone wins.",
    ),
    fields: { heaps: pairField(HEAPS_LABEL, "5 7") },
    layout: moves.wythoff,
  },
  moore: {
    title: translatable("Moore's Nim"),
    rules: translatable(
      "Take any numbers of stones from several heaps at once. Whoever takes the last stone wins.",
    ),
    fields: {
      heaps: listField(HEAPS_LABEL, "5 8 10"),
      max_heaps: numberField(translatable("The most heaps in one move"), "2"),
    },
    layout: moves.moore,
  },
  fibonacci: {
    title: translatable("Fibonacci Nim"),
    rules: translatable(
      "Take up to twice what was just taken, and not all on the first move. Whoever takes the last stone wins.",
    ),
    fields: {
      heap: numberField(translatable("Stones"), "20"),
      max_take: {
        ...optionalNumberField(translatable("The most to take now. Empty on the first move"), ""),
        isSetByMoves: true,
      },
    },
    layout: moves.fibonacci,
  },
  sum: {
    title: translatable("Sum of heap games"),
    rules: translatable("Move in one heap, by that heap's rule."),
    fields: {
      heaps: RULED_HEAPS_FIELD,
      misere: checkboxField(translatable("Misère: whoever moves last loses")),
    },
    layout: moves.sum,
  },
  euclid: {
    title: translatable("Euclid's game"),
    rules: translatable(
      "Take a multiple of the smaller heap from the larger one. Whoever empties a heap wins.",
    ),
    fields: { heaps: pairField(HEAPS_LABEL, "34 12") },
    layout: moves.euclid,
  },
  graph: {
    title: translatable("Tokens on a graph"),
    rules: translatable(
      "Move one token along an arrow. Whoever cannot move loses. With a cycle, one token can also draw.",
    ),
    fields: { moves: ARROWS_FIELD, tokens: nodesField(translatable("The nodes with a token"), "0 2") },
    lines: graphLines,
  },
  hackenbush: {
    title: translatable("Green Hackenbush"),
    rules: translatable(
      "Cut one edge, and all that no longer reaches the ground falls. Whoever cuts the last edge wins.",
    ),
    fields: { edges: EDGES_FIELD, ground: nodesField(translatable("The nodes on the ground"), "0") },
    lines: hackenbushLines,
  },
};

/** @param {string} name */
export function isGameName(name) {
  return Object.hasOwn(GAMES, name);
}

/**
 * @param {string} name
 * @param {Texts} texts
 */
export function rulesInWords(name, texts) {
  const rules = t(GAMES[name].rules);
  if (name !== "sum") return rules;
  return sentences(
    rules,
    isTicked(texts.misere) ? t("Whoever moves last loses.") : t("Whoever moves last wins."),
  );
}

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
