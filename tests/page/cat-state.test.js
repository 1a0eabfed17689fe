// The functions that change the cat tab's state.

import assert from "node:assert/strict";
import { test } from "node:test";
import { timeLeft } from "../../src/web/cat/model/game.js";
import * as cat from "../../src/web/cat/model/state.js";
import { previousTickets } from "../../src/web/cat/model/tickets.js";
import { ESCAPE, at, frozen, sampleGame, sampleSession, stateWith, step, wall } from "./samples.js";

const ONE_TURN = { moves: [wall(0, 0), step(3, 2)] };

const previousIds = ({ saved, lastGameId }) => previousTickets(saved.games, lastGameId).map(({ id }) => id);

test("an overtaken state is ignored, unless the server says that it has lost moves", () => {
  const state = stateWith(ONE_TURN);
  assert.equal(cat.withSession(state, sampleSession(), false, 0), state);

  const rolledBack = cat.withSession(state, sampleSession(), true, 0);
  assert.deepEqual(rolledBack.game.session.moves, []);
  assert.match(rolledBack.message, /lost the last moves/);
});

test("a late reply about another game changes nothing", () => {
  const state = stateWith();
  assert.equal(cat.withSession(state, sampleSession({ ...ONE_TURN, id: "b" }), true, 0), state);
  assert.equal(cat.withGameGone(state, "b"), state);
});

test("a move closes the viewer and drops the hint, but an offer of a rematch does neither", () => {
  const hinted = cat.withHint(stateWith(), { version: 0, move: at(0, 0) });
  const state = frozen(cat.withViewer(hinted, { kind: "replay" }));

  const offered = cat.withSession(
    state,
    sampleSession({ version: 1, rematch: { offered_by: "cat" } }),
    false,
    0,
  );
  assert.ok(offered.viewer && offered.game.hint);
  const moved = cat.withSession(state, sampleSession(ONE_TURN), false, 0);
  assert.deepEqual([moved.viewer, moved.game.hint], [undefined, undefined]);
});

test("the player is told of a declined rematch, and of an offer that a review hides", () => {
  const ended = (version, offered_by) => ({
    ...ESCAPE,
    play_as: "both",
    version,
    rematch: { offered_by, id: null },
  });
  const messageAfter = (state, offer) =>
    cat.withSession(state, sampleSession(ended(9, offer)), false, 0).message;

  const offering = stateWith(ended(8, "cat"), { seat: "cat" });
  assert.match(messageAfter(offering, null), /declined/);
  assert.equal(messageAfter(cat.withActionQueued(offering), null), "");
  const reviewing = cat.withViewer(stateWith(ended(8, null), { seat: "cat" }), { kind: "replay" });
  assert.match(messageAfter(reviewing, "catcher"), /would like a rematch/);
});

test("a hint counts once in a position, and not at all if the game has moved on", () => {
  const hint = { version: 0, move: at(0, 0) };
  assert.equal(cat.withHint(cat.withHint(stateWith(), hint), hint).saved.games[0].hints, 1);
  assert.equal(cat.withHint(stateWith(ONE_TURN), hint).game.hint, undefined);
});

test("the server's next state says what became of a move that got no answer", () => {
  const state = frozen(cat.withUnconfirmed(stateWith(), "walls"));
  assert.match(cat.withSession(state, state.game.session, true, 0).message, /did not arrive/);
  assert.equal(cat.withSession(state, sampleSession(ONE_TURN), true, 0).message, "");
});

test("Previous game leads to the game just left, played or not, and then round all the others", () => {
  let state = stateWith({ id: "a" });
  for (const id of ["b", "c"]) state = cat.withGame(state, sampleGame({ id }));
  assert.deepEqual(previousIds(state), ["b", "a"]);

  state = cat.withPreviousGame(state, sampleGame({ id: "a" }));
  assert.deepEqual(previousIds(state), ["c", "b"]);
  assert.deepEqual(previousIds(cat.withGame(state, sampleGame({ id: "d" }))), ["a", "c", "b"]);
});

test("boards that were only looked at do not push a played game out of the list", () => {
  let state = stateWith({ ...ONE_TURN, id: "played" });
  for (let count = 0; count < 50; count++) state = cat.withGame(state, sampleGame({ id: `new ${count}` }));
  assert.equal(state.saved.games.length, 30);
  assert.equal(previousIds(state)[0], "new 48");
  assert.equal(previousIds(state).at(-1), "played");
});

test("opening a game leaves the set-up alone, and a new side gets an opponent that suits it", () => {
  const state = frozen(cat.withSetup(stateWith(), { side: "cat" }));
  assert.equal(state.saved.setup.opponent, "greedy");
  assert.equal(
    cat.withGame(state, sampleGame({ id: "b" }, { day: "2027-03-02" })).saved.setup,
    state.saved.setup,
  );
});

test("time changes the state once a minute, or at each tick while a clock runs", () => {
  const state = stateWith();
  assert.equal(cat.withTime(state, state.now + 59_000, 5), state);
  assert.equal(cat.withTime(state, state.now + 60_000, 5).now, state.now + 60_000);

  const timed = stateWith({ clock: { deadline: "2000-01-01T00:01:00Z" } });
  assert.equal(cat.withTime(timed, timed.now + 250, 250).stopwatch, 250);
});

test("a clock goes by the server's time, and catches up after the phone has slept", () => {
  const clock = {
    catcher_ms: 60_000,
    cat_ms: 9000,
    now: "2000-01-01T00:00:00Z",
    deadline: "2000-01-01T00:01:00Z",
  };
  const state = stateWith({ clock });
  assert.equal(timeLeft(state.game, "catcher", 1500), 58_500);
  assert.equal(timeLeft(state.game, "cat", 1500), 9000);
  assert.equal(timeLeft(state.game, "catcher", 99_000), 0);

  const { session } = state.game;
  assert.equal(cat.withSession(state, session, true, 15_000), state, "a heartbeat repeats the old time");
  const later = { ...session, clock: { ...clock, now: "2000-01-01T00:00:50Z" } };
  assert.equal(timeLeft(cat.withSession(state, later, true, 2000).game, "catcher", 3000), 9000);
});
