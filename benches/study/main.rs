//! Works out every figure of `docs/strategy.md`, prints its tables, and has the real binary redraw its pictures.
//! Everything is seeded, so each run prints the same.

mod boards;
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

/// Each sample is the boards of the seeds below this.
const BOARDS: u64 = 1000;

fn solver() -> Solver {
    Solver::new(Budget::unlimited())
}

fn empty(size: Size) -> Position {
    Position::new(size, size.centre(), [], Side::Catcher).expect("the centre is on the board")
}

/// The board that `POST /cat/sessions` deals on 11×11.
fn dealt(seed: u64, walls: usize, deal: Deal) -> Position {
    let boards = deal::candidates(empty(Size::DEFAULT), walls, seed);
    deal.first_of(boards, &mut solver(), WinRule::Trapped, Side::Catcher).ok().flatten().expect("a deal")
}

fn catcher_wins(solver: &mut Solver, position: &Position) -> bool {
    solver.winner(position).expect("there is no budget") == Side::Catcher
}

/// Maps `work` over `items` on every core, behind a progress bar.
fn each<I: Send, T: Send>(
    label: &str,
    items: impl IntoIterator<Item = I>,
    work: impl Fn(I) -> T + Sync,
) -> Vec<T> {
    let items: Vec<I> = items.into_iter().collect();
    let style = ProgressStyle::with_template("{msg:40} {wide_bar} {pos}/{len}").expect("a valid template");
    let bar = ProgressBar::new(items.len() as u64).with_style(style).with_message(label.to_owned());
    let results = items.into_par_iter().map(|item| (work(item), bar.inc(1)).0).collect();
    bar.finish_and_clear();
    results
}

/// "37%": the share of `outcomes` that are true.
fn percent(outcomes: impl IntoIterator<Item = bool>) -> String {
    let (yes, all) =
        outcomes.into_iter().fold((0, 0), |(yes, all), outcome| (yes + u32::from(outcome), all + 1));
    if all == 0 { "–".to_owned() } else { format!("{:.1}%", 100.0 * f64::from(yes) / f64::from(all)) }
}

fn table(title: &str, head: &[&str], rows: impl IntoIterator<Item = Vec<String>>) {
    let rows: Vec<String> = rows.into_iter().map(|row| format!("| {} |\n", row.join(" | "))).collect();
    println!("\n{title}\n\n| {} |\n|{}\n{}", head.join(" | "), "---|".repeat(head.len()), rows.concat());
}

fn main() {
    boards::empty_boards();
    boards::few_walls();
    boards::by_wall_count();
    boards::first_walls();
    rings::report();
    tournament::report();
    par::report();
    pictures::draw().expect("the pictures are drawn");
}
