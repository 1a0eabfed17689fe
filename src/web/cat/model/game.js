// One session as this browser sees it, and the questions that the rest of the page asks about it.

import { otherSide } from "./sides.js";

/** @import { Schemas } from "../../api.js" */
/** @import { Advice } from "./coach.js" */
/** @import { Score } from "./score.js" */
/** @import { Seat } from "./sides.js" */
/** @import { Ticket } from "./tickets.js" */
/** @typedef {Schemas["Session"]} Session */
/** @typedef {Schemas["GameRecord"]} GameRecord */
/** @typedef {"walls" | "steps" | "undo"} Change A change to a session, as its route names it. */
/**
 * @typedef {object} Game
 * @property {Ticket} ticket
 * @property {Session} session
 * @property {GameRecord} start The game's record without its moves.
 * @property {number} receivedAt The reading of the page's stopwatch when the session arrived.
 * @property {boolean} [isGone] Whether the session has expired or has been deleted.
 * @property {boolean} [isRematchGone] The same, of the rematch that was agreed.
 * @property {Schemas["Cell"]} [pendingWall] A wall that is drawn already, but not yet confirmed.
 * @property {Change} [unconfirmed] A change that got no answer, and so may or may not have been made.
 * @property {Schemas["Hint"]} [hint] The hint for the present position, once the player has asked for it.
 * @property {Advice} [advice] The coach's last answer, which may be about an earlier position.
 * @property {Score} [score] Set once a game against the server's cat is over.
 * @property {Schemas["Par"] | null} [par] The server's answer about par, or `null` if that failed.
 */

/**
 * The side that this browser plays, or `null` if it only watches.
 * @param {Game} game
 * @returns {Seat}
 */
export function seatOf({ session, ticket }) {
  if (session.keyed && !ticket.key) return null;
  if (session.play_as === "both" && ticket.seat) return ticket.seat;
  return session.play_as;
}

/** @param {Game} game */
export function isPlaying({ session, isGone }) {
  return session.status === "playing" && !isGone;
}

/**
 * Whether the game ended by resignation or on time, which is final.
 * @param {Game} game
 */
export function hasEnding({ session }) {
  return session.status === "resigned" || session.status === "timed_out";
}

/** @param {Game} game */
export function isWithFriend(game) {
  const seat = seatOf(game);
  return game.session.play_as === "both" && seat !== "both" && seat !== null;
}

/** @param {Game} game */
export function isMyTurn(game) {
  const seat = seatOf(game);
  const { to_move, open_seat } = game.session;
  return isPlaying(game) && !open_seat && (seat === "both" || seat === to_move);
}

/**
 * A ranked game gets no help until it is over.
 * @param {Game} game
 */
export function allowsHelp(game) {
  if (game.isGone) return false;
  return !game.session.ranked || !isPlaying(game);
}

/** @param {Game} game */
export function hasOwnMoves(game) {
  const seat = seatOf(game);
  return game.session.moves.some((move) => seat === "both" || seat === move.side);
}

/** @param {Game} game */
export function canUndo(game) {
  const { ranked, moves, rematch } = game.session;
  if (game.isGone || ranked || rematch.id || hasEnding(game) || !hasOwnMoves(game)) return false;
  // Against a friend, a move can be taken back only until the friend has answered it.
  return !isWithFriend(game) || moves.at(-1)?.side === seatOf(game);
}

/**
 * Whether a game with a friend can still be deleted, so that nobody wins it.
 * @param {Game} game
 */
export function canCallOff(game) {
  const { ranked, moves } = game.session;
  return isWithFriend(game) && isPlaying(game) && ranked && moves.length === 0;
}

/**
 * Who has offered a rematch that is still to be answered.
 * @param {Game} game
 * @returns {"me" | "friend" | undefined}
 */
export function rematchOffer(game) {
  const { offered_by, id } = game.session.rematch;
  if (!offered_by || id || game.isGone || !isWithFriend(game)) return undefined;
  return offered_by === seatOf(game) ? "me" : "friend";
}

/**
 * This browser's ticket to the rematch that has been agreed. Each key plays the other side in it.
 * @param {Game} game
 * @returns {Ticket | undefined}
 */
export function rematchTicket({ session, ticket }) {
  const { id } = session.rematch;
  if (!id) return undefined;
  return ticket.key && ticket.seat ? { id, key: ticket.key, seat: otherSide(ticket.seat) } : { id };
}

/**
 * A text that changes with the position, but not with a join or an offer of a rematch.
 * @param {Session} session
 */
export function positionKey({ id, status, moves, board }) {
  return [id, status, moves.length, ...board].join("/");
}

/**
 * The record of the game's moves so far.
 * @param {Game} game
 * @returns {GameRecord}
 */
export function recordOf({ start, session }) {
  return { ...start, moves: session.moves };
}

/**
 * Turns the record of a game between two people into that of a game against the server. A spectator becomes
 * the catcher. Any other record is left as it is.
 * @param {GameRecord} record
 * @param {Seat} seat
 * @returns {GameRecord}
 */
export function asSolo(record, seat) {
  if (record.play_as !== "both" || seat === "both") return record;
  return { ...record, play_as: seat ?? "catcher" };
}

/** @param {Game} game */
export function isClockRunning(game) {
  return isPlaying(game) && Boolean(game.session.clock?.deadline);
}

/**
 * The milliseconds that a side has left. The device's own time may be minutes off, so it is not used.
 * @param {Game} game
 * @param {Schemas["Side"]} side
 * @param {number} stopwatch The present reading of the page's stopwatch.
 * @returns {number | null} `null` if that side has no clock.
 */
export function timeLeft({ session, receivedAt }, side, stopwatch) {
  const { clock, to_move } = session;
  if (!clock) return null;
  if (side !== to_move || !clock.deadline) return clock[`${side}_ms`];

  const leftOnArrival = Date.parse(clock.deadline) - Date.parse(clock.now);
  const elapsed = Math.max(0, stopwatch - receivedAt);
  return Math.max(0, leftOnArrival - elapsed);
}
