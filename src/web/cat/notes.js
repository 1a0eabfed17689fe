// Notes are how two friends tell each other things that are not moves, such as "I have left" or "Rematch?".
//
// The API has no messages, so the friends share a second, tiny session that only they know of. That session
// holds at most one wall. The wall's row says who wrote the note, and its column says which note it is.

import { changeSession, hasCode, post } from "../api.js";
import { followSession } from "./actions/live.js";

/** @import { Schemas } from "../api.js" */
/**
 * `rematch` asks for a rematch, and `agreed` accepts it. The second friend to leave writes `both_left`.
 * @typedef {"left" | "rematch" | "agreed" | "both_left"} Message
 */
/** @typedef {{ from: Schemas["Side"], says: Message }} Note */

/** @type {Message[]} */
const MESSAGE_BY_COLUMN = ["left", "rematch", "agreed", "both_left"];

const ROW_BY_WRITER = { catcher: 0, cat: 2 };

/** A wall on this cell is not a note. It is placed and removed only to keep the session from expiring. */
const KEEP_ALIVE_CELL = { row: 1, col: 0 };

/**
 * Creates a session to carry notes.
 * @returns {Promise<string>} Its id.
 */
export async function createNotes() {
  const board = { rows: 3, cols: MESSAGE_BY_COLUMN.length, walls: [] };
  /** @type {Schemas["Session"]} */
  const session = await post("/cat/sessions", { ...board, play_as: "both" });
  return session.id;
}

/**
 * Removes the last note, and writes `note` in its place if one is given.
 * @param {string} id
 * @param {Note} [note]
 */
export async function writeNote(id, note) {
  await post(`/cat/sessions/${id}/restart`, {});
  if (!note) return;

  const wall = { row: ROW_BY_WRITER[note.from], col: MESSAGE_BY_COLUMN.indexOf(note.says) };
  try {
    await post(`/cat/sessions/${id}/walls`, wall);
  } catch (error) {
    if (!hasCode(error, "not_your_turn")) throw error;
    // The friend placed a wall between our two requests, so we start again.
    await writeNote(id, note);
  }
}

/**
 * @param {Schemas["Session"]} session
 * @returns {Note | undefined}
 */
function readNote(session) {
  const [wall] = session.walls;
  if (!wall || wall.row === KEEP_ALIVE_CELL.row) return undefined;
  const from = wall.row === ROW_BY_WRITER.cat ? "cat" : "catcher";
  return { from, says: MESSAGE_BY_COLUMN[wall.col] };
}

/**
 * @param {string} id
 * @param {(note?: Note) => void} onNote Is called without a note while the session holds none.
 * @param {() => void} onGone
 * @returns {{ keepAlive: () => void, stop: () => void }}
 */
export function followNotes(id, onNote, onGone) {
  /** @type {Schemas["Session"] | undefined} */
  let lastSession;

  /** @param {Schemas["Session"]} session */
  function onSession(session) {
    lastSession = session;
    onNote(readNote(session));
  }

  /** Changes the session so that it does not expire, unless that would remove a note. */
  async function keepAlive() {
    if (!lastSession || readNote(lastSession)) return;
    try {
      if (lastSession.walls.length > 0) await changeSession(lastSession, "restart", {});
      else await changeSession(lastSession, "walls", KEEP_ALIVE_CELL);
    } catch {
      // The change is refused if a note got there first, and then that note has kept the session alive.
    }
  }

  const { stop } = followSession(id, onSession, onGone);
  return { keepAlive, stop };
}
