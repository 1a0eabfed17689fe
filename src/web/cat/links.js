// What the address says about a game. It is all after the `#`, so a session's id never reaches a server's logs.

/** @import { Schemas } from "../api.js" */
/** @typedef {{ id: string, seat: Schemas["Side"] | null }} Ticket A session, and the one side of it that is ours. */

const STORED = "nimcat.game";

/** @param {Schemas["Cell"]} cell @returns {string} */
const writeCell = ({ row, col }) => `${row}.${col}`;
/** @param {string} text */
const readCell = (text) => ({ row: text.split(".")[0], col: text.split(".")[1] });

/** @param {Ticket} ticket @returns {string} */
export function sessionLink({ id, seat }) {
  return new URL(`#cat/live/${id}${seat ? `/${seat}` : ""}`, location.href).href;
}

/** A link that starts a new game on a record's board. @param {Schemas["GameRecord"]} record @returns {string} */
export function boardLink({ rows, cols, cat, walls, to_move, play_as, opponent, win_rule }) {
  const fields = { rows, cols, cat: writeCell(cat), walls: walls.map(writeCell).join("_"), to_move, play_as, opponent, win_rule };
  const given = Object.entries(fields).flatMap(([name, value]) => (value === null ? [] : [[name, String(value)]]));
  return new URL(`#cat/board?${new URLSearchParams(given)}`, location.href).href;
}

/** The body for a new session, if the address is a board link. The server checks it. @returns {object | null} */
export function linkedBoard() {
  if (!location.hash.startsWith("#cat/board?")) return null;
  const { cat, walls = "", ...rest } = Object.fromEntries(new URLSearchParams(location.hash.slice("#cat/board?".length)));
  return { ...rest, cat: cat ? readCell(cat) : null, walls: walls.split("_").filter(Boolean).map(readCell) };
}

/** The session that the address names. @returns {Ticket | null} */
export const linkedSession = () => readTicket(location.hash);

/** The session that this browser played last. @returns {Ticket | null} */
export function lastSession() {
  try {
    return readTicket(localStorage.getItem(STORED) ?? "");
  } catch {
    return null;
  }
}

/** Makes a reload, or a later visit, come back to this session. @param {Ticket} ticket */
export function remember(ticket) {
  if (!location.hash.startsWith("#nim")) history.replaceState(null, "", sessionLink(ticket));
  try {
    localStorage.setItem(STORED, sessionLink(ticket));
  } catch {
    // Storage may be switched off. The address alone still survives a reload.
  }
}

/** @param {string} link @returns {Ticket | null} */
function readTicket(link) {
  const [, id, seat] = link.match(/#cat\/live\/([\w-]+)(?:\/(catcher|cat))?/) ?? [];
  return id ? { id, seat: seat === "cat" || seat === "catcher" ? seat : null } : null;
}
