//! The streaming judge against the verdict on the same position as JSON.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use nimcat::games::budget::Budget;
use nimcat::games::nim::sum::Sum;
use nimcat::games::nim::values::Resources;
use nimcat::service::nim::{Play, judge_file, solve};
use nimcat::wire::input::InputError;
use nimcat::wire::input::json::from_body;
use nimcat::wire::nim::contest::Layout;
use nimcat::wire::nim::{GameVisitor, WireGame, each_game};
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
    fn visit<G: WireGame>(&mut self) {
        let Some(contest) = G::INFO.contest.filter(|contest| contest.rule.is_none()) else { return };
        let (size, counts) = match contest.layout {
            Layout::List => (self.counts.len().to_string(), json!(self.counts)),
            Layout::Grid => (
                format!("{} {}", self.counts.len() / self.cols, self.cols),
                json!(self.counts.chunks(self.cols).collect::<Vec<_>>()),
            ),
        };
        let mut body: Value = serde_json::from_str(G::INFO.example).unwrap();
        *body.as_object_mut().unwrap().values_mut().next().unwrap() = counts;
        let verdict =
            solve::<G>(from_body(body.to_string().as_bytes()).unwrap(), 0, false, &Default::default())
                .unwrap()
                .verdict;

        let case = format!(
            "{size}\n{}\n",
            self.counts.iter().map(u64::to_string).collect::<Vec<_>>().join(self.gap)
        );
        let mut judge = contest.judge(G::INFO.words);
        for piece in format!("2\n{case}{case}").as_bytes().chunks(self.piece) {
            judge.feed(piece).unwrap();
        }
        judge.end().unwrap();
        let output = String::from_utf8(judge.output().flatten().collect()).unwrap();
        let words: Vec<&str> = output.lines().map(|line| line.rsplit(' ').next().unwrap()).collect();
        assert_eq!(words, [verdict; 2], "{}", G::INFO.name);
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

#[test]
fn each_sum_of_a_file_gets_a_whole_budget() {
    // A budget is a number of checks here, so that the clock plays no part.
    let judge = |checks: usize, heaps: &[[u64; 4]]| {
        let budgets = AtomicUsize::new(0);
        let resources = || {
            budgets.fetch_add(1, Relaxed);
            let used = AtomicUsize::new(0);
            let budget = Budget::new(16 << 20, move |_| used.fetch_add(1, Relaxed) >= checks);
            Resources { budget, ..Resources::default() }
        };
        let cases: String = heaps.iter().map(|[a, b, c, d]| format!("4 {a} {b} {c} {d}\n")).collect();
        let mut file = format!("{}\n{cases}", heaps.len()).into_bytes();
        let read = |piece: &mut Vec<u8>| {
            *piece = std::mem::take(&mut file);
            Ok::<_, InputError>(())
        };
        let play = Play { rule: "lasker".parse().unwrap(), misere: true, time: Duration::MAX };
        let output =
            judge_file(Sum::INFO.contest.unwrap().judge(Sum::INFO.words), Some(&play), resources, read);
        output.map(|output| (output.flatten().collect::<Vec<u8>>(), budgets.load(Relaxed)))
    };
    let heaps: Vec<[u64; 4]> = (0..400).map(|case| [case % 13, case % 11, case % 9, case % 14]).collect();
    let least = (1..).find(|&checks| judge(checks, &heaps).is_ok()).unwrap();
    let ((expected, _), (output, budgets)) =
        (judge(usize::MAX, &heaps).unwrap(), judge(least, &heaps).unwrap());
    assert!(output == expected && budgets > 1, "{budgets} budgets");
    // With less, the case that is blamed fails alone too.
    let blamed = judge(least - 1, &heaps).unwrap_err().line.unwrap() as usize - 2;
    assert!(judge(least - 1, &heaps[blamed..=blamed]).is_err());
}
