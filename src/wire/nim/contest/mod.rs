//! Contest input files, judged as they stream in. Memory does not grow with the size of the file.
//!
//! `numbers` turns bytes into numbers, `cases` deals them out to a game's [`Tally`], and [`Judge`] joins the two.

mod case;
mod cases;
mod numbers;

use std::io::Write;

pub use case::ClosedCases;
use cases::{CaseReader, NumberSink};
pub use cases::{Layout, MAX_CASES};
use numbers::NumberReader;

use crate::games::nim::tally::Tally;
use crate::wire::input::InputError;

const LINES_A_PIECE: usize = 2048;
/// The length of `Case 1000000: second` and its line end.
const MAX_LINE_BYTES: usize = 21;

/// A contest problem that a game can judge.
#[derive(Clone, Copy)]
pub struct Contest {
    pub problem: &'static str,
    /// A small input file.
    pub example: &'static str,
    pub layout: Layout,
    /// In a game that has rules to choose from, that of `problem`.
    pub rule: Option<&'static str>,
    /// Output lines start with `Case 1: `.
    numbered: bool,
    cases: fn(Layout) -> Box<dyn NumberSink>,
}

impl Contest {
    pub const fn new<T: Tally>(problem: &'static str, layout: Layout, example: &'static str) -> Self {
        Self {
            problem,
            example,
            layout,
            rule: None,
            numbered: false,
            cases: |layout| Box::new(CaseReader::<T>::new(layout)),
        }
    }

    /// Lists of heaps, which are left [waiting](ClosedCases::waiting) for the caller to judge under some rule.
    pub const fn under_a_rule(problem: &'static str, rule: &'static str, example: &'static str) -> Self {
        let cases = |layout| Box::new(CaseReader::<case::StoredCase>::new(layout)) as Box<dyn NumberSink>;
        Self { problem, example, layout: Layout::List, rule: Some(rule), numbered: false, cases }
    }

    /// Starts each output line with the number of its case.
    pub const fn numbered(self) -> Self {
        Self { numbered: true, ..self }
    }

    /// Starts on a file. `words` are for a win by the player to move, and by the other.
    pub fn judge(self, words: [&'static str; 2]) -> Judge {
        Judge {
            numbers: NumberReader::new(),
            cases: (self.cases)(self.layout),
            numbered: self.numbered,
            words,
        }
    }
}

pub struct Judge {
    numbers: NumberReader,
    cases: Box<dyn NumberSink>,
    numbered: bool,
    words: [&'static str; 2],
}

impl Judge {
    /// Reads the next bytes of the file, which may be cut anywhere.
    pub fn feed(&mut self, bytes: &[u8]) -> Result<(), InputError> {
        self.numbers.feed(bytes, false, &mut *self.cases)
    }

    /// Ends the file.
    pub fn end(&mut self) -> Result<(), InputError> {
        self.numbers.feed(&[], true, &mut *self.cases)?;
        self.cases.end()
    }

    pub fn closed(&mut self) -> &mut ClosedCases {
        self.cases.closed()
    }

    /// The most memory that it holds once it has been fed `length` more bytes.
    pub fn bytes_after(&self, length: usize) -> usize {
        // A number takes at least two bytes to write.
        self.cases.bytes_after(length.div_ceil(2))
    }

    /// The most memory that its [`output`](Self::output) holds, one piece included.
    pub fn bytes_during_output(&mut self) -> usize {
        let cases = self.closed().wins.len();
        cases + cases.min(LINES_A_PIECE) * MAX_LINE_BYTES
    }

    /// The output for the cases that have been judged, in pieces.
    pub fn output(mut self) -> impl Iterator<Item = Vec<u8>> + Send + use<> {
        let wins = std::mem::take(&mut self.closed().wins);
        let (numbered, words) = (self.numbered, self.words);
        (0..wins.len()).step_by(LINES_A_PIECE).map(move |start| {
            let mut piece = Vec::new();
            for (index, &first_wins) in wins.iter().enumerate().skip(start).take(LINES_A_PIECE) {
                if numbered {
                    write!(piece, "Case {}: ", index + 1).expect("writing to a vector cannot fail");
                }
                piece.extend(words[usize::from(!first_wins)].bytes().chain([b'\n']));
            }
            piece
        })
    }
}
