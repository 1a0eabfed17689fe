// A ticket is what this browser knows about one game: its id, the key to play it, and the help used so far.
//
// Tickets are kept in the browser's storage, so that no key has to stay in the address bar. Their fields are
// stored under these names, so renaming one would lose it for players who come back.

import { load, save } from "../../storage.js";

/** @import { Schemas } from "../../api.js" */
/**
 * @typedef {object} Ticket
 * @property {string} id The session's id.
 * @property {string} [key] The key that lets this browser move. A spectator has none.
 * @property {Schemas["Side"]} [seat] This browser's side, in a game with a friend.
 * @property {string} [notes] The id of the session that carries notes between the friends. See `notes.js`.
 * @property {{ owner: string, invitation: string }} [host] The owner's key and the link for the friend. Only
 *   the player who invited has these.
 * @property {string} [day] The date, if this is a daily board.
 * @property {number} [hints] How many hints the player has used.
 * @property {number} [undos] How many moves the player has taken back.
 * @property {boolean} [coached] Whether the player has used the coach or "Why?".
 * @property {Record<number, Schemas["Cell"][]>} [rings] Each ring that the coach drew, by the number of moves
 *   that had been made then.
 */

/** Beyond this many tickets, the one that was saved longest ago is dropped. */
const MAX_TICKETS = 30;

/** @returns {Ticket[]} */
function loadTickets() {
  return load("tickets", []);
}

/**
 * @param {string | null | undefined} id
 * @returns {Ticket | undefined}
 */
export function findTicket(id) {
  return loadTickets().find((ticket) => ticket.id === id);
}

/** @param {Ticket} ticket */
export function saveTicket(ticket) {
  const others = loadTickets().filter(({ id }) => id !== ticket.id);
  save("tickets", [ticket, ...others].slice(0, MAX_TICKETS));
}

/** The ticket of the game that this browser tab opened last. */
export function currentTicketOfTab() {
  return findTicket(load("current", null, "sessionStorage"));
}

/** The ticket of the game that this browser tab opened last, or else of the last game that any tab opened. */
export function currentTicket() {
  return currentTicketOfTab() ?? findTicket(load("current", null));
}

/** @param {Ticket} ticket */
export function setCurrentTicket(ticket) {
  saveTicket(ticket);
  removeFromPrevious(ticket);
  save("current", ticket.id, "sessionStorage");
  save("current", ticket.id);
}

/** The storage entry that lists the ids of the games which the player has left. */
const PREVIOUS_GAMES_ENTRY = "shelf";

/** The tickets of the games that the player has left, in the order in which "Previous game" opens them. */
export function previousTickets() {
  /** @type {string[]} */
  const ids = load(PREVIOUS_GAMES_ENTRY, []);
  return ids.map(findTicket).filter((ticket) => ticket !== undefined);
}

/** @param {Ticket} ticket */
function previousIdsWithout(ticket) {
  const ids = previousTickets().map(({ id }) => id);
  return ids.filter((id) => id !== ticket.id);
}

/**
 * @param {Ticket} ticket
 * @param {"first" | "last"} place
 */
export function addToPrevious(ticket, place) {
  saveTicket(ticket);
  const others = previousIdsWithout(ticket);
  save(PREVIOUS_GAMES_ENTRY, place === "first" ? [ticket.id, ...others] : [...others, ticket.id]);
}

/** @param {Ticket} ticket */
export function removeFromPrevious(ticket) {
  save(PREVIOUS_GAMES_ENTRY, previousIdsWithout(ticket));
}
