// Making and finding the sessions that the page plays. Each has keys, so that its id alone can only watch.

import { get, hasCode, post } from "../api.js";
import { dailyBoard, utcDate, todaysTicket } from "./daily.js";
import { invitationLink } from "./links.js";
import { createNotes } from "./notes.js";
import { previousTickets, removeFromPrevious } from "./tickets.js";

/** @import { Schemas } from "../api.js" */
/** @import { Ticket } from "./tickets.js" */
/** @typedef {{ ticket: Ticket, session: Schemas["Session"] }} SessionWithTicket */

/** @param {object} body @param {Partial<Ticket>} [details] @returns {Promise<SessionWithTicket>} */
export async function createSolo(body, details) {
  /** @type {Schemas["Session"]} */
  const session = await post("/cat/sessions", { ...body, keys: true });
  return { session, ticket: { ...details, id: session.id, key: session.keys?.owner } };
}

/** @param {Schemas["GameRecord"]} record @param {Schemas["Side"]} seat the host's @returns {Promise<SessionWithTicket>} */
export async function createWithFriend(record, seat) {
  /** @type {[Schemas["Session"], string]} */
  const [session, notes] = await Promise.all([
    post("/cat/sessions", { ...record, play_as: "both", opponent: null, keys: true }),
    createNotes(),
  ]);
  const { id, keys } = session;
  const other = seat === "cat" ? "catcher" : "cat";
  const invitation = invitationLink({ id, notes, key: keys?.[other] ?? "", seat: other });
  return {
    session,
    ticket: { id, notes, seat, key: keys?.[seat] ?? "", host: { owner: keys?.owner ?? "", invitation } },
  };
}

/** @param {Ticket} [ticket] @returns {Promise<SessionWithTicket | undefined>} nothing if it has expired */
export async function findSession(ticket) {
  try {
    return ticket && { ticket, session: await get(`/cat/sessions/${ticket.id}`) };
  } catch (error) {
    if (hasCode(error, "session_not_found")) return undefined;
    throw error;
  }
}

/** The first of the games that were left which has not expired. @param {string} [besides] @returns {Promise<SessionWithTicket | undefined>} */
export async function findPrevious(besides) {
  for (const ticket of previousTickets().filter(({ id }) => id !== besides)) {
    const found = await findSession(ticket);
    if (found) return found;
    removeFromPrevious(ticket);
  }
  return undefined;
}

/** @returns {Promise<SessionWithTicket>} */
export async function findDaily() {
  return (await findSession(todaysTicket())) ?? createSolo(dailyBoard(utcDate()), { day: utcDate() });
}

/**
 * A game with a friend, or one that is only watched, as a game against the server.
 * @param {Schemas["GameRecord"]} record @param {Schemas["PlayAs"] | null} seat
 * @returns {Schemas["GameRecord"]}
 */
export function asSolo(record, seat) {
  return record.play_as === "both" && seat !== "both" ? { ...record, play_as: seat ?? "catcher" } : record;
}
