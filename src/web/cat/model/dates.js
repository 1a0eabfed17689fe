// Dates such as "2026-12-25", by the player's own calendar.

/** @param {number} time Milliseconds since 1970. */
export function localDate(time) {
  const date = new Date(time);
  const sameDateInUtc = Date.UTC(date.getFullYear(), date.getMonth(), date.getDate());
  return utcDate(new Date(sameDateInUtc));
}

/**
 * @param {string} date
 * @param {number} count
 */
export function addDays(date, count) {
  const moved = new Date(date);
  moved.setUTCDate(moved.getUTCDate() + count);
  return utcDate(moved);
}

/** @param {number} time Milliseconds since 1970. */
export function minutesUntilTomorrow(time) {
  const date = new Date(time);
  const midnight = new Date(date.getFullYear(), date.getMonth(), date.getDate() + 1);
  return Math.ceil((midnight.getTime() - time) / 60_000);
}

/** @param {Date} date */
function utcDate(date) {
  return date.toISOString().split("T")[0];
}
