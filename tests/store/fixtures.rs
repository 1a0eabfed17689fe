//! The sessions in `tests/data/b598941`, which that release stored, and what each of them holds.
//!
//! Between them they have every variant of every stored enum. The values are those that the release answered over
//! HTTP when it made the sessions, so they do not depend on the code that reads the files.

use nimcat::games::cat::deal::Deal;
use nimcat::games::cat::strategy::Strategy;
use nimcat::games::cat::{Side, WinRule};
use nimcat::service::sessions::{Change, Seat, SessionOptions};
use nimcat::wire::cat::PlayAs;

/// A SQLite file of schema 1 that holds all of [`FIXTURES`].
pub const SQLITE_FILE: &[u8] = include_bytes!("../data/b598941/games.db");

pub const FIXTURES: [Fixture; 7] =
    [UNDO_AND_RESTART, WALL_FOLLOWER, TWO_DISTANCE, PERFECT, GREEDY, EVERY_SEAT, RANKED];

/// A stored session, and its contents. A cell is a row and a column.
pub struct Fixture {
    pub json: &'static str,
    /// The session's id in [`SQLITE_FILE`].
    pub id: &'static str,
    pub size: (u8, u8),
    /// `cat`, `walls` and `to_move` describe the start of the game.
    pub cat: (u8, u8),
    pub walls: &'static [(u8, u8)],
    pub to_move: Side,
    pub win_rule: WinRule,
    pub moves: &'static [(u8, u8)],
    pub options: SessionOptions,
    pub version: u64,
    pub expires_at: &'static str,
    pub ranked: bool,
    pub keys: &'static [(Seat, &'static str)],
    /// The requests that the session remembers. The first had the idempotency key `key-1` and made version 1, and so on.
    pub requests: &'static [RememberedRequest],
}

pub struct RememberedRequest {
    pub seat: Seat,
    pub change: Change,
    pub moves_before: usize,
    pub moves_after: &'static [(u8, u8)],
    pub expires_at: &'static str,
}

const fn wall(row: i64, col: i64) -> Change {
    Change::Play { side: Side::Catcher, row, col }
}

const fn step(row: i64, col: i64) -> Change {
    Change::Play { side: Side::Cat, row, col }
}

/// A session without keys that remembers each kind of change.
const UNDO_AND_RESTART: Fixture = Fixture {
    json: include_str!("../data/b598941/undo-and-restart.json"),
    id: "ff7663cc-7ad4-4a7f-9a75-f8ddbc74eda0",
    size: (11, 11),
    cat: (5, 5),
    walls: &[(0, 0), (0, 8), (3, 3), (4, 2), (5, 9), (6, 1), (6, 3), (9, 1)],
    to_move: Side::Catcher,
    win_rule: WinRule::Trapped,
    moves: &[(0, 1), (6, 6)],
    options: SessionOptions {
        play_as: PlayAs::Catcher,
        opponent: Some(Strategy::ShortestPath),
        seed: Some(1),
        deal: Some(Deal::Random),
        clock: None,
    },
    version: 5,
    expires_at: "2026-12-30T13:48:56Z",
    ranked: false,
    keys: &[],
    requests: &[
        RememberedRequest {
            seat: Seat::Owner,
            change: wall(8, 7),
            moves_before: 0,
            moves_after: &[(8, 7), (4, 5)],
            expires_at: "2026-12-30T13:48:52Z",
        },
        RememberedRequest {
            seat: Seat::Owner,
            change: wall(2, 4),
            moves_before: 2,
            moves_after: &[(8, 7), (4, 5), (2, 4), (3, 5)],
            expires_at: "2026-12-30T13:48:53Z",
        },
        RememberedRequest {
            seat: Seat::Owner,
            change: Change::Undo,
            moves_before: 4,
            moves_after: &[(8, 7), (4, 5)],
            expires_at: "2026-12-30T13:48:54Z",
        },
        RememberedRequest {
            seat: Seat::Owner,
            change: Change::Restart,
            moves_before: 2,
            moves_after: &[],
            expires_at: "2026-12-30T13:48:55Z",
        },
        RememberedRequest {
            seat: Seat::Owner,
            change: wall(0, 1),
            moves_before: 0,
            moves_after: &[(0, 1), (6, 6)],
            expires_at: "2026-12-30T13:48:56Z",
        },
    ],
};

const WALL_FOLLOWER: Fixture = Fixture {
    json: include_str!("../data/b598941/wall-follower.json"),
    id: "624317ed-0da3-49e6-9aca-9dbb583e270d",
    size: (11, 11),
    cat: (5, 5),
    walls: &[
        (3, 1),
        (4, 2),
        (4, 3),
        (4, 10),
        (5, 1),
        (5, 6),
        (6, 8),
        (6, 9),
        (8, 3),
        (9, 7),
        (10, 4),
        (10, 6),
    ],
    to_move: Side::Catcher,
    win_rule: WinRule::Enclosed,
    moves: &[],
    options: SessionOptions {
        play_as: PlayAs::Catcher,
        opponent: Some(Strategy::WallFollower),
        seed: Some(2),
        deal: Some(Deal::Easy),
        clock: None,
    },
    version: 0,
    expires_at: "2026-12-30T13:48:56Z",
    ranked: false,
    keys: &[],
    requests: &[],
};

const TWO_DISTANCE: Fixture = Fixture {
    json: include_str!("../data/b598941/two-distance.json"),
    id: "e18ac895-71fe-4c7b-bfed-ef6dd61bdd9b",
    size: (11, 11),
    cat: (5, 5),
    walls: &[(1, 8), (3, 7), (4, 4), (4, 5), (5, 0), (5, 10), (8, 5), (10, 10)],
    to_move: Side::Catcher,
    win_rule: WinRule::Trapped,
    moves: &[],
    options: SessionOptions {
        play_as: PlayAs::Catcher,
        opponent: Some(Strategy::TwoDistance),
        seed: Some(3),
        deal: Some(Deal::Medium),
        clock: None,
    },
    version: 0,
    expires_at: "2026-12-30T13:48:56Z",
    ranked: false,
    keys: &[],
    requests: &[],
};

const PERFECT: Fixture = Fixture {
    json: include_str!("../data/b598941/perfect.json"),
    id: "c6b43158-b735-4937-8f6e-83b8c5df4cc8",
    size: (11, 11),
    cat: (5, 5),
    walls: &[(1, 10), (3, 5), (4, 10), (5, 7), (5, 8), (6, 5), (6, 10), (10, 5)],
    to_move: Side::Catcher,
    win_rule: WinRule::Trapped,
    moves: &[],
    options: SessionOptions {
        play_as: PlayAs::Catcher,
        opponent: Some(Strategy::Perfect),
        seed: Some(4),
        deal: Some(Deal::Hard),
        clock: None,
    },
    version: 0,
    expires_at: "2026-12-30T13:48:56Z",
    ranked: false,
    keys: &[],
    requests: &[],
};

/// The client plays the cat, and moves first.
const GREEDY: Fixture = Fixture {
    json: include_str!("../data/b598941/greedy.json"),
    id: "32216e1e-c8b4-426f-bd41-518bc4581263",
    size: (11, 11),
    cat: (5, 5),
    walls: &[(0, 2), (1, 10), (2, 5), (2, 6), (4, 2), (4, 5), (7, 6), (10, 10)],
    to_move: Side::Cat,
    win_rule: WinRule::Trapped,
    moves: &[(5, 4), (9, 4)],
    options: SessionOptions {
        play_as: PlayAs::Cat,
        opponent: Some(Strategy::Greedy),
        seed: Some(5),
        deal: Some(Deal::Winnable),
        clock: None,
    },
    version: 1,
    expires_at: "2026-12-30T13:48:58Z",
    ranked: false,
    keys: &[],
    requests: &[RememberedRequest {
        seat: Seat::Owner,
        change: step(5, 4),
        moves_before: 0,
        moves_after: &[(5, 4), (9, 4)],
        expires_at: "2026-12-30T13:48:58Z",
    }],
};

/// A keyed game of two people, in which each seat has made a change.
const EVERY_SEAT: Fixture = Fixture {
    json: include_str!("../data/b598941/every-seat.json"),
    id: "87de6c2d-fb52-405a-ae0a-a1ca8f9cb704",
    size: (7, 9),
    cat: (3, 4),
    walls: &[(1, 2), (5, 6)],
    to_move: Side::Catcher,
    win_rule: WinRule::Trapped,
    moves: &[(6, 8)],
    options: SessionOptions { play_as: PlayAs::Both, opponent: None, seed: None, deal: None, clock: None },
    version: 6,
    expires_at: "2026-12-30T13:49:04Z",
    ranked: false,
    keys: &[
        (Seat::Owner, "52c977c1bf598b4f93a095021e7ae48f"),
        (Seat::Catcher, "89d164d4bbe350ccf6b57b538e464685"),
        (Seat::Cat, "b0d7cead021dbf1b358b99c3c0a3a3a6"),
    ],
    requests: &[
        RememberedRequest {
            seat: Seat::Catcher,
            change: wall(0, 1),
            moves_before: 0,
            moves_after: &[(0, 1)],
            expires_at: "2026-12-30T13:48:59Z",
        },
        RememberedRequest {
            seat: Seat::Cat,
            change: step(3, 3),
            moves_before: 1,
            moves_after: &[(0, 1), (3, 3)],
            expires_at: "2026-12-30T13:49:00Z",
        },
        RememberedRequest {
            seat: Seat::Cat,
            change: Change::Undo,
            moves_before: 2,
            moves_after: &[(0, 1)],
            expires_at: "2026-12-30T13:49:01Z",
        },
        RememberedRequest {
            seat: Seat::Owner,
            change: step(3, 5),
            moves_before: 1,
            moves_after: &[(0, 1), (3, 5)],
            expires_at: "2026-12-30T13:49:02Z",
        },
        RememberedRequest {
            seat: Seat::Owner,
            change: Change::Restart,
            moves_before: 2,
            moves_after: &[],
            expires_at: "2026-12-30T13:49:03Z",
        },
        RememberedRequest {
            seat: Seat::Catcher,
            change: wall(6, 8),
            moves_before: 0,
            moves_after: &[(6, 8)],
            expires_at: "2026-12-30T13:49:04Z",
        },
    ],
};

/// A ranked game that the catcher has won.
const RANKED: Fixture = Fixture {
    json: include_str!("../data/b598941/ranked.json"),
    id: "c17cf1eb-f0cc-42fe-b9c5-9b38b8fc7097",
    size: (5, 5),
    cat: (2, 2),
    walls: &[
        (0, 0),
        (0, 1),
        (0, 2),
        (0, 3),
        (0, 4),
        (1, 0),
        (1, 1),
        (1, 2),
        (1, 3),
        (1, 4),
        (2, 4),
        (3, 0),
        (3, 1),
        (3, 2),
        (3, 3),
        (3, 4),
        (4, 0),
        (4, 1),
        (4, 2),
        (4, 3),
        (4, 4),
    ],
    to_move: Side::Catcher,
    win_rule: WinRule::Enclosed,
    moves: &[(2, 1)],
    options: SessionOptions {
        play_as: PlayAs::Catcher,
        opponent: Some(Strategy::ShortestPath),
        seed: None,
        deal: None,
        clock: None,
    },
    version: 1,
    expires_at: "2026-12-30T13:49:05Z",
    ranked: true,
    keys: &[
        (Seat::Owner, "143d8bdde15c4473d2cfe0ec10c6dfe6"),
        (Seat::Catcher, "5cd0cf50fa09c7dc4d2848c752ed50e6"),
    ],
    requests: &[RememberedRequest {
        seat: Seat::Catcher,
        change: wall(2, 1),
        moves_before: 0,
        moves_after: &[(2, 1)],
        expires_at: "2026-12-30T13:49:05Z",
    }],
};
