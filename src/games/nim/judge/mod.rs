//! Contest input files, judged as they stream in. Memory does not grow with the size of a case.
//!
//! `numbers` turns bytes into numbers, `cases` deals them out to a game's [`Tally`], and [`Judge`] joins the two.

mod cases;
mod numbers;

use std::io::Write;

use cases::{Cases, Sink};
use numbers::Numbers;

use crate::wire::input::InputError;

/// The most cases in one file.
pub const MAX_CASES: u64 = 1_000_000;

/// What comes before a case's counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// Their number.
    List,
    /// The number of rows, then of columns.
    Grid,
}

/// Where a count stands in its case. A list is one row.
#[derive(Clone, Copy, Debug, Default)]
pub struct Place {
    pub rows: u64,
    pub cols: u64,
    pub row: u64,
    pub col: u64,
}

/// A game's running summary of one case.
pub trait Tally: Default + Send + 'static {
    const LAYOUT: Layout;
    /// Output lines start with `Case 1: `.
    const NUMBERED: bool;

    /// Takes in the next counts, all of one row, of which the first stands at `place`.
    fn add(&mut self, place: Place, counts: &[u64]);

    /// Refuses a case that has passed a limit of the game's own.
    fn check(&self) -> Result<(), InputError> {
        Ok(())
    }

    fn first_wins(&self) -> bool;
}

/// A contest problem that a game can judge.
#[derive(Clone, Copy)]
pub struct Contest {
    pub problem: &'static str,
    /// A small input file.
    pub example: &'static str,
    pub layout: Layout,
    numbered: bool,
    cases: fn() -> Box<dyn Sink>,
}

impl Contest {
    pub const fn new<T: Tally>(problem: &'static str, example: &'static str) -> Self {
        Self {
            problem,
            example,
            layout: T::LAYOUT,
            numbered: T::NUMBERED,
            cases: || Box::new(Cases::<T>::default()),
        }
    }

    /// Starts on a file. `words` are the game's [`WORDS`](super::Game::WORDS).
    pub fn judge(self, words: [&'static str; 2]) -> Judge {
        Judge { numbers: Numbers::new(), cases: (self.cases)(), numbered: self.numbered, words }
    }
}

pub struct Judge {
    numbers: Numbers,
    cases: Box<dyn Sink>,
    numbered: bool,
    words: [&'static str; 2],
}

impl Judge {
    /// Reads the next bytes of the file, which may be cut anywhere.
    pub fn feed(&mut self, bytes: &[u8]) -> Result<(), InputError> {
        self.numbers.feed(bytes, false, &mut *self.cases)
    }

    /// Ends the file, and gives the output in pieces.
    pub fn finish(&mut self) -> Result<impl Iterator<Item = Vec<u8>> + Send + use<>, InputError> {
        const LINES_A_PIECE: usize = 2048;
        self.numbers.feed(&[], true, &mut *self.cases)?;
        let wins = self.cases.finish()?;
        let (numbered, words) = (self.numbered, self.words);
        Ok((0..wins.len()).step_by(LINES_A_PIECE).map(move |start| {
            let mut piece = Vec::new();
            for (index, &first_wins) in wins.iter().enumerate().skip(start).take(LINES_A_PIECE) {
                if numbered {
                    write!(piece, "Case {}: ", index + 1).expect("writing to a vector cannot fail");
                }
                piece.extend(words[usize::from(!first_wins)].bytes().chain([b'\n']));
            }
            piece
        }))
    }
}
