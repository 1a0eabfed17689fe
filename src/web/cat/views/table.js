// Draws the tab's main card: the board, what stands above it, and the buttons below it.

import { byId, html, setChildren, setEnabled, setFlag, setNotice, setText } from "../../dom.js";
import { t } from "../../language.js";
import { buttonRows } from "../model/buttons.js";
import { isClockRunning, timeLeft } from "../model/game.js";
import { addressOf } from "../model/links.js";
import { MAX_STARS, awaitsPar, starsOf } from "../model/score.js";
import { isIdle } from "../model/state.js";
import { clockName, labelOf, modeOf, slideOf } from "../model/status.js";
import { drawBoard } from "./board.js";
import { drawButtons, drawMoveStrip } from "./buttons.js";

/** @import { Schemas } from "../../api.js" */
/** @import { Score } from "../model/score.js" */
/** @import { State } from "../model/state.js" */

/** A clock with less time than this turns red. */
const LOW_TIME_MS = 20_000;

/** @param {State} state */
export function drawTable(state) {
  const { game, viewer } = state;
  const slide = slideOf(state);
  const idle = isIdle(state);

  setFlag(byId("table"), "aria-busy", !idle || (game !== undefined && awaitsPar(game)));
  byId("table").dataset.outcome = outcomeOf(state, slide?.scene.celebrates);
  byId("cat-tab").setAttribute("href", addressOf(state));
  drawModes(state);

  setText("label", labelOf(state));
  drawClocks(state);
  setChildren(byId("score"), viewer ? undefined : game?.score, createScore);
  setText("status", slide?.headline ?? (idle ? t("No game yet") : t("Getting the game…")));
  setText("advice", slide?.advice ?? "");
  setText("spoken", slide?.spoken ?? "");
  setNotice("cat-error", state.message);

  // No cell can be chosen while an action runs.
  if (slide) drawBoard(idle ? slide.scene : { ...slide.scene, playable: [] }, state.showsWholeBoard);
  setText("zoom", state.showsWholeBoard ? t("Zoom in") : t("Whole board"));

  drawButtons(buttonRows(state));
  drawMoveStrip(viewer);
  for (const button of document.querySelectorAll("#buttons button, [data-waits]")) setEnabled(button, idle);
}

/**
 * The style sheet colours the table by this.
 * @param {State} state
 * @param {boolean | undefined} hasWon
 */
function outcomeOf({ game, puzzle, viewer }, hasWon) {
  if (viewer) return "";
  if (hasWon) return "won";
  if (puzzle?.miss) return "missed";
  return game?.session.winner ? "over" : "";
}

/** @param {State} state */
function drawModes(state) {
  const mode = modeOf(state);
  for (const button of byId("modes").querySelectorAll("button")) {
    setFlag(button, "aria-current", mode !== undefined && button.dataset.mode === mode);
  }
}

/** @param {State} state */
function drawClocks({ game, stopwatch }) {
  for (const side of /** @type {Schemas["Side"][]} */ (["catcher", "cat"])) {
    const clock = byId(`${side}-clock`);
    const left = game ? timeLeft(game, side, stopwatch) : null;
    clock.hidden = left === null;
    if (!game || left === null) continue;

    setText(`${side}-name`, clockName(game, side));
    const seconds = Math.ceil(left / 1000);
    setText(`${side}-time`, `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`);
    clock.classList.toggle("running", isClockRunning(game) && game.session.to_move === side);
    clock.classList.toggle("low", left < LOW_TIME_MS);
  }
}

/**
 * The rating of a win, as stars.
 * @param {Score | undefined} score
 */
function createScore(score) {
  const count = score ? starsOf(score) : 0;
  if (count === 0) return [];
  const stars = Array.from({ length: MAX_STARS }, (_, index) => {
    return html("span", { class: index < count ? "earned" : "" }, "★");
  });
  const label = t("{} of {} stars", count, MAX_STARS);
  return [html("span", { class: "stars", role: "img", "aria-label": label }, ...stars)];
}
