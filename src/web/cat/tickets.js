// What this browser knows of its games, keys included. None of it is ever in the address bar.

import { load, save } from "../storage.js";

/** @import { Schemas } from "../api.js" */
/**
 * @typedef {object} Ticket
 * @property {string} id the session's
 * @property {string} [key]
 * @property {Schemas["Side"]} [seat] our side, in a game with a friend
 * @property {string} [notes] the session that carries notes between the two
 * @property {{ owner: string, invitation: string }} [host] what only the one who invited has
 * @property {string} [day] of a daily board
 * @property {number} [hints]
 * @property {number} [undos]
 * @property {boolean} [coached]
 * @property {Record<number, Schemas["Cell"][]>} [rings] each ring that the coach drew, by the moves made until then
 */

const MAX_TICKETS = 30;

/** @returns {Ticket[]} */
const all = () => load("tickets", []);

/** @param {string | null | undefined} id @returns {Ticket | undefined} */
export const findTicket = (id) => all().find((ticket) => ticket.id === id);

/** @param {Ticket} ticket */
export function saveTicket(ticket) {
  save("tickets", [ticket, ...all().filter(({ id }) => id !== ticket.id)].slice(0, MAX_TICKETS));
}

/** The game that this very tab had open. @returns {Ticket | undefined} */
export const currentTicketOfTab = () => findTicket(load("current", null, "sessionStorage"));

/** The game that this tab had open, or else the one that any had. @returns {Ticket | undefined} */
export const currentTicket = () => currentTicketOfTab() ?? findTicket(load("current", null));

/** @param {Ticket} ticket */
export function setCurrentTicket(ticket) {
  saveTicket(ticket);
  removeFromPrevious(ticket);
  save("current", ticket.id, "sessionStorage");
  save("current", ticket.id);
}

/** The games that were left, in the order in which "Previous game" opens them. @returns {Ticket[]} */
export const previousTickets = () =>
  load("shelf", /** @type {string[]} */ ([])).flatMap((id) => findTicket(id) ?? []);

/** @param {Ticket} ticket @returns {string[]} */
const shelvedBesides = (ticket) => previousTickets().flatMap(({ id }) => (id === ticket.id ? [] : id));

/** @param {Ticket} ticket @param {"first" | "last"} place */
export function addToPrevious(ticket, place) {
  saveTicket(ticket);
  save(
    "shelf",
    place === "first" ? [ticket.id, ...shelvedBesides(ticket)] : [...shelvedBesides(ticket), ticket.id],
  );
}

/** @param {Ticket} ticket */
export function removeFromPrevious(ticket) {
  save("shelf", shelvedBesides(ticket));
}
