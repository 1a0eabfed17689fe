// The state of the Nim tab, and the pure functions that change it.

import { t } from "../../language.js";
import { GAMES, exampleTexts, textsOf } from "./games.js";
import { MAX_PILES, positionAfterTakes } from "./moves.js";
import { InputError } from "./reading.js";

/** @import { Schemas } from "../../api.js" */
/** @import { Position, Texts } from "./games.js" */
/** @import { Line } from "./lines.js" */
/** @import { Layout } from "./moves.js" */
/** @import { Move, Verdict } from "./terms.js" */
/**
 * A position, and how it came about.
 * @typedef {object} Snapshot
 * @property {Texts} texts
 * @property {{ move: Move | null, from: Position }} [reply] nimcat's turn that led here. `move` is `null` if
 *   nimcat had no move left. A position that was typed has no reply.
 */
/**
 * What the browser stores for each game. `earlier` is the history for Undo, with the latest snapshot last.
 * @typedef {Snapshot & { earlier: Snapshot[] }} Saved
 */
/**
 * The move that the player is putting together.
 * @typedef {object} Choice
 * @property {Record<number, string | undefined>} takes The text in the field of each pile, by its index.
 * @property {string} extra The value of the game's extra control.
 * @property {string} line The index of the chosen arrow or edge, or the empty text.
 */
/**
 * A position with its verdict, and with either its piles or its arrows or edges.
 * @typedef {{ texts: Texts, position: Position, verdict: Verdict, layout?: Layout, lines?: Line[] }} Judged
 */
/** @typedef {{ text: string, rule: string, misere: boolean, file?: File }} JudgeInput */
/**
 * The card that judges a contest file.
 * @typedef {object} Judge
 * @property {string} problem The name of the contest's problem.
 * @property {boolean} takesRule
 * @property {JudgeInput} input
 * @property {boolean} [isBusy]
 * @property {string} [output]
 * @property {string} [error]
 */
/**
 * @typedef {object} Unsaved
 * @property {string} name The open game's name in the API. It is empty until the tab is first shown.
 * @property {Judged} [judged] The last verdict in this game. Its stones stay in view until the next arrives.
 * @property {string} failure Why the present position has no verdict.
 * @property {string} linkError Why the link that led here was not followed.
 * @property {Choice} choice
 * @property {string} moveError
 * @property {boolean} isMoving Whether nimcat is working out its move.
 * @property {string} [chosenRule] The rule that the player has picked for the plot.
 * @property {{ rule: string, reply?: Schemas["HeapValues"], failure?: string }} [ruleValues]
 * @property {Judge} [judge]
 */
/** @typedef {Saved & Unsaved} State */

const MAX_UNDOS = 200;

/** What no longer applies once the position has changed. */
const FRESH_POSITION = {
  failure: "",
  linkError: "",
  choice: { takes: {}, extra: "", line: "" },
  moveError: "",
  isMoving: false,
};

/** @type {State} */
export const INITIAL_STATE = { ...FRESH_POSITION, name: "", texts: {}, earlier: [] };

/**
 * The verdict on the present position, once it has arrived.
 * @param {State} state
 */
export function presentVerdict({ judged, texts }) {
  return judged?.texts === texts ? judged.verdict : undefined;
}

/** @type {(state: State, saved: Saved) => State} */
function withPosition(state, { texts, reply, earlier }) {
  return { ...state, ...FRESH_POSITION, texts: { ...texts }, reply, earlier: earlier.slice(-MAX_UNDOS) };
}

/** @type {(state: State, name: string, saved: Saved) => State} */
export function withGame(state, name, saved) {
  return withPosition({ ...state, name, judged: undefined, judge: undefined }, saved);
}

/**
 * The history for Undo, with the present position added to it.
 * @type {(state: State) => Snapshot[]}
 */
function historyWithPresent({ texts, reply, earlier }) {
  return [...earlier, { texts, reply }];
}

/**
 * Follows a link. Undo can bring back the position that it replaces, unless that was only the game's example.
 * @type {(state: State, texts: Texts) => State}
 */
export function withLinkedTexts(state, texts) {
  /** @param {Texts} others */
  const isShown = (others) => Object.keys(others).every((name) => others[name] === state.texts[name]);
  if (isShown(texts)) return state;

  const showsExample = isShown(exampleTexts(GAMES[state.name]));
  return withPosition(state, { texts, earlier: showsExample ? state.earlier : historyWithPresent(state) });
}

/**
 * The player has typed in a field. If that replaces a game in progress, Undo can bring the game back.
 * @type {(state: State, editedName: string, text: string) => State}
 */
export function withText(state, editedName, text) {
  const texts = { ...state.texts };
  if (state.reply) {
    for (const [name, field] of Object.entries(GAMES[state.name].fields)) {
      if (field.isSetByMoves) texts[name] = "";
    }
  }
  texts[editedName] = text;
  return withPosition(state, { texts, earlier: state.reply ? historyWithPresent(state) : state.earlier });
}

/** @type {(state: State) => State} */
export function afterUndo(state) {
  const previous = state.earlier.at(-1);
  return previous ? withPosition(state, { ...previous, earlier: state.earlier.slice(0, -1) }) : state;
}

/** @type {(state: State, from: Position, verdict: Verdict) => State} */
export function withNimcatsMove(state, from, verdict) {
  const texts = textsOf(GAMES[state.name], verdict.after ?? from);
  return withPosition(state, {
    texts,
    reply: { move: verdict.best_move, from },
    earlier: historyWithPresent(state),
  });
}

/** @type {(state: State, judged: Judged) => State} */
export function withVerdict(state, judged) {
  const game = GAMES[state.name];
  const layout = game.layout?.(judged.position);
  const lines = game.lines?.(judged.position);
  return { ...state, judged: { ...judged, layout, lines } };
}

/** @type {(state: State, failure: string) => State} */
export function withFailure(state, failure) {
  return { ...state, failure, judged: undefined };
}

/**
 * The texts that the game against nimcat started with, as far as Undo reaches.
 * @param {State} state
 */
export function startTexts(state) {
  const snapshots = historyWithPresent(state);
  const typed = snapshots.filter(({ reply }) => !reply);
  return (typed.at(-1) ?? snapshots[0]).texts;
}

/** @type {(state: State, changes: Partial<Choice>) => State} */
export function withChoice(state, changes) {
  return { ...state, moveError: "", choice: { ...state.choice, ...changes } };
}

/**
 * The piles of the position that is shown, in a game that has piles.
 * @param {State} state
 */
export function layoutOf({ judged }) {
  return judged?.layout;
}

/**
 * The arrows or edges of the position that is shown, in a game on a graph.
 * @param {State} state
 */
export function linesOf({ judged }) {
  return judged?.lines;
}

/**
 * Sets how many stones to take from a pile. In most games, that unmarks the other piles.
 * @type {(state: State, pile: number, text: string) => State}
 */
export function withTake(state, pile, text) {
  const others = layoutOf(state)?.allowsSeveralPiles ? state.choice.takes : {};
  return withChoice(state, { takes: { ...others, [pile]: text } });
}

/**
 * Stones are taken from the right. So a tap marks a stone and all to its right, and a tap on a marked stone
 * unmarks it and all to its left.
 * @param {State} state
 * @param {number} pile
 * @param {number} place The stone's place, counted from 1 at the right.
 * @returns {State}
 */
export function withStoneTapped(state, pile, place) {
  const markedCount = Number(state.choice.takes[pile] ?? 0);
  // A second tap on the same stone takes the whole first tap back.
  if (place === markedCount) return withTake(state, pile, "");
  const take = place < markedCount ? place - 1 : place;
  return withTake(state, pile, take === 0 ? "" : String(take));
}

/** @type {(state: State, index: number) => State} */
export function withLineTapped(state, index) {
  const line = linesOf(state)?.[index];
  if (!line) return state;
  if (!line.move)
    return { ...withChoice(state, { line: "" }), moveError: t("Node {} has no token.", line.ends[0]) };
  return withChoice(state, { line: state.choice.line === String(index) ? "" : String(index) });
}

/** @param {State} state */
export function canPlayByHand(state) {
  return (layoutOf(state)?.piles.length ?? 0) <= MAX_PILES;
}

/**
 * The position after the move that the player has marked. Throws an `InputError` if it is not allowed.
 * @param {State} state
 * @returns {Position}
 */
export function chosenPosition(state) {
  const layout = layoutOf(state);
  if (layout) return positionAfterTakes(layout, state.choice);

  const { line } = state.choice;
  const move = line === "" ? undefined : linesOf(state)?.[Number(line)].move;
  if (!move) throw new InputError(t("Choose a move first."));
  return move.play();
}

/**
 * The different rules of the heaps in a sum.
 * @param {State} state
 * @returns {string[]}
 */
export function rulesInUse({ name, judged }) {
  /** @type {{ rule: string }[]} */
  const heaps = name === "sum" && judged ? judged.position.heaps : [];
  return [...new Set(heaps.map(({ rule }) => rule))];
}

/** @type {(state: State) => string | undefined} */
export function plottedRule(state) {
  const rules = rulesInUse(state);
  return rules.find((rule) => rule === state.chosenRule) ?? rules[0];
}

/** @type {(state: State, chosenRule: string) => State} */
export function withPlottedRule(state, chosenRule) {
  return { ...state, chosenRule };
}

/** @type {(state: State, judge: Judge) => State} */
export function withJudge(state, judge) {
  return { ...state, judge };
}

/** @type {(state: State, changes: Partial<Judge>) => State} */
export function withJudgeFields(state, changes) {
  return state.judge ? withJudge(state, { ...state.judge, ...changes }) : state;
}

/**
 * Changes what is to be judged, and forgets the result for what was there before.
 * @type {(state: State, changes: Partial<JudgeInput>) => State}
 */
export function withJudgeInput(state, changes) {
  if (!state.judge) return state;
  const { problem, takesRule, input } = state.judge;
  return withJudge(state, { problem, takesRule, input: { ...input, ...changes } });
}
