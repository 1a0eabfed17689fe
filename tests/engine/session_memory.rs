//! The store in memory counts sessions by their size.

use std::sync::Arc;
use std::time::Duration;

use nimcat::games::cat::{Game, Side, WinRule};
use nimcat::limits::{Caller, Limit};
use nimcat::service::opponent::Strategies;
use nimcat::service::sessions::*;
use nimcat::wire::cat::PlayAs;
use nimcat::wire::output::encode;
use uuid::Uuid;

use crate::scheduler::{ALICE, BOB, scheduler};
use crate::solver::square;

const CAPACITY: usize = 4000;

fn sessions() -> Sessions {
    Sessions::new(
        Arc::new(MemoryStore::new(CAPACITY)),
        Arc::new(Strategies(scheduler(0))),
        Duration::from_hours(1),
    )
}

/// A keyed game of two people, and its owner's key.
async fn create(sessions: &Sessions, caller: &Caller, side: u8) -> Result<(Uuid, KeyHash), SessionError> {
    let game = Game::new(square(side, (side / 2, side / 2), &[]), WinRule::Trapped);
    let options = SessionOptions {
        play_as: PlayAs::Both,
        opponent: None,
        seed: Some((1 << 53) - 1),
        deal: None,
        clock: None,
    };
    let created =
        sessions.create(caller, SessionSetup::new(game, options, Protection::Keys), Duration::ZERO).await?;
    Ok((created.id, KeyHash::of(created.secrets.keys.unwrap().owner.as_bytes())))
}

/// Creates games of `side` × `side` cells for Alice, until the store refuses one.
async fn fill(sessions: &Sessions, side: u8) -> Vec<(Uuid, KeyHash)> {
    let mut games = Vec::new();
    while let Ok(game) = create(sessions, &ALICE, side).await {
        games.push(game);
        assert!(games.len() <= CAPACITY, "the store refuses nothing");
    }
    games
}

/// The longest game on a board: all cells but two are walled, and the cat goes to and fro between those.
fn longest_game(side: i64) -> Vec<Change> {
    let centre = side / 2;
    let mut cat_cols = [centre + 1, centre].into_iter().cycle();
    let mut changes = Vec::new();
    for row in 0..side {
        for col in 0..side {
            if row == centre && (col == centre || col == centre + 1) {
                continue;
            }
            changes.push(Change::Play { side: Side::Catcher, row, col });
            changes.push(Change::Play { side: Side::Cat, row: centre, col: cat_cols.next().unwrap() });
        }
    }
    changes
}

/// Makes the changes. Each has an idempotency key of the greatest length.
async fn play(
    sessions: &Sessions,
    (id, key): (Uuid, KeyHash),
    changes: &[Change],
) -> Result<ChangeOutcome, SessionError> {
    let mut last = None;
    for (number, &change) in changes.iter().enumerate() {
        let idempotency_key = Some(format!("{number:0255}"));
        let options = ChangeOptions { key: Some(key), idempotency_key, ..ChangeOptions::default() };
        last = Some(sessions.change(&Caller::default(), id, change, &options).await?);
    }
    Ok(last.unwrap())
}

#[tokio::test]
async fn fewer_large_boards_fit_and_a_full_store_refuses_no_move_of_an_ordinary_game() {
    for (side, fitting) in [(11, 3600..=3600), (31, 1200..=1250)] {
        let sessions = sessions();
        let games = fill(&sessions, side).await;
        assert!(fitting.contains(&games.len()), "{}", games.len());
        for &game in &games[..3] {
            let turn = play(&sessions, game, &longest_game(side.into())).await.unwrap();
            let start = turn.session.game().start();
            let max_bytes = views::max_bytes(start.size(), 0, turn.session.game().moves().len());
            assert!(encode(&views::turn(game.0, &turn, sessions.now())).len() <= max_bytes);
        }
        create(&sessions, &BOB, side).await.unwrap();
    }
}

#[tokio::test]
async fn sessions_that_grow_past_the_ordinary_use_up_only_their_creators_share() {
    let sessions = sessions();
    // The receipts keep the moves that the restart takes back.
    let changes = [longest_game(11), vec![Change::Restart]].concat();
    let mut refusal = None;
    for game in fill(&sessions, 11).await {
        if let Err(SessionError::Store(StoreError::Full(full))) = play(&sessions, game, &changes).await {
            refusal = Some(full.limit);
            break;
        }
    }
    assert_eq!(refusal, Some(Limit::SessionMemory));
    let of_bob = create(&sessions, &BOB, 11).await.unwrap();
    play(&sessions, of_bob, &changes).await.unwrap();
}
