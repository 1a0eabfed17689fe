//! The scheduler's lanes, and the helpers that other tests of the scheduler share.
//!
//! No test relies on work taking a certain time. Long work is a search that runs until its budget stops it, or a job
//! that waits for the test to release it.

use std::pin::Pin;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock, Mutex, mpsc};
use std::time::Duration;

use futures_util::FutureExt;
use futures_util::future::join_all;
use nimcat::games::budget::{Budget, Stopped};
use nimcat::games::cat::WinRule;
use nimcat::games::cat::coach::enclosure::enclose;
use nimcat::games::cat::solver::Solver;
use nimcat::limits::{Caller, Client, Limit, Quota, RequestKind, Requester};
use nimcat::service::scheduler::{Cost, Scheduler, SchedulerConfig, SchedulerError};
use tokio::task::JoinHandle;

use crate::solver::{empty, solver};
use crate::strategies::dealt;

/// A test that takes this long has hung.
const TEST_TIMEOUT: Duration = Duration::from_secs(120);
const POLL_INTERVAL: Duration = Duration::from_millis(5);
const SEARCH_MEMORY: usize = 128 << 20;

pub const NO_COST: Cost = Cost { time: Duration::ZERO, memory: 0 };

/// Jobs with these costs go to the first, the second and the third trial lane.
pub const FIRST_LANE: Cost = Cost { time: Duration::from_millis(5), memory: 0 };
pub const SECOND_LANE: Cost = Cost { time: Duration::from_millis(25), memory: 0 };
pub const THIRD_LANE: Cost = Cost { time: Duration::from_millis(100), memory: 0 };

pub static ALICE: LazyLock<Caller> = LazyLock::new(|| caller(1));
pub static BOB: LazyLock<Caller> = LazyLock::new(|| caller(2));

fn caller(host: u8) -> Caller {
    let requester = Requester { client: Client::at([192, 0, 2, host].into()), kind: RequestKind::Other };
    Caller::new(requester, &Quota::new(usize::MAX))
}

/// Starts a scheduler with one thread in each lane, and room for `queue` waiting long searches.
pub fn scheduler(queue: usize) -> Arc<Scheduler> {
    let config = SchedulerConfig { threads: 1, queue, memory: SEARCH_MEMORY, ..SchedulerConfig::default() };
    let ignore_times = Arc::new(|_, _| ());
    Arc::new(Scheduler::new(config, ignore_times))
}

/// Runs the body of a test. A broken scheduler mostly shows as a job that never ends, which must fail the test.
#[track_caller]
pub fn run_with_timeout(test: impl Future<Output = ()>) {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_time().build().unwrap();
    let result = runtime.block_on(async { tokio::time::timeout(TEST_TIMEOUT, test).await });
    result.expect("the test ends in time");
}

/// A search that runs until its budget stops it.
pub fn until_stopped(budget: Budget) {
    while budget.check().is_ok() {}
}

/// A search that asks for all of its memory, and so outgrows every trial lane at once.
pub fn claim_all_memory(budget: Budget) -> Result<(), Stopped> {
    budget.claim(budget.memory)
}

/// Hands a job to the scheduler by polling it once. The job must be one that cannot finish yet.
#[track_caller]
pub fn submit<F: Future>(job: F) -> Pin<Box<F>> {
    let mut job = Box::pin(job);
    let output = job.as_mut().now_or_never();
    assert!(output.is_none(), "the job has finished already");
    job
}

/// Dropping this lets a blocked job finish.
pub type Release = mpsc::Sender<()>;

/// Returns a function that blocks until the [`Release`] is dropped.
pub fn blocker() -> (Release, impl Fn() + Send + Sync + 'static) {
    let (release, released) = mpsc::channel();
    let released = Mutex::new(released);
    let wait = move || {
        let _ = released.lock().unwrap().recv();
    };
    (release, wait)
}

/// Submits a search of Alice's that takes the long lane's only thread until it is released.
pub fn block_long_lane(scheduler: &Scheduler) -> (Release, impl Future<Output = Result<(), SchedulerError>>) {
    let (release, wait) = blocker();
    let search = submit(scheduler.search(&ALICE, NO_COST, None, move |_| wait()));
    (release, search)
}

/// Submits a job of Alice's that takes the thread of a trial lane, and the memory in `cost`, until it is released.
pub fn block_trial_lane(scheduler: &Scheduler, cost: Cost) -> (Release, impl Future) {
    let (release, wait) = blocker();
    let job = submit(scheduler.run(&ALICE, cost, wait));
    (release, job)
}

pub async fn wait_for_load(scheduler: &Scheduler, running: usize, queued: usize) {
    while scheduler.load() != (running, queued) {
        tokio::time::sleep(POLL_INTERVAL).await;
    }
}

/// Starts a search that can only finish in the long lane.
pub fn spawn_long_search(
    scheduler: &Arc<Scheduler>,
    caller: &'static Caller,
) -> JoinHandle<Result<Result<(), Stopped>, SchedulerError>> {
    let scheduler = Arc::clone(scheduler);
    tokio::spawn(async move { scheduler.search(caller, NO_COST, None, claim_all_memory).await })
}

/// Runs a search that asks for its memory divided by `divisor`, and returns how many attempts it took.
async fn count_attempts(scheduler: &Scheduler, cost: Cost, divisor: usize) -> usize {
    let attempts = Arc::new(AtomicUsize::new(0));
    let counter = Arc::clone(&attempts);
    let work = move |budget: Budget| {
        counter.fetch_add(1, Ordering::Relaxed);
        budget.claim(budget.memory / divisor)
    };
    assert_eq!(scheduler.search(&ALICE, cost, None, work).await, Ok(Ok(())));
    attempts.load(Ordering::Relaxed)
}

/// Runs `search` while the long lane is blocked. The lane is released only if the search outgrows all trial lanes.
async fn with_long_lane_blocked<T>(scheduler: &Scheduler, search: impl Future<Output = T>) -> T {
    let (release, _blocker) = block_long_lane(scheduler);
    let mut search = Box::pin(search);
    tokio::select! {
        output = &mut search => return output,
        () = wait_for_load(scheduler, 1, 1) => drop(release),
    }
    search.await
}

#[test]
fn a_full_queue_refuses_only_long_work_and_only_until_a_waiting_client_leaves() {
    run_with_timeout(async {
        let scheduler = scheduler(1);
        let (release, running) = block_long_lane(&scheduler);
        let leaving = spawn_long_search(&scheduler, &ALICE);
        wait_for_load(&scheduler, 1, 1).await;

        let refusal = Limit::LongSearches.refuse_briefly();
        let needs_memory = scheduler.search(&ALICE, NO_COST, None, claim_all_memory).await;
        assert_eq!(needs_memory, Err(SchedulerError::Busy(refusal)));
        let needs_time = scheduler.search(&ALICE, NO_COST, None, until_stopped).await;
        assert_eq!(needs_time, Err(SchedulerError::Busy(refusal)));

        let small_searches = (0..200).map(|number| scheduler.search(&ALICE, NO_COST, None, move |_| number));
        let answers = join_all(small_searches).await;
        assert!(answers.into_iter().eq((0..200).map(Ok)));
        let known_cost = Cost { time: Duration::from_hours(1), memory: 0 };
        assert_eq!(scheduler.run(&ALICE, known_cost, || 7).await, Ok(7));

        leaving.abort();
        wait_for_load(&scheduler, 1, 0).await;
        let next = spawn_long_search(&scheduler, &ALICE);
        wait_for_load(&scheduler, 1, 1).await;
        drop(release);
        assert_eq!(running.await, Ok(()));
        assert_eq!(next.await.unwrap(), Ok(Ok(())));
    });
}

#[test]
fn a_search_runs_once_on_an_idle_scheduler_and_again_in_each_lane_that_it_outgrows() {
    run_with_timeout(async {
        let scheduler = scheduler(0);
        let large_input = Cost { memory: 50 << 20, ..NO_COST };
        assert_eq!(count_attempts(&scheduler, NO_COST, 1).await, 1);
        assert_eq!(count_attempts(&scheduler, large_input, 1).await, 1);

        let _blocker = block_long_lane(&scheduler);
        assert_eq!(count_attempts(&scheduler, NO_COST, 32).await, 1);
        assert_eq!(count_attempts(&scheduler, NO_COST, 16).await, 2);
        assert_eq!(count_attempts(&scheduler, NO_COST, 8).await, 3);
    });
}

#[test]
fn a_search_sizes_its_tables_by_the_same_memory_in_every_lane() {
    run_with_timeout(async {
        let scheduler = scheduler(1);
        let (record, recorded) = mpsc::channel();
        let work = move |budget: Budget| {
            record.send(budget.memory).unwrap();
            claim_all_memory(budget)
        };

        let answer = with_long_lane_blocked(&scheduler, scheduler.search(&ALICE, NO_COST, None, work)).await;
        assert_eq!(answer, Ok(Ok(())));
        let memory_of_each_attempt: Vec<usize> = recorded.try_iter().collect();
        assert_eq!(memory_of_each_attempt, [SEARCH_MEMORY; 4]);
    });
}

/// The enclosure that is found on a large board depends on counts of nodes, so it would change if a trial lane searched
/// in another way. Which lane finishes the search depends on the machine, and the answer must be the same in all.
#[test]
fn an_answer_does_not_depend_on_the_lane() {
    run_with_timeout(async {
        let scheduler = scheduler(1);
        let board = empty(13);
        let start = dealt(board.size(), 25, board.to_move(), 3);
        let work = move |solver: &mut Solver| {
            let enclosure = enclose(solver, &start, WinRule::Trapped, None);
            (enclosure, solver.nodes())
        };

        let answer = with_long_lane_blocked(&scheduler, scheduler.solve(&ALICE, None, work)).await;
        assert_eq!(answer, Ok(work(&mut solver())));
    });
}

#[test]
fn a_search_stops_at_its_time_limit() {
    run_with_timeout(async {
        let scheduler = scheduler(1);
        let time_limit = Some(Duration::from_millis(5));
        assert_eq!(scheduler.search(&ALICE, NO_COST, time_limit, until_stopped).await, Ok(()));
    });
}

#[test]
fn a_search_stops_when_its_client_leaves() {
    run_with_timeout(async {
        let scheduler = scheduler(1);
        let search = submit(scheduler.search(&ALICE, NO_COST, None, until_stopped));
        assert_eq!(scheduler.load(), (1, 0));

        drop(search);
        wait_for_load(&scheduler, 0, 0).await;
    });
}

#[test]
fn a_thread_survives_a_panic_and_takes_the_next_job() {
    run_with_timeout(async {
        let scheduler = scheduler(0);
        let panicked = scheduler.search::<()>(&ALICE, NO_COST, None, |_| panic!("on purpose")).await;
        assert_eq!(panicked, Err(SchedulerError::Panicked));
        assert_eq!(scheduler.search(&ALICE, NO_COST, None, claim_all_memory).await, Ok(Ok(())));
    });
}

#[test]
fn closing_ends_searches_with_a_time_limit_and_lets_others_finish() {
    run_with_timeout(async {
        let scheduler = scheduler(1);
        let time_limit = Some(Duration::from_hours(1));
        let limited = submit(scheduler.search(&ALICE, NO_COST, time_limit, until_stopped));
        scheduler.close();
        assert_eq!(limited.await, Ok(()));

        let unlimited = scheduler.solve(&ALICE, None, |solver| solver.winner(&empty(9))).await;
        assert!(unlimited.unwrap().is_ok());
    });
}
