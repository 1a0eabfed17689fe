//! The cases about games that end with a result: invitations, clocks, resignations and rematches, and their races.

use std::sync::Arc;
use std::time::Duration;

use async_trait::async_trait;
use futures_util::{StreamExt, stream};
use nimcat::games::budget::Budget;
use nimcat::games::cat::solver::Solver;
use nimcat::games::cat::strategy::{Choice, Strategy};
use nimcat::games::cat::{Game, Position, Side, Size, WinRule};
use nimcat::limits::Caller;
use nimcat::service::opponent::{MoveQuery, Opponent, OpponentError};
use nimcat::service::sessions::*;
use nimcat::wire::cat::{PlayAs, SessionStatus};
use serde_json::{Value, json};
use tokio::time::sleep;
use uuid::Uuid;

use super::unsteady::Unsteady;
use super::{HOUR, MOMENT, Stores, session, until_count, wall};
use crate::support::sessions_in;

/// How many times each race is run.
const ROUNDS: usize = 200;
const ROUNDS_AT_ONCE: usize = 10;
pub const RACE_CAPACITY: usize = 10 * ROUNDS;

const RESIGN: Change = Change::Resign { side: None };
/// The board is 3×3, so any step of the cat wins.
const WINNING_STEP: Change = Change::Play { side: Side::Cat, row: 1, col: 0 };

/// A game with an invitation for the cat. The catcher uses the first replica, and the cat the second.
struct Table {
    replicas: [Sessions; 2],
    id: Uuid,
    catcher_key: KeyHash,
    invitation: KeyHash,
    cat_key: Key,
}

impl Table {
    async fn with_open_seat(stores: &Stores, clock: Option<TimeControl>) -> Self {
        let replicas = stores.each_ref().map(|store| sessions_in(Unsteady::new(store), HOUR));
        let size = Size::new(3, 3).unwrap();
        let game =
            Game::new(Position::new(size, size.centre(), [], Side::Catcher).unwrap(), WinRule::Trapped);
        let options = SessionOptions { play_as: PlayAs::Both, opponent: None, seed: None, deal: None, clock };
        let setup =
            SessionSetup::new(game, options, Protection::Invitation { side: Side::Cat, ranked: true });

        let created = replicas[0].create(&Caller::default(), setup, HOUR).await.unwrap();
        let catcher_key = KeyHash::of(created.secrets.seat.unwrap().key.as_bytes());
        let invitation = KeyHash::of(created.secrets.invitation.unwrap().as_bytes());
        Self { replicas, id: created.id, catcher_key, invitation, cat_key: Key::random() }
    }

    /// The cat has joined and the catcher has placed a wall, which makes version 2.
    async fn in_play(stores: &Stores, clock: Option<TimeControl>) -> Self {
        let table = Self::with_open_seat(stores, clock).await;
        table.join(&table.replicas[1], &table.cat_key).await.unwrap();
        table.change(Side::Catcher, wall(0)).await.unwrap();
        table
    }

    /// The cat has won and offers a rematch.
    async fn with_offer(stores: &Stores) -> Self {
        let table = Self::in_play(stores, None).await;
        table.change(Side::Cat, WINNING_STEP).await.unwrap();
        table.change(Side::Cat, Change::OfferRematch).await.unwrap();
        table
    }

    async fn join(&self, replica: &Sessions, key: &Key) -> Result<Session, SessionError> {
        let invitation = Some(self.invitation);
        let joined =
            replica.join(&Caller::default(), self.id, invitation, key.clone(), &ExpectedState::Any).await?;
        Ok(joined.1)
    }

    fn key_of(&self, side: Side) -> ChangeOptions {
        let key = if side == Side::Catcher { self.catcher_key } else { self.cat_key.hash() };
        ChangeOptions { key: Some(key), ..ChangeOptions::default() }
    }

    async fn change(&self, side: Side, change: Change) -> Result<Session, SessionError> {
        let replica = &self.replicas[usize::from(side == Side::Cat)];
        self.change_on(replica, side, change).await
    }

    async fn change_on(
        &self,
        replica: &Sessions,
        side: Side,
        change: Change,
    ) -> Result<Session, SessionError> {
        Ok(replica.change(&Caller::default(), self.id, change, &self.key_of(side)).await?.session)
    }

    /// Reads the session from both replicas, which must agree.
    async fn get(&self) -> Session {
        let session = self.replicas[0].get(&Caller::default(), self.id).await.unwrap();
        assert_eq!(self.replicas[1].get(&Caller::default(), self.id).await.as_ref(), Ok(&session));
        session
    }

    /// A watch on the first replica, which starts with the present state.
    async fn watch(&self) -> Watch {
        self.replicas[0].watch(&Caller::default(), self.id).await.unwrap()
    }

    /// Checks that the session names a new game, in which the former cat places the first wall.
    async fn play_rematch(&self) {
        let id = self.get().await.rematch_id().unwrap();
        let outcome = self.replicas[1].change(&Caller::default(), id, wall(0), &self.key_of(Side::Cat)).await;
        assert_eq!(outcome.unwrap().session.version(), 1);
    }
}

fn shown(session: &Session) -> Value {
    json!(views::session(Uuid::nil(), session, Timestamp::from_millis(1)))
}

/// The first state in which the game is over.
async fn first_result(mut watch: Watch) -> Value {
    loop {
        match watch.next().await {
            Update::State(session) if session.status() == SessionStatus::Playing => {}
            Update::State(session) => return shown(&session),
            end => panic!("{end:?}"),
        }
    }
}

/// Runs a race [`ROUNDS`] times. Each round gets its number, and says whether the first racer won. Gives the count of
/// those wins, after checking that the second racer also won some.
async fn race(round: impl AsyncFn(usize) -> bool) -> usize {
    let rounds = stream::iter(0..ROUNDS).map(|number| round(number)).buffer_unordered(ROUNDS_AT_ONCE);
    let wins = rounds.filter(|&won| async move { won }).count().await;
    assert!(0 < wins && wins < ROUNDS, "the first racer won {wins} times, so this was no race");
    wins
}

pub async fn a_whole_match_looks_the_same_on_every_replica_and_to_a_watcher(stores: Stores) {
    let clock = TimeControl { initial_ms: 600_000, increment_ms: 2000 };
    let table = Table::with_open_seat(&stores, Some(clock)).await;
    // A replica that connects tells its readers to skip to the latest state, so both must have connected by now.
    let mut states = vec![table.get().await];
    let mut watch = table.watch().await;

    states.push(table.join(&table.replicas[1], &table.cat_key).await.unwrap());
    for (side, change) in [
        (Side::Catcher, wall(0)),
        (Side::Cat, RESIGN),
        (Side::Cat, Change::OfferRematch),
        (Side::Catcher, Change::WithdrawRematch),
        (Side::Catcher, Change::OfferRematch),
        (Side::Cat, Change::OfferRematch),
    ] {
        let options = ChangeOptions { idempotency_key: Some(states.len().to_string()), ..table.key_of(side) };
        let send = async |replica: usize| {
            table.replicas[replica]
                .change(&Caller::default(), table.id, change, &options)
                .await
                .unwrap()
                .session
        };
        let changed = send(0).await;
        assert_eq!(shown(&send(1).await), shown(&changed));
        assert_eq!(table.get().await, changed);
        states.push(changed);
    }

    for state in &states {
        let Update::State(heard) = watch.next().await else { panic!("the watch has ended") };
        assert_eq!(shown(&heard), shown(state));
    }
    table.play_rematch().await;
}

pub async fn a_watcher_hears_of_a_time_out_without_any_request(stores: Stores) {
    let table = Table::in_play(&stores, Some(TimeControl { initial_ms: 500, increment_ms: 0 })).await;
    let heard = first_result(table.watch().await).await;
    assert_eq!(heard["status"], "timed_out");
    assert_eq!(heard["winner"], "catcher");
    assert_eq!(heard, shown(&table.get().await));
}

/// An opponent that takes longer for each move than its client has for the whole game.
struct SlowOpponent;

#[async_trait]
impl Opponent for SlowOpponent {
    async fn choose(&self, _: &Caller, query: MoveQuery) -> Result<Choice, OpponentError> {
        sleep(Duration::from_millis(2500)).await;
        Ok(query.answer(&mut Solver::new(Budget::unlimited())).unwrap())
    }
}

pub async fn a_slow_reply_outlasts_the_deadline_on_every_replica([one, other]: Stores) {
    let [players, readers] = [one, other].map(|store| Sessions::new(store, Arc::new(SlowOpponent), HOUR));
    let caller = Caller::default();
    let start = session(0);
    let clock = Some(TimeControl { initial_ms: 2000, increment_ms: 0 });
    let options = SessionOptions { opponent: Some(Strategy::WallFollower), clock, ..start.options };
    let setup = SessionSetup::new(start.game().clone(), options, Protection::Ranked);
    let created = players.create(&caller, setup, HOUR).await.unwrap();
    let key = Some(KeyHash::of(created.secrets.keys.unwrap().owner.as_bytes()));
    let with_key = ChangeOptions { key, ..ChangeOptions::default() };

    let first = players.change(&caller, created.id, wall(0), &with_key).await.unwrap().session;
    let read_until_changed = async {
        while readers.get(&caller, created.id).await.unwrap().version() == first.version() {
            sleep(MOMENT).await;
        }
    };
    let (second, ()) =
        tokio::join!(players.change(&caller, created.id, wall(1), &with_key), read_until_changed);
    assert!(players.now() > first.deadline().unwrap());
    assert_eq!(second.unwrap().session.status(), SessionStatus::Playing);
}

pub async fn a_move_that_races_its_time_out_has_one_outcome(stores: Stores) {
    race(async |number| {
        let table =
            Table::with_open_seat(&stores, Some(TimeControl { initial_ms: 200, increment_ms: 0 })).await;
        table.join(&table.replicas[1], &table.cat_key).await.unwrap();
        let watch = table.watch().await;
        let deadline = table.change(Side::Catcher, wall(0)).await.unwrap().deadline().unwrap();
        let time_left = deadline.since(table.replicas[0].now());

        // Most moves are sent in the last milliseconds. A few are sent at once, which is in time even on a slow
        // machine.
        let head_start = if number % 20 == 0 { time_left } else { Duration::from_millis(number as u64 % 10) };
        let step = async {
            sleep(time_left.saturating_sub(head_start)).await;
            table.change(Side::Cat, WINNING_STEP).await
        };
        let (step, heard) = tokio::join!(step, first_result(watch));

        let end = table.get().await;
        assert_eq!(heard, shown(&end));
        assert_eq!(end.version(), 3);
        match &step {
            Ok(_) => assert_eq!(end.status(), SessionStatus::Escaped),
            Err(SessionError::Ended(_)) => assert_eq!(end.status(), SessionStatus::TimedOut),
            Err(other) => panic!("{other}"),
        }
        step.is_ok()
    })
    .await;
}

pub async fn a_resignation_that_races_the_winning_move_leaves_one_result(stores: Stores) {
    race(async |_| {
        let table = Table::in_play(&stores, None).await;
        let resignation = table.change_on(&table.replicas[0], Side::Cat, RESIGN);
        let (resignation, step) = tokio::join!(resignation, table.change(Side::Cat, WINNING_STEP));
        let end = table.get().await;
        match (resignation, step) {
            (Ok(made), Err(SessionError::Ended(_))) | (Err(SessionError::Illegal(_)), Ok(made)) => {
                assert_eq!(made, end)
            }
            outcomes => panic!("{outcomes:?}"),
        }
        end.status() == SessionStatus::Resigned
    })
    .await;
}

pub async fn of_two_joins_at_once_exactly_one_is_seated(stores: Stores) {
    race(async |_| {
        let table = Table::with_open_seat(&stores, None).await;
        let rival_key = Key::random();
        let [one, other] = &table.replicas;
        let (own, rivals) = tokio::join!(table.join(one, &table.cat_key), table.join(other, &rival_key));
        assert_eq!(table.get().await.version(), 1);

        let resignation = table.change(Side::Cat, RESIGN).await;
        match (own, rivals, resignation) {
            (Ok(_), Err(SessionError::SeatTaken), Ok(_)) => true,
            (Err(SessionError::SeatTaken), Ok(_), Err(SessionError::KeyRequired)) => false,
            outcomes => panic!("{outcomes:?}"),
        }
    })
    .await;
}

pub async fn a_join_whose_reply_was_lost_can_be_repeated(stores: Stores) {
    race(async |number| {
        let table = Table::with_open_seat(&stores, None).await;
        let crashing = sessions_in(Unsteady::crashing_after(&stores[0], number % 2), HOUR);
        table.join(&crashing, &table.cat_key).await.unwrap_err();
        let was_seated = table.get().await.open_seat().is_none();

        let [one, other] = table.replicas.each_ref().map(|replica| table.join(replica, &table.cat_key));
        let (one, other) = tokio::join!(one, other);
        assert_eq!(one.unwrap().version(), 1);
        assert_eq!(other.unwrap().version(), 1);
        table.change(Side::Cat, RESIGN).await.unwrap();
        was_seated
    })
    .await;
}

pub async fn offers_of_a_rematch_at_once_make_exactly_one_game(stores: Stores) {
    race(async |_| {
        let table = Table::in_play(&stores, None).await;
        table.change(Side::Cat, WINNING_STEP).await.unwrap();
        // Each player taps twice, and the taps reach both replicas.
        let taps = [(0, Side::Catcher), (1, Side::Cat), (0, Side::Cat), (1, Side::Catcher)];
        let offers =
            taps.map(|(replica, side)| table.change_on(&table.replicas[replica], side, Change::OfferRematch));
        let offers = futures_util::future::try_join_all(offers).await.unwrap();

        let end = table.get().await;
        assert_eq!(end.version(), 5);
        assert!(offers.iter().filter_map(Session::rematch_id).all(|id| Some(id) == end.rematch_id()));
        table.play_rematch().await;
        shown(&end)["rematch"]["offered_by"] == "catcher"
    })
    .await;
    until_count(&stores[0], 2 * ROUNDS).await;
}

pub async fn a_withdrawal_that_races_an_acceptance_leaves_a_game_or_none(stores: Stores) {
    let agreed_count = race(async |number| {
        let table = Table::with_offer(&stores).await;
        // An acceptance takes two writes, so the withdrawal gives it a head start of varying length.
        let withdrawal = async {
            sleep(Duration::from_millis((1 << (number % 9)) - 1)).await;
            table.change(Side::Cat, Change::WithdrawRematch).await
        };
        let (withdrawal, acceptance) =
            tokio::join!(withdrawal, table.change(Side::Catcher, Change::OfferRematch));
        assert_eq!(acceptance, Ok(table.get().await));

        let rematch = shown(&acceptance.unwrap())["rematch"].take();
        if withdrawal.is_ok() {
            assert_eq!(rematch, json!({"offered_by": "catcher", "id": null}));
        } else {
            assert_eq!(withdrawal, Err(SessionError::RematchAgreed));
            table.play_rematch().await;
        }
        withdrawal.is_err()
    })
    .await;
    until_count(&stores[0], ROUNDS + agreed_count).await;
}

/// The replica crashes before or after each of the two writes: the one that makes the new game, and the one that names
/// it.
pub async fn a_crash_while_a_rematch_is_made_strands_no_player(stores: Stores) {
    race(async |number| {
        let table = Table::with_offer(&stores).await;
        let crashing = sessions_in(Unsteady::crashing_after(&stores[0], number % 4), HOUR);
        table.change_on(&crashing, Side::Catcher, Change::OfferRematch).await.unwrap_err();
        let named = table.get().await.rematch_id();

        let repeated = table.change(Side::Catcher, Change::OfferRematch).await.unwrap();
        assert!(named.is_none() || named == repeated.rematch_id());
        table.play_rematch().await;
        named.is_some()
    })
    .await;
}
