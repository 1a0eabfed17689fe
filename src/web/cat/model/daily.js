// The daily board, which changes at midnight UTC, and the streak of days won in this browser.

import { setEnabled, setText } from "../../dom.js";
import { counted, sentences, t } from "../../language.js";
import { load, save } from "../../storage.js";
import { dailyLink } from "./links.js";
import { parInWords } from "./score.js";
import { findTicket } from "./tickets.js";

/** @import { Schemas } from "../../api.js" */
/** @import { Game } from "./game.js" */
/**
 * What the browser stores about one day. `won` and `walls` are missing until the day's game is over.
 * @typedef {object} DailyResult
 * @property {string} id The session's id.
 * @property {boolean} [won]
 * @property {number} [walls] How many walls the player placed.
 * @property {Schemas["Par"]} [par]
 */

const DAY_MS = 24 * 60 * 60 * 1000;

/** Today's date in UTC, or an earlier one, such as "2026-12-25". */
export function utcDate(daysAgo = 0) {
  const time = new Date(Date.now() - daysAgo * DAY_MS);
  return time.toISOString().split("T")[0];
}

/** @returns {Record<string, DailyResult | undefined>} The results by date. */
function loadResults() {
  return load("daily", {});
}

function todaysResult() {
  return loadResults()[utcDate()];
}

/**
 * The request body that creates a day's session. The date is the seed, so everyone gets the same board.
 * @param {string} date
 */
export function dailyBoard(date) {
  return { seed: date.replaceAll("-", ""), deal: "winnable", ranked: true };
}

export function todaysTicket() {
  return findTicket(todaysResult()?.id);
}

/**
 * Stores how a game stands, if it is a daily game. Only a day's first finished game counts.
 * @param {Game} game
 * @param {Schemas["Par"]} [par]
 */
export function saveDailyResult({ session, ticket }, par) {
  if (!ticket.day) return;
  const results = loadResults();
  const stored = results[ticket.day];

  let outcome = {};
  if (stored?.walls) outcome = stored;
  else if (session.winner) outcome = { won: session.winner === "catcher", walls: session.walls_used };

  // Only par's numbers are shown later, so its list of walls is not stored.
  const parToStore = par ? { ...par, walls: [] } : stored?.par;
  results[ticket.day] = { ...outcome, id: session.id, par: parToStore };
  save("daily", results);
}

/** The number of days won in a row. Until today's game is over, the count ends with yesterday. */
function streak() {
  const results = loadResults();
  const firstDaysAgo = todaysResult()?.walls ? 0 : 1;
  let days = 0;
  while (results[utcDate(firstDaysAgo + days)]?.won) days++;
  return days;
}

function streakInWords() {
  return t("Streak: {}.", counted("{} days", streak()));
}

/** Today's score, which is empty until today's game is over. */
function scoreInWords() {
  const { won, walls, par } = todaysResult() ?? {};
  if (!walls) return "";
  const outcome = won ? t("Caught with {}.", counted("{} walls", walls)) : t("The cat got away.");
  return sentences(outcome, parInWords(par));
}

/** The text that "Copy the result" copies. */
export function dailyResultToShare() {
  return [`nimcat ${utcDate()} 🐈`, sentences(scoreInWords(), streakInWords()), dailyLink()].join("\n");
}

/** Updates the daily board's card. */
export function showDaily() {
  const score = scoreInWords();
  const status = score || t("The same board for everyone, and one try.");
  setText("daily-status", sentences(status, streakInWords()));
  setEnabled("share-result", score !== "");
}
