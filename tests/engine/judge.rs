//! Tests the judge of contest files: it must agree with the JSON verdicts, and give each case a whole budget.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use itertools::Itertools;
use nimcat::games::budget::Budget;
use nimcat::games::nim::sum::Sum;
use nimcat::games::nim::values::Resources;
use nimcat::service::nim::{AnyGame, PlayRules, judge_file};
use nimcat::wire::input::InputError;
use nimcat::wire::nim::contest::{CaseShape, Judge, JudgeOptions};
use nimcat::wire::nim::{GameVisitor, WireGame, each_game};
use proptest::collection::vec;
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::seeded;
use crate::tree::verdict_on;

/// Gives the same counts to each game that has a contest format, both as a file and as JSON, and compares the winners.
struct Comparison {
    counts: Vec<u64>,
    /// The number of columns, for the games that are played on a grid.
    cols: usize,
    /// The white space between the counts in the file.
    separator: &'static str,
    /// The file is fed to the judge in pieces of this many bytes.
    piece_bytes: usize,
    games_compared: usize,
}

impl Comparison {
    /// Exactly `count` counts, for a game whose cases have a fixed size.
    fn repeated_counts(&self, count: u64) -> Vec<u64> {
        self.counts.iter().copied().cycle().take(count as usize).collect()
    }

    /// The word of the JSON verdict.
    fn json_verdict<G: WireGame>(&self, shape: CaseShape) -> String {
        // The counts are the first field of each of these games' bodies, whose name is taken from the game's example.
        let mut body: Value = serde_json::from_str(G::INFO.example).unwrap();
        let fields = body.as_object_mut().unwrap();
        fields.remove("max_take");
        let field = fields.values_mut().next().unwrap();
        *field = match shape {
            CaseShape::List => json!(self.counts),
            CaseShape::Grid => json!(self.counts.chunks(self.cols).collect_vec()),
            CaseShape::Fixed(1) => json!(self.counts[0]),
            CaseShape::Fixed(count) => json!(self.repeated_counts(count)),
        };
        verdict_on::<G>(&body, 0)["verdict"].as_str().unwrap().to_owned()
    }

    /// A file that holds the same case twice.
    fn file(&self, shape: CaseShape) -> String {
        let (size, counts) = match shape {
            CaseShape::List => (self.counts.len().to_string(), self.counts.clone()),
            CaseShape::Grid => {
                (format!("{} {}", self.counts.len() / self.cols, self.cols), self.counts.clone())
            }
            CaseShape::Fixed(count) => (String::new(), self.repeated_counts(count)),
        };
        let counts = counts.iter().join(self.separator);
        format!("2\n{size}\n{counts}\n{size}\n{counts}\n")
    }
}

impl GameVisitor for Comparison {
    fn visit<G: WireGame>(&mut self) {
        let Some(contest) = G::INFO.contest else { return };
        // The cases of a game with heap rules are judged by the service, and not by the reader of the file.
        if contest.rule.is_some() {
            return;
        }

        let mut judge = Judge::new(contest, G::INFO.words, JudgeOptions::default()).unwrap();
        for piece in self.file(contest.shape).as_bytes().chunks(self.piece_bytes) {
            judge.feed(piece).unwrap();
        }
        judge.end().unwrap();
        let output = String::from_utf8(judge.output().flatten().collect()).unwrap();
        let last_words = output.lines().map(|line| line.rsplit(' ').next().unwrap()).collect_vec();

        let expected = self.json_verdict::<G>(contest.shape);
        assert_eq!(last_words, [expected.as_str(); 2], "{}", G::INFO.name);
        self.games_compared += 1;
    }
}

/// Generates counts of up to 18 digits, with short ones as likely as long ones.
fn count_of_any_length() -> impl Strategy<Value = u64> {
    (0..18_u32, any::<u64>()).prop_map(|(exponent, number)| number % (2 * 10_u64.pow(exponent)))
}

/// Generates the number of columns of a grid, and a 0 or a 1 for each cell.
fn grid_of_picks() -> impl Strategy<Value = (usize, Vec<usize>)> {
    (1..5_usize, 1..5_usize).prop_flat_map(|(rows, cols)| (Just(cols), vec(0..2_usize, rows * cols)))
}

proptest! {
    #![proptest_config(seeded(1000))]

    /// Counts are drawn from a pool of two, so that they often cancel and any misread digit shows.
    #[test]
    fn the_judge_agrees_with_the_json_verdict(
        pool in [count_of_any_length(), count_of_any_length()],
        (cols, picks) in grid_of_picks(),
        separator in prop::sample::select(vec![" ", "  ", "\n", "\r\n", "\t"]),
        piece_bytes in 1..200_usize,
    ) {
        let counts = picks.into_iter().map(|pick| pool[pick]).collect();
        let mut comparison = Comparison { counts, cols, separator, piece_bytes, games_compared: 0 };
        each_game(&mut comparison);
        prop_assert!(comparison.games_compared >= 8);
    }
}

#[derive(Debug)]
struct JudgedFile {
    output: Vec<u8>,
    budgets_used: usize,
}

/// Judges `cases` as misère Lasker's Nim, which needs a search. Each budget ends after `max_checks` checks, so that the
/// clock plays no part. The file has its count of cases on line 1, and then one case on each line.
fn judge_with_budget(cases: &[[u64; 4]], max_checks: usize) -> Result<JudgedFile, InputError> {
    let budgets_used = AtomicUsize::new(0);
    let new_resources = || {
        budgets_used.fetch_add(1, Relaxed);
        let checks = AtomicUsize::new(0);
        let budget = Budget::new(16 << 20, move |_| checks.fetch_add(1, Relaxed) >= max_checks);
        Resources { budget, ..Resources::default() }
    };

    let lines: String = cases.iter().map(|[a, b, c, d]| format!("4 {a} {b} {c} {d}\n")).collect();
    let mut file = format!("{}\n{lines}", cases.len()).into_bytes();
    // The first read gives the whole file, and the second gives nothing.
    let read = |piece: &mut Vec<u8>| {
        *piece = std::mem::take(&mut file);
        Ok::<_, InputError>(())
    };

    let judge = Judge::new(Sum::INFO.contest.unwrap(), Sum::INFO.words, JudgeOptions::default()).unwrap();
    let play = PlayRules { rule: "lasker".parse().unwrap(), misere: true, time: Duration::MAX };
    let output =
        judge_file(judge, AnyGame::of::<Sum>(), Some(play), new_resources, read)?.flatten().collect();
    Ok(JudgedFile { output, budgets_used: budgets_used.load(Relaxed) })
}

#[test]
fn each_sum_of_a_file_gets_a_whole_budget() {
    /// Far more than any of these cases needs.
    const MAX_CHECKS: usize = 1000;
    let cases: Vec<[u64; 4]> = (0..400).map(|case| [case % 13, case % 11, case % 9, case % 14]).collect();
    let unlimited = judge_with_budget(&cases, usize::MAX).unwrap();

    // The smallest budget that is enough for the file is used several times over, and gives the same output.
    let min_checks = (1..=MAX_CHECKS).find(|&checks| judge_with_budget(&cases, checks).is_ok());
    let min_checks = min_checks.expect("some budget is enough");
    let limited = judge_with_budget(&cases, min_checks).unwrap();
    assert_eq!(limited.output, unlimited.output);
    assert!(limited.budgets_used > 1, "{} budgets", limited.budgets_used);

    // With a smaller budget, the case that the error names also fails when it is alone in a file.
    let error = judge_with_budget(&cases, min_checks - 1).unwrap_err();
    let failed_case = cases[error.line.unwrap() as usize - 2];
    assert!(judge_with_budget(&[failed_case], min_checks - 1).is_err());
}
