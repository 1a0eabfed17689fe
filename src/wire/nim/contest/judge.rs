//! Reads one contest file, and writes its output.

use itertools::Either;

use super::case::{ClosedCases, StoredCase};
use super::cases::NumberSink;
use super::explainer::Explainer;
use super::layout::{FileLayout, LayoutOptions};
use super::numbers::NumberReader;
use super::problem::{Contest, new_case_reader};
use super::wording::{Prefix, Wording, Words};
use crate::wire::input::InputError;

/// The plain output is produced in pieces of this many lines.
const LINES_PER_PIECE: usize = 2048;
/// A number in a file takes at least one digit and one separator.
const MIN_BYTES_PER_NUMBER: usize = 2;

/// The ways in which a file and its output differ from those of the game's contest problem.
#[derive(Clone, Debug, Default)]
pub struct JudgeOptions {
    pub layout: LayoutOptions,
    pub words: Option<Words>,
    pub prefix: Option<Prefix>,
    /// Whether each line of output is JSON that explains its case.
    pub explain: bool,
}

/// Judges one file. Call [`feed`](Self::feed) with each piece of it, then [`end`](Self::end), and then
/// [`output`](Self::output).
pub struct Judge {
    pub(crate) layout: FileLayout,
    /// This is present if the cases are to be explained. They are then all left waiting for the caller.
    pub(crate) explainer: Option<Explainer>,
    numbers: NumberReader,
    cases: Box<dyn NumberSink>,
    wording: Wording,
}

impl Judge {
    /// `usual_words` are what the problem prints if the player to move wins a case, and what it prints otherwise.
    pub fn new(contest: Contest, usual_words: [&str; 2], options: JudgeOptions) -> Result<Self, InputError> {
        let layout = FileLayout::new(contest.shape, options.layout)?;
        // A client that brings its own words has another problem in mind, so the usual prefix no longer applies.
        let default_prefix = if options.words.is_some() { Prefix::None } else { contest.prefix };
        let prefix = options.prefix.unwrap_or(default_prefix);
        let words = options.words.unwrap_or_else(|| Words::new(usual_words));

        let explainer = options.explain.then(|| Explainer { field: contest.field, words: words.clone() });
        let new_reader =
            if options.explain { new_case_reader::<StoredCase> } else { contest.new_case_reader };
        let wording = Wording { prefix, words };
        Ok(Self { layout, explainer, numbers: NumberReader::new(), cases: new_reader(layout), wording })
    }

    /// Reads the next bytes of the file. The file may be cut into pieces anywhere, even inside a character.
    pub fn feed(&mut self, bytes: &[u8]) -> Result<(), InputError> {
        self.numbers.feed(bytes, self.cases.as_mut())
    }

    /// Tells the judge that the file has ended. This fails if numbers are missing.
    pub fn end(&mut self) -> Result<(), InputError> {
        self.numbers.finish(self.cases.as_mut())?;
        self.cases.check_complete()
    }

    /// The cases that have been read to their end.
    pub fn closed(&mut self) -> &mut ClosedCases {
        self.cases.closed()
    }

    /// The most memory that the judge can hold after it has been fed `length` more bytes.
    pub(crate) fn max_bytes_after(&self, length: usize) -> usize {
        let max_number_count = length.div_ceil(MIN_BYTES_PER_NUMBER);
        self.cases.max_bytes_after(max_number_count)
    }

    /// The most memory that the [`output`](Self::output) can hold: every answer, and one piece of plain text.
    pub(crate) fn bytes_during_output(&mut self) -> usize {
        let answers = &self.cases.closed().answers;
        let lines_in_piece = answers.wins.len().min(LINES_PER_PIECE);
        answers.bytes() + lines_in_piece * self.wording.max_line_bytes()
    }

    /// The output for the cases that have been judged, in pieces.
    pub fn output(mut self) -> impl Iterator<Item = Vec<u8>> + Send + use<> {
        let answers = std::mem::take(&mut self.closed().answers);
        if self.explainer.is_some() {
            return Either::Left(answers.explanations.into_iter());
        }
        let wins = answers.wins;
        let wording = self.wording;
        Either::Right((0..wins.len()).step_by(LINES_PER_PIECE).map(move |start| {
            let mut piece = Vec::new();
            for (index, &first_wins) in wins.iter().enumerate().skip(start).take(LINES_PER_PIECE) {
                wording.write_line(&mut piece, index + 1, first_wins);
            }
            piece
        }))
    }
}
