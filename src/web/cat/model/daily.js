// The daily board, which changes at the player's own midnight, and the streak of days won in this browser.

import { counted, t } from "../../language.js";
import { cellKey, cellsPlayedBy } from "./cells.js";
import { addDays, localDate, minutesUntilTomorrow } from "./dates.js";

/** @import { Game } from "./game.js" */
/** @import { Score } from "./score.js" */
/**
 * What the browser stores about one day.
 * @typedef {object} Day
 * @property {string} id The session's id.
 * @property {string[]} walls The `cellKey` of each wall played. If the session is lost, these rebuild it, so
 *   that the player neither loses the game nor gets a second try.
 * @property {Score} [score] Set once the day's game is over.
 */
/** @typedef {Record<string, Day | undefined>} Days By date. */

/**
 * The request body that creates a day's session. The date is the seed, so everyone gets the same board.
 * @param {string} date
 */
export function dailyRequest(date) {
  return { seed: date.replaceAll("-", ""), deal: "winnable", ranked: true };
}

/**
 * Records how a game stands, if it is a daily game. Only a day's first finished game counts.
 * @param {Days} days
 * @param {Game} game
 * @returns {Days}
 */
export function withDailyGame(days, { ticket, session, score }) {
  if (!ticket.day) return days;
  const stored = days[ticket.day];
  const walls = cellsPlayedBy(session.moves, "catcher").map(cellKey);
  if (!stored?.score) return { ...days, [ticket.day]: { id: session.id, walls, score } };

  // Par arrives after the end, and is the same for every game on this board.
  const par = stored.score.par ?? score?.par;
  return { ...days, [ticket.day]: { ...stored, id: session.id, score: { ...stored.score, par } } };
}

/**
 * The number of days won in a row. Until today's game is over, the count ends with yesterday.
 * @param {Days} days
 * @param {string} today
 */
export function streak(days, today) {
  // A player who has travelled west may have played tomorrow's board already.
  const tomorrow = addDays(today, 1);
  const lastDay = [tomorrow, today].find((date) => days[date]?.score) ?? addDays(today, -1);

  let count = 0;
  while (days[addDays(lastDay, -count)]?.score?.won) count++;
  return count;
}

/**
 * @param {Days} days
 * @param {number} now
 */
export function streakInWords(days, now) {
  return t("Streak: {}.", counted("{} days", streak(days, localDate(now))));
}

/** @param {number} now */
export function nextBoardInWords(now) {
  const minutes = minutesUntilTomorrow(now);
  return t("Next board in {} h {} min.", Math.floor(minutes / 60), minutes % 60);
}
