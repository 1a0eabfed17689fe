//! Judges the input files of programming contests. A file holds many positions, called *cases*, and the output names
//! the winner of each case on a line of its own.
//!
//! A file is judged while it streams in, and is never held in memory. The module `numbers` turns the file's bytes into
//! numbers, `cases` splits the numbers into cases, and `case` keeps what a game needs of each case. [`Judge`] joins
//! these modules, and writes the output.

mod case;
mod cases;
mod digits;
mod numbers;

use std::io::Write;

pub(crate) use case::ClosedCases;
use case::{OpenCase, StoredCase};
pub use cases::CaseLayout;
use cases::{CaseReader, NumberSink};
use numbers::NumberReader;

use crate::games::nim::tally::Tally;
use crate::wire::input::InputError;

/// The output is produced in pieces of this many lines.
const LINES_PER_PIECE: usize = 2048;
/// No line of output is longer than this.
const MAX_LINE_BYTES: usize = "Case 1000000: second\n".len();
/// A number in a file takes at least one digit and one separator.
const MIN_BYTES_PER_NUMBER: usize = 2;

/// A contest problem that a game can judge.
#[derive(Clone, Copy)]
pub struct Contest {
    /// The problem's name, such as "CSES 1730".
    pub(crate) problem: &'static str,
    /// A small input file.
    pub(crate) example: &'static str,
    pub layout: CaseLayout,
    /// The heap rule that the problem uses, in a game that has rules to choose from.
    pub rule: Option<&'static str>,
    /// Whether each line of output starts with the number of its case, as in `Case 1: `.
    is_numbered: bool,
    /// Creates the reader for this problem's kind of case. A function pointer saves `Contest` from being generic.
    new_case_reader: fn(CaseLayout) -> Box<dyn NumberSink>,
}

fn new_case_reader<T: OpenCase>(layout: CaseLayout) -> Box<dyn NumberSink> {
    Box::new(CaseReader::<T>::new(layout))
}

impl Contest {
    /// A problem whose cases are judged by the tally `T` as they are read.
    pub(crate) const fn new<T: Tally>(
        problem: &'static str,
        layout: CaseLayout,
        example: &'static str,
    ) -> Self {
        Self {
            problem,
            example,
            layout,
            rule: None,
            is_numbered: false,
            new_case_reader: new_case_reader::<T>,
        }
    }

    /// A problem whose cases are lists of heaps that are played under a heap rule. The cases are only read here. They
    /// are left in [`ClosedCases::waiting`], for the caller to judge under the rule that the client chose.
    pub(crate) const fn under_a_rule(
        problem: &'static str,
        rule: &'static str,
        example: &'static str,
    ) -> Self {
        Self {
            problem,
            example,
            layout: CaseLayout::List,
            rule: Some(rule),
            is_numbered: false,
            new_case_reader: new_case_reader::<StoredCase>,
        }
    }

    /// Makes each line of output start with the number of its case.
    pub(crate) const fn numbered(self) -> Self {
        Self { is_numbered: true, ..self }
    }

    /// Creates a judge for one file. It prints `words[0]` if the player to move wins a case, and `words[1]` if not.
    pub fn judge(self, words: [&'static str; 2]) -> Judge {
        Judge {
            numbers: NumberReader::new(),
            cases: (self.new_case_reader)(self.layout),
            format: OutputFormat { is_numbered: self.is_numbered, words },
        }
    }
}

/// Judges one file. Call [`feed`](Self::feed) with each piece of it, then [`end`](Self::end), and then
/// [`output`](Self::output).
pub struct Judge {
    numbers: NumberReader,
    cases: Box<dyn NumberSink>,
    format: OutputFormat,
}

impl Judge {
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

    /// The most memory that the [`output`](Self::output) can hold: the winner of every case, and one piece of text.
    pub(crate) fn bytes_during_output(&mut self) -> usize {
        let wins = self.closed().wins.as_slice();
        let lines_in_piece = wins.len().min(LINES_PER_PIECE);
        size_of_val(wins) + lines_in_piece * MAX_LINE_BYTES
    }

    /// The output for the cases that have been judged, in pieces.
    pub fn output(mut self) -> impl Iterator<Item = Vec<u8>> + Send + use<> {
        let wins = std::mem::take(&mut self.closed().wins);
        let format = self.format;
        (0..wins.len()).step_by(LINES_PER_PIECE).map(move |start| {
            let mut piece = Vec::new();
            for (index, &first_wins) in wins.iter().enumerate().skip(start).take(LINES_PER_PIECE) {
                format.write_line(&mut piece, index + 1, first_wins);
            }
            piece
        })
    }
}

/// How a problem words its output.
struct OutputFormat {
    is_numbered: bool,
    /// The word for a case that the player to move wins, and then the word for a case that the other player wins.
    words: [&'static str; 2],
}

impl OutputFormat {
    fn write_line(&self, output: &mut Vec<u8>, case_number: usize, first_wins: bool) {
        if self.is_numbered {
            write!(output, "Case {case_number}: ").expect("writing to a vector cannot fail");
        }
        let word = if first_wins { self.words[0] } else { self.words[1] };
        output.extend_from_slice(word.as_bytes());
        output.push(b'\n');
    }
}
