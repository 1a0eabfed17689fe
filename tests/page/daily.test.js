// The daily board's dates and streak, and the migration of what earlier releases stored.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { streak, withDailyGame } from "../../src/web/cat/model/daily.js";
import { localDate, minutesUntilTomorrow } from "../../src/web/cat/model/dates.js";
import { migrate } from "../../src/web/migration.js";
import { ESCAPE, frozen, stateWith } from "./samples.js";

const NOTHING_STORED = { game: null, current: null, tickets: [], shelf: [], daily: {}, coach: [] };

/** The streak in a time zone, after migrating wins on these dates in UTC. */
function streakAfterMigration(zone, time, wonDates) {
  process.env.TZ = zone;
  const daily = Object.fromEntries(wonDates.map((date) => [date, { id: date, won: true, walls: 9 }]));
  const { days } = migrate(frozen({ ...NOTHING_STORED, daily }), new Date(time));
  return streak(days, localDate(Date.parse(time)));
}

test("the day is the player's own, also when the clocks change", () => {
  process.env.TZ = "America/Los_Angeles";
  assert.equal(localDate(Date.parse("2027-03-04T01:00Z")), "2027-03-03");
  assert.equal(minutesUntilTomorrow(Date.parse("2027-03-14T00:00-08:00")), 23 * 60);
  process.env.TZ = "Pacific/Kiritimati";
  assert.equal(localDate(Date.parse("2026-12-31T10:30Z")), "2027-01-01");
});

test("a streak lasts until today's game is lost, or a day is missed", () => {
  const won = { score: { won: true } };
  const days = { "2027-02-27": won, "2027-02-28": won, "2027-03-01": won };
  assert.equal(streak(days, "2027-03-01"), 3);
  assert.equal(streak({ ...days, "2027-03-02": { walls: ["0.0"] } }, "2027-03-02"), 3);
  assert.equal(streak({ ...days, "2027-03-02": { score: { won: false } } }, "2027-03-02"), 0);
  assert.equal(streak(days, "2027-03-03"), 0);
});

test("a day keeps its walls, and only its first result", () => {
  const day = "2027-03-02";
  const { days } = stateWith(ESCAPE, { day }).saved;
  assert.deepEqual(days[day].walls, ["6.0", "6.1", "6.2"]);

  const { game } = stateWith({ id: "b", status: "trapped", winner: "catcher" }, { day });
  assert.equal(withDailyGame(days, game)[day].score.won, false);
});

test("a streak that was counted in UTC carries over in every time zone", () => {
  const dates = ["2027-03-01", "2027-03-02"];
  // At each of these times, it is 2 or 3 March in UTC, so the streak was still alive.
  assert.equal(streakAfterMigration("America/Los_Angeles", "2027-03-01T17:00-08:00", dates), 2);
  assert.equal(streakAfterMigration("America/Los_Angeles", "2027-03-03T15:00-08:00", dates), 2);
  assert.equal(streakAfterMigration("Europe/London", "2027-03-03T23:00Z", dates), 2);
  assert.equal(streakAfterMigration("Asia/Tokyo", "2027-03-03T20:00+09:00", dates), 2);
  assert.equal(streakAfterMigration("Asia/Tokyo", "2027-03-04T08:00+09:00", dates), 2);
});

test("the migration revives no streak that had ended", () => {
  assert.equal(streakAfterMigration("Asia/Tokyo", "2027-03-05T08:00+09:00", ["2027-03-02"]), 0);
  assert.equal(streakAfterMigration("Europe/London", "2027-03-04T00:30Z", ["2027-03-02"]), 0);
});

test("the migration keeps each key and count, in the order of Previous game", () => {
  process.env.TZ = "UTC";
  const stored = JSON.parse(readFileSync(new URL("stored-by-b598941.json", import.meta.url), "utf8"));
  const old = Object.entries(stored).map(([key, value]) => [key.replace("nimcat.", ""), value]);
  const { games, days, displays } = migrate(
    { ...NOTHING_STORED, ...Object.fromEntries(old) },
    new Date("2026-12-28"),
  );

  assert.deepEqual(JSON.parse(JSON.stringify(games)), [
    { id: "SOLO_ID", key: "SOLO_KEY", hints: 2, undos: 1, coached: true, rings: {}, hasMoves: true },
    { id: "FRIEND_ID", key: "FRIEND_KEY", seat: "catcher", hasMoves: true },
    { id: "second-day", key: "00000000000000000000000000000002", day: "2026-12-27", hasMoves: true },
  ]);
  assert.deepEqual([days["2026-12-25"].score.won, days["2026-12-27"].score.par.at_most], [false, 8]);
  assert.deepEqual(displays, { winner: false, cells: false, ring: true });
});
