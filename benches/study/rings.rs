//! What makes a ring hold: the starting walls on it, and its width.

use std::ops::RangeInclusive;

use chacha20::ChaCha8Rng;
use chacha20::rand_core::{Rng, SeedableRng};
use nimcat::games::cat::coach::Ring;
use nimcat::games::cat::coach::enclosure::{RingStrength, cheapest_ring, enclose, ring_strength};
use nimcat::games::cat::deal::Deal;
use nimcat::games::cat::{CellSet, Position, WinRule};

use crate::{BOARDS, dealt, each, percent, solver, table};

/// Rings drawn on each board, before repeats are dropped.
const DRAWS: usize = 40;

#[derive(Clone, Copy)]
struct Tested {
    walls: usize,
    area: usize,
    hold: RingStrength,
}

fn tested(board: &Position, ring: &Ring) -> Tested {
    let area = ring.interior(board.cat(), board.size()).expect("the ring is around the cat").len();
    Tested {
        walls: (ring.set() & board.walls()).len(),
        area,
        hold: ring_strength(&mut solver(), board, ring).expect("no budget"),
    }
}

/// Rings of every width, each drawn toward a random half of the starting walls.
fn random_rings(board: &Position, seed: u64) -> Vec<Tested> {
    let (mut random, mut rings) = (ChaCha8Rng::seed_from_u64(seed), Vec::new());
    for _ in 0..DRAWS {
        let walls: CellSet = board.walls().iter().filter(|_| random.next_u32() % 2 == 0).collect();
        let ring = Some(cheapest_ring(board, walls, 25 + random.next_u64() % 60))
            .filter(|ring| !rings.contains(ring));
        rings.extend(ring);
    }
    rings.iter().map(|ring| tested(board, ring)).collect()
}

fn shares(label: String, rings: &[Tested], chosen: impl Fn(&Tested) -> bool) -> Vec<String> {
    let rings: Vec<RingStrength> = rings.iter().filter(|ring| chosen(ring)).map(|ring| ring.hold).collect();
    let at_least = |hold: RingStrength| percent(rings.iter().map(|&found| found >= hold));
    vec![
        label,
        rings.len().to_string(),
        at_least(RingStrength::WithWallsInside),
        at_least(RingStrength::RingOnly),
    ]
}

fn span(range: &RangeInclusive<usize>) -> String {
    if range.start() == range.end() {
        range.end().to_string()
    } else {
        format!("{} to {}", range.start(), range.end())
    }
}

pub fn report() {
    let results = each("rings on winnable boards", 0..BOARDS, |seed| {
        let board = dealt(seed, 8, Deal::Winnable);
        let own = enclose(&mut solver(), &board, WinRule::Trapped, None).ring.expect("the cat is inside");
        let edge = Ring::around(board.size().inner(), board.size());
        (tested(&board, &own), tested(&board, &edge), random_rings(&board, seed))
    });
    let own: Vec<Tested> = results.iter().map(|result| result.0).collect();
    let edges: Vec<Tested> = results.iter().map(|result| result.1).collect();
    let drawn: Vec<Tested> = results.into_iter().flat_map(|result| result.2).collect();
    let head = |first| [first, "Rings", "Hold", "Hold by the ring alone"];

    let special = [("The service's ring", &own), ("The board's edge", &edges)];
    table(
        "Two rings on each board",
        &head("Ring"),
        special.map(|(name, rings)| shares(name.into(), rings, |_| true)),
    );
    let by_walls = |rings: &[Tested]| {
        [0..=0, 1..=1, 2..=2, 3..=3, 4..=4, 5..=5, 6..=8]
            .map(|walls| shares(span(&walls), rings, |ring| walls.contains(&ring.walls)))
    };
    table("The service's rings", &head("Starting walls on the ring"), by_walls(&own));
    table("Random rings", &head("Starting walls on the ring"), by_walls(&drawn));
    let by_area = [1..=50, 51..=60, 61..=70, 71..=75, 76..=81]
        .map(|area| shares(span(&area), &drawn, |ring| ring.walls == 3 && area.contains(&ring.area)));
    table("Random rings through three starting walls", &head("Cells inside"), by_area);
}
