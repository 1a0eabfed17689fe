// How two friends tell each other what is no move: that one has left, or would like a rematch.
//
// They share a second, tiny session that only they know of. It holds one wall at a time, whose row says who wrote the
// note, and whose column which note it is.

import { changeSession, hasCode, post } from "../api.js";
import { followSession } from "./live.js";

/** @import { Schemas } from "../api.js" */
/** @typedef {"left" | "rematch" | "agreed" | "deserted"} Says `deserted` says that both have left. */
/** @typedef {{ from: Schemas["Side"], says: Says }} Note */

/** @type {Says[]} */
const NOTES = ["left", "rematch", "agreed", "deserted"];
const ROWS = { catcher: 0, cat: 2 };
/** A wall here is no note. It comes and goes only to keep the session from expiring. */
const BLANK = { row: 1, col: 0 };

/** @returns {Promise<string>} the id of a new place for notes */
export async function createNotes() {
  /** @type {Schemas["Session"]} */
  const { id } = await post("/cat/sessions", { rows: 3, cols: NOTES.length, walls: [], play_as: "both" });
  return id;
}

/** Replaces the last note, or just removes it. @param {string} id @param {Note} [note] */
export async function writeNote(id, note) {
  await post(`/cat/sessions/${id}/restart`, {});
  try {
    if (note)
      await post(`/cat/sessions/${id}/walls`, { row: ROWS[note.from], col: NOTES.indexOf(note.says) });
  } catch (error) {
    // The friend's wall came in between.
    if (!hasCode(error, "not_your_turn")) throw error;
    await writeNote(id, note);
  }
}

/** @param {Schemas["Session"]} session @returns {Note | undefined} */
function noteIn({ walls: [wall] }) {
  return wall && wall.row !== BLANK.row
    ? { from: wall.row === ROWS.cat ? "cat" : "catcher", says: NOTES[wall.col] }
    : undefined;
}

/**
 * @param {string} id @param {(note?: Note) => void} onNote @param {() => void} onGone
 * @returns {{ renew: () => void, stop: () => void }} `renew` keeps an empty place for notes from expiring
 */
export function followNotes(id, onNote, onGone) {
  /** @type {Schemas["Session"] | undefined} */
  let last;
  /** @param {Schemas["Session"]} session */
  const read = (session) => onNote(noteIn((last = session)));
  const renew = () => {
    if (!last || noteIn(last)) return;
    // If a note comes first, this is refused, and the note has done the same.
    (last.walls.length > 0 ? changeSession(last, "restart", {}) : changeSession(last, "walls", BLANK)).catch(
      () => {},
    );
  };
  return { renew, stop: followSession(id, read, onGone).stop };
}
