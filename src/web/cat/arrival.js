// Opening the game that the address asks for.

import { hasCode } from "../api.js";
import { retryLater, setWaiting } from "../connection.js";
import { t } from "../language.js";
import { readLink, legacyStoredTicket, watchLink } from "./links.js";
import { createSolo, findSession, findDaily } from "./sessions.js";
import { chosenOptions } from "./setup.js";
import { currentTicket, currentTicketOfTab, findTicket, saveTicket } from "./tickets.js";

/** @import { Link } from "./links.js" */
/** @import { Table } from "./table.js" */
/** @import { Ticket } from "./tickets.js" */

/** Opens the game that the address names, or else the last one played, or else a new one. It waits out an outage. @param {Table} table */
export function openFromAddress(table) {
  const link = readLink(location.hash);
  link.ticket &&= acceptTicket(link.ticket);
  const attempt = async () => {
    table.isLoading = false;
    try {
      await (link.board || link.ticket || link.isDaily
        ? followLink(table, link)
        : link.isBroken
          ? refuseLink(table)
          : resumeOrDeal(table));
    } catch (error) {
      if (!hasCode(error, "offline")) throw error;
      table.isLoading = true;
    }
  };
  const load = () =>
    table.runAction(() =>
      attempt().finally(() => (table.isLoading ? retryLater(table, load) : setWaiting(table, false))),
    );
  load();
}

/** Keeps a link's ticket, unless this browser holds a seat already. Its key leaves the address bar at once. @param {Ticket} ticket @returns {Ticket} */
function acceptTicket(ticket) {
  const known = findTicket(ticket.id);
  const held = known?.key ? known : { ...known, ...ticket };
  saveTicket(held);
  if (ticket.key) history.replaceState(null, "", watchLink(ticket.id));
  return held;
}

/** @param {Table} table @returns {Promise<boolean>} whether the last game is still there */
async function resumeLastGame(table) {
  const found = await findSession(currentTicket() ?? legacyStoredTicket());
  if (found) table.openGame(found);
  return !!found;
}

/** @param {Table} table */
async function resumeOrDeal(table) {
  if (!(await resumeLastGame(table))) table.openGame(await createSolo(chosenOptions()));
}

/** No new board is dealt, since it would be taken for the link's. @param {Table} table */
async function refuseLink(table) {
  await resumeLastGame(table);
  table.message = t("This link is incomplete or damaged. Ask for it again.");
}

/** @param {Table} table @param {Link} link */
async function followLink(table, { board, ticket, isDaily }) {
  let found;
  try {
    found = await (board ? createSolo(board) : isDaily ? findDaily() : findSession(ticket));
  } catch (error) {
    if (hasCode(error, "invalid_input", "off_board", "limit_exceeded")) return refuseLink(table);
    throw error;
  }
  // If this tab was playing a friend, it goes back to that game first, so that it leaves as it would from there.
  if (!table.game && currentTicketOfTab()?.notes && currentTicketOfTab()?.id !== found?.session.id)
    await resumeLastGame(table);
  if (found?.session.id !== table.game?.session.id && !(await table.mayLeave())) return table.showAddress();
  table.openGame(found ?? (await createSolo(chosenOptions())));
  if (!found) table.message = t("That game has expired, so here is a new one.");
}
