//! A clock that is wrong for a while.

use std::fs;
use std::process::Command;
use std::time::Duration;

use nimcat::service::sessions::{ExpiryClock, ExpiryTimes};
use rusqlite::Connection;

use crate::redis::{Redis, key_of};
use crate::server::{Server, eventually, nimcat};
use crate::sqlite::{Folder, OPEN_BOARD, WALL};
use crate::support::{count_intact, games, succeeds};

const HOUR: i64 = 3_600_000;
const DAY: i64 = 24 * HOUR;
const SECOND: i64 = 1000;

/// A store's clock on a simulated machine. Times are in milliseconds.
struct Machine {
    clock: ExpiryClock,
    true_time: i64,
}

impl Machine {
    fn new() -> Self {
        Self { clock: ExpiryClock::new(Duration::from_hours(24)), true_time: 20_000 * DAY }
    }

    /// Runs for `time` with the clock `error` ahead. Gives the store's times at each second, minus the true time.
    async fn run(&mut self, time: i64, error: i64) -> Vec<ExpiryTimes> {
        let mut seen = Vec::new();
        for _ in 0..time / SECOND {
            tokio::time::advance(Duration::from_secs(1)).await;
            self.true_time += SECOND;
            let times = self.clock.read(Duration::from_millis((self.true_time + error) as u64));
            seen.push(ExpiryTimes {
                now: times.now - self.true_time,
                renew_from: times.renew_from - self.true_time,
                delete_until: times.delete_until - self.true_time,
            });
        }
        seen
    }
}

#[tokio::test(start_paused = true)]
async fn a_short_spell_of_a_wrong_clock_deletes_nothing_and_shortens_no_life() {
    for error in [2 * DAY, -2 * DAY] {
        for right_at_first in [SECOND, 2 * HOUR] {
            let mut machine = Machine::new();
            let mut seen = machine.run(right_at_first, 0).await;
            let spell = machine.run(HOUR - SECOND, error).await;
            assert!(spell.iter().all(|times| times.now == error));
            seen.extend(spell);
            seen.extend(machine.run(2 * HOUR, 0).await);
            assert!(seen.iter().all(|times| times.delete_until <= -HOUR && times.renew_from >= 0));
            assert_eq!(seen.pop(), Some(ExpiryTimes { now: 0, renew_from: 0, delete_until: -HOUR }));
        }
    }
}

#[tokio::test(start_paused = true)]
async fn a_clock_that_is_ahead_at_the_start_deletes_nothing_either() {
    let mut machine = Machine::new();
    let mut seen = machine.run(HOUR - SECOND, 2 * DAY).await;
    seen.extend(machine.run(2 * HOUR, 0).await);
    assert!(seen.iter().all(|times| times.delete_until <= -HOUR));
}

#[tokio::test(start_paused = true)]
async fn a_jump_that_lasts_is_believed() {
    for jump in [2 * DAY, -2 * DAY] {
        let mut machine = Machine::new();
        machine.run(SECOND, 0).await;
        let last = machine.run(HOUR + 2 * SECOND, jump).await.pop();
        assert_eq!(last, Some(ExpiryTimes { now: jump, renew_from: jump, delete_until: jump - HOUR }));
    }
}

#[tokio::test(start_paused = true)]
async fn each_jump_must_last_by_itself() {
    let mut machine = Machine::new();
    machine.run(2 * HOUR, 0).await;
    machine.run(HOUR - 5 * SECOND, 3 * SECOND).await;
    let spell = machine.run(HOUR - SECOND, 2 * DAY).await;
    assert!(spell.iter().all(|times| times.delete_until <= -HOUR));
}

/// Makes the programs that it starts see another time of day.
pub struct FakeClock(Folder);

impl FakeClock {
    pub fn new(offset: &str) -> Self {
        let clock = Self(Folder::new());
        clock.set(offset);
        clock
    }

    fn set(&self, offset: &str) {
        fs::write(self.0.path("next"), offset).unwrap();
        fs::rename(self.0.path("next"), self.0.path("offset")).unwrap();
    }

    pub fn server(&self, store: &str) -> Server {
        let library = succeeds(Command::new("faketime").args(["-m", "-f", "+0", "printenv", "LD_PRELOAD"]));
        let mut command = nimcat();
        command.env("LD_PRELOAD", library.trim()).env("FAKETIME_TIMESTAMP_FILE", self.0.path("offset"));
        command.env("FAKETIME_NO_CACHE", "1").env("FAKETIME_DONT_FAKE_MONOTONIC", "1");
        Server::spawn(command.args(["--listen", "127.0.0.1:0", "--store", store]))
    }
}

#[test]
#[ignore = "needs faketime"]
fn a_clock_that_runs_ahead_is_logged_and_ends_neither_a_game_nor_its_stream() {
    let folder = Folder::new();
    let clock = FakeClock::new("+0");
    let server = clock.server(&folder.store());
    let games = games(&server, 20);
    let mut stream = server.follow(&games[0]);
    clock.set("+2d");
    assert_eq!(count_intact(&server, &games), 0);
    server.await_log("clock has moved by +172");
    // Long enough for the stream to look for its session.
    std::thread::sleep(Duration::from_secs(6));
    clock.set("+0");
    assert_eq!(count_intact(&server, &games), 20);
    assert_eq!(server.post(&format!("{}/undo", games[0]), b"").0, 200);
    assert_eq!(stream.event()["version"], 2);
}

#[test]
#[ignore = "needs faketime"]
fn a_clock_that_is_behind_from_the_start_shortens_no_life() {
    let folder = Folder::new();
    let clock = FakeClock::new("-2d");
    // A game with a long clock can expire last although it was written days ago.
    folder.server(&[]).session(OPEN_BOARD);
    folder.execute(&format!(
        "UPDATE sessions SET revision = revision - {}, expires = expires + {DAY}",
        2 * DAY * 1000
    ));
    let old = folder.server(&[]).session(OPEN_BOARD);
    let server = clock.server(&folder.store());
    assert_eq!(server.post(&format!("{old}/walls"), WALL).0, 200);
    let mut played = games(&server, 1);
    played.push(old);
    clock.set("+0");
    assert_eq!(count_intact(&server, &played), 2);
}

#[test]
#[ignore = "needs redis-server"]
fn redis_renews_from_its_latest_write_when_its_clock_is_behind_that() {
    let redis = Redis::start();
    let old = redis.replica().session("");
    // To the store, a write from two days ahead is the same as a clock that is two days behind.
    let micros = (2 * DAY * 1000).to_string();
    let latest_write = redis.run::<i64>(&["HINCRBY", &key_of(&old), "revision", &micros]) / 1000;
    let server = redis.replica();
    server.await_metric("nimcat_sessions", 1.0);
    let expires = redis.run::<i64>(&["HGET", &key_of(&server.session("")), "expires"]);
    assert!(expires >= latest_write + DAY);
}

/// To a store, a clock that is two days ahead is the same as expiries that are two days earlier.
fn hides_games_and_deletes_only_for_room(server: &Server, shift_expiries: impl Fn(&[String], i64)) {
    let games = games(server, 5);
    shift_expiries(&games, -2 * DAY);
    assert_eq!(count_intact(server, &games), 0);
    assert_eq!(server.post(&format!("{}/undo", games[0]), b"").0, 404);
    // The count comes from the pass that would have deleted them.
    server.await_metric("nimcat_sessions", 0.0);
    let newcomer = server.session("");
    shift_expiries(&games, 2 * DAY);
    assert_eq!(count_intact(server, &games), 4);
    assert_eq!(server.get(&newcomer).status, 200);
    server.await_metric("nimcat_sessions", 5.0);
}

#[test]
fn sqlite_hides_expired_games_at_once_and_deletes_only_one_for_a_newcomer() {
    let folder = Folder::new();
    hides_games_and_deletes_only_for_room(&folder.server(&["--max-sessions", "5"]), |_, shift| {
        let database = Connection::open(folder.file()).unwrap();
        database.execute("UPDATE sessions SET expires = expires + ? WHERE number <= 5", [shift]).unwrap();
    });
}

#[test]
#[ignore = "needs redis-server"]
fn redis_hides_expired_games_at_once_and_deletes_only_one_for_a_newcomer() {
    let redis = Redis::start();
    let server = Server::start(&["--store", &redis.url(), "--max-sessions", "5"]);
    hides_games_and_deletes_only_for_room(&server, |games, shift| {
        let shift = shift.to_string();
        let creator = redis.run::<Vec<String>>(&["KEYS", "nimcat:creator:*"]).remove(0);
        for game in games.iter().filter(|game| redis.run(&["EXISTS", &key_of(game)])) {
            redis.run::<()>(&["HINCRBY", &key_of(game), "expires", &shift]);
            for set in ["nimcat:expiries", &creator] {
                redis.run::<()>(&["ZINCRBY", set, &shift, game.rsplit('/').next().unwrap()]);
            }
        }
    });
}

#[test]
#[ignore = "needs redis-server"]
fn redis_is_left_empty_a_while_after_its_sessions_have_expired() {
    let redis = Redis::start();
    let server = Server::start(&["--store", &redis.url(), "--session-ttl", "1s"]);
    for _ in 0..20 {
        server.session("");
    }
    eventually(|| (redis.run::<i64>(&["DBSIZE"]) == 0).then_some(()));
}
