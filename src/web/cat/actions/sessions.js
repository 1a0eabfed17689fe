// The requests that create, find and change the sessions that the page plays.
//
// The page creates every game with keys, so someone who knows only its id can watch it but not change it.

import { get, post, send } from "../../api.js";
import { t } from "../../language.js";
import { hasCode } from "../../problem.js";
import { cellFromKey } from "../model/cells.js";
import { dailyRequest } from "../model/daily.js";
import { requestFor, levelOf } from "../model/setup.js";
import { withMessage, withTicketSaved } from "../model/state.js";
import { findTicket } from "../model/tickets.js";
import { store } from "../store.js";

/** @import { Schemas } from "../../api.js" */
/** @import { Change, Game, GameRecord, Session } from "../model/game.js" */
/** @import { Ticket } from "../model/tickets.js" */

/** 128 random bits in hexadecimal. `crypto.randomUUID` is missing on pages served over plain HTTP. */
export function randomKey() {
  const words = [...crypto.getRandomValues(new Uint32Array(4))];
  return words.map((word) => word.toString(16).padStart(8, "0")).join("");
}

/**
 * The key does not go in `Authorization`, which the browser needs behind a proxy that asks for a password.
 * @param {string | undefined} key
 * @returns {Record<string, string>}
 */
function keyHeader(key) {
  return key ? { "Session-Key": key } : {};
}

/**
 * Sends a request about a game, with this browser's key.
 * @param {Ticket} ticket
 * @param {"POST" | "DELETE"} method
 * @param {string} route What follows the session's path, such as "/rematch".
 * @param {object} [body]
 */
export function sendWithKey({ id, key }, method, route, body) {
  return send(`/cat/sessions/${id}${route}`, { method, headers: keyHeader(key), body: JSON.stringify(body) });
}

/**
 * Deletes a game with a friend, unless somebody has moved.
 * @param {Ticket} ticket
 * @returns {Promise<boolean>} Whether the game is gone.
 */
export async function deleteUnbegun(ticket) {
  try {
    await sendWithKey(ticket, "DELETE", "");
    return true;
  } catch (error) {
    if (!hasCode(error, "not_your_seat", "session_not_found")) throw error;
    // The session is also not found if the reply to an earlier attempt was lost.
    return hasCode(error, "session_not_found");
  }
}

/**
 * Changes a session exactly once, and only if nobody else has changed it meanwhile.
 * @param {Pick<Game, "ticket" | "session">} game
 * @param {Change} change
 * @param {object} body
 * @returns {Promise<Session>}
 */
export async function changeSession({ ticket, session }, change, body) {
  const headers = {
    ...keyHeader(ticket.key),
    "Idempotency-Key": randomKey(),
    "If-Match": `"${session.etag}"`,
  };
  /** @type {Schemas["Turn"] | Session} */
  const reply = await post(`/cat/sessions/${session.id}/${change}`, body, headers);
  return "session" in reply ? reply.session : reply;
}

/**
 * @param {Ticket} ticket
 * @param {Session} session
 * @returns {Promise<Game>}
 */
async function gameOf(ticket, session) {
  const receivedAt = performance.now();
  /** @type {GameRecord} */
  const record = await get(`/cat/sessions/${session.id}/record`);
  return { ticket, session, receivedAt, start: { ...record, moves: [], ending: undefined } };
}

/**
 * Creates a game that only this browser plays.
 * @param {object} body The request body for the new session.
 * @param {Partial<Ticket>} [ticketFields] Further fields for its ticket.
 */
export async function createSolo(body, ticketFields) {
  /** @type {Session} */
  const session = await post("/cat/sessions", { ...body, keys: true });
  return gameOf({ ...ticketFields, id: session.id, key: session.keys?.owner }, session);
}

/** Creates a game with the player's own set-up. */
export function createFromSetup() {
  const { setup } = store.state.saved;
  return createSolo(requestFor(setup), { level: levelOf(setup) });
}

/** @param {object} body The request body for a session with an invitation. */
export async function createWithFriend(body) {
  /** @type {Session} */
  const session = await post("/cat/sessions", body);
  const { id, seat, invitation } = session;
  return gameOf({ id, key: seat?.key, seat: seat?.side, invitation }, session);
}

/**
 * Finds a ticket's game. If the ticket is an invitation, that is accepted first.
 * @param {Ticket | undefined} ticket
 * @returns {Promise<Game | undefined>} Nothing if there is no ticket, or its game is gone.
 */
export async function findGame(ticket) {
  if (!ticket) return undefined;
  try {
    const seated = ticket.invitation && !ticket.seat ? await join(ticket) : ticket;
    return await gameOf(seated, await get(`/cat/sessions/${ticket.id}`));
  } catch (error) {
    if (hasCode(error, "session_not_found")) return undefined;
    throw error;
  }
}

/**
 * Takes the open seat. The page has chosen the key, so a join whose reply was lost can be repeated.
 * @param {Ticket} ticket
 * @returns {Promise<Ticket>} A spectator's ticket if the seat cannot be had.
 */
async function join({ id, key, invitation }) {
  /** @type {Ticket} */
  let ticket = { id };
  try {
    /** @type {Schemas["Joined"]} */
    const { seat } = await post(`/cat/sessions/${id}/join`, { key }, keyHeader(invitation));
    ticket = { id, key: seat.key, seat: seat.side };
  } catch (error) {
    if (!hasCode(error, "seat_taken", "key_required", "not_your_seat")) throw error;
    const message = hasCode(error, "seat_taken")
      ? t("Someone else has taken the seat, so you are watching.")
      : t("This link cannot play that game. Ask for a new invitation.");
    store.update(withMessage, message);
  }
  store.update(withTicketSaved, ticket);
  return ticket;
}

/**
 * Finds this browser's game on a day's board. If there is none, it is created, and the walls that the player
 * had placed are played again. That gives the same game, because the daily cat always answers alike.
 * @param {string} day
 * @returns {Promise<Game>}
 */
export async function findDay(day) {
  const { days, games } = store.state.saved;
  const found = await findGame(findTicket(games, days[day]?.id));
  if (found) return found;

  let game = await createSolo(dailyRequest(day), { day });
  for (const wall of days[day]?.walls ?? []) {
    game = { ...game, session: await changeSession(game, "walls", cellFromKey(wall)) };
  }
  return game;
}
