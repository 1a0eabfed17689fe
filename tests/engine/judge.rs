//! The streaming judge against the verdict on the same position as JSON.

use nimcat::games::nim::judge::Layout;
use nimcat::games::nim::{Game, GameVisitor, each_game, solve};
use nimcat::wire::input::json::from_body;
use proptest::collection::vec;
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::seeded;

struct Case {
    cols: usize,
    counts: Vec<u64>,
    gap: &'static str,
    piece: usize,
}

impl GameVisitor for Case {
    fn visit<G: Game>(&mut self) {
        let Some(contest) = G::CONTEST else { return };
        let (size, counts) = match contest.layout {
            Layout::List => (self.counts.len().to_string(), json!(self.counts)),
            Layout::Grid => (
                format!("{} {}", self.counts.len() / self.cols, self.cols),
                json!(self.counts.chunks(self.cols).collect::<Vec<_>>()),
            ),
        };
        let mut body: Value = serde_json::from_str(G::EXAMPLE).unwrap();
        *body.as_object_mut().unwrap().values_mut().next().unwrap() = counts;
        let verdict =
            solve::<G>(from_body(body.to_string().as_bytes()).unwrap(), 0, false, &Default::default())
                .unwrap()
                .verdict;

        let case = format!(
            "{size}\n{}\n",
            self.counts.iter().map(u64::to_string).collect::<Vec<_>>().join(self.gap)
        );
        let mut judge = contest.judge(G::WORDS);
        for piece in format!("2\n{case}{case}").as_bytes().chunks(self.piece) {
            judge.feed(piece).unwrap();
        }
        let output = String::from_utf8(judge.finish().unwrap().flatten().collect()).unwrap();
        let words: Vec<&str> = output.lines().map(|line| line.rsplit(' ').next().unwrap()).collect();
        assert_eq!(words, [verdict; 2], "{}", G::NAME);
    }
}

proptest! {
    #![proptest_config(seeded(1000))]

    /// Counts are drawn from a pool of two, so that they often cancel and any misread digit shows.
    #[test]
    fn the_judge_agrees_with_the_json_verdict(
        pool in [(0..18_u32, any::<u64>()), (0..18_u32, any::<u64>())],
        (cols, picks) in (1..5_usize, 1..5_usize).prop_flat_map(|(rows, cols)| (Just(cols), vec(0..2_usize, rows * cols))),
        gap in prop::sample::select(vec![" ", "  ", "\n", "\r\n", "\t"]),
        piece in 1..200_usize,
    ) {
        let pool = pool.map(|(digits, number)| number % (2 * 10_u64.pow(digits)));
        each_game(&mut Case { cols, counts: picks.into_iter().map(|pick| pool[pick]).collect(), gap, piece });
    }
}
