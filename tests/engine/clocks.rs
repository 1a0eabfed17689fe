//! Clocks and time-outs, on a simulated clock. Two replicas share one store, and the server takes [`THINKING`] to
//! reply.

use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use async_trait::async_trait;
use futures_util::future::join_all;
use nimcat::games::cat::strategy::Strategy;
use nimcat::games::cat::{Game, Side, WinRule};
use nimcat::limits::{Caller, Client};
use nimcat::service::sessions::*;
use nimcat::wire::cat::{Ending, EndingStatus, PlayAs, SessionStatus};
use serde_json::{Value, json};
use tokio::time::{Instant, sleep, timeout};
use uuid::Uuid;

use crate::scheduler::BOB;
use crate::sessions::{SlowCat, THINKING};
use crate::solver::square;

const TTL: Duration = Duration::from_mins(1);
const INITIAL: Duration = Duration::from_secs(10);
const INCREMENT: Duration = Duration::from_secs(2);
const SECOND: Duration = Duration::from_secs(1);
const MILLISECOND: Duration = Duration::from_millis(1);

/// A store in memory whose time is Tokio's. Unlike a plain one, it counts as a store in which commands queue.
pub struct SimulatedStore {
    inner: MemoryStore,
    started: Instant,
}

impl SimulatedStore {
    pub fn new(capacity: usize) -> Arc<Self> {
        Arc::new(Self { inner: MemoryStore::new(capacity), started: Instant::now() })
    }
}

/// Loading the session with this id takes [`SECOND`], so that a flood of such loads fills its client's queue.
const SLOW_ID: Uuid = Uuid::nil();

#[async_trait]
impl Store for SimulatedStore {
    fn now(&self) -> Timestamp {
        Timestamp::from_millis(1_000_000) + self.started.elapsed()
    }

    async fn insert(
        &self,
        id: Uuid,
        new: &Session,
        ttl: Duration,
        creator: Client,
    ) -> Result<(), StoreError> {
        self.inner.insert(id, new, ttl, creator).await
    }

    async fn load(&self, id: Uuid) -> Result<Option<Session>, StoreError> {
        if id == SLOW_ID {
            sleep(SECOND).await;
        }
        self.inner.load(id).await
    }

    async fn commit(
        &self,
        id: Uuid,
        old: u64,
        new: &Session,
        ttl: Duration,
    ) -> Result<WriteOutcome, StoreError> {
        self.inner.commit(id, old, new, ttl).await
    }

    async fn delete(&self, id: Uuid, old: u64) -> Result<WriteOutcome, StoreError> {
        self.inner.delete(id, old).await
    }

    async fn count(&self) -> Option<usize> {
        self.inner.count().await
    }

    fn is_up(&self) -> bool {
        true
    }

    fn channels(&self) -> &Channels {
        self.inner.channels()
    }
}

/// A game on an empty 31×31 board, in which the catcher has made the first move.
struct ClockGame {
    replicas: [Sessions; 2],
    cat: Arc<SlowCat>,
    id: Uuid,
    owner: KeyHash,
}

impl ClockGame {
    async fn start(play_as: PlayAs) -> Self {
        let store = SimulatedStore::new(1);
        let cat = Arc::new(SlowCat::default());
        let replicas = [(); 2].map(|()| Sessions::new(store.clone(), cat.clone(), TTL));

        let clock = TimeControl {
            initial_ms: INITIAL.as_millis() as u32,
            increment_ms: INCREMENT.as_millis() as u32,
        };
        let opponent = (play_as != PlayAs::Both).then_some(Strategy::TwoDistance);
        let options = SessionOptions { play_as, opponent, seed: None, deal: None, clock: Some(clock) };
        let board = Game::new(square(31, (15, 15), &[]), WinRule::Trapped);
        let setup = SessionSetup::new(board, options, Protection::Ranked);
        let created = replicas[0].create(&Caller::default(), setup, THINKING).await.unwrap();
        let owner = KeyHash::of(created.secrets.keys.unwrap().owner.as_bytes());

        // The clock has not started, so this wait costs nothing.
        sleep(3 * INITIAL).await;
        let game = Self { replicas, cat, id: created.id, owner };
        game.change(0, wall(0)).await.unwrap();
        game
    }

    async fn change(&self, replica: usize, change: Change) -> Result<Session, SessionError> {
        self.change_once(replica, change, None).await
    }

    async fn change_once(
        &self,
        replica: usize,
        change: Change,
        key: Option<&str>,
    ) -> Result<Session, SessionError> {
        let idempotency_key = key.map(str::to_owned);
        let options = ChangeOptions { key: Some(self.owner), idempotency_key, ..ChangeOptions::default() };
        let outcome = self.replicas[replica].change(&Caller::default(), self.id, change, &options).await?;
        Ok(outcome.session)
    }

    /// Reads from the second replica, as [`watch`](Self::watch) does.
    async fn get(&self) -> Result<Session, SessionError> {
        self.replicas[1].get(&Caller::default(), self.id).await
    }

    /// A watch that has given the present state.
    async fn watch(&self) -> Watch {
        let mut watch = self.replicas[1].watch(&Caller::default(), self.id).await.unwrap();
        watch.next().await;
        watch
    }

    async fn sleep_until_before_deadline(&self, time: Duration) {
        let deadline = self.get().await.unwrap().deadline().unwrap();
        sleep(deadline.since(self.replicas[0].now()) - time).await;
    }
}

fn wall(col: i64) -> Change {
    Change::Play { side: Side::Catcher, row: 0, col }
}

const STEP: Change = Change::Play { side: Side::Cat, row: 15, col: 14 };

fn shown(session: &Session) -> Value {
    json!(views::session(Uuid::nil(), session, Timestamp::from_millis(1)))
}

/// The milliseconds that the catcher and the cat have left.
fn times_left(session: &Session) -> [Option<u64>; 2] {
    ["catcher_ms", "cat_ms"].map(|side| shown(session)["clock"][side].as_u64())
}

fn lost_on_time(loser: Side) -> SessionError {
    SessionError::Ended(Ending { status: EndingStatus::TimedOut, winner: loser.other() })
}

async fn next_state(watch: &mut Watch) -> Arc<Session> {
    match watch.next().await {
        Update::State(session) => session,
        end => panic!("{end:?}"),
    }
}

#[tokio::test(start_paused = true)]
async fn each_side_pays_for_its_own_turns_and_gains_the_increment() {
    let game = ClockGame::start(PlayAs::Both).await;
    assert_eq!(times_left(&game.get().await.unwrap()), [Some(12_000), Some(10_000)]);

    sleep(3 * SECOND).await;
    assert_eq!(times_left(&game.change(1, STEP).await.unwrap()), [Some(12_000), Some(9000)]);
    sleep(7 * SECOND).await;
    let session = game.change(0, wall(1)).await.unwrap();
    assert_eq!(times_left(&session), [Some(7000), Some(9000)]);
    assert_eq!(session.deadline(), Some(game.replicas[0].now() + 9 * SECOND));
    assert_eq!(shown(&session)["move_times_ms"], json!([30_000, 33_000, 40_000]));

    // A resignation out of turn stops the clock of the side to move.
    sleep(4 * SECOND).await;
    let resigned = game.change(0, Change::Resign { side: Some(Side::Catcher) }).await.unwrap();
    assert_eq!(times_left(&resigned), [Some(7000), Some(5000)]);
    sleep(INITIAL).await;
    assert_eq!(game.get().await, Ok(resigned));
}

#[tokio::test(start_paused = true)]
async fn a_move_counts_until_the_last_millisecond_and_not_at_the_deadline() {
    let in_time = ClockGame::start(PlayAs::Both).await;
    in_time.sleep_until_before_deadline(MILLISECOND).await;
    assert_eq!(times_left(&in_time.change(0, STEP).await.unwrap())[1], Some(2001));

    let too_late = ClockGame::start(PlayAs::Both).await;
    too_late.sleep_until_before_deadline(Duration::ZERO).await;
    assert_eq!(too_late.change(0, STEP).await, Err(lost_on_time(Side::Cat)));
}

#[tokio::test(start_paused = true)]
async fn a_watcher_hears_of_the_time_out_at_the_deadline_without_any_request() {
    let game = ClockGame::start(PlayAs::Both).await;
    let deadline = game.get().await.unwrap().deadline().unwrap();
    let mut watches = [game.watch().await, game.watch().await];
    for watch in &mut watches {
        let end = next_state(watch).await;
        assert_eq!(end.status(), SessionStatus::TimedOut);
        assert_eq!(end.version(), 2);
        assert_eq!(game.replicas[1].now(), deadline);
    }
}

#[tokio::test(start_paused = true)]
async fn a_session_lives_from_its_deadline_whenever_its_time_out_is_noticed() {
    let game = ClockGame::start(PlayAs::Both).await;
    sleep(INITIAL + TTL - SECOND).await;
    assert_eq!(game.get().await.unwrap().status(), SessionStatus::TimedOut);
    sleep(SECOND).await;
    assert_eq!(game.get().await, Err(SessionError::NotFound));
}

#[tokio::test(start_paused = true)]
async fn requests_that_make_no_move_do_not_stop_the_clock() {
    let game = ClockGame::start(PlayAs::Both).await;
    sleep(SECOND).await;
    let first_reply = game.change_once(0, STEP, Some("step")).await.unwrap();
    let deadline = first_reply.deadline();
    for change in
        [Change::Undo, Change::Restart, Change::OfferRematch, Change::WithdrawRematch, STEP, wall(0)]
    {
        sleep(SECOND).await;
        game.change_once(1, change, Some("other")).await.unwrap_err();
        game.change_once(1, STEP, Some("step")).await.unwrap();
        assert_eq!(game.get().await.unwrap().deadline(), deadline, "{change:?}");
    }

    game.sleep_until_before_deadline(Duration::ZERO).await;
    assert_eq!(game.change(0, wall(1)).await, Err(lost_on_time(Side::Catcher)));
    assert_eq!(shown(&game.change_once(1, STEP, Some("step")).await.unwrap()), shown(&first_reply));
}

#[tokio::test(start_paused = true)]
async fn the_servers_reply_is_charged_to_nobody_even_if_the_deadline_passes_during_it() {
    let game = ClockGame::start(PlayAs::Catcher).await;
    let mut watch = game.watch().await;
    game.sleep_until_before_deadline(MILLISECOND).await;

    let read_meanwhile = async {
        for _ in 0..9 {
            sleep(THINKING / 10).await;
            assert_eq!(game.get().await.unwrap().status(), SessionStatus::Playing);
        }
    };
    let (moved, heard, ()) = tokio::join!(game.change(0, wall(1)), next_state(&mut watch), read_meanwhile);
    let moved = moved.unwrap();
    assert_eq!(times_left(&moved), [Some(2001), None]);
    assert_eq!(moved.deadline(), Some(game.replicas[0].now() + INCREMENT + MILLISECOND));
    assert_eq!(moved.version(), 2);
    assert_eq!(shown(&heard), shown(&moved));
}

#[tokio::test(start_paused = true)]
async fn a_reply_far_from_the_deadline_writes_no_postponement() {
    let game = ClockGame::start(PlayAs::Catcher).await;
    let before = game.get().await;
    assert!(timeout(THINKING - MILLISECOND, game.change(0, wall(1))).await.is_err());
    assert_eq!(game.get().await, before);
}

#[tokio::test(start_paused = true)]
async fn a_move_in_time_counts_even_if_its_connection_breaks_during_the_reply() {
    let game = ClockGame::start(PlayAs::Catcher).await;
    game.sleep_until_before_deadline(MILLISECOND).await;
    let send_to = |replica: usize| game.change_once(replica, wall(1), Some("last moment"));
    assert!(timeout(THINKING / 2, send_to(0)).await.is_err());

    assert_eq!(send_to(1).await, Err(SessionError::ReplyUnderWay));
    for replica in [0, 1] {
        assert_eq!(times_left(&send_to(replica).await.unwrap()), [Some(2001), None]);
    }
}

#[tokio::test(start_paused = true)]
async fn a_move_whose_reply_fails_wins_no_time() {
    let game = ClockGame::start(PlayAs::Catcher).await;
    let deadline = shown(&game.get().await.unwrap())["clock"]["deadline"].take();
    let mut watch = game.watch().await;
    game.sleep_until_before_deadline(MILLISECOND).await;
    game.cat.broken.store(true, Ordering::Relaxed);
    assert!(matches!(game.change(0, wall(1)).await, Err(SessionError::Opponent(_))));
    game.cat.broken.store(false, Ordering::Relaxed);

    // The time-out is still postponed, but the player cannot use that for another move.
    for replica in [0, 1] {
        assert_eq!(game.change(replica, wall(2)).await, Err(SessionError::ReplyUnderWay));
    }
    let end = timeout(SECOND, next_state(&mut watch)).await.expect("the postponement lapses");
    assert_eq!(end.status(), SessionStatus::TimedOut);
    assert_eq!(shown(&end)["ended_at"], deadline);
}

/// Has `caller` use up its permits for the store, for two seconds.
async fn flood_store(replica: &Sessions, caller: &Caller) {
    join_all((0..64).map(|_| replica.get(caller, SLOW_ID))).await;
}

#[tokio::test(start_paused = true)]
async fn a_stranger_who_floods_the_store_costs_the_side_to_move_no_time() {
    let game = ClockGame::start(PlayAs::Both).await;
    let replica = &game.replicas[0];
    let without_key = ChangeOptions::default();
    let strangers_move = replica.change(&BOB, game.id, STEP, &without_key);
    let (_, refused, moved) =
        tokio::join!(biased; flood_store(replica, &BOB), strangers_move, game.change(0, STEP));
    assert_eq!(refused.unwrap_err(), SessionError::KeyRequired);
    assert_eq!(times_left(&moved.unwrap()), [Some(12_000), Some(12_000)]);
}

#[tokio::test(start_paused = true)]
async fn a_player_who_floods_the_store_cannot_hide_a_move_while_the_other_sides_clock_runs() {
    let game = ClockGame::start(PlayAs::Both).await;
    let replica = &game.replicas[0];
    let player = Caller::default();
    let mut watch = game.watch().await;
    let time_left_on_hearing =
        async { next_state(&mut watch).await.deadline().unwrap().since(replica.now()) };

    // The move has a flood before it and another behind it.
    let flood = || flood_store(replica, &player);
    let (_, moved, _, time_left) =
        tokio::join!(biased; flood(), game.change(0, STEP), flood(), time_left_on_hearing);
    moved.unwrap();
    assert_eq!(time_left, INITIAL + INCREMENT);
}
