// The texts above the board, which tell the player how the game or the puzzle stands.

import { counted, dateInWords, sentences, t } from "../../language.js";
import { cellsPlayedBy, wayOut } from "./cells.js";
import { starOf } from "./coach.js";
import { nextBoardInWords, streakInWords } from "./daily.js";
import { localDate } from "./dates.js";
import { canCallOff, hasEnding, isMyTurn, isPlaying, isWithFriend, rematchOffer, seatOf } from "./game.js";
import { puzzleTitle } from "./puzzles.js";
import { gameScene, puzzleScene } from "./scene.js";
import { parInWords } from "./score.js";
import { LEVELS } from "./setup.js";
import { isSide } from "./sides.js";
import { viewerSlide } from "./viewer.js";
import { cellInWords, sideInWords } from "./words.js";

/** @import { Schemas } from "../../api.js" */
/** @import { Game, Session } from "./game.js" */
/** @import { Miss, Puzzle } from "./puzzles.js" */
/** @import { State } from "./state.js" */
/** @import { Slide } from "./viewer.js" */

/**
 * What the table shows.
 * @param {State} state
 * @returns {Slide | undefined} Nothing until a game or a puzzle has been opened.
 */
export function slideOf(state) {
  const { viewer, puzzle, game } = state;
  if (viewer) return viewerSlide(viewer);
  if (puzzle) return puzzleSlide(puzzle);
  if (!game) return undefined;

  const star = starOf(game, state.saved.displays);
  const spoken = sentences(
    t("The cat is at {}.", cellInWords(game.session.cat)),
    star && t("The star is at {}.", cellInWords(star)),
  );
  const scene = gameScene(game, state.saved.displays);
  return { scene, headline: headline(game), advice: advice(state, game), spoken };
}

/**
 * The small label that says what kind of game this is.
 * @param {State} state
 */
export function labelOf({ game, puzzle }) {
  if (puzzle) return t("Puzzle {}", puzzle.number);
  if (!game) return "";

  const { day, level } = game.ticket;
  const seat = seatOf(game);
  if (day) return t("Daily board, {}", dateInWords(day));
  if (level) return levelInWords(level);
  if (seat === null) return t("Watching");
  // The clocks say who is who.
  if (game.session.clock) return "";
  return isSide(seat) ? t("You are {}", sideInWords(seat)) : t("Both sides");
}

/**
 * @param {Game} game
 * @param {Schemas["Side"]} side
 */
export function clockName(game, side) {
  if (side === seatOf(game)) return t("You, {}", sideInWords(side));
  return side === "cat" ? t("Cat") : t("Catcher");
}

/** @param {number} level */
export function levelInWords(level) {
  return t("Level {}: {}", level, t(LEVELS[level - 1].name));
}

/**
 * Which of the buttons above the table stands for what is open.
 * @param {State} state
 * @returns {"solo" | "daily" | "puzzles" | "friend" | undefined}
 */
export function modeOf({ game, puzzle, now }) {
  if (puzzle) return "puzzles";
  if (!game || seatOf(game) === null) return undefined;
  if (game.ticket.day) return game.ticket.day === localDate(now) ? "daily" : undefined;
  return isWithFriend(game) ? "friend" : "solo";
}

/**
 * @param {Puzzle} puzzle
 * @returns {Slide}
 */
function puzzleSlide(puzzle) {
  const scene = puzzleScene(puzzle);
  const spoken = t("The cat is at {}.", cellInWords(scene.cat));
  const headline = puzzle.isSolved ? t("Solved!") : puzzleTitle(puzzle);
  return { scene, headline, advice: puzzleAdvice(puzzle), spoken };
}

/** @param {Puzzle} puzzle */
function puzzleAdvice({ record, miss, isSolved }) {
  if (miss) return sentences(t("Not that one."), missInWords(record, miss), t("Try another cell."));
  if (!record.max_walls) {
    if (isSolved) return t("After any other wall, the cat could get out.");
    return t("Only one wall keeps the cat from getting out. Which?");
  }

  if (isSolved) return t("Caught with {}.", counted("{} walls", record.max_walls));
  const wallsUsed = cellsPlayedBy(record.moves, "catcher").length;
  const wallsLeft = counted("{} walls", record.max_walls - wallsUsed);
  return sentences(wallsUsed > 0 && t("Right!"), t("Leave the cat no step. You have {} left.", wallsLeft));
}

/**
 * @param {Schemas["GameRecord"]} record
 * @param {Miss} miss
 */
function missInWords({ max_walls }, { reply }) {
  if (!reply) return t("The cat would still have a step.");
  if (max_walls) return t("The cat would step to the red dot, and outlast your walls.");
  return t("The cat would step to the red dot, and force its way out.");
}

/** @param {Session} session A session that is over. */
function outcomeInWords({ status, winner }) {
  const catHasWon = winner === "cat";
  if (status === "resigned") return catHasWon ? t("The catcher resigned.") : t("The cat resigned.");
  if (status === "out_of_walls") return t("The catcher ran out of walls.");
  if (status === "timed_out") {
    return catHasWon ? t("The catcher ran out of time.") : t("The cat ran out of time.");
  }
  return catHasWon ? t("The cat got away.") : t("The cat is caught.");
}

/**
 * Whose turn it is, or how the game ended.
 * @param {Game} game
 */
function headline(game) {
  const seat = seatOf(game);
  const { winner, to_move, open_seat } = game.session;
  if (game.isGone) return mayBeCalledOff(game) ? t("This game is gone") : t("This game has expired");

  if (winner) {
    const outcome = outcomeInWords(game.session);
    if (!isSide(seat)) return outcome;
    return sentences(outcome, winner === seat ? t("You win!") : t("You lose."));
  }

  if (open_seat) return seat ? t("Invite your friend") : t("Waiting for a second player…");
  if (!isSide(seat)) return to_move === "cat" ? t("The cat's turn") : t("The catcher's turn");
  if (!isWithFriend(game)) return seat === "cat" ? t("Get the cat out") : t("Trap the cat");
  if (to_move !== seat) return t("Your friend's turn");
  return seat === "cat" ? t("Your step") : t("Your wall");
}

/**
 * The server does not say why a game is gone.
 * @param {Game} game
 */
function mayBeCalledOff(game) {
  return !game.session.open_seat && canCallOff({ ...game, isGone: false });
}

/**
 * The text under the headline.
 * @param {State} state
 * @param {Game} game
 */
function advice(state, game) {
  if (game.isGone) {
    return mayBeCalledOff(game) ? t("It was called off, or has expired.") : t("The server no longer has it.");
  }
  const { day } = game.ticket;
  const isEarlierDay = day !== undefined && day < localDate(state.now);

  if (isPlaying(game)) {
    if (isEarlierDay)
      return t("This is the board of {}. You can finish it, or open today's.", dateInWords(day));
    return sentences(instruction(game), day && t("One try, with no hints and no undo."));
  }

  const summary = sentences(lengthInWords(game), game.score && parInWords(game.score));
  if (!day) return sentences(rematchNews(game), summary, helpInWords(game));
  const isTodaysWaiting = isEarlierDay && !state.saved.days[localDate(state.now)]?.score;
  const outlook = isTodaysWaiting ? t("Today's board is ready.") : nextBoardInWords(state.now);
  return sentences(summary, streakInWords(state.saved.days, state.now), outlook);
}

/**
 * What the player should do next, in a game that is not over.
 * @param {Game} game
 */
function instruction(game) {
  const { session, hint } = game;
  const seat = seatOf(game);
  if (seat === null) {
    return sentences(
      t("You are watching this game."),
      session.open_seat && t("To play, ask for the invitation."),
    );
  }
  if (session.open_seat) {
    return t(
      "The first to open your link plays {}. Anyone after that watches.",
      sideInWords(session.open_seat),
    );
  }
  if (hint?.move) return sentences(t("Try the star."), hintCaveat(hint, session.to_move));

  const side = seat === "both" ? session.to_move : seat;
  const isClockWaiting = session.clock !== null && !session.clock.deadline;
  const aim = isMyTurn(game) ? aimInWords(session, side) : t("You play {}.", sideInWords(side ?? "catcher"));
  return sentences(aim, isClockWaiting && t("The clock starts after the first move."));
}

/**
 * @param {Session} session
 * @param {Schemas["Side"] | null} side
 */
function aimInWords(session, side) {
  if (session.max_walls) {
    const wallsLeft = counted("{} walls", session.max_walls - session.walls_used);
    if (side === "cat") return t("Reach the green edge, or outlast {}.", wallsLeft);
    return t("Leave the cat no step. You have {} left.", wallsLeft);
  }

  const isShutIn = !wayOut(session);
  if (side === "cat") {
    if (isShutIn) return t("You are shut in. Last as long as you can.");
    return t("Step to a neighbour, and reach the green edge to win.");
  }
  if (isShutIn) return t("The cat is shut in. To win, leave it no cell to step to.");
  return t("Tap a cell to wall it. Keep the cat from the green edge.");
}

/**
 * A warning to go with a hint, unless its move is proved to win.
 * @param {Schemas["Hint"]} hint
 * @param {Schemas["Side"] | null} sideToMove
 */
function hintCaveat({ winner }, sideToMove) {
  if (winner === "unknown") return t("It was not settled who wins.");
  if (winner !== sideToMove) return t("This position is proved lost, so hope for a slip.");
  return "";
}

/**
 * The length of a game that ended in a catch or an escape. It is in steps for a player of the cat, and in
 * walls for everyone else.
 * @param {Game} game
 */
function lengthInWords(game) {
  const { status, winner, moves, walls_used } = game.session;
  if (hasEnding(game) || status === "out_of_walls") return "";
  if (seatOf(game) === "cat") {
    const steps = counted("{} steps", moves.length - walls_used);
    return winner === "cat" ? t("You got out in {}.", steps) : t("You lasted {}.", steps);
  }
  const walls = counted("{} walls", walls_used);
  return winner === "catcher" ? t("It took {}.", walls) : t("It got out after {}.", walls);
}

/**
 * The help that the player used, if any.
 * @param {Game} game
 */
export function helpInWords({ ticket: { hints = 0, undos = 0, coached } }) {
  return sentences(
    hints > 0 && t("You used {}.", counted("{} hints", hints)),
    undos > 0 && t("You took back {}.", counted("{} moves", undos)),
    coached && t("The coach helped."),
  );
}

/** @param {Game} game */
function rematchNews(game) {
  if (game.isRematchGone) return t("The rematch was called off, or has expired.");
  const offer = rematchOffer(game);
  if (offer === "friend") return t("Your friend would like a rematch, with the sides swapped.");
  if (offer === "me") return t("You have offered a rematch, with the sides swapped.");
  return "";
}
