//! A contest file gets the same output, or the same error, wherever the network cuts it.
#![no_main]

use nimcat::wire::input::InputError;
use nimcat::wire::nim::contest::{Judge, JudgeOptions, LayoutOptions};
use nimcat::wire::nim::{GameVisitor, WireGame, each_game};

const LAYOUTS: [LayoutOptions; 4] = [
    LayoutOptions { per_case: None, counted: None, until_zero: false },
    LayoutOptions { per_case: None, counted: None, until_zero: true },
    LayoutOptions { per_case: Some(2), counted: Some(false), until_zero: false },
    LayoutOptions { per_case: Some(2), counted: None, until_zero: true },
];

struct File<'a> {
    bytes: &'a [u8],
    piece: usize,
}

impl GameVisitor for File<'_> {
    fn visit<G: WireGame>(&mut self) {
        let Some(contest) = G::INFO.contest else { return };
        for layout in LAYOUTS {
            let judge = |piece: usize| -> Result<_, InputError> {
                let mut judge =
                    Judge::new(contest, G::INFO.words, JudgeOptions { layout, ..JudgeOptions::default() })?;
                self.bytes.chunks(piece).try_for_each(|piece| judge.feed(piece))?;
                judge.end()?;
                let waiting = format!("{:?}", judge.closed().waiting);
                Ok((waiting, judge.output().flatten().collect::<Vec<u8>>()))
            };
            assert_eq!(judge(self.piece), judge(usize::MAX), "{}", G::INFO.name);
        }
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| each_game(&mut File { bytes, piece: 1 + bytes.len() % 13 }));
