// Links to games. All that they say is after the `#`, so no id or key reaches a server's logs.

import { cellKey } from "./cells.js";

/** @import { Schemas } from "../api.js" */
/** @import { Ticket } from "./tickets.js" */
/** @typedef {{ board?: object, ticket?: Ticket, isDaily?: boolean, isBroken?: boolean }} Link */

/** @param {string} hash @returns {string} */
const link = (hash) => new URL(`#cat/${hash}`, location.href).href;

export const dailyLink = () => link("daily");

/** @param {string} id @returns {string} */
export const watchLink = (id) => link(`watch/${id}`);

/** @param {Ticket} ticket the friend's @returns {string} */
export const invitationLink = ({ id, notes, key, seat }) => link(`join/${id}/${notes}/${key}/${seat}/seat`);

/** A link that starts a new game on a record's board. @param {Schemas["GameRecord"]} record @returns {string} */
export function boardLink({ rows, cols, cat, walls, to_move, play_as, opponent, win_rule }) {
  // `win_rule` comes last, which is how a link that was cut short is told.
  const fields = {
    rows,
    cols,
    cat: cellKey(cat),
    walls: walls.map(cellKey).join("_"),
    to_move,
    play_as,
    opponent,
    win_rule,
  };
  const given = Object.entries(fields).flatMap(([name, value]) =>
    value === null ? [] : [[name, String(value)]],
  );
  return link(`board?${new URLSearchParams(given)}`);
}

/**
 * What an address asks for: a board to deal, a game, today's board, or nothing.
 * @param {string} address
 * @returns {Link}
 */
export function readLink(address) {
  const [, kind, rest] = address.match(/#cat\/([a-z]+)[/?]?(.*)/) ?? [];
  if (!kind) return {};
  if (kind === "daily") return { isDaily: true };
  if (kind === "board") return readBoard(rest);
  const [id, ...parts] = rest.split("/");
  /** @param {string} word */
  const seat = (word) => (word === "cat" || word === "catcher" ? word : undefined);
  if (!/^[\da-f-]{36}$/i.test(id)) return { isBroken: true };
  if (kind === "watch") return { ticket: { id } };
  // A game without keys, which whoever has the link can play.
  if (kind === "live") return { ticket: { id, seat: seat(parts[0]) } };
  const [notes, key, side, end] = parts;
  return kind === "join" && end === "seat"
    ? { ticket: { id, notes, key, seat: seat(side) } }
    : { isBroken: true };
}

/** The server checks the board itself. @param {string} query @returns {Link} */
function readBoard(query) {
  const { cat, walls, ...rest } = Object.fromEntries(new URLSearchParams(query));
  if (!cat || walls === undefined || !["trapped", "enclosed"].includes(rest.win_rule))
    return { isBroken: true };
  /** @param {string} name */
  const cell = (name) => ({ row: name.split(".")[0], col: name.split(".")[1] });
  return { board: { ...rest, cat: cell(cat), walls: walls.split("_").filter(Boolean).map(cell) } };
}

/** Earlier releases kept the last game as a link. @returns {Ticket | undefined} */
export function legacyStoredTicket() {
  try {
    return readLink(localStorage.getItem("nimcat.game") ?? "").ticket;
  } catch {
    return undefined;
  }
}
