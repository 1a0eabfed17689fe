//! A contest file gets the same output, or the same error, wherever the network cuts it.
#![no_main]

use nimcat::wire::input::InputError;
use nimcat::games::nim::{Game, GameVisitor, each_game};

struct File<'a> {
    bytes: &'a [u8],
    piece: usize,
}

impl GameVisitor for File<'_> {
    fn visit<G: Game>(&mut self) {
        let Some(contest) = G::CONTEST else { return };
        let judge = |piece: usize| -> Result<Vec<u8>, InputError> {
            let mut judge = contest.judge(G::WORDS);
            self.bytes.chunks(piece).try_for_each(|piece| judge.feed(piece))?;
            Ok(judge.finish()?.flatten().collect())
        };
        assert_eq!(judge(self.piece), judge(usize::MAX), "{}", G::NAME);
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| each_game(&mut File { bytes, piece: 1 + bytes.len() % 13 }));
