// The buttons that put another game against the server on the table.

import { t } from "../../language.js";
import { localDate } from "../model/dates.js";
import { asSolo, seatOf } from "../model/game.js";
import { branchOf } from "../model/replays.js";
import {
  withGame,
  withGameFields,
  withMessage,
  withPreviousGame,
  withSaved,
  withSetup,
} from "../model/state.js";
import { modeOf } from "../model/status.js";
import { previousTickets, withoutTicket } from "../model/tickets.js";
import { store } from "../store.js";
import { switchTo } from "./leaving.js";
import { sendMove } from "./moves.js";
import { createFromSetup, createSolo, findDay, findGame } from "./sessions.js";

/** @import { Cell } from "../model/cells.js" */
/** @import { Game } from "../model/game.js" */

/** @param {() => Promise<Game>} find */
export function switchToGame(find) {
  switchTo(async () => store.update(withGame, await find()));
}

export function newGame() {
  switchToGame(createFromSetup);
}

/** @param {string} level */
export function playLevel(level) {
  store.update(withSetup, { side: "catcher", level });
  newGame();
}

/** Goes back to the last ordinary game, or deals one. */
export function openSolo() {
  if (modeOf(store.state) === "solo") return;
  switchToGame(findSolo);
}

/** @returns {Promise<Game>} The last ordinary game, or a new one if the server no longer has that. */
export async function findSolo() {
  const ticket = store.state.saved.games.find(({ key, seat, day, invitation }) => {
    return key && !seat && !day && !invitation;
  });
  const found = await findGame(ticket);
  if (found) return found;

  const created = await createFromSetup();
  if (ticket) store.update(withMessage, t("Your last game has expired, so here is a new one."));
  return created;
}

export function openToday() {
  openDay(localDate(Date.now()));
}

/** @param {string} day */
export function openDay(day) {
  switchToGame(() => findDay(day));
}

/** A restart is a new session, so that the old one stays among the previous games. */
export function restart() {
  const { game } = store.state;
  if (game) switchToGame(() => createSolo(game.start, { level: game.ticket.level }));
}

/** Opens the next older game that the server still has. Those that it has not are forgotten. */
export function openPrevious() {
  switchTo(async () => {
    for (const ticket of previousTickets(store.state.saved.games, store.state.game?.session.id)) {
      const found = await findGame(ticket);
      if (found) {
        store.update(withPreviousGame, found);
        return;
      }
      store.update(withSaved, { games: withoutTicket(store.state.saved.games, ticket.id) });
    }
    store.update(withMessage, t("That game has expired."));
  });
}

export function playFromHere() {
  switchTo(openBranch);
}

/**
 * Plays the star of a review in a new game.
 * @param {Cell} star
 */
export function playStar(star) {
  switchTo(async () => {
    await openBranch();
    const { game } = store.state;
    if (game?.hint) await sendMove(game, star);
  });
}

/** Starts a new game from the point that the review shows. Its star, if any, becomes the hint. */
async function openBranch() {
  const { game, viewer } = store.state;
  const branch = viewer?.kind === "replay" ? branchOf(viewer) : undefined;
  if (!game || !branch) return;

  // Going back counts as an undo, and being shown the star counts as a hint.
  const { record, star } = branch;
  const { hints = 0, undos = 0, coached, level } = game.ticket;
  const ticketFields = { hints: star ? hints + 1 : hints, undos: undos + 1, coached, level };
  const created = await createSolo(asSolo(record, seatOf(game)), ticketFields);
  store.update(withGame, created);

  // If it was the server's turn, the server has moved at once, and the star no longer applies.
  const { to_move, moves } = created.session;
  if (!star || !to_move || moves.length !== record.moves.length) return;
  store.update(withGameFields, { hint: { move: star, winner: to_move, proved: true } });
}
