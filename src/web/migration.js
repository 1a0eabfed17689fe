// Converts what earlier releases stored in the browser, and then deletes it. No other file knows those forms.

import { addDays, localDate } from "./cat/model/dates.js";
import { readLink } from "./cat/model/links.js";
import { load, save } from "./storage.js";

/** @import { Schemas } from "./api.js" */
/** @import { Displays } from "./cat/model/coach.js" */
/** @import { Days } from "./cat/model/daily.js" */
/** @import { Ticket } from "./cat/model/tickets.js" */
/**
 * The entries of earlier releases.
 * @typedef {object} OldEntries
 * @property {string | null} game The first release stored only the link of the last game, and not as JSON.
 * @property {string | null} current The id of the last game. This entry is still in use.
 * @property {(Ticket & { notes?: string, host?: unknown })[]} tickets
 * @property {string[]} shelf The ids of the games that "Previous game" opened, in order.
 * @property {Record<string, OldDay>} daily By the date in UTC.
 * @property {boolean[]} coach
 */
/** @typedef {{ id: string, won?: boolean, walls?: number, par?: Schemas["Par"] }} OldDay */

const OLD_KEYS = ["game", "tickets", "shelf", "daily", "coach"].map((name) => `nimcat.${name}`);

export function migrateStorage() {
  if (!hasOldEntries()) return;

  const old = {
    game: localStorage.getItem("nimcat.game"),
    current: load("current", null),
    tickets: load("tickets", []),
    shelf: load("shelf", []),
    daily: load("daily", {}),
    coach: load("coach", []),
  };
  const { games, days, displays, current } = migrate(old, new Date());

  // A tab that still runs an earlier release may write its entries again. They then only fill gaps.
  /** @type {Ticket[]} */
  const knownGames = load("games", []);
  const otherGames = games.filter(({ id }) => !knownGames.some((known) => known.id === id));
  const saves = [
    save("games", [...knownGames, ...otherGames]),
    save("days", { ...days, ...load("days", {}) }),
    save("displays", load("displays", displays)),
    save("current", current),
  ];
  if (saves.includes(false)) return;
  for (const key of OLD_KEYS) localStorage.removeItem(key);
}

function hasOldEntries() {
  try {
    return OLD_KEYS.some((key) => localStorage.getItem(key) !== null);
  } catch {
    // The browser's storage is blocked.
    return false;
  }
}

/**
 * @param {OldEntries} old
 * @param {Date} now
 * @returns {{ games: Ticket[], days: Days, displays: Displays, current: string | null }}
 */
export function migrate(old, now) {
  const [winner = false, cells = false, ring = false] = old.coach;
  const games = migrateTickets(old);
  return {
    games,
    days: carryStreakOver(migrateDays(old.daily), now),
    displays: { winner, cells, ring },
    current: games[0]?.id ?? null,
  };
}

/**
 * @param {OldEntries} old
 * @returns {Ticket[]} The last game first, then those of the shelf, and then the others.
 */
function migrateTickets({ game, current, tickets, shelf }) {
  const linked = readLink(game ?? "").ticket;
  const all = linked ? [...tickets, linked] : tickets;
  const ids = new Set([current, ...shelf, ...all.map(({ id }) => id)]);

  const migrated = [];
  for (const id of ids) {
    const found = all.find((ticket) => ticket.id === id);
    if (!found) continue;
    const { key, seat, day, hints, undos, coached, rings } = found;
    migrated.push({ id: found.id, key, seat, day, hints, undos, coached, rings, hasMoves: true });
  }
  return migrated;
}

/**
 * @param {OldEntries["daily"]} daily
 * @returns {Days}
 */
function migrateDays(daily) {
  /** @type {Days} */
  const days = {};
  for (const [date, { id, won = false, walls, par }] of Object.entries(daily)) {
    days[date] = { id, walls: [], score: walls ? { won, walls, par, trail: [] } : undefined };
  }
  return days;
}

/**
 * The old dates are those of UTC. East of Greenwich, a board that was won yesterday morning has the date of
 * the day before that, which would leave a gap. So such a streak is moved one day on.
 * @param {Days} days
 * @param {Date} now
 * @returns {Days}
 */
function carryStreakOver(days, now) {
  const today = localDate(now.getTime());
  const yesterday = addDays(today, -1);
  const isEastOfUtc = now.getTimezoneOffset() < 0;
  if (!isEastOfUtc || days[today]?.score || days[yesterday]?.score) return days;

  const moved = { ...days };
  for (let date = addDays(yesterday, -1); days[date]?.score?.won; date = addDays(date, -1)) {
    moved[addDays(date, 1)] = days[date];
    delete moved[date];
  }
  return moved;
}
