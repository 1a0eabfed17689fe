//! Deals out recipes and outcomes, and makes a case for each pair.

use std::collections::HashSet;

use itertools::iproduct;

use super::bounds::CaseBounds;
use super::dice::Dice;
use super::recipe::{FREE_RECIPE, Nudge, RECIPES, Recipe};
use super::tested_game::{TestedGame, set_total};
use crate::games::nim::counts::Grid;
use crate::games::nim::sum::SumError;

/// How often a case is tried with its own recipe.
const ATTEMPTS_WITH_RECIPE: usize = 8;
/// How often a case is tried before it may repeat an earlier one.
const ATTEMPTS_WITHOUT_REPEAT: usize = 16;
/// How often a case is tried in all, before it is left with the other outcome.
const MAX_ATTEMPTS: usize = 64;
/// Only cases of up to this many counts are kept from repeating. Larger ones seldom do.
const MAX_REMEMBERED_COUNTS: usize = 3;
/// When this many cases are remembered, they are all forgotten.
const MAX_REMEMBERED_CASES: usize = 1000;

pub(crate) struct TestCase {
    pub counts: Grid,
    pub first_wins: bool,
}

pub(crate) struct CaseGenerator<'a> {
    game: &'a dyn TestedGame,
    bounds: CaseBounds,
    dice: Dice,
    /// The pairs of a recipe and an outcome that have not had their turn. Drawing them without replacement keeps the
    /// outcomes even, and gets every edge case into a short file.
    deck: Vec<(Recipe, bool)>,
    /// The counts of recent small cases.
    remembered: HashSet<Vec<u64>>,
}

impl<'a> CaseGenerator<'a> {
    pub(crate) fn new(game: &'a dyn TestedGame, bounds: CaseBounds, seed: u64) -> Self {
        Self { game, bounds, dice: Dice::new(seed), deck: Vec::new(), remembered: HashSet::new() }
    }

    pub(crate) fn next_case(&mut self) -> Result<TestCase, SumError> {
        if self.deck.is_empty() {
            self.deck.extend(iproduct!(RECIPES, [true, false]));
        }
        let card = self.dice.index(self.deck.len());
        let (recipe, should_be_won) = self.deck.swap_remove(card);

        let mut case = self.attempt(recipe, should_be_won)?;
        for attempt_count in 1..MAX_ATTEMPTS {
            let is_needless_repeat =
                attempt_count <= ATTEMPTS_WITHOUT_REPEAT && self.remembered.contains(&case.counts.cells);
            if case.first_wins == should_be_won && !is_needless_repeat {
                break;
            }
            let recipe = if attempt_count < ATTEMPTS_WITH_RECIPE { recipe } else { FREE_RECIPE };
            case = self.attempt(recipe, should_be_won)?;
        }
        self.remember(&case.counts.cells);
        Ok(case)
    }

    fn remember(&mut self, counts: &[u64]) {
        if self.remembered.len() == MAX_REMEMBERED_CASES {
            self.remembered.clear();
        }
        if counts.len() <= MAX_REMEMBERED_COUNTS {
            self.remembered.insert(counts.to_vec());
        }
    }

    /// A case within the bounds, which may or may not have the outcome that it should.
    fn attempt(&mut self, recipe: Recipe, should_be_won: bool) -> Result<TestCase, SumError> {
        let mut counts = recipe.draw(&self.bounds, &mut self.dice);
        let nudge = recipe.nudge.filter(|_| should_be_won);

        let should_be_lost_now = !should_be_won || nudge.is_some();
        if should_be_lost_now && self.game.first_wins(&counts)? {
            let stones = self.bounds.stones_with(counts.cols);
            self.game.steer_to_loss(&mut counts, &stones, &mut self.dice)?;
        }
        if let Some(nudge) = nudge {
            self.nudge(&mut counts, nudge);
        }
        if self.bounds.needs_a_stone && counts.cells.iter().all(|&count| count == 0) {
            let index = self.dice.index(counts.cells.len());
            counts.cells[index] = 1;
        }

        let first_wins = self.game.first_wins(&counts)?;
        Ok(TestCase { counts, first_wins })
    }

    /// Changes the total of a random term.
    fn nudge(&mut self, case: &mut Grid, nudge: Nudge) {
        let stones = self.bounds.stones_with(case.cols);
        let terms = self.game.terms(case);
        let Some(index) = self.dice.rotation(terms.len()).next() else { return };
        let cells = &mut case.cells[terms[index].clone()];

        let total: u64 = cells.iter().sum();
        let room = cells.len() as u64 * stones.end() - total;
        let new_total = match nudge {
            _ if room == 0 => total.saturating_sub(1),
            Nudge::HighBit => total + (1 << room.ilog2()),
            Nudge::OneStone => {
                let neighbours = [total + 1, total.saturating_sub(1)];
                neighbours[self.dice.index(neighbours.len())]
            }
        };
        set_total(cells, new_total, &stones, &mut self.dice);
    }
}
