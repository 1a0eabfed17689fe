use std::sync::{Arc, mpsc};
use std::time::Duration;

use futures_util::FutureExt;
use nimcat::games::cat::solver::{Solver, Stopped};
use nimcat::service::pool::{Pool, PoolConfig, PoolError};

use crate::solver::empty;

fn pool(queue: usize) -> Pool {
    Pool::new(PoolConfig { threads: 1, queue, ..PoolConfig::default() }, Arc::new(|_, _| ()))
}

fn search_until_stopped(solver: &mut Solver) {
    while solver.winner(&empty(9)) != Err(Stopped) {}
}

#[tokio::test]
async fn a_full_queue_is_busy_until_a_waiting_client_leaves() {
    let (pool, (release, released)) = (pool(1), mpsc::channel::<()>());
    let mut running = Box::pin(pool.run(None, move |_| released.recv().is_ok()));
    let mut waiting = Box::pin(pool.run(None, |_| unreachable!("its client left")));
    assert!((&mut running).now_or_never().is_none() && (&mut waiting).now_or_never().is_none());
    assert_eq!(pool.load(), (1, 1));
    assert_eq!(pool.run(None, |_| ()).await, Err(PoolError::Busy));

    drop(waiting);
    let mut next = Box::pin(pool.run(None, |_| 7));
    assert!((&mut next).now_or_never().is_none());
    release.send(()).unwrap();
    assert_eq!((running.await, next.await), (Ok(true), Ok(7)));
}

#[tokio::test]
async fn a_search_stops_at_its_budget_or_when_its_client_leaves() {
    let pool = pool(1);
    assert_eq!(pool.solve(Some(Duration::from_millis(5)), search_until_stopped).await, Ok(()));
    assert!(pool.solve(None, search_until_stopped).now_or_never().is_none());
    assert_eq!(pool.run(None, |_| 7).await, Ok(7));
}

#[tokio::test]
async fn a_panic_costs_neither_the_thread_nor_its_place() {
    let pool = pool(0);
    assert_eq!(pool.run::<()>(None, |_| panic!("on purpose")).await, Err(PoolError::Failed));
    assert_eq!(pool.run(None, |_| 7).await, Ok(7));
}

#[tokio::test]
async fn closing_spends_every_time_limit_and_spares_work_without_one() {
    let pool = pool(1);
    let mut long = Box::pin(pool.solve(Some(Duration::from_hours(1)), search_until_stopped));
    assert!((&mut long).now_or_never().is_none());
    pool.close();
    assert_eq!(long.await, Ok(()));
    assert!(pool.solve(None, |solver| solver.winner(&empty(9))).await.unwrap().is_ok());
}
