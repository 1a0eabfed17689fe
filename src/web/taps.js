// Makes a double tap or a double click count once, on every button and every cell of the board.
//
// A control that is meant to be pressed in quick succession has the attribute `data-repeats`.

const DOUBLE_TAP_MS = 400;

/** A second tap this close to the first is part of a double tap, even if another button has moved there. */
const DOUBLE_TAP_PIXELS = 10;

/** @typedef {{ control: Element, time: number, x: number, y: number }} Tap */

export function ignoreDoubleTaps() {
  /** @type {Tap | undefined} */
  let lastTap;

  /** @param {MouseEvent} event */
  function onClick(event) {
    const control = event.target instanceof Element ? event.target.closest("button, .cell") : null;
    const isFromKeyboard = event.detail === 0;
    if (!control || isFromKeyboard) return;

    // Some phones give both taps the `detail` 1, so the time and the place decide.
    const tap = { control, time: event.timeStamp, x: event.clientX, y: event.clientY };
    if (lastTap && repeats(tap, lastTap)) {
      event.preventDefault();
      event.stopPropagation();
    } else {
      lastTap = tap;
    }
  }
  addEventListener("click", onClick, { capture: true });
}

/**
 * @param {Tap} tap
 * @param {Tap} earlier
 */
function repeats(tap, earlier) {
  if (tap.time - earlier.time > DOUBLE_TAP_MS) return false;
  if (tap.control === earlier.control) return !tap.control.hasAttribute("data-repeats");
  return Math.hypot(tap.x - earlier.x, tap.y - earlier.y) < DOUBLE_TAP_PIXELS;
}
