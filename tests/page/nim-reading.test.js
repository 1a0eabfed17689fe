// Reading graphs and links as people write them.

import assert from "node:assert/strict";
import { test } from "node:test";
import { GAMES, positionOf } from "../../src/web/nim/model/games.js";
import { readArrows, readEdges, writeArrows } from "../../src/web/nim/model/graph-text.js";
import { positionLink, readLink } from "../../src/web/nim/model/links.js";
import { InputError } from "../../src/web/nim/model/reading.js";

const WAYS_TO_WRITE_A_PATH = [
  "(0,1),(1,2)",
  "(0, 1) (1, 2)",
  "{(0,1), (1,2)}",
  "{{0,1},{1,2}}",
  "（０，１），（１，２）",
  "0 1, 1 2",
  "0,1 1,2",
  "0 1; 1 2",
  "0 1\r\n1 2\r\n",
  "0 1\r1 2",
  "0,1\n1,2",
  "0\t1\n1\t2",
  "0-1 1-2",
  "0-1,1-2",
  "0->1, 1->2",
  "0 → 1 → 2",
  "0-1-2",
  "0: 1, 1: 2",
  "0:1 1:2",
  "{0: [1], 1: [2], 2: []}",
];

test("each way to write two arrows, or two edges, gives those two", () => {
  for (const text of WAYS_TO_WRITE_A_PATH) {
    assert.deepEqual(readArrows(text), [[1], [2], []], text);
    assert.equal(readEdges(text).join(" "), "0,1 1,2", text);
  }
});

test("a node and its targets can be written with or without a sign between", () => {
  for (const text of ["0: 1 2", "0: 1, 2", "0 -> 1,2", "0 1 2", "0: (1, 2)"]) {
    assert.deepEqual(readArrows(text), [[1, 2], [], []], text);
  }
  const graph = [[1, 2], [], [0, 4], [], []];
  assert.deepEqual(readArrows(writeArrows(graph)), graph);
});

test("a comma separates nodes, except before three digits that start with 0", () => {
  assert.equal(readEdges("0-100,100-200").join(" "), "0,100 100,200");
  assert.equal(readEdges("(0,100),(100,200)").join(" "), "0,100 100,200");
  assert.deepEqual(readEdges("0-1,000"), [[0, 1000]]);
});

test("what could be two different graphs gets a question", () => {
  const unclear = [
    "0 1 2, 1 2",
    "(0,1,2),(1,2)",
    "0 1: 2",
    "0: 1-3",
    "0: 1: 2",
    "0: -1",
    "0 <- 1",
    "3 2\n0 1\n1 2",
  ];
  for (const text of [
    ...unclear,
    "0 1 1 2",
    "0,1,1,2",
    "3 2 1\n1 2\n2 3",
    "0 1 1\n0 0 1\n0 0 0",
    "[[0,1],[1,2]]",
  ]) {
    assert.throws(() => readArrows(text), InputError, text);
  }
  for (const text of [...unclear, "0-1 2 3", "0 1 2", "0-"])
    assert.throws(() => readEdges(text), InputError, text);
});

test("a link turns misère on only if it says so", () => {
  const misere = (word) =>
    positionOf(GAMES.sum, readLink(`#nim/sum?heaps=nim+1&misere=${word}`).texts).misere;
  assert.deepEqual(["yes", "true", "1", "ON"].map(misere), [true, true, true, true]);
  assert.deepEqual(["", "false", "0", "No"].map(misere), [false, false, false, false]);
  assert.throws(() => misere("maybe"), InputError);
});

test("a link with a misspelt game or field gives no position", () => {
  for (const link of [
    "#nim/clasic?heaps=1",
    "#nim/constructor?heaps=1",
    "#nim?heaps=1",
    "#nim/classic?heap=1",
  ]) {
    const { texts, error } = readLink(link);
    assert.equal(texts, undefined, link);
    assert.match(error, /^This link/, link);
  }
  assert.deepEqual(readLink("#nim/Classic/?heaps=1"), { name: "classic", texts: { heaps: "1" } });
  assert.deepEqual(readLink("#nim"), {});
});

test("a link keeps any text, and each kind of line end separates heaps", () => {
  const position = { name: "sum", texts: { heaps: "nim 1\rkayles 2\r\n#&?", misere: "" } };
  assert.deepEqual(readLink(positionLink(position)), position);
  assert.equal(positionOf(GAMES.sum, { heaps: "nim 1\rkayles 2" }).heaps.length, 2);
});
