// Draws the cards beside the table: the coach, the puzzles, the daily board, the set-up and the links to share.

import { byId, html, setChildren, setFlag, setOptions, setText, setValue } from "../../dom.js";
import { dateInWords, sentences, t } from "../../language.js";
import { findings, isCoachThinking } from "../model/coach.js";
import { nextBoardInWords, streakInWords } from "../model/daily.js";
import { localDate } from "../model/dates.js";
import { allowsHelp } from "../model/game.js";
import { puzzleLink } from "../model/links.js";
import { nextPuzzle, progressInWords } from "../model/puzzles.js";
import { scoreInWords } from "../model/score.js";
import { CUSTOM_LEVEL, LEVELS, OPPONENTS, STARTING_WALLS, levelOf } from "../model/setup.js";
import { levelInWords } from "../model/status.js";

/** @import { Mark, PuzzleName } from "../model/puzzles.js" */
/** @import { State } from "../model/state.js" */

/** The card of the puzzles links to this many, up to the next one to do. */
const MAX_LISTED_PUZZLES = 30;

/** @param {State} state */
export function drawCards(state) {
  drawCoach(state);
  drawPuzzles(state);
  drawDaily(state);
  drawSetup(state);
  drawShare(state);

  const isEnclosed = state.game?.session.win_rule === "enclosed";
  byId("goal-trapped").hidden = isEnclosed;
  byId("goal-enclosed").hidden = !isEnclosed;
}

/** @param {State} state */
function drawCoach({ game, saved: { displays } }) {
  const card = byId("coach");
  card.hidden = !game || game.session.ranked;
  setFlag(card, "aria-busy", game !== undefined && isCoachThinking(game, displays));
  if (!game) return;

  const texts = findings(game, displays);
  for (const name of /** @type {const} */ (["winner", "cells", "ring"])) {
    byId(`show-${name}`, HTMLInputElement).checked = displays[name];
    setText(name, texts[name]);
  }
}

/** @param {State} state */
function drawPuzzles({ puzzle, saved: { puzzles } }) {
  byId("puzzles").hidden = !puzzle;
  if (!puzzle) return;

  const { kind } = puzzle;
  setText("puzzles-status", progressInWords(puzzles, kind));
  const last = nextPuzzle(puzzles, puzzle).number;
  const listed = [];
  for (let number = Math.max(1, last - MAX_LISTED_PUZZLES + 1); number <= last; number++) {
    listed.push({ kind, number, mark: puzzles[kind][number], isOpen: number === puzzle.number });
  }
  setChildren(byId("puzzle-list"), listed, (entries) => entries.map(createPuzzleLink));
}

/** @param {PuzzleName & { mark?: Mark, isOpen: boolean }} entry */
function createPuzzleLink({ kind, number, mark, isOpen }) {
  const name = t("Puzzle {}", number);
  const outcomes = {
    first_try: t("solved at the first try"),
    solved: t("solved"),
    shown: t("solution shown"),
  };
  const label = mark && mark !== "missed" ? t("{}: {}", name, outcomes[mark]) : name;
  const attributes = {
    href: puzzleLink({ kind, number }),
    class: mark ?? "",
    title: label,
    "aria-label": label,
  };
  return html("a", { ...attributes, "aria-current": String(isOpen) }, String(number));
}

/** @param {State} state */
function drawDaily({ now, saved: { days } }) {
  const today = localDate(now);
  const score = days[today]?.score;
  const outcome = score ? scoreInWords(score) : t("The same board for everyone, and one try.");
  setText("daily-title", t("Daily board, {}", dateInWords(today)));
  setText("daily-status", sentences(outcome, streakInWords(days, now), nextBoardInWords(now)));

  const copyButton = byId("share-today", HTMLButtonElement);
  copyButton.hidden = !score;
  copyButton.value = today;
}

/** @param {State} state */
function drawSetup({ puzzle, saved: { setup } }) {
  byId("setup").hidden = puzzle !== undefined;
  byId("level-field").hidden = setup.side !== "catcher";
  byId("custom-fields").hidden = levelOf(setup) !== undefined;
  byId("opponent-field").hidden = setup.side === "both";

  /** @type {[string, string][]} */
  const levels = LEVELS.map((_, index) => [String(index + 1), levelInWords(index + 1)]);
  /** @type {[string, string][]} */
  const opponents = Object.entries(OPPONENTS[setup.side]).map(([name, label]) => [name, t(label)]);
  /** @type {[string, string][]} */
  const sizes = Object.keys(STARTING_WALLS).map((size) => [size, `${size} × ${size}`]);

  setValue(byId("side", HTMLSelectElement), setup.side);
  setOptions(byId("level", HTMLSelectElement), [...levels, [CUSTOM_LEVEL, t("Custom…")]], setup.level);
  setOptions(byId("opponent", HTMLSelectElement), opponents, setup.opponent);
  setOptions(byId("size", HTMLSelectElement), sizes, setup.size);
  setValue(byId("win-rule", HTMLSelectElement), setup.winRule);
}

/** @param {State} state */
function drawShare({ game }) {
  const canWatch = game !== undefined && game.session.keyed && !game.isGone;
  const canShareBoard = game !== undefined && allowsHelp(game);
  byId("share-watch").hidden = !canWatch;
  byId("share-board").hidden = !canShareBoard;
  byId("share").hidden = !canWatch && !canShareBoard;
}
