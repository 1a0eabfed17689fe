//! The one path that changes take, against an opponent and a store that misbehave.

use std::panic::AssertUnwindSafe;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use async_trait::async_trait;
use futures_util::FutureExt;
use futures_util::future::join_all;
use nimcat::games::cat::strategy::{Choice, Strategy};
use nimcat::games::cat::{Game, Illegal, Side, Size, Status, WinRule};
use nimcat::limits::{Caller, KeyedSemaphore, Limit};
use nimcat::service::opponent::*;
use nimcat::service::sessions::*;
use nimcat::wire::cat::{PlayAs, SessionStatus};
use nimcat::wire::output::encode;
use tokio::time::{Instant, sleep, timeout};
use uuid::Uuid;

use crate::clocks::SimulatedStore;
use crate::solver::{solver, square};
use crate::strategies::dealt;

pub const THINKING: Duration = Duration::from_secs(1);
const TTL: Duration = Duration::from_secs(3600);

/// An opponent that takes [`THINKING`] for each move, and can be made to fail or panic.
#[derive(Default)]
pub struct SlowCat {
    pub broken: AtomicBool,
    panics: AtomicBool,
    last_effort: Mutex<Option<Effort>>,
}

#[async_trait]
impl Opponent for SlowCat {
    async fn choose(&self, _: &Caller, query: MoveQuery) -> Result<Choice, OpponentError> {
        *self.last_effort.lock().unwrap() = Some(query.effort);
        sleep(THINKING).await;
        assert!(!self.panics.load(Ordering::Relaxed), "on purpose");
        if self.broken.load(Ordering::Relaxed) {
            return Err(OpponentError::Failed("on purpose".into()));
        }
        Ok(query.answer(&mut solver()).unwrap())
    }
}

struct Fixture {
    store: Arc<MemoryStore>,
    cat: Arc<SlowCat>,
    sessions: Sessions,
}

impl Fixture {
    fn new() -> Self {
        let store = Arc::new(MemoryStore::new(10));
        let cat = Arc::new(SlowCat::default());
        Self { sessions: Sessions::new(store.clone(), cat.clone(), TTL), store, cat }
    }

    async fn create(&self) -> (Uuid, Session) {
        self.create_on(Size::new(31, 31).unwrap()).await
    }

    async fn create_on(&self, size: Size) -> (Uuid, Session) {
        let game = Game::new(dealt(size, 0, Side::Catcher, 0), WinRule::Trapped);
        let options = SessionOptions {
            play_as: PlayAs::Catcher,
            opponent: Some(Strategy::WallFollower),
            seed: Some(7),
            deal: None,
            clock: None,
        };
        let created = self
            .sessions
            .create(&Caller::default(), SessionSetup::new(game, options, Protection::None), THINKING)
            .await
            .unwrap();
        (created.id, created.session)
    }
}

/// Walls a cell of the top row. The tests' clock is simulated, so a deadlock times out at once.
async fn wall(sessions: &Sessions, id: Uuid, col: i64) -> Result<ChangeOutcome, SessionError> {
    let change = Change::Play { side: Side::Catcher, row: 0, col };
    let options = ChangeOptions { search_time: THINKING, ..ChangeOptions::default() };
    let outcome = timeout(TTL, sessions.change(&Caller::default(), id, change, &options)).await;
    outcome.expect("the change is deadlocked")
}

#[tokio::test(start_paused = true)]
async fn a_failed_or_cancelled_reply_commits_nothing() {
    let fixture = Fixture::new();
    let (id, start) = fixture.create().await;
    assert!(timeout(THINKING / 2, wall(&fixture.sessions, id, 0)).await.is_err());
    fixture.cat.broken.store(true, Ordering::Relaxed);
    assert!(matches!(wall(&fixture.sessions, id, 0).await, Err(SessionError::Opponent(_))));
    assert_eq!(fixture.sessions.get(&Caller::default(), id).await, Ok(start));

    fixture.cat.broken.store(false, Ordering::Relaxed);
    assert_eq!(wall(&fixture.sessions, id, 0).await.unwrap().session.version(), 1);
}

/// The clock is simulated, so elapsed time counts the replies that ran one after another.
#[tokio::test(start_paused = true)]
async fn requests_on_one_session_queue_in_order_and_never_hold_up_another() {
    let fixture = Fixture::new();
    let crowded = fixture.create().await.0;
    let quiet = fixture.create().await.0;
    let started = Instant::now();
    let crowd = join_all((0..10).map(|col| wall(&fixture.sessions, crowded, col)));
    let alone = async {
        assert_eq!(fixture.sessions.get(&Caller::default(), crowded).await.unwrap().version(), 0);
        wall(&fixture.sessions, quiet, 0).await.unwrap();
        started.elapsed()
    };
    let (turns, waited) = tokio::join!(crowd, alone);
    assert_eq!(
        turns.into_iter().map(|turn| turn.unwrap().session.version()).collect::<Vec<_>>(),
        Vec::from_iter(1..=10)
    );
    assert_eq!(waited, THINKING);
    assert_eq!(started.elapsed(), 10 * THINKING);
}

#[tokio::test(start_paused = true)]
async fn two_processes_on_one_store_lose_no_move_and_double_none() {
    let fixture = Fixture::new();
    let other = Sessions::new(fixture.store.clone(), fixture.cat.clone(), TTL);
    let (id, _) = fixture.create().await;
    let (first, second) = tokio::join!(wall(&fixture.sessions, id, 0), wall(&other, id, 1));
    assert!(first.is_ok() && second.is_ok());
    let (first, second) = tokio::join!(wall(&fixture.sessions, id, 2), wall(&other, id, 2));
    assert_ne!(first.is_ok(), second.is_ok());
    let session = other.get(&Caller::default(), id).await.unwrap();
    assert_eq!(session.version(), 3);
    assert_eq!(session.game().moves().len(), 6);
}

/// The requests that wait for the sessions' locks hold all of their client's permits for the store. So the holder of a
/// lock must not need a permit in order to load its session again.
#[tokio::test(start_paused = true)]
async fn conflicts_in_many_crowded_sessions_do_not_deadlock() {
    const SESSIONS: usize = 40;
    let (_, plain) = Fixture::new().create().await;
    let store = SimulatedStore::new(2 * SESSIONS);
    let [one, other] = [(); 2].map(|()| Sessions::new(store.clone(), Arc::new(SlowCat::default()), TTL));
    let mut ids = Vec::new();
    for _ in 0..SESSIONS {
        let setup = SessionSetup::new(plain.game().clone(), plain.options, Protection::None);
        ids.push(one.create(&Caller::default(), setup, THINKING).await.unwrap().id);
    }

    let walls = async |sessions: &Sessions, col: i64, delay: Duration| {
        sleep(delay).await;
        join_all(ids.iter().map(|&id| wall(sessions, id, col))).await.iter().all(Result::is_ok)
    };
    let outcomes = tokio::join!(
        walls(&other, 0, Duration::ZERO),
        walls(&one, 1, THINKING / 4),
        walls(&one, 2, THINKING / 2)
    );
    assert_eq!(outcomes, (true, true, true));
}

#[tokio::test(start_paused = true)]
async fn a_session_deleted_during_a_reply_stays_deleted() {
    let fixture = Fixture::new();
    let (id, start) = fixture.create().await;
    let delete = async {
        sleep(THINKING / 2).await;
        fixture.store.delete(id, start.revision).await
    };
    let (turn, deleted) = tokio::join!(wall(&fixture.sessions, id, 0), delete);
    assert_eq!(turn.unwrap_err(), SessionError::NotFound);
    assert_eq!(deleted, Ok(WriteOutcome::Done));
    assert_eq!(fixture.sessions.get(&Caller::default(), id).await, Err(SessionError::NotFound));
}

#[tokio::test(start_paused = true)]
async fn a_panic_during_a_change_spoils_nothing() {
    let fixture = Fixture::new();
    let (id, start) = fixture.create().await;
    fixture.cat.panics.store(true, Ordering::Relaxed);
    assert!(AssertUnwindSafe(wall(&fixture.sessions, id, 0)).catch_unwind().await.is_err());
    assert_eq!(fixture.sessions.get(&Caller::default(), id).await, Ok(start));

    fixture.cat.panics.store(false, Ordering::Relaxed);
    assert_eq!(wall(&fixture.sessions, id, 0).await.unwrap().session.version(), 1);
}

#[tokio::test(start_paused = true)]
async fn the_opponent_has_a_budget_only_above_11_by_11() {
    let fixture = Fixture::new();
    for (cols, effort) in [(12, Effort::Time(THINKING)), (11, Effort::ToTheEnd)] {
        let (id, _) = fixture.create_on(Size::new(11, cols).unwrap()).await;
        wall(&fixture.sessions, id, 0).await.unwrap();
        assert_eq!(*fixture.cat.last_effort.lock().unwrap(), Some(effort));
    }
}

#[tokio::test]
async fn a_lock_vanishes_with_its_last_user_even_one_that_gave_up() {
    let locks = KeyedSemaphore::new(1);
    let id = Uuid::new_v4();
    let first = locks.acquire(id).await;
    assert!(locks.acquire(id).now_or_never().is_none());
    assert!(locks.try_acquire(id).is_none());
    assert!(!locks.is_empty());
    drop(first);
    assert!(locks.is_empty());
}

#[tokio::test(start_paused = true)]
async fn the_queue_of_one_session_refuses_newcomers_once_it_is_long_and_slow() {
    let fixture = Fixture::new();
    let (id, _) = fixture.create().await;
    let crowd = join_all((0..25).map(|col| wall(&fixture.sessions, id, col)));
    let late = async {
        sleep(THINKING * 5 / 2).await;
        wall(&fixture.sessions, id, 30).await
    };
    let refusal = tokio::select! {
        _ = crowd => panic!("the late one waited"),
        outcome = late => outcome.unwrap_err(),
    };
    assert_eq!(refusal, SessionError::Refused(Limit::SessionRequests.refuse_briefly()));
}

#[tokio::test(start_paused = true)]
async fn neither_a_stranger_nor_another_seat_holds_up_a_move_with_a_flood() {
    let fixture = Fixture::new();
    let caller = Caller::default();
    let (_, plain) = fixture.create().await;
    let created = fixture
        .sessions
        .create(&caller, SessionSetup::new(plain.game().clone(), plain.options, Protection::Keys), THINKING)
        .await
        .unwrap();
    let keys = created.secrets.keys.unwrap();
    let started = Instant::now();
    let play = async |key: &str, col: i64| {
        let options = ChangeOptions { key: Some(KeyHash::of(key.as_bytes())), ..ChangeOptions::default() };
        let wall = Change::Play { side: Side::Catcher, row: 0, col };
        let outcome = fixture.sessions.change(&caller, created.id, wall, &options).await;
        (outcome.is_ok(), started.elapsed())
    };
    let flood = join_all((0..10).map(|col| play(&keys.owner, col)));
    let stranger = play("guess", 20);
    let player = play(keys.catcher.as_ref().unwrap(), 20);
    let all = async { tokio::join!(biased; flood, stranger, player) };
    let (_, stranger, player) = timeout(TTL, all).await.expect("the changes are deadlocked");

    assert_eq!(stranger, (false, Duration::ZERO));
    // The player waits only for the flood's first two moves: one has the session's lock, and one is queued for it.
    assert_eq!(player, (true, 3 * THINKING));
}

/// Receipts keep their games as differences from one another, which every undo and restart must keep right.
#[tokio::test(start_paused = true)]
async fn each_remembered_key_gets_its_own_reply_back_whatever_was_taken_back_since() {
    let fixture = Fixture::new();
    let (id, _) = fixture.create().await;
    let send = async |change: Change, key: Option<u64>| {
        let options =
            ChangeOptions { idempotency_key: key.map(|key| key.to_string()), ..ChangeOptions::default() };
        fixture
            .sessions
            .change(&Caller::default(), id, change, &options)
            .await
            .map(|changed| encode(&views::session(id, &changed.session, start_time())))
    };
    let mut outcomes = Vec::new();
    for number in 0..400_u64 {
        // A hash of the number serves as a repeatable random choice.
        let random =
            number.wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(23).wrapping_mul(0x2545_f491_4f6c_dd1d)
                >> 32;
        let change = match random % 8 {
            0 => Change::Restart,
            1 | 2 => Change::Undo,
            _ => Change::Play { side: Side::Catcher, row: 0, col: (random / 8 % 4) as i64 },
        };
        let key = (random / 32 % 3 > 0).then_some(number);
        let outcome = send(change, key).await;
        if let Ok(reply) = outcome
            && key.is_some()
        {
            outcomes.push((change, key, reply));
        }

        for (change, key, reply) in outcomes.iter().rev().take(MAX_RECEIPTS) {
            assert_eq!(&send(*change, *key).await.unwrap(), reply);
        }
        let session = fixture.store.load(id).await.unwrap().unwrap();
        let encoded = stored::encode(&session);
        assert_eq!(stored::encode(&stored::decode(&encoded).unwrap()), encoded);
    }
    assert!(outcomes.len() > 100, "{}", outcomes.len());
}

fn start_time() -> Timestamp {
    Timestamp::from_millis(1_000_000)
}

/// A game of two people on 3×3, where any step of the cat escapes.
fn tiny_session() -> Session {
    let game = Game::new(square(3, (1, 1), &[]), WinRule::Trapped);
    let options =
        SessionOptions { play_as: PlayAs::Both, opponent: None, seed: None, deal: None, clock: None };
    Session::new(game, options, start_time())
}

#[test]
fn a_change_says_whether_it_changed_the_session() {
    let mut session = tiny_session();
    let wall = Change::Play { side: Side::Catcher, row: 0, col: 0 };
    for (change, effect) in [
        (Change::Restart, ChangeEffect::Unchanged),
        (wall, ChangeEffect::Changed),
        (Change::Undo, ChangeEffect::Changed),
        (wall, ChangeEffect::Changed),
        (Change::Restart, ChangeEffect::Changed),
    ] {
        assert_eq!(session.apply(Seat::Owner, change, start_time()), Ok(effect), "{change:?}");
    }
    assert_eq!(session, tiny_session());
}

#[test]
fn a_session_that_has_ended_takes_no_move() {
    let mut session = tiny_session();
    for (side, row, col) in [(Side::Catcher, 0, 0), (Side::Cat, 1, 0)] {
        assert_eq!(session.status(), SessionStatus::Playing);
        assert_eq!(
            session.apply(Seat::Owner, Change::Play { side, row, col }, start_time()),
            Ok(ChangeEffect::Changed)
        );
    }

    assert_eq!(session.status(), SessionStatus::Escaped);
    let refusal =
        session.apply(Seat::Owner, Change::Play { side: Side::Catcher, row: 0, col: 1 }, start_time());
    assert_eq!(refusal, Err(Illegal::GameOver(Status::Escaped).into()));
}
