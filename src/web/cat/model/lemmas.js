// Reads a proof that the cat escapes. `docs/background/reading-proofs.md` defines its format.
//
// Each lemma is about the cat on one cell, and lists its `threats`: steps towards the edge, of which no one
// wall stops all. A threat's `then` is the index of the lemma that holds after it, or `null` on the edge.

import { cellKey, isSameCell } from "./cells.js";

/** @import { Schemas } from "../../api.js" */
/** @import { Cell } from "./cells.js" */
/** @typedef {Schemas["Lemma"]} Lemma */
/** @typedef {Schemas["Threat"]} Threat */

/**
 * The index of the lemma that a proof starts from, or `null` if the cat is out after its first step.
 * @param {Schemas["Proof"]} proof
 */
export function firstLemma({ lemmas }) {
  return lemmas.length > 0 ? lemmas.length - 1 : null;
}

/**
 * @param {Lemma[]} lemmas
 * @param {number | null} index
 * @returns {Threat[]}
 */
export function threatsOf(lemmas, index) {
  return index === null ? [] : (lemmas[index].threats ?? []);
}

/**
 * The indices of a lemma and of all that it rests on.
 * @param {Lemma[]} lemmas
 * @param {number | null} index
 * @returns {number[]}
 */
function lemmasUnder(lemmas, index) {
  const found = new Set(index === null ? [] : [index]);
  // The loop also runs over the indices that it adds.
  for (const known of found) {
    for (const { then } of threatsOf(lemmas, known)) {
      if (then !== null) found.add(then);
    }
  }
  return [...found];
}

/**
 * Whether a wall on `cell` stops a threat.
 * @param {Lemma[]} lemmas
 * @param {Threat} threat
 * @param {Cell} cell
 */
export function needsCell(lemmas, threat, cell) {
  const laterThreats = lemmasUnder(lemmas, threat.then).flatMap((index) => threatsOf(lemmas, index));
  return [threat, ...laterThreats].some(({ step }) => isSameCell(step, cell));
}

/**
 * Every step that the cat may need from a lemma on, as a pair of cells.
 * @param {Lemma[]} lemmas
 * @param {number | null} index
 * @returns {Cell[][]}
 */
export function escapeSteps(lemmas, index) {
  const steps = new Map();
  for (const known of lemmasUnder(lemmas, index)) {
    const { cat } = lemmas[known];
    for (const { step } of threatsOf(lemmas, known))
      steps.set(`${cellKey(cat)} ${cellKey(step)}`, [cat, step]);
  }
  return [...steps.values()];
}

/**
 * The most steps that the cat needs from a lemma on.
 * @param {Lemma[]} lemmas
 * @param {number} index
 */
export function longestEscape(lemmas, index) {
  /** @type {Map<number | null, number>} */
  const lengths = new Map();
  // A lemma rests only on earlier ones.
  const inOrder = lemmasUnder(lemmas, index).sort((one, other) => one - other);
  for (const known of inOrder) {
    const laterLengths = threatsOf(lemmas, known).map(({ then }) => lengths.get(then) ?? 0);
    lengths.set(known, 1 + Math.max(...laterLengths));
  }
  return lengths.get(index) ?? 0;
}

/**
 * The cat's way to the edge that a wall cuts. A wall that keeps the win for the catcher always cuts one,
 * because the proof would otherwise still hold.
 * @param {Schemas["Proof"]} proof A proof that the cat, which is to move, would get out without that wall.
 * @param {Cell} wall
 * @returns {Cell[]}
 */
export function routeThrough(proof, wall) {
  const { lemmas, position, move } = proof;
  const route = move ? [position.cat, move] : [position.cat];
  let threats = threatsOf(lemmas, firstLemma(proof));
  while (threats.length > 0) {
    const threat = threats.find((threat) => needsCell(lemmas, threat, wall)) ?? threats[0];
    route.push(threat.step);
    threats = threatsOf(lemmas, threat.then);
  }
  return route;
}
