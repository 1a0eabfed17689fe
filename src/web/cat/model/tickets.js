// A ticket is what this browser knows about one game: its id, the key to play it, and the help used so far.
//
// The list of tickets is stored in the browser, with the latest game first. So no key has to stay in the
// address bar. Renaming a field needs a step in `migration.js`.

/** @import { Schemas } from "../../api.js" */
/**
 * @typedef {object} Ticket
 * @property {string} id The session's id.
 * @property {string} [key] The key that lets this browser move. A spectator has none.
 * @property {Schemas["Side"]} [seat] This browser's side, in a game with a friend.
 * @property {string} [invitation] The secret that takes the open seat. The host keeps it to pass on. A guest
 *   keeps it only until the server has answered, and has no `seat` until then.
 * @property {string} [day] The date, if this is a daily board.
 * @property {number} [level]
 * @property {boolean} [hasMoves] Whether the player has ever moved.
 * @property {number} [hints] How many hints the player has used.
 * @property {number} [undos] How many moves the player has taken back.
 * @property {boolean} [coached] Whether the player has used the coach or "Why?".
 * @property {Record<number, Schemas["Cell"][]>} [rings] Each ring that the coach drew, by the number of moves
 *   that had been made then.
 */

const MAX_TICKETS = 30;

/** This many of the latest games are kept whether or not they were played. */
const RECENT_TICKETS = 5;

/**
 * @param {Ticket[]} tickets
 * @param {string | null | undefined} id
 */
export function findTicket(tickets, id) {
  return tickets.find((ticket) => ticket.id === id);
}

/**
 * @param {Ticket[]} tickets
 * @param {string} id
 */
export function withoutTicket(tickets, id) {
  return tickets.filter((ticket) => ticket.id !== id);
}

/**
 * Puts a ticket first. If the list is full, the oldest board that was only looked at makes room, or else the
 * oldest game.
 * @param {Ticket[]} tickets
 * @param {Ticket} ticket
 * @returns {Ticket[]}
 */
export function withTicketFirst(tickets, ticket) {
  const all = [ticket, ...withoutTicket(tickets, ticket.id)];
  if (all.length <= MAX_TICKETS) return all;

  const older = all.slice(RECENT_TICKETS);
  const unplayed = older.filter(({ hasMoves, seat }) => !hasMoves && !seat);
  const dropped = unplayed.at(-1) ?? older[older.length - 1];
  return withoutTicket(all, dropped.id);
}

/**
 * Replaces a ticket where it stands, or puts it first if it is new.
 * @param {Ticket[]} tickets
 * @param {Ticket} ticket
 * @returns {Ticket[]}
 */
export function withTicket(tickets, ticket) {
  if (!findTicket(tickets, ticket.id)) return withTicketFirst(tickets, ticket);
  return tickets.map((old) => (old.id === ticket.id ? ticket : old));
}

/**
 * The other games, in the order in which "Previous game" opens them. After the oldest comes the latest.
 * @param {Ticket[]} tickets
 * @param {string | undefined} openId
 * @returns {Ticket[]}
 */
export function previousTickets(tickets, openId) {
  const index = tickets.findIndex(({ id }) => id === openId);
  if (index === -1) return tickets;
  return [...tickets.slice(index + 1), ...tickets.slice(0, index)];
}
