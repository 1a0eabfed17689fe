//! The kinds of test case, each of which aims at some common mistakes.

use std::iter::repeat_with;
use std::ops::RangeInclusive;

use super::bounds::CaseBounds;
use super::dice::Dice;
use crate::games::nim::counts::Grid;
use crate::games::nim::fibonacci::fibonacci_numbers_up_to;

/// A small count is at most this far above the least that is allowed.
const MAX_SMALL_EXCESS: u64 = 15;
/// How many of the largest pairs of consecutive Fibonacci numbers are used.
const GOLDEN_PAIR_COUNT: usize = 4;

#[derive(Clone, Copy)]
pub(super) struct Recipe {
    size: Size,
    counts: Counts,
    /// How a won case is made out of a lost one. Without a nudge, it is drawn until it is won.
    pub nudge: Option<Nudge>,
}

#[derive(Clone, Copy)]
enum Size {
    Smallest,
    Any,
    Largest,
}

#[derive(Clone, Copy)]
enum Counts {
    SingleStones,
    Least,
    /// The least count or the next, which by default is a mix of empty heaps and single stones.
    LeastOrNext,
    Small,
    AnyLength,
    Any,
    /// A power of two or a Fibonacci number, give or take one. Formulas and number types tend to break there.
    Landmarks,
    /// Two large consecutive Fibonacci numbers. Floating point cannot tell their ratio from the golden ratio.
    GoldenRatio,
    Most,
}

/// A change to one term of a lost case, which makes it won but hard to tell from a lost one.
#[derive(Clone, Copy)]
pub(super) enum Nudge {
    /// One stone more or less. A solution that rounds misses it.
    OneStone,
    /// The largest power of two that fits. A solution whose numbers are too narrow misses it.
    HighBit,
}

const fn recipe(size: Size, counts: Counts, nudge: Option<Nudge>) -> Recipe {
    Recipe { size, counts, nudge }
}

pub(super) const RECIPES: [Recipe; 16] = [
    recipe(Size::Smallest, Counts::SingleStones, None),
    recipe(Size::Any, Counts::SingleStones, None),
    recipe(Size::Any, Counts::Least, None),
    recipe(Size::Any, Counts::LeastOrNext, None),
    recipe(Size::Any, Counts::LeastOrNext, Some(Nudge::OneStone)),
    recipe(Size::Any, Counts::Small, None),
    recipe(Size::Largest, Counts::Small, Some(Nudge::HighBit)),
    recipe(Size::Any, Counts::AnyLength, None),
    recipe(Size::Any, Counts::AnyLength, Some(Nudge::HighBit)),
    recipe(Size::Any, Counts::Any, None),
    recipe(Size::Any, Counts::Any, Some(Nudge::OneStone)),
    recipe(Size::Largest, Counts::Any, Some(Nudge::OneStone)),
    recipe(Size::Any, Counts::Landmarks, Some(Nudge::OneStone)),
    recipe(Size::Any, Counts::GoldenRatio, None),
    recipe(Size::Smallest, Counts::Most, None),
    recipe(Size::Largest, Counts::Most, None),
];

/// The recipe to fall back on, when another cannot give the outcome that is wanted.
pub(super) const FREE_RECIPE: Recipe = recipe(Size::Any, Counts::AnyLength, None);

impl Recipe {
    /// A random case of this kind, whoever wins it.
    pub(super) fn draw(self, bounds: &CaseBounds, dice: &mut Dice) -> Grid {
        let [rows, cols] = bounds.rows_and_cols().map(|allowed| self.size.draw(&allowed, dice) as usize);
        let stones = bounds.stones_with(cols);
        Grid { cols, cells: self.counts.draw(rows * cols, &stones, dice) }
    }
}

impl Size {
    fn draw(self, allowed: &RangeInclusive<u64>, dice: &mut Dice) -> u64 {
        match self {
            Self::Smallest => *allowed.start(),
            Self::Any => dice.within(allowed),
            Self::Largest => *allowed.end(),
        }
    }
}

impl Counts {
    fn draw(self, cell_count: usize, allowed: &RangeInclusive<u64>, dice: &mut Dice) -> Vec<u64> {
        let (min, max) = allowed.clone().into_inner();
        let mut golden_pair = golden_pair_up_to(max, dice);
        let next_count = || match self {
            Self::SingleStones => 1,
            Self::Least => min,
            Self::LeastOrNext => dice.within(&(min..=min + 1)),
            Self::Small => dice.within(&(min..=max.min(min + MAX_SMALL_EXCESS))),
            Self::AnyLength => dice.of_any_length(allowed),
            Self::Any => dice.within(allowed),
            Self::Landmarks => {
                let landmark = landmark_up_to(dice.within(allowed).max(1), dice);
                dice.within(&(landmark - 1..=landmark + 1))
            }
            Self::GoldenRatio => {
                golden_pair.reverse();
                golden_pair[0]
            }
            Self::Most => max,
        };
        repeat_with(next_count).take(cell_count).map(|count| count.clamp(min, max)).collect()
    }
}

/// Either the largest power of two or the largest Fibonacci number that is at most `max`, which must not be 0.
fn landmark_up_to(max: u64, dice: &mut Dice) -> u64 {
    let power_of_two = 1 << max.ilog2();
    let fibonacci_number = *fibonacci_numbers_up_to(max).last().expect("1 is a Fibonacci number");
    let landmarks = [power_of_two, fibonacci_number];
    landmarks[dice.index(landmarks.len())]
}

/// One of the largest pairs of consecutive Fibonacci numbers up to `max`, in either order. If `max` is too small for
/// any, the pair is 1 and 2.
fn golden_pair_up_to(max: u64, dice: &mut Dice) -> [u64; 2] {
    let numbers = fibonacci_numbers_up_to(max.max(2));
    let largest_pairs: Vec<&[u64]> = numbers.windows(2).rev().take(GOLDEN_PAIR_COUNT).collect();
    let pair = largest_pairs[dice.index(largest_pairs.len())];
    let first = dice.index(2);
    [pair[first], pair[1 - first]]
}
