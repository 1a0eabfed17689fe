//! The endless sets of numbers that a subtraction set may hold, such as the primes.

use std::iter;
use std::sync::LazyLock;

use super::limits::MAX_ENDLESS_SET_HEAP;
use crate::games::nim::fibonacci::FIBONACCI_NUMBERS;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum EndlessSet {
    Primes,
    Squares,
    Fibonacci,
    /// 1, the base, its square, and so on. The base is at least 2.
    PowersOf(u64),
}

/// The primes that can be taken from a heap whose value can be computed.
static PRIMES: LazyLock<Vec<u32>> = LazyLock::new(|| primes_up_to(MAX_ENDLESS_SET_HEAP as usize));

impl EndlessSet {
    /// The members, ascending. They end only above every heap whose value can be known.
    pub(crate) fn members(self) -> Box<dyn Iterator<Item = u64>> {
        match self {
            Self::Primes => Box::new(PRIMES.iter().map(|&prime| u64::from(prime))),
            Self::Squares => Box::new((1..=u64::from(u32::MAX)).map(|root| root * root)),
            Self::Fibonacci => Box::new(FIBONACCI_NUMBERS.iter().copied()),
            Self::PowersOf(base) => {
                Box::new(iter::successors(Some(1), move |power: &u64| power.checked_mul(base)))
            }
        }
    }

    pub(crate) fn least_member(self) -> u64 {
        if self == Self::Primes { 2 } else { 1 }
    }
}

/// The sieve of Eratosthenes.
fn primes_up_to(max: usize) -> Vec<u32> {
    let mut is_composite = vec![false; max + 1];
    let mut primes = Vec::new();
    for number in 2..=max {
        if is_composite[number] {
            continue;
        }
        primes.push(number as u32);
        for multiple in (number.saturating_mul(number)..=max).step_by(number) {
            is_composite[multiple] = true;
        }
    }
    primes
}
