//! The thread that owns the file.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use tokio::sync::oneshot;
use uuid::Uuid;

use super::error::FileError;
use super::file::OpenFile;
use super::rescue;
use super::table::{self, SWEEP, Table, Write};
use crate::service::sessions::{Channels, Commit, Outage, StoreError, StoreLimits, Update, stored};

/// The most jobs between two commits.
const GROUP: usize = 512;
/// How often the files are checked, expired sessions are removed, and a file that refused a write is tried again.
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
    /// Why writes are refused, if they are.
    outage: Option<Outage>,
    shared: Arc<Shared>,
}

/// The thread ends with [`Job::Close`], or when the sender is dropped.
pub fn start(file: OpenFile, limits: StoreLimits) -> Result<(Sender<Job>, Arc<Shared>), FileError> {
    let ((sender, jobs), shared) = (channel(), Arc::<Shared>::default());
    let table = Table::new(&file.database, limits)?;
    let mut worker = Worker { file, table, outage: None, shared: Arc::clone(&shared) };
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
                    Job::Load(id, reply) => drop(reply.send(self.load(id).map_err(StoreError::Unavailable))),
                    Job::Write(id, write, reply) => writes.push((id, write, reply)),
                    Job::Close(reply) => closed = Some(reply),
                }
            }
            if !writes.is_empty() {
                self.write(writes);
            }
            if Instant::now() >= next_upkeep {
                let has_more_to_sweep = self.upkeep();
                next_upkeep = Instant::now() + if has_more_to_sweep { UPKEEP / 100 } else { UPKEEP };
            }
        }
        // A file that went within the last second has not been rescued yet.
        self.check_files();
        closed
    }

    fn load(&mut self, id: Uuid) -> Result<Option<Vec<u8>>, Outage> {
        let loaded = self.table.load(&self.file.database, id);
        // Another file would lack the session too, and its player would take it for expired.
        if !matches!(loaded, Ok(Some(_))) {
            self.check_files();
        }
        if self.outage == Some(Outage::FileOverwritten) {
            return Err(Outage::FileOverwritten);
        }
        Ok(loaded?)
    }

    fn write(&mut self, writes: Vec<(Uuid, Write, Reply<Commit>)>) {
        let written = self.file.write(|database| -> rusqlite::Result<Vec<_>> {
            writes.iter().map(|(id, write, _)| self.table.apply(database, *id, write)).collect()
        });
        match written {
            Ok(outcomes) => {
                self.note_count();
                for ((id, write, reply), outcome) in writes.into_iter().zip(outcomes) {
                    if outcome == Ok(Commit::Done) {
                        self.shared.channels.publish(id, || update(&write));
                    }
                    let _ = reply.send(outcome);
                }
            }
            Err(outage) => {
                self.note_outage(&outage);
                for (_, _, reply) in writes {
                    let _ = reply.send(Err(StoreError::Unavailable(outage.clone())));
                }
            }
        }
    }

    /// Says whether more expired sessions are waiting.
    fn upkeep(&mut self) -> bool {
        self.check_files();
        if self.outage.is_some() {
            self.try_to_recover();
        }
        let delete_until = self.table.times().delete_until;
        if self.outage.is_none() && self.sweep(delete_until) == SWEEP {
            return true;
        }
        let _ = self.table.count_hidden(&self.file.database);
        self.note_count();
        false
    }

    /// Deletes some sessions that had expired at `time`, and says how many.
    fn sweep(&mut self, time: i64) -> usize {
        let first_expiry = table::first_expiry(&self.file.database).unwrap_or_default();
        if first_expiry.is_none_or(|first| first > time) {
            return 0;
        }
        let swept = self.file.write(|database| self.table.delete_expired(database, time, SWEEP));
        swept.inspect_err(|outage| self.note_outage(outage)).unwrap_or(0)
    }

    fn try_to_recover(&mut self) {
        if self.file.guard.check().is_err() {
            return;
        }
        // Once the log has been moved into the file, it can be written from its start, in the space that it has.
        let _ = self.file.database.execute_batch("PRAGMA wal_checkpoint");
        match self.file.write(table::try_writing) {
            Ok(()) => {
                self.outage = None;
                self.shared.refuses_writes.store(false, Ordering::Relaxed);
                tracing::info!("the store takes writes again");
            }
            Err(Outage::DiskFull) => {
                let now = self.table.times().now;
                self.sweep(now);
            }
            Err(outage) => self.note_outage(&outage),
        }
    }

    fn check_files(&mut self) {
        if let Err(outage) = self.file.guard.check() {
            self.note_outage(&outage);
        }
    }

    /// Tells the operator, if it is news.
    fn note_outage(&mut self, outage: &Outage) {
        if self.outage.as_ref() == Some(outage) {
            return;
        }
        self.outage = Some(outage.clone());
        self.shared.refuses_writes.store(true, Ordering::Relaxed);
        match outage {
            Outage::FileRemoved => rescue::after_removal(&self.file),
            Outage::FileOverwritten => rescue::after_overwriting(&self.file),
            _ => tracing::warn!("cannot write to the store, and will keep trying: {outage}"),
        }
    }

    fn note_count(&self) {
        let is_readable = self.outage != Some(Outage::FileOverwritten);
        *self.shared.sessions.lock() = self.table.live(&self.file.database).ok().filter(|_| is_readable);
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
        } else if live == 0 {
            rescue::after_empty_start(&self.file);
        }
        self.note_count();
    }
}

fn update(write: &Write) -> Option<Update> {
    match write {
        Write::Insert { row, .. } | Write::Replace { row, .. } => {
            stored::decode(&row.session).ok().map(|session| Update::of(&session))
        }
        Write::Delete { .. } => Some(Update::Deleted),
    }
}
