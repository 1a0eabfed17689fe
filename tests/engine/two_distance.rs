//! The strategy `two_distance`, against a plain version that tries every wall and works cell by cell.

use std::cmp::Reverse;
use std::collections::HashMap;

use nimcat::games::cat::strategy::Strategy;
use nimcat::games::cat::{Cell, CellSet, Position, Side, Size, deal};
use proptest::prelude::*;
use proptest::sample::Index;

use crate::seeded;
use crate::solver::solver;

/// Stands for a distance that does not exist.
const MISSING: usize = usize::MAX;

/// The least two-distance of any of `cells`.
fn two_distance(cells: &[Cell], exits: CellSet, open: CellSet) -> usize {
    let mut reached = exits & open;
    let mut distance = 0;
    while !cells.iter().any(|&cell| reached.contains(cell)) {
        let has_two_ways = |cell: &Cell| cell.around().filter(|&next| reached.contains(next)).count() >= 2;
        let added: CellSet = (open - reached).iter().filter(has_two_ways).collect();
        if added.is_empty() {
            return MISSING;
        }
        reached = reached | added;
        distance += 1;
    }
    distance
}

/// The length of the shortest routes from `start` to the exits, and their number.
fn shortest_routes(start: Cell, exits: CellSet, open: CellSet) -> (usize, Reverse<u128>) {
    let mut routes_to = HashMap::from([(start, 1)]);
    let mut unseen = open.without(start);
    let mut length = 0;
    while !routes_to.is_empty() {
        let to_exits: u128 = exits.iter().filter_map(|exit| routes_to.get(&exit)).sum();
        if to_exits > 0 {
            return (length, Reverse(to_exits));
        }

        let mut onward = HashMap::new();
        for (cell, count) in routes_to {
            for next in cell.around().filter(|&next| unseen.contains(next)) {
                *onward.entry(next).or_insert(0) += count;
            }
        }
        unseen = unseen - onward.keys().copied().collect();
        routes_to = onward;
        length += 1;
    }
    (MISSING, Reverse(0))
}

fn plain_step(position: &Position) -> Option<Cell> {
    let exits = position.size().edge();
    let open = position.reach();
    position.steps().min_by_key(|&step| {
        let neighbours: Vec<Cell> = step.around().filter(|&cell| open.contains(cell)).collect();
        let walls = open.without(step).iter();
        let after_worst_wall = walls.map(|wall| two_distance(&neighbours, exits, open.without(wall))).max();
        (
            !exits.contains(step),
            after_worst_wall,
            two_distance(&[step], exits, open),
            shortest_routes(step, exits, open),
            Reverse(neighbours.len()),
        )
    })
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn it_steps_as_the_plain_version_does(
        (rows, cols) in prop_oneof![30 => (3..=11_u8, 3..=11_u8), 1 => (12..=31_u8, 12..=31_u8)],
        cat_pick: Index,
        wall_percent in 0..55_usize,
        seed: u64,
    ) {
        let size = Size::new(rows, cols).unwrap();
        let inner: Vec<Cell> = size.inner().iter().collect();
        let empty = Position::new(size, *cat_pick.get(&inner), [], Side::Cat).unwrap();
        let position = deal::candidates(empty, size.area() * wall_percent / 100, seed).next().unwrap();

        let choice = Strategy::TwoDistance.with_seed(None).choose(&mut solver(), &position, None);
        prop_assert_eq!(choice.map(|choice| choice.cell), plain_step(&position));
    }
}
