// The functions that change the Nim tab's state, and its drawings and plots.

import assert from "node:assert/strict";
import { test } from "node:test";
import { graphDrawing, hackenbushDrawing, nearestLine } from "../../src/web/nim/model/drawing.js";
import { GAMES, positionOf } from "../../src/web/nim/model/games.js";
import { plotOf } from "../../src/web/nim/model/plot.js";
import * as nim from "../../src/web/nim/model/state.js";
import { frozen } from "./samples.js";

/** The state once the verdict on these texts has arrived. */
function judgedState(name, texts) {
  const state = nim.withGame(nim.INITIAL_STATE, name, { texts, earlier: [] });
  const position = positionOf(GAMES[name], texts);
  return frozen(nim.withVerdict(state, { texts: state.texts, position, verdict: { winner: "first" } }));
}

function drawingOf(moves, tokens) {
  const state = judgedState("graph", { moves, tokens });
  return graphDrawing(nim.linesOf(state), state.judged.position.tokens);
}

test("a verdict is never shown for another position", () => {
  const state = judgedState("classic", { heaps: "1" });
  assert.ok(nim.presentVerdict(state));
  assert.equal(nim.presentVerdict(nim.withText(state, "heaps", "1 1")), undefined);
  assert.equal(nim.withGame(state, "misere", state).judged, undefined);
});

test("a second tap unmarks a stone, and a tap in another heap moves the mark", () => {
  const marked = frozen(nim.withStoneTapped(judgedState("classic", { heaps: "5 4" }), 0, 3));
  assert.deepEqual(nim.chosenPosition(marked).heaps, ["2", "4"]);
  assert.throws(() => nim.chosenPosition(nim.withStoneTapped(marked, 0, 3)), /Mark some stones/);
  assert.deepEqual(nim.chosenPosition(nim.withStoneTapped(marked, 0, 2)).heaps, ["4", "4"]);
  assert.deepEqual(nim.chosenPosition(nim.withStoneTapped(marked, 1, 1)).heaps, ["5", "3"]);
});

test("a tap chooses an arrow, a second unchooses it, and one without a token says so", () => {
  const state = judgedState("graph", { moves: "0: 1\n1: 2", tokens: "0" });
  const chosen = frozen(nim.withLineTapped(state, 0));
  assert.deepEqual(nim.chosenPosition(chosen).tokens, [1]);
  assert.equal(nim.withLineTapped(chosen, 0).choice.line, "");
  assert.equal(nim.withLineTapped(chosen, 1).moveError, "Node 1 has no token.");
});

test("Undo brings back a game that was typed over, and then its start", () => {
  const state = judgedState("fibonacci", { heap: "20", max_take: "" });
  const verdict = { best_move: { take: "2" }, after: { heap: "18", max_take: "4" } };
  const played = frozen(nim.withNimcatsMove(state, state.judged.position, verdict));
  assert.deepEqual(nim.startTexts(played), state.texts);

  const typed = frozen(nim.withText(played, "heap", "8"));
  assert.deepEqual(typed.texts, { heap: "8", max_take: "" });
  assert.deepEqual(nim.afterUndo(typed).texts, played.texts);
  assert.deepEqual(nim.afterUndo(nim.afterUndo(typed)).texts, state.texts);
});

test("an edit forgets the judge's last output", () => {
  const judge = { problem: "P", takesRule: false, input: { text: "1" }, output: "first", isBusy: true };
  const state = frozen(nim.withJudge(nim.INITIAL_STATE, judge));
  assert.deepEqual(nim.withJudgeInput(state, { text: "2" }).judge, {
    problem: "P",
    takesRule: false,
    input: { text: "2" },
  });
});

test("a drawing has only the nodes that were entered, with their tokens' numbers", () => {
  const { nodes } = drawingOf("10: 20", "10 10");
  assert.deepEqual(
    nodes.map(({ node, tokens }) => [node, tokens]),
    [
      [10, [0, 1]],
      [20, []],
    ],
  );
});

test("each arrow of every graph of four nodes has a stretch where a tap picks it", () => {
  const pairs = [0, 1, 2, 3]
    .flatMap((from) => [0, 1, 2, 3].map((to) => [from, to]))
    .filter(([from, to]) => from !== to);
  for (let subset = 1; subset < 2 ** pairs.length; subset++) {
    const text = pairs.flatMap((pair, index) => (subset & (1 << index) ? [pair.join("->")] : [])).join(";");
    const drawing = drawingOf(text, "");
    for (const [index, curve] of drawing.curves.entries()) {
      // A finger may be a few pixels off in any direction.
      const isPicked = ([x, y]) =>
        [-3, 3].every((dx) => [-3, 3].every((dy) => nearestLine(drawing, [x + dx, y + dy]) === index));
      assert.ok(curve.some(isPicked), `arrow ${index} of ${text}`);
    }
  }
});

test("no node of Hackenbush moves when an edge is cut", () => {
  const start = positionOf(GAMES.hackenbush, { edges: "0-1 0-2 1-2 2-3", ground: "0" });
  const cut = { ...start, edges: start.edges.filter(([one, other]) => one + other !== 2) };
  assert.deepEqual(hackenbushDrawing(cut, start).nodes, hackenbushDrawing(start, start).nodes);
});

test("a plot marks a period only if it is proved and in sight", () => {
  const values = Array.from({ length: 200 }, () => 1);
  const kayles = plotOf({ values, period: { start: 71, length: 12 } });
  assert.equal(kayles.values.length, 95);
  assert.deepEqual(
    kayles.bands.map(({ start }) => start),
    [71, 83],
  );

  const distant = plotOf({ values, period: { start: 105351, length: 149459 } });
  assert.deepEqual(distant.bands, []);
  assert.match(distant.caption, /period of 149459\. That is beyond this plot\./);
  assert.match(plotOf({ values, period: null }).caption, /^No period is proved/);
});
