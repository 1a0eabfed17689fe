// Playing a heap game against the service.

import { Latest, byId, html, notify, write } from "../dom.js";
import { describe, exact, judgePosition } from "./verdict.js";

/** @import { Verdict } from "./verdict.js" */

/** A larger heap gets a number field in place of its stones. */
const MOST_STONES = 24n;
const MOST_HEAPS = 100;

const requests = new Latest(byId("play"), (error) => notify("play-error", error));

export function clearPlay() {
  requests.cancel();
  write("play-status", "");
  notify("play-error");
  byId("heaps").replaceChildren();
}

/** @param {string} route @param {string[]} heaps @param {boolean} serviceFirst */
export function startPlay(route, heaps, serviceFirst) {
  if (heaps.length > MOST_HEAPS) return notify("play-error", `Play with up to ${MOST_HEAPS} heaps.`);
  if (serviceFirst) serviceMoves(route, heaps);
  else requests.run(() => judgePosition(route, { heaps }), (verdict) => yourTurn(route, heaps, verdict, ""));
}

/** @param {string} route @param {string[]} heaps */
function serviceMoves(route, heaps) {
  const ask = async () => {
    const verdict = await judgePosition(route, { heaps });
    return { verdict, next: verdict.after && (await judgePosition(route, verdict.after)) };
  };
  requests.run(ask, ({ verdict: { best_move, after, winner }, next }) => {
    if (best_move && after && next) yourTurn(route, /** @type {string[]} */ (after.heaps), next, `nimcat's move: ${describe(best_move)}. `);
    else show(winner === "first" ? "nimcat wins." : "You win!", []);
  });
}

/** @param {string} route @param {string[]} heaps @param {Verdict} verdict @param {string} news */
function yourTurn(route, heaps, { terminal, winner }, news) {
  if (terminal) return show(news + (winner === "first" ? "You win!" : "nimcat wins."), []);
  const rows = heaps.map(exact).map((size, heap) => {
    /** @param {bigint} count */
    const take = (count) => byId("play").ariaBusy === "true" || serviceMoves(route, heaps.with(heap, String(size - count)));
    return html("div", { class: "heap" }, html("span", {}, `Heap ${heap}: ${size}`), ...controls(heap, size, take));
  });
  show(`${news}Your move: a stone goes with all those to its right.`, rows);
}

/** @param {number} heap @param {bigint} size @param {(count: bigint) => unknown} take @returns {HTMLElement[]} */
function controls(heap, size, take) {
  if (size <= MOST_STONES) {
    return Array.from({ length: Number(size) }, (_, before) => {
      const count = size - BigInt(before);
      const stone = html("button", { class: "stone", "aria-label": `Take ${count} from heap ${heap}` });
      stone.addEventListener("click", () => take(count));
      return stone;
    });
  }
  const input = html("input", { inputmode: "numeric", value: 1, "aria-label": `Stones to take from heap ${heap}` });
  const form = html("form", { class: "buttons" }, input, html("button", {}, "Take"));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const count = /^\s*\d+\s*$/.test(input.value) ? BigInt(input.value) : 0n;
    if (count >= 1n && count <= size) take(count);
    else notify("play-error", `Take from 1 to ${size}.`);
  });
  return [form];
}

/** @param {string} status @param {HTMLElement[]} rows */
function show(status, rows) {
  // The stone that had the focus is about to go.
  const hadFocus = byId("heaps").contains(document.activeElement);
  write("play-status", status);
  byId("heaps").replaceChildren(...rows);
  if (hadFocus) byId("play-status").focus({ preventScroll: true });
}
