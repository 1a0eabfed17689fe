// What the table shows for a state: its buttons, texts, marks and score.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { buttonRows } from "../../src/web/cat/model/buttons.js";
import { neighbours } from "../../src/web/cat/model/cells.js";
import { findings, questionKey } from "../../src/web/cat/model/coach.js";
import { addressOf, boardLink, readLink } from "../../src/web/cat/model/links.js";
import { moodOf } from "../../src/web/cat/model/scene.js";
import { scoreToShare, starsOf } from "../../src/web/cat/model/score.js";
import { LEVELS } from "../../src/web/cat/model/setup.js";
import { withAdvice, withGame, withGameGone, withPar, withSaved } from "../../src/web/cat/model/state.js";
import { slideOf } from "../../src/web/cat/model/status.js";
import { ESCAPE, START, at, sampleGame, stateWith, step, wall } from "./samples.js";

const FRIENDLY = { play_as: "both", ranked: true };
const WON = { status: "trapped", winner: "catcher", walls_used: 22 };

const labels = (state) => buttonRows(state).flatMap((row) => row.filter(Boolean).map(({ label }) => label));

test("each kind of game has only the buttons that work in it", () => {
  const turn = { moves: [wall(0, 0), step(3, 2)] };
  const offer = (offered_by) => ({ ...FRIENDLY, ...ESCAPE, rematch: { offered_by, id: null } });
  const cases = [
    [{}, {}, "Hint, Why?, New game"],
    [turn, {}, "Hint, Why?, New game, Undo, Restart"],
    [ESCAPE, { level: 1 }, "Try again, Share, New game, Undo, Review, Why?"],
    [WON, { level: 7 }, "Next level, Share, New game, Review, Why?"],
    [WON, { level: 8 }, "New game, Share, Restart, Review, Why?"],
    [{ ranked: true }, { day: "2027-03-02" }, ""],
    [{ ranked: true }, { day: "2027-03-01" }, "Today's board"],
    [{ ...ESCAPE, ranked: true }, { day: "2027-03-02" }, "Copy the result, Review, Why?"],
    [
      { ...FRIENDLY, open_seat: "cat" },
      { seat: "catcher", invitation: "x" },
      "Copy the invitation, Call it off",
    ],
    [{ ...FRIENDLY, ...turn }, { seat: "cat" }, "Resign"],
    [{ ...FRIENDLY, ...turn }, { key: undefined }, "New game"],
    [offer("cat"), { seat: "cat" }, "Withdraw the offer, New game, Review, Why?"],
    [offer("catcher"), { seat: "cat" }, "Accept, Decline, New game, Review, Why?"],
  ];
  for (const [session, ticket, expected] of cases) {
    assert.equal(labels(stateWith(session, ticket)).join(", "), expected);
  }
});

test("Previous game is on offer in each game but a friend's, so that it can go round them all", () => {
  const day = { day: "2027-03-01" };
  for (const [session, ticket] of [
    [{}, day],
    [ESCAPE, day],
    [ESCAPE, {}],
    [{}, { key: undefined }],
  ]) {
    const state = withGame(stateWith({ id: "b" }), sampleGame(session, ticket));
    for (const shown of [state, withGameGone(state, "a")]) assert.ok(labels(shown).includes("Previous game"));
  }
});

test("the levels are those of the manual's table", () => {
  const manual = readFileSync(new URL("../../docs/background/strategy.md", import.meta.url), "utf8");
  const rows = [...manual.matchAll(/^\| \d \| (\d+) \| `(\w+)` \| `(\w+)` \|/gm)].map((row) => row.slice(1));
  assert.deepEqual(
    LEVELS.map(({ wall_count, deal, opponent }) => [String(wall_count), deal, opponent]),
    rows,
  );
});

test("a win gets three stars in par, two within half as much again, and otherwise one", () => {
  const par = { at_least: 8, at_most: 8 };
  assert.deepEqual(
    [8, 9, 12, 13].map((walls) => starsOf({ won: true, walls, par })),
    [3, 2, 2, 1],
  );
  assert.equal(starsOf({ won: false, walls: 5, par }), 0);
  assert.equal(starsOf({ won: true, walls: 5 }), 0);
});

test("the player's own win bounds par if the search found none as short", () => {
  const state = withPar(stateWith(WON), { at_least: 8, at_most: 36, walls: [] });
  assert.equal(slideOf(state).advice, "It took 22 walls. Par is between 8 and 22.");
  assert.ok(labels(state).includes("Par game"));
});

test("a shared result has a square for each wall, by how near the cat was to the edge", () => {
  const text = scoreToShare(stateWith(ESCAPE).game.score, { title: "nimcat", link: "link" });
  assert.equal(text, "nimcat\n🟧🟥🟥🐈💨\nThe cat got away.\nlink");
});

test("the cat's mood follows its prospects", () => {
  const around = neighbours(START.cat);
  const pen = [...around.slice(1), ...neighbours(around[0]).filter(({ col }) => col < 3)];
  const lastExit = at(3, 0);
  const moods = {
    calm: START,
    smug: { ...START, cat: at(3, 2) },
    cross: { ...START, cat: at(3, 1), walls: [lastExit], last: lastExit },
    worried: { ...START, walls: pen },
    caught: { ...START, walls: around },
    free: { ...START, cat: at(3, 0) },
  };
  for (const [mood, scene] of Object.entries(moods)) assert.equal(moodOf(scene), mood);
});

test("the coach says whether walls on the ring are enough, and circles only the gaps that win", () => {
  const displays = { winner: false, cells: false, ring: true };
  const asked = withSaved(stateWith(), { displays });
  const gaps = [at(0, 1), at(0, 2), at(0, 3)];
  function advised(ring_only, winning_moves) {
    const enclosure = { ring: gaps, gaps, holds: true, ring_only, best_move: at(2, 2) };
    const question = questionKey(asked.game, displays);
    return withAdvice(asked, { question, enclosure, analysis: { winning_moves } });
  }

  const tight = advised(false, [at(0, 2), at(2, 2)]);
  assert.deepEqual(slideOf(tight).scene.gaps, [at(0, 2)]);
  assert.match(
    findings(tight.game, displays).ring,
    /only with walls inside it too\. It has 3 gaps, and only the one/,
  );
  assert.match(
    findings(advised(true, gaps).game, displays).ring,
    /^Walls on the ring are enough\. It has 3 gaps, marked/,
  );
});

test("the address never holds a secret, or the id of a solo game", () => {
  assert.equal(addressOf(stateWith()), "#cat");
  assert.equal(addressOf(stateWith(FRIENDLY, { seat: "catcher", invitation: "secret" })), "#cat/watch/a");
});

test("a link that is cut short anywhere after its kind is refused", () => {
  const id = "01234567-89ab-cdef-0123-456789abcdef";
  const secret = "0123456789abcdef".repeat(2);
  const links = [
    ["#cat/board", boardLink({ ...START, walls: [at(0, 1), at(2, 3)] })],
    ["#cat/watch", `#cat/watch/${id}`],
    ["#cat/join", `#cat/join/${id}/${secret}`],
    ["#cat/join", `#cat/join/${id}/${id}/${secret}/catcher/seat`],
    ["#cat/puzzle", "#cat/puzzle/only-move/7"],
  ];
  for (const [kind, link] of links) {
    assert.equal(readLink(link).isBroken, undefined, link);
    for (let length = kind.length; length < link.length; length++) {
      assert.deepEqual(readLink(link.slice(0, length)), { isBroken: true }, link.slice(0, length));
    }
  }
});
