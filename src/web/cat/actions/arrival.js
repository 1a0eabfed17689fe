// Decides which game to open when the player arrives: a link's game, the last game played, or a new one.

import { hasCode } from "../../api.js";
import { retryLater, setWaiting } from "../../connection.js";
import { t } from "../../language.js";
import { legacyStoredTicket, readLink, watchLink } from "../model/links.js";
import { createSolo, findDaily, findSession } from "./sessions.js";
import { chosenOptions } from "../model/setup.js";
import { currentTicket, currentTicketOfTab, findTicket, saveTicket } from "../model/tickets.js";

/** @import { Link } from "../model/links.js" */
/** @import { SessionWithTicket } from "./sessions.js" */
/** @import { Table } from "../views/table.js" */
/** @import { Ticket } from "../model/tickets.js" */

/**
 * Opens the game that the address names, or else the last game played, or else a new one.
 * @param {Table} table
 */
export function openFromAddress(table) {
  const link = readLink(location.hash);
  if (link.ticket) link.ticket = acceptTicket(link.ticket);
  openWithRetries(table, link);
}

/**
 * Saves a link's ticket, unless this browser already has a key for that game. The link's key is removed from
 * the address bar at once.
 * @param {Ticket} linked
 * @returns {Ticket} The ticket to play with.
 */
function acceptTicket(linked) {
  const known = findTicket(linked.id);
  const ticket = known?.key ? known : { ...known, ...linked };
  saveTicket(ticket);
  if (linked.key) history.replaceState(null, "", watchLink(linked.id));
  return ticket;
}

/**
 * Keeps trying for as long as the server cannot be reached.
 * @param {Table} table
 * @param {Link} link
 */
function openWithRetries(table, link) {
  table.runAction(async () => {
    table.isLoading = false;
    try {
      await open(table, link);
    } catch (error) {
      if (!hasCode(error, "offline")) throw error;
      table.isLoading = true;
    } finally {
      if (table.isLoading) retryLater(table, () => openWithRetries(table, link));
      else setWaiting(table, false);
    }
  });
}

/**
 * @param {Table} table
 * @param {Link} link
 */
async function open(table, link) {
  if (link.isBroken) {
    await refuseLink(table);
  } else if (link.board || link.ticket || link.isDaily) {
    await followLink(table, link);
  } else {
    const hasResumed = await resumeLastGame(table);
    if (!hasResumed) table.openGame(await createSolo(chosenOptions()));
  }
}

/**
 * @param {Table} table
 * @returns {Promise<boolean>} Whether there was a last game that the server still has.
 */
async function resumeLastGame(table) {
  const lastGame = await findSession(currentTicket() ?? legacyStoredTicket());
  if (!lastGame) return false;
  table.openGame(lastGame);
  return true;
}

/**
 * Says that the link is damaged. No new board is dealt, because the player would take it for the link's.
 * @param {Table} table
 */
async function refuseLink(table) {
  await resumeLastGame(table);
  table.message = t("This link is incomplete or damaged. Ask for it again.");
}

/**
 * @param {Link} link
 * @returns {Promise<SessionWithTicket | undefined>} Nothing if the link's game has expired.
 */
function findLinkedGame(link) {
  if (link.board) return createSolo(link.board);
  if (link.isDaily) return findDaily();
  return findSession(link.ticket);
}

/**
 * @param {Table} table
 * @param {Link} link
 */
async function followLink(table, link) {
  let linked;
  try {
    linked = await findLinkedGame(link);
  } catch (error) {
    if (!hasCode(error, "invalid_input", "off_board", "limit_exceeded")) throw error;
    await refuseLink(table);
    return;
  }
  const linkedId = linked?.session.id;

  // If this tab was playing a friend before the page loaded, that game is reopened first. The player is then
  // asked before leaving it, and the friend is told.
  const lastTicket = currentTicketOfTab();
  if (!table.game && lastTicket?.notes && lastTicket.id !== linkedId) await resumeLastGame(table);

  if (linkedId !== table.game?.session.id) {
    const mayLeave = await table.mayLeave();
    if (!mayLeave) {
      table.showAddress();
      return;
    }
  }

  if (linked) {
    table.openGame(linked);
  } else {
    table.openGame(await createSolo(chosenOptions()));
    table.message = t("That game has expired, so here is a new one.");
  }
}
