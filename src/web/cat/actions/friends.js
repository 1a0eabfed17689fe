// A game with a friend: inviting, calling it off, resigning and the rematch.

import { t } from "../../language.js";
import { allowsHelp, isPlaying, isWithFriend, rematchTicket, seatOf } from "../model/game.js";
import { friendRequest } from "../model/setup.js";
import { otherSide } from "../model/sides.js";
import { withGame, withGameFields, withMessage, withSaved, withSession } from "../model/state.js";
import { withoutTicket } from "../model/tickets.js";
import { store } from "../store.js";
import { askAboutInvitation, confirmChoice } from "../views/dialogs.js";
import { runOnGame } from "./queue.js";
import { createWithFriend, deleteUnbegun, findGame, sendWithKey } from "./sessions.js";
import { findSolo, switchToGame } from "./switching.js";

/** @import { Game } from "../model/game.js" */

export async function invite() {
  const { game } = store.state;
  if (game && isWithFriend(game) && isPlaying(game)) return;

  const choices = await askAboutInvitation(game !== undefined && allowsHelp(game));
  if (!choices) return;
  const start = choices.usesOpenBoard ? game?.start : undefined;
  const body = friendRequest(otherSide(choices.side), choices.hasClock, start);
  switchToGame(() => createWithFriend(body));
}

/** Deletes a game in which nobody has moved, and goes back to the player's own game. */
export function callOff() {
  runOnGame(async ({ ticket }) => {
    const isCalledOff = await deleteUnbegun(ticket);
    if (!isCalledOff) {
      store.update(withMessage, t("Your friend has already moved, so the game is on."));
      return;
    }
    store.update(withSaved, { games: withoutTicket(store.state.saved.games, ticket.id) });
    store.update(withGame, await findSolo());
  });
}

export async function resign() {
  const isConfirmed = await confirmChoice(t("Resign this game?"), t("Resign"));
  if (isConfirmed) runOnGame((game) => tellServer(game, "POST", "/resign", { side: seatOf(game) }));
}

/** Offers a rematch, or accepts the friend's offer. */
export function offerRematch() {
  runOnGame((game) => tellServer(game, "POST", "/rematch"));
}

/** Withdraws the player's own offer, or declines the friend's. */
export function withdrawRematch() {
  runOnGame((game) => tellServer(game, "DELETE", "/rematch"));
}

export function openRematch() {
  runOnGame(async (game) => {
    const ticket = rematchTicket(game);
    if (!ticket) return;
    const found = await findGame(ticket);
    if (found) store.update(withGame, found);
    else store.update(withGameFields, { isRematchGone: true });
  });
}

/**
 * Sends a change that holds whatever the friend has done meanwhile, and shows the session that it leaves.
 * @param {Game} game
 * @param {"POST" | "DELETE"} method
 * @param {string} route
 * @param {object} [body]
 */
async function tellServer({ ticket }, method, route, body) {
  const reply = await sendWithKey(ticket, method, route, body);
  store.update(withSession, JSON.parse(reply), false, performance.now());
}
