//! Steps that many tests share.

use std::process::Command;
use std::sync::Arc;
use std::time::Duration;

use nimcat::service::opponent::Strategies;
use nimcat::service::scheduler::{Scheduler, SchedulerConfig};
use nimcat::service::sessions::{Sessions, Store};

use crate::server::{Reply, Server, request};
use crate::sqlite::{OPEN_BOARD, WALL};

/// The session service on `store`, in this process and with the real opponents.
pub fn sessions_in(store: Arc<dyn Store>, ttl: Duration) -> Sessions {
    let scheduler = Scheduler::new(SchedulerConfig::default(), Arc::new(|_, _| ()));
    Sessions::new(store, Arc::new(Strategies(Arc::new(scheduler))), ttl)
}

/// The paths of new sessions that have one wall each.
pub fn games(server: &Server, count: usize) -> Vec<String> {
    let game = |_| {
        let session = server.session(OPEN_BOARD);
        assert_eq!(server.post(&format!("{session}/walls"), WALL).0, 200);
        session
    };
    (0..count).map(game).collect()
}

/// How many of these games the server still has, with their one wall.
pub fn count_intact(server: &Server, games: &[String]) -> usize {
    games.iter().filter(|game| server.get(game).json()["version"] == 1).count()
}

/// Places a wall, always with the same `Idempotency-Key`.
pub fn place_once(server: &Server, session: &str) -> Reply {
    request(&server.address, "POST", &format!("{session}/walls"), &[("idempotency-key", "a")], WALL).unwrap()
}

/// Runs the command, and gives its output.
#[track_caller]
pub fn succeeds(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8_lossy(&output.stdout).into_owned()
}
