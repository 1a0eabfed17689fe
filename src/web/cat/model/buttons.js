// The buttons under the board. Only those that work now are shown.

import { t } from "../../language.js";
import { localDate } from "./dates.js";
import {
  allowsHelp,
  canCallOff,
  canUndo,
  hasOwnMoves,
  isMyTurn,
  isPlaying,
  isWithFriend,
  rematchOffer,
  seatOf,
} from "./game.js";
import { isDone } from "./puzzles.js";
import { branchOf } from "./replays.js";
import { beatsSearch } from "./score.js";
import { LEVELS } from "./setup.js";
import { previousTickets } from "./tickets.js";
import { canGoBack, canGoOn } from "./viewer.js";

/** @import { Game } from "./game.js" */
/** @import { Puzzle } from "./puzzles.js" */
/** @import { State } from "./state.js" */
/** @import { Viewer } from "./viewer.js" */
/**
 * @typedef {object} Button
 * @property {string} action The name of one of the actions in `tab.js`.
 * @property {string} label
 * @property {string} [value] What the action is given.
 * @property {boolean} [isPrimary]
 * @property {boolean} [repeats] Whether it is meant to be pressed in quick succession.
 */
/**
 * `false` keeps a place free for a button that will appear, so that no other moves under the player's finger.
 * @typedef {(Button | false)[]} Row
 */

/** @type {(action: string, label: string, value?: string) => Button} */
function button(action, label, value) {
  return { action, label, value };
}

/** @type {(action: string, label: string, value?: string) => Button} */
function primary(action, label, value) {
  return { action, label, value, isPrimary: true };
}

/**
 * A row without free places.
 * @param {Row} row
 */
function packed(row) {
  return row.filter((place) => place !== false);
}

/**
 * @param {State} state
 * @returns {Row[]}
 */
export function buttonRows(state) {
  const { viewer, puzzle, game } = state;
  if (viewer) return [viewerRow(viewer)];
  if (puzzle) return puzzleRows(state, puzzle);
  if (state.isArriving || (!game && state.actionCount > 0)) return [];

  if (game?.isGone && game.ticket.day)
    return [packed([primary("openDay", t("Reopen this board"), game.ticket.day), previousButton(state)])];
  if (!game || game.isGone) return [packed([primary("newGame", t("New game")), previousButton(state)])];
  if (isPlaying(game)) return playingRows(state, game);
  return [packed(endRow(state, game)), analysisRow(game)];
}

/** @param {State} state */
function previousButton({ saved, game }) {
  const hasOthers = previousTickets(saved.games, game?.session.id).length > 0;
  return hasOthers && button("previous", t("Previous game"));
}

/**
 * The server gives no proof for a game that limits the catcher's walls.
 * @param {Game} game
 */
function whyButton(game) {
  return allowsHelp(game) && !game.session.max_walls && button("why", t("Why?"));
}

/** @param {Game} game */
function undoButton(game) {
  return canUndo(game) && button("undo", t("Undo"));
}

/**
 * @param {State} state
 * @param {Game} game
 * @returns {Row[]}
 */
function playingRows(state, game) {
  const newGame = button("newGame", t("New game"));
  if (seatOf(game) === null) return [packed([whyButton(game), newGame, previousButton(state)])];
  if (game.ticket.day) return [packed([todayButton(state, game), previousButton(state)])];

  const hint = allowsHelp(game) && isMyTurn(game) && button("hint", t("Hint"));
  if (isWithFriend(game)) {
    const giveUp = canCallOff(game) ? button("callOff", t("Call it off")) : button("resign", t("Resign"));
    const canInvite = game.session.open_seat && game.ticket.invitation;
    if (canInvite) return [[primary("shareInvitation", t("Copy the invitation")), giveUp]];
    return allowsHelp(game) ? [[hint, whyButton(game), undoButton(game), giveUp]] : [[false, giveUp, false]];
  }

  const restart = allowsHelp(game) && hasOwnMoves(game) && button("restart", t("Restart"));
  return [
    [hint, whyButton(game), newGame],
    [undoButton(game), restart, previousButton(state)],
  ];
}

/**
 * @param {State} state
 * @param {Game} game A daily game.
 */
function todayButton({ now }, game) {
  return game.ticket.day !== localDate(now) && button("daily", t("Today's board"));
}

/**
 * What the player may want to do next, after the end of a game.
 * @param {State} state
 * @param {Game} game
 * @returns {Row}
 */
function endRow(state, game) {
  const { day, level } = game.ticket;
  const seat = seatOf(game);
  const newGame = button("newGame", t("New game"));
  const previous = previousButton(state);
  if (day) return [primary("shareDay", t("Copy the result"), day), todayButton(state, game), previous];
  if (isWithFriend(game))
    return [...rematchButtons(game), newGame, rematchOffer(game) !== "friend" && previous];
  if (seat === null) return [newGame, previous];

  const share = game.score !== undefined && button("shareScore", t("Share"));
  const hasLost = seat !== "both" && game.session.winner !== seat;
  if (hasLost) return [primary("restart", t("Try again")), share, newGame, previous];
  const hasNextLevel = level !== undefined && level < LEVELS.length;
  if (hasNextLevel)
    return [primary("playLevel", t("Next level"), String(level + 1)), share, newGame, previous];
  return [primary("newGame", t("New game")), share, button("restart", t("Restart")), previous];
}

/**
 * @param {Game} game
 * @returns {Row}
 */
function rematchButtons(game) {
  const { keyed, rematch } = game.session;
  if (!keyed || game.isRematchGone) return [];
  if (rematch.id) return [primary("openRematch", t("Open the rematch"))];

  const offer = rematchOffer(game);
  if (offer === "me") return [button("withdrawRematch", t("Withdraw the offer"))];
  if (offer === "friend")
    return [primary("offerRematch", t("Accept")), button("withdrawRematch", t("Decline"))];
  return [primary("offerRematch", t("Rematch"))];
}

/**
 * @param {Game} game
 * @returns {Row}
 */
function analysisRow(game) {
  const row = packed([undoButton(game), button("review", t("Review")), whyButton(game)]);
  if (!game.score) return row;
  const hasParGame = beatsSearch(game) || Boolean(game.par?.walls.length);
  return [...row, hasParGame && button("par", t("Par game"))];
}

/**
 * @param {State} state
 * @param {Puzzle} puzzle
 * @returns {Row[]}
 */
function puzzleRows({ saved }, { kind, number, isSolved }) {
  const canMoveOn = isSolved || isDone(saved.puzzles[kind][number]);
  const next = canMoveOn && primary("nextPuzzle", t("Next puzzle"));
  const hasWhy = canMoveOn && kind === "only-move";
  const explanation = hasWhy ? button("why", t("Why?")) : button("solution", t("Solution"));
  const otherSeries =
    kind === "trap"
      ? button("series", t("Find the only move"), "only-move")
      : button("series", t("Trap the cat"), "trap");
  return [[explanation, button("sharePuzzle", t("Share")), otherSeries], [next]];
}

/**
 * @param {Viewer} viewer
 * @returns {Row}
 */
function viewerRow(viewer) {
  const back = canGoBack(viewer) && { ...button("back", t("← Back")), repeats: true };
  const next = canGoOn(viewer) && { ...primary("next", t("Next →")), repeats: true };
  const close = button("close", t("Close"));
  if (viewer.kind !== "replay" || !viewer.review) return [back, next, close];
  return [back, next, branchOf(viewer) !== undefined && button("playFromHere", t("Play from here")), close];
}
