//! What makes a ring hold: the starting walls on it, and its width.

use std::ops::RangeInclusive;

use chacha20::ChaCha8Rng;
use chacha20::rand_core::{Rng, SeedableRng};
use nimcat::games::cat::coach::enclosure::enclose;
use nimcat::games::cat::coach::{Ring, RingStrength, cheapest_ring, ring_strength};
use nimcat::games::cat::deal::Deal;
use nimcat::games::cat::{CellSet, Position, WinRule};

use crate::{BOARD_COUNT, DEFAULT_WALLS, dealt, map_in_parallel, percent, print_table, solver};

/// How many random rings are drawn on each board. Repeats among them are dropped.
const DRAWS_PER_BOARD: usize = 40;
/// The range from which each random ring's `decay_percent` is drawn, which sets its width.
const MIN_DECAY_PERCENT: u64 = 25;
const DECAY_PERCENT_CHOICES: u64 = 60;

#[derive(Clone, Copy)]
struct TestedRing {
    /// The starting walls on the ring.
    walls: usize,
    /// The cells inside the ring.
    area: usize,
    strength: RingStrength,
}

/// The rings that are tested on one board.
struct RingsOfBoard {
    service: TestedRing,
    edge: TestedRing,
    random: Vec<TestedRing>,
}

pub fn report() {
    let boards = map_in_parallel("rings on winnable boards", 0..BOARD_COUNT, rings_of_board);
    let service: Vec<TestedRing> = boards.iter().map(|board| board.service).collect();
    let edges: Vec<TestedRing> = boards.iter().map(|board| board.edge).collect();
    let random: Vec<TestedRing> = boards.into_iter().flat_map(|board| board.random).collect();

    let special_rows = [row("The service's ring", service.iter()), row("The board's edge", edges.iter())];
    print_table("Two rings on each board", &headings("Ring"), special_rows);
    print_table("The service's rings", &headings("Starting walls on the ring"), rows_by_walls(&service));
    print_table("Random rings", &headings("Starting walls on the ring"), rows_by_walls(&random));

    let rows_by_area = [1..=50, 51..=60, 61..=70, 71..=75, 76..=81].map(|areas| {
        let rings = random.iter().filter(|ring| ring.walls == 3 && areas.contains(&ring.area));
        row(&range_label(&areas), rings)
    });
    print_table("Random rings through three starting walls", &headings("Cells inside"), rows_by_area);
}

fn rings_of_board(seed: u64) -> RingsOfBoard {
    let board = dealt(seed, DEFAULT_WALLS, Deal::Winnable);
    let service = enclose(&mut solver(), &board, WinRule::Trapped, None).ring.expect("the cat is inside");
    let edge = Ring::around(board.size().inner(), board.size());
    RingsOfBoard {
        service: test_ring(&board, &service),
        edge: test_ring(&board, &edge),
        random: random_rings(&board, seed).iter().map(|ring| test_ring(&board, ring)).collect(),
    }
}

/// Distinct rings of every width, each drawn toward a random half of the starting walls.
fn random_rings(board: &Position, seed: u64) -> Vec<Ring> {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let mut rings = Vec::new();
    for _ in 0..DRAWS_PER_BOARD {
        let mut walls = CellSet::EMPTY;
        for wall in board.walls().iter() {
            if random.next_u32() % 2 == 0 {
                walls.insert(wall);
            }
        }
        let decay_percent = MIN_DECAY_PERCENT + random.next_u64() % DECAY_PERCENT_CHOICES;

        let ring = cheapest_ring(board, walls, decay_percent);
        if !rings.contains(&ring) {
            rings.push(ring);
        }
    }
    rings
}

fn test_ring(board: &Position, ring: &Ring) -> TestedRing {
    TestedRing {
        walls: (ring.cell_set() & board.walls()).len(),
        area: ring.interior(board.cat(), board.size()).expect("the ring is around the cat").len(),
        strength: ring_strength(&mut solver(), board, ring).expect("the budget is unlimited"),
    }
}

fn headings(first: &str) -> [&str; 4] {
    [first, "Rings", "Hold", "Hold by the ring alone"]
}

/// A row for the columns of [`headings`].
fn row<'a>(label: &str, rings: impl Iterator<Item = &'a TestedRing>) -> Vec<String> {
    let strengths: Vec<RingStrength> = rings.map(|ring| ring.strength).collect();
    let share_at_least = |min: RingStrength| percent(strengths.iter().map(|&strength| strength >= min));
    vec![
        label.to_owned(),
        strengths.len().to_string(),
        share_at_least(RingStrength::WithWallsInside),
        share_at_least(RingStrength::RingOnly),
    ]
}

fn rows_by_walls(rings: &[TestedRing]) -> [Vec<String>; 7] {
    [0..=0, 1..=1, 2..=2, 3..=3, 4..=4, 5..=5, 6..=8]
        .map(|walls| row(&range_label(&walls), rings.iter().filter(|ring| walls.contains(&ring.walls))))
}

fn range_label(range: &RangeInclusive<usize>) -> String {
    if range.start() == range.end() {
        range.end().to_string()
    } else {
        format!("{} to {}", range.start(), range.end())
    }
}
