//! Moore's Nim. With moves in up to k heaps, a position is lost exactly when, at each binary digit, the number of
//! heaps that have a 1 there is a multiple of k + 1.

use super::Game;
use super::counts::largest;

pub struct Moore {
    pub heaps: Vec<u64>,
    /// How many heaps a move may take from, which is at least 1.
    pub max_heaps: u64,
}

/// Take stones from some heaps.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MooreMove {
    /// One entry a heap.
    pub take: Vec<u64>,
}

impl MooreMove {
    /// Each heap that the move takes from, with how much.
    pub fn parts(&self) -> impl Iterator<Item = (usize, u64)> + Clone {
        self.take.iter().copied().enumerate().filter(|&(_, take)| take > 0)
    }
}

impl Moore {
    /// The place value of each digit at which some heap has a 1, highest first, with the number of such heaps.
    pub fn columns(&self) -> impl Iterator<Item = (u64, u64)> + Clone {
        let ones = |place: u64| self.heaps.iter().filter(|&&heap| heap & place != 0).count() as u64;
        (0..u64::BITS).rev().map(move |digit| (1 << digit, ones(1 << digit))).filter(|&(_, ones)| ones > 0)
    }
}

/// Finds the moves to lost positions, by choosing digits from the highest down.
///
/// A heap that was lowered at a higher digit is free to have any digit here. Any other keeps its digit, or is lowered
/// by losing its 1. By Moore's proof each digit can be put right whatever came before, so no choice is a dead end.
struct MoveFinder<'a> {
    heaps: &'a [u64],
    most: usize,
    /// As [`Moore::columns`]. Where no heap has a 1, none can get one: k free heaps are too few to make k + 1.
    columns: Vec<(u64, u64)>,
    /// One for each column so far.
    choices: Vec<DigitChoice>,
    /// The heaps lowered so far, in that order.
    free: Vec<usize>,
}

/// What happens at one digit.
struct DigitChoice {
    /// How many heaps were free before it, and how many others have a 1.
    free: usize,
    ones: usize,
    /// Which of those others are lowered, and which of the free heaps get a 1.
    lowered: Vec<usize>,
    raised: Vec<usize>,
}

impl MoveFinder<'_> {
    /// The first choice that lowers at least `least` heaps.
    fn choice(&self, ones: usize, least: usize) -> Option<DigitChoice> {
        let free = self.free.len();
        (least..=ones.min(self.most - free)).find_map(|lowered| {
            let raised = (ones - lowered).next_multiple_of(self.most + 1) - (ones - lowered);
            (raised <= free).then(|| DigitChoice {
                free,
                ones,
                lowered: (0..lowered).collect(),
                raised: (0..raised).collect(),
            })
        })
    }

    fn make(&mut self, choice: DigitChoice) {
        if !choice.lowered.is_empty() {
            let (place, mut rest) = (self.columns[self.choices.len()].0, self.heaps.to_vec());
            self.free.iter().for_each(|&heap| rest[heap] = 0);
            let ones: Vec<usize> = (0..rest.len()).filter(|&heap| rest[heap] & place != 0).collect();
            self.free.extend(choice.lowered.iter().map(|&index| ones[index]));
        }
        self.choices.push(choice);
    }

    /// Replaces the last choice that has a successor, and drops those after it.
    fn backtrack(&mut self) -> Option<()> {
        loop {
            let mut last = self.choices.pop()?;
            self.free.truncate(last.free);
            let advanced = advance(&mut last.raised, last.free) || advance(&mut last.lowered, last.ones);
            if let Some(next) =
                if advanced { Some(last) } else { self.choice(last.ones, last.lowered.len() + 1) }
            {
                self.make(next);
                return Some(());
            }
        }
    }

    /// Makes the first choice at each digit that is left, and gives the move.
    fn finish(&mut self) -> MooreMove {
        while let Some(&(place, all)) = self.columns.get(self.choices.len()) {
            let ones = all as usize - self.free.iter().filter(|&&heap| self.heaps[heap] & place != 0).count();
            self.make(self.choice(ones, 0).expect("Moore's proof gives a choice"));
        }
        let mut take = vec![0; self.heaps.len()];
        for (&(place, _), choice) in self.columns.iter().zip(&self.choices) {
            for &heap in &self.free[choice.free..][..choice.lowered.len()] {
                take[heap] = self.heaps[heap] % (2 * place);
            }
            choice.raised.iter().for_each(|&index| take[self.free[index]] -= place);
        }
        MooreMove { take }
    }
}

/// Steps to the next ascending choice of indices below `count`. After the last it goes back to the first, and says so
/// with `false`.
fn advance(indices: &mut [usize], count: usize) -> bool {
    let spare = count - indices.len();
    let movable = (0..indices.len()).rfind(|&at| indices[at] < at + spare);
    let (from, first) = movable.map_or((0, 0), |at| (at, indices[at] + 1));
    indices[from..].iter_mut().zip(first..).for_each(|(index, next)| *index = next);
    movable.is_some()
}

impl Game for Moore {
    type Position = Self;
    type Move = MooreMove;

    fn first_wins(&self) -> bool {
        self.columns().any(|(_, ones)| ones % (self.max_heaps + 1) != 0)
    }

    fn winning_moves(&self) -> impl Iterator<Item = MooreMove> {
        let (heaps, columns) = (&self.heaps[..], self.columns().collect());
        let most = self.max_heaps.min(heaps.len() as u64) as usize;
        let mut finder = MoveFinder { heaps, most, columns, choices: Vec::new(), free: Vec::new() };
        // From a lost position, all that the finder would find is the position itself.
        let first = self.first_wins().then(|| finder.finish());
        first.into_iter().chain(std::iter::from_fn(move || finder.backtrack().map(|()| finder.finish())))
    }

    fn smallest_move(&self) -> Option<MooreMove> {
        let largest = largest(&self.heaps)?;
        Some(MooreMove { take: (0..self.heaps.len()).map(|heap| u64::from(heap == largest)).collect() })
    }

    fn play(self, chosen: &MooreMove) -> Self {
        let heaps = self.heaps.iter().zip(&chosen.take).map(|(heap, take)| heap - take);
        Self { heaps: heaps.collect(), ..self }
    }
}
