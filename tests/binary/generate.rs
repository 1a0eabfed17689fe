//! `nimcat generate`, whose files must expose wrong solutions.

use itertools::Itertools;
use serde_json::Value;

use crate::pipes::{json_lines, run};

/// A generated case, as `nimcat judge --explain` reads and judges it.
struct Case {
    /// A list of heaps is one row.
    rows: Vec<Vec<u64>>,
    first_wins: bool,
}

impl Case {
    fn counts(&self) -> impl Iterator<Item = u64> {
        self.rows.iter().flatten().copied()
    }
}

/// `game` may be followed by flags for both commands. `bounds` are flags for the generator alone.
fn generated(game: &str, bounds: &str) -> Vec<Case> {
    let (code, file, errors) = run(&format!("generate {game} {bounds}"), "");
    assert_eq!((code, errors.as_str()), (Some(0), ""), "{game} {bounds}");
    let (code, explained, errors) = run(&format!("judge {game} --explain --words won,lost"), file);
    assert_eq!(code, Some(0), "{game} {bounds}: {errors}");

    let to_case = |case: Value| {
        let position = case["position"].as_object().unwrap();
        let counts =
            ["heap", "heaps", "steps", "rows"].iter().find_map(|&field| position.get(field)).unwrap();
        let rows = match counts {
            Value::Array(rows) if rows[0].is_array() => counts.to_string(),
            Value::Array(_) => format!("[{counts}]"),
            _ => format!("[[{counts}]]"),
        };
        Case { rows: serde_json::from_str(&rows).unwrap(), first_wins: case["answer"] == "won" }
    };
    json_lines(&explained).into_iter().map(to_case).collect()
}

fn xor(counts: impl Iterator<Item = u64>) -> u64 {
    counts.fold(0, |xor, count| xor ^ count)
}

/// Checks that `wrong_solution` fails on a default file, whatever the seed.
fn assert_exposed(game: &str, bounds: &str, wrong_solution: impl Fn(&Case) -> bool) {
    for seed in 0..20 {
        let cases = generated(game, &format!("--seed {seed} {bounds}"));
        assert_eq!(cases.len(), 100);
        assert!(cases.iter().any(|case| wrong_solution(case) != case.first_wins), "seed {seed}");
    }
}

#[test]
fn about_half_of_the_cases_are_lost_so_no_constant_answer_passes() {
    let rules =
        ["nim", "bash:3", "lasker", "grundy", "kayles", "0.007", "fraction:1000", "subtraction:primes"];
    let sums = rules
        .into_iter()
        .flat_map(|rule| [format!("sum --rule {rule}"), format!("sum --rule {rule} --misere")]);
    let others = ["classic", "misere", "matrix", "staircase", "calendar", "wythoff", "euclid", "fibonacci"];
    let single_heaps =
        ["sum --rule subtraction:squares --per-case 1 --until-zero", "misere --per-case 3 --counted false"];

    for game in sums.chain(others.into_iter().chain(single_heaps).map(str::to_owned)) {
        for bounds in ["--seed 1", "--seed 2 --min-stones 1"] {
            let outcomes = generated(&game, bounds).iter().map(|case| case.first_wins).collect_vec();
            let won_count = outcomes.iter().filter(|&&first_wins| first_wins).count();
            assert!((40..=60).contains(&won_count), "{game} {bounds}: {won_count}");

            // The outcomes neither alternate nor come in long runs.
            let run_count = outcomes.iter().dedup().count();
            assert!((35..=70).contains(&run_count), "{game} {bounds}: {run_count} runs");
        }
    }
}

#[test]
fn misere_played_as_normal_is_exposed() {
    assert_exposed("misere", "", |case| xor(case.counts()) != 0);
    assert_exposed("misere", "--min-stones 1 --max-heaps 100", |case| xor(case.counts()) != 0);
}

#[test]
fn misere_that_miscounts_empty_heaps_is_exposed() {
    // The first solution counts an empty heap as a single stone, and the second as a large heap.
    for is_small in [|count: u64| count <= 1, |count: u64| count == 1] {
        assert_exposed("misere", "", |case| {
            if case.counts().all(is_small) { case.counts().count() % 2 == 0 } else { xor(case.counts()) != 0 }
        });
    }
}

#[test]
fn a_row_sum_of_32_bits_is_exposed() {
    let wraps = |case: &Case| xor(case.rows.iter().map(|row| row.iter().sum::<u64>() % (1 << 32))) != 0;
    assert_exposed("matrix", "", wraps);
    assert_exposed("matrix", "--max-heaps 50", wraps);
}

#[test]
fn a_calendar_with_the_wrong_parity_is_exposed() {
    // These solutions count their steps from the top left corner, and so are right for half of all sizes.
    for parity in [0, 1] {
        assert_exposed("calendar", "", |case| {
            let cells = case.rows.iter().enumerate().flat_map(|(row, counts)| counts.iter().zip(row..));
            xor(cells.filter(|(_, steps)| steps % 2 == parity).map(|(&count, _)| count)) != 0
        });
    }
}

#[test]
fn a_golden_ratio_in_floating_point_is_exposed() {
    let ratio = (1.0 + 5_f64.sqrt()) / 2.0;
    assert_exposed("wythoff", "", |case| {
        let [smaller, larger] = case.counts().sorted().collect_array().unwrap();
        ((larger - smaller) as f64 * ratio) as u64 != smaller
    });
    assert_exposed("euclid", "--min-stones 1", |case| {
        let [smaller, larger] = case.counts().sorted().collect_array().unwrap();
        smaller == larger || larger as f64 / smaller as f64 > ratio
    });
}

#[test]
fn cases_stay_within_their_bounds_and_touch_them() {
    for (game, min, max) in [
        ("classic", 5, 1000),
        ("staircase", 0, 1_000_000_000_000_000_000),
        ("calendar", 1, 7),
        ("matrix", 0, 1_000_000_000_000_000_000),
        ("sum --rule dawson", 2, 1_000_000_000_000_u64),
    ] {
        let cases = generated(game, &format!("--seed 3 --min-stones {min} --max-stones {max} --max-heaps 6"));
        let (least, most) = cases.iter().flat_map(Case::counts).minmax().into_option().unwrap();
        assert_eq!((least, most), (min, max), "{game}");

        let sides = cases.iter().flat_map(|case| [case.rows.len(), case.rows[0].len()]);
        assert_eq!(sides.minmax().into_option(), Some((1, 6)), "{game}");
    }
}

#[test]
fn the_edge_cases_of_a_small_game_are_not_repeated() {
    let cases = generated("wythoff", "--seed 5").into_iter().map(|case| case.rows).collect_vec();
    assert!(cases.contains(&vec![vec![0, 0]]) && cases.contains(&vec![vec![1, 1]]));
    assert!(cases.iter().all_unique());
}

#[test]
fn no_case_looks_like_the_closing_zeros() {
    for game in ["wythoff", "fibonacci", "classic --per-case 2", "classic", "matrix"] {
        assert_eq!(
            generated(&format!("{game} --until-zero"), "--seed 4 --max-stones 4").len(),
            100,
            "{game}"
        );
    }
}

#[test]
fn a_seed_gives_its_own_file_on_every_machine() {
    let file = |args: &str| run(&format!("generate {args}"), "").1;
    assert_eq!(
        file("misere --cases 3 --seed 1 --max-heaps 3"),
        "3\n3\n14 536870925 3\n2\n165580141 102334155\n3\n210229786 217470489 7441411\n"
    );
    assert_eq!(
        file("euclid --cases 3 --seed 2 --until-zero"),
        "17848212 11030802\n92146191 357\n25040907 503168968\n0 0\n"
    );
    assert_ne!(file("classic --seed 1"), file("classic --seed 2"));
    assert_ne!(file("classic"), file("classic"));
}

#[test]
fn bounds_that_allow_only_one_outcome_are_pointed_out() {
    let (code, file, errors) = run("generate classic --per-case 2 --min-stones 5 --max-stones 5", "");
    assert_eq!((code, file.lines().count()), (Some(0), 101));
    assert!(errors.contains("wins 0 of the 100 cases"), "{errors}");
}

#[test]
fn bounds_that_allow_no_file_are_refused() {
    for (args, words) in [
        ("moore", "Give `classic`"),
        ("sum", "--rule bash:3"),
        ("classic --min-stones 9 --max-stones 8", "--min-stones is above"),
        ("matrix --max-heaps 1001", "each side"),
        ("matrix --per-case 2", "rows and columns"),
        ("euclid --until-zero --max-stones 0", "ends the file"),
        ("sum --rule subtraction:primes --max-stones 1000000000", "lower --max-stones"),
    ] {
        let (code, file, errors) = run(&format!("generate {args}"), "");
        assert_eq!((code, file.as_str()), (Some(1), ""), "{args}");
        assert!(errors.contains(words), "{args}: {errors}");
    }
}
