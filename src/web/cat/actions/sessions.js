// Creating and finding the sessions that the page plays.
//
// The page creates every game with keys, so someone who knows only its id can watch it but not change it.

import { get, hasCode, post } from "../../api.js";
import { dailyBoard, todaysTicket, utcDate } from "../model/daily.js";
import { invitationLink } from "../model/links.js";
import { createNotes } from "../notes.js";
import { otherSide } from "../model/sides.js";
import { previousTickets, removeFromPrevious } from "../model/tickets.js";

/** @import { Schemas } from "../../api.js" */
/** @import { Seat } from "../model/sides.js" */
/** @import { Ticket } from "../model/tickets.js" */
/** @typedef {{ ticket: Ticket, session: Schemas["Session"] }} SessionWithTicket */

/**
 * Creates a game that only this browser plays.
 * @param {object} body The request body for the new session.
 * @param {Partial<Ticket>} [ticketFields] Further fields for its ticket.
 * @returns {Promise<SessionWithTicket>}
 */
export async function createSolo(body, ticketFields) {
  /** @type {Schemas["Session"]} */
  const session = await post("/cat/sessions", { ...body, keys: true });
  return { session, ticket: { ...ticketFields, id: session.id, key: session.keys?.owner } };
}

/**
 * Creates a game for two people from a record. The ticket holds the invitation to send to the friend.
 * @param {Schemas["GameRecord"]} record
 * @param {Schemas["Side"]} seat The side that this browser plays.
 * @returns {Promise<SessionWithTicket>}
 */
export async function createWithFriend(record, seat) {
  const body = { ...record, play_as: "both", opponent: null, keys: true };
  /** @type {[Schemas["Session"], string]} */
  const [session, notes] = await Promise.all([post("/cat/sessions", body), createNotes()]);
  const { id, keys } = session;

  const friendsSeat = otherSide(seat);
  const invitation = invitationLink({ id, notes, key: keys?.[friendsSeat] ?? "", seat: friendsSeat });
  const host = { owner: keys?.owner ?? "", invitation };
  return { session, ticket: { id, notes, seat, key: keys?.[seat] ?? "", host } };
}

/**
 * @param {Ticket} [ticket]
 * @returns {Promise<SessionWithTicket | undefined>} Nothing if there is no ticket, or its game is gone.
 */
export async function findSession(ticket) {
  if (!ticket) return undefined;
  try {
    return { ticket, session: await get(`/cat/sessions/${ticket.id}`) };
  } catch (error) {
    if (hasCode(error, "session_not_found")) return undefined;
    throw error;
  }
}

/**
 * Finds the first of the previous games that has not expired. Expired games are removed from the list.
 * @param {string} [openId] The id of the open game, which is skipped.
 * @returns {Promise<SessionWithTicket | undefined>}
 */
export async function findPrevious(openId) {
  for (const ticket of previousTickets()) {
    if (ticket.id === openId) continue;
    const found = await findSession(ticket);
    if (found) return found;
    removeFromPrevious(ticket);
  }
  return undefined;
}

/**
 * Finds this browser's game on today's board, or creates it.
 * @returns {Promise<SessionWithTicket>}
 */
export async function findDaily() {
  const found = await findSession(todaysTicket());
  if (found) return found;
  const today = utcDate();
  return createSolo(dailyBoard(today), { day: today });
}

/**
 * Turns the record of a game between two people into that of a game against the server. A spectator becomes
 * the catcher. Any other record is left as it is.
 * @param {Schemas["GameRecord"]} record
 * @param {Seat} seat
 * @returns {Schemas["GameRecord"]}
 */
export function asSolo(record, seat) {
  if (record.play_as !== "both" || seat === "both") return record;
  return { ...record, play_as: seat ?? "catcher" };
}
