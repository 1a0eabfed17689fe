//! What every store must do. Each case gets two handles on one store, as two replicas would have.

mod results;
mod unsteady;

use std::sync::Arc;
use std::time::Duration;

use futures_util::future::join_all;
use nimcat::games::cat::strategy::Strategy;
use nimcat::games::cat::{Cell, Game, Position, Side, Size, WinRule};
use nimcat::limits::{Caller, Client};
use nimcat::service::sessions::*;
use nimcat::wire::cat::PlayAs;
use results::*;
use tokio::time::{sleep, timeout};
use uuid::Uuid;

use crate::redis::Redis;
use crate::server::WAIT_TIMEOUT;
use crate::support::sessions_in;

const CAPACITY: usize = 3;
/// A capacity that is large enough to be divided into fair shares.
const DIVISIBLE_CAPACITY: usize = 30;
const HOUR: Duration = Duration::from_hours(1);
const MOMENT: Duration = Duration::from_millis(50);

type Stores = [Arc<dyn Store>; 2];

macro_rules! for_every_store {
    ($($case:ident: $capacity:expr),+ $(,)?) => {
        mod in_memory {
            use super::*;
            $(#[tokio::test]
            async fn $case() {
                let store = Arc::new(MemoryStore::new($capacity));
                timeout(WAIT_TIMEOUT, super::$case([store.clone(), store])).await.unwrap();
            })+
        }

        mod in_sqlite {
            use super::*;
            $(#[tokio::test]
            async fn $case() {
                let folder = tempfile::tempdir().unwrap();
                let store = Arc::new(SqliteStore::open(&folder.path().join("games.db"), limits($capacity)).unwrap());
                timeout(WAIT_TIMEOUT, super::$case([store.clone(), store])).await.unwrap();
            })+
        }

        mod in_redis {
            use super::*;
            $(#[tokio::test]
            #[ignore = "needs redis-server"]
            async fn $case() {
                let redis = Redis::start();
                let store = || Arc::new(RedisStore::new(redis.url().parse().unwrap(), limits($capacity)));
                timeout(WAIT_TIMEOUT, super::$case([store(), store()])).await.unwrap();
            })+
        }
    };
}

for_every_store! {
    a_session_comes_back_whole: CAPACITY,
    a_write_needs_the_stored_revision: CAPACITY,
    a_change_to_a_lost_state_overwrites_no_other: CAPACITY,
    of_racing_commits_exactly_one_is_made: CAPACITY,
    a_full_store_refuses_new_sessions_and_drops_none: CAPACITY,
    an_expired_session_is_gone_and_frees_its_place: CAPACITY,
    a_commit_renews_the_lifetime: CAPACITY,
    a_repeated_key_gets_the_first_outcome_on_any_replica: CAPACITY,
    a_reader_hears_each_change_of_any_replica_in_order: CAPACITY,
    a_reader_hears_of_the_expiry: CAPACITY,
    one_client_gets_nine_tenths_on_all_replicas_together: DIVISIBLE_CAPACITY,
    a_session_counts_against_its_creator_for_just_as_long_as_it_lives: DIVISIBLE_CAPACITY,
    a_refusal_says_when_the_next_session_expires: CAPACITY,
    a_whole_match_looks_the_same_on_every_replica_and_to_a_watcher: CAPACITY,
    a_watcher_hears_of_a_time_out_without_any_request: CAPACITY,
    a_slow_reply_outlasts_the_deadline_on_every_replica: CAPACITY,
    a_move_that_races_its_time_out_has_one_outcome: RACE_CAPACITY,
    a_resignation_that_races_the_winning_move_leaves_one_result: RACE_CAPACITY,
    of_two_joins_at_once_exactly_one_is_seated: RACE_CAPACITY,
    a_join_whose_reply_was_lost_can_be_repeated: RACE_CAPACITY,
    offers_of_a_rematch_at_once_make_exactly_one_game: RACE_CAPACITY,
    a_withdrawal_that_races_an_acceptance_leaves_a_game_or_none: RACE_CAPACITY,
    a_crash_while_a_rematch_is_made_strands_no_player: RACE_CAPACITY,
}

fn limits(capacity: usize) -> StoreLimits {
    StoreLimits { capacity, session_ttl: HOUR }
}

fn session(revision: u64) -> Session {
    let start =
        Position::new(Size::new(31, 31).unwrap(), Cell::new(15, 15), [Cell::new(3, 4)], Side::Catcher);
    let options = SessionOptions {
        play_as: PlayAs::Catcher,
        opponent: Some(Strategy::WallFollower),
        seed: Some(7),
        deal: None,
        clock: None,
    };
    let mut session = Session::new(Game::new(start.unwrap(), WinRule::Enclosed), options, Timestamp::now());
    session.revision = revision;
    session
}

async fn insert(store: &Arc<dyn Store>, ttl: Duration) -> Result<Uuid, StoreError> {
    let id = Uuid::new_v4();
    store.insert(id, &session(0), ttl, Client::default()).await.map(|()| id)
}

/// A session service on each handle, and the id of a session that the first has created.
async fn replicas(stores: Stores, ttl: Duration) -> ([Sessions; 2], Uuid) {
    let replicas = stores.map(|store| sessions_in(store, ttl));
    let start = session(0);
    let id = replicas[0]
        .create(
            &Caller::default(),
            SessionSetup::new(start.game().clone(), start.options, Protection::None),
            HOUR,
        )
        .await
        .unwrap()
        .id;
    (replicas, id)
}

async fn until_gone(store: &Arc<dyn Store>, id: Uuid) {
    while store.load(id).await.unwrap().is_some() {
        sleep(MOMENT).await;
    }
}

async fn until_count(store: &Arc<dyn Store>, count: usize) {
    while store.count().await != Some(count) {
        sleep(MOMENT).await;
    }
}

fn wall(col: i64) -> Change {
    Change::Play { side: Side::Catcher, row: 0, col }
}

async fn a_session_comes_back_whole([one, other]: Stores) {
    let id = Uuid::new_v4();
    let session = session(0);
    assert_eq!(other.load(id).await, Ok(None));
    one.insert(id, &session, HOUR, Client::default()).await.unwrap();
    assert_eq!(other.load(id).await, Ok(Some(session)));
    until_count(&other, 1).await;
    assert!(other.is_up());
}

async fn a_write_needs_the_stored_revision([one, other]: Stores) {
    let id = insert(&one, HOUR).await.unwrap();
    let next = session(1);
    assert_eq!(other.commit(id, 1, &session(2), HOUR).await, Ok(WriteOutcome::Conflict));
    assert_eq!(other.commit(id, 0, &next, HOUR).await, Ok(WriteOutcome::Done));
    assert_eq!(one.delete(id, 0).await, Ok(WriteOutcome::Conflict));
    assert_eq!(one.load(id).await, Ok(Some(next)));
    assert_eq!(one.delete(id, 1).await, Ok(WriteOutcome::Done));
    assert_eq!(other.commit(id, 1, &session(2), HOUR).await, Ok(WriteOutcome::Gone));
    assert_eq!(other.delete(id, 1).await, Ok(WriteOutcome::Gone));
    assert_eq!(other.load(id).await, Ok(None));
    until_count(&other, 0).await;
}

async fn a_change_to_a_lost_state_overwrites_no_other(stores: Stores) {
    let store = stores[0].clone();
    let ([one, other], id) = replicas(stores, HOUR).await;
    let caller = Caller::default();
    let options = ChangeOptions::default();
    let start = one.get(&caller, id).await.unwrap();
    let lost = one.change(&caller, id, wall(0), &options).await.unwrap().session;
    assert_eq!(store.commit(id, lost.revision, &start, HOUR).await, Ok(WriteOutcome::Done));
    other.change(&caller, id, wall(1), &options).await.unwrap();
    assert_eq!(store.commit(id, lost.revision, &lost, HOUR).await, Ok(WriteOutcome::Conflict));
}

async fn of_racing_commits_exactly_one_is_made(stores: Stores) {
    let id = insert(&stores[0], HOUR).await.unwrap();
    let rivals: Vec<Session> = (1..=20).map(session).collect();
    let commits =
        rivals.iter().zip(stores.iter().cycle()).map(|(rival, store)| store.commit(id, 0, rival, HOUR));
    let outcomes = join_all(commits).await;
    let made: Vec<_> =
        rivals.iter().zip(outcomes).filter(|(_, outcome)| *outcome == Ok(WriteOutcome::Done)).collect();
    assert_eq!(made.len(), 1);
    assert_eq!(stores[1].load(id).await.unwrap().as_ref(), Some(made[0].0));
}

async fn a_full_store_refuses_new_sessions_and_drops_none(stores: Stores) {
    let outcomes = join_all(stores.iter().cycle().take(10).map(|store| insert(store, HOUR))).await;
    let ids: Vec<Uuid> = outcomes.iter().flatten().copied().collect();
    assert_eq!(
        outcomes.iter().filter(|outcome| matches!(outcome, Err(StoreError::Full(_)))).count(),
        10 - CAPACITY
    );
    for &id in &ids {
        assert_eq!(stores[0].commit(id, 0, &session(1), HOUR).await, Ok(WriteOutcome::Done));
    }
    stores[0].delete(ids[0], 1).await.unwrap();
    assert!(insert(&stores[1], HOUR).await.is_ok());
}

async fn an_expired_session_is_gone_and_frees_its_place([one, other]: Stores) {
    for _ in 1..CAPACITY {
        insert(&one, HOUR).await.unwrap();
    }
    let id = insert(&one, MOMENT).await.unwrap();
    until_gone(&other, id).await;
    assert_eq!(other.commit(id, 0, &session(1), HOUR).await, Ok(WriteOutcome::Gone));
    until_count(&other, CAPACITY - 1).await;
    assert!(insert(&other, HOUR).await.is_ok());
}

async fn a_commit_renews_the_lifetime([one, other]: Stores) {
    let lifetime = Duration::from_secs(2);
    let renewed = insert(&one, lifetime).await.unwrap();
    let left = insert(&one, lifetime).await.unwrap();
    assert_eq!(one.commit(renewed, 0, &session(1), HOUR).await, Ok(WriteOutcome::Done));
    until_gone(&other, left).await;
    assert!(other.load(renewed).await.unwrap().is_some());
    until_count(&other, 1).await;
}

async fn a_repeated_key_gets_the_first_outcome_on_any_replica(stores: Stores) {
    let ([one, other], id) = replicas(stores, HOUR).await;
    let keyed = ChangeOptions { idempotency_key: Some("first".into()), ..ChangeOptions::default() };
    let caller = Caller::default();
    let (first, twin) =
        tokio::join!(one.change(&caller, id, wall(0), &keyed), other.change(&caller, id, wall(0), &keyed));
    one.change(&caller, id, Change::Undo, &ChangeOptions::default()).await.unwrap();
    one.change(&caller, id, wall(1), &ChangeOptions::default()).await.unwrap();
    let seen = |changed: ChangeOutcome| {
        (changed.session.game().clone(), changed.session.version(), changed.session.expires_at())
    };
    let first = seen(first.unwrap());
    assert_eq!(seen(twin.unwrap()), first);
    assert_eq!(seen(other.change(&caller, id, wall(0), &keyed).await.unwrap()), first);
    assert_eq!(
        other.change(&caller, id, wall(2), &keyed).await.unwrap_err(),
        SessionError::IdempotencyKeyReused
    );
    assert_eq!(other.get(&Caller::default(), id).await.unwrap().version(), 3);
}

async fn a_reader_hears_each_change_of_any_replica_in_order(stores: Stores) {
    let (replicas, id) = replicas(stores, HOUR).await;
    let caller = Caller::default();
    // A replica that connects tells its readers to skip to the latest state, so it must have connected by now.
    replicas[1].get(&caller, id).await.unwrap();
    let mut watch = replicas[1].watch(&Caller::default(), id).await.unwrap();
    let options = ChangeOptions::default();
    let place_wall = |col: i64| replicas[col as usize % 2].change(&caller, id, wall(col), &options);
    let changes = join_all((0..8).map(place_wall)).await;
    assert!(changes.iter().all(Result::is_ok));
    replicas[0].delete(&caller, id, None, &ExpectedState::Any).await.unwrap();
    for version in 0..=8 {
        match watch.next().await {
            Update::State(session) => assert_eq!(session.version(), version),
            end => panic!("{end:?} before version {version}"),
        }
    }
    assert_eq!(watch.next().await, Update::Deleted);
}

async fn a_reader_hears_of_the_expiry(stores: Stores) {
    let (replicas, id) = replicas(stores, Duration::from_secs(2)).await;
    let mut watch = replicas[1].watch(&Caller::default(), id).await.unwrap();
    watch.next().await;
    assert_eq!(watch.next().await, Update::Expired);
}

fn client(host: u8) -> Client {
    Client::at([192, 0, 2, host].into())
}

/// Creates sessions for one client on each replica in turn, until that is refused.
async fn fill(stores: &Stores, host: u8, ttl: Duration) -> Vec<Uuid> {
    let mut ids = Vec::new();
    for store in stores.iter().cycle().take(DIVISIBLE_CAPACITY + 1) {
        let id = Uuid::new_v4();
        match store.insert(id, &session(0), ttl, client(host)).await {
            Ok(()) => ids.push(id),
            Err(StoreError::Full(_)) => return ids,
            Err(other) => panic!("{other}"),
        }
    }
    panic!("the store refuses nothing");
}

async fn one_client_gets_nine_tenths_on_all_replicas_together(stores: Stores) {
    let mut counts = Vec::new();
    for host in [1, 1, 2, 1, 3, 4] {
        counts.push(fill(&stores, host, HOUR).await.len());
    }
    assert_eq!(counts, [27, 0, 2, 0, 1, 0]);
}

async fn a_session_counts_against_its_creator_for_just_as_long_as_it_lives(stores: Stores) {
    let lifetime = Duration::from_secs(3);
    let renewed: [Uuid; 20] = std::array::from_fn(|_| Uuid::new_v4());
    // Each session is renewed right after its insertion, so that a slow disk does not let it expire first.
    for (&id, store) in renewed.iter().zip(stores.iter().cycle()) {
        store.insert(id, &session(0), lifetime, client(1)).await.unwrap();
        assert_eq!(stores[0].commit(id, 0, &session(1), HOUR).await, Ok(WriteOutcome::Done));
    }
    let expiring = fill(&stores, 1, lifetime).await;
    assert_eq!(stores[1].delete(renewed[0], 1).await, Ok(WriteOutcome::Done));
    until_gone(&stores[1], *expiring.last().unwrap()).await;

    // The client's share is 27, and 19 of its sessions are left.
    assert_eq!(fill(&stores, 1, HOUR).await.len(), 27 - 19);
}

async fn a_refusal_says_when_the_next_session_expires([one, other]: Stores) {
    let renewed = insert(&one, HOUR).await.unwrap();
    insert(&one, 2 * HOUR).await.unwrap();
    insert(&one, 3 * HOUR).await.unwrap();
    one.commit(renewed, 0, &session(1), 4 * HOUR).await.unwrap();
    let Err(StoreError::Full(refusal)) = insert(&other, HOUR).await else { panic!("it was not refused") };
    assert!(refusal.retry_after > 2 * HOUR - WAIT_TIMEOUT && refusal.retry_after <= 2 * HOUR, "{refusal:?}");
}
