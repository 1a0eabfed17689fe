//! Works out every figure of `docs/background/strategy.md`, prints its tables, and has the real binary redraw its
//! pictures. Everything is seeded, so each run prints the same.

mod boards;
mod levels;
mod par;
mod pictures;
mod rings;
#[path = "../support/mod.rs"]
mod support;
mod tournament;

use indicatif::{ProgressBar, ProgressStyle};
use nimcat::games::budget::Budget;
use nimcat::games::cat::deal::{self, Deal};
use nimcat::games::cat::solver::Solver;
use nimcat::games::cat::{Position, Side, Size, WinRule};
use rayon::prelude::*;

/// The number of boards in each sample. Their seeds count up from 0.
const BOARD_COUNT: u64 = 1000;
/// The number of walls on a default board.
const DEFAULT_WALLS: usize = 8;

fn solver() -> Solver {
    Solver::new(Budget::unlimited())
}

fn empty(size: Size) -> Position {
    Position::new(size, size.centre(), [], Side::Catcher).expect("the centre is on the board")
}

/// The board that `POST /cat/sessions` deals on 11×11.
fn dealt(seed: u64, walls: usize, deal: Deal) -> Position {
    let boards = deal::candidates(empty(Size::DEFAULT), walls, seed);
    let board = deal.first_of(boards, &mut solver(), WinRule::Trapped, Side::Catcher);
    board.expect("the budget is unlimited").expect("some board meets the condition")
}

fn catcher_wins(solver: &mut Solver, position: &Position) -> bool {
    solver.winner(position).expect("the budget is unlimited") == Side::Catcher
}

/// Maps `work` over `items` on every core, behind a progress bar.
fn map_in_parallel<I: Send, T: Send>(
    label: &str,
    items: impl IntoIterator<Item = I>,
    work: impl Fn(I) -> T + Sync,
) -> Vec<T> {
    let items: Vec<I> = items.into_iter().collect();
    let style = ProgressStyle::with_template("{msg:40} {wide_bar} {pos}/{len}").expect("a valid template");
    let bar = ProgressBar::new(items.len() as u64).with_style(style).with_message(label.to_owned());

    let work_and_count = |item| {
        let result = work(item);
        bar.inc(1);
        result
    };
    let results = items.into_par_iter().map(work_and_count).collect();
    bar.finish_and_clear();
    results
}

/// The share of `outcomes` that are true, such as "37.5%", or a dash if there are no outcomes.
fn percent(outcomes: impl IntoIterator<Item = bool>) -> String {
    let mut true_count = 0_u32;
    let mut total = 0_u32;
    for outcome in outcomes {
        true_count += u32::from(outcome);
        total += 1;
    }

    if total == 0 {
        return "–".to_owned();
    }
    format!("{:.1}%", 100.0 * f64::from(true_count) / f64::from(total))
}

/// Prints a table in Markdown.
fn print_table(title: &str, headings: &[&str], rows: impl IntoIterator<Item = Vec<String>>) {
    // Working out a row may show a progress bar, so all rows are finished before any is printed.
    let rows: Vec<Vec<String>> = rows.into_iter().collect();

    println!("\n{title}\n");
    println!("| {} |", headings.join(" | "));
    println!("|{}", "---|".repeat(headings.len()));
    for row in rows {
        println!("| {} |", row.join(" | "));
    }
    println!();
}

fn main() {
    boards::empty_boards();
    boards::few_walls();
    boards::by_wall_count();
    boards::first_walls();
    rings::report();
    tournament::report();
    levels::report();
    par::report();
    pictures::draw().expect("the pictures are drawn");
}
