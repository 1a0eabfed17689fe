// The Nim games as the page offers them: their words, their fields, and how a move is chosen.

import { t } from "../language.js";
import { graphChooser, hackenbushChooser } from "./drawings.js";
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
import { pileChooser } from "./piles.js";

/** @import { Field } from "./fields.js" */
/** @import { Layout } from "./piles.js" */
/** @typedef {Record<string, any>} Position A request body, with its counts as strings. */
/** @typedef {{ parts: Element[], chosen?: () => Position }} Chooser Controls, and the position after the move in them. */
/** @typedef {{ title: string, rules: string, fields: Record<string, Field>, chooser: (position: Position) => Chooser }} Game */

/** @param {(position: Position) => Layout} layout @returns {Game["chooser"]} */
const piles = (layout) => (position) => pileChooser(layout(position));

const HEAPS = t("Heaps, with spaces between");

/** By their names in the API. @type {Record<string, Game>} */
export const GAMES = {
  classic: {
    title: t("Classic Nim"),
    rules: t("Take any number of stones from one heap. Whoever takes the last stone wins."),
    fields: { heaps: listField(HEAPS, "3 4 5") },
    chooser: piles(moves.classic),
  },
  misere: {
    title: t("Misère Nim"),
    rules: t("Take any number of stones from one heap. Whoever takes the last stone loses."),
    fields: { heaps: listField(HEAPS, "1 3 5 7") },
    chooser: piles(moves.classic),
  },
  matrix: {
    title: t("Matrix Nim"),
    rules: t("Take any stones from the cells of one row. Whoever takes the last stone wins."),
    fields: { rows: gridField("1 2\n3 1") },
    chooser: piles(moves.matrix),
  },
  calendar: {
    title: t("Calendar Nim"),
    rules: t("Push stones from one cell to the next cell right or down. Whoever cannot move loses."),
    fields: { rows: gridField("1 2 1\n3 1 0") },
    chooser: piles(moves.calendar),
  },
  staircase: {
    title: t("Staircase Nim"),
    rules: t("Push stones from one step to the step below. Step 0 is the floor. Whoever cannot move loses."),
    fields: { steps: listField(t("Steps, from the floor up"), "0 1 4 3") },
    chooser: piles(moves.staircase),
  },
  wythoff: {
    title: t("Wythoff's game"),
    rules: t(
      "Take any number from one of two heaps, or the same number from both. Whoever takes the last stone wins.",
    ),
    fields: { heaps: pairField(HEAPS, "5 7") },
    chooser: piles(moves.wythoff),
  },
  moore: {
    title: t("Moore's Nim"),
    rules: t("Take any numbers of stones from several heaps at once. Whoever takes the last stone wins."),
    fields: {
      heaps: listField(HEAPS, "5 8 10"),
      max_heaps: numberField(t("The most heaps in one move"), "2"),
    },
    chooser: piles(moves.moore),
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
        followsMoves: true,
      },
    },
    chooser: piles(moves.fibonacci),
  },
  sum: {
    title: t("Sum of heap games"),
    rules: t(
      "Move in one heap, by its rule: nim, bash:3 (take 1 to 3), subtraction:1,3,4, subtraction:2-200, half, lasker, kayles, dawson, grundy, or an octal code such as 0.137. Whoever moves last wins.",
    ),
    fields: { heaps: RULED_HEAPS_FIELD, misere: checkboxField(t("Misère: whoever moves last loses")) },
    chooser: piles(moves.sum),
  },
  euclid: {
    title: t("Euclid's game"),
    rules: t("Take a multiple of the smaller heap from the larger one. Whoever empties a heap wins."),
    fields: { heaps: pairField(HEAPS, "34 12") },
    chooser: piles(moves.euclid),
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
