//! Answering a batch in the server: each piece is a job for the scheduler, and the batch's memory is counted.

use std::sync::Arc;

use super::batch::{Batch, BatchPiece, BatchProgress, PIECE_BYTES};
use super::verdict::{AnyGame, VerdictOptions};
use super::work::with_resources;
use crate::games::nim::values::Resources;
use crate::limits::{Caller, Refusal};
use crate::service::scheduler::Cost;
use crate::service::{ServiceError, Services};
use crate::wire::input::{InputError, json};
use crate::wire::nim::SumDefaults;

/// The most bytes that a piece's replies take, unless a single reply is very large.
const USUAL_REPLY_BYTES: usize = 2 * PIECE_BYTES;

pub(crate) struct ScheduledBatch {
    batch: Arc<Batch>,
    caller: Caller,
    /// Where the next piece starts.
    progress: BatchProgress,
}

impl ScheduledBatch {
    /// Reads a request's body as a batch.
    pub(crate) async fn read(
        services: &Services,
        caller: Caller,
        bytes: Vec<u8>,
        game: AnyGame,
        defaults: SumDefaults,
        options: VerdictOptions,
    ) -> Result<Self, ServiceError> {
        // Each byte that is not text becomes a replacement character of three bytes.
        let cost = Cost::per_item(bytes.len(), 10, 3);
        let work = move || Batch::new(&unquote_if_string(bytes), game, defaults, options);
        let batch = services.scheduler.run(&caller, cost, work).await??;

        if batch.bytes() > caller.memory.limit() {
            let detail =
                "As UTF-8, the batch is larger than this server's memory for bodies. Send it in parts.";
            return Err(InputError::too_big(detail).into());
        }
        caller.memory.hold(batch.bytes())?;
        Ok(Self { batch: Arc::new(batch), caller, progress: BatchProgress::default() })
    }

    /// Answers the first piece, and returns its replies. If a limit refuses the piece, the whole batch fails, since
    /// nothing has been sent yet.
    pub(crate) async fn first_piece(&mut self, services: &Services) -> Result<Vec<u8>, ServiceError> {
        let piece = self.answer_piece(services, &self.caller).await?;
        self.progress = piece.end;

        // Memory for the later pieces is taken now, so that they are seldom refused.
        let reserved_bytes = if self.batch.is_at_end(self.progress) { 0 } else { USUAL_REPLY_BYTES };
        self.caller.memory.hold(self.batch.bytes() + piece.replies.len().max(reserved_bytes))?;
        Ok(piece.replies)
    }

    /// Answers the next piece and returns its replies, or `None` at the end. A failure does not end the batch. If the
    /// replies do not fit in memory, each line of the piece gets a problem as its reply. If the piece could not be
    /// computed, only its first line does.
    pub(crate) async fn next_piece(&mut self, services: &Services) -> Option<Vec<u8>> {
        if self.batch.is_at_end(self.progress) {
            return None;
        }
        let piece = match self.answer_piece(services, &self.caller.continuing()).await {
            Ok(piece) => match self.caller.memory.hold_at_least(self.batch.bytes() + piece.replies.len()) {
                Ok(()) => piece,
                Err(refusal) => refuse_every_line(&piece, refusal),
            },
            Err(error) => self.batch.refuse_line(self.progress, error.into()),
        };
        self.progress = piece.end;
        Some(piece.replies)
    }

    async fn answer_piece(&self, services: &Services, caller: &Caller) -> Result<BatchPiece, ServiceError> {
        let batch = Arc::clone(&self.batch);
        let start = self.progress;
        let cost = batch.piece_cost(start);
        // Replies of the usual size are always allowed, even if the batch itself fills the limit.
        let max_reply_bytes = (caller.memory.limit() - batch.bytes()).saturating_add(USUAL_REPLY_BYTES);
        let work = move |resources: &Resources| {
            let mut piece = batch.piece(start, resources);
            if piece.replies.len() > max_reply_bytes {
                refuse_last_line(&mut piece);
            }
            Ok(piece)
        };

        let time = self.batch.game.uses_tables.then_some(self.batch.options.time);
        with_resources(services, caller, cost, time, work).await
    }
}

/// Some generated clients send all the lines as one JSON string. No position is a string, so this is not ambiguous.
fn unquote_if_string(bytes: Vec<u8>) -> Vec<u8> {
    if bytes.starts_with(b"\"")
        && let Ok(text) = json::unquote(&bytes)
    {
        return text.into_bytes();
    }
    bytes
}

fn refuse_every_line(piece: &BatchPiece, refusal: Refusal) -> BatchPiece {
    let mut refused = BatchPiece { end: piece.end, ..BatchPiece::default() };
    for &line_number in &piece.line_numbers {
        refused.push_problem(line_number, refusal.into());
    }
    refused
}

/// Shrinks a piece that is too large, by putting a problem in place of its last reply. The earlier replies all end
/// within the first [`PIECE_BYTES`] bytes, or the piece would have ended earlier.
fn refuse_last_line(piece: &mut BatchPiece) {
    let Some(line_number) = piece.line_numbers.pop() else { return };
    let last_line_end = memchr::memrchr(b'\n', &piece.replies[..PIECE_BYTES]);
    let earlier_bytes = last_line_end.map_or(0, |index| index + 1);
    // Copying the earlier replies frees the large buffer.
    piece.replies = piece.replies[..earlier_bytes].to_vec();

    let detail = "The reply and its batch are larger than this server's memory for bodies. Ask for less.";
    piece.push_problem(line_number, InputError::too_big(detail).into());
}
