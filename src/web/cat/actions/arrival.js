// Decides what to open when the player arrives: what a link names, the last game played, or a new one.

import { retryLater, setWaiting } from "../../connection.js";
import { t } from "../../language.js";
import { hasCode } from "../../problem.js";
import { load } from "../../storage.js";
import { withFields } from "../../store.js";
import { localDate } from "../model/dates.js";
import { addressOf, readLink, watchLink } from "../model/links.js";
import { withGame, withMessage, withPreviousGame, withTicketSaved } from "../model/state.js";
import { findTicket } from "../model/tickets.js";
import { store } from "../store.js";
import { leaveFor, mayLeave } from "./leaving.js";
import { openPuzzle } from "./puzzles.js";
import { run } from "./queue.js";
import { createFromSetup, createSolo, findDay, findGame, randomKey } from "./sessions.js";

/** @import { Link } from "../model/links.js" */
/** @import { Ticket } from "../model/tickets.js" */

export function openFromAddress() {
  const link = readLink(location.hash);
  if (link.ticket) link.ticket = acceptTicket(link.ticket);
  openWithRetries(link);
}

/** Sets the address bar to what is open, unless the Nim tab is shown. */
export function showAddress() {
  const { game, puzzle } = store.state;
  const isShown = !location.hash.startsWith("#nim");
  if (isShown && (game || puzzle)) history.replaceState(null, "", addressOf(store.state));
}

/**
 * Saves a link's secret and removes it from the address bar, unless this browser has a key for that game.
 * @param {Ticket} linked
 * @returns {Ticket} The ticket to play with.
 */
function acceptTicket(linked) {
  if (linked.key || linked.invitation) history.replaceState(null, "", watchLink(linked.id));
  const known = findTicket(store.state.saved.games, linked.id);
  if (known?.key) return known;

  const ticket = { ...known, ...linked };
  if (linked.invitation) ticket.key = randomKey();
  if (ticket.key) store.update(withTicketSaved, ticket);
  return ticket;
}

/**
 * Keeps trying for as long as the server cannot be reached.
 * @param {Link} link
 */
function openWithRetries(link) {
  run(async () => {
    let isArriving = false;
    try {
      await open(link);
      showAddress();
    } catch (error) {
      if (!hasCode(error, "offline")) throw error;
      isArriving = true;
    } finally {
      store.update(withFields, { isArriving });
      if (isArriving) retryLater(store, () => openWithRetries(link));
      else setWaiting(store, false);
    }
  });
}

/** @param {Link} link */
async function open(link) {
  if (link.isBroken) await refuseLink();
  else if (Object.keys(link).length > 0) await followLink(link);
  else if (!store.state.game) await resumeOrDeal();
}

function lastTicket() {
  return findTicket(store.state.saved.games, store.state.lastGameId);
}

/** @returns {Promise<boolean>} Whether there was a last game that the server still has. */
async function resumeLastGame() {
  const ticket = lastTicket();
  const isTodays = ticket?.day === localDate(Date.now());
  const game = ticket?.day && isTodays ? await findDay(ticket.day) : await findGame(ticket);
  if (game) store.update(withPreviousGame, game);
  return game !== undefined;
}

async function resumeOrDeal() {
  const hasResumed = await resumeLastGame();
  if (hasResumed) return;

  const hadGame = lastTicket() !== undefined;
  store.update(withGame, await createFromSetup());
  if (hadGame) store.update(withMessage, t("Your last game has expired, so here is a new one."));
}

/** Says that the link is damaged. No new board is dealt, because the player would take it for the link's. */
async function refuseLink() {
  const { game, puzzle } = store.state;
  if (!game && !puzzle) await resumeLastGame();
  store.update(withMessage, t("This link is incomplete or damaged. Ask for it again."));
}

/**
 * Whether the link names the game or the puzzle that is on the table.
 * @param {Link} link
 */
function isOpen(link) {
  const { game, puzzle } = store.state;
  if (link.puzzle) return link.puzzle.kind === puzzle?.kind && link.puzzle.number === puzzle.number;
  return link.ticket !== undefined && link.ticket.id === game?.session.id;
}

/** @param {Link} link */
async function followLink(link) {
  // If this browser tab was playing a friend before the page loaded, the player is asked before leaving.
  const { game, puzzle } = store.state;
  const ticket = lastTicket();
  const wasWithFriend = ticket?.seat && ticket.id === load("current", null, "sessionStorage");
  if (!game && !puzzle && wasWithFriend && ticket.id !== link.ticket?.id) await resumeLastGame();

  if (link.puzzle && isOpen(link)) return;
  const isAllowed = isOpen(link) || (await mayLeave());
  if (!isAllowed) return;

  try {
    await leaveFor(() => openLink(link));
  } catch (error) {
    if (!hasCode(error, "invalid_input", "off_board", "limit_exceeded", "no_such_deal")) throw error;
    await refuseLink();
  }
}

/** @param {Link} link */
async function openLink({ puzzle, board, isDaily, ticket }) {
  if (puzzle) {
    await openPuzzle(puzzle);
  } else if (board) {
    store.update(withGame, await createSolo(board));
  } else if (isDaily) {
    store.update(withGame, await findDay(localDate(Date.now())));
  } else {
    const found = await findGame(ticket);
    store.update(withGame, found ?? (await createFromSetup()));
    if (!found) store.update(withMessage, t("That game has expired, so here is a new one."));
  }
}
