//! The jobs that wait for one lane. Requesters take turns, and a full queue refuses whoever has the most in it.

use std::collections::{BTreeMap, VecDeque};
use std::time::{Duration, Instant};

use crate::limits::{RequestKind, Requester};

/// What a requester's jobs cost is judged only once they have used this much processor time.
const LEAST_SAMPLE: Duration = Duration::from_millis(100);
/// Past this much, the earlier jobs count half.
const FULL_SAMPLE: Duration = Duration::from_secs(1);

/// A job's place among those of its requester.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ticket {
    /// When it arrived, or earlier if it is to pass others.
    pub time: Instant,
    /// No two jobs have the same.
    pub number: u64,
}

/// Which of a requester's jobs goes next.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Order {
    OldestFirst,
    /// The oldest and the newest in turn. A newcomer then does not wait for a whole backlog, and nobody waits for ever.
    BothEnds,
}

/// How much may wait.
#[derive(Clone, Copy)]
pub struct Bound {
    pub jobs: usize,
    /// With this, further jobs may wait for as long as all of them seem to need no more processor time.
    pub backlog: Option<Duration>,
}

pub struct Queue<J> {
    order: Order,
    bound: Bound,
    /// The one whose turn it is comes first. None is empty.
    flows: VecDeque<Flow<J>>,
}

/// The waiting jobs of one requester.
struct Flow<J> {
    requester: Requester,
    jobs: BTreeMap<Ticket, J>,
    newest_next: bool,
    /// The processor time of its jobs that have ended while these waited, and their count.
    spent: Duration,
    ended: u32,
}

impl<J> Flow<J> {
    fn next_ticket(&self) -> Ticket {
        let next = if self.newest_next { self.jobs.last_key_value() } else { self.jobs.first_key_value() };
        *next.expect("no flow is empty").0
    }

    /// The processor time that its jobs will need, if they are like the last ones. To refuse a continuation would
    /// waste the work before it, so those count for nothing. The memory that their requests hold bounds them.
    fn backlog(&self) -> Duration {
        if self.spent < LEAST_SAMPLE || self.requester.kind == RequestKind::Continuation {
            return Duration::ZERO;
        }
        self.spent / self.ended * self.jobs.len() as u32
    }
}

impl<J> Queue<J> {
    pub fn new(order: Order, bound: Bound) -> Self {
        Self { order, bound, flows: VecDeque::new() }
    }

    pub fn len(&self) -> usize {
        self.flows.iter().map(|flow| flow.jobs.len()).sum()
    }

    pub fn push(&mut self, requester: Requester, ticket: Ticket, job: J) {
        if let Some(flow) = self.flows.iter_mut().find(|flow| flow.requester == requester) {
            flow.jobs.insert(ticket, job);
            return;
        }
        let jobs = BTreeMap::from([(ticket, job)]);
        self.flows.push_back(Flow { requester, jobs, newest_next: false, spent: Duration::ZERO, ended: 0 });
    }

    pub fn remove(&mut self, requester: Requester, ticket: Ticket) -> Option<J> {
        let index = self.flows.iter().position(|flow| flow.requester == requester)?;
        let job = self.flows[index].jobs.remove(&ticket);
        if self.flows[index].jobs.is_empty() {
            self.flows.remove(index);
        }
        job
    }

    /// The next job of each requester.
    pub fn next_jobs(&self) -> impl Iterator<Item = &J> {
        self.flows.iter().map(|flow| &flow.jobs[&flow.next_ticket()])
    }

    /// Takes the next job of the first requester in turn for which it `can_start`. That requester then goes last.
    pub fn pop(&mut self, can_start: impl Fn(&J) -> bool) -> Option<J> {
        let index = self.next_jobs().position(can_start)?;
        let mut flow = self.flows.remove(index)?;
        let job = flow.jobs.remove(&flow.next_ticket());
        flow.newest_next = self.order == Order::BothEnds && !flow.newest_next;
        if !flow.jobs.is_empty() {
            self.flows.push_back(flow);
        }
        job
    }

    /// Notes that a job of `requester` took this much processor time.
    pub fn note_cost(&mut self, requester: Requester, time: Duration) {
        let Some(flow) = self.flows.iter_mut().find(|flow| flow.requester == requester) else { return };
        if flow.spent >= FULL_SAMPLE {
            let kept = flow.ended.div_ceil(2);
            flow.spent = flow.spent / flow.ended * kept;
            flow.ended = kept;
        }
        flow.spent += time;
        flow.ended += 1;
    }

    /// While the queue is past its bound, takes out the last job of the requester that has the most in it.
    pub fn pop_excess(&mut self) -> Option<J> {
        if self.len() <= self.bound.jobs {
            return None;
        }
        let flows = self.flows.iter();
        let fullest = match self.bound.backlog {
            None => flows.max_by_key(|flow| (flow.jobs.len(), flow.jobs.keys().next_back()))?,
            Some(most) if flows.clone().map(Flow::backlog).sum::<Duration>() <= most => return None,
            Some(_) => flows.max_by_key(|flow| flow.backlog())?,
        };
        let last = *fullest.jobs.keys().next_back()?;
        self.remove(fullest.requester, last)
    }
}
