//! Batches: many positions, one on each line.
//!
//! The replies can be far longer than the lines, so a batch is answered one piece at a time. A piece is the replies to
//! a run of lines. This module computes a piece on the calling thread. `scheduled_batch` has the scheduler run
//! that work.

use super::verdict::{AnyGame, VerdictOptions};
use crate::games::nim::values::Resources;
use crate::service::problem::Problem;
use crate::service::scheduler::Cost;
use crate::wire::input::text::{decode_lossy, is_blank};
use crate::wire::input::{InputError, json};
use crate::wire::nim::SumDefaults;

/// A piece ends with the line that takes it past this many bytes, counting both the lines and their replies.
pub(super) const PIECE_BYTES: usize = 256 << 10;

pub(crate) struct Batch {
    text: String,
    pub(super) game: AnyGame,
    defaults: SumDefaults,
    pub(super) options: VerdictOptions,
}

/// How far a batch has been read.
#[derive(Clone, Copy, Default)]
pub(crate) struct BatchProgress {
    bytes: usize,
    /// How many lines have been read, which is also the number of the last of them, counted from 1.
    lines: u64,
}

/// The replies to a run of lines.
#[derive(Default)]
pub(crate) struct BatchPiece {
    /// One line of JSON for each line that is not blank.
    pub replies: Vec<u8>,
    /// For each reply, the number of the line that it answers.
    pub line_numbers: Vec<u64>,
    /// Where the next piece starts.
    pub end: BatchProgress,
}

impl BatchPiece {
    pub(super) fn push_problem(&mut self, line_number: u64, problem: Problem) {
        self.replies.extend(problem.encode_for_line(line_number));
        self.line_numbers.push(line_number);
    }

    fn push_verdict(&mut self, line_number: u64, verdict: &[u8]) {
        self.replies.extend_from_slice(verdict);
        self.line_numbers.push(line_number);
    }
}

impl Batch {
    /// Decodes a batch. Bytes that are not valid text do not fail the batch: only their own line gets a problem.
    pub(crate) fn new(
        bytes: &[u8],
        game: AnyGame,
        defaults: SumDefaults,
        options: VerdictOptions,
    ) -> Result<Self, InputError> {
        let text = decode_lossy(bytes).into_owned();
        json::check_one_body_per_line(&text)?;
        Ok(Self { text, game, defaults, options })
    }

    /// The size of the batch as UTF-8.
    pub(super) fn bytes(&self) -> usize {
        self.text.len()
    }

    pub(crate) fn is_at_end(&self, progress: BatchProgress) -> bool {
        progress.bytes == self.text.len()
    }

    /// Answers the lines from `start` on, as many as make one piece.
    pub(crate) fn piece(&self, start: BatchProgress, resources: &Resources) -> BatchPiece {
        let mut piece = BatchPiece { end: start, ..BatchPiece::default() };
        while !self.is_at_end(piece.end) {
            let bytes_read = piece.end.bytes - start.bytes;
            if bytes_read + piece.replies.len() >= PIECE_BYTES {
                break;
            }
            let (line, after_line) = self.line_at(piece.end);
            // A very long line starts a piece of its own, as `piece_cost` assumes.
            if line.len() > PIECE_BYTES && bytes_read > 0 {
                break;
            }

            if !is_blank(line) {
                let reply = self.game.answer(line.as_bytes(), &self.defaults, self.options, resources);
                // Each line is entitled to a whole budget, but the lines of a piece share one. If the budget has run
                // out and earlier lines used part of it, this line is answered again in the next piece.
                if !piece.line_numbers.is_empty() && resources.budget.check().is_err() {
                    break;
                }
                match reply {
                    Ok(verdict) => piece.push_verdict(after_line.lines, &verdict),
                    Err(error) => {
                        piece.push_problem(after_line.lines, json::error_in_line(line, error).into())
                    }
                }
            }
            piece.end = after_line;
        }
        piece
    }

    /// A piece that answers only the line at `start`, with `problem`. A blank line gets no reply.
    pub(super) fn refuse_line(&self, start: BatchProgress, problem: Problem) -> BatchPiece {
        let (line, end) = self.line_at(start);
        let mut piece = BatchPiece { end, ..BatchPiece::default() };
        if !is_blank(line) {
            piece.push_problem(end.lines, problem);
        }
        piece
    }

    /// The most that the piece at `start` can cost. A piece is either many short lines or one long line.
    pub(super) fn piece_cost(&self, start: BatchProgress) -> Cost {
        let rest = &self.text.as_bytes()[start.bytes..];
        let ahead = &rest[..rest.len().min(PIECE_BYTES)];
        // Finding the end of a line of 32 MiB would itself be heavy work, so a long line is assumed to reach the end of
        // the batch.
        let has_line_end = ahead.contains(&b'\n') || ahead.contains(&b'\r');
        let max_line_bytes = if has_line_end { ahead.len() } else { rest.len() };
        self.game.cost(max_line_bytes, self.options) + Cost::per_item(PIECE_BYTES, 10, 2)
    }

    /// The line at `progress` without its line end, and the cursor after that line end.
    fn line_at(&self, progress: BatchProgress) -> (&str, BatchProgress) {
        let rest = &self.text[progress.bytes..];
        let length = memchr::memchr2(b'\n', b'\r', rest.as_bytes()).unwrap_or(rest.len());
        let (line, after) = rest.split_at(length);
        let line_end_bytes = match after.as_bytes() {
            [] => 0,
            [b'\r', b'\n', ..] => 2,
            _ => 1,
        };
        (line, BatchProgress { bytes: progress.bytes + length + line_end_bytes, lines: progress.lines + 1 })
    }
}

#[cfg(test)]
mod tests {
    use super::{Batch, BatchProgress};
    use crate::games::nim::classic::Classic;
    use crate::service::nim::verdict::{AnyGame, VerdictOptions};
    use crate::service::problem::{Problem, ProblemCode};
    use crate::wire::nim::SumDefaults;

    fn lines_refused(text: &str) -> Vec<u64> {
        let game = AnyGame::of::<Classic>();
        let batch =
            Batch::new(text.as_bytes(), game, SumDefaults::default(), VerdictOptions::default()).unwrap();
        batch.refuse_line(BatchProgress::default(), Problem::new(ProblemCode::Busy, "Busy.")).line_numbers
    }

    #[test]
    fn a_blank_line_gets_no_reply_even_from_a_busy_server() {
        assert_eq!(lines_refused("{\"heaps\":[1]}\n"), [1]);
        assert!(lines_refused(" \n{\"heaps\":[1]}\n").is_empty());
        assert!(lines_refused("\u{200b}\n{\"heaps\":[1]}\n").is_empty());
    }
}
