// Draws the buttons under the board, and the strip of a replay's moves.

import { byId, html, setChildren, setFlag } from "../../dom.js";
import { moveButtons } from "../model/replays.js";

/** @import { Button, Row } from "../model/buttons.js" */
/** @import { Viewer } from "../model/viewer.js" */

/** @param {Row[]} rows */
export function drawButtons(rows) {
  const pad = byId("buttons");
  const focused = pad.contains(document.activeElement) ? document.activeElement : null;
  const hasChanged = setChildren(pad, rows, () => rows.map(createRow));
  if (hasChanged && focused) focusButton(focused.getAttribute("data-action") ?? "");
}

/**
 * Moves the keyboard's focus to a button under the board, or to the first one if that button is not shown.
 * @param {string} action
 */
export function focusButton(action) {
  const buttons = [...byId("buttons").querySelectorAll("button")];
  const button = buttons.find(({ dataset }) => dataset.action === action) ?? buttons[0];
  button?.focus({ preventScroll: true });
}

/** @param {Row} row */
function createRow(row) {
  const places = row.map((button) => (button ? createButton(button) : html("span")));
  return html("div", { class: "pad" }, ...places);
}

/** @param {Button} button */
function createButton({ action, label, value = "", isPrimary = false, repeats = false }) {
  const button = html("button", { "data-action": action, value }, label);
  button.classList.toggle("primary", isPrimary);
  button.toggleAttribute("data-repeats", repeats);
  return button;
}

/** @param {Viewer | undefined} viewer */
export function drawMoveStrip(viewer) {
  const strip = byId("moves");
  const replay = viewer?.kind === "replay" ? viewer : undefined;
  strip.hidden = !replay;
  if (!replay) return;

  setChildren(strip, moveButtons(replay), (moves) => moves.map(createMoveButton));
  for (const [index, button] of [...strip.querySelectorAll("button")].entries()) {
    const isShown = index + 1 === replay.moveCount;
    const wasShown = button.getAttribute("aria-current") === "true";
    setFlag(button, "aria-current", isShown);
    // The Tab key stops at one move only, and the arrow keys reach the others.
    button.tabIndex = index + 1 === Math.max(replay.moveCount, 1) ? 0 : -1;
    if (isShown && !wasShown) bringIntoView(strip, button);
  }
}

/**
 * @param {ReturnType<typeof moveButtons>[number]} move
 * @param {number} index
 */
function createMoveButton({ number, side, isMistake, label }, index) {
  const attributes = { class: side, "data-action": "jump", value: index + 1, "aria-label": label };
  const button = html("button", attributes, isMistake ? `${number} ✗` : `${number}`);
  button.classList.toggle("mistake", isMistake);
  return button;
}

/**
 * Scrolls the strip only if the button is out of sight, so that nothing moves under a finger.
 * @param {HTMLElement} strip
 * @param {HTMLElement} button
 */
function bringIntoView(strip, button) {
  const left = button.offsetLeft - strip.scrollLeft;
  const isInSight = left >= 0 && left + button.offsetWidth <= strip.clientWidth;
  if (!isInSight) strip.scrollLeft = button.offsetLeft - strip.clientWidth / 2;
  if (strip.contains(document.activeElement)) button.focus({ preventScroll: true });
}
