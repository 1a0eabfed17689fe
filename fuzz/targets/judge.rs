//! A contest file gets the same output, or the same error, wherever the network cuts it.
#![no_main]

use nimcat::wire::input::InputError;
use nimcat::wire::nim::{GameVisitor, WireGame, each_game};

struct File<'a> {
    bytes: &'a [u8],
    piece: usize,
}

impl GameVisitor for File<'_> {
    fn visit<G: WireGame>(&mut self) {
        let Some(contest) = G::INFO.contest else { return };
        let judge = |piece: usize| -> Result<_, InputError> {
            let mut judge = contest.judge(G::INFO.words);
            self.bytes.chunks(piece).try_for_each(|piece| judge.feed(piece))?;
            judge.end()?;
            Ok((judge.closed().waiting.clone(), judge.output().flatten().collect::<Vec<u8>>()))
        };
        assert_eq!(judge(self.piece), judge(usize::MAX), "{}", G::INFO.name);
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| each_game(&mut File { bytes, piece: 1 + bytes.len() % 13 }));
