//! Whose job the scheduler starts next, and whose job it refuses.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use cpu_time::ThreadTime;
use futures_util::future::join_all;
use nimcat::games::budget::Budget;
use nimcat::limits::{Caller, Limit};
use nimcat::service::scheduler::{Cost, MAX_WORK_BYTES, Scheduler, SchedulerError};

use crate::scheduler::{
    ALICE, BOB, FIRST_LANE, NO_COST, SECOND_LANE, THIRD_LANE, block_long_lane, block_trial_lane, blocker,
    claim_all_memory, run_with_timeout, scheduler, spawn_long_search, submit, until_stopped, wait_for_load,
};

/// Records the order in which jobs run. Each job is named by one character.
#[derive(Default)]
struct RunOrder(Arc<Mutex<String>>);

impl RunOrder {
    /// Returns work that records `name` when it runs.
    fn work(&self, name: char) -> impl Fn() + Send + Sync + use<> {
        let names = Arc::clone(&self.0);
        move || names.lock().unwrap().push(name)
    }

    fn names(&self) -> String {
        self.0.lock().unwrap().clone()
    }
}

/// Queues `count` jobs in the first trial lane, which must be blocked. Each job uses 5 ms of processor time, so the
/// scheduler's estimates are the same on any machine and under any load.
fn submit_burst(
    scheduler: &Scheduler,
    caller: &Caller,
    count: usize,
) -> impl Future<Output = Vec<Result<(), SchedulerError>>> {
    let use_processor = || {
        let started = ThreadTime::now();
        while started.elapsed() < FIRST_LANE.time {}
    };
    let mut jobs = Vec::new();
    for _ in 0..count {
        jobs.push(submit(scheduler.run(caller, FIRST_LANE, use_processor)));
    }
    join_all(jobs)
}

#[test]
fn clients_take_turns() {
    run_with_timeout(async {
        let scheduler = scheduler(0);
        let order = RunOrder::default();
        let (release, _blocker) = block_trial_lane(&scheduler, FIRST_LANE);
        let mut jobs = Vec::new();
        for name in "aaaaabb".chars() {
            let caller = if name == 'a' { &ALICE } else { &BOB };
            jobs.push(submit(scheduler.run(caller, FIRST_LANE, order.work(name))));
        }

        drop(release);
        join_all(jobs).await;
        assert_eq!(order.names(), "ababaaa");
    });
}

#[test]
fn the_oldest_and_the_newest_job_of_a_client_take_turns() {
    run_with_timeout(async {
        let scheduler = scheduler(0);
        let order = RunOrder::default();
        let (release, _blocker) = block_trial_lane(&scheduler, FIRST_LANE);
        let mut jobs = Vec::new();
        for name in "12345".chars() {
            jobs.push(submit(scheduler.run(&ALICE, FIRST_LANE, order.work(name))));
        }

        drop(release);
        join_all(jobs).await;
        assert_eq!(order.names(), "15243");
    });
}

#[test]
fn a_full_queue_refuses_the_client_that_has_most_in_it() {
    run_with_timeout(async {
        let scheduler = scheduler(2);
        let (release, _blocker) = block_long_lane(&scheduler);
        let first_of_alice = spawn_long_search(&scheduler, &ALICE);
        wait_for_load(&scheduler, 1, 1).await;
        let second_of_alice = spawn_long_search(&scheduler, &ALICE);
        wait_for_load(&scheduler, 1, 2).await;

        let of_bob = spawn_long_search(&scheduler, &BOB);
        assert!(matches!(second_of_alice.await.unwrap(), Err(SchedulerError::Busy(_))));

        drop(release);
        assert_eq!(first_of_alice.await.unwrap(), Ok(Ok(())));
        assert_eq!(of_bob.await.unwrap(), Ok(Ok(())));
    });
}

#[test]
fn a_refused_search_is_told_when_a_running_one_must_end() {
    run_with_timeout(async {
        let scheduler = scheduler(0);
        let time_limit = Duration::from_hours(1);
        let started = Instant::now();
        let _running = submit(scheduler.search(&ALICE, NO_COST, Some(time_limit), until_stopped));

        let result = scheduler.search(&BOB, NO_COST, None, claim_all_memory).await;
        let Err(SchedulerError::Busy(refusal)) = result else { panic!("the search was not refused") };
        let min_time_left = time_limit - started.elapsed();
        assert!((min_time_left..=time_limit).contains(&refusal.retry_after), "{refusal:?}");
    });
}

#[test]
fn a_burst_of_one_second_is_served_whole() {
    run_with_timeout(async {
        let scheduler = scheduler(0);
        let (release, _blocker) = block_trial_lane(&scheduler, FIRST_LANE);
        let burst = submit_burst(&scheduler, &ALICE, 200);

        drop(release);
        assert!(burst.await.iter().all(Result::is_ok));
    });
}

#[test]
fn a_flood_is_cut_down_and_another_client_loses_no_job() {
    run_with_timeout(async {
        let scheduler = scheduler(0);
        let (release, _blocker) = block_trial_lane(&scheduler, FIRST_LANE);
        let of_alice = submit_burst(&scheduler, &ALICE, 2000);
        let of_bob = submit_burst(&scheduler, &BOB, 50);

        drop(release);
        let refusal = Err(SchedulerError::Busy(Limit::ShortWork.refuse_briefly()));
        let refused = of_alice.await.into_iter().filter(|result| *result == refusal).count();
        // The queue holds 1.5 s of work, which is 300 of these jobs.
        assert!((1600..=1800).contains(&refused), "{refused}");
        assert!(of_bob.await.iter().all(Result::is_ok));
    });
}

#[test]
fn a_job_whose_client_has_left_never_runs() {
    run_with_timeout(async {
        let scheduler = scheduler(0);
        let order = RunOrder::default();
        let (release, _blocker) = block_trial_lane(&scheduler, FIRST_LANE);
        let leaves = submit(scheduler.run(&BOB, FIRST_LANE, order.work('x')));
        drop(leaves);
        let stays = submit(scheduler.run(&BOB, FIRST_LANE, order.work('b')));

        drop(release);
        stays.await.unwrap();
        assert_eq!(order.names(), "b");
    });
}

#[test]
fn a_job_that_waits_for_memory_is_not_overtaken_by_the_client_that_holds_it() {
    run_with_timeout(async {
        let scheduler = scheduler(0);
        let order = RunOrder::default();
        let (release, _blocker) = block_trial_lane(&scheduler, Cost { memory: 20 << 20, ..SECOND_LANE });
        let of_bob =
            submit(scheduler.run(&BOB, Cost { memory: MAX_WORK_BYTES, ..FIRST_LANE }, order.work('B')));
        let of_alice =
            submit(scheduler.run(&ALICE, Cost { memory: 20 << 20, ..THIRD_LANE }, order.work('A')));

        // A job that needs no memory runs, while both of the others wait.
        scheduler.run(&ALICE, FIRST_LANE, || ()).await.unwrap();
        assert_eq!(scheduler.load(), (1, 2));

        drop(release);
        of_bob.await.unwrap();
        of_alice.await.unwrap();
        assert_eq!(order.names(), "BA");
    });
}

#[test]
fn one_client_cannot_take_all_memory_for_work() {
    run_with_timeout(async {
        let scheduler = scheduler(0);
        let order = RunOrder::default();
        let (release, _blocker) =
            block_trial_lane(&scheduler, Cost { memory: MAX_WORK_BYTES, ..SECOND_LANE });
        let of_alice = submit(scheduler.run(&ALICE, Cost { memory: 8 << 20, ..THIRD_LANE }, order.work('A')));
        for _ in 0..2 {
            scheduler.run(&BOB, Cost { memory: 8 << 20, ..FIRST_LANE }, order.work('B')).await.unwrap();
        }

        drop(release);
        of_alice.await.unwrap();
        assert_eq!(order.names(), "BBA");
    });
}

#[test]
fn a_move_waits_for_no_other_work_and_that_of_an_idle_game_overtakes_other_moves() {
    run_with_timeout(async {
        let scheduler = scheduler(0);
        let order = RunOrder::default();
        let _long_blocker = block_long_lane(&scheduler);
        let _trial_blockers =
            [FIRST_LANE, SECOND_LANE, THIRD_LANE].map(|cost| block_trial_lane(&scheduler, cost));
        let (release, wait) = blocker();
        let _move_blocker = submit(scheduler.play(&ALICE, Duration::ZERO, move |_| wait()));

        let mut moves = Vec::new();
        for (name, idle_seconds) in [('a', 0), ('b', 0), ('X', 100), ('Y', 1), ('c', 0), ('d', 0)] {
            let work = order.work(name);
            moves.push(submit(scheduler.play(&ALICE, Duration::from_secs(idle_seconds), move |_| work())));
        }

        drop(release);
        join_all(moves).await;
        // Idle time beyond a second does not count, so X and Y are equal, and the newer of them goes first.
        assert_eq!(order.names(), "aYbXcd");
    });
}

#[test]
fn reading_the_input_is_not_charged_to_a_search() {
    run_with_timeout(async {
        let scheduler = scheduler(0);
        let time_limit = Duration::from_secs(1);
        let work = move |budget: Budget| {
            // This stands for an input that takes longer to read than the whole time limit.
            std::thread::sleep(time_limit + Duration::from_millis(100));
            budget.check()
        };
        assert_eq!(scheduler.search(&ALICE, NO_COST, Some(time_limit), work).await, Ok(Ok(())));
    });
}
