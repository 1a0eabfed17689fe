// Writes and reads links to games. All their data is after the `#`, so no id or key reaches a server's log.
// `docs/page.md` lists their forms.

import { cellFromKey, cellKey } from "./cells.js";
import { isPuzzleKind } from "./puzzles.js";
import { isSide } from "./sides.js";

/** @import { Schemas } from "../../api.js" */
/** @import { PuzzleName } from "./puzzles.js" */
/** @import { State } from "./state.js" */
/** @import { Ticket } from "./tickets.js" */
/**
 * What an address asks for. It has at most one of these properties.
 * @typedef {object} Link
 * @property {object} [board] The request body that creates the game.
 * @property {Ticket} [ticket] The ticket to an existing game.
 * @property {PuzzleName} [puzzle]
 * @property {boolean} [isDaily]
 * @property {boolean} [isBroken] The link was cut short or damaged.
 */

export const DAILY_LINK = "#cat/daily";

const SESSION_ID = /^[\da-f-]{36}$/i;
const SECRET = /^[\da-f]{32}$/i;
const PUZZLE_NUMBER = /^[1-9]\d{0,8}$/;

/** @param {string} id */
export function watchLink(id) {
  return `#cat/watch/${id}`;
}

/**
 * The address of what is open, which is safe to pass on. A game with a friend, or one that is being watched,
 * gets its watch link. The address never holds a key, or the id of a solo game.
 * @param {State} state
 */
export function addressOf({ game, puzzle }) {
  if (puzzle) return puzzleLink(puzzle);
  if (!game) return "#cat";
  const { session, ticket } = game;
  const isShared = session.keyed && (ticket.seat || !ticket.key);
  return isShared ? watchLink(session.id) : "#cat";
}

/** @param {Ticket} ticket The ticket of the player who invites. */
export function invitationLink({ id, invitation }) {
  return `#cat/join/${id}/${invitation}`;
}

/** @param {PuzzleName} puzzle */
export function puzzleLink({ kind, number }) {
  return `#cat/puzzle/${kind}/${number}`;
}

/**
 * A link that starts a new game on a record's board.
 * @param {Schemas["GameRecord"]} record
 */
export function boardLink(record) {
  const fields = {
    rows: record.rows,
    cols: record.cols,
    cat: cellKey(record.cat),
    walls: record.walls.map(cellKey).join("_"),
    to_move: record.to_move,
    play_as: record.play_as,
    opponent: record.opponent,
    // The seed gives the moves of the `random` opponent, and is of no use to the others.
    seed: record.opponent === "random" ? record.seed : null,
    max_walls: record.max_walls ?? null,
    // This must come last: `readBoard` takes a valid `win_rule` as proof that the link was not cut short.
    win_rule: record.win_rule,
  };

  const query = new URLSearchParams();
  for (const [name, value] of Object.entries(fields)) {
    if (value !== null) query.append(name, String(value));
  }
  return `#cat/board?${query}`;
}

/**
 * @param {string} address A whole address, or only its part from the `#` on.
 * @returns {Link}
 */
export function readLink(address) {
  const match = address.match(/#cat\/([a-z]+)[/?]?(.*)/);
  if (!match) return {};
  const [, kind, rest] = match;
  if (kind === "daily") return { isDaily: true };
  if (kind === "board") return readBoard(rest);
  if (kind === "puzzle") return readPuzzle(rest);

  const [id, ...parts] = rest.split("/");
  if (!SESSION_ID.test(id)) return { isBroken: true };
  if (kind === "watch") return { ticket: { id } };
  if (kind === "live") return { ticket: { id, seat: isSide(parts[0]) ? parts[0] : undefined } };
  if (kind === "join") return readInvitation(id, parts);
  return { isBroken: true };
}

/**
 * @param {string} id
 * @param {string[]} parts Either the invitation's secret, or a side's key as in `ANY/KEY/SIDE/seat`.
 * @returns {Link}
 */
function readInvitation(id, parts) {
  const [invitation, key, seat, lastWord] = parts;
  if (SECRET.test(invitation)) return { ticket: { id, invitation } };
  if (lastWord === "seat" && SECRET.test(key) && isSide(seat)) return { ticket: { id, key, seat } };
  return { isBroken: true };
}

/**
 * @param {string} path
 * @returns {Link}
 */
function readPuzzle(path) {
  const [kind, number] = path.split("/");
  if (!isPuzzleKind(kind) || !PUZZLE_NUMBER.test(number)) return { isBroken: true };
  return { puzzle: { kind, number: Number(number) } };
}

/**
 * Checks only that the link is complete. The server checks the board, and accepts its numbers as strings.
 * @param {string} query
 * @returns {Link}
 */
function readBoard(query) {
  const { cat, walls, ...otherFields } = Object.fromEntries(new URLSearchParams(query));
  const hasWinRule = ["trapped", "enclosed"].includes(otherFields.win_rule);
  if (!cat || walls === undefined || !hasWinRule) return { isBroken: true };

  const wallKeys = walls.split("_").filter((key) => key !== "");
  return { board: { ...otherFields, cat: cellFromKey(cat), walls: wallKeys.map(cellFromKey) } };
}
