// The state of the Circle the Cat tab, and the pure functions that change it.

import { t } from "../../language.js";
import { ringsWith } from "./coach.js";
import { withDailyGame } from "./daily.js";
import { hasOwnMoves, isClockRunning, isPlaying, positionKey, rematchOffer } from "./game.js";
import { NO_PROGRESS, afterWall, withMark } from "./puzzles.js";
import { scoreOf } from "./score.js";
import { DEFAULT_SETUP, changeSetup } from "./setup.js";
import { findTicket, withTicket, withTicketFirst } from "./tickets.js";

/** @import { Schemas } from "../../api.js" */
/** @import { Advice, Displays } from "./coach.js" */
/** @import { Days } from "./daily.js" */
/** @import { Change, Game, Session } from "./game.js" */
/** @import { Progress, Puzzle, PuzzleName } from "./puzzles.js" */
/** @import { Setup } from "./setup.js" */
/** @import { Ticket } from "./tickets.js" */
/** @import { Viewer } from "./viewer.js" */
/**
 * What the browser keeps between visits. Each property is one entry of its storage.
 * @typedef {object} Saved
 * @property {Ticket[]} games
 * @property {Days} days
 * @property {Progress} puzzles
 * @property {PuzzleName} lastPuzzle
 * @property {Setup} setup
 * @property {Displays} displays
 */
/**
 * @typedef {object} State
 * @property {Saved} saved
 * @property {string | null} lastGameId The game that is open, or that was open last.
 * @property {Game} [game] The table shows a game or a puzzle, never both.
 * @property {Puzzle} [puzzle]
 * @property {Viewer} [viewer] A replay or a proof, which covers the game or the puzzle while it is open.
 * @property {string} message Why the last action failed, or what else the player must be told.
 * @property {number} actionCount How many of the player's actions are running or queued.
 * @property {boolean} isArriving Whether a link's game is waiting for the server to come back.
 * @property {boolean} showsWholeBoard Whether a large board is shrunk to fit a phone.
 * @property {number} now Milliseconds since 1970, as of the last full minute or later.
 * @property {number} stopwatch Milliseconds since the page loaded. It is kept up only while a clock runs.
 */

/** @type {State} */
export const INITIAL_STATE = {
  saved: {
    games: [],
    days: {},
    puzzles: NO_PROGRESS,
    lastPuzzle: { kind: "trap", number: 1 },
    setup: DEFAULT_SETUP,
    displays: { winner: false, cells: false, ring: false },
  },
  lastGameId: null,
  message: "",
  actionCount: 0,
  isArriving: false,
  showsWholeBoard: false,
  now: 0,
  stopwatch: 0,
};

const MINUTE_MS = 60_000;

/** @param {State} state */
export function isIdle({ actionCount, isArriving }) {
  return actionCount === 0 && !isArriving;
}

/** @type {(state: State, changes: Partial<Saved>) => State} */
export function withSaved(state, changes) {
  return { ...state, saved: { ...state.saved, ...changes } };
}

/** @type {(state: State, changes: Partial<Setup>) => State} */
export function withSetup(state, changes) {
  return withSaved(state, { setup: changeSetup(state.saved.setup, changes) });
}

/** @type {(state: State, message: string) => State} */
export function withMessage(state, message) {
  return { ...state, message };
}

/** @type {(state: State) => State} */
export function withActionQueued(state) {
  return { ...state, actionCount: state.actionCount + 1, message: "" };
}

/** @type {(state: State) => State} */
export function withActionDone(state) {
  const puzzle = state.puzzle && { ...state.puzzle, pendingWall: undefined };
  const done = { ...state, puzzle, actionCount: state.actionCount - 1 };
  return withGameFields(done, { pendingWall: undefined });
}

/**
 * Lets time pass. The state stays the same object while nothing that the page shows would change.
 * @type {(state: State, now: number, stopwatch: number) => State}
 */
export function withTime(state, now, stopwatch) {
  const isSameMinute = Math.floor(now / MINUTE_MS) === Math.floor(state.now / MINUTE_MS);
  const hasClock = state.game !== undefined && isClockRunning(state.game);
  return isSameMinute && !hasClock ? state : { ...state, now, stopwatch };
}

/** @type {(state: State, changes: Partial<Game>) => State} */
export function withGameFields(state, changes) {
  return state.game ? { ...state, game: { ...state.game, ...changes } } : state;
}

/** @type {(state: State, ticket: Ticket) => State} */
export function withTicketSaved(state, ticket) {
  return withSaved(state, { games: withTicket(state.saved.games, ticket) });
}

/** @type {(state: State, changes: Partial<Ticket>) => State} */
function withTicketFields(state, changes) {
  if (!state.game) return state;
  const ticket = { ...state.game.ticket, ...changes };
  return withTicketSaved(withGameFields(state, { ticket }), ticket);
}

/**
 * Works out the open game's score, and saves how the game stands.
 * @type {(state: State) => State}
 */
function withProgressSaved(state) {
  if (!state.game) return state;
  const game = { ...state.game, score: scoreOf(state.game) };
  const saved = withSaved({ ...state, game }, { days: withDailyGame(state.saved.days, game) });
  const isFirstMove = !game.ticket.hasMoves && hasOwnMoves(game);
  return isFirstMove ? withTicketFields(saved, { hasMoves: true }) : saved;
}

/**
 * Opens a game, and leaves the list of games in its order.
 * @type {(state: State, game: Game) => State}
 */
export function withPreviousGame(state, game) {
  const opened = { ...state, game, puzzle: undefined, viewer: undefined, lastGameId: game.session.id };
  return withProgressSaved(withTicketSaved(opened, game.ticket));
}

/**
 * Opens a game, so that "Previous game" leads to the one that was open.
 * @type {(state: State, game: Game) => State}
 */
export function withGame(state, game) {
  const left = findTicket(state.saved.games, state.lastGameId);
  const earlier = left ? withTicketFirst(state.saved.games, left) : state.saved.games;
  return withPreviousGame(withSaved(state, { games: withTicketFirst(earlier, game.ticket) }), game);
}

/**
 * Takes in a state of the session, from a reply or an event. Those can overtake each other, so a state that
 * is no newer than the present one is ignored unless it is authoritative.
 * @param {State} state
 * @param {Session} session
 * @param {boolean} isAuthoritative Whether this is the server's present state, whatever its version.
 * @param {number} stopwatch
 * @returns {State}
 */
export function withSession(state, session, isAuthoritative, stopwatch) {
  const { game } = state;
  if (game?.session.id !== session.id) return state;

  const isNewer = session.version > game.session.version;
  const hasChanged = isAuthoritative ? session.etag !== game.session.etag : isNewer;
  if (!hasChanged) return isAuthoritative ? withSameSession(state, game, session, stopwatch) : state;

  const message = isNewer
    ? rematchMessage(state, game, session)
    : t("The server lost the last moves. This is the board now.");
  const changes = { session, receivedAt: stopwatch, unconfirmed: undefined };
  const changed = withGameFields({ ...state, message, stopwatch }, changes);
  if (positionKey(session) === positionKey(game.session)) return changed;

  const forgotten = { hint: undefined, pendingWall: undefined, par: undefined };
  return withProgressSaved(withGameFields({ ...changed, viewer: undefined }, forgotten));
}

/**
 * What the friend has just done about a rematch, if the table would not show it.
 * @type {(state: State, game: Game, session: Session) => string}
 */
function rematchMessage(state, game, session) {
  const offer = rematchOffer({ ...game, session });
  if (offer === "friend" && state.viewer)
    return t("Your friend would like a rematch, with the sides swapped.");

  // While an action runs, it is the player who withdraws the offer.
  const isOfferGone = rematchOffer(game) === "me" && !offer && !session.rematch.id;
  const isDeclined = isOfferGone && session.status !== "playing" && isIdle(state);
  return isDeclined ? t("Your friend has declined the rematch.") : "";
}

/**
 * The server has confirmed that the session has not changed.
 * @type {(state: State, game: Game, session: Session, stopwatch: number) => State}
 */
function withSameSession(state, game, session, stopwatch) {
  if (game.unconfirmed) {
    const message =
      game.unconfirmed === "undo"
        ? t("Your undo did not arrive. Try it again.")
        : t("Your last move did not arrive. Play it again.");
    return withGameFields({ ...state, message }, { unconfirmed: undefined });
  }

  // The stopwatch may pause while a phone sleeps, so a later reading of the server's clock is taken over.
  const hasLaterClock = (session.clock?.now ?? "") > (game.session.clock?.now ?? "");
  return hasLaterClock ? withGameFields({ ...state, stopwatch }, { session, receivedAt: stopwatch }) : state;
}

/** @type {(state: State, change: Change) => State} */
export function withUnconfirmed(state, change) {
  const message = t("The server has not answered. The board will catch up when it does.");
  return withGameFields({ ...state, message }, { unconfirmed: change });
}

/** @type {(state: State, id: string) => State} */
export function withGameGone(state, id) {
  if (state.game?.session.id !== id) return state;
  return withGameFields({ ...state, viewer: undefined }, { isGone: true });
}

/** @type {(state: State) => State} */
export function withUndoCounted(state) {
  return withTicketFields(state, { undos: (state.game?.ticket.undos ?? 0) + 1 });
}

/** @type {(state: State, hint: Schemas["SessionHint"]) => State} */
export function withHint(state, hint) {
  const { game } = state;
  // Asking twice in one position counts as one hint.
  if (!game || game.hint || hint.version !== game.session.version) return state;
  return withTicketFields(withGameFields(state, { hint }), { hints: (game.ticket.hints ?? 0) + 1 });
}

/** @type {(state: State, advice: Advice) => State} */
export function withAdvice(state, advice) {
  if (!state.game) return state;
  const advised = withGameFields(state, { advice });
  if (advice.failure) return advised;
  return withTicketFields(advised, { coached: true, rings: ringsWith(state.game, advice.enclosure) });
}

/** @type {(state: State, par: Schemas["Par"] | null) => State} */
export function withPar(state, par) {
  return withProgressSaved(withGameFields(state, { par }));
}

/**
 * Opens a viewer. A proof of a game that is still being played counts as help from the coach.
 * @type {(state: State, viewer: Viewer) => State}
 */
export function withViewer(state, viewer) {
  const opened = { ...state, viewer };
  return state.game && isPlaying(state.game) ? withTicketFields(opened, { coached: true }) : opened;
}

/** @type {(state: State, change: (viewer: Viewer) => Viewer | undefined) => State} */
export function withViewerChanged(state, change) {
  return state.viewer ? { ...state, viewer: change(state.viewer) } : state;
}

/** @type {(state: State, puzzle: Puzzle) => State} */
export function withPuzzle(state, puzzle) {
  const lastPuzzle = { kind: puzzle.kind, number: puzzle.number };
  return withSaved({ ...state, puzzle, game: undefined, viewer: undefined }, { lastPuzzle });
}

/** @type {(state: State, wall: Schemas["Cell"], analysis: Schemas["Analysis"]) => State} */
export function withPuzzleWall(state, wall, { winner, best_move }) {
  if (!state.puzzle) return state;
  if (winner === "unknown") return withMessage(state, t("Not settled in time."));

  const puzzle = afterWall(state.puzzle, wall, winner === "catcher", best_move ?? null);
  const played = { ...state, puzzle };
  if (puzzle.miss) return withPuzzleMark(played, "missed");
  return puzzle.isSolved ? withPuzzleMark(played, "solved") : played;
}

/** @type {(state: State, event: "missed" | "solved" | "shown") => State} */
export function withPuzzleMark(state, event) {
  if (!state.puzzle) return state;
  return withSaved(state, { puzzles: withMark(state.saved.puzzles, state.puzzle, event) });
}
