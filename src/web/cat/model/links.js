// Writes and reads links to games. All their data is after the `#`, so no id or key reaches a server's log.
//
//   #cat/daily                                  Today's board.
//   #cat/board?rows=…                           A new game on a given board.
//   #cat/watch/{id}                             A game to watch.
//   #cat/join/{id}/{notes}/{key}/{side}/seat    An invitation to play one side.
//   #cat/live/{id}[/{side}]                     A game without keys, which anyone with the link can play.
//
// The page reads the last form, but no longer writes it.

import { cellKey } from "./cells.js";
import { isSide } from "./sides.js";

/** @import { Schemas } from "../../api.js" */
/** @import { Ticket } from "./tickets.js" */
/**
 * What an address asks for. It has at most one of these properties.
 * @typedef {object} Link
 * @property {object} [board] The request body that creates the game.
 * @property {Ticket} [ticket] The ticket to an existing game.
 * @property {boolean} [isDaily]
 * @property {boolean} [isBroken] The link was cut short or damaged.
 */

const SESSION_ID = /^[\da-f-]{36}$/i;

/** @param {string} path What follows `#cat/`. */
function linkTo(path) {
  return new URL(`#cat/${path}`, location.href).href;
}

export function dailyLink() {
  return linkTo("daily");
}

/** @param {string} id */
export function watchLink(id) {
  return linkTo(`watch/${id}`);
}

/**
 * The link ends in a fixed word, so that `readLink` notices if it has been cut short.
 * @param {Ticket} ticket The ticket that the friend is to get.
 */
export function invitationLink({ id, notes, key, seat }) {
  return linkTo(`join/${id}/${notes}/${key}/${seat}/seat`);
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
  return linkTo(`board?${query}`);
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

  const [id, ...parts] = rest.split("/");
  if (!SESSION_ID.test(id)) return { isBroken: true };
  if (kind === "watch") return { ticket: { id } };
  if (kind === "live") return { ticket: { id, seat: readSide(parts[0]) } };

  const [notes, key, side, lastWord] = parts;
  if (kind === "join" && lastWord === "seat") return { ticket: { id, notes, key, seat: readSide(side) } };
  return { isBroken: true };
}

/** @param {string | undefined} word */
function readSide(word) {
  return isSide(word) ? word : undefined;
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
  return { board: { ...otherFields, cat: readCell(cat), walls: wallKeys.map(readCell) } };
}

/** @param {string} key A cell as `cellKey` writes it. */
function readCell(key) {
  const [row, col] = key.split(".");
  return { row, col };
}

/**
 * The last game as earlier releases stored it, which was as a link.
 * @returns {Ticket | undefined}
 */
export function legacyStoredTicket() {
  try {
    return readLink(localStorage.getItem("nimcat.game") ?? "").ticket;
  } catch {
    return undefined;
  }
}
