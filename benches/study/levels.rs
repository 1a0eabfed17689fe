//! A ladder of set-ups, and how often two fallible catchers win on each.

use nimcat::games::cat::deal::Deal;
use nimcat::games::cat::strategy::Strategy;
use nimcat::wire::names::Named;

use crate::tournament::{deal_boards, escapes_on_each};
use crate::{percent, print_table};

/// The `wall_count`, `deal` and `opponent` of each level, from the easiest on.
const LEVELS: [(usize, Deal, Strategy); 8] = [
    (16, Deal::Winnable, Strategy::ShortestPath),
    (8, Deal::Easy, Strategy::ShortestPath),
    (8, Deal::Medium, Strategy::ShortestPath),
    (12, Deal::Winnable, Strategy::TwoDistance),
    (8, Deal::Easy, Strategy::TwoDistance),
    (8, Deal::Easy, Strategy::Perfect),
    (8, Deal::Winnable, Strategy::Perfect),
    (8, Deal::Hard, Strategy::Perfect),
];

/// The strategies that each catcher plays in rotation, one for each wall.
const CATCHERS: [&[Strategy]; 2] =
    [&[Strategy::Greedy], &[Strategy::Greedy, Strategy::Perfect, Strategy::Greedy]];

pub fn report() {
    let mut rows = Vec::new();
    for (level, (walls, deal, cat)) in (1..).zip(LEVELS) {
        let boards = deal_boards(walls, deal);
        let mut row = vec![
            format!("{level}"),
            format!("{walls}"),
            format!("`{}`", deal.as_str()),
            format!("`{}`", cat.as_str()),
        ];
        for catcher in CATCHERS {
            let escapes = escapes_on_each(&boards, catcher, cat);
            row.push(percent(escapes.into_iter().map(|escaped| !escaped)));
        }
        rows.push(row);
    }
    let headings = ["Level", "`wall_count`", "`deal`", "`opponent`", "`greedy` wins", "With some hints"];
    print_table("Levels", &headings, rows);
}
