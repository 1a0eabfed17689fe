// The daily board, which changes at midnight UTC, and the streak of days won in this browser.

import { setEnabled, setText } from "../dom.js";
import { counted, sentences, t } from "../language.js";
import { load, save } from "../storage.js";
import { dailyLink } from "./links.js";
import { parInWords } from "./result.js";
import { findTicket } from "./tickets.js";

/** @import { Schemas } from "../api.js" */
/** @import { Game } from "./game.js" */
/** @typedef {{ id: string, won?: boolean, walls?: number, par?: Schemas["Par"] }} Entry A day's first game. */

const DAY_MS = 24 * 60 * 60 * 1000;

/** @param {number} [daysAgo] @returns {string} such as 2026-12-25 */
export const utcDate = (daysAgo = 0) => new Date(Date.now() - daysAgo * DAY_MS).toISOString().slice(0, 10);

/** @returns {Record<string, Entry | undefined>} */
const entries = () => load("daily", {});

/** The body for a day's session. @param {string} date @returns {object} */
export const dailyBoard = (date) => ({ seed: date.replaceAll("-", ""), deal: "winnable", ranked: true });

export const todaysTicket = () => findTicket(entries()[utcDate()]?.id);

/** Notes how a game stands, if it is a daily one. A day's first result is the one that counts. @param {Game} game @param {Schemas["Par"]} [par] */
export function saveDailyResult({ session: { id, winner, walls_used }, ticket }, par) {
  if (!ticket.day) return;
  const known = entries()[ticket.day];
  const result = known?.walls ? known : winner && { won: winner === "catcher", walls: walls_used };
  save("daily", {
    ...entries(),
    [ticket.day]: { ...result, id, par: par ? { ...par, walls: [] } : known?.par },
  });
}

/** The days won in a row. Today does not break it until it is lost. @returns {number} */
function streak() {
  const [all, first] = [entries(), entries()[utcDate()]?.walls ? 0 : 1];
  let days = 0;
  while (all[utcDate(first + days)]?.won) days++;
  return days;
}

/** @returns {string} empty until today's game is over */
function score() {
  const { won, walls, par } = entries()[utcDate()] ?? {};
  if (!walls) return "";
  return sentences(
    won ? t("Caught with {}.", counted("{} walls", walls)) : t("The cat got away."),
    parInWords(par),
  );
}

const streakInWords = () => t("Streak: {}.", counted("{} days", streak()));

export const dailyResultToShare = () =>
  [`nimcat ${utcDate()} 🐈`, sentences(score(), streakInWords()), dailyLink()].join("\n");

export function showDaily() {
  setText(
    "daily-status",
    sentences(score() || t("The same board for everyone, and one try."), streakInWords()),
  );
  setEnabled("share-result", score() !== "");
}
