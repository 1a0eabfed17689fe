//! A handle on a store whose calls take a varying time, and whose replica can be made to crash.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use async_trait::async_trait;
use nimcat::limits::Client;
use nimcat::service::sessions::*;
use tokio::time::sleep;
use uuid::Uuid;

pub struct Unsteady {
    store: Arc<dyn Store>,
    /// How many more steps work. A write is two steps: sending it, and getting its answer.
    steps_left: AtomicUsize,
}

impl Unsteady {
    pub fn new(store: &Arc<dyn Store>) -> Arc<Self> {
        Self::crashing_after(store, usize::MAX)
    }

    /// After that many steps, no write gets through any more.
    pub fn crashing_after(store: &Arc<dyn Store>, steps: usize) -> Arc<Self> {
        Arc::new(Self { store: Arc::clone(store), steps_left: AtomicUsize::new(steps) })
    }

    fn step(&self) -> Result<(), StoreError> {
        let counted = self.steps_left.fetch_update(Relaxed, Relaxed, |steps| steps.checked_sub(1));
        counted.map(drop).map_err(|_| StoreError::Unavailable(Outage::Unreachable("on purpose".to_owned())))
    }

    async fn write<T>(&self, write: impl Future<Output = Result<T, StoreError>>) -> Result<T, StoreError> {
        pause().await;
        self.step()?;
        let answer = write.await;
        self.step()?;
        answer
    }
}

/// Waits for up to three milliseconds, so that racing requests overtake each other in every way.
async fn pause() {
    let random_byte = Uuid::new_v4().as_bytes()[0];
    sleep(Duration::from_millis(u64::from(random_byte % 4))).await;
}

#[async_trait]
impl Store for Unsteady {
    async fn insert(
        &self,
        id: Uuid,
        new: &Session,
        ttl: Duration,
        creator: Client,
    ) -> Result<(), StoreError> {
        self.write(self.store.insert(id, new, ttl, creator)).await
    }

    async fn load(&self, id: Uuid) -> Result<Option<Session>, StoreError> {
        pause().await;
        self.store.load(id).await
    }

    async fn commit(
        &self,
        id: Uuid,
        old: u64,
        new: &Session,
        ttl: Duration,
    ) -> Result<WriteOutcome, StoreError> {
        self.write(self.store.commit(id, old, new, ttl)).await
    }

    async fn delete(&self, id: Uuid, old: u64) -> Result<WriteOutcome, StoreError> {
        self.write(self.store.delete(id, old)).await
    }

    async fn count(&self) -> Option<usize> {
        self.store.count().await
    }

    fn now(&self) -> Timestamp {
        self.store.now()
    }

    fn is_up(&self) -> bool {
        self.store.is_up()
    }

    fn channels(&self) -> &Channels {
        self.store.channels()
    }
}
