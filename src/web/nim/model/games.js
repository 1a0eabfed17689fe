// The list of Nim games that the page offers, each with its rules, its fields and its controls for a move.

import { t } from "../../language.js";
import { graphChooser, hackenbushChooser } from "./lines.js";
import {
  ARROWS_FIELD,
  EDGES_FIELD,
  RULED_HEAPS_FIELD,
  gridField,
  listField,
  nodesField,
  optionalNumberField,
  pairField,
  numberField,
  checkboxField,
} from "./fields.js";
import * as moves from "./moves.js";
import { pileChooser } from "../views/piles.js";

/** @import { Field } from "./fields.js" */
/** @import { Layout } from "../views/piles.js" */
/** @typedef {Record<string, any>} Position A position as the API takes it, with its counts as strings. */
/**
 * The controls with which the player chooses a move.
 * @typedef {object} Chooser
 * @property {Element[]} parts The elements to show.
 * @property {() => Position} [positionAfterMove] Plays the chosen move, and throws an `InputError` if it is
 *   not allowed. A position that is too large to play by hand has no such function.
 */
/**
 * @typedef {object} Game
 * @property {string} title
 * @property {string} rules
 * @property {Record<string, Field>} fields The parts of a position, by their names in the API.
 * @property {(position: Position) => Chooser} chooser
 */

/**
 * The `chooser` of a game that is played with piles of stones.
 * @param {(position: Position) => Layout} layoutOf
 * @returns {Game["chooser"]}
 */
function withPiles(layoutOf) {
  return (position) => pileChooser(layoutOf(position));
}

const HEAPS_LABEL = t("Heaps, with spaces between");

/**
 * The games, by their names in the API.
 * @type {Record<string, Game>}
 */
export const GAMES = {
  classic: {
    title: t("Classic Nim"),
    rules: t("Take any number of stones from one heap. Whoever takes the last stone wins."),
    fields: { heaps: listField(HEAPS_LABEL, "3 4 5") },
    chooser: withPiles(moves.classic),
  },
  misere: {
    title: t("Misère Nim"),
    rules: t("Take any number of stones from one heap. Whoever takes the last stone loses."),
    fields: { heaps: listField(HEAPS_LABEL, "1 3 5 7") },
    chooser: withPiles(moves.classic),
  },
  matrix: {
    title: t("Matrix Nim"),
    rules: t("Take any stones from the cells of one row. Whoever takes the last stone wins."),
    fields: { rows: gridField("1 2\n3 1") },
    chooser: withPiles(moves.matrix),
  },
  calendar: {
    title: t("Calendar Nim"),
    rules: t("Push stones from one cell to the next cell right or down. Whoever cannot move loses."),
    fields: { rows: gridField("1 2 1\n3 1 0") },
    chooser: withPiles(moves.calendar),
  },
  staircase: {
    title: t("Staircase Nim"),
    rules: t("Push stones from one step to the step below. Step 0 is the floor. Whoever cannot move loses."),
    fields: { steps: listField(t("Steps, from the floor up"), "0 1 4 3") },
    chooser: withPiles(moves.staircase),
  },
  wythoff: {
    title: t("Wythoff's game"),
    rules: t(
      "Take any number from one of two heaps, or the same number from both. Whoever takes the last stone wins.",
    ),
    fields: { heaps: pairField(HEAPS_LABEL, "5 7") },
    chooser: withPiles(moves.wythoff),
  },
  moore: {
    title: t("Moore's Nim"),
    rules: t("Take any numbers of stones from several heaps at once. Whoever takes the last stone wins."),
    fields: {
      heaps: listField(HEAPS_LABEL, "5 8 10"),
      max_heaps: numberField(t("The most heaps in one move"), "2"),
    },
    chooser: withPiles(moves.moore),
  },
  fibonacci: {
    title: t("Fibonacci Nim"),
    rules: t(
      "Take up to twice what was just taken, and not all on the first move. Whoever takes the last stone wins.",
    ),
    fields: {
      heap: numberField(t("Stones"), "20"),
      max_take: {
        ...optionalNumberField(t("The most to take now. Empty on the first move"), ""),
        isSetByMoves: true,
      },
    },
    chooser: withPiles(moves.fibonacci),
  },
  sum: {
    title: t("Sum of heap games"),
    rules: t(
      "Move in one heap, by its rule: nim, bash:3 (take 1 to 3), subtraction:1,3,4, subtraction:2-200, subtraction:primes, fraction:3 (take up to a third), half, lasker, kayles, dawson, grundy, or an octal code such as 0.137. Whoever moves last wins.",
    ),
    fields: { heaps: RULED_HEAPS_FIELD, misere: checkboxField(t("Misère: whoever moves last loses")) },
    chooser: withPiles(moves.sum),
  },
  euclid: {
    title: t("Euclid's game"),
    rules: t("Take a multiple of the smaller heap from the larger one. Whoever empties a heap wins."),
    fields: { heaps: pairField(HEAPS_LABEL, "34 12") },
    chooser: withPiles(moves.euclid),
  },
  graph: {
    title: t("Tokens on a graph"),
    rules: t(
      "Move one token along an arrow. Whoever cannot move loses. With a cycle, one token can also draw.",
    ),
    fields: { moves: ARROWS_FIELD, tokens: nodesField(t("The nodes with a token"), "0 2") },
    chooser: graphChooser,
  },
  hackenbush: {
    title: t("Green Hackenbush"),
    rules: t(
      "Cut one edge, and all that no longer reaches the ground falls. Whoever cuts the last edge wins.",
    ),
    fields: { edges: EDGES_FIELD, ground: nodesField(t("The nodes on the ground"), "0") },
    chooser: hackenbushChooser,
  },
};
