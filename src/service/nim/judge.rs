//! Judging a contest's input file, piece by piece.

use std::sync::Arc;

use bytes::Bytes;

use super::verdict::AnyGame;
use super::waiting_cases::{CaseReferee, PlayRules};
use super::work::with_resources;
use crate::games::nim::values::Resources;
use crate::limits::Caller;
use crate::service::scheduler::Cost;
use crate::service::{ServiceError, Services};
use crate::wire::input::text::byte_size;
use crate::wire::input::{InputError, json};
use crate::wire::nim::contest::{Answers, Judge, WaitingCase};

/// The most bytes of a file that one job reads.
const PIECE_BYTES: usize = 64 << 10;

/// Once more than this much of a file has been read, its jobs count as continuations, which only the long lane refuses.
/// In return, the upload counts as holding at least this much memory, which limits how many such uploads there can be.
const ESTABLISHED_BYTES: usize = 4 * PIECE_BYTES;

/// Judges a whole file on this thread, and gives the output in pieces.
///
/// `read` fills its buffer with the next piece of the file, and leaves the buffer empty at the end of the file. `play`
/// is needed only for the game `sum`. `resources` is called whenever a new budget is needed.
pub fn judge_file<E: From<InputError>>(
    mut judge: Judge,
    game: AnyGame,
    play: Option<PlayRules>,
    resources: impl Fn() -> Resources,
    mut read: impl FnMut(&mut Vec<u8>) -> Result<(), E>,
) -> Result<impl Iterator<Item = Vec<u8>>, E> {
    let referee = CaseReferee::new(&judge, game, play);
    let mut piece = Vec::new();
    loop {
        read(&mut piece)?;
        let is_at_end = piece.is_empty();
        if is_at_end {
            judge.end()?;
        } else {
            judge.feed(&piece)?;
        }

        let closed = judge.closed();
        while !closed.waiting.is_empty() {
            let answers = referee.answer(&closed.waiting, &resources())?;
            closed.waiting.drain(..answers.wins.len());
            closed.answers.extend(answers);
        }
        if is_at_end {
            return Ok(judge.output());
        }
    }
}

/// A [`Judge`] for the server. Its work is scheduled, so that a large file delays nobody, and its memory is counted.
pub(crate) struct FileJudge<'a> {
    services: &'a Services,
    caller: Caller,
    judge: Judge,
    referee: Arc<CaseReferee>,
    bytes_fed: usize,
}

impl<'a> FileJudge<'a> {
    pub(crate) fn new(
        services: &'a Services,
        caller: &Caller,
        judge: Judge,
        game: AnyGame,
        play: Option<PlayRules>,
    ) -> Self {
        let referee = Arc::new(CaseReferee::new(&judge, game, play));
        Self { services, caller: caller.clone(), judge, referee, bytes_fed: 0 }
    }

    /// Reads the next bytes of the file, which may be cut anywhere.
    pub(crate) async fn feed(mut self, bytes: &Bytes) -> Result<Self, ServiceError> {
        for piece in bytes.chunks(PIECE_BYTES) {
            self = self.feed_piece(bytes.slice_ref(piece), bytes.len()).await?;
        }
        Ok(self)
    }

    /// `buffered_bytes` is the size of the buffer that `piece` is a part of.
    async fn feed_piece(mut self, piece: Bytes, buffered_bytes: usize) -> Result<Self, ServiceError> {
        self.caller.memory.hold_at_least(buffered_bytes + self.judge.max_bytes_after(piece.len()))?;
        self.bytes_fed += piece.len();
        if self.bytes_fed > ESTABLISHED_BYTES {
            self.caller.memory.hold_at_least(ESTABLISHED_BYTES)?;
            self.caller = self.caller.continuing();
        }

        let cost = Cost::per_item(piece.len(), 10, 0);
        let mut judge = self.judge;
        let work = move || {
            judge.feed(&piece)?;
            Ok::<_, InputError>(judge)
        };
        self.judge = self.services.scheduler.run(&self.caller, cost, work).await??;
        self.judge_waiting().await?;
        Ok(self)
    }

    /// Ends the file, and gives the output in pieces.
    pub(crate) async fn finish(
        mut self,
    ) -> Result<impl Iterator<Item = Vec<u8>> + Send + use<>, ServiceError> {
        self.judge.end()?;
        self.judge_waiting().await?;
        self.caller.memory.hold(self.judge.bytes_during_output())?;
        Ok(self.judge.output())
    }

    /// Judges the cases that have been read but not yet judged.
    async fn judge_waiting(&mut self) -> Result<(), ServiceError> {
        let cases = Arc::new(std::mem::take(&mut self.judge.closed().waiting));
        let mut judged = 0;
        while judged < cases.len() {
            let answers = Self::run_job(self.services, &self.caller, &self.referee, &cases, judged).await?;
            judged += answers.wins.len();
            self.judge.closed().answers.extend(answers);
            self.hold_answers(&cases[judged - 1])?;
        }
        Ok(())
    }

    /// Answers some of `cases`, from the index `start` on.
    async fn run_job(
        services: &Services,
        caller: &Caller,
        referee: &Arc<CaseReferee>,
        cases: &Arc<Vec<WaitingCase>>,
        start: usize,
    ) -> Result<Answers, ServiceError> {
        let (case_count, cost) = referee.next_job(&cases[start..]);
        let time = referee.play.as_ref().map(|play| play.time);
        let referee = Arc::clone(referee);
        let cases = Arc::clone(cases);
        let work = move |resources: &Resources| referee.answer(&cases[start..][..case_count], resources);
        with_resources(services, caller, cost, time, work).await
    }

    /// Counts the memory of the answers up to `last_case`. No output is sent until the whole file has proved valid, so
    /// the explanations have a limit.
    fn hold_answers(&mut self, last_case: &WaitingCase) -> Result<(), ServiceError> {
        let bytes = self.judge.closed().answers.bytes();
        let max_bytes = self.caller.memory.limit() / 2;
        if self.judge.explainer.is_some() && bytes > max_bytes {
            let detail = format!(
                "By case {}, the explanations are larger than the {} that this server sends. Send the file in \
                 parts, or use `nimcat judge --explain`, which has no such limit.",
                last_case.place.number,
                byte_size(max_bytes)
            );
            return Err(InputError::too_big(detail).on_line(last_case.place.first_line).into());
        }
        Ok(self.caller.memory.hold_at_least(bytes)?)
    }
}

/// Unpacks a file that was sent as one JSON string.
pub(crate) async fn unquote(
    services: &Services,
    caller: &Caller,
    json: Vec<u8>,
) -> Result<Bytes, ServiceError> {
    let cost = Cost::per_item(json.len(), 10, 2);
    let text = services.scheduler.run(caller, cost, move || json::unquote(&json)).await??;
    Ok(text.into())
}
