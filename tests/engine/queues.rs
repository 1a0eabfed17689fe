//! Whose job the scheduler starts next, and whose it refuses.

use std::sync::{Arc, Mutex, mpsc};
use std::time::Duration;

use cpu_time::ThreadTime;
use futures_util::future::join_all;
use nimcat::games::budget::Budget;
use nimcat::limits::{Caller, Limit};
use nimcat::service::scheduler::{Cost, MAX_WORK_BYTES, Scheduler, SchedulerError};

use crate::scheduler::{
    ALICE, BOB, FREE, MOMENT, SHORT, hog, large, scheduler, started, until_load, until_stopped,
};

type Order = Arc<Mutex<String>>;

/// A job that writes its `name` when it runs.
fn note<'a>(
    scheduler: &'a Scheduler,
    caller: &'a Caller,
    cost: Cost,
    order: &Order,
    name: char,
) -> impl Future<Output = Result<(), SchedulerError>> + use<'a> {
    let order = Arc::clone(order);
    started(scheduler.run(caller, cost, move || order.lock().unwrap().push(name)))
}

/// A job of Alice's that keeps its thread and its memory until the sender is dropped.
fn block(scheduler: &Scheduler, cost: Cost) -> (mpsc::Sender<()>, impl Future) {
    let (release, released) = mpsc::channel::<()>();
    (release, started(scheduler.run(&ALICE, cost, move || _ = released.recv())))
}

fn use_processor(time: Duration) {
    let started = ThreadTime::now();
    while started.elapsed() < time {}
}

#[tokio::test]
async fn clients_take_turns() {
    let (scheduler, order) = (scheduler(0), Order::default());
    let (release, _blocker) = block(&scheduler, SHORT);
    let job = |name: char| note(&scheduler, if name == 'a' { &ALICE } else { &BOB }, SHORT, &order, name);
    let jobs: Vec<_> = "aaaaabb".chars().map(job).collect();
    drop(release);
    join_all(jobs).await;
    assert_eq!(*order.lock().unwrap(), "ababaaa");
}

#[tokio::test]
async fn a_full_queue_makes_room_at_the_cost_of_whoever_has_most_in_it() {
    let scheduler = scheduler(2);
    let (release, _hog) = hog(&scheduler);
    let mut searches = Vec::new();
    for (caller, waiting) in [(&*ALICE, 1), (&*ALICE, 2), (&*BOB, 2)] {
        let for_task = Arc::clone(&scheduler);
        searches.push(tokio::spawn(async move { for_task.search(caller, FREE, None, large).await.is_ok() }));
        tokio::task::yield_now().await;
        until_load(&scheduler, (1, waiting)).await;
    }
    assert!(!searches.remove(1).await.unwrap());
    drop(release);
    assert!(join_all(searches).await.into_iter().all(Result::unwrap));
}

#[tokio::test]
async fn a_refused_search_is_told_when_a_running_one_must_end() {
    let scheduler = scheduler(0);
    let _running = started(scheduler.search(&ALICE, FREE, Some(Duration::from_hours(1)), until_stopped));
    let Err(SchedulerError::Busy(refusal)) = scheduler.search(&BOB, FREE, None, large).await else {
        panic!("it was not refused")
    };
    assert!(refusal.retry_after > Duration::from_mins(50) && refusal.retry_after <= Duration::from_hours(1));
}

#[tokio::test]
async fn a_burst_of_a_second_is_served_whole_and_a_flood_is_cut_down_at_its_own_cost() {
    let scheduler = scheduler(0);
    let flood = |caller: &'static Caller, count: usize| {
        join_all(
            (0..count).map(|_| scheduler.run(caller, SHORT, || use_processor(MOMENT))).collect::<Vec<_>>(),
        )
    };
    assert!(flood(&ALICE, 200).await.iter().all(Result::is_ok));

    let (of_alice, of_bob) = tokio::join!(flood(&ALICE, 2000), flood(&BOB, 50));
    let refusal = Err(SchedulerError::Busy(Limit::ShortWork.refuse_briefly()));
    let refused = of_alice.iter().filter(|&outcome| *outcome == refusal).count();
    assert!((1600..=1800).contains(&refused), "{refused}");
    assert!(of_bob.iter().all(Result::is_ok));
}

#[tokio::test]
async fn a_job_whose_client_has_left_never_runs() {
    let (scheduler, order) = (scheduler(0), Order::default());
    let (release, _blocker) = block(&scheduler, SHORT);
    drop(note(&scheduler, &BOB, SHORT, &order, 'x'));
    let stays = note(&scheduler, &BOB, SHORT, &order, 'b');
    drop(release);
    stays.await.unwrap();
    assert_eq!(*order.lock().unwrap(), "b");
}

#[tokio::test]
async fn a_job_waits_for_memory_and_is_not_passed_by_whoever_holds_it() {
    let (scheduler, order) = (scheduler(0), Order::default());
    let in_second_lane = Cost { time: 5 * MOMENT, memory: 20 << 20 };
    let (release, _blocker) = block(&scheduler, in_second_lane);
    let all_memory = note(&scheduler, &BOB, Cost { memory: MAX_WORK_BYTES, ..SHORT }, &order, 'B');
    let some_memory = note(&scheduler, &ALICE, Cost { time: 20 * MOMENT, memory: 20 << 20 }, &order, 'A');
    scheduler.run(&ALICE, SHORT, || ()).await.unwrap();
    assert_eq!(scheduler.load(), (1, 2));
    drop(release);
    assert_eq!((all_memory.await, some_memory.await), (Ok(()), Ok(())));
    assert_eq!(*order.lock().unwrap(), "BA");
}

#[tokio::test]
async fn one_client_cannot_take_all_memory_for_work() {
    let (scheduler, order) = (scheduler(0), Order::default());
    let (release, _blocker) = block(&scheduler, Cost { time: 5 * MOMENT, memory: MAX_WORK_BYTES });
    let of_alice = note(&scheduler, &ALICE, Cost { time: 20 * MOMENT, memory: 8 << 20 }, &order, 'A');
    for _ in 0..2 {
        let of_bob = note(&scheduler, &BOB, Cost { memory: 8 << 20, ..SHORT }, &order, 'B');
        tokio::time::timeout(Duration::from_secs(60), of_bob).await.unwrap().unwrap();
    }
    drop(release);
    of_alice.await.unwrap();
    assert_eq!(*order.lock().unwrap(), "BBA");
}

#[tokio::test]
async fn a_move_waits_for_no_other_work_and_that_of_a_rested_game_passes_others() {
    let (scheduler, order) = (scheduler(0), Order::default());
    let _hog = hog(&scheduler);
    let _blockers = [1, 5, 20].map(|moments| block(&scheduler, Cost { time: moments * MOMENT, memory: 0 }));
    let (release, released) = mpsc::channel::<()>();
    let released = Mutex::new(released);
    let _first =
        started(scheduler.play(&ALICE, Duration::ZERO, move |_| _ = released.lock().unwrap().recv()));
    let play = |(name, rested): (char, u64)| {
        let order = Arc::clone(&order);
        started(
            scheduler.play(&ALICE, Duration::from_secs(rested), move |_| order.lock().unwrap().push(name)),
        )
    };
    let moves = [('a', 0), ('b', 0), ('L', 100), ('R', 1), ('c', 0), ('d', 0)].map(play);
    drop(release);
    join_all(moves).await;
    assert_eq!(*order.lock().unwrap(), "aRbLcd");
}

#[tokio::test]
async fn reading_the_input_is_not_charged_to_a_search() {
    let scheduler = scheduler(0);
    let work = |budget: Budget| {
        std::thread::sleep(Duration::from_millis(1100));
        budget.check()
    };
    assert_eq!(scheduler.search(&ALICE, FREE, Some(Duration::from_secs(1)), work).await, Ok(Ok(())));
}
