//! Long work here is a search that only its budget ends, or a job that waits to be let go.

use std::pin::Pin;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, LazyLock, Mutex, mpsc};
use std::time::Duration;

use futures_util::FutureExt;
use futures_util::future::join_all;
use nimcat::games::budget::Budget;
use nimcat::games::budget::Stopped;
use nimcat::games::cat::WinRule;
use nimcat::games::cat::coach::enclosure::enclose;
use nimcat::games::cat::solver::Solver;
use nimcat::limits::{Caller, Client, Limit, Quota, RequestKind, Requester};
use nimcat::service::scheduler::{Cost, Scheduler, SchedulerConfig, SchedulerError};

use crate::solver::{empty, solver};

pub const MOMENT: Duration = Duration::from_millis(5);
pub const FREE: Cost = Cost { time: Duration::ZERO, memory: 0 };
pub const SHORT: Cost = Cost { time: MOMENT, memory: 0 };

pub static ALICE: LazyLock<Caller> = LazyLock::new(|| caller(1));
pub static BOB: LazyLock<Caller> = LazyLock::new(|| caller(2));

fn caller(host: u8) -> Caller {
    let requester = Requester { client: Client::at([192, 0, 2, host].into()), kind: RequestKind::Other };
    Caller::new(requester, &Quota::new(usize::MAX))
}

pub fn scheduler(queue: usize) -> Arc<Scheduler> {
    Arc::new(Scheduler::new(
        SchedulerConfig { threads: 1, queue, memory: 128 << 20, ..SchedulerConfig::default() },
        Arc::new(|_, _| ()),
    ))
}

pub fn until_stopped(budget: Budget) {
    while budget.check().is_ok() {}
}

/// Outgrows every trial lane at once, by its memory.
pub fn large(budget: Budget) -> Result<(), Stopped> {
    budget.claim(budget.memory)
}

/// Polls a job once, which hands it to the scheduler.
pub fn started<F: Future>(job: F) -> Pin<Box<F>> {
    let mut job = Box::pin(job);
    assert!((&mut job).now_or_never().is_none());
    job
}

/// Takes the one long thread until the sender is dropped.
pub fn hog(scheduler: &Scheduler) -> (mpsc::Sender<()>, impl Future<Output = Result<(), SchedulerError>>) {
    let (release, released) = mpsc::channel();
    let released = Mutex::new(released);
    (release, started(scheduler.search(&ALICE, FREE, None, move |_| _ = released.lock().unwrap().recv())))
}

pub async fn until_load(scheduler: &Scheduler, load: (usize, usize)) {
    while scheduler.load() != load {
        tokio::time::sleep(MOMENT).await;
    }
}

fn spawn_large(
    scheduler: &Arc<Scheduler>,
) -> tokio::task::JoinHandle<Result<Result<(), Stopped>, SchedulerError>> {
    let scheduler = Arc::clone(scheduler);
    tokio::spawn(async move { scheduler.search(&ALICE, FREE, None, large).await })
}

#[tokio::test]
async fn a_full_queue_refuses_only_long_work_and_only_until_a_waiting_client_leaves() {
    let scheduler = scheduler(1);
    let (release, running) = hog(&scheduler);
    let leaving = spawn_large(&scheduler);
    until_load(&scheduler, (1, 1)).await;
    assert_eq!(
        scheduler.search(&ALICE, FREE, None, large).await,
        Err(SchedulerError::Busy(Limit::LongSearches.refuse_briefly()))
    );
    assert_eq!(
        scheduler.search(&ALICE, FREE, None, until_stopped).await,
        Err(SchedulerError::Busy(Limit::LongSearches.refuse_briefly()))
    );

    let small = join_all((0..200).map(|number| scheduler.search(&ALICE, FREE, None, move |_| number))).await;
    assert!(small.into_iter().eq((0..200).map(Ok)));
    assert_eq!(scheduler.run(&ALICE, Cost { time: Duration::from_hours(1), memory: 0 }, || 7).await, Ok(7));

    leaving.abort();
    until_load(&scheduler, (1, 0)).await;
    let next = spawn_large(&scheduler);
    until_load(&scheduler, (1, 1)).await;
    drop(release);
    assert_eq!((running.await, next.await.unwrap()), (Ok(()), Ok(Ok(()))));
}

#[tokio::test]
async fn a_search_runs_once_on_an_idle_scheduler_and_again_in_each_lane_that_it_outgrows() {
    let (scheduler, runs) = (scheduler(0), Arc::new(AtomicUsize::new(0)));
    let runs_with = async |divisor: usize| {
        let counter = Arc::clone(&runs);
        let work =
            move |budget: Budget| (counter.fetch_add(1, Relaxed), budget.claim(budget.memory / divisor)).1;
        assert_eq!(scheduler.search(&ALICE, FREE, None, work).await, Ok(Ok(())));
        runs.swap(0, Relaxed)
    };
    assert_eq!(runs_with(1).await, 1);
    let counter = Arc::clone(&runs);
    let with_large_input = move |budget: Budget| (counter.fetch_add(1, Relaxed), large(budget)).1;
    let cost = Cost { memory: 50 << 20, ..FREE };
    assert_eq!(scheduler.search(&ALICE, cost, None, with_large_input).await, Ok(Ok(())));
    assert_eq!(runs.swap(0, Relaxed), 1);
    let _hog = hog(&scheduler);
    assert_eq!([runs_with(32).await, runs_with(16).await, runs_with(8).await], [1, 2, 3]);
}

#[tokio::test]
async fn a_newcomer_passes_a_backlog_which_is_served_too() {
    let (scheduler, (release, released)) = (scheduler(0), mpsc::channel::<()>());
    let order = Arc::new(Mutex::new(Vec::new()));
    let first = started(scheduler.run(&ALICE, SHORT, move || _ = released.recv()));
    let job = |number: usize| {
        let order = Arc::clone(&order);
        started(scheduler.run(&ALICE, SHORT, move || order.lock().unwrap().push(number)))
    };
    let backlog: Vec<_> = (1..=5).map(job).collect();
    drop(release);
    first.await.unwrap();
    join_all(backlog).await;
    assert_eq!(*order.lock().unwrap(), [1, 5, 2, 4, 3]);
}

/// A large board's ring rests on counts of nodes, so it would show if a trial lane searched in another way.
#[tokio::test]
async fn the_lane_has_no_say_in_an_answer() {
    let scheduler = scheduler(1);
    let _hog = hog(&scheduler);
    let start = crate::strategies::dealt(empty(13).size(), 25, empty(13).to_move(), 3);
    let work = move |solver: &mut Solver| (enclose(solver, &start, WinRule::Trapped, None), solver.nodes());
    assert_eq!(scheduler.solve(&ALICE, None, work).await, Ok(work(&mut solver())));
}

#[tokio::test]
async fn a_search_stops_at_its_budget_or_when_its_client_leaves() {
    let scheduler = scheduler(1);
    assert_eq!(scheduler.search(&ALICE, FREE, Some(MOMENT), until_stopped).await, Ok(()));
    drop(started(scheduler.search(&ALICE, FREE, None, until_stopped)));
    until_load(&scheduler, (0, 0)).await;
}

#[tokio::test]
async fn a_panic_costs_neither_the_thread_nor_its_place() {
    let scheduler = scheduler(0);
    assert_eq!(
        scheduler.search::<()>(&ALICE, FREE, None, |_| panic!("on purpose")).await,
        Err(SchedulerError::Panicked)
    );
    assert_eq!(scheduler.search(&ALICE, FREE, None, large).await, Ok(Ok(())));
}

#[tokio::test]
async fn closing_spends_every_time_limit_and_spares_work_without_one() {
    let scheduler = scheduler(1);
    let long = started(scheduler.search(&ALICE, FREE, Some(Duration::from_hours(1)), until_stopped));
    scheduler.close();
    assert_eq!(long.await, Ok(()));
    assert!(scheduler.solve(&ALICE, None, |solver| solver.winner(&empty(9))).await.unwrap().is_ok());
}
