//! Answers many jobs on several threads, and prints the replies in the order of the jobs.
//!
//! Each thread takes a job, answers it, and prints whatever is then next in order. A job may take less than 0.1 ms, so
//! handing it to other threads for reading and printing would cost a good part of its time.

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::{Arc, mpsc};

use clap::{Args, value_parser};
use parking_lot::{Condvar, Mutex};

use crate::cli::replies::{Reply, ReplyPrinter};
use crate::cli::streams::Halt;
use crate::service::scheduler::SchedulerConfig;
use crate::service::search_thread;

/// While the replies that wait for an earlier one take more bytes than this, their threads take no new jobs.
const MAX_WAITING_BYTES: usize = 4 << 20;

#[derive(Args)]
pub(crate) struct Threads {
    /// How many threads share the work. The order of the output stays the same [default: one for each core]
    #[arg(long, value_name = "COUNT", value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl Threads {
    fn count(&self) -> usize {
        self.threads.map_or(SchedulerConfig::default().threads, usize::from)
    }

    /// Prints the reply to each of `jobs`. An error in place of a job ends the command.
    pub(super) fn answer_in_order<Job>(
        &self,
        jobs: impl Iterator<Item = Result<Job, String>> + Send + 'static,
        answer: impl Fn(Job) -> Reply + Send + Sync + 'static,
        printer: ReplyPrinter,
    ) -> Result<(), String> {
        let jobs = Mutex::new(jobs.enumerate());
        let output = Arc::new(OrderedOutput::new(printer));

        let shared_output = Arc::clone(&output);
        let outcome = run_on_threads(self.count(), move || {
            loop {
                // One thread at a time waits for input. The lock is released before the job is answered.
                let next_job = jobs.lock().next();
                let Some((index, job)) = next_job else { return Ok(()) };
                let reply = answer(job.map_err(Halt::Failed)?);
                shared_output.deliver(index, reply)?;
            }
        });
        output.queue.lock().printer.finish(outcome)
    }
}

/// Runs `work` on each of `count` threads, and waits until all have finished or one has failed.
///
/// After a failure the other threads are left to end with the process, since they may be waiting for input.
fn run_on_threads(
    count: usize,
    work: impl Fn() -> Result<(), Halt> + Send + Sync + 'static,
) -> Result<(), Halt> {
    let work = Arc::new(work);
    let (report, outcomes) = mpsc::channel();
    for _ in 0..count {
        let work = Arc::clone(&work);
        let report = report.clone();
        let started = search_thread("search").spawn(move || {
            let outcome = catch_unwind(AssertUnwindSafe(&*work));
            let _ = report.send(outcome);
        });
        started.map_err(|error| Halt::Failed(format!("cannot start {count} threads: {error}")))?;
    }

    for outcome in outcomes.iter().take(count) {
        outcome.unwrap_or_else(|panic| resume_unwind(panic))?;
    }
    Ok(())
}

/// Takes replies in any order, and prints them in the order of their indices.
struct OrderedOutput {
    queue: Mutex<ReplyQueue>,
    has_room: Condvar,
}

struct ReplyQueue {
    printer: ReplyPrinter,
    next_index: usize,
    /// The replies that have come before their turn.
    waiting: BTreeMap<usize, Reply>,
    waiting_bytes: usize,
}

impl OrderedOutput {
    fn new(printer: ReplyPrinter) -> Self {
        let queue = ReplyQueue { printer, next_index: 0, waiting: BTreeMap::new(), waiting_bytes: 0 };
        Self { queue: Mutex::new(queue), has_room: Condvar::new() }
    }

    /// Adds a reply, and blocks while too many are waiting. The thread that owes the next reply is never among the
    /// blocked ones, because a thread blocks only after it has delivered.
    fn deliver(&self, index: usize, mut reply: Reply) -> Result<(), Halt> {
        reply.json.shrink_to_fit();
        let mut queue = self.queue.lock();
        queue.waiting_bytes += reply.json.capacity();
        queue.waiting.insert(index, reply);
        queue.print_those_due()?;

        self.has_room.notify_all();
        self.has_room.wait_while(&mut queue, |queue| queue.waiting_bytes > MAX_WAITING_BYTES);
        Ok(())
    }
}

impl ReplyQueue {
    fn print_those_due(&mut self) -> Result<(), Halt> {
        while let Some(reply) = self.waiting.remove(&self.next_index) {
            self.next_index += 1;
            self.waiting_bytes -= reply.json.capacity();
            self.printer.print(reply)?;
        }
        self.printer.flush()
    }
}
