// Stepping through a review and a proof, and playing a puzzle.

import assert from "node:assert/strict";
import { test } from "node:test";
import { routeThrough } from "../../src/web/cat/model/lemmas.js";
import { nextPuzzle, puzzleRequest } from "../../src/web/cat/model/puzzles.js";
import { branchOf, reviewReplay } from "../../src/web/cat/model/replays.js";
import { INITIAL_STATE, withPuzzle, withPuzzleMark, withPuzzleWall } from "../../src/web/cat/model/state.js";
import { canGoOn, goBack, viewerSlide } from "../../src/web/cat/model/viewer.js";
import { escapeWalk, ringTurn, withEscapeStep } from "../../src/web/cat/model/why.js";
import { ESCAPE, START, at, frozen } from "./samples.js";

const exits = (...cells) => cells.map((step) => ({ step, then: null }));

/** The escape that `docs/background/reading-proofs.md` works through. */
const PROOF = frozen({
  position: { rows: 5, cols: 5, cat: at(2, 2), walls: [at(2, 1), at(2, 3), at(3, 1), at(3, 2)] },
  move: null,
  lemmas: [
    { cat: at(1, 1), threats: exits(at(1, 0), at(0, 1)) },
    { cat: at(1, 2), threats: exits(at(0, 2), at(0, 3)) },
    {
      cat: at(2, 2),
      threats: [
        { step: at(1, 1), then: 0 },
        { step: at(1, 2), then: 1 },
      ],
    },
  ],
});

test("a review opens at the player's last mistake, and calls the third wall Wall 3", () => {
  const moves = ESCAPE.moves.map((move, index) => ({ ...move, mistake: index >= 4, better: at(3, 0) }));
  const replay = frozen(reviewReplay({ ...START, moves: ESCAPE.moves }, { moves }, "catcher"));
  assert.equal(viewerSlide(replay).headline, "Wall 3: a mistake");
  assert.match(viewerSlide(replay).advice, /You made 1 mistake\./);
  assert.equal(branchOf(replay).record.moves.length, 4);
  assert.match(viewerSlide(goBack(replay)).headline, /^The cat's step 2:/);
});

test("the cat answers a wall with the threat that does not need it, and the steps left go down", () => {
  const walk = frozen(escapeWalk(PROOF, false));
  assert.match(viewerSlide(walk).advice, /At most 2 steps/);
  assert.equal(viewerSlide(walk).scene.routes.length, 6);

  const second = frozen(withEscapeStep(walk, at(0, 1)));
  assert.deepEqual(viewerSlide(second).scene.cat, at(1, 2));
  assert.match(viewerSlide(second).advice, /At most 1 step /);
  assert.equal(canGoOn(withEscapeStep(second)), false);
  assert.deepEqual(goBack(second), walk);
});

test("a cat that is to move is shown to have stepped", () => {
  const walk = escapeWalk(
    { ...PROOF, position: { ...PROOF.position, cat: at(3, 3) }, move: at(2, 2) },
    false,
  );
  assert.deepEqual(viewerSlide(walk).scene.pawPrints, [at(3, 3)]);
  assert.match(viewerSlide(walk).advice, /^The cat has made its winning step/);
});

test("a wall shows the route that it cuts", () => {
  const afterStep = { ...PROOF, position: { cat: at(3, 2) }, move: at(2, 2) };
  assert.deepEqual(routeThrough(afterStep, at(0, 3)), [at(3, 2), at(2, 2), at(1, 2), at(0, 3)]);
});

test("a walk from the start says so, and counts the gaps that are left", () => {
  const ring = [at(0, 1), at(0, 2), at(0, 3)];
  const turn = ringTurn(START, { ring, gaps: ring, best_move: at(0, 2) }, "none");
  const { headline, advice, scene } = viewerSlide({ kind: "ring", isFromStart: true, turns: [turn] });
  assert.equal(headline, "From the start, the catcher wins");
  assert.match(advice, /^Back at the first move\..* 2 gaps to go\./);
  assert.deepEqual(scene.gaps, [at(0, 1), at(0, 3)]);
});

const puzzleState = (kind) => frozen(withPuzzle(INITIAL_STATE, { kind, number: 1, record: START }));
const RIGHT = { winner: "catcher", best_move: at(3, 2) };
const CATCH = { winner: "catcher", best_move: null };
const WRONG = { winner: "cat", best_move: at(3, 2) };

test("a wrong wall is not played, and a later success is no longer a first try", () => {
  const missed = frozen(withPuzzleWall(puzzleState("trap"), at(0, 0), WRONG));
  assert.deepEqual(missed.puzzle.record.moves, []);
  assert.equal(nextPuzzle(missed.saved.puzzles, missed.saved.lastPuzzle).number, 1);

  const halfway = frozen(withPuzzleWall(missed, at(0, 1), RIGHT));
  assert.deepEqual([halfway.puzzle.isSolved, halfway.puzzle.miss], [false, undefined]);
  const solved = withPuzzleWall(halfway, at(0, 2), CATCH);
  assert.equal(solved.saved.puzzles.trap[1], "solved");
  assert.equal(nextPuzzle(solved.saved.puzzles, solved.saved.lastPuzzle).number, 2);
});

test("the only move solves its puzzle at once, unless the solution was shown", () => {
  const state = puzzleState("only-move");
  const markAfterWin = (from) => withPuzzleWall(from, at(0, 0), RIGHT).saved.puzzles["only-move"][1];
  assert.equal(markAfterWin(state), "first_try");
  assert.equal(markAfterWin(withPuzzleMark(state, "shown")), "shown");
});

test("a wall that was not settled is called neither right nor wrong", () => {
  const state = puzzleState("trap");
  const after = withPuzzleWall(state, at(0, 0), { winner: "unknown" });
  assert.deepEqual(after, { ...state, message: "Not settled in time." });
});

test("the traps get deeper, and a number always names the same puzzle", () => {
  const depths = [1, 3, 11, 21, 36, 51, 71, 9999].map(
    (number) => puzzleRequest({ kind: "trap", number }).depth,
  );
  assert.deepEqual(depths, [2, 3, 4, 5, 6, 7, 8, 8]);
  const request = { deal: "only_move", seed: 12, rows: 7, cols: 7, depth: undefined, wall_count: 10 };
  assert.deepEqual(puzzleRequest({ kind: "only-move", number: 12 }), request);
});
