//! The opponent of a ranked game on a large board, whose search does not finish.

use std::sync::Arc;
use std::time::Duration;

use nimcat::games::cat::strategy::Strategy;
use nimcat::games::cat::{Game, Side, WinRule};
use nimcat::service::opponent::{OpponentError, Strategies};
use nimcat::service::scheduler::Scheduler;
use nimcat::service::sessions::*;
use nimcat::wire::cat::PlayAs;
use uuid::Uuid;

use crate::budgets::within;
use crate::scheduler::{ALICE, scheduler};
use crate::solver::square;

const WALL: Change = Change::Play { side: Side::Catcher, row: 30, col: 0 };

/// A chase along a long edge.
fn hard_game() -> Game {
    Game::new(square(31, (9, 25), &[]), WinRule::Trapped)
}

async fn ranked_session(scheduler: &Arc<Scheduler>) -> (Sessions, Uuid, ChangeOptions) {
    let opponent = Arc::new(Strategies(Arc::clone(scheduler)));
    let sessions = Sessions::new(Arc::new(MemoryStore::new(1)), opponent, Duration::from_hours(1));
    let options = SessionOptions {
        play_as: PlayAs::Catcher,
        opponent: Some(Strategy::Perfect),
        seed: None,
        deal: None,
        clock: None,
    };
    let created = sessions
        .create(&ALICE, SessionSetup::new(hard_game(), options, Protection::Ranked), Duration::ZERO)
        .await
        .unwrap();
    let key = KeyHash::of(created.secrets.keys.unwrap().owner.as_bytes());
    (
        sessions,
        created.id,
        ChangeOptions { key: Some(key), search_time: Duration::ZERO, ..ChangeOptions::default() },
    )
}

#[tokio::test]
async fn a_ranked_opponent_searches_a_fixed_count_of_nodes_whatever_time_it_is_given() {
    let (sessions, id, options) = ranked_session(&scheduler(1)).await;
    let game = sessions.change(&ALICE, id, WALL, &options).await.unwrap().session.game().clone();

    let mut expected = hard_game();
    expected.play(Side::Catcher, 30, 0).unwrap();
    let (choice, nodes) = within(RANKED_NODES, |solver| {
        (
            Strategy::Perfect.with_seed(None).choose(solver, &expected.position(), None).unwrap(),
            solver.nodes(),
        )
    });
    assert!(!choice.proved);
    assert!(nodes >= RANKED_NODES);
    expected.play_next(choice.cell).unwrap();
    assert_eq!(game, expected);
}

#[tokio::test]
async fn a_stop_that_cuts_its_search_short_changes_nothing() {
    let scheduler = scheduler(1);
    let (sessions, id, options) = ranked_session(&scheduler).await;
    scheduler.close();
    let outcome = sessions.change(&ALICE, id, WALL, &options).await;
    assert_eq!(outcome.unwrap_err(), SessionError::Opponent(OpponentError::Stopping));
    assert_eq!(sessions.get(&ALICE, id).await.unwrap().game(), &hard_game());
}
