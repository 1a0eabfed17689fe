// Games and states for the tests. They are frozen, so a function that changes its input throws an error.

import { positionAfter } from "../../src/web/cat/model/cells.js";
import { INITIAL_STATE, withGame } from "../../src/web/cat/model/state.js";

export function frozen(value) {
  if (typeof value === "object" && value !== null) Object.values(value).forEach(frozen);
  return Object.freeze(value);
}

export const at = (row, col) => ({ row, col });
export const wall = (row, col) => ({ side: "catcher", row, col });
export const step = (row, col) => ({ side: "cat", row, col });

/** An empty 7×7 board. */
export const START = frozen({
  rows: 7,
  cols: 7,
  cat: at(3, 3),
  walls: [],
  to_move: "catcher",
  moves: [],
  play_as: "catcher",
  opponent: "shortest_path",
  win_rule: "trapped",
});

/** The cat walks out to the left. */
export const ESCAPE = frozen({
  moves: [wall(6, 0), step(3, 2), wall(6, 1), step(3, 1), wall(6, 2), step(3, 0)],
  status: "escaped",
  winner: "cat",
});

export function sampleSession(fields = {}) {
  const { moves = [], version = moves.length } = fields;
  const { cat, walls } = positionAfter(START, moves);
  return frozen({
    ...START,
    id: "a",
    version,
    etag: `${version}-${JSON.stringify(fields)}`,
    status: "playing",
    winner: null,
    cat,
    walls,
    board: [JSON.stringify([cat, walls])],
    walls_used: walls.length,
    keyed: true,
    ranked: false,
    clock: null,
    open_seat: null,
    max_walls: null,
    rematch: { offered_by: null, id: null },
    ...fields,
  });
}

export function sampleGame(sessionFields, ticketFields) {
  const session = sampleSession(sessionFields);
  return frozen({
    session,
    start: START,
    receivedAt: 0,
    ticket: { id: session.id, key: "key", ...ticketFields },
  });
}

/** The state at noon on 2 March 2027, with one game open. */
export function stateWith(sessionFields, ticketFields) {
  const empty = frozen({ ...INITIAL_STATE, now: new Date(2027, 2, 2, 12).getTime() });
  return frozen(withGame(empty, sampleGame(sessionFields, ticketFields)));
}
