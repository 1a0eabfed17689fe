//! The thread that owns the file.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use rusqlite::{ErrorCode, Transaction, TransactionBehavior};
use tokio::sync::oneshot;
use uuid::Uuid;

use super::error::FileError;
use super::file::OpenFile;
use super::table::{self, SWEEP, Table, Write};
use crate::service::sessions::{Channels, Commit, Outage, StoreError, StoreLimits, Update, stored};

/// The most jobs between two commits.
const GROUP: usize = 512;
/// How often expired sessions are removed, and a file that refused a write is tried again.
const UPKEEP: Duration = Duration::from_secs(1);

pub type Reply<T> = oneshot::Sender<Result<T, StoreError>>;

pub enum Job {
    Load(Uuid, Reply<Option<Vec<u8>>>),
    Write(Uuid, Write, Reply<Commit>),
    Close(Reply<()>),
}

#[derive(Default)]
pub struct Shared {
    pub channels: Channels,
    pub refuses_writes: AtomicBool,
    /// Their count, as of the last write.
    pub sessions: Mutex<Option<usize>>,
}

struct Worker {
    file: OpenFile,
    table: Table,
    shared: Arc<Shared>,
}

/// The thread ends with [`Job::Close`], or when the sender is dropped.
pub fn start(file: OpenFile, limits: StoreLimits) -> Result<(Sender<Job>, Arc<Shared>), FileError> {
    let ((sender, jobs), shared) = (channel(), Arc::<Shared>::default());
    let table = Table::new(&file.database, limits)?;
    let mut worker = Worker { file, table, shared: Arc::clone(&shared) };
    worker.count_at_start();
    std::thread::Builder::new().name("sqlite".to_owned()).spawn(move || {
        if let Some(closed) = worker.run(&jobs) {
            let _ = closed.send(Ok(()));
        }
    })?;
    Ok((sender, shared))
}

impl Worker {
    /// Gives whoever asked it to close.
    fn run(mut self, jobs: &Receiver<Job>) -> Option<Reply<()>> {
        let (mut next_upkeep, mut closed) = (Instant::now(), None);
        while closed.is_none() {
            let first = match jobs.recv_timeout(next_upkeep.saturating_duration_since(Instant::now())) {
                Err(RecvTimeoutError::Disconnected) => break,
                job => job.ok(),
            };
            // Reads come before the transaction, so they see only what is on the disk.
            let mut writes = Vec::new();
            for job in first.into_iter().chain(jobs.try_iter()).take(GROUP) {
                match job {
                    // Its client has left.
                    Job::Load(_, reply) if reply.is_closed() => {}
                    Job::Write(_, _, reply) if reply.is_closed() => {}
                    Job::Load(id, reply) => answer(reply, self.table.load(&self.file.database, id)),
                    Job::Write(id, write, reply) => writes.push((id, write, reply)),
                    Job::Close(reply) => closed = Some(reply),
                }
            }
            if !writes.is_empty() {
                self.write(writes);
            }
            if Instant::now() >= next_upkeep {
                next_upkeep = Instant::now() + if self.upkeep() { UPKEEP / 100 } else { UPKEEP };
                self.note_count();
            }
        }
        closed
    }

    fn write(&mut self, writes: Vec<(Uuid, Write, Reply<Commit>)>) {
        let mut commit = || {
            let transaction =
                Transaction::new_unchecked(&self.file.database, TransactionBehavior::Immediate)?;
            let outcomes = writes.iter().map(|(id, write, _)| self.table.apply(&transaction, *id, write));
            let outcomes = outcomes.collect::<rusqlite::Result<Vec<_>>>()?;
            transaction.commit().map(|()| outcomes)
        };
        match commit() {
            Ok(outcomes) => {
                self.note_count();
                for ((id, write, reply), outcome) in writes.into_iter().zip(outcomes) {
                    if outcome == Ok(Commit::Done) {
                        self.shared.channels.publish(id, || update(&write));
                    }
                    let _ = reply.send(outcome);
                }
            }
            Err(error) => {
                self.refused(&error);
                for (_, _, reply) in writes {
                    let _ = reply.send(Err(StoreError::Unavailable(outage(&error))));
                }
            }
        }
    }

    /// Says whether more expired sessions are waiting.
    fn upkeep(&mut self) -> bool {
        let database = &self.file.database;
        if self.shared.refuses_writes.load(Ordering::Relaxed) {
            // Once the log has been moved into the file, it can be written from its start, in the space that it has.
            let _ = database.execute_batch("PRAGMA wal_checkpoint");
            if table::try_writing(database).is_err() {
                return false;
            }
            self.shared.refuses_writes.store(false, Ordering::Relaxed);
            tracing::info!("the store takes writes again");
        }
        let delete_until = self.table.times().delete_until;
        let swept = self.table.delete_expired(database, delete_until, SWEEP);
        let _ = self.table.count_hidden(database);
        swept.inspect_err(|error| self.refused(error)) == Ok(SWEEP)
    }

    fn note_count(&self) {
        *self.shared.sessions.lock() = self.table.live(&self.file.database).ok();
    }

    fn refused(&self, error: &rusqlite::Error) {
        if !self.shared.refuses_writes.swap(true, Ordering::Relaxed) {
            tracing::warn!("cannot write to the store, and will keep trying: {}", outage(error));
        }
    }

    /// An old backup that was put in place by hand would otherwise look empty.
    fn count_at_start(&mut self) {
        let expired = self.table.count_hidden(&self.file.database).unwrap_or(0);
        let live = self.table.live(&self.file.database).unwrap_or(0);
        if expired > live {
            tracing::warn!(
                "{expired} of the store's {} games have expired, and will be deleted. If the clock is wrong, set it. \
                 If the file is a backup, stop the server and give it to `nimcat restore`, which renews them",
                expired + live
            );
        }
        self.note_count();
    }
}

fn answer<T>(reply: Reply<T>, outcome: rusqlite::Result<T>) {
    let _ = reply.send(outcome.map_err(|error| StoreError::Unavailable(outage(&error))));
}

fn update(write: &Write) -> Option<Update> {
    match write {
        Write::Insert { row, .. } | Write::Replace { row, .. } => {
            stored::decode(&row.session).ok().map(|session| Update::of(&session))
        }
        Write::Delete { .. } => Some(Update::Deleted),
    }
}

fn outage(error: &rusqlite::Error) -> Outage {
    match error.sqlite_error_code() {
        Some(ErrorCode::DiskFull) => Outage::DiskFull,
        Some(ErrorCode::DatabaseBusy) => Outage::Refused("another program has locked its file".to_owned()),
        _ => Outage::Refused(error.to_string()),
    }
}
