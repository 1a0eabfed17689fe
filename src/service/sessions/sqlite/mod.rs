//! Sessions in a SQLite file, which one process owns.
//!
//! One thread does all the work on the file. It makes the writes that have gathered in one transaction, and answers
//! them when that is on the disk.

mod backup;
mod draft;
mod error;
mod file;
mod file_format;
mod guard;
mod owner;
mod paths;
mod rescue;
mod restore;
mod schema;
mod stamp;
mod table;
mod worker;

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::sync::mpsc::Sender;
use std::time::Duration;

use async_trait::async_trait;
pub use backup::{back_up, back_up_to_stream};
pub use error::FileError;
use file::OpenFile;
pub use restore::{RestoreSource, Restored, restore};
use table::{RowWrite, SessionRow};
use tokio::sync::oneshot;
use uuid::Uuid;
use worker::{JobReply, SqliteJob, WorkerStatus};

use super::{Channels, Outage, Session, Store, StoreError, StoreLimits, WriteOutcome, stored};
use crate::limits::Client;

pub struct SqliteStore {
    jobs: Sender<SqliteJob>,
    status: Arc<WorkerStatus>,
}

impl SqliteStore {
    /// Makes the file if there is none.
    pub fn open(path: &Path, limits: StoreLimits) -> Result<Self, FileError> {
        let (jobs, status) = worker::start(OpenFile::open(path)?, limits)?;
        Ok(Self { jobs, status })
    }

    async fn ask<T>(&self, job: impl FnOnce(JobReply<T>) -> SqliteJob) -> Result<T, StoreError> {
        let (reply, answer) = oneshot::channel();
        // If the thread has ended, the job is dropped, and its reply with it.
        let _ = self.jobs.send(job(reply));
        answer.await.map_err(|_| StoreError::Unavailable(Outage::Unreachable("it is closed".to_owned())))?
    }

    async fn write(&self, id: Uuid, write: RowWrite) -> Result<WriteOutcome, StoreError> {
        self.ask(|reply| SqliteJob::Write(id, write, reply)).await
    }
}

fn row(session: &Session, ttl: Duration) -> SessionRow {
    SessionRow { revision: session.revision, session: stored::encode(session), ttl }
}

#[async_trait]
impl Store for SqliteStore {
    async fn insert(
        &self,
        id: Uuid,
        session: &Session,
        ttl: Duration,
        creator: Client,
    ) -> Result<(), StoreError> {
        self.write(id, RowWrite::Insert { creator, row: row(session, ttl) }).await.map(drop)
    }

    async fn load(&self, id: Uuid) -> Result<Option<Session>, StoreError> {
        self.ask(|reply| SqliteJob::Load(id, reply)).await?.map(|bytes| stored::decode(&bytes)).transpose()
    }

    async fn commit(
        &self,
        id: Uuid,
        expected: u64,
        session: &Session,
        ttl: Duration,
    ) -> Result<WriteOutcome, StoreError> {
        self.write(id, RowWrite::Replace { expected, row: row(session, ttl) }).await
    }

    async fn delete(&self, id: Uuid, expected: u64) -> Result<WriteOutcome, StoreError> {
        self.write(id, RowWrite::Delete { expected }).await
    }

    async fn count(&self) -> Option<usize> {
        *self.status.sessions.lock()
    }

    fn is_up(&self) -> bool {
        !self.status.refuses_writes.load(Ordering::Relaxed)
    }

    fn channels(&self) -> &Channels {
        &self.status.channels
    }

    async fn close(&self) {
        let _ = self.ask(SqliteJob::Close).await;
    }
}
