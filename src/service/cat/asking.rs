//! The two ways to ask a question: under the scheduler, as a server must, or directly.

use std::time::Duration;

use serde::Serialize;

use crate::games::budget::Budget;
use crate::limits::Caller;
use crate::service::scheduler::{Cost, Scheduler};
use crate::service::{ServiceError, budget_lasting};
use crate::wire::cat::answers::OfSession;
use crate::wire::output::encode;

/// What kind of work an answer takes. This decides where the work runs, and whether the client's time limit applies.
pub(crate) enum Workload {
    /// Work without a search, whose cost is known before it starts.
    Known(Cost),
    /// A search that stops when the client's time is up. What it has not proved by then is unknown.
    TimedSearch,
    /// A search that runs to its end, so that the answer is the same on any machine.
    CompleteSearch,
}

/// The function that answers a question.
type AnswerFn<Input, Answer> = fn(&Input, Budget) -> Result<Answer, ServiceError>;

/// An entry of the table in [`questions`](super::questions).
pub struct Question<Input, Answer> {
    /// The question's name, which is also the last segment of its routes.
    pub name: &'static str,
    /// Computes the answer on the calling thread. It must have no side effects, because the scheduler may run it more
    /// than once.
    pub(crate) answer: AnswerFn<Input, Answer>,
    workload: fn(&Input) -> Workload,
}

impl<Input: Send + Sync + 'static, Answer: Send + 'static> Question<Input, Answer> {
    pub(super) const fn new(
        name: &'static str,
        answer: AnswerFn<Input, Answer>,
        workload: fn(&Input) -> Workload,
    ) -> Self {
        Self { name, answer, workload }
    }

    /// Declares a question that is a timed search, whatever its input.
    pub(super) const fn search(name: &'static str, answer: AnswerFn<Input, Answer>) -> Self {
        Self::new(name, answer, |_| Workload::TimedSearch)
    }

    /// Answers on the calling thread, without a scheduler. A timed search may take `time`. On a large board, a search
    /// needs the stack of a [`search_thread`](crate::service::search_thread).
    pub fn ask_directly(&self, input: &Input, time: Duration) -> Result<Answer, ServiceError> {
        let budget = match (self.workload)(input) {
            Workload::TimedSearch => budget_lasting(time),
            Workload::Known(_) | Workload::CompleteSearch => Budget::unlimited(),
        };
        (self.answer)(input, budget)
    }

    /// Answers when the scheduler gives `caller` a turn. A timed search may take `time`.
    pub(crate) async fn ask(
        &self,
        scheduler: &Scheduler,
        caller: &Caller,
        input: Input,
        time: Duration,
    ) -> Result<Answer, ServiceError> {
        let workload = (self.workload)(&input);
        let answer = self.answer;
        schedule(scheduler, caller, workload, time, Box::new(move |budget| answer(&input, budget))).await
    }

    /// As [`ask`](Self::ask), but gives the answer as JSON. An answer can be large, so writing it is part of the
    /// scheduled work. If the question is about a session, `session_version` is added to the answer.
    pub(crate) async fn ask_for_json(
        &self,
        scheduler: &Scheduler,
        caller: &Caller,
        input: Input,
        time: Duration,
        session_version: Option<u64>,
    ) -> Result<Vec<u8>, ServiceError>
    where
        Answer: Serialize,
    {
        let workload = (self.workload)(&input);
        let find_answer = self.answer;
        let work = move |budget: Budget| {
            let answer = find_answer(&input, budget)?;
            match session_version {
                Some(version) => Ok(encode(&OfSession { answer, version })),
                None => Ok(encode(&answer)),
            }
        };
        schedule(scheduler, caller, workload, time, Box::new(work)).await
    }
}

/// Work is boxed, so that [`schedule`] is compiled once for each type of result and not for each question.
type BoxedWork<T> = Box<dyn Fn(Budget) -> Result<T, ServiceError> + Send + Sync>;

async fn schedule<T: Send + 'static>(
    scheduler: &Scheduler,
    caller: &Caller,
    workload: Workload,
    time: Duration,
    work: BoxedWork<T>,
) -> Result<T, ServiceError> {
    match workload {
        Workload::Known(cost) => scheduler.run(caller, cost, move || work(Budget::unlimited())).await?,
        Workload::TimedSearch => scheduler.search(caller, Cost::default(), Some(time), work).await?,
        Workload::CompleteSearch => scheduler.search(caller, Cost::default(), None, work).await?,
    }
}
